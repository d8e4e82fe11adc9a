//! The latest words of every lane: computing them, and comparing them with earlier ones.

use std::ops::Range;

use fearless_simd::{Select, prelude::*};

use super::Shape;
use crate::backend::funnel;

/// One word of heaps for each lane, in each plane.
///
/// One plane holds the losing heaps. Two hold the values 0 and 2, from which Ferguson's pairing
/// gives the rest. Three hold the values 0, 1 and 2.
pub(super) type Word<S, const PLANES: usize> = [<S as Simd>::u64s; PLANES];

/// Where a shift last failed in each lane: the time of the word, and its differing bits.
#[derive(Clone, Copy)]
pub(super) struct Mismatch<S: Simd> {
    pub(super) time: S::u64s,
    pub(super) bits: S::u64s,
}

/// Words by time, which is counted in words and wraps around the ring.
pub(super) struct Ring<'a, S: Simd, const PLANES: usize> {
    simd: S,
    shape: Shape,
    words: &'a mut [Word<S, PLANES>],
}

/// Shifts across words: of 64 heaps if `FULL`, and otherwise of fewer, in the low bits.
#[derive(Clone, Copy)]
struct Shifter<S: Simd, const FULL: bool> {
    simd: S,
    width: S::u64s,
    ones: S::u64s,
}

impl<S: Simd, const FULL: bool> Shifter<S, FULL> {
    #[inline(always)]
    fn new(simd: S, width: u32) -> Self {
        let ones = if FULL { u64::MAX } else { (1 << (1 << width)) - 1 };
        Self { simd, width: S::u64s::splat(simd, 1 << width), ones: S::u64s::splat(simd, ones) }
    }

    #[inline(always)]
    fn shift(self, high: S::u64s, low: S::u64s, by: S::u64s) -> S::u64s {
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
        if memory.len() < length {
            memory.resize(length, [S::u64s::splat(simd, 0); PLANES]);
        }
        Self { simd, shape, words: &mut memory[..length] }
    }

    #[inline(always)]
    pub(super) fn at(&mut self, time: usize) -> &mut Word<S, PLANES> {
        let mask = self.words.len() - 1;
        &mut self.words[..=mask][time & mask]
    }

    /// Computes the words at `times`. `shifts` are the moves' remainders after whole words.
    #[inline(always)]
    pub(super) fn extend(&mut self, times: Range<usize>, shifts: [S::u64s; 3]) {
        match (self.shape.width, self.shape.words[0]) {
            (6, 0) => self.extend_as::<true, true>(times, shifts),
            (6, _) => self.extend_as::<true, false>(times, shifts),
            (_, 0) => self.extend_as::<false, true>(times, shifts),
            (_, _) => self.extend_as::<false, false>(times, shifts),
        }
    }

    /// `SHORT` says that the smallest move is shorter than a word.
    #[inline(always)]
    fn extend_as<const FULL: bool, const SHORT: bool>(
        &mut self,
        times: Range<usize>,
        [a, b, c]: [S::u64s; 3],
    ) {
        let shifter = Shifter::<S, FULL>::new(self.simd, self.shape.width);
        let zero = S::u64s::splat(self.simd, 0);
        let ([lag_a, lag_b, lag_c], doublings) = (self.shape.words, self.shape.doublings);
        let mask = self.words.len() - 1;
        let words = &mut self.words[..=mask];
        let before = times.start - 1;
        let mut low_a = words[(before - lag_a) & mask];
        let mut low_b = words[(before - lag_b) & mask];
        let mut low_c = words[(before - lag_c) & mask];
        for time in times {
            let high_a = if SHORT { [zero; PLANES] } else { words[(time - lag_a) & mask] };
            let (high_b, high_c) = (words[(time - lag_b) & mask], words[(time - lag_c) & mask]);
            let mut word = [zero; PLANES];
            let mut free = shifter.ones;
            for plane in 0..PLANES {
                let by_a = shifter.shift(high_a[plane], low_a[plane], a);
                let by_b = shifter.shift(high_b[plane], low_b[plane], b);
                let by_c = shifter.shift(high_c[plane], low_c[plane], c);
                let open = free & !(by_b | by_c) & !by_a;
                word[plane] = if SHORT { settle::<S>(open, a, doublings) } else { open };
                free &= !word[plane];
                if PLANES == 2 {
                    free &= !(if SHORT { by_a | word[plane] << a } else { by_a });
                }
            }
            words[time & mask] = word;
            (low_a, low_b, low_c) = (if SHORT { word } else { high_a }, high_b, high_c);
        }
    }

    /// Updates, for the `active` lanes, where among `times` the heaps last differ from those
    /// `distance` earlier: in plane 0, and in the others as far as that is later.
    ///
    /// Each distance is `lag` or `lag + 1` whole words. The scan runs backwards, and ends when it
    /// has a mismatch for every lane, which for a wrong period is soon.
    #[inline(always)]
    pub(super) fn scan(
        &self,
        times: Range<usize>,
        (lag, distance): (usize, S::u64s),
        active: S::mask64s,
        found: &mut [Mismatch<S>; 2],
    ) {
        if self.shape.width == 6 {
            self.scan_as::<true>(times, (lag, distance), active, found);
        } else {
            self.scan_as::<false>(times, (lag, distance), active, found);
        }
    }

    #[inline(always)]
    fn scan_as<const FULL: bool>(
        &self,
        times: Range<usize>,
        (lag, distance): (usize, S::u64s),
        active: S::mask64s,
        found: &mut [Mismatch<S>; 2],
    ) {
        let (simd, width) = (self.simd, self.shape.width);
        let shifter = Shifter::<S, FULL>::new(simd, width);
        let (zero, one) = (S::u64s::splat(simd, 0), S::u64s::splat(simd, 1));
        let exact = (distance >> width).simd_eq(S::u64s::splat(simd, lag as u64));
        let by = distance & (shifter.width - one);
        let mask = self.words.len() - 1;
        let words = &self.words[..=mask];
        let mut nearer = words[(times.end - 2 - lag) & mask];
        let mut high = words[(times.end - 1 - lag) & mask];
        for plane in 0..PLANES {
            high[plane] = exact.select(high[plane], nearer[plane]);
        }
        let mut clock = S::u64s::splat(simd, times.end as u64);
        let (mut latest, mut pending) = (*found, [active; 2]);
        for time in times.rev() {
            clock -= one;
            let (word, farther) = (words[time & mask], words[(time - lag - 2) & mask]);
            let mut differences = [zero; 2];
            for plane in 0..PLANES {
                let low = exact.select(nearer[plane], farther[plane]);
                differences[plane.min(1)] |= word[plane] ^ shifter.shift(high[plane], low, by);
                high[plane] = low;
            }
            nearer = farther;
            for kind in 0..PLANES.min(2) {
                // A lane takes every word until one differs, and keeps that one.
                latest[kind].time = pending[kind].select(clock, latest[kind].time);
                latest[kind].bits = pending[kind].select(differences[kind], latest[kind].bits);
                pending[kind] &= differences[kind].simd_eq(zero);
            }
            if pending[0].all_false() {
                break;
            }
        }
        for kind in 0..PLANES.min(2) {
            found[kind].time = pending[kind].select(found[kind].time, latest[kind].time);
            found[kind].bits = pending[kind].select(found[kind].bits, latest[kind].bits);
        }
    }

    /// Whether, in one lane, the last `length` heaps before `end` equal those `distance` earlier.
    #[inline(always)]
    pub(super) fn repeats(&self, lane: usize, end: usize, length: u64, distance: u64) -> bool {
        let width = self.shape.width;
        let bits = 1 << width;
        let (lag, by) = ((distance >> width) as usize, distance & (bits - 1));
        let mask = self.words.len() - 1;
        let words = &self.words[..=mask];
        let differences = |time: usize| {
            (0..PLANES).fold(0, |any, plane| {
                let read = |time: usize| words[time & mask][plane].as_slice()[lane];
                let earlier = read(time - lag) << by | read(time - lag - 1) >> 1 >> (bits - 1 - by);
                any | (read(time) ^ earlier) << (64 - bits)
            })
        };
        let count = ((length + bits - 1) >> width) as usize;
        // Neighbouring words tend to agree or differ together, so look far apart first.
        let sample = differences(end - 1)
            | differences(end - 1 - count / 3)
            | differences(end - 1 - 2 * count / 3);
        sample == 0 && (end - count..end).all(|time| differences(time) == 0)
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
