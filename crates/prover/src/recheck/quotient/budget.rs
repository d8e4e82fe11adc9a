//! How long the check of a quotient may take, and how it refuses one.

use std::cell::Cell;

use sprague_certificate::{Certificate, Fault};
use sprague_core::Progress;

/// Returns [`Fault::False`], with the message, unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            return Err(sprague_certificate::Fault::False(format!($($message)*)));
        }
    };
}
pub(super) use require;

/// Counts steps, up to as many as any other certificate may take.
pub(super) struct Budget<'a> {
    spent: Cell<u64>,
    progress: &'a dyn Progress,
}

impl<'a> Budget<'a> {
    pub(super) fn new(progress: &'a dyn Progress) -> Self {
        Self { spent: 0.into(), progress }
    }

    pub(super) fn spend(&self, steps: usize) -> Result<(), Fault> {
        self.spent.set(self.spent.get().saturating_add(steps as u64));
        self.progress.advance(0)?;
        if self.spent.get() > Certificate::MOST_STEPS { Err(Fault::TooLong) } else { Ok(()) }
    }
}
