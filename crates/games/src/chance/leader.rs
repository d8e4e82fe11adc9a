//! Leader election: the players on the labels that a random walk visits stay, and are renumbered.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use dashu_base::Gcd;
use dashu_int::UBig;
use dashu_ratio::RBig;
use serde::Serialize;
use sprague_core::{Cancelled, Progress, Refusal};
use sprague_text::{parse_range, quote};

use crate::chance::error::{require, within};
use crate::chance::number::{admit_probability, bits};
use crate::chance::rounds::{Scalar, one_round_later, total};
use crate::chance::{ChanceError, Number, Precision, Rounds, RoundsOptions, parse_probability};

const MOST_STEPS: usize = 10_000;

/// The distribution of one step of the walk.
///
/// It parses from `1,2,3` or `1..3`, all equally likely, or from `1:1/3,2:2/3`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StepDistribution {
    /// Each player tosses a coin, and stays with this chance.
    Geometric(RBig),
    /// Each step with its chance.
    Finite(BTreeMap<u64, RBig>),
}

impl StepDistribution {
    fn admit(&self) -> Result<(), ChanceError> {
        let next = match self {
            Self::Geometric(stays) => admit_probability(stays).map(|()| Some(stays))?,
            Self::Finite(chances) => {
                require(
                    chances.len() <= MOST_STEPS,
                    "the walk may have at most 10,000 different steps",
                )?;
                chances.values().try_for_each(admit_probability)?;
                require(!chances.contains_key(&0), "a step is at least 1")?;
                let sum = total(chances.values().cloned());
                require(
                    sum == RBig::ONE,
                    &format!("the chances of the steps add up to {sum}, not 1"),
                )?;
                chances.get(&1)
            }
        };
        require(next != Some(&RBig::ONE), "if every step is 1, nobody ever leaves")
    }

    fn denominator(&self) -> UBig {
        match self {
            Self::Geometric(stays) => stays.denominator().clone(),
            Self::Finite(chances) => (chances.values().map(RBig::denominator))
                .fold(UBig::ONE, |common, next| next / (&common).gcd(next) * common),
        }
    }

    /// `rows[m][j]` is the chance that j of m players stay.
    fn transitions<T: Scalar>(
        &self,
        players: usize,
        progress: &dyn Progress,
    ) -> Result<Vec<Vec<T>>, Cancelled> {
        let mut rows = vec![vec![T::from(1)]];
        for m in 1..=players {
            progress.advance(1)?;
            let mut row = vec![T::from(0); m + 1];
            let mut add = |chance: T, rest: &[T], stayed: usize| {
                for (entry, more) in row[stayed..].iter_mut().zip(rest) {
                    *entry = entry.clone() + chance.clone() * more.clone();
                }
            };
            match self {
                Self::Geometric(stays) => {
                    add(T::of(stays), &rows[m - 1], 1);
                    add(T::of(&(RBig::ONE - stays)), &rows[m - 1], 0);
                }
                Self::Finite(chances) => {
                    for (&step, chance) in chances {
                        match (m as u64).checked_sub(step) {
                            Some(rest) => add(T::of(chance), &rows[rest as usize], 1),
                            None => add(T::of(chance), &rows[0], 0),
                        }
                    }
                }
            }
            rows.push(row);
        }
        Ok(rows)
    }
}

impl FromStr for StepDistribution {
    type Err = ChanceError;

    fn from_str(text: &str) -> Result<Self, ChanceError> {
        let plain = text
            .trim()
            .trim_matches(['{', '}'])
            .split(':')
            .map(str::trim)
            .collect::<Vec<_>>()
            .join(":");
        let mut steps = BTreeMap::new();
        for word in plain.split([',', ';', ' ']).filter(|word| !word.is_empty()) {
            let (range, chance) =
                word.split_once(':').map_or((word, None), |(range, chance)| (range, Some(chance)));
            let chance = chance.map(parse_probability).transpose()?;
            for step in parse_range::<u64>(range)
                .map_err(|cause| ChanceError::Rules(format!("the step {cause}")))?
            {
                require(
                    steps.len() < MOST_STEPS,
                    "the walk may have at most 10,000 different steps",
                )?;
                require(
                    steps.insert(step, chance.clone()).is_none(),
                    &format!("the step {step} is given twice"),
                )?;
            }
        }
        let given = steps.values().flatten().count();
        let rule = format!("{} must give steps, with a chance for each or for none", quote(text));
        require(!steps.is_empty() && [0, steps.len()].contains(&given), &rule)?;
        let equal = RBig::from_parts(1.into(), steps.len().into());
        let chances =
            steps.into_iter().map(|(step, chance)| (step, chance.unwrap_or_else(|| equal.clone())));
        let distribution = Self::Finite(chances.collect());
        distribution.admit().map(|()| distribution)
    }
}

impl fmt::Display for StepDistribution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Geometric(stays) => write!(f, "geometric({stays})"),
            Self::Finite(chances) => {
                let steps = chances.iter().map(|(step, chance)| format!("{step}:{chance}"));
                f.write_str(&steps.collect::<Vec<_>>().join(","))
            }
        }
    }
}

/// How an election goes.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Election {
    /// The rounds until nobody is left.
    #[serde(flatten)]
    pub rounds: Rounds,
    /// The chances that 0, 1, ... players are left after the last of the rounds that were asked
    /// for.
    pub left: Vec<Number>,
}

/// Solves the election among this many `players`.
pub fn elect_leader(
    players: u64,
    steps: &StepDistribution,
    options: &RoundsOptions,
    progress: &dyn Progress,
) -> Result<Election, ChanceError> {
    options.admit()?;
    steps.admit()?;
    require(players > 0, "there is at least one player")?;
    let (m, rounds) = (players as f64, options.rounds as f64);
    let passes = rounds
        + if let StepDistribution::Finite(chances) = steps {
            m.min(chances.len() as f64)
        } else {
            0.0
        };
    if options.precision == Precision::Float {
        let works = "in floating point there may be 10,000 players, and their number squared, times the rounds and the steps, may be at most 10^11";
        within((m * m * passes).max(1e7 * m), 1e11, "the election is too large", works)?;
        Refusal::unless_memory_for(4 * players * players)?;
        return Ok(solve::<f64>(players as usize, steps, options, progress)?);
    }
    let bits = m * bits(&steps.denominator());
    let works =
        "with a fair coin, exact answers reach 150 players, and floating point reaches 10,000";
    within(bits * m * options.moments as f64, 45_000.0, "the exact moments are too long", works)?;
    let works = "ask for fewer rounds, or for floating point";
    within(m * m * passes * bits * rounds, 2e9, "the exact distribution is too long", works)?;
    Ok(solve::<RBig>(players as usize, steps, options, progress)?)
}

/// Up to the variance, chances are only added and multiplied, so floats stay accurate.
fn solve<T: Scalar>(
    players: usize,
    steps: &StepDistribution,
    options: &RoundsOptions,
    progress: &dyn Progress,
) -> Result<Election, Cancelled> {
    progress.start(Some((2 * players + options.rounds) as u128), "steps");
    let rows = steps.transitions::<T>(players, progress)?;
    // For each number of players, the moments of the rounds counted from one round earlier.
    let mut later = vec![vec![T::from(1); options.moments + 1]];
    let mut moments = Vec::new();
    for (m, row) in rows.iter().enumerate().skip(1) {
        progress.advance(1)?;
        let someone_leaves = total(row[..m].iter().cloned());
        moments = vec![T::from(1)];
        for power in 1..=options.moments {
            let fewer = total(
                row.iter().zip(&later).map(|(chance, later)| chance.clone() * later[power].clone()),
            );
            let as_many = row[m].clone() * one_round_later(&moments, power);
            moments.push((fewer + as_many) / someone_leaves.clone());
        }
        later.push((0..=options.moments).map(|power| one_round_later(&moments, power)).collect());
    }
    let (mut left, mut distribution) = (vec![T::from(0); players + 1], Vec::new());
    left[players] = 1.into();
    for _ in 0..options.rounds {
        progress.advance(1)?;
        let mut next = vec![T::from(0); players + 1];
        for (chance, row) in left.iter().zip(&rows).skip(1) {
            for (entry, step) in next.iter_mut().zip(row) {
                *entry = entry.clone() + chance.clone() * step.clone();
            }
        }
        distribution.push(next[0].clone());
        next[0] = next[0].clone() + left[0].clone();
        left = next;
    }
    let rounds = Rounds::new(moments.split_off(1), distribution, total(left[1..].iter().cloned()));
    Ok(Election { rounds, left: left.into_iter().map(Into::into).collect() })
}
