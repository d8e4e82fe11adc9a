//! Words of values, a byte for each, and their repeats.

use std::ops::RangeInclusive;

/// Appends `count` letters of the endless repeat of `word`, from the place `phase` in it on.
pub(in crate::search) fn repeat_into(
    letters: &mut Vec<u8>,
    word: &[u8],
    phase: usize,
    count: usize,
) {
    let (start, (before, after)) = (letters.len(), word.split_at(phase));
    if let [letter] = word {
        return letters.resize(start + count, *letter);
    }
    for piece in [after, before] {
        letters.extend(&piece[..piece.len().min(start + count - letters.len())]);
    }
    while letters.len() < start + count {
        let done = letters.len() - start;
        letters.extend_from_within(start..start + done.min(count - done));
    }
}

/// How many letters at the start of two words agree.
fn common_start(x: &[u8], y: &[u8]) -> usize {
    let pieces = x.as_chunks::<16>().0.iter().zip(y.as_chunks::<16>().0);
    let whole = 16 * pieces.take_while(|(x, y)| x == y).count();
    whole + x[whole..].iter().zip(&y[whole..]).take_while(|(x, y)| x == y).count()
}

/// For how many of so many `heaps` the repeats of two words agree. Each word comes with its phase.
pub(in crate::search) fn agreeing(
    (x, mut in_x): (&[u8], usize),
    (y, mut in_y): (&[u8], usize),
    heaps: i128,
) -> i128 {
    // Two repeats that agree for the length of both words agree for ever.
    let decisive = if x.len() == y.len() { x.len() } else { x.len() + y.len() };
    let mut done = 0;
    while done < decisive && (done as i128) < heaps {
        let common = common_start(&x[in_x..], &y[in_y..]);
        (done, in_x, in_y) = (done + common, in_x + common, in_y + common);
        if in_x < x.len() && in_y < y.len() {
            return heaps.min(done as i128);
        }
        in_x = if in_x == x.len() { 0 } else { in_x };
        in_y = if in_y == y.len() { 0 } else { in_y };
    }
    heaps
}

/// The least of some `periods` that the `letters` have. Each leaves at least 8 letters to compare.
pub(super) fn period_among(letters: &[u8], mut periods: RangeInclusive<usize>) -> Option<usize> {
    periods.find(|&period| {
        let later = &letters[period..];
        later.first_chunk::<8>() == letters.first_chunk() && letters.starts_with(later)
    })
}

/// The length of the shortest word of which `word` is a power.
pub(in crate::search) fn root(word: &[u8]) -> usize {
    let size = word.len();
    let low = (1..=size.isqrt()).filter(|&root| size.is_multiple_of(root));
    let mut divisors = low.clone().chain(low.rev().map(|low| size / low));
    divisors.find(|&root| word[root..] == word[..size - root]).unwrap_or(size)
}

/// Takes from the end of `loose` all letters that continue the repeats of `word` backwards, and turns
/// the word so that it starts with them. Returns how many there were.
pub(in crate::search) fn take_back(loose: &mut Vec<u8>, word: &mut [u8]) -> usize {
    let backwards = loose.iter().rev().zip(word.iter().rev().cycle());
    let taken = backwards.take_while(|(x, y)| x == y).count();
    loose.truncate(loose.len() - taken);
    word.rotate_right(taken % word.len());
    taken
}
