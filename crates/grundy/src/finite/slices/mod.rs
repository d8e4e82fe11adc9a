//! Hundreds of sets side by side, one in each bit of a vector.
//!
//! A vector holds one heap of every set. A move is then a mask of the sets that have it, so a heap
//! costs one instruction for each move that any of them has, in each plane. A pass computes a fixed
//! number of heaps, and looks for the last window among the earlier ones. Sets that need more are
//! packed together for a longer pass. See "Slices" in docs/algorithms.md.

mod pack;
mod periods;

use fearless_simd::{Level, dispatch, prelude::*};
use sprague_core::Measure;

use super::batch::{Answers, Batch, Scratch};
use super::triples::Task;
use crate::SolveError;
use crate::schedule::limits::SLICES_LARGEST_MOVE;
use pack::Pack;
use periods::Periods;

/// How many windows each pass computes after the origin.
const PASSES: [usize; 5] = [3, 8, 20, 60, 200];
/// The sets that reach a late pass have few moves in common. A set with at most this many moves is
/// then quicker to solve by itself.
const FEW_MOVES: usize = 5;
/// Such a set leaves the slices if a pass of this many windows has not settled it.
const LONGEST_PASS_OF_FEW_MOVES: usize = 60;
/// The loops work on this many heaps at once, or on this many shifts.
const WIDE: usize = 8;
/// Sets are sorted by the groups of this many consecutive moves in which they have one.
const GROUP: usize = 4;
/// For the outcomes of sets with no larger move than this, sorting costs more than it saves.
const LARGEST_UNSORTED: u64 = 88;

/// A *tile* is so many consecutive moves, or heaps of a window, that share their loads. Only the widest
/// vectors have enough registers for more than one. The unit tests give the narrowest vectors deep
/// tiles too, so that those are tested on every processor.
const fn tile_depth<S: Simd>() -> usize {
    if S::u64s::LEN >= 8 || cfg!(test) && S::u64s::LEN == 2 { 4 } else { 1 }
}

/// Answers the open sets whose moves are at most [`SLICES_LARGEST_MOVE`], if their periods show
/// within the passes. It stops when fewer than one in `sparsest` of a vector's bits would hold a
/// set.
pub(crate) fn solve(
    level: Level,
    batch: &Batch,
    task: Task,
    sparsest: usize,
    answers: &mut Answers,
) -> Result<(), SolveError> {
    let is_wanted =
        |&index: &usize| answers.is_open(index) && batch.largest(index) <= SLICES_LARGEST_MOVE;
    let mut waiting: Vec<_> = (0..batch.len()).filter(is_wanted).collect();
    let scratch = &mut Scratch::default();
    let is_cheap = |&index: &usize| batch.largest(index) <= LARGEST_UNSORTED;
    if task.measure == Measure::Nim || !waiting.iter().all(is_cheap) {
        waiting.sort_by_cached_key(|&index| neighbourhood(batch.moves(index, scratch)));
    }
    dispatch!(level, simd => passes(Pack::new(simd), &mut waiting, batch, task, sparsest, answers))
}

/// A key for sorting the sets, so that neighbours have nearly the same moves.
///
/// A vector pays for each tile that any of its sets has a move in. So the key is the place of a set's
/// groups along a Z-order curve, which fills small cubes one after another. The largest move counts
/// first, since it decides the window.
fn neighbourhood(moves: &[u64]) -> u64 {
    const GROUP_BITS: usize = (SLICES_LARGEST_MOVE as usize / GROUP).ilog2() as usize;
    const MOST_MOVES: usize = 8;
    // For each number of a group, its bits spread so far apart that those of the other moves fit
    // between them.
    const SPREAD: [u64; 1 << GROUP_BITS] = {
        let (mut spread, mut group) = ([0; 1 << GROUP_BITS], 1);
        while group < spread.len() {
            spread[group] = spread[group / 2] << MOST_MOVES | (group % 2) as u64;
            group += 1;
        }
        spread
    };
    let mut groups = moves.iter().rev().map(|&taken| (taken as usize - 1) / GROUP);
    let window = groups.next().unwrap_or(0) / (WIDE / GROUP);
    let curve = groups.take(MOST_MOVES).fold(0, |curve, group| curve << 1 | SPREAD[group]);
    (window as u64) << (GROUP_BITS * MOST_MOVES) | curve
}

#[inline(always)]
fn passes<S: Simd>(
    mut pack: Pack<S>,
    waiting: &mut Vec<usize>,
    batch: &Batch,
    task: Task,
    sparsest: usize,
    answers: &mut Answers,
) -> Result<(), SolveError> {
    let (room, scratch) = (64 * S::u64s::LEN, &mut Scratch::default());
    let mut found = Periods::default();
    for windows in PASSES {
        if windows > LONGEST_PASS_OF_FEW_MOVES {
            waiting.retain(|&index| batch.size(index) > FEW_MOVES);
        }
        let mut unfinished = Vec::new();
        for indices in
            waiting.chunks(room).filter(|indices| indices.len().saturating_mul(sparsest) >= room)
        {
            task.progress.advance(0)?;
            let planes = pack.take(batch, indices, task, scratch);
            pack.compute(planes, pack.window * (1 + windows));
            found.search(&mut pack, indices.len());
            for (lane, &index) in indices.iter().enumerate() {
                let (period, moves) = (u64::from(found.lengths[lane]), batch.moves(index, scratch));
                let settled = u64::from(found.settled[lane]) + task.start.origin(moves[0]);
                let preperiod = settled.saturating_sub(period + pack.window as u64);
                if period == 0 {
                    unfinished.push(index);
                } else if preperiod + period + batch.largest(index) <= task.limit {
                    answers.prove(index, preperiod, period);
                }
            }
        }
        *waiting = unfinished;
    }
    Ok(())
}

#[inline(always)]
fn is_zero<S: Simd>(simd: S, sets: S::u64s) -> bool {
    sets.simd_eq(S::u64s::splat(simd, 0)).all_true()
}
