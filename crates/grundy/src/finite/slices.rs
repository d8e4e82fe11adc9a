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
/// The search for periods compares this many heaps, and then looks whether the shifts have already
/// failed for all sets.
const HEAPS_A_LOOK: usize = 16;
/// The loops work on this many heaps at once, or on this many shifts.
const WIDE: usize = 8;
/// Sets are sorted by the groups of this many consecutive moves in which they have one.
const GROUP: usize = 4;

/// A *tile* is so many consecutive moves, or heaps of a window, that share their loads. Only the widest
/// vectors have enough registers for more than one.
const fn tile_depth<S: Simd>() -> usize {
    if S::u64s::LEN >= 8 { 4 } else { 1 }
}

/// The sets of one vector during a pass. A *place* is a heap, counted from one window before the
/// origin.
struct Pack<S: Simd> {
    simd: S,
    /// The largest move of all the sets, rounded up to a multiple of `WIDE`.
    window: usize,
    /// For each move from the largest down, the sets that have it.
    moves: Vec<S::u64s>,
    /// The tiles of `moves` in which some set has a move. Moves of at most `WIDE` are
    /// treated apart.
    long_tiles: Vec<usize>,
    /// Whether value 1 follows value 0 by the smallest move, as it does in normal play.
    is_paired: bool,
    /// As `moves`, for the smallest move of each set alone, and the tiles in which there is one.
    smallest: Vec<S::u64s>,
    smallest_tiles: Vec<usize>,
    /// For the values 0 and 1, the heaps of the window before the origin that have that value.
    given: [Vec<S::u64s>; 2],
    plane: Vec<S::u64s>,
    /// The heaps that no plane has claimed yet.
    free: Vec<S::u64s>,
    /// A code for each heap's value, in binary. It is 0 for a heap in no plane, and otherwise one more
    /// than the value. With the pairing it is the value itself, which often saves a digit. The code
    /// then hides plane 0, but each heap of that plane shows a little later in plane 1.
    digits: Vec<Vec<S::u64s>>,
    /// How many of those are in use.
    used: usize,
    /// The tiles of a window, in the order in which they are compared.
    scattered: Vec<usize>,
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
        let [moves, smallest, plane, free, zeros, ones] = [const { Vec::new() }; 6];
        let (long_tiles, smallest_tiles, digits, scattered, periods, settled) = Default::default();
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
            scattered,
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
            mark::<S>(&mut self.smallest[window - case.smallest() as usize], lane);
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
            if !self.is_zero(any) {
                tiles.push(tile);
            }
        }
        tiles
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
            if value > 0 && self.is_zero(unclaimed) {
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
        let depth = tile_depth::<S>();
        if self.scattered.len() * depth != self.window {
            self.scattered = (0..self.window).step_by(depth).collect();
            self.scattered.sort_by_key(|heap| heap.reverse_bits());
        }
        // With the pairing, equal codes show that plane 0 has equal windows up to a window earlier. That
        // proves a period only if those windows end after the origin.
        let longest = if self.is_paired { last - self.window } else { last };
        'shifts: for largest in (WIDE..=longest).step_by(WIDE) {
            // Entry j is about the shift `largest - j`.
            let mut differ = [done; WIDE];
            for digit in &self.digits[..self.used] {
                let (late, early) = (&digit[last..], &digit[last - largest..]);
                for tiles in self.scattered.chunks(HEAPS_A_LOOK / depth) {
                    for &tile in tiles {
                        let (late, early) =
                            (&late[tile..tile + depth], &early[tile..tile + WIDE + depth - 1]);
                        for heap in 0..depth {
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

#[inline(always)]
fn for_each_set<S: Simd>(sets: S::u64s, mut visit: impl FnMut(usize)) {
    for (word, mut bits) in sets.as_slice().iter().copied().enumerate() {
        while bits != 0 {
            visit(64 * word + bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
    }
}
