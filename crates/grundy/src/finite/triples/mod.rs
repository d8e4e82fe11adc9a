//! Many three-move sets side by side, one in each lane of a vector.
//!
//! Sets whose moves have the same length in whole words read their options from the same places,
//! and differ only in shifts, which each lane has for itself. So they are grouped by those lengths.
//! A lane that has proved its period takes the group's next set. Sets of even moves are halved.
//!
//! Only a + b, a + c and b + c are tried, and then their divisors. Each answer is proved by a
//! repeated window, and a set that shows none is left open for the general search. See "Lanes of
//! triples" in docs/algorithms.md.

mod alone;
mod compare;
mod lanes;
mod ring;

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};
use sprague_core::{Measure, Progress};

use super::batch::Answers;
use super::case::Start;
use crate::SolveError;
use crate::schedule::limits::TRIPLES_LARGEST_MOVE;
pub(crate) use alone::Alone;
use lanes::Lanes;

/// Fewer sets than this leave too many lanes empty.
const SMALLEST_GROUP: usize = 6;
/// If the largest move has at least this many words, a set that can fill a vector is solved more
/// quickly by [`Alone`].
const ALONE_FROM_WORDS: usize = 160;

/// What the sets of a group have in common. Sets of one shape can share a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Shape {
    /// A word holds 2^`width` heaps: 64, or fewer so that only the smallest move is shorter.
    width: u32,
    /// The three moves in whole words.
    words: [usize; 3],
    /// How many doubling steps settle a smallest move that is shorter than the word.
    doublings: u32,
    /// Whether the lanes hold half of each move, so that one bit stands for two heaps.
    halved: bool,
}

impl Shape {
    fn of([a, b, c]: [u64; 3]) -> Self {
        let width = b.ilog2().min(6);
        let words = [a, b, c].map(|s| (s >> width) as usize);
        Self { width, words, doublings: width.saturating_sub(a.ilog2() + 1), halved: false }
    }

    /// The least value above `a` of the smallest move at which the set has another shape.
    fn end(self, a: u64) -> u64 {
        if self.words[0] == 0 { 2 << a.ilog2() } else { (self.words[0] as u64 + 1) << self.width }
    }
}

/// Whether the sets with these `b` and `c` can be halved if a is even. Half of `b` must still fill
/// a word.
///
/// Other common factors are rarer, and would scatter a stretch over several shapes.
fn may_halve(start: Start, b: u64, c: u64) -> bool {
    start.scales() && b >= 128 && (b | c).is_multiple_of(2)
}

/// What a batch asks, apart from its sets.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub(crate) start: Start<'a>,
    pub(crate) measure: Measure,
    /// The most heaps that a proof may take.
    pub(crate) limit: u64,
    pub(crate) progress: &'a dyn Progress,
}

#[derive(Debug, Default)]
pub(crate) struct Triples {
    /// The stretches of the batch whose sets have one shape. If some sets of a stretch are halved,
    /// the stretch is listed a second time, with the shape of those.
    stretches: Vec<(Shape, Range<usize>)>,
    /// A prime factor of each number, for dividing primes out of a period.
    factors: Vec<Factor>,
}

/// A prime that divides a number, and what is left of the number without that prime.
#[derive(Clone, Copy, Debug, Default)]
struct Factor {
    prime: u32,
    rest: u32,
}

impl Triples {
    /// Answers as many of the open sets as it can. Unless `every_group` is set, it leaves open the
    /// groups whose sets are quicker to solve one by one.
    pub(crate) fn solve(
        &mut self,
        level: Level,
        sets: &[[u64; 3]],
        task: Task,
        every_group: bool,
        answers: &mut Answers,
    ) -> Result<(), SolveError> {
        self.find_stretches(sets, task.start);
        let largest = self.stretches.iter().map(|(_, stretch)| sets[stretch.start][2]).max();
        self.sieve(2 * largest.unwrap_or(0) as usize);
        let groups = self.stretches.chunk_by(|x, y| x.0 == y.0).filter(|group| {
            let [a, _, c] = group[0].0.words;
            every_group || a < 8 || c < ALONE_FROM_WORDS
        });
        let fewest = if every_group { 1 } else { SMALLEST_GROUP };
        // Ferguson's pairing gives the plane of value 1 for free, but only under normal play.
        match (task.measure, task.start) {
            (Measure::Outcome, _) => {
                dispatch!(level, simd => self.run::<_, 1>(simd, (groups, fewest), sets, task, answers))
            }
            (Measure::Nim, Start::Normal) => {
                dispatch!(level, simd => self.run::<_, 2>(simd, (groups, fewest), sets, task, answers))
            }
            (Measure::Nim, _) => {
                dispatch!(level, simd => self.run::<_, 3>(simd, (groups, fewest), sets, task, answers))
            }
        }
    }

    #[inline(always)]
    fn run<'a, S: Simd, const PLANES: usize>(
        &self,
        simd: S,
        (groups, fewest): (impl Iterator<Item = &'a [(Shape, Range<usize>)]>, usize),
        sets: &[[u64; 3]],
        task: Task,
        answers: &mut Answers,
    ) -> Result<(), SolveError> {
        let (mut memory, mut open) = (Vec::new(), Vec::new());
        for group in groups {
            let shape = group[0].0;
            list_open(group, sets, task.start, answers, &mut open);
            if open.len() < fewest {
                continue;
            }
            let queue = open
                .iter()
                .map(|&index| (index, sets[index].map(|s| s >> u32::from(shape.halved))));
            let lanes = Lanes::<S, PLANES>::new(simd, shape, &mut memory, task, &self.factors);
            match shape.width {
                6 => lanes.run::<true>(queue, answers)?,
                _ => lanes.run::<false>(queue, answers)?,
            }
        }
        Ok(())
    }

    fn find_stretches(&mut self, sets: &[[u64; 3]], start: Start) {
        self.stretches.clear();
        let mut first = 0;
        while let Some(&[a, b, c]) = sets.get(first) {
            let shape = Shape::of([a, b, c]);
            let alike = a..shape.end(a);
            let length = 1 + sets[first + 1..]
                .iter()
                .take_while(|set| set[1..] == [b, c] && alike.contains(&set[0]))
                .count();
            if c <= TRIPLES_LARGEST_MOVE {
                self.stretches.push((shape, first..first + length));
                if a > 1 && may_halve(start, b, c) {
                    let half = Shape { halved: true, ..Shape::of([a / 2, b / 2, c / 2]) };
                    self.stretches.push((half, first..first + length));
                }
            }
            first += length;
        }
        self.stretches.sort_unstable_by_key(|(shape, stretch)| (*shape, stretch.start));
    }

    fn sieve(&mut self, largest: usize) {
        if self.factors.len() > largest {
            return;
        }
        let length = (largest + 1).next_power_of_two();
        self.factors = vec![Factor::default(); length];
        for prime in primal_sieve::Sieve::new(length).primes_from(2) {
            for (cofactor, multiple) in (1u32..).zip((prime..length).step_by(prime)) {
                let known = self.factors[cofactor as usize];
                let rest = if known.prime == prime as u32 { known.rest } else { cofactor };
                self.factors[multiple] = Factor { prime: prime as u32, rest };
            }
        }
    }
}

/// Replaces `open` by the sets of `group` that its lanes take. The cones have answered many already.
fn list_open(
    group: &[(Shape, Range<usize>)],
    sets: &[[u64; 3]],
    start: Start,
    answers: &Answers,
    open: &mut Vec<usize>,
) {
    open.resize(group.iter().map(|(_, stretch)| stretch.len()).sum(), 0);
    let mut count = 0;
    for (shape, stretch) in group {
        let [_, b, c] = sets[stretch.start];
        let halves_even = may_halve(start, b, c);
        for (index, &[a, ..]) in stretch.clone().zip(&sets[stretch.clone()]) {
            // With c = a + b the period is seldom a sum of two moves.
            let is_taken = (a + b != c) & (shape.halved == (halves_even & (a % 2 == 0)));
            open[count] = index;
            count += usize::from(is_taken & answers.is_open(index));
        }
    }
    open.truncate(count);
}
