//! The distribution of one pile's size, turn by turn, in floating point with its errors counted.
//!
//! Chances are only multiplied and added, so their relative error grows by a few roundings a turn.

use dashu_ratio::RBig;

use super::pile::Pile;
use crate::chance::rounds::Scalar;
use crate::chance::sum::Sum;

/// A bound on the relative error of one rounding. It is generous, to cover the products of errors
/// that the other bounds leave out.
pub(super) const ROUNDING: f64 = 0.505 * f64::EPSILON;
/// A chance below this is dropped, and counted as error.
const NEGLIGIBLE: f64 = 1e-40;

pub(super) struct Walk<'a> {
    pub(super) pile: &'a Pile,
    pub(super) rises: f64,
    pub(super) falls: f64,
    /// The chances of the sizes `lowest`, `lowest + spacing`, ... without having finished.
    chances: Vec<f64>,
    spare: Vec<f64>,
    lowest: i64,
    spacing: i64,
    pub(super) turn: u64,
    /// The sums of k^0, k and k^2 times the chance of finishing in turn k.
    pub(super) moments: [Sum; 3],
    /// A bound on the relative error of each chance.
    pub(super) relative_error: f64,
    /// A bound on the sum of the errors in the distribution so far.
    pub(super) distribution_error: f64,
    pub(super) dropped: f64,
}

impl<'a> Walk<'a> {
    pub(super) fn new(pile: &'a Pile, start: i64) -> Self {
        Self {
            pile,
            rises: f64::of(&pile.rises),
            falls: f64::of(&(RBig::ONE - &pile.rises)),
            chances: vec![1.0],
            spare: Vec::new(),
            lowest: start,
            spacing: if pile.floor { 1 } else { pile.up - pile.down },
            turn: 0,
            moments: [Sum::default(); 3],
            relative_error: 0.0,
            distribution_error: 0.0,
            dropped: 0.0,
        }
    }

    /// How many sizes the pile may have.
    pub(super) fn width(&self) -> usize {
        self.chances.len()
    }

    /// The chance that the pile has finished.
    pub(super) fn finished(&self) -> f64 {
        self.moments[0].value()
    }

    /// The chance that it has not.
    pub(super) fn unfinished(&self) -> f64 {
        let mut sum = Sum::default();
        self.chances.iter().for_each(|&chance| sum.add(chance));
        sum.value()
    }

    /// Each distance from the target, with its chance.
    pub(super) fn distances(&self) -> impl Iterator<Item = (i64, f64)> {
        (0..)
            .zip(&self.chances)
            .map(|(i, &chance)| (self.pile.target - self.lowest - i * self.spacing, chance))
    }

    /// Plays a turn, and returns the chance of finishing in it.
    pub(super) fn step(&mut self) -> f64 {
        let mut finishing = Sum::default();
        if !self.chances.is_empty() {
            if self.pile.floor {
                self.step_above_floor(&mut finishing);
            } else {
                self.step_freely(&mut finishing);
            }
            self.drop_negligible();
        }
        self.turn += 1;
        let (chance, turn) = (finishing.value(), self.turn as f64);
        for (moment, power) in self.moments.iter_mut().zip([1.0, turn, turn * turn]) {
            moment.add(power * chance);
        }
        self.distribution_error += chance * (self.relative_error + 2.0 * ROUNDING);
        chance
    }

    fn step_freely(&mut self, finishing: &mut Sum) {
        let (old, next, rises, falls) = (&self.chances, &mut self.spare, self.rises, self.falls);
        next.clear();
        next.push(falls * old[0]);
        next.extend(old.iter().zip(&old[1..]).map(|(below, level)| rises * below + falls * level));
        next.push(rises * old[old.len() - 1]);
        self.lowest += self.pile.down;
        while !next.is_empty()
            && self.lowest + (next.len() as i64 - 1) * self.spacing >= self.pile.target
        {
            finishing.add(next.pop().unwrap_or_default());
        }
        self.relative_error += 3.0 * ROUNDING;
    }

    fn step_above_floor(&mut self, finishing: &mut Sum) {
        let (Pile { up, down, target, .. }, old, next) =
            (self.pile, &self.chances, &mut self.spare);
        let (lowest, length) = ((self.lowest + down).max(0), old.len() as i64);
        next.clear();
        next.resize(((self.lowest + length + up).min(*target) - lowest) as usize, 0.0);
        let (rising, passing) = old.split_at((target - up - self.lowest).clamp(0, length) as usize);
        let (stopped, falling) = old.split_at((-down - self.lowest).clamp(0, length) as usize);
        for chance in passing {
            finishing.add(self.rises * chance);
        }
        let mut at_floor = Sum::default();
        for chance in stopped {
            at_floor.add(self.falls * chance);
        }
        next.iter_mut().zip(falling).for_each(|(next, chance)| *next = self.falls * chance);
        next[0] += at_floor.value();
        let above = next.iter_mut().skip((self.lowest + up - lowest) as usize);
        above.zip(rising).for_each(|(next, chance)| *next += self.rises * chance);
        self.lowest = lowest;
        self.relative_error += 6.0 * ROUNDING;
    }

    /// Makes the next turn's chances the current ones, and drops the negligible ones at both ends.
    fn drop_negligible(&mut self) {
        let next = &mut self.spare;
        while let Some(chance) = next.pop_if(|chance| *chance < NEGLIGIBLE) {
            self.dropped += chance;
        }
        let skipped = next.iter().take_while(|&&chance| chance < NEGLIGIBLE).count();
        self.dropped += next.drain(..skipped).sum::<f64>();
        self.lowest += skipped as i64 * self.spacing;
        std::mem::swap(&mut self.chances, next);
    }
}
