//! A ring that holds the last d heaps as runs, where d is the shift under test. It can be read and
//! changed at any position.

use smallvec::SmallVec;

use crate::SolveError;

/// The low bits of an entry hold a value, which for three moves is at most 4.
const VALUE_BITS: u32 = 3;
/// About this many runs share a bucket.
const RUNS_A_BUCKET: usize = 3;
const RUNS_SHIFTED_A_STEP: usize = 64;

/// The positions are cut into buckets of equal length. Each lists where its runs start.
#[derive(Debug, Default)]
pub(super) struct Ring {
    /// A bucket has 2^`width` positions.
    width: u32,
    pub(super) length: u64,
    /// Offsets from the start of the bucket, with their values. The first offset is 0.
    buckets: Vec<SmallVec<[u64; 7]>>,
}

/// What is left of a run from some position on, as far as its bucket goes.
#[derive(Clone, Copy, Default)]
pub(super) struct Rest {
    pub(super) value: u32,
    pub(super) length: u64,
    entry: usize,
}

impl Ring {
    /// Takes the value and the length of `count` runs, which have this `length` together.
    pub(super) fn fill(
        &mut self,
        length: u64,
        count: usize,
        runs: impl Iterator<Item = (u32, u64)>,
    ) -> Result<(), SolveError> {
        self.length = length;
        let wanted = (count / RUNS_A_BUCKET).max(1 << VALUE_BITS) as u64;
        self.width = (self.length / wanted).max(1).ilog2();
        let buckets = ((self.length - 1) >> self.width) as usize + 1;
        if buckets > self.buckets.len() {
            // Free the old buckets first, so that old and new are never in memory together.
            self.buckets = Vec::new();
            self.buckets.try_reserve_exact(buckets)?;
        }
        self.buckets.resize_with(buckets.max(self.buckets.len()), SmallVec::new);
        self.buckets[..buckets].iter_mut().for_each(SmallVec::clear);
        let mut position = 0;
        for (value, length) in runs {
            let end = position + length;
            while position < end {
                let (bucket, offset) = self.split(position);
                self.buckets[bucket].push(offset << VALUE_BITS | u64::from(value));
                position = end.min(position - offset + (1 << self.width));
            }
        }
        Ok(())
    }

    fn split(&self, position: u64) -> (usize, u64) {
        ((position >> self.width) as usize, position & ((1 << self.width) - 1))
    }

    #[inline(always)]
    pub(super) fn rest(&self, position: u64) -> Rest {
        let (bucket, offset) = self.split(position);
        let entries = &self.buckets[bucket][..];
        let after = entries.partition_point(|entry| entry >> VALUE_BITS <= offset);
        let end = entries.get(after).map_or(1 << self.width, |entry| entry >> VALUE_BITS);
        let length = (end - offset).min(self.length - position);
        Rest { value: value_of(entries[after - 1]), length, entry: after - 1 }
    }

    /// How many further steps a change at `position` costs. All later runs of its bucket must be
    /// moved in memory. They can be thousands, if the moves nearly satisfy a small linear equation.
    #[inline]
    pub(super) fn crowding(&self, position: u64) -> u64 {
        (self.buckets[self.split(position).0].len() / RUNS_SHIFTED_A_STEP) as u64
    }

    /// Gives another `value` to the first `length` positions of the `rest` at `position`.
    #[inline]
    pub(super) fn change(&mut self, position: u64, rest: Rest, length: u64, value: u32) {
        let (bucket, offset) = self.split(position);
        let (entries, mut place) = (&mut self.buckets[bucket], rest.entry);
        let entry = |offset: u64, value: u32| offset << VALUE_BITS | u64::from(value);
        if length < rest.length {
            entries.insert(place + 1, entry(offset + length, rest.value));
        } else if entries.get(place + 1).is_some_and(|&next| value_of(next) == value) {
            entries.remove(place + 1);
        }
        if entries[place] >> VALUE_BITS < offset {
            place += 1;
            entries.insert(place, entry(offset, value));
        } else if place > 0 && value_of(entries[place - 1]) == value {
            entries.remove(place);
        } else {
            entries[place] = entry(offset, value);
        }
    }

    /// The runs of so many `heaps` from `position` on, going round.
    pub(super) fn runs(&self, mut position: u64, mut heaps: u64) -> Vec<(u32, u64)> {
        let mut runs: Vec<(u32, u64)> = Vec::new();
        while heaps > 0 {
            let Rest { value, length, .. } = self.rest(position);
            let length = length.min(heaps);
            match runs.last_mut() {
                Some(last) if last.0 == value => last.1 += length,
                _ => runs.push((value, length)),
            }
            heaps -= length;
            position = if position + length == self.length { 0 } else { position + length };
        }
        runs
    }
}

fn value_of(entry: u64) -> u32 {
    entry as u32 & ((1 << VALUE_BITS) - 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_crowded_bucket_costs_more() {
        let runs = (0..6400).map(|run| (run % 2, 1)).chain([(2, 1 << 40)]);
        let mut ring = Ring::default();
        ring.fill(6400 + (1 << 40), 6401, runs).unwrap();
        assert_eq!([ring.crowding(0), ring.crowding(1 << 39)], [100, 0]);
    }
}
