//! Reading a spelling in one variable for a single member.

use std::ops::Range;

use dashu_int::IBig;

use super::{Variables, lengths, primitive};
use crate::fault::{Budget, Fault};
use crate::player::Player;
use crate::rule::Rule;
use crate::{Part, Spelling};

/// The most steps for writing out the cycles of one spelling.
const STEPS_FOR_CYCLES: u64 = 1 << 22;
/// So many letters are written out in one step.
const LETTERS_A_STEP: usize = 4;

/// Hears of a word and how often it is repeated, and says whether the reading should go on.
type Listener<'a> = dyn FnMut(&str, usize) -> Result<bool, Fault> + 'a;

/// Whether the spelling gives the sequence of the member `k`, which is played.
pub(crate) fn spells_member(
    spelling: &Spelling,
    k: u32,
    moves: &[u64],
    rule: Rule,
    budget: &Budget,
) -> Result<bool, Fault> {
    let values = [IBig::ONE, k.into()];
    let [q, p] = lengths(spelling, Variables::One)?
        .map(|length| length.numerator.at(&values[1..]) / length.denominator);
    let (mut player, mut heap) = (Player::new(moves, rule), 0);
    let mut plays = |word: &str, times: usize| {
        for digit in word.chars().cycle().take(word.len().saturating_mul(times)) {
            heap += 1;
            if Some(player.play_to(heap, budget)?) != digit.to_digit(36) {
                return Ok(false);
            }
        }
        Ok(true)
    };
    let mut agrees = p > IBig::ZERO && read(&spelling.preperiod, &values, budget, &mut plays)?;
    // The cycles must reach a window past the first one.
    let (mut spelled, end) = (q.clone(), q + &p + moves[moves.len() - 1]);
    while agrees && spelled < end {
        agrees = read(&spelling.cycle, &values, budget, &mut plays)?;
        spelled += &p;
    }
    Ok(agrees)
}

/// The first of some `members` from which on all their cycles are seen to be no powers. That is the end
/// of the range if the last cycle is a power, or is too long to write out.
pub(super) fn primitive_from(
    spelling: &Spelling,
    members: Range<u32>,
    budget: &Budget,
) -> Result<u32, Fault> {
    let glance = budget.apart(STEPS_FOR_CYCLES);
    let is_primitive =
        |&k: &u32| cycle(spelling, k, &glance).is_ok_and(|x| !primitive::is_power(&x));
    let first = members.clone().rev().take_while(is_primitive).last().unwrap_or(members.end);
    budget.spend((STEPS_FOR_CYCLES - glance.left()) as usize)?;
    Ok(first)
}

/// The letters of the cycle of the member `k`, for which no exponent may be negative.
pub(super) fn cycle(spelling: &Spelling, k: u32, budget: &Budget) -> Result<String, Fault> {
    let mut letters = String::new();
    let mut write = |word: &str, times: usize| {
        budget.spend(word.len().saturating_mul(times) / LETTERS_A_STEP)?;
        letters += &word.repeat(times);
        Ok(true)
    };
    let is_whole = read(&spelling.cycle, &[IBig::ONE, k.into()], budget, &mut write)?;
    is_whole.then_some(letters).ok_or(Fault::TooLong)
}

/// Tells the `listener` the words of `parts`. Returns whether it heard them all, which it does not if
/// an exponent is negative. `values` are 1, k and the rounds.
fn read(
    parts: &[Part],
    values: &[IBig],
    budget: &Budget,
    listener: &mut Listener,
) -> Result<bool, Fault> {
    for part in parts {
        budget.spend(1)?;
        let times: IBig = part.count().iter().zip(values).map(|(&x, value)| x * value).sum();
        let Ok(times) = usize::try_from(times) else { return Ok(false) };
        let is_heard = match part {
            Part::Word(word, _) => listener(word, times)?,
            Part::Rounds(_, body) | Part::Repeat(_, body) => {
                let mut rounds = (0..times).map(|round| {
                    budget.spend(1)?;
                    read(body, &[values, &[round.into()]].concat(), budget, listener)
                });
                rounds.find(|round| *round != Ok(true)).unwrap_or(Ok(true))?
            }
        };
        if !is_heard {
            return Ok(false);
        }
    }
    Ok(true)
}
