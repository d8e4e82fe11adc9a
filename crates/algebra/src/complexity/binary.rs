//! GF(2): Berlekamp-Massey on 64 terms a word.

use super::{ComplexityError, Recurrence, Stop, Terms, check, halving};

const MOST_TERMS: usize = 1 << 22;

/// The shortest recurrence over GF(2). A word has at most 2^22 terms and a period 2^21, except that
/// a period of length m 2^n with an odd m below 64 takes linear time and has no limit.
pub fn over_bits(terms: Terms<'_, bool>, stop: Stop) -> Result<Recurrence<u8>, ComplexityError> {
    match terms {
        Terms::Period(period) if halving::takes(period.len()) => Ok(halving::recurrence(period)),
        terms => berlekamp_massey(&terms.word(MOST_TERMS)?, stop),
    }
}

/// The most terms that [`over_bits`] takes of a word, or of a `periodic` sequence, with this `length`.
pub fn most_bits(length: usize, periodic: bool) -> usize {
    match periodic {
        true if halving::takes(length) => usize::MAX,
        true => MOST_TERMS / 2,
        false => MOST_TERMS,
    }
}

/// The words of `bits` from the bit `start` on, but the last.
fn shifted(bits: &[u64], start: usize) -> impl Iterator<Item = u64> {
    let (words, places) = (&bits[start / 64..], start % 64);
    words.iter().zip(&words[1..]).map(move |(low, high)| low >> places | high << 1 << (63 - places))
}

fn berlekamp_massey(word: &[bool], stop: Stop) -> Result<Recurrence<u8>, ComplexityError> {
    // Reversed, the terms before each one line up with the coefficients.
    let mut reversed = vec![0u64; word.len() / 64 + 3];
    for (index, &bit) in word.iter().rev().enumerate() {
        reversed[index / 64] |= u64::from(bit) << (index % 64);
    }
    // `earlier` is the polynomial before the complexity last grew, between two words of zeros.
    let (mut current, mut earlier, mut spare) = (vec![1u64], vec![0, 1, 0], Vec::new());
    let (mut complexity, mut gap) = (0, 0usize);
    for index in 0..word.len() {
        check(stop, index)?;
        gap += 1;
        let terms = shifted(&reversed, word.len() - 1 - index);
        if current
            .iter()
            .zip(terms)
            .fold(0, |sum, (c, s)| sum ^ c & s)
            .count_ones()
            .is_multiple_of(2)
        {
            continue;
        }
        let grows = 2 * complexity <= index;
        if grows {
            spare.clear();
            spare.extend([&[0], &current[..], &[0]].into_iter().flatten());
            complexity = index + 1 - complexity;
            current.resize(complexity / 64 + 1, 0);
        }
        let raised = shifted(&earlier, 63 - (gap - 1) % 64);
        current[(gap - 1) / 64..].iter_mut().zip(raised).for_each(|(c, b)| *c ^= b);
        if grows {
            std::mem::swap(&mut earlier, &mut spare);
            gap = 0;
        }
    }
    let coefficient = |power: usize| (current[power / 64] >> (power % 64) & 1) as u8;
    Ok(Recurrence::new(complexity, (0..=complexity).map(coefficient).collect()))
}
