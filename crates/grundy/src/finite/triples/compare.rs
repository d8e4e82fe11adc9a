//! Comparing the latest words of the lanes with earlier ones.

use std::ops::Range;

use fearless_simd::{Select, prelude::*};

use super::ring::{BLOCK, Ring, Shifter};
use crate::backend::span;

/// How far back each lane compares. That is `lag` or `lag + 1` whole words, and then some heaps.
#[derive(Clone, Copy)]
pub(super) struct Distance<S: Simd> {
    pub(super) lag: usize,
    pub(super) heaps: S::u64s,
}

/// Goes back through a ring block by block.
struct Scan<'a, S: Simd, const PLANES: usize, const FULL: bool> {
    words: &'a [[S::u64s; PLANES]],
    mask: usize,
    shifter: Shifter<S, FULL>,
    lag: usize,
    /// The lanes whose distance has only `lag` whole words.
    near: S::mask64s,
    by: S::u64s,
    /// The end of the next block, and the two earlier words that its last one is compared with.
    time: usize,
    high: [S::u64s; PLANES],
    nearer: [S::u64s; PLANES],
}

impl<'a, S: Simd, const PLANES: usize, const FULL: bool> Scan<'a, S, PLANES, FULL> {
    #[inline(always)]
    fn new(ring: &'a Ring<S, PLANES>, time: usize, Distance { lag, heaps }: Distance<S>) -> Self {
        let (simd, width, (words, mask)) = (ring.simd, ring.shape.width, ring.words());
        let near = (heaps >> width).simd_eq(S::u64s::splat(simd, lag as u64));
        let by = heaps & S::u64s::splat(simd, (1 << width) - 1);
        let (nearest, nearer) = (words[(time - 1 - lag) & mask], words[(time - 2 - lag) & mask]);
        let mut high = [by; PLANES];
        for plane in 0..PLANES {
            high[plane] = near.select(nearest[plane], nearer[plane]);
        }
        Self { words, mask, shifter: Shifter::new(simd, width), lag, near, by, time, high, nearer }
    }

    /// Adds the next block's differences in `planes` to `differences`.
    #[inline(always)]
    fn block(&mut self, planes: Range<usize>, differences: &mut S::u64s) {
        self.time -= BLOCK;
        let late = span::<_, BLOCK>(self.words, self.time & self.mask);
        let early = span::<_, BLOCK>(self.words, (self.time - self.lag - 2) & self.mask);
        for step in (0..BLOCK).rev() {
            let (word, farther) = (late[step], early[step]);
            for plane in planes.clone() {
                let low = self.near.select(self.nearer[plane], farther[plane]);
                *differences |= word[plane] ^ self.shifter.shift(self.high[plane], low, self.by);
                self.high[plane] = low;
            }
            self.nearer = farther;
        }
    }
}

impl<S: Simd, const PLANES: usize> Ring<'_, S, PLANES> {
    /// For each of `lanes`, the start of the last block of `times` with a mismatch in `planes`, or
    /// 0 if there is none.
    #[inline(always)]
    pub(super) fn last_mismatches<const FULL: bool>(
        &self,
        times: Range<usize>,
        distance: Distance<S>,
        planes: Range<usize>,
        lanes: S::mask64s,
    ) -> S::u64s {
        let zero = S::u64s::splat(self.simd, 0);
        let mut scan = Scan::<S, PLANES, FULL>::new(self, times.end, distance);
        let (mut blocks, mut differences, mut pending) = (zero, lanes.select(zero, !zero), lanes);
        while scan.time > times.start && !pending.all_false() {
            scan.block(planes.clone(), &mut differences);
            blocks = pending.select(S::u64s::splat(self.simd, scan.time as u64), blocks);
            pending = differences.simd_eq(zero);
        }
        pending.select(zero, blocks)
    }

    /// In one lane, the heaps of the word at `time` that differ in `planes` from those `distance`
    /// earlier.
    #[inline(always)]
    fn differences(&self, lane: usize, time: usize, distance: u64, planes: Range<usize>) -> u64 {
        let (width, (words, mask)) = (self.shape.width, self.words());
        let bits = 1 << width;
        let (lag, by) = ((distance >> width) as usize, distance & (bits - 1));
        let [word, high, low] =
            [&words[time & mask], &words[(time - lag) & mask], &words[(time - lag - 1) & mask]];
        let mut differing = 0;
        for plane in planes {
            let earlier = high[plane].as_slice()[lane] << by
                | low[plane].as_slice()[lane] >> 1 >> (bits - 1 - by);
            differing |= word[plane].as_slice()[lane] ^ earlier;
        }
        differing & u64::MAX >> (64 - bits)
    }

    /// One past the last mismatch of `planes` in a block that has one, in heaps from time 0.
    #[inline(always)]
    pub(super) fn mismatch_end(
        &self,
        lane: usize,
        block: usize,
        distance: u64,
        planes: Range<usize>,
    ) -> u64 {
        let mut end = 0;
        for step in 0..BLOCK {
            let bits = self.differences(lane, block + step, distance, planes.clone());
            let here = (((block + step) as u64) << self.shape.width)
                + u64::from(64 - bits.leading_zeros());
            end = std::hint::select_unpredictable(bits == 0, end, here);
        }
        end
    }

    /// The last of `times` at which a lane's word has both wins and losses, or else the first of
    /// them. Such a word makes a good sample: a word inside a long run equals many others by
    /// chance.
    #[inline(always)]
    pub(super) fn mixed_word(&self, lane: usize, times: Range<usize>) -> usize {
        let ((words, mask), ones) = (self.words(), u64::MAX >> (64 - (1 << self.shape.width)));
        let mut time = times.end - 1;
        while time > times.start
            && words[time & mask][0].as_slice()[lane].wrapping_sub(1) >= ones - 1
        {
            time -= 1;
        }
        time
    }

    /// Whether, in one lane, the word at `sample` and the last `length` heaps before `end` equal
    /// those `distance` earlier.
    #[inline(always)]
    pub(super) fn repeats(
        &self,
        lane: usize,
        sample: usize,
        end: usize,
        length: u64,
        distance: u64,
    ) -> bool {
        let count = (((length - 1) >> self.shape.width) + 1) as usize;
        let mut differences = self.differences(lane, sample, distance, 0..1);
        for time in end - count..end {
            if differences != 0 {
                break;
            }
            differences = self.differences(lane, time, distance, 0..PLANES);
        }
        differences == 0
    }
}
