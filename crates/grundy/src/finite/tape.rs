//! A *tape* holds a stretch of a sequence as bit planes. Each plane has one bit for each heap.

use serde::{Deserialize, Serialize};

use crate::SolveError;
use crate::error::grow;

/// A long comparison takes this many words at a time.
const STRETCH: usize = 16;

/// Two heaps have the same value exactly when they agree in every plane. A plane that a tape
/// lacks is all zeros.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tape {
    /// Only the first `used` planes hold values. The others are kept to spare the next set an
    /// allocation.
    planes: Vec<Vec<u64>>,
    used: usize,
    /// How many words of each plane are computed. One more can always be read.
    words: usize,
    /// The heap in the lowest bit of word 0.
    first: i64,
}

impl Tape {
    /// Starts again with no plane, and `words` words from the heap `first` on.
    pub(crate) fn reset(&mut self, first: i64, words: usize) {
        (self.used, self.words, self.first) = (0, words, first);
    }

    pub(crate) fn planes(&self) -> usize {
        self.used
    }

    pub(crate) fn words(&self) -> usize {
        self.words
    }

    /// The first heap that is not computed.
    pub(crate) fn end(&self) -> u64 {
        (self.first + 64 * self.words as i64) as u64
    }

    pub(crate) fn plane(&self, plane: usize) -> &[u64] {
        &self.planes[plane][..=self.words]
    }

    pub(crate) fn plane_mut(&mut self, plane: usize) -> &mut [u64] {
        &mut self.planes[plane][..self.words]
    }

    /// Plane 0 to read, and plane 1 to write.
    pub(crate) fn first_two_planes(&mut self) -> (&[u64], &mut [u64]) {
        let (first, rest) = self.planes.split_at_mut(1);
        (&first[0][..self.words], &mut rest[0][..self.words])
    }

    pub(crate) fn add_plane(&mut self) -> Result<(), SolveError> {
        if self.used == self.planes.len() {
            self.planes.push(Vec::new());
        }
        grow(&mut self.planes[self.used], self.words + 1)?;
        self.planes[self.used][..self.words].fill(0);
        self.used += 1;
        Ok(())
    }

    /// Makes room for `words` words in all, without computing them.
    pub(crate) fn reserve(&mut self, words: usize) -> Result<(), SolveError> {
        self.planes[..self.used].iter_mut().try_for_each(|plane| grow(plane, words + 1))
    }

    /// Appends `words` words for the caller to fill.
    pub(crate) fn lengthen(&mut self, words: usize) -> Result<(), SolveError> {
        self.words += words;
        for plane in self.planes[..self.used].iter_mut().filter(|plane| plane.len() <= self.words) {
            grow(plane, self.words + self.words / 4 + 1)?;
        }
        Ok(())
    }

    /// Drops all but the last `words` words.
    pub(crate) fn keep_last(&mut self, words: usize) {
        let dropped = self.words.saturating_sub(words);
        for plane in &mut self.planes[..self.used] {
            plane.copy_within(dropped..self.words, 0);
        }
        self.words -= dropped;
        self.first += 64 * dropped as i64;
    }

    /// A copy of the last `words` words.
    pub(crate) fn last(&self, words: usize) -> Result<Self, SolveError> {
        let dropped = self.words.saturating_sub(words);
        let copy = |plane: &Vec<u64>| {
            let mut copy = Vec::new();
            copy.try_reserve_exact(self.words - dropped + 1)?;
            copy.extend(plane[dropped..self.words].iter().chain(&[0]));
            Ok(copy)
        };
        Ok(Self {
            planes: self.planes[..self.used].iter().map(copy).collect::<Result<_, SolveError>>()?,
            used: self.used,
            words: self.words - dropped,
            first: self.first + 64 * dropped as i64,
        })
    }

    /// Where `heap` stands in a plane, in bits.
    pub(crate) fn index(&self, heap: i64) -> usize {
        (heap - self.first) as usize
    }

    /// One plane of the 64 heaps from `heap` on. Bits past the end mean nothing.
    #[inline]
    pub(crate) fn word(&self, plane: usize, heap: i64) -> u64 {
        if plane >= self.used {
            return 0;
        }
        word_at(&self.planes[plane], self.index(heap))
    }

    pub(crate) fn bit(&self, plane: usize, heap: i64) -> bool {
        self.word(plane, heap) & 1 == 1
    }

    /// Compares the `length` heaps from `start` with as many of `other` from `other_start`.
    /// Returns the offset of the last that differs, and a plane in which it does.
    pub(crate) fn last_difference(
        &self,
        start: u64,
        other: &Self,
        other_start: u64,
        length: u64,
    ) -> Option<(u64, usize)> {
        let planes = self.used.max(other.used);
        let mut end = length;
        while end > 0 {
            let offset = end.saturating_sub(64);
            let wanted = u64::MAX >> (64 - (end - offset));
            let (mine, theirs) = ((start + offset) as i64, (other_start + offset) as i64);
            let difference = |plane| (self.word(plane, mine) ^ other.word(plane, theirs)) & wanted;
            if (0..planes).fold(0, |any, plane| any | difference(plane)) != 0 {
                let (bits, plane) = (0..planes).map(|plane| (difference(plane), plane)).max()?;
                return Some((offset + u64::from(bits.ilog2()), plane));
            }
            end = offset;
            while let Some(offset) = end.checked_sub(64 * STRETCH as u64)
                && (0..planes).all(|plane| {
                    self.stretch(plane, start + offset)
                        == other.stretch(plane, other_start + offset)
                })
            {
                end = offset;
            }
        }
        None
    }

    /// As [`word`](Self::word), for many words at once, which the compiler vectorises.
    #[inline(always)]
    fn stretch(&self, plane: usize, heap: u64) -> [u64; STRETCH] {
        if plane >= self.used {
            return [0; STRETCH];
        }
        let index = self.index(heap as i64);
        let (words, shift) = (&self.planes[plane][index / 64..][..=STRETCH], index % 64);
        std::array::from_fn(|word| words[word] >> shift | words[word + 1] << 1 << (63 - shift))
    }
}

/// The 64 bits of `words` from bit `index` on.
#[inline(always)]
pub(crate) fn word_at(words: &[u64], index: usize) -> u64 {
    let pair = u128::from(words[index / 64 + 1]) << 64 | u128::from(words[index / 64]);
    (pair >> (index % 64)) as u64
}
