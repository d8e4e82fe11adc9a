//! Hundreds of sets side by side, one in each bit of a vector.
//!
//! A vector holds one heap of every set. A move is then a mask of the sets that have it, so a heap
//! costs one instruction for each move that any of them has, in each plane. A pass computes a fixed
//! number of heaps, and looks for the last window among the earlier ones. Sets that need more are
//! packed together for a longer pass. See "Slices" in docs/algorithms.md.

use std::cell::Cell;

use fearless_simd::{Level, dispatch, prelude::*};
use sprague_core::Measure;

use super::batch::{Answers, Batch, Scratch};
use super::case::Start;
use super::triples::Task;
use crate::SolveError;
use crate::backend::{span, span_mut};
use crate::schedule::limits::SLICES_LARGEST_MOVE;

/// How many windows each pass computes after the origin.
const PASSES: [usize; 5] = [3, 8, 20, 60, 200];
/// The sets that reach a late pass have few moves in common. A set with at most this many moves is
/// then quicker to solve by itself.
const FEW_MOVES: usize = 5;
/// Such a set leaves the slices if a pass of this many windows has not settled it.
const LONGEST_PASS_OF_FEW_MOVES: usize = 60;
/// The search for periods compares this many tiles, and then looks whether the shifts have already
/// failed for all sets.
const TILES_A_LOOK: usize = 2;
/// The loops work in tiles that fit in the registers. A tile is `WIDE` heaps by `DEEP` moves when
/// values are computed, and `WIDE` shifts by `DEEP` heaps when they are compared.
const WIDE: usize = 8;
const DEEP: usize = 4;

/// The sets of one vector during a pass. A *place* is a heap, counted from one window before the
/// origin.
struct Pack<S: Simd> {
    simd: S,
    /// The largest move of all the sets, rounded up to whole tiles.
    window: usize,
    /// For each move from the largest down, the sets that have it.
    moves: Vec<S::u64s>,
    /// The tiles of `moves` in which some set has a move. Moves no longer than a tile is wide are
    /// treated apart.
    long_tiles: Vec<usize>,
    /// For the values 0 and 1, the heaps of the window before the origin that have that value.
    given: [Vec<S::u64s>; 2],
    plane: Vec<S::u64s>,
    /// The heaps that no plane has claimed yet.
    free: Vec<S::u64s>,
    /// One more than each heap's value in binary, or 0 for a heap in no plane.
    digits: Vec<Vec<S::u64s>>,
    /// How many of those are in use.
    used: usize,
    periods: Vec<u32>,
    /// For each set, one past the last place that differs from the place a period before.
    settled: Vec<u32>,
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
    waiting.sort_by_cached_key(|&index| neighbourhood(batch.moves(index, scratch)));
    dispatch!(level, simd => passes(Pack::new(simd), &mut waiting, batch, task, sparsest, answers))
}

/// A key for sorting the sets, so that neighbours have their moves in nearly the same tiles.
///
/// A vector pays for each tile that any of its sets has a move in. So the key is the place of a set's
/// tiles along a Z-order curve, which fills small cubes one after another. The largest move counts
/// first, since it decides the window.
fn neighbourhood(moves: &[u64]) -> u64 {
    const TILE_BITS: usize = (SLICES_LARGEST_MOVE as usize / DEEP).ilog2() as usize;
    const MOST_MOVES: usize = 8;
    // For each number of a tile, its bits spread so far apart that those of the other moves fit
    // between them.
    const SPREAD: [u64; 1 << TILE_BITS] = {
        let (mut spread, mut tile) = ([0; 1 << TILE_BITS], 1);
        while tile < spread.len() {
            spread[tile] = spread[tile / 2] << MOST_MOVES | (tile % 2) as u64;
            tile += 1;
        }
        spread
    };
    let mut tiles = moves.iter().rev().map(|&taken| (taken as usize - 1) / DEEP);
    let window = tiles.next().unwrap_or(0) / (WIDE / DEEP);
    let curve = tiles.take(MOST_MOVES).fold(0, |curve, tile| curve << 1 | SPREAD[tile]);
    (window as u64) << (TILE_BITS * MOST_MOVES) | curve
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
            let digits = pack.find_periods(indices.len());
            pack.find_preperiods(&digits);
            for (lane, &index) in indices.iter().enumerate() {
                let (period, moves) = (u64::from(pack.periods[lane]), batch.moves(index, scratch));
                let settled = u64::from(pack.settled[lane]) + task.start.origin(moves[0]);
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

impl<S: Simd> Pack<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        let [moves, plane, free, zeros, ones] = [const { Vec::new() }; 5];
        let (long_tiles, digits, periods, settled) = Default::default();
        Self {
            simd,
            window: 0,
            moves,
            long_tiles,
            given: [zeros, ones],
            plane,
            free,
            digits,
            used: 0,
            periods,
            settled,
        }
    }

    #[inline(always)]
    fn zero(&self) -> S::u64s {
        S::u64s::splat(self.simd, 0)
    }

    #[inline(always)]
    fn is_zero(&self, sets: S::u64s) -> bool {
        sets.simd_eq(self.zero()).all_true()
    }

    /// Takes up the moves and the windows before the origin, and returns how many planes they need.
    #[inline(always)]
    fn take(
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
        for sets in self.given.iter_mut().chain([&mut self.moves]) {
            sets.clear();
            sets.resize(window, zero);
        }
        for (lane, &index) in indices.iter().enumerate() {
            let case = batch.case(index, task.start, task.measure, scratch);
            for &s in case.moves {
                mark::<S>(&mut self.moves[window - s as usize], lane);
            }
            for depth in (1..=case.largest()).take_while(|_| case.start != Start::Normal) {
                if let Some(value) = case.start.value(case.smallest(), depth) {
                    mark::<S>(&mut self.given[value as usize][window - depth as usize], lane);
                }
            }
            planes = planes.max(case.top_value());
        }
        self.long_tiles.clear();
        for tile in (0..window - WIDE).step_by(DEEP) {
            let [w, x, y, z] = *span::<_, DEEP>(&self.moves, tile);
            if !self.is_zero(w | x | y | z) {
                self.long_tiles.push(tile);
            }
        }
        // A set with fewer moves gets a plane for its top value too, which does no harm.
        if task.measure == Measure::Outcome { 1 } else { planes.max(2) }
    }

    /// Computes the places below `end`, plane after plane.
    #[inline(always)]
    fn compute(&mut self, planes: usize, end: usize) {
        let (zero, window) = (self.zero(), self.window);
        self.plane.resize(end, zero);
        self.free.clear();
        self.free.resize(end, !zero);
        self.used = 0;
        let short = *span::<_, WIDE>(&self.moves, window - WIDE);
        let has_short = !self.is_zero(short.into_iter().fold(zero, |any, sets| any | sets));
        for value in 0..planes {
            let (plane, mut unclaimed) = (&mut self.plane[..], zero);
            match self.given.get(value) {
                Some(given) => plane[..window].copy_from_slice(given),
                None => plane[..window].fill(zero),
            }
            for place in (window..end).step_by(WIDE) {
                let mut reached = [zero; WIDE];
                let earlier = &plane[place - window..place];
                for &tile in &self.long_tiles {
                    let moves = span::<_, DEEP>(&self.moves, tile);
                    let options = span::<_, { WIDE + DEEP - 1 }>(earlier, tile);
                    for s in 0..DEEP {
                        for heap in 0..WIDE {
                            reached[heap] |= options[heap + s] & moves[s];
                        }
                    }
                }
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
            self.record(value + 1);
            if value > 0 && self.is_zero(unclaimed) {
                break;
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

    /// Finds for each set the least shift that carries its last window onto an equal one, or 0.
    /// Returns for each binary digit the sets whose period has it.
    #[inline(always)]
    fn find_periods(&mut self, sets: usize) -> Vec<S::u64s> {
        let (zero, last) = (self.zero(), self.plane.len() - self.window);
        self.periods.clear();
        self.periods.resize(sets, 0);
        let mut digits = vec![zero; last.ilog2() as usize + 1];
        let mut done = S::u64s::from_fn(self.simd, |word| {
            u64::MAX.unbounded_shl(sets.saturating_sub(64 * word) as u32)
        });
        // Neighbouring heaps tend to agree or differ together. So a difference is found sooner if
        // the window's tiles are compared in a scattered order: that of their numbers read
        // backwards in binary.
        let tiles = self.window / DEEP;
        let mut places: Vec<_> = (0..tiles).map(|tile| last + DEEP * tile).collect();
        places.sort_by_key(|place| ((place - last) / DEEP).reverse_bits());
        'shifts: for largest in (WIDE..=last).step_by(WIDE) {
            // Entry j is about the shift `largest - j`.
            let mut differ = [done; WIDE];
            for digit in &self.digits[..self.used] {
                for places in places.chunks(TILES_A_LOOK) {
                    for &place in places {
                        let late = span::<_, DEEP>(digit, place);
                        let early = span::<_, { WIDE + DEEP - 1 }>(digit, place - largest);
                        for heap in 0..DEEP {
                            for j in 0..WIDE {
                                differ[j] |= late[heap] ^ early[heap + j];
                            }
                        }
                    }
                    if self.is_zero(!differ.into_iter().fold(!zero, |all, sets| all & sets)) {
                        continue 'shifts;
                    }
                }
            }
            for (j, differ) in differ.into_iter().enumerate().rev() {
                let (found, period) = (!differ & !done, largest - j);
                if !self.is_zero(found) {
                    done |= found;
                    for_each_set::<S>(found, |lane| self.periods[lane] = period as u32);
                    for (digit, sets) in digits.iter_mut().enumerate() {
                        *sets |= found
                            & S::u64s::splat(
                                self.simd,
                                0u64.wrapping_sub(period as u64 >> digit & 1),
                            );
                    }
                }
            }
        }
        digits
    }

    /// Delays each set's sequence by its own period, one binary digit of that at a time, and finds
    /// the last mismatch. One within the first period is before heap 0, and counts for nothing.
    #[inline(always)]
    fn find_preperiods(&mut self, period_digits: &[S::u64s]) {
        let (zero, last) = (self.zero(), self.plane.len() - self.window);
        let (delayed, differences) = (&mut self.plane[..last], &mut self.free[..last]);
        differences.fill(zero);
        let mut pending = period_digits.iter().fold(zero, |any, &sets| any | sets);
        for digit in &self.digits[..self.used] {
            // The shortest delay also makes the copy that the others work on.
            delayed[0] = digit[0];
            for (bits, pair) in delayed[1..].iter_mut().zip(digit.windows(2)) {
                *bits = pair[1] ^ (pair[1] ^ pair[0]) & period_digits[0];
            }
            let cells = Cell::from_mut(&mut *delayed).as_slice_of_cells();
            for (power, &sets) in period_digits.iter().enumerate().skip(1) {
                if sets.simd_eq(zero).all_true() {
                    continue;
                }
                for (late, early) in cells[1 << power..].iter().zip(cells).rev() {
                    late.set(late.get() ^ (late.get() ^ early.get()) & sets);
                }
            }
            for ((differences, &bits), &delayed) in differences.iter_mut().zip(digit).zip(&*delayed)
            {
                *differences |= bits ^ delayed;
            }
        }
        self.settled.clear();
        self.settled.resize(self.periods.len(), 0);
        for place in (0..last).rev() {
            let found = self.free[place] & pending;
            if !self.is_zero(found) {
                pending ^= found;
                for_each_set::<S>(found, |lane| self.settled[lane] = place as u32 + 1);
            }
        }
    }
}

#[inline(always)]
fn mark<S: Simd>(sets: &mut S::u64s, lane: usize) {
    sets.as_mut_slice()[lane / 64] |= 1 << (lane % 64);
}

#[inline(always)]
fn for_each_set<S: Simd>(sets: S::u64s, mut visit: impl FnMut(usize)) {
    for (word, mut bits) in sets.as_slice().iter().copied().enumerate() {
        while bits != 0 {
            visit(64 * word + bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
    }
}
