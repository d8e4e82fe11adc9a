//! The sieve for a dense set. For each member of the other set, it strikes out a shifted copy of
//! the dense set's bits, a vector at a time.

use fearless_simd::{Level, dispatch};

use super::BLOCK_WORDS;

/// After this many shifts, a block is checked for having nothing left to strike.
const SHIFTS_A_CHECK: usize = 32;

/// Clears `bits`, shifted by each of the ascending `shifts`, in `target`, which starts at
/// `first_word`.
pub(super) fn strike(
    level: Level,
    shifts: &[u32],
    bits: &[u64],
    first_word: usize,
    target: &mut [u64],
) {
    if bits.is_empty() {
        return;
    }
    for (block, first) in target.chunks_mut(BLOCK_WORDS).zip((first_word..).step_by(BLOCK_WORDS)) {
        let shifts = &shifts[..shifts.partition_point(|&s| s as usize / 64 < first + block.len())];
        let shifts = &shifts[shifts.partition_point(|&s| s as usize / 64 + bits.len() < first)..];
        dispatch!(level, _simd => strike_block(shifts, bits, first, block));
    }
}

#[inline(always)]
fn strike_block(shifts: &[u32], bits: &[u64], first: usize, block: &mut [u64]) {
    for shifts in shifts.chunks(SHIFTS_A_CHECK) {
        for &shift in shifts {
            let (words, places) = (shift as usize / 64, shift % 64);
            // The shift is made in two steps, since processors disagree about the result of a shift
            // by 64.
            let funnel = |high: u64, low: u64| high << places | low >> 1 >> (63 - places);
            // The shifted copy covers the words `words..=words + bits.len()`.
            let (mut from, mut rest) =
                (first.saturating_sub(words), &mut block[words.saturating_sub(first)..]);
            if from == 0 {
                rest[0] &= !funnel(bits[0], 0);
                (from, rest) = (1, &mut rest[1..]);
            }
            let length = rest.len().min(bits.len() - from);
            let (high, low) = (&bits[from..from + length], &bits[from - 1..from - 1 + length]);
            for ((word, &high), &low) in rest[..length].iter_mut().zip(high).zip(low) {
                *word &= !funnel(high, low);
            }
            if let Some(word) = rest.get_mut(length) {
                *word &= !funnel(0, bits[bits.len() - 1]);
            }
        }
        if block.iter().all(|&word| word == 0) {
            return;
        }
    }
}
