//! The rule of the game, which gives a heap its value from the values of its options.

use sprague_core::{Convention, Measure};

use crate::fault::{Fault, require};

/// The value of a heap below 0, which is no option.
pub(crate) const NOWHERE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rule {
    is_misere: bool,
    measure: Measure,
}

impl Rule {
    pub(crate) fn new(measure: Measure, convention: &Convention) -> Result<Self, Fault> {
        require!(
            matches!(convention, Convention::Normal | Convention::Misere),
            "a certificate is about normal or misere play"
        );
        Ok(Self { is_misere: *convention == Convention::Misere, measure })
    }

    /// The value of a heap, given a bit for each value that one of its options has.
    pub(crate) fn value(self, seen: u64) -> u32 {
        self.value_from_mex(seen != 0, seen.trailing_ones())
    }

    /// The highest value that a heap can have in a game with so many `moves`.
    pub(crate) fn top_value(self, moves: usize) -> u32 {
        self.value_from_mex(true, moves.try_into().unwrap_or(u32::MAX))
    }

    /// The value of a heap, given the least value that none of its options has.
    pub(crate) fn value_from_mex(self, has_option: bool, mex: u32) -> u32 {
        match self.measure {
            _ if self.is_misere && !has_option => 1,
            Measure::Nim => mex,
            Measure::Outcome => mex.min(1),
        }
    }
}
