//! One player's pile, and the exact distribution of its number of turns.

use std::collections::BTreeMap;

use dashu_base::UnsignedAbs;
use dashu_int::UBig;
use dashu_ratio::RBig;
use num_integer::Integer;
use sprague_core::{Progress, Refusal};

use super::Race;
use crate::chance::error::within;
use crate::chance::number::bits;

/// A pile, simplified. Both steps have a positive chance, unless they are equal. There is a floor
/// only if the pile can reach it. All sizes are divided by their gcd.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Pile {
    pub(super) up: i64,
    pub(super) down: i64,
    /// The chance of `up`.
    pub(super) rises: RBig,
    pub(super) start: i64,
    pub(super) target: i64,
    pub(super) floor: bool,
    /// The target as the user gave it, before it was simplified.
    pub(super) name: u64,
}

impl Pile {
    pub(super) fn new(race: &Race, name: u64) -> Self {
        let ([a, b], p) = (race.steps, &race.probability);
        let (up, down, rises) = match a.cmp(&b) {
            _ if p.is_zero() => (b, b, RBig::ONE),
            std::cmp::Ordering::Less if !p.is_one() => (b, a, RBig::ONE - p),
            std::cmp::Ordering::Greater if !p.is_one() => (a, b, p.clone()),
            _ => (a, a, RBig::ONE),
        };
        let floor = race.floor && down < 0;
        let (start, target) = if floor { (race.start, name) } else { (0, name - race.start) };
        let unit = up.gcd(&down).gcd(&(start as i64)).max(1);
        let target = target.div_ceil(unit as u64) as i64;
        Self {
            up: up / unit,
            down: down / unit,
            rises,
            start: start as i64 / unit,
            target,
            floor,
            name,
        }
    }

    /// The mean of a step.
    pub(super) fn drift(&self) -> RBig {
        &self.rises * RBig::from(self.up - self.down) + RBig::from(self.down)
    }

    /// About how many bits a turn adds to an exact chance.
    pub(super) fn bits(&self) -> f64 {
        bits(self.rises.denominator())
    }

    /// The chances that the target is first reached in turn 1, 2, ... up to `turns`.
    pub(super) fn distribution(
        &self,
        turns: usize,
        progress: &dyn Progress,
    ) -> Result<Vec<RBig>, Refusal> {
        let most_turns = if self.down > 0 {
            turns.min((self.target as usize).div_ceil(self.down as usize))
        } else {
            turns
        };
        let works =
            "with a fair coin, exact answers reach 5000 turns, and floating point goes further";
        within(
            most_turns as f64 * self.bits().sqrt(),
            5000.0,
            "the exact distribution is too long",
            works,
        )?;
        let rises = self.rises.numerator().unsigned_abs();
        let steps = [(self.down, self.rises.denominator() - &rises), (self.up, rises)];
        let mut weights = BTreeMap::from([(self.start, UBig::ONE)]);
        let (mut distribution, mut denominator) = (Vec::new(), UBig::ONE);
        progress.start(Some(most_turns as u128), "turns");
        for _ in 0..most_turns {
            progress.advance(1)?;
            let mut finished = UBig::ZERO;
            for (size, weight) in std::mem::take(&mut weights) {
                for (step, factor) in &steps {
                    let size = if self.floor { (size + step).max(0) } else { size + step };
                    let sum = if size >= self.target {
                        &mut finished
                    } else {
                        weights.entry(size).or_default()
                    };
                    *sum += &weight * factor;
                }
            }
            denominator *= self.rises.denominator();
            distribution.push(RBig::from_parts(finished.into(), denominator.clone()));
        }
        distribution.resize(turns, RBig::ZERO);
        Ok(distribution)
    }
}
