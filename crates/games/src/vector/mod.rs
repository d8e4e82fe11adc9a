//! Subtraction games in two or more dimensions. `docs/other-games.md` explains the methods.
//!
//! ```
//! use sprague_core::games::VectorGame;
//! use sprague_core::{Measure, Silent};
//! use sprague_games::vector::{Board, count_losing};
//!
//! let game: VectorGame = "(2,1),(1,3)".parse()?;
//! assert_eq!(count_losing(&game, &[100, 100], &Silent)?, 4425);
//! let board = Board::new(&game, &[12, 8], Measure::Outcome, &Silent)?;
//! assert_eq!(board.value(&[3, 4]), Some(0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod lines;
mod outcomes;
mod position;
mod rays;
mod wythoff;

use sprague_core::games::{VectorError, VectorGame};
use sprague_core::{Cancelled, Measure, Progress, Refusal};

pub use board::Board;
pub use lines::{Direction, Line, line_periods};
pub use position::{Verdict, solve_position};
pub use wythoff::wythoff_pair;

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
    #[error("of games with rays, only Wythoff's has proved periods; its board can still be solved")]
    Rays,
}

impl From<Cancelled> for BoardError {
    fn from(cancelled: Cancelled) -> Self {
        Self::Refused(cancelled.into())
    }
}

/// How many positions the mover loses, of those whose entries are below `size`.
pub fn count_losing(
    game: &VectorGame,
    size: &[u64],
    progress: &dyn Progress,
) -> Result<u128, BoardError> {
    admit(game, size)?;
    if game.rays().is_empty() {
        outcomes::count_losing(game, size, progress)
    } else if game.is_wythoff() {
        Ok(wythoff::count_losing(size[0], size[1]))
    } else {
        Ok(Board::new(game, size, Measure::Outcome, progress)?.losing().into())
    }
}

/// The number of cells of a board, or `u128::MAX` if it is more, and the moves that fit on it.
fn admit<'a>(game: &'a VectorGame, size: &[u64]) -> Result<(u128, Vec<&'a [u64]>), BoardError> {
    game.admit(size)?;
    if size.contains(&0) {
        return Err(BoardError::Empty);
    }
    let cells = size.iter().fold(1u128, |cells, &side| cells.saturating_mul(side.into()));
    Ok((cells, game.moves().iter().map(Vec::as_slice).filter(|taken| fits(taken, size)).collect()))
}

/// Whether some position of a board allows the move `taken`.
fn fits(taken: &[u64], size: &[u64]) -> bool {
    taken.iter().zip(size).all(|(entry, side)| entry < side)
}

/// Steps `position` through a box, the first entry fastest. It returns `false` after the last.
fn advance(position: &mut [u64], size: &[u64]) -> bool {
    position.iter_mut().zip(size).any(|(entry, &side)| {
        *entry = if *entry + 1 < side { *entry + 1 } else { 0 };
        *entry > 0
    })
}
