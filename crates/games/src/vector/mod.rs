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
mod cells;
mod error;
mod line;
mod lines;
mod outcomes;
mod position;
mod rays;
mod wythoff;

use sprague_core::games::VectorGame;
use sprague_core::{Measure, Progress};

pub use board::Board;
pub use error::BoardError;
pub use line::{Direction, Line};
pub use lines::line_periods;
pub use position::{Verdict, solve_position};
pub use wythoff::wythoff_pair;

/// How many positions the mover loses, of those whose entries are below `size`.
pub fn count_losing(
    game: &VectorGame,
    size: &[u64],
    progress: &dyn Progress,
) -> Result<u128, BoardError> {
    cells::admit(game, size)?;
    if game.rays().is_empty() {
        outcomes::count_losing(game, size, progress)
    } else if game.is_wythoff() {
        Ok(wythoff::count_losing(size[0], size[1]))
    } else {
        Ok(Board::new(game, size, Measure::Outcome, progress)?.losing().into())
    }
}
