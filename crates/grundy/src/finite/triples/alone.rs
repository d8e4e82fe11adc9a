//! The engine `alone`, which solves one three-move set with consecutive words of its sequence in
//! the lanes of a vector.
//!
//! The engine `triples` needs many sets of one shape, and this one does not, so it serves samples
//! and families. With long moves it is also the quicker, since the last windows of one set stay in
//! the first-level cache, and those of eight sets do not. Both try only the pair sums as periods.
//!
//! See "Lanes of triples" in docs/algorithms.md.

use std::cell::Cell;
use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};
use sprague_core::{Measure, Periodicity};

use super::Task;
use crate::SolveError;
use crate::backend::funnel;
use crate::error::grow;
use crate::finite::Start;
use crate::finite::kernel::settle_by_doubling;

/// The words of the widest vector. Every stretch that is computed is a multiple of it.
const ALIGN: usize = 8;
/// The search tests for a period again once the sequence has grown by an eighth, but at the latest
/// after this many windows. The heaps between two tests are a round.
const LONGEST_ROUND: usize = 4;
/// How many windows are kept. A comparison may look back by a round, a window, the smallest move
/// and a pair sum together.
const KEPT_WINDOWS: usize = LONGEST_ROUND + 4;

/// Keeps its memory from one set to the next.
#[derive(Debug, Default)]
pub(crate) struct Alone {
    memory: Vec<u64>,
}

/// The latest words of one set. The planes are those of a [`Word`](super::ring::Word).
struct Tapes<'a, S: Simd, const PLANES: usize> {
    simd: S,
    moves: [usize; 3],
    planes: [&'a mut [u64]; PLANES],
}

impl Alone {
    /// The preperiod and the period, if a pair sum is proved to be a period within `windows`
    /// windows. The middle move must be at least 64.
    pub(crate) fn solve(
        &mut self,
        level: Level,
        set: [u64; 3],
        task: Task,
        windows: u64,
    ) -> Result<Option<Periodicity>, SolveError> {
        match (task.measure, task.start) {
            (Measure::Outcome, _) => {
                dispatch!(level, simd => self.search::<_, 1>(simd, set, task, windows))
            }
            (Measure::Nim, Start::Normal) => {
                dispatch!(level, simd => self.search::<_, 2>(simd, set, task, windows))
            }
            (Measure::Nim, _) => {
                dispatch!(level, simd => self.search::<_, 3>(simd, set, task, windows))
            }
        }
    }

    #[inline(always)]
    fn search<S: Simd, const PLANES: usize>(
        &mut self,
        simd: S,
        set: [u64; 3],
        task: Task,
        windows: u64,
    ) -> Result<Option<Periodicity>, SolveError> {
        let moves @ [a, b, c] = set.map(|s| s as usize);
        let window = (c / 64 + 2).next_multiple_of(ALIGN);
        let (kept, capacity) = (
            (KEPT_WINDOWS - 1) * window + ALIGN,
            (8 * KEPT_WINDOWS * window).min((2 * KEPT_WINDOWS * window).max(1 << 15)),
        );
        grow(&mut self.memory, PLANES * capacity + ALIGN)?;
        let aligned = self.memory.as_ptr().align_offset(8 * ALIGN).min(ALIGN);
        let mut planes = self.memory[aligned..].chunks_exact_mut(capacity);
        let planes = std::array::from_fn(|_| planes.next().unwrap_or_default());
        let mut tapes = Tapes::<S, PLANES> { simd, moves, planes };
        let given = window + 2 * ALIGN;
        for (value, plane) in tapes.planes.iter_mut().enumerate() {
            plane[..given].fill(0);
            for back in (0..given).filter(|_| task.start != Start::Normal) {
                plane[given - 1 - back] = task.start.bits(set[0], value, 64 * back as u64);
            }
        }
        // `age` counts the words since the origin, and `now` those on the tapes.
        let (mut now, mut age) = (given, 0);
        let patience =
            (windows.saturating_mul(window as u64)).min(task.limit / 64 + 4 * window as u64);
        while (age as u64) < patience {
            // The first round is just long enough to prove a set without a preperiod, as most sets
            // are.
            let round = if age == 0 {
                (b + 2 * c) / 64 + 1
            } else {
                (age / 8).clamp(window, LONGEST_ROUND * window)
            };
            let round = round.next_multiple_of(ALIGN);
            if now + round > capacity {
                tapes.planes.iter_mut().for_each(|plane| plane.copy_within(now - kept..now, 0));
                now = kept;
                task.progress.advance(0)?;
            }
            tapes.extend(now..now + round);
            (now, age) = (now + round, age + round);
            for sum in [a + c, b + c, a + b] {
                if !tapes.repeats(now, c, sum) {
                    continue;
                }
                // The round before had a mismatch in its last window, unless this is the first.
                let searched = (64 * round + c + a).min(64 * age + c - sum);
                let mut settled = 0;
                for plane in 0..PLANES {
                    // The plane of value 1, which Ferguson's pairing leaves out, is plane 0 delayed by a.
                    let delay = if PLANES == 2 && plane == 0 { a } else { 0 };
                    if let Some(back) =
                        tapes.last_mismatch(plane, now - c / 64, searched - c / 64 * 64, sum)
                    {
                        settled =
                            settled.max((64 * (age - c / 64) + delay + c).saturating_sub(back));
                    }
                }
                let preperiod =
                    (settled as u64 + task.start.origin(set[0])).saturating_sub((sum + c) as u64);
                let period = tapes.least_period(now, sum) as u128;
                return Ok(Some(Periodicity { preperiod: preperiod.into(), period }));
            }
        }
        Ok(None)
    }
}

impl<S: Simd, const PLANES: usize> Tapes<'_, S, PLANES> {
    #[inline(always)]
    fn extend(&mut self, words: Range<usize>) {
        let [a, b, c] = self.moves;
        if a < 64 {
            return self.extend_by_words::<true>(words);
        } else if a / 64 < S::u64s::LEN {
            return self.extend_by_words::<false>(words);
        }
        let (simd, lanes) = (self.simd, S::u64s::LEN);
        let shifts = [a, b, c].map(|s| S::u64s::splat(simd, s as u64 % 64));
        let cells =
            self.planes.each_mut().map(|plane| Cell::from_mut(&mut **plane).as_slice_of_cells());
        let load = |cells: &[Cell<u64>]| S::u64s::from_fn(simd, |lane| cells[lane].get());
        // Each move reads one vector after another. The bits that are shifted in come from the
        // vector that it read before.
        let from = streams(cells, self.moves, 0, words.clone());
        let mut before = [shifts; PLANES];
        for (plane, streams) in streams(cells, self.moves, lanes, words.start..words.start + lanes)
            .into_iter()
            .enumerate()
        {
            before[plane] = [load(streams[0]), load(streams[1]), load(streams[2])];
        }
        let to = cells.map(|plane| &plane[words.clone()]);
        let mut at = 0;
        while at < words.len() && words.len() - at >= lanes {
            let mut free = S::u64s::splat(simd, u64::MAX);
            for plane in 0..PLANES {
                let mut reached = [free; 3];
                for s in 0..3 {
                    let high = load(&from[plane][s][at..][..lanes]);
                    let low = word_below::<S>(std::mem::replace(&mut before[plane][s], high), high);
                    reached[s] = funnel(simd, high, low, shifts[s]);
                }
                let claimed = free & !(reached[0] | reached[1] | reached[2]);
                for (cell, &word) in to[plane][at..][..lanes].iter().zip(claimed.as_slice()) {
                    cell.set(word);
                }
                free = if PLANES == 2 { !claimed & !reached[0] } else { free & !claimed };
            }
            at += lanes;
        }
    }

    /// This case is for a smallest move that is shorter than a vector.
    #[inline(always)]
    fn extend_by_words<const SHORT: bool>(&mut self, words: Range<usize>) {
        let [a, b, c] = self.moves;
        let cells =
            self.planes.each_mut().map(|plane| Cell::from_mut(&mut **plane).as_slice_of_cells());
        let from = streams(cells, self.moves, 0, words.clone());
        let mut before =
            cells.map(|plane| [a, b, c].map(|s| plane[words.start - s / 64 - 1].get()));
        let to = cells.map(|plane| &plane[words.clone()]);
        // Hidden from the compiler, whose double-word shift is slow on AMD processors.
        let shifts = [a, b, c].map(|s| (s % 64, std::hint::black_box(63 - s % 64)));
        for at in 0..words.len() {
            let mut free = u64::MAX;
            for plane in 0..PLANES {
                let mut reached = [0; 3];
                for s in 0..3 {
                    let high = if SHORT && s == 0 { 0 } else { from[plane][s][at].get() };
                    let low = std::mem::replace(&mut before[plane][s], high);
                    reached[s] = high << (shifts[s].0 % 64) | low >> 1 >> (shifts[s].1 % 64);
                }
                let mut claimed = free & !(reached[0] | reached[1] | reached[2]);
                if SHORT {
                    claimed = settle_by_doubling(claimed, a as u32);
                    (before[plane][0], reached[0]) = (claimed, reached[0] | claimed << a);
                }
                to[plane][at].set(claimed);
                free = if PLANES == 2 { !claimed & !reached[0] } else { free & !claimed };
            }
        }
    }

    /// Compares one plane with itself `shift` heaps earlier, going back from the word `end`.
    /// Returns how many heaps agree before the first mismatch, or `None` if all `heaps` heaps
    /// agree.
    #[inline(always)]
    fn last_mismatch(&self, plane: usize, end: usize, heaps: usize, shift: usize) -> Option<usize> {
        let (simd, lanes, plane) = (self.simd, S::u64s::LEN, &self.planes[plane]);
        let by = S::u64s::splat(simd, shift as u64 % 64);
        for done in (0..heaps.div_ceil(64)).step_by(lanes) {
            let at = end - done - lanes;
            let earlier = &plane[at - shift / 64 - 1..][..=lanes];
            let earlier = funnel(
                simd,
                S::u64s::from_slice(simd, &earlier[1..]),
                S::u64s::from_slice(simd, &earlier[..lanes]),
                by,
            );
            let differences = S::u64s::from_slice(simd, &plane[at..][..lanes]) ^ earlier;
            let agreeing = differences.simd_eq(S::u64s::splat(simd, 0));
            if !agreeing.all_true() {
                let lane = (!agreeing).to_bitmask().ilog2() as usize;
                let back = 64 * (done + lanes - 1 - lane)
                    + differences.as_slice()[lane].leading_zeros() as usize;
                return (back < heaps).then_some(back);
            }
        }
        None
    }

    #[inline(always)]
    fn repeats(&self, end: usize, heaps: usize, shift: usize) -> bool {
        let mut plane = 0;
        while plane < PLANES && self.last_mismatch(plane, end, heaps, shift).is_none() {
            plane += 1;
        }
        plane == PLANES
    }

    /// Divides a proved `period` by each prime for as long as the quotient is still a period.
    #[inline(always)]
    fn least_period(&self, end: usize, mut period: usize) -> usize {
        let (mut untried, mut trial) = (period as u32, 2);
        while untried > 1 {
            let prime = if trial * trial > untried { untried } else { trial };
            if untried.is_multiple_of(prime) {
                untried /= prime;
                let part = period / prime as usize;
                if self.repeats(end, self.moves[2].min(period - part), part) {
                    period = part;
                }
            } else {
                trial += 1 + trial % 2;
            }
        }
        period
    }
}

/// For each plane and each move, the words that the move reads in order to compute `words`. They
/// are taken a further `back` words earlier.
#[inline(always)]
fn streams<const PLANES: usize>(
    planes: [&[Cell<u64>]; PLANES],
    moves: [usize; 3],
    back: usize,
    words: Range<usize>,
) -> [[&[Cell<u64>]; 3]; PLANES] {
    let mut streams = [[&planes[0][..0]; 3]; PLANES];
    for plane in 0..PLANES {
        for s in 0..3 {
            streams[plane][s] = &planes[plane][words.start - moves[s] / 64 - back..][..words.len()];
        }
    }
    streams
}

/// Shifts `vector` up by one word, and fills its first word with the last word of `before`.
#[inline(always)]
fn word_below<S: Simd>(before: S::u64s, vector: S::u64s) -> S::u64s {
    match S::u64s::LEN {
        8 => before.slide::<7>(vector),
        4 => before.slide::<3>(vector),
        _ => before.slide::<1>(vector),
    }
}
