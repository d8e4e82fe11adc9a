//! Solving one group of sets, all of one shape, in the lanes.
//!
//! The lanes advance in rounds. After each round, every lane's last window is compared with the
//! windows a pair sum earlier. A *time* is the number of a word in the ring that all lanes share.

use fearless_simd::{Select, prelude::*};

use super::compare::Distance;
use super::ring::{BLOCK, Ring, Word};
use super::{Factor, Shape, Task};
use crate::SolveError;
use crate::finite::batch::Answers;
use crate::finite::case::Start;

/// The pairs of moves whose sums are tried as periods, smallest first.
const PAIRS: [(usize, usize); 3] = [(0, 1), (0, 2), (1, 2)];
/// A round has at least this many words, so that the comparisons after it cost little beside it.
const SHORTEST_ROUND: usize = 24;
const MOST_LANES: usize = 8;
const ROUNDS_BETWEEN_REPORTS: usize = 1 << 12;

pub(super) struct Lanes<'a, S: Simd, const PLANES: usize> {
    simd: S,
    shape: Shape,
    task: Task<'a>,
    factors: &'a [Factor],
    ring: Ring<'a, S, PLANES>,
    /// How many words are computed between two scans. Longer rounds scan less, but let a finished
    /// lane idle for longer.
    round: usize,
    /// How many words cover the largest move, in whole blocks.
    window: usize,
    /// The time of the next word.
    now: usize,
    /// A bit for each lane that holds a set.
    active: u64,
    indices: [usize; MOST_LANES],
    moves: [S::u64s; 3],
    /// The time at which each lane's set had its origin.
    born: S::u64s,
    /// For each pair sum, the end of its latest known mismatch, in heaps from time 0.
    settled: [[u64; 3]; MOST_LANES],
}

impl<'a, S: Simd, const PLANES: usize> Lanes<'a, S, PLANES> {
    #[inline(always)]
    pub(super) fn new(
        simd: S,
        shape: Shape,
        memory: &'a mut Vec<Word<S, PLANES>>,
        task: Task<'a>,
        factors: &'a [Factor],
    ) -> Self {
        let [_, b, c] = shape.words;
        let window = (c + 1).next_multiple_of(BLOCK);
        // One round is long enough to prove a set without a preperiod, as most sets are.
        let round = (b + c + 2 + window).next_multiple_of(BLOCK).max(SHORTEST_ROUND);
        let length = round + window + b + c + 3;
        let zero = S::u64s::splat(simd, 0);
        Self {
            simd,
            shape,
            task,
            factors,
            ring: Ring::new(simd, shape, memory, length),
            round,
            window,
            now: length.next_multiple_of(BLOCK),
            active: 0,
            indices: [0; MOST_LANES],
            moves: [zero; 3],
            born: zero,
            settled: [[0; 3]; MOST_LANES],
        }
    }

    #[inline(always)]
    pub(super) fn run<const FULL: bool>(
        mut self,
        mut queue: impl Iterator<Item = (usize, [u64; 3])>,
        answers: &mut Answers,
    ) -> Result<(), SolveError> {
        let Shape { width, words, .. } = self.shape;
        let (simd, window) = (self.simd, words[2] as u64 + 1);
        // A set that is still open after this many words goes to the general search. So the bound
        // affects speed alone.
        let patience = (((words[1] as u64 + 9) * window) << width)
            .min((self.task.limit >> width) + 4 * window);
        let remainder = S::u64s::splat(simd, (1 << width) - 1);
        for round in 0.. {
            self.refill(&mut queue);
            if self.active == 0 {
                break;
            }
            if round % ROUNDS_BETWEEN_REPORTS == 0 {
                self.task.progress.advance(0)?;
            }
            let times = self.now..self.now + self.round;
            self.now = times.end;
            let [a, b, c] = self.moves;
            self.ring.extend::<FULL>(times, [a & remainder, b & remainder, c & remainder]);
            let age = S::u64s::splat(simd, self.now as u64) - self.born;
            for (pair, (x, y)) in PAIRS.into_iter().enumerate() {
                let sum =
                    Distance { lag: words[x] + words[y], heaps: self.moves[x] + self.moves[y] };
                let lanes =
                    S::mask64s::from_bitmask(simd, self.active) & (age << width).simd_ge(sum.heaps);
                self.examine::<FULL>(pair, sum, lanes, answers);
            }
            self.active &= !age.simd_gt(S::u64s::splat(simd, patience)).to_bitmask();
        }
        Ok(())
    }

    /// Finishes those of `lanes` in which `sum` is now a period.
    #[inline(always)]
    fn examine<const FULL: bool>(
        &mut self,
        pair: usize,
        sum: Distance<S>,
        lanes: S::mask64s,
        answers: &mut Answers,
    ) {
        // Anything earlier was a mismatch in the last round's window, or was examined then.
        let (times, width) = (self.now - self.round - self.window..self.now, self.shape.width);
        let first = self.ring.last_mismatches::<FULL>(times.clone(), sum, 0..1, lanes);
        let lanes =
            lanes & first.simd_lt(S::u64s::splat(self.simd, (self.now - self.window) as u64));
        if lanes.all_false() {
            return;
        }
        let mut others = S::u64s::splat(self.simd, 0);
        if PLANES > 1 {
            // What lies before the last mismatch of plane 0 cannot move the preperiod.
            let bounds = lanes.select(first, !others);
            let start = bounds.as_slice().iter().fold(u64::MAX, |start, &bound| start.min(bound));
            let times = times.start.max(start as usize)..times.end;
            others = self.ring.last_mismatches::<FULL>(times, sum, 1..PLANES, lanes);
        }
        let mut lanes = lanes.to_bitmask();
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize;
            lanes &= lanes - 1;
            let [first, others] = [first, others].map(|blocks| blocks.as_slice()[lane] as usize);
            let (a, sum) = (self.moves[0].as_slice()[lane], sum.heaps.as_slice()[lane]);
            let settled = &mut self.settled[lane][pair];
            if first != 0 {
                // The plane of value 1, which Ferguson's pairing leaves out, is plane 0 delayed by a.
                let delay = if PLANES == 2 { a } else { 0 };
                *settled = (self.ring.mismatch_end(lane, first, sum, 0..1) + delay).max(*settled);
            }
            if others != 0 {
                *settled = self.ring.mismatch_end(lane, others, sum, 1..PLANES).max(*settled);
            }
            if others < self.now - self.window {
                let origin = self.born.as_slice()[lane] << width;
                let preperiod = (*settled + self.task.start.origin(a)).saturating_sub(origin + sum);
                self.finish(lane, preperiod, sum, answers);
            }
        }
    }

    /// Gives each idle lane the next set, and the heaps before its origin.
    #[inline(always)]
    fn refill(&mut self, queue: &mut impl Iterator<Item = (usize, [u64; 3])>) {
        let simd = self.simd;
        let (mut idle, mut fresh) = (!self.active & ((1 << S::u64s::LEN) - 1), 0);
        while idle != 0 {
            let Some((index, set)) = queue.next() else { break };
            let lane = idle.trailing_zeros() as usize;
            idle &= idle - 1;
            fresh |= 1 << lane;
            (self.indices[lane], self.settled[lane]) = (index, [0; 3]);
            let chosen = S::mask64s::from_bitmask(simd, 1 << lane);
            for (moves, s) in self.moves.iter_mut().zip(set) {
                *moves = chosen.select(S::u64s::splat(simd, s), *moves);
            }
        }
        if fresh == 0 {
            return;
        }
        self.active |= fresh;
        let (chosen, zero) = (S::mask64s::from_bitmask(simd, fresh), S::u64s::splat(simd, 0));
        self.born = chosen.select(S::u64s::splat(simd, self.now as u64), self.born);
        let width = self.shape.width;
        let (times, start) = (self.now - 1 - self.shape.words[2]..self.now, self.task.start);
        if start == Start::Normal {
            return self.ring.rewrite(
                times,
                #[inline(always)]
                |_, word| {
                    for plane in word {
                        *plane = chosen.select(zero, *plane);
                    }
                },
            );
        }
        let smallest = self.moves[0];
        self.ring.rewrite(
            times,
            #[inline(always)]
            |back, word| {
                for (value, plane) in word.iter_mut().enumerate() {
                    let given = S::u64s::from_fn(simd, |lane| {
                        start.bits(smallest.as_slice()[lane], value, (back as u64) << width)
                            >> (64 - (1 << width))
                    });
                    *plane = chosen.select(given, *plane);
                }
            },
        );
    }

    /// Records the answer of a lane in which `sum` has proved to be a period.
    #[inline(always)]
    fn finish(&mut self, lane: usize, preperiod: u64, sum: u64, answers: &mut Answers) {
        self.active &= !(1 << lane);
        let c = self.moves[2].as_slice()[lane];
        let (mut period, mut untried) = (sum as u32, sum as u32);
        let sample = self.ring.mixed_word(lane, self.now - self.window..self.now);
        while untried > 1 {
            let prime;
            Factor { prime, rest: untried } = self.factors[untried as usize];
            while period.is_multiple_of(prime) {
                let part = period / prime;
                let length = c.min((period - part).into());
                if !self.ring.repeats(lane, sample, self.now, length, part.into()) {
                    break;
                }
                period = part;
            }
        }
        let [preperiod, period, c] =
            [preperiod, period.into(), c].map(|heaps| heaps << u32::from(self.shape.halved));
        if preperiod + period + c <= self.task.limit {
            answers.prove(self.indices[lane], preperiod, period);
        }
    }
}
