//! The cells of a board: how many there are, their order, and the moves that fit.

use sprague_core::games::VectorGame;

use super::BoardError;

/// The most options that may be read for nim-values: some minutes' work.
pub(super) const MOST_WORK: u128 = 200_000_000_000;
pub(super) const CELLS_PER_REPORT: usize = 1 << 16;

/// The number of cells of a board, or `u128::MAX` if it is more, and the moves that fit on it.
pub(super) fn admit<'a>(
    game: &'a VectorGame,
    size: &[u64],
) -> Result<(u128, Vec<&'a [u64]>), BoardError> {
    game.admit(size)?;
    if size.contains(&0) {
        return Err(BoardError::Empty);
    }
    let cells = size.iter().fold(1u128, |cells, &side| cells.saturating_mul(side.into()));
    Ok((cells, game.moves().iter().map(Vec::as_slice).filter(|taken| fits(taken, size)).collect()))
}

/// Whether some position of a board allows the move `taken`.
pub(super) fn fits(taken: &[u64], size: &[u64]) -> bool {
    taken.iter().zip(size).all(|(entry, side)| entry < side)
}

/// Steps `position` through a box, the first entry fastest. It returns `false` after the last.
pub(super) fn advance(position: &mut [u64], size: &[u64]) -> bool {
    position.iter_mut().zip(size).any(|(entry, &side)| {
        *entry = if *entry + 1 < side { *entry + 1 } else { 0 };
        *entry > 0
    })
}

/// Where `position` stands among the cells of a board.
pub(super) fn index(position: &[u64], size: &[u64]) -> usize {
    position.iter().zip(size).rev().fold(0, |index, (at, side)| index * side + at) as usize
}
