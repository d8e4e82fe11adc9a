//! Many sets with small moves side by side, each plane's last 32 heaps in one lane.
//!
//! A pass lets every set run for a while, saves its window and waits for it to come back. Sets that
//! need longer, or more planes, are packed together for the next pass, so no lane idles for long.

use fearless_simd::{Level, Select, dispatch, prelude::*};
use sprague_core::Measure;

use super::batch::{Answers, Batch};
use super::triples::Task;
use crate::SolveError;

pub(crate) const LARGEST_MOVE: u64 = 32;
/// For each pass, how many blocks of 32 heaps come before the saved window, and at most after it.
/// Longer sequences are rare enough for the general search.
const PASSES: [(usize, usize); 5] = [(2, 2), (6, 4), (16, 12), (64, 48), (256, 256)];
/// Enough binary digits for the value 32.
const DIGITS: usize = 6;

#[derive(Debug, Default)]
pub(crate) struct Windows {
    /// The sets of the present pass, and of the next.
    waiting: Vec<u32>,
    unfinished: Vec<u32>,
    /// The sets with more values than the present number of planes.
    overflowed: Vec<u32>,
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
        self.overflowed.clear();
        let fits = |&index: &usize| batch.largest(index) <= LARGEST_MOVE && answers.is_open(index);
        self.overflowed.extend((0..batch.len()).filter(fits).map(|index| index as u32));
        if task.measure == Measure::Outcome {
            // One plane is one long chain of dependent steps, so four vectors take turns.
            return dispatch!(level, simd => self.passes::<_, 1, 4>(simd, batch, task, answers));
        }
        dispatch!(level, simd => self.passes::<_, 10, 1>(simd, batch, task, answers))?;
        dispatch!(level, simd => self.passes::<_, 16, 1>(simd, batch, task, answers))?;
        dispatch!(level, simd => self.passes::<_, 33, 1>(simd, batch, task, answers))
    }

    #[inline(always)]
    fn passes<S: Simd, const PLANES: usize, const VECTORS: usize>(
        &mut self,
        simd: S,
        batch: &Batch,
        task: Task,
        answers: &mut Answers,
    ) -> Result<(), SolveError> {
        self.unfinished.clear();
        std::mem::swap(&mut self.unfinished, &mut self.overflowed);
        let mut history = Vec::new();
        for (before, after) in PASSES {
            task.progress.advance(0)?;
            self.waiting.clear();
            std::mem::swap(&mut self.waiting, &mut self.unfinished);
            for sets in self.waiting.chunks(VECTORS * S::u32s::LEN) {
                let mut pack =
                    Pack::<S, PLANES, VECTORS>::new(simd, batch, sets, task, &mut history);
                let periods = pack.run(before, after);
                for (place, &index) in sets.iter().enumerate() {
                    let (vector, lane) = (place / S::u32s::LEN, place % S::u32s::LEN);
                    let period = periods[vector].as_slice()[lane];
                    if PLANES > 1 && pack.covered[vector].as_slice()[lane] != u32::MAX {
                        self.overflowed.push(index);
                    } else if period == 0 {
                        self.unfinished.push(index);
                    } else {
                        let moves = pack.moves[vector].as_slice()[lane];
                        let origin = task.start.origin(u64::from(moves.leading_zeros()) + 1);
                        let largest = 32 - moves.trailing_zeros();
                        // The history starts 32 heaps before the origin.
                        let settled = pack.settled(vector, lane, before, period);
                        let preperiod = (settled + origin).saturating_sub(32);
                        if preperiod + u64::from(period + largest) <= task.limit {
                            answers.prove(index as usize, preperiod, period.into());
                        }
                    }
                }
            }
        }
        Ok(())
    }
}

/// As many sets as `VECTORS` vectors hold. In a window the latest heap is the top bit.
struct Pack<'a, S: Simd, const PLANES: usize, const VECTORS: usize> {
    simd: S,
    /// Bit 32 - s for each move s.
    moves: [S::u32s; VECTORS],
    windows: [[S::u32s; PLANES]; VECTORS],
    /// All ones as long as every heap has had a value below `PLANES`.
    covered: [S::u32s; VECTORS],
    /// Each block of 32 heaps so far, with the values in binary.
    history: &'a mut Vec<[S::u32s; VECTORS]>,
}

impl<'a, S: Simd, const PLANES: usize, const VECTORS: usize> Pack<'a, S, PLANES, VECTORS> {
    const DIGITS: usize = if PLANES == 1 { 1 } else { (PLANES - 1).ilog2() as usize + 1 };

    #[inline(always)]
    fn new(
        simd: S,
        batch: &Batch,
        sets: &[u32],
        task: Task,
        history: &'a mut Vec<[S::u32s; VECTORS]>,
    ) -> Self {
        let zero = S::u32s::splat(simd, 0);
        let mut moves = [S::u32s::splat(simd, 1); VECTORS];
        let mut windows = [[zero; PLANES]; VECTORS];
        for (place, &index) in sets.iter().enumerate() {
            let (vector, lane) = (place / S::u32s::LEN, place % S::u32s::LEN);
            let mask = batch.mask(index as usize) as u32;
            moves[vector].as_mut_slice()[lane] = mask;
            for value in 0..PLANES.min(2) {
                let given = match batch.seed(index as usize) {
                    Some(losses) => losses.reverse_bits(),
                    None => task.start.bits(u64::from(mask.trailing_zeros()) + 1, value, 0),
                };
                windows[vector][value].as_mut_slice()[lane] = (given >> 32) as u32;
            }
        }
        for moves in &mut moves {
            *moves = moves.reverse_bits();
        }
        history.clear();
        Self { simd, moves, windows, covered: [!zero; VECTORS], history }
    }

    /// The least period of each set, or 0 if its window did not come back.
    #[inline(always)]
    fn run(&mut self, before: usize, after: usize) -> [S::u32s; VECTORS] {
        let (zero, one) = (S::u32s::splat(self.simd, 0), S::u32s::splat(self.simd, 1));
        let mut windows = self.windows;
        self.record(&windows);
        self.covered = [!zero; VECTORS];
        for _ in 0..before {
            for _ in 0..32 {
                self.step(&mut windows);
            }
            self.record(&windows);
        }
        let saved = windows;
        let (mut periods, mut clock) = ([!zero; VECTORS], zero);
        for _ in 0..after {
            for _ in 0..32 {
                self.step(&mut windows);
                clock += one;
                for vector in 0..VECTORS {
                    let mut changed = zero;
                    for plane in 0..PLANES {
                        changed |= windows[vector][plane] ^ saved[vector][plane];
                    }
                    // The bits from the largest move up: the heaps that the future depends on.
                    let reached = self.moves[vector] | (zero - self.moves[vector]);
                    let back = (changed & reached).simd_eq(zero);
                    periods[vector] = back.select(periods[vector].min(clock), periods[vector]);
                }
            }
            self.record(&windows);
            let mut longest = zero;
            for periods in periods {
                longest = longest.max(periods);
            }
            if longest.simd_eq(!zero).all_false() {
                break;
            }
        }
        for periods in &mut periods {
            *periods = periods.simd_eq(!zero).select(zero, *periods);
        }
        periods
    }

    #[inline(always)]
    fn step(&self, windows: &mut [[S::u32s; PLANES]; VECTORS]) {
        let (zero, top) = (S::u32s::splat(self.simd, 0), S::u32s::splat(self.simd, 1 << 31));
        for (planes, &moves) in windows.iter_mut().zip(&self.moves) {
            let mut unclaimed = top;
            for window in planes {
                let absent = (*window & moves).simd_eq(zero);
                let shifted = *window >> 1;
                *window = absent.select(shifted | unclaimed, shifted);
                unclaimed = absent.select(zero, unclaimed);
            }
        }
    }

    #[inline(always)]
    fn record(&mut self, windows: &[[S::u32s; PLANES]; VECTORS]) {
        let zero = S::u32s::splat(self.simd, 0);
        let mut digits = [[zero; VECTORS]; DIGITS];
        for (vector, planes) in windows.iter().enumerate() {
            let mut valued = zero;
            for (value, &plane) in planes.iter().enumerate() {
                valued |= plane;
                for (digit, bits) in digits.iter_mut().enumerate() {
                    if PLANES == 1 || value >> digit & 1 == 1 {
                        bits[vector] |= plane;
                    }
                }
            }
            self.covered[vector] &= valued;
        }
        self.history.extend_from_slice(&digits[..Self::DIGITS]);
    }

    /// One past the last place in a lane's history that differs from the place `period` later.
    /// The saved window, which ends `before` blocks after the origin, is known to repeat.
    #[inline(always)]
    fn settled(&self, vector: usize, lane: usize, before: usize, period: u32) -> u64 {
        let read = |block: usize, digit: usize| {
            self.history[block * Self::DIGITS + digit][vector].as_slice()[lane]
        };
        let (lag, shift) = ((period as usize - 1) / 32, (period - 1) % 32 + 1);
        for block in (0..=before).rev() {
            let mut differences = 0;
            for digit in 0..Self::DIGITS {
                let later = u64::from(read(block + lag + 1, digit)) << 32
                    | u64::from(read(block + lag, digit));
                differences |= read(block, digit) ^ (later >> shift) as u32;
            }
            if differences != 0 {
                return 32 * block as u64 + u64::from(differences.ilog2()) + 1;
            }
        }
        0
    }
}
