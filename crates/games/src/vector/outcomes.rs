//! Outcomes, 64 cells at a time, keeping only the rows that a move can still reach.
//!
//! A row has a bit for each cell along one axis, which is set where the mover loses. A cell loses
//! if no move leads to a losing cell, so a row is the complement of the union of some earlier rows,
//! each shifted by its move. A move along that axis alone would make a row depend on itself. The
//! board is then *sheared*: its rows run along x + y = constant, and no move stays within such a
//! row.

use sprague_core::games::VectorGame;
use sprague_core::{Progress, Refusal};

use super::BoardError;
use super::cells::{admit, advance};

/// The most words that may be read: about an hour's work.
const MOST_WORK: u128 = 10_000_000_000_000;
/// Starting on a row costs about as much as reading this many words.
const ROW_OVERHEAD: u128 = 16;
const MOST_BYTES: u128 = 1 << 31;
/// Progress is reported after this many cells.
const CELLS_PER_REPORT: u64 = 1 << 22;

/// The losing positions below `size` of a game without rays.
pub(super) fn count_losing(
    game: &VectorGame,
    size: &[u64],
    progress: &dyn Progress,
) -> Result<u128, BoardError> {
    let mut count = 0;
    Plan::new(game, size)?.run(progress, |row| {
        count += u128::from(row.words.iter().map(|word| u64::from(word.count_ones())).sum::<u64>());
    })?;
    Ok(count)
}

/// A way to cut a board into rows.
pub(super) struct Plan {
    cells: u128,
    /// The board's axes: first the one along a row, last the one that changes slowest.
    axes: Vec<usize>,
    /// The board's sides in that order.
    sides: Vec<u64>,
    /// Whether the last coordinate of a row is the sum of a cell's first and last.
    sheared: bool,
    /// The moves in those coordinates.
    moves: Vec<Vec<u64>>,
}

/// The part of a row that lies on the board.
pub(super) struct Row<'a> {
    plan: &'a Plan,
    place: &'a [u64],
    first_word: usize,
    words: &'a [u64],
}

impl Plan {
    /// The cheapest plan that fits in memory.
    pub(super) fn new(game: &VectorGame, size: &[u64]) -> Result<Self, BoardError> {
        let (cells, moves) = admit(game, size)?;
        let too_large = |works| Refusal::too_large("the board is too large", works);
        let too_long = || {
            too_large("the number of cells times the number of moves may be at most about 6*10^14")
        };
        if cells > 64 * MOST_WORK {
            return Err(too_long().into());
        }
        let plans = (0..size.len()).map(|along| Self::along(along, size, cells, &moves));
        let plan = plans
            .filter(|plan| plan.bytes() <= MOST_BYTES)
            .min_by_key(Self::work)
            .ok_or_else(|| too_large("the rows that a move spans must fit in 2 GiB"))?;
        if plan.work() > MOST_WORK {
            return Err(too_long().into());
        }
        Refusal::unless_memory_for(plan.bytes() as u64)?;
        Ok(plan)
    }

    fn along(along: usize, size: &[u64], cells: u128, moves: &[&[u64]]) -> Self {
        let mut axes: Vec<_> = (0..size.len()).collect();
        axes.sort_by_key(|&axis| (axis != along, size[axis]));
        let ordered = |vector: &[u64]| axes.iter().map(|&axis| vector[axis]).collect::<Vec<_>>();
        let mut moves: Vec<_> = moves.iter().map(|taken| ordered(taken)).collect();
        let sheared = moves.iter().any(|taken| taken[1..].iter().all(|&entry| entry == 0));
        if sheared {
            for taken in &mut moves {
                taken[size.len() - 1] += taken[0];
            }
        }
        Self { cells, sides: ordered(size), axes, sheared, moves }
    }

    /// The box through which the coordinates of a row run.
    fn places(&self) -> Vec<u64> {
        let mut places = self.sides[1..].to_vec();
        if self.sheared {
            places[self.sides.len() - 2] += self.sides[0] - 1;
        }
        places
    }

    /// How many rows back a move leads.
    fn lag(&self, taken: &[u64]) -> u128 {
        let digits = taken[1..].iter().zip(&self.sides[1..]).rev();
        digits.fold(0, |lag, (&entry, &side)| lag * u128::from(side) + u128::from(entry))
    }

    fn depth(&self) -> u128 {
        self.moves.iter().map(|taken| self.lag(taken)).max().unwrap_or(0) + 1
    }

    /// The words of a stored row. The first stays 0, for shifts to read.
    fn stride(&self) -> u64 {
        self.sides[0].div_ceil(64) + 1
    }

    fn bytes(&self) -> u128 {
        (self.depth() + 1) * u128::from(self.stride()) * 8
    }

    fn work(&self) -> u128 {
        let rows: u128 = self.places().into_iter().map(u128::from).product();
        (self.cells / 64 + rows * ROW_OVERHEAD) * (self.moves.len() as u128 + 1)
    }

    /// The first and the last cell of the row at `place` that lie on the board.
    fn span(&self, place: &[u64]) -> (usize, usize) {
        let (last, sum) = (self.sides[0] - 1, place[place.len() - 1]);
        if self.sheared {
            (sum.saturating_sub(self.sides[place.len()] - 1) as usize, sum.min(last) as usize)
        } else {
            (0, last as usize)
        }
    }

    /// Computes every row, and shows it to `visit`.
    pub(super) fn run(
        &self,
        progress: &dyn Progress,
        mut visit: impl FnMut(Row),
    ) -> Result<(), Refusal> {
        let (depth, stride) = (self.depth() as usize, self.stride() as usize);
        let lags: Vec<_> = self.moves.iter().map(|taken| self.lag(taken) as usize).collect();
        // A later row never ends before an earlier one, so the words past its end are still 0. The
        // words before its start hold old bits, but only cells off the board read them.
        let mut ring = vec![0u64; depth * stride];
        let mut row = vec![0u64; stride];
        let places = self.places();
        let (mut place, mut slot, mut unreported) = (vec![0; places.len()], 0, 0);
        progress.start(Some(self.cells), "cells");
        loop {
            let (first, last) = self.span(&place);
            let (low, high) = (first / 64, last / 64 + 1);
            row[low..high].fill(u64::MAX);
            for (taken, &lag) in self.moves.iter().zip(&lags) {
                let (words, bits) = (taken[0] as usize / 64, taken[0] as u32 % 64);
                let low = low.max(words);
                if low < high && taken[1..].iter().zip(&place).all(|(entry, at)| entry <= at) {
                    let source = if slot >= lag { slot - lag } else { slot + depth - lag } * stride;
                    let source = &ring[source + low - words..=source + high - words];
                    clear_shifted(&mut row[low..high], source, bits);
                }
            }
            row[low] &= u64::MAX << (first % 64);
            row[high - 1] &= u64::MAX >> (63 - last % 64);
            ring[slot * stride + 1..][low..high].copy_from_slice(&row[low..high]);
            visit(Row { plan: self, place: &place, first_word: low, words: &row[low..high] });
            unreported += (last - first + 1) as u64;
            if unreported >= CELLS_PER_REPORT {
                progress.advance(std::mem::take(&mut unreported))?;
            }
            slot = if slot + 1 == depth { 0 } else { slot + 1 };
            if !advance(&mut place, &places) {
                return Ok(());
            }
        }
    }
}

/// Clears in `row` the bits of `source`, shifted up by `bits`. The `source` starts one word before
/// the `row`.
fn clear_shifted(row: &mut [u64], source: &[u64], bits: u32) {
    for ((word, below), level) in row.iter_mut().zip(source).zip(&source[1..]) {
        *word &= !(level << bits | below >> 1 >> (63 - bits));
    }
}

impl Row<'_> {
    /// Calls `visit` with the index of each losing cell, given the stride of each axis.
    pub(super) fn losing_cells(&self, strides: &[u64], mut visit: impl FnMut(u64)) {
        let Plan { axes, sheared, .. } = self.plan;
        let origin: u64 =
            self.place.iter().zip(&axes[1..]).map(|(at, &axis)| at * strides[axis]).sum();
        let back = if *sheared { strides[axes[axes.len() - 1]] } else { 0 };
        for (index, mut word) in (self.first_word as u64..).zip(self.words.iter().copied()) {
            while word != 0 {
                let x = 64 * index + u64::from(word.trailing_zeros());
                visit(origin - x * back + x * strides[axes[0]]);
                word &= word - 1;
            }
        }
    }

    /// Whether the mover loses `position`, if it is in this row.
    pub(super) fn is_losing(&self, position: &[u64]) -> Option<bool> {
        let Plan { axes, sheared, .. } = self.plan;
        let x = position[axes[0]];
        let shear = |index| if *sheared && index + 1 == axes.len() { x } else { 0 };
        let place = (1..axes.len()).map(|index| position[axes[index]] + shear(index));
        let is_here = place.eq(self.place.iter().copied());
        is_here.then(|| self.words[x as usize / 64 - self.first_word] >> (x % 64) & 1 == 1)
    }
}
