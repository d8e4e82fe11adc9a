//! Boards of games with rays.
//!
//! The options of x along a ray are those of x - step, and x - first. So each line of cells in the
//! direction of the step keeps one growing set of values, and a cell is the mex of a few such sets.

use sprague_core::games::VectorGame;
use sprague_core::{Measure, Progress, Refusal};

use super::cells::{CELLS_PER_REPORT, MOST_WORK, advance, fits, index};

const MOST_BYTES: u128 = 1 << 31;

/// For one ray, the set of values on each line of cells that has been started but not finished.
struct Lines<'a> {
    first: &'a [u64],
    /// How many cells back the first move leads.
    first_lag: usize,
    /// `None` for a single move, whose set never holds more than one value.
    step: Option<&'a [u64]>,
    /// A bit for each value, in equally many words for each line.
    sets: Vec<u64>,
    /// For each line, how many words at the start of its set are full.
    full: Vec<u16>,
    /// Which line the present cell is on. The cell one step further along the ray is on the same
    /// line.
    line: usize,
}

impl Lines<'_> {
    /// Updates the set of the present line for `position`, which is the next cell after those in
    /// `values`.
    fn enter(&mut self, position: &[u64], values: &[u16], words: usize) {
        let reaches = |taken: &[u64]| taken.iter().zip(position).all(|(entry, at)| entry <= at);
        let (set, full) = (&mut self.sets[self.line * words..][..words], &mut self.full[self.line]);
        if !self.step.is_some_and(reaches) {
            set.fill(0);
            *full = 0;
        }
        if reaches(self.first) {
            let value = usize::from(values[values.len() - self.first_lag]);
            set[value / 64] |= 1 << (value % 64);
            while set.get(usize::from(*full)) == Some(&u64::MAX) {
                *full += 1;
            }
        }
    }
}

/// The values of the `cells` positions below `size`, with x changing fastest.
pub(super) fn values(
    game: &VectorGame,
    size: &[u64],
    cells: usize,
    measure: Measure,
    progress: &dyn Progress,
) -> Result<Vec<u16>, Refusal> {
    let singles = game.moves().iter().map(|taken| (taken.as_slice(), None));
    let rays = (game.rays().iter()).map(|ray| {
        (ray.first.as_slice(), Some(ray.step.as_slice()).filter(|step| fits(step, size)))
    });
    let moves: Vec<_> = singles.chain(rays).filter(|(first, _)| fits(first, size)).collect();
    let words = if measure == Measure::Outcome { 1 } else { value_bound(&moves, size) / 64 + 1 };
    let open_lines = |step: Option<&[u64]>| step.map_or(1, |step| index(step, size));
    let bytes: u128 =
        moves.iter().map(|&(_, step)| (open_lines(step) * (8 * words + 2)) as u128).sum();
    if bytes > MOST_BYTES || cells as u128 * (moves.len() * words) as u128 > MOST_WORK {
        let reach = "with rays, nim-values reach about 12,000 x 12,000, and outcomes 10^9 cells";
        return Err(Refusal::too_large("the board is too large", reach));
    }
    Refusal::unless_memory_for(bytes as u64 + 2 * cells as u64)?;
    let lines = moves.iter().map(|&(first, step)| Lines {
        first,
        first_lag: index(first, size),
        step,
        sets: vec![0; open_lines(step) * words],
        full: vec![0; open_lines(step)],
        line: 0,
    });
    let mut rays: Vec<_> = lines.collect();
    let (mut values, mut position) = (Vec::with_capacity(cells), vec![0; size.len()]);
    progress.start(Some(cells as u128), "cells");
    loop {
        for ray in &mut rays {
            ray.enter(&position, &values, words);
        }
        let Ok(value) = u16::try_from(mex(&rays, words)) else {
            let held = "a board holds nim-values up to 65,535";
            return Err(Refusal::too_large("a nim-value of this board is too large", held));
        };
        values.push(if measure == Measure::Outcome { value.min(1) } else { value });
        for ray in &mut rays {
            ray.line = if ray.line + 1 == ray.full.len() { 0 } else { ray.line + 1 };
        }
        if values.len().is_multiple_of(CELLS_PER_REPORT) {
            progress.advance(CELLS_PER_REPORT as u64)?;
        }
        if !advance(&mut position, size) {
            return Ok(values);
        }
    }
}

/// A bound on the values of the board. No value exceeds the number of options, or the number of
/// counters.
fn value_bound(moves: &[(&[u64], Option<&[u64]>)], size: &[u64]) -> usize {
    let cells_along = |step: &[u64]| {
        let each = step.iter().zip(size).filter_map(|(&entry, side)| side.checked_div(entry));
        each.min().unwrap_or(0) + 1
    };
    let options: u64 = moves.iter().map(|&(_, step)| step.map_or(1, cells_along)).sum();
    options.min(size.iter().sum()).min(u16::MAX.into()) as usize
}

/// The least value that is in none of the present lines.
fn mex(rays: &[Lines], words: usize) -> usize {
    let full = rays.iter().map(|ray| usize::from(ray.full[ray.line])).max().unwrap_or(0);
    let gap_in = |word: usize| {
        let seen = rays.iter().fold(0, |seen, ray| seen | ray.sets[ray.line * words + word]);
        (seen != u64::MAX).then(|| 64 * word + seen.trailing_ones() as usize)
    };
    (full..words).find_map(gap_in).unwrap_or(64 * words)
}
