//! Rolling hashes of windows, and an index of them.
//!
//! A plane of a window is read as a binary number, and its fingerprint is a weighted sum of those
//! numbers modulo a prime. Moving the window back by one heap then takes constant time.

use super::tape::Tape;

/// 2^64 - 59.
const PRIME: u64 = 0u64.wrapping_sub(59);
const BUCKET_BITS: u32 = 18;
const NO_ENTRY: u32 = u32::MAX;

fn reduce(number: u128) -> u64 {
    let fold = |number: u128| (number >> 64) * 59 + u128::from(number as u64);
    let small = fold(fold(number));
    small.checked_sub(PRIME.into()).unwrap_or(small) as u64
}

fn weight(plane: usize) -> u128 {
    (plane as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(plane as u32 % 61).into()
}

/// The fingerprint of the `window` heaps before `end`.
pub(crate) fn fingerprint(tape: &Tape, end: u64, window: u64) -> u64 {
    (0..tape.planes()).fold(0, |sum, plane| {
        let number = (0..window.div_ceil(64)).rev().fold(0, |number, word| {
            let wanted = u64::MAX >> (64 - (window - 64 * word).min(64));
            let bits = tape.word(plane, (end - window + 64 * word) as i64) & wanted;
            reduce(u128::from(number) << 64 | u128::from(bits))
        });
        reduce(u128::from(sum) + u128::from(number) * weight(plane))
    })
}

/// A hash table of the windows of all anchors, by their fingerprints. Each bucket is a chain, so no
/// window is lost when fingerprints collide.
pub(crate) struct Index {
    window: u64,
    stride: u64,
    buckets: Vec<u32>,
    /// Part of the fingerprint, and the next entry of the bucket.
    entries: Vec<(u32, u32)>,
}

#[cfg(test)]
thread_local! {
    /// How many fingerprints there are. A test makes them few, to force collisions.
    pub(super) static DISTINCT: std::cell::Cell<u64> = const { std::cell::Cell::new(u64::MAX) };
}

fn bucket_and_tag(fingerprint: u64) -> (usize, u32) {
    #[cfg(test)]
    let fingerprint = fingerprint % DISTINCT.get();
    let mixed = fingerprint.wrapping_mul(0xd6e8_feb8_6659_fd93);
    ((mixed >> (64 - BUCKET_BITS)) as usize, (mixed >> 8) as u32)
}

impl Index {
    pub(crate) fn new(window: u64, stride: u64) -> Self {
        Self { window, stride, buckets: vec![NO_ENTRY; 1 << BUCKET_BITS], entries: Vec::new() }
    }

    /// Adds the windows that end 0, 1, ..., `stride - 1` heaps before the end of `anchor`.
    pub(crate) fn add(&mut self, anchor: &Tape) {
        let power = (0..self.window).fold(1, |power, _| reduce(2 * u128::from(power)));
        let mut hash = fingerprint(anchor, anchor.end(), self.window);
        let mut hashes = Vec::with_capacity(self.stride as usize);
        for back in 1..=self.stride {
            hashes.push(hash);
            let leaving = (anchor.end() - back) as i64;
            let entering = leaving - self.window as i64;
            let mut sum = 2 * u128::from(hash);
            for plane in 0..anchor.planes() {
                if anchor.bit(plane, entering) {
                    sum += weight(plane);
                }
                if anchor.bit(plane, leaving) {
                    sum += u128::from(reduce(weight(plane) * u128::from(PRIME - power)));
                }
            }
            hash = reduce(sum);
        }
        for hash in hashes.into_iter().rev() {
            let (bucket, tag) = bucket_and_tag(hash);
            let next = std::mem::replace(&mut self.buckets[bucket], self.entries.len() as u32);
            self.entries.push((tag, next));
        }
    }

    /// The windows that may have this fingerprint, each as its anchor and its distance from the end
    /// of that anchor. The newest anchor comes first, and within it the window nearest to the end.
    pub(crate) fn find(&self, fingerprint: u64) -> impl Iterator<Item = (usize, u64)> {
        let (bucket, tag) = bucket_and_tag(fingerprint);
        let link = |entry: u32| (entry != NO_ENTRY).then_some(entry as usize);
        std::iter::successors(link(self.buckets[bucket]), move |&entry| link(self.entries[entry].1))
            .filter(move |&entry| self.entries[entry].0 == tag)
            .map(|entry| {
                (entry / self.stride as usize, self.stride - 1 - entry as u64 % self.stride)
            })
    }
}
