//! Why a certificate is refused, and how long checking may take.

use std::cell::Cell;

use sprague_core::{Cancelled, Progress};

const STEPS_BETWEEN_REPORTS: u64 = 1 << 18;

/// Why a certificate does not prove its theorem.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// The text is not a certificate of a known format.
    #[error("this is not a certificate: {0}")]
    Unreadable(String),
    /// A claim is false, or does not follow from the proof.
    #[error("{0}")]
    False(String),
    /// A class's spelling is right for all its large members, but not for this small one.
    #[error("the sequence of the member {0} is spelled wrongly")]
    Misspelled(i64),
    /// The check would pass its limit on time or memory.
    #[error("checking it would pass the checker's limits")]
    TooLong,
    /// The user stopped the work.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// Returns [`Fault::False`], with the message, unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            return Err($crate::Fault::False(format!($($message)*)));
        }
    };
}
pub(crate) use require;

/// The steps that are left.
pub(crate) struct Budget<'a> {
    left: Cell<u64>,
    progress: &'a dyn Progress,
}

impl<'a> Budget<'a> {
    pub(crate) fn new(steps: u64, progress: &'a dyn Progress) -> Self {
        Self { left: steps.into(), progress }
    }

    pub(crate) fn spend(&self, steps: usize) -> Result<(), Fault> {
        let before = self.left.get();
        self.left.set(before.checked_sub(steps as u64).ok_or(Fault::TooLong)?);
        if before / STEPS_BETWEEN_REPORTS != self.left.get() / STEPS_BETWEEN_REPORTS {
            self.progress.advance(0)?;
        }
        Ok(())
    }
}
