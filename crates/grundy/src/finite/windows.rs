//! Many sets with small moves side by side, each plane's last 32 heaps in one lane.
//!
//! A pass lets every set run for a while, saves its window and waits for it to come back. Sets that
//! need longer, or more planes, are packed together for the next pass, so no lane idles for long.

use fearless_simd::{Level, Select, dispatch, prelude::*};
use sprague_core::Measure;

use super::batch::{Answers, Batch};
use super::case::Start;
use super::triples::Task;
use crate::SolveError;

pub(crate) const LARGEST_MOVE: u64 = 32;
/// For each pass, how many blocks of 32 heaps come before the saved window, and at most after it.
/// Longer sequences are rare enough for the general search.
const PASSES: [(usize, usize); 6] = [(2, 2), (6, 3), (14, 7), (32, 16), (64, 48), (256, 256)];
/// Enough binary digits for the value 32.
const DIGITS: usize = 6;

#[derive(Debug, Default)]
pub(crate) struct Windows {
    /// The sets of the present pass, and of the next.
    waiting: Queue,
    unfinished: Queue,
    /// The sets with more values than the present number of planes.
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

    /// Queues the wanted indices below `end`, counting in a register.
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
        let is_wanted = |index| answers.is_open(index) && batch.largest(index) <= LARGEST_MOVE;
        self.overflowed.fill(batch.len(), is_wanted);
        if task.measure == Measure::Outcome {
            // One plane is one long chain of dependent steps, so four vectors take turns.
            return dispatch!(level, simd => self.passes::<_, 1, 4>(simd, batch, task, answers));
        }
        dispatch!(level, simd => self.passes::<_, 12, 1>(simd, batch, task, answers))?;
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
        self.unfinished.reset(batch);
        std::mem::swap(&mut self.unfinished, &mut self.overflowed);
        let mut history = Vec::new();
        for (before, after) in PASSES {
            task.progress.advance(0)?;
            self.waiting.reset(batch);
            std::mem::swap(&mut self.waiting, &mut self.unfinished);
            for sets in self.waiting.indices[..self.waiting.length].chunks(VECTORS * S::u32s::LEN) {
                let mut pack =
                    Pack::<S, PLANES, VECTORS>::new(simd, batch, sets, task, &mut history);
                let periods = pack.run(before, after);
                for (vector, sets) in sets.chunks(S::u32s::LEN).enumerate() {
                    let (blocks, bits) = pack.last_mismatch(vector, before, periods[vector]);
                    for (lane, &index) in sets.iter().enumerate() {
                        let (period, moves) =
                            (periods[vector].as_slice()[lane], pack.moves[vector].as_slice()[lane]);
                        let origin = task.start.origin(u64::from(moves.trailing_zeros()) + 1);
                        // The history starts 32 heaps before the origin.
                        let settled = 32 * blocks.as_slice()[lane] + 32
                            - bits.as_slice()[lane].leading_zeros();
                        let preperiod = (u64::from(settled) + origin).saturating_sub(32);
                        let needed = preperiod + u64::from(period + 32 - moves.leading_zeros());
                        // No branch could predict where a set goes. Period 0 leaves it open.
                        let fits = PLANES == 1 || pack.covered[vector].as_slice()[lane] == u32::MAX;
                        let proved = u64::from(fits & (period != 0) & (needed <= task.limit));
                        answers.prove(
                            index as usize,
                            proved * preperiod,
                            proved * u64::from(period),
                        );
                        self.overflowed.push_if(!fits, index);
                        self.unfinished.push_if(fits & (period == 0), index);
                    }
                }
            }
        }
        Ok(())
    }
}

/// As many sets as `VECTORS` vectors hold. In a window the latest heap is the lowest bit, and in
/// the history the highest.
struct Pack<'a, S: Simd, const PLANES: usize, const VECTORS: usize> {
    simd: S,
    /// Bit s - 1 for each move s.
    moves: [S::u32s; VECTORS],
    /// Hidden from the compiler, which would turn a minimum with 1 into three slower instructions.
    one: S::u32s,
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
        let plain_start = task.start == Start::Normal && !batch.has_seeds();
        for (place, &index) in sets.iter().enumerate() {
            let (vector, lane) = (place / S::u32s::LEN, place % S::u32s::LEN);
            let mask = batch.mask(index as usize) as u32;
            moves[vector].as_mut_slice()[lane] = mask;
            let given_planes = if plain_start { 0 } else { 2 };
            for (value, window) in windows[vector].iter_mut().take(given_planes).enumerate() {
                let given = match batch.seed(index as usize) {
                    Some(losses) => losses,
                    None => task
                        .start
                        .bits(u64::from(mask.trailing_zeros()) + 1, value, 0)
                        .reverse_bits(),
                };
                window.as_mut_slice()[lane] = given as u32;
            }
        }
        history.clear();
        let one = S::u32s::splat(simd, std::hint::black_box(1));
        Self { simd, moves, one, windows, covered: [!zero; VECTORS], history }
    }

    /// The least period of each set, or 0 if its window did not come back.
    #[inline(always)]
    fn run(&mut self, before: usize, after: usize) -> [S::u32s; VECTORS] {
        let zero = S::u32s::splat(self.simd, 0);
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
        // The bits up to the largest move: the heaps that the future depends on.
        let mut reached = self.moves;
        for bits in &mut reached {
            let reversed = bits.reverse_bits();
            *bits = (reversed | (zero - reversed)).reverse_bits();
        }
        let (mut periods, mut clock) = ([!zero; VECTORS], zero);
        for _ in 0..after {
            for _ in 0..32 {
                self.step(&mut windows);
                clock += self.one;
                for vector in 0..VECTORS {
                    let mut changed = zero;
                    // Where the planes cover every heap, the others determine the last.
                    for plane in 0..(PLANES - 1).max(1) {
                        changed |= windows[vector][plane] ^ saved[vector][plane];
                    }
                    let back = (changed & reached[vector]).simd_eq(zero);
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
        for (planes, &moves) in windows.iter_mut().zip(&self.moves) {
            // 1 as long as every plane so far has had an option. A minimum is cheaper than a mask.
            let mut unclaimed = self.one;
            for window in planes {
                let still = unclaimed.min(*window & moves);
                *window = (*window + *window) | (unclaimed ^ still);
                unclaimed = still;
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
            for bits in &mut digits[..Self::DIGITS] {
                bits[vector] = bits[vector].reverse_bits();
            }
        }
        self.history.extend_from_slice(&digits[..Self::DIGITS]);
    }

    /// The last block of each lane's history that differs from the heaps a period later, and the
    /// bits that do. The saved window, which ends `before` blocks after the origin, repeats.
    #[inline(always)]
    fn last_mismatch(&self, vector: usize, before: usize, periods: S::u32s) -> (S::u32s, S::u32s) {
        let (zero, one) = (S::u32s::splat(self.simd, 0), S::u32s::splat(self.simd, 1));
        let (lags, shifts) =
            ((periods - one) >> 5, (periods - one) & S::u32s::splat(self.simd, 31));
        let back = shifts ^ S::u32s::splat(self.simd, 31);
        let (mut blocks, mut bits) = (zero, zero);
        for lag in 0..self.history.len() / Self::DIGITS - before - 1 {
            let lanes = lags.simd_eq(S::u32s::splat(self.simd, lag as u32));
            if lag > 1 && lanes.all_false() {
                continue;
            }
            for block in 0..=before {
                let mut differences = zero;
                for digit in 0..Self::DIGITS {
                    let low = self.history[(block + lag) * Self::DIGITS + digit][vector];
                    let high = self.history[(block + lag + 1) * Self::DIGITS + digit][vector];
                    let later = (low >> 1 >> shifts) | (high << back);
                    differences |= self.history[block * Self::DIGITS + digit][vector] ^ later;
                }
                let differs = lanes & !differences.simd_eq(zero);
                blocks = differs.select(S::u32s::splat(self.simd, block as u32), blocks);
                bits = differs.select(differences, bits);
            }
        }
        (blocks, bits)
    }
}
