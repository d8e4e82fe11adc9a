//! The value of every cell of a board.

use sprague_core::games::{Mex, VectorGame};
use sprague_core::{Measure, Progress, Refusal};

use super::cells::{CELLS_PER_REPORT, MOST_WORK, admit, advance, fits, index};
use super::outcomes::Plan;
use super::{BoardError, rays};

/// The nim-values, or the outcomes with 1 where the mover wins, of all positions in a box.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: Vec<u64>,
    values: Vec<u16>,
}

impl Board {
    /// The most cells that a board may hold.
    pub const MOST_CELLS: u64 = 1_000_000_000;

    /// Solves the positions whose entries are below `size`.
    pub fn new(
        game: &VectorGame,
        size: &[u64],
        measure: Measure,
        progress: &dyn Progress,
    ) -> Result<Self, BoardError> {
        let (cells, moves) = admit(game, size)?;
        if cells > Self::MOST_CELLS.into() {
            let works = "values are held for 10^9 cells, while larger boards can be counted if the \
                         game is Wythoff's or has no rays";
            return Err(Refusal::too_large("the board is too large", works).into());
        }
        Refusal::unless_memory_for(2 * cells as u64)?;
        let mut board = Self { size: size.into(), values: Vec::new() };
        if !game.rays().is_empty() {
            board.values = rays::values(game, size, cells as usize, measure, progress)?;
        } else if measure == Measure::Outcome {
            let (plan, strides) = (Plan::new(game, size)?, board.strides());
            board.values = vec![1; cells as usize];
            plan.run(progress, |row| {
                row.losing_cells(&strides, |cell| board.values[cell as usize] = 0);
            })?;
        } else if cells * moves.len() as u128 > MOST_WORK {
            let works = "for nim-values, the number of cells times the number of moves may be at most 2*10^11";
            return Err(Refusal::too_large("the board is too large", works).into());
        } else {
            board.fill_nim_values(cells as usize, &moves, progress)?;
        }
        Ok(board)
    }

    fn fill_nim_values(
        &mut self,
        cells: usize,
        moves: &[&[u64]],
        progress: &dyn Progress,
    ) -> Result<(), Refusal> {
        let lags: Vec<_> = moves.iter().map(|taken| index(taken, &self.size)).collect();
        let (mut mex, mut place) = (Mex::new(moves.len()), vec![0; self.size.len() - 1]);
        let mut legal = Vec::new();
        self.values.reserve_exact(cells);
        progress.start(Some(cells as u128), "cells");
        loop {
            let in_row = moves
                .iter()
                .zip(&lags)
                .filter(|(taken, _)| taken[1..].iter().zip(&place).all(|(entry, at)| entry <= at));
            legal.clear();
            legal.extend(in_row.map(|(taken, &lag)| (taken[0], lag)));
            for x in 0..self.size[0] {
                let cell = self.values.len();
                // The moves are sorted by their first entry.
                for (_, lag) in legal.iter().take_while(|&&(across, _)| across <= x) {
                    mex.add(self.values[cell - lag]);
                }
                self.values.push(mex.take());
                if self.values.len().is_multiple_of(CELLS_PER_REPORT) {
                    progress.advance(CELLS_PER_REPORT as u64)?;
                }
            }
            if !advance(&mut place, &self.size[1..]) {
                return Ok(());
            }
        }
    }

    fn strides(&self) -> Vec<u64> {
        (0..self.size.len()).map(|axis| self.size[..axis].iter().product()).collect()
    }

    /// The length of each side.
    pub fn size(&self) -> &[u64] {
        &self.size
    }

    /// All values, with x changing fastest, then y.
    pub fn values(&self) -> &[u16] {
        &self.values
    }

    /// The value of `position`, if it is on the board.
    pub fn value(&self, position: &[u64]) -> Option<u16> {
        let inside = position.len() == self.size.len() && fits(position, &self.size);
        inside.then(|| self.values[index(position, &self.size)])
    }

    /// Each position with its value, in the order of [`Self::values`].
    pub fn cells(&self) -> impl Iterator<Item = (Vec<u64>, u16)> {
        let mut next = vec![0; self.size.len()];
        self.values.iter().map(move |&value| {
            let position = next.clone();
            advance(&mut next, &self.size);
            (position, value)
        })
    }

    /// How many of the positions the mover loses.
    pub fn losing(&self) -> u64 {
        self.values.iter().map(|&value| u64::from(value == 0)).sum()
    }
}
