//! Why the OEIS commands give no terms.

use sprague_core::{Cancelled, Refusal};
use sprague_text::{Advice, quote};

/// Why an entry or its terms are not given.
#[derive(Debug, thiserror::Error)]
pub enum OeisError {
    /// The entry is not in the table.
    #[error("sprague does not compute {}", quote(.0))]
    Unknown(String, #[source] Advice),
    /// A b-file that starts before the entry does.
    #[error("the b-file starts at index {found}, but {id} at {offset}")]
    Offset {
        /// The A-number.
        id: &'static str,
        /// The entry's first index.
        offset: i64,
        /// The file's first index.
        found: i64,
    },
    /// More terms than the limit, or the user stopped the work.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The engine behind the entry failed.
    #[error(transparent)]
    Engine(#[from] Box<dyn std::error::Error + Send + Sync>),
}

impl From<Cancelled> for OeisError {
    fn from(cancelled: Cancelled) -> Self {
        Self::Refused(cancelled.into())
    }
}

pub(super) fn engine(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> OeisError {
    OeisError::Engine(cause.into())
}
