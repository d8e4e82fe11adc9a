//! What can go wrong with a vector game.

use sprague_core::games::VectorError;
use sprague_core::{Cancelled, Refusal};

/// Why a question about a vector game got no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    /// A size or a position with another number of dimensions than the game.
    #[error(transparent)]
    Vector(#[from] VectorError),
    /// A side of length 0.
    #[error("each side of a board is at least 1")]
    Empty,
    /// Rows and columns exist only in two dimensions.
    #[error("rows and columns need a game in two dimensions")]
    NotPlanar,
    /// The question is too large, or the user stopped the work.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// A line of a game with rays depends on all the cells before it.
    #[error(
        "among games with rays, periods can be proved only for Wythoff's; the board of any such game can still be solved"
    )]
    Rays,
}

impl From<Cancelled> for BoardError {
    fn from(cancelled: Cancelled) -> Self {
        Self::Refused(cancelled.into())
    }
}
