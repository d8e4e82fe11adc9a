//! The values of the sets in one vector.

use fearless_simd::prelude::*;
use sprague_core::Measure;

use super::{WIDE, is_zero, tile_depth};
use crate::backend::{span, span_mut};
use crate::finite::batch::{Batch, Scratch};
use crate::finite::case::Start;
use crate::finite::triples::Task;

/// The sets of one vector during a pass. A *place* is a heap, counted from one window before the
/// origin.
pub(super) struct Pack<S: Simd> {
    pub(super) simd: S,
    /// The largest move of all the sets, rounded up to a multiple of `WIDE`.
    pub(super) window: usize,
    /// For each move from the largest down, the sets that have it.
    moves: Vec<S::u64s>,
    /// The tiles of `moves` in which some set has a move. Moves of at most `WIDE` are
    /// treated apart.
    long_tiles: Vec<usize>,
    /// Whether value 1 follows value 0 by the smallest move, as it does in normal play.
    pub(super) is_paired: bool,
    /// As `moves`, for the smallest move of each set alone, and the tiles in which there is one.
    smallest: Vec<S::u64s>,
    smallest_tiles: Vec<usize>,
    /// For the values 0 and 1, the heaps of the window before the origin that have that value.
    given: [Vec<S::u64s>; 2],
    pub(super) plane: Vec<S::u64s>,
    /// The heaps that no plane has claimed yet.
    pub(super) free: Vec<S::u64s>,
    /// A code for each heap's value, in binary. It is 0 for a heap in no plane, and otherwise one more
    /// than the value. With the pairing it is the value itself, which often saves a digit. The code
    /// then hides plane 0, but each heap of that plane shows a little later in plane 1.
    pub(super) digits: Vec<Vec<S::u64s>>,
    /// How many of those are in use.
    pub(super) used: usize,
}

impl<S: Simd> Pack<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        let [moves, smallest, plane, free, zeros, ones] = [const { Vec::new() }; 6];
        let (long_tiles, smallest_tiles, digits) = Default::default();
        Self {
            simd,
            window: 0,
            moves,
            long_tiles,
            is_paired: false,
            smallest,
            smallest_tiles,
            given: [zeros, ones],
            plane,
            free,
            digits,
            used: 0,
        }
    }

    #[inline(always)]
    pub(super) fn zero(&self) -> S::u64s {
        S::u64s::splat(self.simd, 0)
    }

    /// Takes up the moves and the windows before the origin, and returns how many planes they need.
    #[inline(always)]
    pub(super) fn take(
        &mut self,
        batch: &Batch,
        indices: &[usize],
        task: Task,
        scratch: &mut Scratch,
    ) -> usize {
        let largest = indices.iter().map(|&index| batch.largest(index)).max().unwrap_or(0);
        let (zero, window, mut planes) =
            (self.zero(), (largest as usize).next_multiple_of(WIDE), 1);
        self.window = window;
        self.is_paired =
            (task.start, task.measure) == (Start::Normal, Measure::Nim) && !batch.has_seeds();
        for sets in self.given.iter_mut().chain([&mut self.moves, &mut self.smallest]) {
            sets.clear();
            sets.resize(window, zero);
        }
        for (lane, &index) in indices.iter().enumerate() {
            let case = batch.case(index, task.start, task.measure, scratch);
            for &s in case.moves {
                mark::<S>(&mut self.moves[window - s as usize], lane);
            }
            if self.is_paired {
                mark::<S>(&mut self.smallest[window - case.smallest() as usize], lane);
            }
            for depth in (1..=case.largest()).take_while(|_| case.start != Start::Normal) {
                if let Some(value) = case.start.value(case.smallest(), depth) {
                    mark::<S>(&mut self.given[value as usize][window - depth as usize], lane);
                }
            }
            planes = planes.max(case.top_value());
        }
        self.long_tiles = self.tiles_in_use(&self.moves[..window - WIDE]);
        self.smallest_tiles = self.tiles_in_use(&self.smallest);
        // A set with fewer moves gets a plane for its top value too, which does no harm.
        if task.measure == Measure::Outcome { 1 } else { planes.max(2) }
    }

    #[inline(always)]
    fn tiles_in_use(&self, moves: &[S::u64s]) -> Vec<usize> {
        let mut tiles = Vec::new();
        for tile in (0..moves.len()).step_by(tile_depth::<S>()) {
            let mut any = self.zero();
            for &sets in &moves[tile..][..tile_depth::<S>()] {
                any |= sets;
            }
            if !is_zero(self.simd, any) {
                tiles.push(tile);
            }
        }
        tiles
    }

    /// Computes the places below `end`, plane after plane.
    #[inline(always)]
    pub(super) fn compute(&mut self, planes: usize, end: usize) {
        let (zero, window) = (self.zero(), self.window);
        self.plane.resize(end, zero);
        self.free.clear();
        self.free.resize(end, !zero);
        self.used = 0;
        let short = *span::<_, WIDE>(&self.moves, window - WIDE);
        let has_short = !is_zero(self.simd, short.into_iter().fold(zero, |any, sets| any | sets));
        for value in 0..planes {
            if self.is_paired && value == 1 {
                self.pair();
                continue;
            }
            let (plane, mut unclaimed) = (&mut self.plane[..], zero);
            match self.given.get(value) {
                Some(given) => plane[..window].copy_from_slice(given),
                None => plane[..window].fill(zero),
            }
            for place in (window..end).step_by(WIDE) {
                let earlier = &plane[place - window..place];
                let mut reached = reach::<S>(zero, earlier, &self.moves, &self.long_tiles);
                let recent: &mut [_; 2 * WIDE] = span_mut(plane, place - WIDE);
                let free: &mut [_; WIDE] = span_mut(&mut self.free, place);
                if has_short {
                    for heap in 0..WIDE {
                        // The shortest move comes last, since it waits for the heap just before.
                        for s in 0..WIDE {
                            reached[heap] |= recent[heap + s] & short[s];
                        }
                        recent[WIDE + heap] = free[heap] & !reached[heap];
                    }
                } else {
                    for heap in 0..WIDE {
                        recent[WIDE + heap] = free[heap] & !reached[heap];
                    }
                }
                for heap in 0..WIDE {
                    free[heap] &= reached[heap];
                    unclaimed |= free[heap];
                }
            }
            if value > 0 || !self.is_paired {
                self.record(value + usize::from(!self.is_paired));
            }
            if value > 0 && is_zero(self.simd, unclaimed) {
                break;
            }
        }
    }

    /// Finds plane 1 from plane 0, and records it as the first digit.
    #[inline(always)]
    fn pair(&mut self) {
        let (zero, window) = (self.zero(), self.window);
        self.used = 1;
        self.digits.resize_with(self.digits.len().max(1), Vec::new);
        let ones = &mut self.digits[0];
        ones.clear();
        ones.resize(window, zero);
        for place in (window..self.plane.len()).step_by(WIDE) {
            let zeros = &self.plane[place - window..place + WIDE];
            let reached = reach::<S>(zero, zeros, &self.smallest, &self.smallest_tiles);
            ones.extend_from_slice(&reached);
            let free: &mut [_; WIDE] = span_mut(&mut self.free, place);
            for heap in 0..WIDE {
                free[heap] &= !reached[heap];
            }
        }
    }

    /// Records `code` as the value of the plane's heaps, by adding the plane to each binary digit
    /// that is 1 in `code`.
    #[inline(always)]
    fn record(&mut self, code: usize) {
        if code.is_power_of_two() {
            self.used += 1;
            self.digits.resize_with(self.digits.len().max(self.used), Vec::new);
            return self.digits[self.used - 1].clone_from(&self.plane);
        }
        for digit in (0..self.used).filter(|digit| code >> digit & 1 == 1) {
            for (bits, &plane) in self.digits[digit].iter_mut().zip(&self.plane) {
                *bits |= plane;
            }
        }
    }
}

/// For some heaps in a row, the sets in which one of the `moves` in these `tiles` reaches the `plane`.
/// That starts a window before the first of the heaps.
#[inline(always)]
fn reach<S: Simd>(
    zero: S::u64s,
    plane: &[S::u64s],
    moves: &[S::u64s],
    tiles: &[usize],
) -> [S::u64s; WIDE] {
    let (mut reached, depth) = ([zero; WIDE], tile_depth::<S>());
    for &tile in tiles {
        let (moves, options) = (&moves[tile..tile + depth], &plane[tile..tile + WIDE + depth - 1]);
        for s in 0..depth {
            for heap in 0..WIDE {
                reached[heap] |= options[heap + s] & moves[s];
            }
        }
    }
    reached
}

#[inline(always)]
fn mark<S: Simd>(sets: &mut S::u64s, lane: usize) {
    sets.as_mut_slice()[lane / 64] |= 1 << (lane % 64);
}
