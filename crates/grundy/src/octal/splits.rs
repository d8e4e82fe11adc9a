//! The values of the splits of a number of counters into two heaps.
//!
//! The *rest* of a move is the number of counters that it leaves to be split. Neighbouring heaps
//! leave the same rest by taking different amounts, so what is known about the last rests is kept.

use fearless_simd::{prelude::*, u8x64, u16x32};
use sprague_core::Octal;

use super::STEPS_TO_START;
use super::rarity::Rarity;

/// How many splits a vector search tests at a time.
const LANES: usize = 32;
/// The values of this many small heaps are also kept in reverse order. A vector search can then
/// read both parts of its splits forwards.
const REVERSED: usize = 1 << 20;
/// How many rests are kept. This is more than any move takes.
const KEPT_RESTS: usize = Octal::MOST_DIGITS + 1;

#[derive(Debug)]
pub(super) struct Splits {
    equal_parts: bool,
    /// The value of heap i stands at `REVERSED - i`.
    reversed: Vec<u16>,
    /// A scratch mark for each possible value. All are zero between calls.
    marks: Box<[u8; 1 << 16]>,
    kept: Box<[Known; KEPT_RESTS]>,
}

#[derive(Debug, Default)]
struct Known {
    rest: usize,
    /// All splits whose smaller part is at most this are among the `values`.
    sampled: usize,
    /// A bit for each value that some split is known to have.
    values: Vec<u64>,
}

impl Splits {
    pub(super) fn new(game: &Octal) -> Self {
        Self {
            equal_parts: game.allows_equal_parts(),
            reversed: vec![0; REVERSED],
            marks: vec![0; 1 << 16].try_into().expect("the length is right"),
            kept: Box::new(std::array::from_fn(|_| Known::default())),
        }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, heap: usize, value: u16) {
        if heap <= REVERSED {
            self.reversed[REVERSED - heap] = value;
        }
    }

    /// Forgets all rests. What is kept about them is valid for only one choice of the rare heaps.
    pub(super) fn forget(&mut self) {
        self.kept.iter_mut().for_each(|known| known.rest = 0);
    }

    #[inline(always)]
    fn largest_smaller_part(&self, rest: usize) -> usize {
        (rest - usize::from(!self.equal_parts)) / 2
    }

    /// The values of all splits of `rest` that have a rare part, and of some others; and the steps
    /// that this took. All `values` are below `width`.
    #[inline(always)]
    pub(super) fn known<S: Simd>(
        &mut self,
        simd: S,
        values: &[u16],
        rarity: &Rarity,
        rest: usize,
        width: usize,
    ) -> (&[u64], u64) {
        // These first few splits already have most of the values. Listing them costs less than
        // searching for each of those values would.
        let sampled = self.largest_smaller_part(rest).min(width / 2);
        let (known, marks) = (&mut self.kept[rest % KEPT_RESTS], &mut *self.marks);
        if known.rest == rest {
            return (&known.values, 1);
        }
        let rare = rarity.below(rest);
        for &(part, value) in rare {
            marks[usize::from(value ^ values[rest - part as usize])] = 1;
        }
        // A rare heap may have been paired with an equal heap, which some games forbid. So the
        // value 0 is left for a search to find.
        marks[0] &= u8::from(self.equal_parts || rest % 2 == 1);
        let smaller = &self.reversed[REVERSED - sampled..];
        for (small, large) in smaller.iter().zip(&values[rest - sampled..rest]) {
            marks[usize::from(small ^ large)] = 1;
        }
        (known.rest, known.sampled) = (rest, sampled);
        known.values.resize(width.div_ceil(64), 0);
        for (word, bytes) in known.values.iter_mut().zip(marks.as_chunks_mut::<64>().0) {
            *word = !u8x64::from_slice(simd, bytes).simd_eq(0).to_bitmask();
            bytes.fill(0);
        }
        (&known.values, (rare.len() + sampled) as u64)
    }

    /// Whether one of the `rests`, which are all [known](Self::known), has a further split with the
    /// value `wanted`; and the steps that this took.
    #[inline(always)]
    pub(super) fn search<S: Simd>(
        &mut self,
        simd: S,
        values: &[u16],
        rests: &(impl Iterator<Item = usize> + Clone),
        wanted: u16,
    ) -> (bool, u64) {
        // The rests are searched side by side, since any one of them may have no split with this
        // value.
        let (mut done, mut reach, mut steps) = (0, 8 * LANES, 0);
        while 2 * done < values.len() {
            for rest in rests.clone() {
                let last = self.largest_smaller_part(rest);
                let known = &mut self.kept[rest % KEPT_RESTS];
                let parts = (known.sampled + done + 1, last.min(known.sampled + reach) + 1);
                steps += STEPS_TO_START + (parts.1.saturating_sub(parts.0) / LANES) as u64;
                if has_split(simd, (values, &self.reversed), rest, parts, wanted) {
                    if let Some(word) = known.values.get_mut(usize::from(wanted) / 64) {
                        *word |= 1 << (wanted % 64);
                    }
                    return (true, steps);
                }
            }
            (done, reach) = (reach, 2 * reach);
        }
        (false, steps)
    }
}

/// Whether a split of `rest` whose smaller part is in `first..end` has the value `wanted`.
#[inline(always)]
fn has_split<S: Simd>(
    simd: S,
    (values, reversed): (&[u16], &[u16]),
    rest: usize,
    (first, end): (usize, usize),
    wanted: u16,
) -> bool {
    if first >= end {
        return false;
    }
    let larger = &values[rest + 1 - end..=rest - first];
    if end > REVERSED + 1 {
        let pairs = values[first..end].iter().zip(larger.iter().rev());
        return pairs.fold(0, |found, (small, large)| found | u16::from(small ^ large == wanted))
            > 0;
    }
    let smaller = &reversed[REVERSED + 1 - end..=REVERSED - first];
    let ((small_rest, small), (large_rest, large)) =
        (smaller.as_rchunks::<LANES>(), larger.as_rchunks::<LANES>());
    for (small, large) in small.iter().zip(large).rev() {
        let sums = u16x32::from_slice(simd, small) ^ u16x32::from_slice(simd, large);
        if sums.simd_eq(wanted).any_true() {
            return true;
        }
    }
    small_rest.iter().zip(large_rest).any(|(small, large)| small ^ large == wanted)
}
