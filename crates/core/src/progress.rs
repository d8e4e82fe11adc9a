//! Watching and stopping long work.

/// The user stopped the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("interrupted")]
pub struct Cancelled;

/// Told how long work is going, and able to stop it.
pub trait Progress: Sync {
    /// Starts a stage of `total` units, if their number is known. `unit` is a plural: `sets`.
    fn start(&self, _total: Option<u128>, _unit: &str) {}

    /// Counts `work` more units as done. An error stops the work.
    ///
    /// Engines call this by the chunk, several times a second, and with 0 only to ask whether
    /// they should stop.
    fn advance(&self, work: u64) -> Result<(), Cancelled>;
}

/// Shows nothing and never stops the work.
#[derive(Clone, Copy, Debug, Default)]
pub struct Silent;

impl Progress for Silent {
    fn advance(&self, _work: u64) -> Result<(), Cancelled> {
        Ok(())
    }
}

/// Lets an inner search be cancelled, while the outer work counts something else.
#[derive(Clone, Copy)]
pub struct Uncounted<'a>(pub &'a dyn Progress);

impl Progress for Uncounted<'_> {
    fn advance(&self, _work: u64) -> Result<(), Cancelled> {
        self.0.advance(0)
    }
}
