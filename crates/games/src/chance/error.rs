//! What can go wrong.

use sprague_core::{Cancelled, Refusal};
use sprague_text::quote;

/// Why a game of chance was not solved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ChanceError {
    /// A text or a number that is no probability, or has too long a denominator.
    #[error("{} is not a probability from 0 to 1, such as 2/3 or 0.25, with at most 19 digits", quote(.0))]
    Probability(String),
    /// Parameters that do not make a game. The text says which rule they break.
    #[error("{0}")]
    Rules(String),
    /// The question is too large, or the user stopped the work.
    #[error(transparent)]
    Refused(#[from] Refusal),
}

impl From<Cancelled> for ChanceError {
    fn from(cancelled: Cancelled) -> Self {
        Self::Refused(cancelled.into())
    }
}

pub(crate) fn require(holds: bool, rule: &str) -> Result<(), ChanceError> {
    if holds { Ok(()) } else { Err(ChanceError::Rules(rule.into())) }
}

/// Refuses a question whose `size` is above `most`. The message says `what` is too large, and what
/// `works`.
pub(crate) fn within(size: f64, most: f64, what: &str, works: &str) -> Result<(), Refusal> {
    if size <= most { Ok(()) } else { Err(Refusal::too_large(what, works)) }
}
