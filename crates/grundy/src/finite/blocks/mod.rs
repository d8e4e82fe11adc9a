//! The engine `blocks`, which writes a sequence as repeated blocks and jumps over drifts.
//!
//! The [`writer`] makes a *spelling* of the sequence: a list of blocks, each a run of equal values
//! or a repeat of the blocks before it. In a *drift*, a window's blocks come back round after
//! round, with lengths that change steadily. The same writer then computes one round with [lengths
//! that are linear](length::Linear) in the number of the round, which proves all rounds at once.
//! See "Blocks" in docs/algorithms.md.

mod cursor;
mod drift;
mod least;
mod length;
mod primes;
mod spelling;
mod squares;
mod timeline;
mod work;
mod writer;

use std::ops::Range;

use length::Plain;
use sprague_core::{Periodicity, Progress};
use timeline::Timeline;
use work::{Halt, Work};

use super::case::{Case, Window};
use crate::SolveError;
use crate::sequence::BlockList;

/// If a window of a triple has more blocks than this, repeats do not shorten its sequence. It is
/// then left to the engines for defects and runs.
const MOST_BLOCKS_OF_A_TRIPLE: usize = 1 << 13;

/// The least preperiod and period, if at most `steps` steps prove them.
pub(crate) fn search(
    case: &Case,
    steps: u64,
    progress: &dyn Progress,
) -> Result<Option<Periodicity>, SolveError> {
    fn search_as<L: Plain>(case: &Case, work: &mut Work) -> Result<Periodicity, Halt> {
        let mut timeline = Timeline::<L>::new(case);
        if case.moves.len() == 3 {
            timeline.most_blocks = MOST_BLOCKS_OF_A_TRIPLE;
        }
        let cycle = timeline.explore(&case.first_window(), i128::MAX / 2, work)?;
        timeline.least(cycle.ok_or(Halt::GaveUp)?, work)
    }
    let work = &mut Work { steps_left: steps, progress };
    // A step advances by at most two windows, and each leg counts its positions from 0. That bounds
    // the positions, and shows whether 64 bits can hold them.
    let is_narrow = (steps + 8).checked_mul(case.largest()).is_some_and(|heaps| heaps < 1 << 61);
    unless_given_up(if is_narrow {
        search_as::<i64>(case, work)
    } else {
        search_as::<i128>(case, work)
    })
}

/// The values of `heaps`, if at most `steps` steps reach them from `window`. The window must not
/// start after them.
pub(crate) fn values(
    case: &Case,
    window: &Window,
    heaps: Range<i128>,
    steps: u64,
    progress: &dyn Progress,
) -> Result<Option<BlockList>, SolveError> {
    let (mut timeline, work) =
        (Timeline::<i128>::new(case), &mut Work { steps_left: steps, progress });
    unless_given_up(timeline.explore(window, heaps.start, work).and_then(|cycle| {
        let skipped = cycle
            .map_or(0, |cycle| (heaps.start - cycle.heap).max(0) / cycle.period * cycle.period);
        let leg = timeline.spell(heaps.start - skipped..heaps.end - skipped, work)?.into_owned();
        Ok(BlockList::new(leg.spelling.blocks, leg.spelling.starts, leg.base + skipped))
    }))
}

fn unless_given_up<T>(result: Result<T, Halt>) -> Result<Option<T>, SolveError> {
    match result {
        Ok(found) => Ok(Some(found)),
        Err(Halt::GaveUp) => Ok(None),
        Err(Halt::Failed(error)) => Err(error),
    }
}

#[cfg(test)]
mod tests;
