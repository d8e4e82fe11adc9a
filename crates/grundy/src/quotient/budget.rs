//! Counting the work of the search for a quotient.

use sprague_core::{Cancelled, Progress};

use crate::SolveError;

/// Progress is shown after this many steps, which take some milliseconds.
const STEPS_A_REPORT: u64 = 1 << 22;

/// What ended a search before it found the quotient.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// It took all the steps that the limit allows.
    Steps,
    /// A candidate for the quotient grew too large to hold, as it does if the quotient is infinite.
    Size,
    /// The search reached the largest heap that it can store, and the classes showed no period.
    Heaps,
}

pub(super) enum Stop {
    At(Obstacle),
    Failed(SolveError),
}

impl From<Cancelled> for Stop {
    fn from(cancelled: Cancelled) -> Self {
        Self::Failed(cancelled.into())
    }
}

/// A step is one product of two classes, or work of about that size.
pub(super) struct Budget<'a> {
    left: u64,
    unreported: u64,
    progress: &'a dyn Progress,
}

impl<'a> Budget<'a> {
    pub(super) fn new(steps: u64, progress: &'a dyn Progress) -> Self {
        progress.start(None, "steps");
        Self { left: steps, unreported: 0, progress }
    }

    pub(super) fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        self.left = self.left.checked_sub(steps as u64).ok_or(Stop::At(Obstacle::Steps))?;
        self.unreported += steps as u64;
        if self.unreported >= STEPS_A_REPORT {
            self.progress.advance(std::mem::take(&mut self.unreported))?;
        }
        Ok(())
    }
}
