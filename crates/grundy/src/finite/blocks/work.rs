//! How much work a search may still do.

use sprague_core::Progress;

use crate::SolveError;

const STEPS_BETWEEN_REPORTS: u64 = 1 << 14;

/// Why a search ended without an answer.
#[derive(Debug)]
pub(super) enum Halt {
    /// It reached its limit, or a number outgrew 127 bits.
    GaveUp,
    /// It failed, or the user stopped it.
    Failed(SolveError),
}

pub(super) struct Work<'a> {
    pub(super) steps_left: u64,
    pub(super) progress: &'a dyn Progress,
}

impl Work<'_> {
    #[inline]
    pub(super) fn spend(&mut self, steps: u64) -> Result<(), Halt> {
        let before = self.steps_left;
        self.steps_left = before.checked_sub(steps).ok_or(Halt::GaveUp)?;
        if before / STEPS_BETWEEN_REPORTS != self.steps_left / STEPS_BETWEEN_REPORTS {
            self.progress
                .advance(STEPS_BETWEEN_REPORTS)
                .map_err(|cancelled| Halt::Failed(cancelled.into()))?;
        }
        Ok(())
    }
}
