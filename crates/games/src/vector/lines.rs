//! Proved periods of rows and columns.
//!
//! A row depends on finitely many rows below it. Suppose that those all repeat, with a common
//! period, and cut the row into stretches of that length. Each stretch then depends only on the
//! row's own values just before it. So the row repeats as soon as those values do. If no move runs
//! along the row, it repeats at once.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use num_integer::Integer;
use sprague_core::games::{Mex, Repeating, VectorGame};
use sprague_core::{Answer, Cancelled, Measure, Progress, Refusal};

use super::cells::CELLS_PER_REPORT;
use super::line::{Direction, Line, MOST_HELD};
use super::{BoardError, wythoff};

/// A line keeps this many values of its period, to be shown.
const PATTERN_KEPT: usize = 64;

/// The periods of some rows or columns, computing at most `limit` cells in all.
pub fn line_periods(
    game: &VectorGame,
    direction: Direction,
    indices: RangeInclusive<u64>,
    measure: Measure,
    limit: u64,
    progress: &dyn Progress,
) -> Result<Vec<Line>, BoardError> {
    if game.dimensions() != 2 {
        return Err(BoardError::NotPlanar);
    }
    if *indices.end() > Line::MOST_INDEX {
        let works = format!("periods are proved up to line {}", Line::MOST_INDEX);
        return Err(
            Refusal::too_large(format!("line {} is too far out", indices.end()), works).into()
        );
    }
    if game.is_wythoff() {
        return Ok(wythoff::line_periods(indices, measure, limit, progress)?);
    }
    if !game.rays().is_empty() {
        return Err(BoardError::Rays);
    }
    let (along, last) = (usize::from(direction == Direction::Column), *indices.end() as usize);
    // A longer move would need more values than can be stored, so it makes no difference.
    let narrow = |entry: u64| entry.min(MOST_HELD as u64 + 1) as usize;
    let moves = game.moves().iter().map(|taken| (narrow(taken[along]), narrow(taken[1 - along])));
    let moves: Vec<_> = moves.filter(|&(_, down)| down <= last).collect();
    let mut needed: Vec<_> = (0..=last as u64).map(|index| indices.contains(&index)).collect();
    for index in (0..=last).rev() {
        if needed[index] {
            moves
                .iter()
                .filter_map(|&(_, down)| index.checked_sub(down))
                .for_each(|below| needed[below] = true);
        }
    }
    let reach = moves.iter().map(|&(_, down)| down).max().unwrap_or(0);
    let mut prover =
        Prover { moves, measure, proved: BTreeMap::new(), held: 0, computed: 0, limit, progress };
    let mut lines = Vec::new();
    progress.start(None, "cells");
    for index in (0..=last).filter(|&index| needed[index]) {
        prover.forget_below(index.saturating_sub(reach));
        let repeating = prover.prove(index)?;
        if indices.contains(&(index as u64)) {
            let undecided = Answer::Undecided { searched: prover.computed.into() };
            let cycle = repeating.iter().flat_map(Repeating::cycle);
            lines.push(Line {
                index: index as u64,
                answer: repeating
                    .as_ref()
                    .map_or(undecided, |line| Answer::Proved(line.periodicity())),
                pattern: cycle.copied().take(PATTERN_KEPT).collect(),
                saltus: None,
            });
        }
        prover.held += repeating.as_ref().map_or(0, length);
        prover.proved.extend(repeating.map(|line| (index, line)));
    }
    Ok(lines)
}

fn length(line: &Repeating) -> usize {
    line.prefix().len() + line.cycle().len()
}

struct Prover<'a> {
    /// Each move, as how far it goes along a line and how many lines it goes down.
    moves: Vec<(usize, usize)>,
    measure: Measure,
    proved: BTreeMap<usize, Repeating>,
    held: usize,
    computed: u64,
    limit: u64,
    progress: &'a dyn Progress,
}

impl Prover<'_> {
    fn forget_below(&mut self, index: usize) {
        while let Some(oldest) = self.proved.first_entry().filter(|oldest| *oldest.key() < index) {
            self.held -= length(&oldest.remove());
        }
    }

    fn prove(&mut self, index: usize) -> Result<Option<Repeating>, Refusal> {
        let (mut within, mut below, mut start, mut stretch) = (Vec::new(), Vec::new(), 0, 1usize);
        for &(across, down) in self.moves.iter().filter(|&&(_, down)| down <= index) {
            if down == 0 {
                within.push(across);
                start = start.max(across);
            } else if let Some(line) = self.proved.get(&(index - down)) {
                below.push((across, line.values_from(0)));
                start = start.max(across + line.prefix().len());
                stretch = stretch.lcm(&line.cycle().len()).min(MOST_HELD + 1);
            } else {
                return Ok(None);
            }
        }
        let mut mex = Mex::new(self.moves.len());
        let most = if self.measure == Measure::Outcome { 1 } else { u16::MAX };
        let mut extend = |values: &mut Vec<u16>, count: usize| {
            let end = values.len() + count;
            if self.held + end > MOST_HELD || count as u64 > self.limit - self.computed {
                return Ok(false);
            }
            values
                .try_reserve(count)
                .map_err(|_| Refusal::OutOfMemory { bytes: 4 * end as u64 })?;
            for x in values.len()..end {
                for (_, line) in below.iter_mut().filter(|(across, _)| *across <= x) {
                    mex.add(line.next().unwrap_or_default());
                }
                within
                    .iter()
                    .filter_map(|&across| x.checked_sub(across))
                    .for_each(|left| mex.add(values[left]));
                values.push(mex.take().min(most));
                self.computed += 1;
                report(self.computed, self.progress)?;
            }
            Ok::<_, Refusal>(true)
        };
        let mut values = Vec::new();
        if !extend(&mut values, start)? {
            return Ok(None);
        }
        let window = within.iter().copied().max().unwrap_or(0);
        let found = Repeating::search(&mut values, window, |values| extend(values, stretch))?;
        Ok(found.map(|start| Repeating::new(values, start)))
    }
}

fn report(computed: u64, progress: &dyn Progress) -> Result<(), Cancelled> {
    let chunk = CELLS_PER_REPORT as u64;
    if computed.is_multiple_of(chunk) { progress.advance(chunk) } else { Ok(()) }
}
