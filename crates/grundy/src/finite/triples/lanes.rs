//! One group of sets on its way through the lanes.

use fearless_simd::{Select, prelude::*};

use super::ring::{Mismatch, Ring, Word};
use super::{Shape, Task};
use crate::SolveError;
use crate::finite::batch::Answers;
use crate::finite::case::Start;

/// The pairs of moves whose sums are tried as periods, smallest first.
const PAIRS: [(usize, usize); 3] = [(0, 1), (0, 2), (1, 2)];
const MOST_LANES: usize = 8;
const ROUNDS_BETWEEN_REPORTS: usize = 1 << 12;

pub(super) struct Lanes<'a, S: Simd, const PLANES: usize> {
    simd: S,
    shape: Shape,
    task: Task<'a>,
    least_factor: &'a [u32],
    ring: Ring<'a, S, PLANES>,
    /// How many words are computed between two scans. Longer rounds scan less, but let a finished
    /// lane idle for longer.
    round: usize,
    /// The time of the next word.
    now: usize,
    /// A bit for each lane that holds a set.
    active: u64,
    indices: [usize; MOST_LANES],
    moves: [S::u64s; 3],
    /// The time at which each lane's set had its origin.
    born: S::u64s,
    /// For each pair sum, its latest mismatch in plane 0 and in the other planes.
    mismatches: [[Mismatch<S>; 2]; 3],
}

impl<'a, S: Simd, const PLANES: usize> Lanes<'a, S, PLANES> {
    #[inline(always)]
    pub(super) fn new(
        simd: S,
        shape: Shape,
        memory: &'a mut Vec<Word<S, PLANES>>,
        task: Task<'a>,
        least_factor: &'a [u32],
    ) -> Self {
        let reach = shape.words[2] + 2;
        let round = reach + 4;
        let length = 2 * reach + round + 2;
        let zero = S::u64s::splat(simd, 0);
        Self {
            simd,
            shape,
            task,
            least_factor,
            ring: Ring::new(simd, shape, memory, length),
            round,
            now: length,
            active: 0,
            indices: [0; MOST_LANES],
            moves: [zero; 3],
            born: zero,
            mismatches: [[Mismatch { time: zero, bits: zero }; 2]; 3],
        }
    }

    #[inline(always)]
    pub(super) fn run(
        mut self,
        mut queue: impl Iterator<Item = (usize, [u64; 3])>,
        answers: &mut Answers,
    ) -> Result<(), SolveError> {
        let Shape { width, words, .. } = self.shape;
        let (simd, window) = (self.simd, words[2] as u64 + 1);
        // Past this age a set goes to the general search, so the bound affects speed alone.
        let patience =
            ((words[1] as u64 + 9) * window << width).min((self.task.limit >> width) + 4 * window);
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
            self.ring.extend(times.clone(), [a & remainder, b & remainder, c & remainder]);

            let now = S::u64s::splat(simd, self.now as u64);
            let (age, active) = (now - self.born, S::mask64s::from_bitmask(simd, self.active));
            let mut proved = [0; 3];
            for (pair, (x, y)) in PAIRS.into_iter().enumerate() {
                let (sum, found) = (self.moves[x] + self.moves[y], &mut self.mismatches[pair]);
                self.ring.scan(times.clone(), (words[x] + words[y], sum), active, found);
                let matched =
                    (now - found[0].time.max(found[1].time) - S::u64s::splat(simd, 1)) << width;
                proved[pair] =
                    (active & matched.simd_ge(c) & (age << width).simd_ge(sum)).to_bitmask();
            }
            let mut finished = proved[0] | proved[1] | proved[2];
            self.active &= !(finished | age.simd_gt(S::u64s::splat(simd, patience)).to_bitmask());
            while finished != 0 {
                let lane = finished.trailing_zeros() as usize;
                finished &= finished - 1;
                let pair = usize::from(proved[0] >> lane & 1 == 0)
                    + usize::from((proved[0] | proved[1]) >> lane & 1 == 0);
                self.finish(lane, pair, answers);
            }
        }
        Ok(())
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
            self.indices[lane] = index;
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
        for mismatch in self.mismatches.as_flattened_mut() {
            mismatch.time = chosen.select(S::u64s::splat(simd, self.now as u64 - 1), mismatch.time);
        }
        let width = self.shape.width;
        for back in 0..=self.shape.words[2] {
            for (value, plane) in self.ring.at(self.now - 1 - back).iter_mut().enumerate() {
                let given = match self.task.start {
                    Start::Normal => zero,
                    start => S::u64s::from_fn(simd, |lane| {
                        start.bits(self.moves[0].as_slice()[lane], value, (back as u64) << width)
                            >> (64 - (1 << width))
                    }),
                };
                *plane = chosen.select(given, *plane);
            }
        }
    }

    /// Records the answer of a lane in which the sum of `pair` has proved to be a period.
    #[inline(always)]
    fn finish(&self, lane: usize, pair: usize, answers: &mut Answers) {
        let set = [0, 1, 2].map(|index| self.moves[index].as_slice()[lane]);
        let (a, c, sum) = (set[0], set[2], set[PAIRS[pair].0] + set[PAIRS[pair].1]);
        let born = self.born.as_slice()[lane] as i64;
        // One past the last heap that differs from the heap `sum` later.
        let settled = self.mismatches[pair].map(|Mismatch { time, bits }| {
            let word = (time.as_slice()[lane] as i64 - born) << self.shape.width;
            let bit = (bits.as_slice()[lane] | 1).ilog2();
            word + i64::from(bit) + 1 + self.task.start.origin(a) as i64 - sum as i64
        });
        // The plane of value 1, which Ferguson's pairing leaves out, is plane 0 delayed by a.
        let delay = if PLANES == 2 { a as i64 } else { 0 };
        let preperiod = (settled[0] + delay).max(settled[1]).max(0) as u64;

        let (mut period, mut untried) = (sum as u32, sum as u32);
        while untried > 1 {
            let prime = self.least_factor[untried as usize];
            untried /= prime;
            let part = period / prime;
            if self.ring.repeats(lane, self.now, c.min((period - part).into()), part.into()) {
                period = part;
            } else {
                while self.least_factor[untried as usize] == prime {
                    untried /= prime;
                }
            }
        }
        if preperiod + u64::from(period) + c <= self.task.limit {
            answers.prove(self.indices[lane], preperiod, period.into());
        }
    }
}
