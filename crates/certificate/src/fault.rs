//! Why a certificate is refused, and how long checking may take.

use std::cell::Cell;

use rayon::prelude::*;
use sprague_core::{Cancelled, Progress};

const STEPS_BETWEEN_REPORTS: u64 = 1 << 18;
/// So many checks run side by side. Each may take all the steps that are left.
const CHECKS_AT_ONCE: usize = 64;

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
    /// The check would pass its limit on time or memory, so the theorem may be true or false.
    #[error(
        "checking it would pass the checker's fixed limits, of 2^30 steps and a few hundred MB"
    )]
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

    /// So many further `steps`, which are not taken from these.
    pub(crate) fn apart(&self, steps: u64) -> Self {
        Self::new(steps, self.progress)
    }

    pub(crate) fn left(&self) -> u64 {
        self.left.get()
    }

    /// Runs a `check` on each of the `items`, on all cores. The outcome is that of running them in turn.
    pub(crate) fn each<I: Sync, T: Send>(
        &self,
        items: &[I],
        check: impl Fn(&I, &Budget) -> Result<T, Fault> + Sync,
    ) -> Result<Vec<T>, Fault> {
        let mut results = Vec::new();
        for some in items.chunks(CHECKS_AT_ONCE.min(4 * rayon::current_num_threads())) {
            let (left, progress) = (self.left(), self.progress);
            let run = |item| {
                let own = Budget::new(left, progress);
                (check(item, &own), left - own.left())
            };
            for (result, steps) in some.par_iter().map(run).collect::<Vec<_>>() {
                self.spend(steps as usize)?;
                results.push(result?);
            }
        }
        Ok(results)
    }

    pub(crate) fn spend(&self, steps: usize) -> Result<(), Fault> {
        let before = self.left.get();
        self.left.set(before.saturating_sub(steps as u64));
        if before < steps as u64 {
            return Err(Fault::TooLong);
        }
        if before / STEPS_BETWEEN_REPORTS != self.left.get() / STEPS_BETWEEN_REPORTS {
            self.progress.advance(0)?;
        }
        Ok(())
    }
}
