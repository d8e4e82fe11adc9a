//! What can keep a solver from answering.

use std::collections::TryReserveError;
use std::fmt::Display;

use sprague_core::{Cancelled, QuestionError};

/// Why a question was not answered. A search that ends at its limit is no error, but
/// [`Answer::Undecided`](sprague_core::Answer::Undecided).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolveError {
    /// The question has no meaning.
    #[error(transparent)]
    Question(#[from] QuestionError),
    /// The engine or back end that was asked for cannot do this, or nothing can.
    #[error("{0}")]
    Unsupported(String),
    /// The question passes a documented limit on size.
    #[error("{0}")]
    TooLarge(String),
    /// The heaps lie beyond the search's limit, and no period was proved that reaches them.
    #[error("undecided: {position} lies beyond the search")]
    BeyondLimit {
        /// What was asked for: `heap 100`, or `the sum of 6 heaps`.
        position: String,
    },
    /// The system refused the memory.
    #[error("there is not enough memory for this question")]
    OutOfMemory,
    /// The user stopped the work.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl SolveError {
    pub(crate) fn beyond(heap: impl Display) -> Self {
        Self::BeyondLimit { position: format!("heap {heap}") }
    }
}

impl From<TryReserveError> for SolveError {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

/// Lengthens `vector` to at least `length`, without aborting if memory runs out.
pub(crate) fn grow<T: Clone + Default>(
    vector: &mut Vec<T>,
    length: usize,
) -> Result<(), SolveError> {
    if vector.len() < length {
        vector.try_reserve_exact(length - vector.len())?;
        vector.resize(length, T::default());
    }
    Ok(())
}
