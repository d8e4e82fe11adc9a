//! Values stored in binary. Each binary digit has a plane, which holds one bit for each heap.

use std::ops::Range;

use crate::SolveError;
use crate::error::grow;

/// One gibibyte.
const MOST_BITS: u128 = 1 << 33;

#[derive(Clone, Debug, Default)]
pub(crate) struct Packed {
    digits: Vec<Vec<u64>>,
    length: u64,
}

impl Packed {
    pub(crate) const MOST_HEAPS: u128 = MOST_BITS;

    /// Refuses to store this many `heaps` if their values, with this many digits, take too much
    /// memory.
    pub(crate) fn check_length(heaps: u128, digits: usize) -> Result<(), SolveError> {
        let most = MOST_BITS / digits as u128;
        if heaps < most {
            return Ok(());
        }
        let cause =
            format!("these values do not fit in 1 GiB; ask for at most {most} heaps at a time");
        Err(SolveError::TooLarge(cause))
    }

    /// All zeros.
    pub(crate) fn with_length(length: u64) -> Result<Self, SolveError> {
        let mut packed = Self { digits: Vec::new(), length };
        packed.digit_mut(0)?;
        Ok(packed)
    }

    pub(crate) fn from_values<T: Copy>(
        items: &[T],
        value: impl Fn(T) -> u64,
    ) -> Result<Self, SolveError> {
        let mut packed = Self::with_length(items.len() as u64)?;
        let used = items.iter().fold(0, |used, &item| used | value(item));
        for digit in 0..(u64::BITS - used.leading_zeros()) as usize {
            for (word, items) in packed.digit_mut(digit)?.iter_mut().zip(items.chunks(64)) {
                let bits =
                    items.iter().enumerate().map(|(bit, &item)| (value(item) >> digit & 1) << bit);
                *word = bits.fold(0, |word, bit| word | bit);
            }
        }
        Ok(packed)
    }

    pub(crate) fn length(&self) -> u64 {
        self.length
    }

    /// The plane of one digit. Bits past the length may hold anything.
    pub(crate) fn digit_mut(&mut self, digit: usize) -> Result<&mut [u64], SolveError> {
        while self.digits.len() <= digit {
            Self::check_length(self.length.saturating_sub(1).into(), self.digits.len() + 1)?;
            let mut plane = Vec::new();
            grow(&mut plane, self.length.div_ceil(64) as usize)?;
            self.digits.push(plane);
        }
        Ok(&mut self.digits[digit])
    }

    pub(crate) fn value(&self, index: u64) -> u64 {
        let bit = |plane: &Vec<u64>| plane[(index / 64) as usize] >> (index % 64) & 1;
        self.digits.iter().rev().fold(0, |value, plane| value << 1 | bit(plane))
    }

    /// Each word that `range` touches, with the bits that lie in the range.
    fn words(range: Range<u64>) -> impl Iterator<Item = (usize, u64)> {
        (range.start / 64..range.end.div_ceil(64)).map(move |word| {
            let below = |index: u64| {
                !u64::MAX.unbounded_shl(index.saturating_sub(64 * word).min(64) as u32)
            };
            (word as usize, below(range.end) & !below(range.start))
        })
    }

    fn zeros(&self, range: Range<u64>) -> impl Iterator<Item = (usize, u64)> {
        Self::words(range).map(|(word, bits)| {
            (word, self.digits.iter().fold(bits, |bits, plane| bits & !plane[word]))
        })
    }

    pub(crate) fn count_zeros(&self, range: Range<u64>) -> u64 {
        self.zeros(range).map(|(_, bits)| u64::from(bits.count_ones())).sum()
    }

    pub(crate) fn first_zero(&self, range: Range<u64>) -> Option<u64> {
        let (word, bits) = self.zeros(range).find(|&(_, bits)| bits != 0)?;
        Some(64 * word as u64 + u64::from(bits.trailing_zeros()))
    }

    pub(crate) fn largest(&self, range: Range<u64>) -> u64 {
        let in_word = |(word, mut leaders): (usize, u64)| {
            self.digits.iter().rev().fold(0, |value, plane| {
                let with_digit = leaders & plane[word];
                if with_digit != 0 {
                    leaders = with_digit;
                }
                value << 1 | u64::from(with_digit != 0)
            })
        };
        Self::words(range).map(in_word).max().unwrap_or(0)
    }
}
