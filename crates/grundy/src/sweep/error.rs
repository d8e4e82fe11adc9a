//! What can stop a sweep.

use std::io;

use sprague_core::Cancelled;
use sprague_runs::FolderError;
use sprague_text::{Advice, SyntaxError};

use crate::SolveError;

/// Why a sweep has no summary. A failed check or an undecided set is not an error: the summary
/// reports those.
#[derive(Debug, thiserror::Error)]
pub enum SweepError {
    /// An expression is malformed.
    #[error("in {role}, {error}")]
    Syntax {
        /// What the expression is for, such as `the check`.
        role: &'static str,
        /// The fault and its column.
        error: SyntaxError,
    },
    /// The question has no meaning, or passes a documented limit.
    #[error("{0}")]
    Invalid(String),
    /// The space has too many sets to go through.
    #[error("the space holds more than 2^64 sets")]
    TooMany(#[source] Advice),
    /// An expression has no value for one set, or a solver refuses that set. Of all such sets
    /// this is the first.
    #[error("{cause}, for {set}")]
    AtSet {
        /// The set, with its parameters.
        set: String,
        /// What went wrong.
        cause: String,
    },
    /// A solver failed, or the user stopped it.
    #[error(transparent)]
    Solve(#[from] SolveError),
    /// The run folder cannot be used.
    #[error(transparent)]
    Folder(#[from] FolderError),
    /// The rows cannot be written.
    #[error("{0}")]
    Io(#[from] io::Error),
}

impl SweepError {
    /// Whether the user stopped the sweep.
    pub fn is_cancelled(&self) -> bool {
        matches!(self, Self::Solve(SolveError::Cancelled(_)))
    }

    pub(crate) fn syntax(role: &'static str) -> impl Fn(SyntaxError) -> Self {
        move |error| Self::Syntax { role, error }
    }
}

impl From<Cancelled> for SweepError {
    fn from(cancelled: Cancelled) -> Self {
        Self::Solve(cancelled.into())
    }
}

pub(super) fn invalid<T>(cause: impl Into<String>) -> Result<T, SweepError> {
    Err(SweepError::Invalid(cause.into()))
}
