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

    pub(crate) fn value(self, options: &[u32]) -> u32 {
        if self.is_misere && options.iter().all(|&option| option == NOWHERE) {
            return 1;
        }
        let mut mex = 0;
        while options.contains(&mex) {
            mex += 1;
        }
        match self.measure {
            Measure::Nim => mex,
            Measure::Outcome => mex.min(1),
        }
    }
}
