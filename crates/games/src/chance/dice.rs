//! Dice removal: roll the k dice that remain, and remove those that show k.
//!
//! Each die leaves with the same chance in every round, so the number of rounds is the maximum of
//! independent geometric variables.

use dashu_int::IBig;
use dashu_ratio::RBig;
use sprague_core::Progress;

use crate::chance::error::{require, within};
use crate::chance::number::bits;
use crate::chance::rounds::one_round_later;
use crate::chance::sum::Sum;
use crate::chance::{ChanceError, Precision, Rounds, RoundsOptions};

/// The rounds until none of this many `dice` with this many `faces` remains.
pub fn dice_rounds(
    dice: u64,
    faces: u64,
    options: &RoundsOptions,
    progress: &dyn Progress,
) -> Result<Rounds, ChanceError> {
    options.admit()?;
    require(dice > 0, "there is at least one die")?;
    require(
        faces >= dice,
        "a die needs at least as many faces as there are dice, or none could show their number",
    )?;
    if options.precision == Precision::Float {
        within(
            faces as f64,
            1e7,
            "the dice have too many faces",
            "floating point reaches 10^7 faces",
        )?;
        return in_floats(dice as f64, faces as f64, options, progress);
    }
    let bits = dice as f64 * bits(&faces.into());
    let works = "exact answers reach 250 dice of 250 faces, or fewer for high moments, and floating point reaches 10^7 faces";
    within(
        bits * dice as f64 * options.moments as f64,
        1e6,
        "the exact moments are too long",
        works,
    )?;
    let works = "ask for fewer rounds, or for floating point";
    within(
        bits * (options.rounds as f64).powf(1.5),
        3e6,
        "the exact distribution is too long",
        works,
    )?;
    exactly(dice as usize, faces, options, progress)
}

/// The exact answer, by inclusion and exclusion. It needs the round in which the first of k dice
/// leaves, which is a geometric variable too.
fn exactly(
    dice: usize,
    faces: u64,
    options: &RoundsOptions,
    progress: &dyn Progress,
) -> Result<Rounds, ChanceError> {
    let stays = RBig::from_parts((faces - 1).into(), faces.into());
    let (mut moments, mut weight, mut all_stay) =
        (vec![RBig::ZERO; options.moments], IBig::NEG_ONE, RBig::ONE);
    progress.start(Some((dice + options.rounds) as u128), "terms");
    for k in 1..=dice {
        progress.advance(1)?;
        weight = -weight * (dice - k + 1) / k;
        all_stay *= &stays;
        let (odds, mut geometric) = (&all_stay / (RBig::ONE - &all_stay), vec![RBig::ONE]);
        for (power, moment) in (1..).zip(&mut moments) {
            geometric.push(RBig::ONE + &odds * one_round_later(&geometric, power));
            *moment += &geometric[power] * &weight;
        }
    }
    let (mut distribution, mut over, mut one_stays) = (Vec::new(), RBig::ZERO, RBig::ONE);
    for _ in 0..options.rounds {
        progress.advance(1)?;
        one_stays *= &stays;
        let before = std::mem::replace(&mut over, (RBig::ONE - &one_stays).pow(dice as _));
        distribution.push(&over - before);
    }
    Ok(Rounds::new(moments, distribution, RBig::ONE - over))
}

/// The answer in floating point. The sum of the exact method has alternating signs and would lose
/// digits, so this adds up the chances that the game lasts longer than t rounds.
fn in_floats(
    dice: f64,
    faces: f64,
    options: &RoundsOptions,
    progress: &dyn Progress,
) -> Result<Rounds, ChanceError> {
    let log_stays = (-1.0 / faces).ln_1p();
    let log_over = |round: usize| match round {
        0 => f64::NEG_INFINITY,
        _ => dice * (-(round as f64 * log_stays).exp()).ln_1p(),
    };
    let goes_on = |round| 0.0 - log_over(round).exp_m1();
    // From here on the terms of every moment are lost in rounding.
    let last = (faces * (dice.ln() + 40.0 + 4.0 * options.moments as f64)) as usize;
    let (mut moments, mut powers) = (vec![Sum::default(); options.moments], Vec::new());
    progress.start(Some(last as u128), "terms");
    for round in 0..last {
        let (chance, mut power) = (goes_on(round), 1.0);
        powers.clear();
        for moment in &mut moments {
            powers.push(power);
            moment.add(chance * one_round_later(&powers, powers.len()));
            power *= round as f64;
        }
        if round % (1 << 16) == 0 {
            progress.advance(1 << 16)?;
        }
    }
    let ends_at = |round: usize| {
        log_over(round).exp() * (0.0 - (log_over(round - 1) - log_over(round)).exp_m1())
    };
    let distribution = (1..=options.rounds).map(ends_at).collect();
    Ok(Rounds::new(
        moments.into_iter().map(Sum::value).collect(),
        distribution,
        goes_on(options.rounds),
    ))
}
