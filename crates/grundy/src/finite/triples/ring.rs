//! A ring buffer with the latest words of every lane's sequence, and the rule of the game that
//! computes the next ones.

use std::cell::Cell;
use std::ops::Range;

use fearless_simd::prelude::*;

use super::Shape;
use crate::backend::{funnel, span};

/// Words are computed and compared this many at a time, with one address for all.
pub(super) const BLOCK: usize = 4;

/// One word of heaps for each lane, in each plane.
///
/// One plane holds the losing heaps. Two hold the values 0 and 2, from which Ferguson's pairing
/// gives the rest. Three hold the values 0, 1 and 2.
pub(super) type Word<S, const PLANES: usize> = [<S as Simd>::u64s; PLANES];

/// Words by time, which is counted in words and wraps around the ring.
pub(super) struct Ring<'a, S: Simd, const PLANES: usize> {
    pub(super) simd: S,
    pub(super) shape: Shape,
    /// After the ring comes a copy of its first block, so that a block can be read anywhere.
    words: &'a mut [Word<S, PLANES>],
    /// Turns a time into a place in the ring. It has only 32 bits, from which the compiler can see
    /// that no place overflows.
    mask: u32,
}

/// Shifts bits from one word into the next. A word has 64 heaps if `FULL`, and otherwise fewer, in
/// its low bits.
#[derive(Clone, Copy)]
pub(super) struct Shifter<S: Simd, const FULL: bool> {
    simd: S,
    width: S::u64s,
    ones: S::u64s,
}

impl<S: Simd, const FULL: bool> Shifter<S, FULL> {
    #[inline(always)]
    pub(super) fn new(simd: S, width: u32) -> Self {
        let ones = if FULL { u64::MAX } else { (1 << (1 << width)) - 1 };
        Self { simd, width: S::u64s::splat(simd, 1 << width), ones: S::u64s::splat(simd, ones) }
    }

    #[inline(always)]
    pub(super) fn shift(self, high: S::u64s, low: S::u64s, by: S::u64s) -> S::u64s {
        if FULL {
            funnel(self.simd, high, low, by)
        } else {
            (high << by | low >> (self.width - by)) & self.ones
        }
    }
}

impl<'a, S: Simd, const PLANES: usize> Ring<'a, S, PLANES> {
    /// A ring of at least `length` words, with whatever `memory` held.
    #[inline(always)]
    pub(super) fn new(
        simd: S,
        shape: Shape,
        memory: &'a mut Vec<Word<S, PLANES>>,
        length: usize,
    ) -> Self {
        let length = length.next_power_of_two();
        if memory.len() < length + BLOCK {
            memory.resize(length + BLOCK, [S::u64s::splat(simd, 0); PLANES]);
        }
        Self { simd, shape, words: memory, mask: length as u32 - 1 }
    }

    /// Calls `change` on the words at `times`, the latest first, and tells it how many came before.
    #[inline(always)]
    pub(super) fn rewrite(
        &mut self,
        times: Range<usize>,
        mut change: impl FnMut(usize, &mut Word<S, PLANES>),
    ) {
        let (words, mask) = self.words_mut();
        for (back, time) in times.rev().enumerate() {
            change(back, &mut words[time & mask]);
        }
        for step in 0..BLOCK {
            words[mask + 1 + step] = words[step];
        }
    }

    /// Computes the whole blocks at `times`. `shifts` are the moves' remainders after whole words.
    #[inline(always)]
    pub(super) fn extend<const FULL: bool>(&mut self, times: Range<usize>, shifts: [S::u64s; 3]) {
        match self.shape.words[0] {
            0 => self.extend_as::<FULL, 0>(times, shifts),
            1 if FULL => self.extend_as::<FULL, 1>(times, shifts),
            BLOCK.. if FULL => self.extend_by_moves(times, shifts),
            _ => self.extend_as::<FULL, 2>(times, shifts),
        }
    }

    /// With no move shorter than a block, one plane and one move at a time need few registers.
    #[inline(always)]
    fn extend_by_moves(&mut self, times: Range<usize>, shifts: [S::u64s; 3]) {
        let (simd, lags) = (self.simd, self.shape.words);
        let zero = S::u64s::splat(simd, 0);
        let (words, mask) = self.words_mut();
        let words = Cell::from_mut(words).as_slice_of_cells();
        for block in 0..times.len() / BLOCK {
            let time = times.start + block * BLOCK;
            let from: [&[_; BLOCK + 1]; 3] = [
                span(words, (time - 1 - lags[0]) & mask),
                span(words, (time - 1 - lags[1]) & mask),
                span(words, (time - 1 - lags[2]) & mask),
            ];
            let [_, to @ ..] = span::<_, { BLOCK + 1 }>(words, (time - 1) & mask);
            let mut free = [!zero; BLOCK];
            for plane in 0..PLANES {
                let mut reached = [zero; BLOCK];
                for s in 0..3 {
                    let mut low = from[s][0].as_array_of_cells()[plane].get();
                    for step in 0..BLOCK {
                        let high = from[s][step + 1].as_array_of_cells()[plane].get();
                        reached[step] |= funnel(simd, high, low, shifts[s]);
                        low = high;
                        // Ferguson's pairing: a heap has the value 1 exactly when the smallest move
                        // leads to a 0. So the two planes stand for 0 and 2, and such a heap is neither.
                        let is_smallest_move_to_zero = PLANES == 2 && plane == 0 && s == 0;
                        if is_smallest_move_to_zero {
                            free[step] = !reached[step];
                        }
                    }
                }
                for step in 0..BLOCK {
                    to[step].as_array_of_cells()[plane].set(free[step] & !reached[step]);
                    free[step] &= reached[step];
                }
            }
            if time & mask == 0 {
                for step in 0..BLOCK {
                    words[step].set(to[step].get());
                }
            }
        }
    }

    /// `LAG` is the smallest move in whole words, where that is 0 or 1. The word before is then still
    /// in a register.
    #[inline(always)]
    fn extend_as<const FULL: bool, const LAG: usize>(
        &mut self,
        times: Range<usize>,
        [a, b, c]: [S::u64s; 3],
    ) {
        let shifter = Shifter::<S, FULL>::new(self.simd, self.shape.width);
        let zero = S::u64s::splat(self.simd, 0);
        let ([lag_a, lag_b, lag_c], doublings) = (self.shape.words, self.shape.doublings);
        let (words, mask) = self.words_mut();
        let before = times.start - 1;
        let mut low_a = words[(before - lag_a) & mask];
        let mut low_b = words[(before - lag_b) & mask];
        let mut low_c = words[(before - lag_c) & mask];
        let mut latest = words[before & mask];
        // The blocks that are read may overlap the one that is written.
        let words = Cell::from_mut(words).as_slice_of_cells();
        for block in 0..times.len() / BLOCK {
            let time = times.start + block * BLOCK;
            let from_a = span::<_, BLOCK>(words, (time - lag_a) & mask);
            let from_b = span::<_, BLOCK>(words, (time - lag_b) & mask);
            let from_c = span::<_, BLOCK>(words, (time - lag_c) & mask);
            // The ring's first block goes to its copy, where a short move will look for it.
            let [_, to @ ..] = span::<_, { BLOCK + 1 }>(words, (time - 1) & mask);
            for step in 0..BLOCK {
                let high_a = match LAG {
                    0 => [zero; PLANES],
                    1 => latest,
                    _ => from_a[step].get(),
                };
                let (high_b, high_c) = (from_b[step].get(), from_c[step].get());
                let mut word = [zero; PLANES];
                let mut free = shifter.ones;
                for plane in 0..PLANES {
                    let by_a = shifter.shift(high_a[plane], low_a[plane], a);
                    let by_b = shifter.shift(high_b[plane], low_b[plane], b);
                    let by_c = shifter.shift(high_c[plane], low_c[plane], c);
                    let open = free & !(by_b | by_c) & !by_a;
                    word[plane] = if LAG == 0 { settle::<S>(open, a, doublings) } else { open };
                    free &= !word[plane];
                    if PLANES == 2 {
                        free &= !(if LAG == 0 { by_a | word[plane] << a } else { by_a });
                    }
                }
                to[step].set(word);
                latest = word;
                (low_a, low_b, low_c) = (if LAG == 0 { word } else { high_a }, high_b, high_c);
            }
            if time & mask == 0 {
                for step in 0..BLOCK {
                    words[step].set(to[step].get());
                }
            }
        }
    }

    /// The words, and the mask that turns a time into a place among them.
    #[inline(always)]
    pub(super) fn words(&self) -> (&[Word<S, PLANES>], usize) {
        (&self.words[..self.mask as usize + (BLOCK + 1)], self.mask as usize)
    }

    #[inline(always)]
    fn words_mut(&mut self) -> (&mut [Word<S, PLANES>], usize) {
        (&mut self.words[..self.mask as usize + (BLOCK + 1)], self.mask as usize)
    }
}

/// Solves x[n] = open[n] and not x[n - a] inside a word, by doubling as the kernel does.
#[inline(always)]
fn settle<S: Simd>(mut open: S::u64s, a: S::u64s, doublings: u32) -> S::u64s {
    let mut claimed = open & !(open << a);
    let mut reach = a;
    for _ in 0..doublings {
        reach = reach + reach;
        claimed |= open & claimed << reach;
        open &= open << reach;
    }
    claimed
}
