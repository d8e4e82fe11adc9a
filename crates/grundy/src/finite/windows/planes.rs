//! Lanes that hold the last 32 heaps of each plane: one plane for outcomes, or 33 for all values.

use fearless_simd::{Select, prelude::*};

use super::{Finding, Pack, Sets};

/// Enough binary digits for the value 32.
const DIGITS: usize = 6;

/// As many sets as `VECTORS` vectors hold. In a window the latest heap is the lowest bit, and in
/// the history the highest.
pub(super) struct Planes<S: Simd, const PLANES: usize, const VECTORS: usize> {
    simd: S,
    /// Bit s - 1 for each move s.
    moves: [S::u32s; VECTORS],
    /// The constant 1, hidden from the compiler. It would otherwise turn a minimum with 1 into
    /// three slower instructions.
    one: S::u32s,
    /// Each block of 32 heaps so far, with the values in binary.
    history: Vec<[S::u32s; VECTORS]>,
    /// The period, the last block with a mismatch, and its bits that differ.
    found: [[S::u32s; 3]; VECTORS],
}

impl<S: Simd, const PLANES: usize, const VECTORS: usize> Pack for Planes<S, PLANES, VECTORS> {
    const SETS: usize = VECTORS * S::u32s::LEN;

    #[inline(always)]
    fn run(&mut self, sets: Sets, before: usize, after: usize) {
        let mut windows = [[S::u32s::splat(self.simd, 0); PLANES]; VECTORS];
        let given_planes = if sets.start_empty() { 0 } else { 2 };
        self.moves = [self.one; VECTORS];
        for place in 0..sets.indices.len() {
            let (vector, lane) = (place / S::u32s::LEN, place % S::u32s::LEN);
            self.moves[vector].as_mut_slice()[lane] = sets.moves(place);
            for (value, window) in windows[vector].iter_mut().take(given_planes).enumerate() {
                window.as_mut_slice()[lane] = sets.given(place, value);
            }
        }
        for (vector, periods) in self.periods(windows, before, after).into_iter().enumerate() {
            let (blocks, bits) = self.last_mismatch(vector, before, periods);
            self.found[vector] = [periods, blocks, bits];
        }
    }

    #[inline(always)]
    fn finding(&self, place: usize) -> Finding {
        let (found, lane) = (&self.found[place / S::u32s::LEN], place % S::u32s::LEN);
        let [period, block, bits] = found.each_ref().map(|lanes| lanes.as_slice()[lane]);
        Finding { fits: true, period, settled: 32 * block + 32 - bits.leading_zeros() }
    }
}

impl<S: Simd, const PLANES: usize, const VECTORS: usize> Planes<S, PLANES, VECTORS> {
    const DIGITS: usize = if PLANES == 1 { 1 } else { DIGITS };

    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        let one = S::u32s::splat(simd, std::hint::black_box(1));
        Self { simd, moves: [one; VECTORS], one, history: Vec::new(), found: [[one; 3]; VECTORS] }
    }

    /// The least period of each set, or 0 if its window did not come back.
    #[inline(always)]
    fn periods(
        &mut self,
        mut windows: [[S::u32s; PLANES]; VECTORS],
        before: usize,
        after: usize,
    ) -> [S::u32s; VECTORS] {
        let zero = S::u32s::splat(self.simd, 0);
        self.history.clear();
        self.record(&windows);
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
                    for plane in 0..PLANES {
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
            for (value, &plane) in planes.iter().enumerate() {
                for (digit, bits) in digits.iter_mut().enumerate() {
                    if PLANES == 1 || value >> digit & 1 == 1 {
                        bits[vector] |= plane;
                    }
                }
            }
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
