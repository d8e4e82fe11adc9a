//! Many sets with moves up to 32 side by side, one in each lane of a vector.
//!
//! A pass computes some heaps of every set, saves its window, and goes on until that window comes
//! back. Sets that need more heaps, or have more values than a lane can hold, are packed together
//! for the next pass. So no lane is idle for long.
//!
//! See "Lanes of windows" in docs/algorithms.md.

mod one_hot;
mod planes;

use fearless_simd::{Level, dispatch};
use sprague_core::Measure;

use super::batch::{Answers, Batch};
use super::case::Start;
use super::triples::Task;
use crate::SolveError;
use crate::schedule::limits::WINDOWS_LARGEST_MOVE;
use one_hot::OneHot;
use planes::Planes;

/// For each pass, how many blocks of 32 heaps come before the saved window, and at most after it.
/// Longer sequences are rare enough for the general search.
const PASSES: [(usize, usize); 6] = [(2, 2), (6, 3), (14, 7), (32, 16), (64, 48), (256, 256)];

/// Lanes that take a pack of sets through a pass.
trait Pack {
    /// How many sets there is room for.
    const SETS: usize;

    /// Computes `before` blocks of 32 heaps, and at most `after` more until the windows come back.
    fn run(&mut self, sets: Sets, before: usize, after: usize);

    fn finding(&self, lane: usize) -> Finding;
}

/// The sets of a pack, in the order of its lanes.
#[derive(Clone, Copy)]
struct Sets<'a> {
    batch: &'a Batch,
    indices: &'a [u32],
    start: Start<'a>,
}

/// What a pass found out about one set.
struct Finding {
    /// Whether the lane could hold every value that occurred. If not, the other fields mean
    /// nothing.
    fits: bool,
    /// The least period, or 0 if the window did not come back.
    period: u32,
    /// One past the last heap that differs from the heap a period later, counted from 32 heaps
    /// before the origin.
    settled: u32,
}

impl Sets<'_> {
    /// Bit s - 1 for each move s.
    #[inline(always)]
    fn moves(self, lane: usize) -> u32 {
        self.batch.mask(self.indices[lane] as usize) as u32
    }

    /// Whether no heap before the origin is an option.
    #[inline(always)]
    fn start_empty(self) -> bool {
        self.start == Start::Normal && !self.batch.has_seeds()
    }

    /// The 32 heaps before the origin that have the `value` 0 or 1, the latest in the lowest bit.
    #[inline(always)]
    fn given(self, lane: usize, value: usize) -> u32 {
        let smallest = u64::from(self.moves(lane).trailing_zeros()) + 1;
        let seed = self.batch.seed(self.indices[lane] as usize);
        seed.unwrap_or_else(|| self.start.bits(smallest, value, 0).reverse_bits()) as u32
    }
}

#[derive(Debug, Default)]
pub(crate) struct Windows {
    /// The sets of the present pass, and of the next.
    waiting: Queue,
    unfinished: Queue,
    /// The sets with more values than the present lanes have room for.
    overflowed: Queue,
}

/// Indices into a batch.
#[derive(Debug, Default)]
struct Queue {
    indices: Vec<u32>,
    length: usize,
}

impl Queue {
    /// Empties the queue, and makes room for all sets of `batch`.
    fn reset(&mut self, batch: &Batch) {
        self.indices.resize(self.indices.len().max(batch.len() + 1), 0);
        self.length = 0;
    }

    /// Queues the wanted indices below `end`. The count is a local variable, so that it stays in a
    /// register.
    fn fill(&mut self, end: usize, is_wanted: impl Fn(usize) -> bool) {
        let (indices, mut length) = (&mut self.indices[..], 0);
        for index in (0..end).filter(|&index| is_wanted(index)) {
            indices[length] = index as u32;
            length += 1;
        }
        self.length = length;
    }

    #[inline(always)]
    fn push_if(&mut self, wanted: bool, index: u32) {
        self.indices[self.length] = index;
        self.length += usize::from(wanted);
    }
}

impl Windows {
    /// Answers the open sets with small moves, apart from a few long ones.
    pub(crate) fn solve(
        &mut self,
        level: Level,
        batch: &Batch,
        task: Task,
        answers: &mut Answers,
    ) -> Result<(), SolveError> {
        self.overflowed.reset(batch);
        let is_wanted =
            |index| answers.is_open(index) && batch.largest(index) <= WINDOWS_LARGEST_MOVE;
        self.overflowed.fill(batch.len(), is_wanted);
        if task.measure == Measure::Outcome {
            // With a single plane, each step must wait for the one before. So four vectors take
            // turns, to keep the processor busy.
            return dispatch!(level, simd => {
                self.passes(Planes::<_, 1, 4>::new(simd), batch, task, answers)
            });
        }
        dispatch!(level, simd => self.passes(OneHot::new(simd), batch, task, answers))?;
        dispatch!(level, simd => self.passes(Planes::<_, 33, 1>::new(simd), batch, task, answers))
    }

    #[inline(always)]
    fn passes<P: Pack>(
        &mut self,
        mut pack: P,
        batch: &Batch,
        task: Task,
        answers: &mut Answers,
    ) -> Result<(), SolveError> {
        self.unfinished.reset(batch);
        std::mem::swap(&mut self.unfinished, &mut self.overflowed);
        for (before, after) in PASSES {
            task.progress.advance(0)?;
            self.waiting.reset(batch);
            std::mem::swap(&mut self.waiting, &mut self.unfinished);
            for indices in self.waiting.indices[..self.waiting.length].chunks(P::SETS) {
                let sets = Sets { batch, indices, start: task.start };
                pack.run(sets, before, after);
                for (lane, &index) in indices.iter().enumerate() {
                    let Finding { fits, period, settled } = pack.finding(lane);
                    let moves = sets.moves(lane);
                    let origin = task.start.origin(u64::from(moves.trailing_zeros()) + 1);
                    let preperiod = (u64::from(settled) + origin).saturating_sub(32);
                    let needed = preperiod + u64::from(period + 32 - moves.leading_zeros());
                    // This avoids branches, since a processor could not predict which sets are
                    // proved. A period of 0 leaves the set open.
                    let proved = u64::from(fits & (period != 0) & (needed <= task.limit));
                    answers.prove(index as usize, proved * preperiod, proved * u64::from(period));
                    self.overflowed.push_if(!fits, index);
                    self.unfinished.push_if(fits & (period == 0), index);
                }
            }
        }
        Ok(())
    }
}
