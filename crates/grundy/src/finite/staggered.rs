//! All planes of one set at once, each in its own lane of a vector.
//!
//! When the smallest move is short, each word of a plane must wait for the word before it, and the
//! processor is mostly idle. The planes are nearly independent, though: a word of plane v needs only
//! the same word of the lower planes. So each lane runs a few words behind the lane below it, and a
//! vector takes about as long as one word of one plane would.
//!
//! See "Bit planes" in docs/algorithms.md.

use fearless_simd::{Level, dispatch, prelude::*, u64x4, u64x8};

use super::kernel::settle_by_doubling;
use super::tape::Tape;
use crate::SolveError;

/// The most planes that there are lanes for.
pub(super) const MOST_PLANES: usize = 8;
/// By so many words each plane is ahead of the next. That gives its unclaimed heaps time to move
/// to the next lane.
const LEAD: usize = 2;

/// The moves of a set, by the words that they reach.
struct Moves<'a> {
    /// Those below 64, which reach into the word itself.
    short: &'a [u64],
    /// Those below 128, which reach the word before.
    near: &'a [u64],
    far: &'a [u64],
}

/// Computes the last `words` words of the first so many `planes` of `tape`. It adds the planes that
/// the tape lacks, as far as their values occur.
pub(super) fn fill(
    level: Level,
    moves: &[u64],
    planes: usize,
    tape: &mut Tape,
    words: usize,
) -> Result<(), SolveError> {
    if planes <= 4 {
        dispatch!(level, simd => fill_lanes::<_, u64x4<_>>(simd, moves, planes, tape, words))
    } else {
        dispatch!(level, simd => fill_lanes::<_, u64x8<_>>(simd, moves, planes, tape, words))
    }
}

#[inline(always)]
fn fill_lanes<S: Simd, V: SimdInt<S, Element = u64>>(
    simd: S,
    moves: &[u64],
    planes: usize,
    tape: &mut Tape,
    words: usize,
) -> Result<(), SolveError> {
    let known = moves[moves.len() - 1] as usize / 64 + 1;
    let start = tape.words() - words;
    // Lane v of row r holds the word `start - known + r - v * LEAD` of plane v.
    let mut rows = vec![V::splat(simd, 0); known + words + (planes - 1) * LEAD];
    for value in 0..tape.planes().min(planes) {
        let earlier = &tape.plane(value)[start - known..start];
        rows[value * LEAD..].iter_mut().zip(earlier).for_each(|(row, &word)| row[value] = word);
    }
    let (short, long) = moves.split_at(moves.partition_point(|&s| s < 64));
    let (near, far) = long.split_at(long.partition_point(|&s| s < 128));
    // Arrays of known length let the compiler unroll the loops over the short moves.
    match *short {
        [] => Moves { short: &[], near, far }.play(simd, &mut rows, known),
        [a] => Moves { short: &[a], near, far }.play(simd, &mut rows, known),
        _ => Moves { short, near, far }.play(simd, &mut rows, known),
    }
    for value in 0..planes {
        let computed = rows[known + value * LEAD..][..words].iter().map(|row| row[value]);
        if value == tape.planes() {
            if computed.clone().all(|word| word == 0) {
                break;
            }
            tape.add_plane()?;
        }
        tape.plane_mut(value)[start..].iter_mut().zip(computed).for_each(|(to, word)| *to = word);
    }
    Ok(())
}

impl Moves<'_> {
    /// Computes the `rows` after the first so many, which are `known`.
    #[inline(always)]
    fn play<S: Simd, V: SimdInt<S, Element = u64>>(&self, simd: S, rows: &mut [V], known: usize) {
        let zero = V::splat(simd, 0);
        // The heaps that no lower plane has claimed, for this row and the next. A lane has none
        // until it reaches its first new word, so until then it keeps the known words in its rows.
        let mut free = [zero.shift_elements_right::<1>(u64::MAX); LEAD];
        let (mut previous, mut older) = (rows[known - 1], rows[known.saturating_sub(2)]);
        for row in known..rows.len() {
            let mut reached = zero;
            for &s in self.far {
                let word = row - s as usize / 64;
                reached |= delayed(rows[word], rows[word - 1], s as u32 % 64);
            }
            for &s in self.near {
                reached |= delayed(previous, older, s as u32 - 64);
            }
            for &s in self.short {
                reached |= previous >> (64 - s as u32);
            }
            let claimed = self.settle(free[0] & !reached);
            free = [free[1], (free[0] ^ claimed).shift_elements_right::<1>(u64::MAX)];
            (older, previous) = (previous, rows[row] | claimed);
            rows[row] = previous;
        }
    }

    /// Those of the `open` heaps from which no short move reaches another of them that is claimed.
    #[inline(always)]
    fn settle<S: Simd, V: SimdInt<S, Element = u64>>(&self, open: V) -> V {
        let [a, others @ ..] = self.short else { return open };
        let mut claimed = settle_by_doubling(open, *a as u32);
        // If the second move is b, each round makes a further b bits right.
        for _ in 0..others.first().map_or(0, |&b| 63 / b as u32) {
            let mut still_open = open;
            for &s in others {
                still_open &= !(claimed << s as u32);
            }
            claimed = settle_by_doubling(still_open, *a as u32);
        }
        claimed
    }
}

/// The word `high`, delayed by some `bits` and filled from the word before it.
#[inline(always)]
fn delayed<S: Simd, V: SimdInt<S, Element = u64>>(high: V, low: V, bits: u32) -> V {
    high << bits | low >> 1 >> (63 - bits)
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use sprague_core::{Measure, plain};

    use super::super::generator::Generator;
    use super::super::tests::{case, conventions, question, random_sets};
    use super::*;
    use crate::Backend;
    use crate::schedule::tuning::Layout;

    #[test]
    fn every_plane_has_the_heaps_of_its_value() {
        let mut rng = Rng::with_seed(1);
        for round in 0..120 {
            let (size, largest) = (2 + round % 7, [12, 70, 140, 400][round % 4]);
            let moves = &random_sets(1, size, || rng.u64(1..largest))[0];
            for asked in conventions().iter().filter(|asked| asked.1 == Measure::Nim) {
                let case = case(moves, asked);
                let expected = plain::values(&question(moves, asked), 2400).unwrap();
                for backend in Backend::available() {
                    let mut generator = Generator::new(backend.level());
                    generator.start(&case, Layout::Planes).unwrap();
                    let tape = &mut generator.tape;
                    for words in [1, 3, 9, 25] {
                        tape.lengthen(words).unwrap();
                        fill(backend.level(), moves, size, tape, words).unwrap();
                    }
                    for (heap, &truth) in expected.iter().enumerate().skip(case.origin() as usize) {
                        let planes = (0..size).filter(|&value| tape.bit(value, heap as i64));
                        let wanted = Some(truth as usize).filter(|&value| value < size);
                        assert!(planes.eq(wanted), "{moves:?} {asked:?} on {backend} at {heap}");
                    }
                }
            }
        }
    }
}
