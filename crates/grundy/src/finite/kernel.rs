//! The bit-parallel kernel for one set with any number of moves.
//!
//! Plane v marks the heaps of value v: those in no lower plane that have no option in plane v.
//! A word of heaps costs a shifted load for each move. Only moves shorter than the word need more,
//! since they reach into the word itself.
//!
//! See "Bit planes" in docs/algorithms.md.

use std::ops::{BitAnd, BitOr, Not, Shl};

use fearless_simd::{Level, dispatch, prelude::*};

use super::case::{Case, Start};
use super::staggered;
use super::tape::Tape;
use crate::SolveError;
use crate::backend::funnel;
use crate::schedule::tuning::staggering_pays;

/// All planes advance by this many words at a time, which stay in the first-level cache.
const BLOCK_WORDS: usize = 512;
/// A word that depends on its own bits is computed either in rounds or bit by bit. Rounds are
/// quicker if the smallest move is at least this.
const ROUNDS_FROM: u32 = 6;

/// A move of 64 or more, as whole words and the bits left over.
#[derive(Clone, Copy, Debug, Default)]
struct Lag {
    words: usize,
    bits: u32,
    /// `63 - bits`, stored so that the compiler keeps to plain shifts: the double-word shift that
    /// it would pick is slow on AMD processors.
    back: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Kernel {
    moves: Vec<u64>,
    short: Vec<u32>,
    long: Vec<Lag>,
    /// How many planes are needed at most. The highest value needs none, since its heaps are those
    /// that are in no other plane.
    most_planes: usize,
    /// The smallest move, if play is normal. By Ferguson's pairing, plane 1 is then plane 0 shifted
    /// by that move.
    pairing: Option<u64>,
    /// The heaps of the block that no plane has claimed yet.
    free: Vec<u64>,
}

impl Kernel {
    pub(crate) fn prepare(&mut self, case: &Case) {
        let (short, long) = case.moves.split_at(case.moves.partition_point(|&s| s < 64));
        self.moves.clear();
        self.moves.extend(case.moves);
        self.short.clear();
        self.short.extend(short.iter().map(|&s| s as u32));
        self.long.clear();
        self.long.extend(long.iter().map(|&s| {
            let bits = (s % 64) as u32;
            Lag { words: (s / 64) as usize, bits, back: 63 - bits }
        }));
        self.most_planes = case.top_value();
        self.pairing = (case.start == Start::Normal).then(|| case.smallest());
    }

    /// Writes the heaps before the origin onto a fresh tape.
    pub(crate) fn start(&self, case: &Case, tape: &mut Tape) -> Result<(), SolveError> {
        for value in 0..self.most_planes.min(2) {
            tape.add_plane()?;
            for (back, word) in tape.plane_mut(value).iter_mut().rev().enumerate() {
                *word = case.start.bits(case.smallest(), value, 64 * back as u64);
            }
        }
        Ok(())
    }

    pub(crate) fn extend(
        &mut self,
        level: Level,
        tape: &mut Tape,
        words: usize,
    ) -> Result<(), SolveError> {
        for done in (0..words).step_by(BLOCK_WORDS) {
            let block = BLOCK_WORDS.min(words - done);
            tape.lengthen(block)?;
            let planes = self.most_planes;
            if planes <= staggered::MOST_PLANES && staggering_pays(&self.moves, planes, block) {
                staggered::fill(level, &self.moves, planes, tape, block)?;
                continue;
            }
            let mut free = std::mem::take(&mut self.free);
            free.clear();
            free.resize(block, u64::MAX);
            for value in 0..self.most_planes {
                if value == tape.planes() {
                    if free.iter().all(|&word| word == 0) {
                        break;
                    }
                    tape.add_plane()?;
                }
                if let Some(smallest) = self.pairing.filter(|_| value == 1) {
                    delay(tape.first_two_planes(), smallest, &mut free);
                    continue;
                }
                let plane = tape.plane_mut(value);
                dispatch!(level, simd => self.fill(simd, plane, &mut free));
            }
            self.free = free;
        }
        Ok(())
    }

    /// Computes the last `free.len()` words of `plane`, and takes their heaps out of `free`.
    #[inline(always)]
    fn fill<S: Simd>(&self, simd: S, plane: &mut [u64], mut free: &mut [u64]) {
        if self.short.is_empty() && self.long[0].words >= S::u64s::LEN {
            let (rest, end) = (free.len() % S::u64s::LEN, plane.len());
            let vectors;
            (vectors, free) = free.split_at_mut(free.len() - rest);
            match self.long[..] {
                [a, b, c] => fill_vectors(simd, &[a, b, c], &mut plane[..end - rest], vectors),
                _ => fill_vectors(simd, &self.long, &mut plane[..end - rest], vectors),
            }
        }
        // Arrays of known length let the compiler unroll the loops over the moves.
        match self.short[..] {
            [] => self.fill_with(&[], plane, free),
            [a] => self.fill_with(&[a], plane, free),
            [a, b] => self.fill_with(&[a, b], plane, free),
            [a, b, c] => self.fill_with(&[a, b, c], plane, free),
            _ => self.fill_with(&self.short, plane, free),
        }
    }

    #[inline(always)]
    fn fill_with(&self, short: &[u32], plane: &mut [u64], free: &mut [u64]) {
        match self.long[..] {
            [a] => fill_words(short, &[a], plane, free),
            [a, b] => fill_words(short, &[a, b], plane, free),
            [a, b, c] => fill_words(short, &[a, b, c], plane, free),
            [a, b, c, d] => fill_words(short, &[a, b, c, d], plane, free),
            _ => fill_words(short, &self.long, plane, free),
        }
    }
}

/// Fills the last `free.len()` words of `late` with the bits of `early`, delayed by `heaps` heaps,
/// and takes the heaps so marked out of `free`.
fn delay((early, late): (&[u64], &mut [u64]), heaps: u64, free: &mut [u64]) {
    let (start, words, bits) = (late.len() - free.len(), (heaps / 64) as usize, heaps % 64);
    let sources = early[start - words..].iter().zip(&early[start - words - 1..]);
    for ((word, free), (high, low)) in late[start..].iter_mut().zip(free).zip(sources) {
        *word = high << bits | low >> 1 >> (63 - bits);
        *free &= !*word;
    }
}

#[inline(always)]
fn fill_vectors<S: Simd>(simd: S, long: &[Lag], plane: &mut [u64], free: &mut [u64]) {
    let lanes = S::u64s::LEN;
    let start = plane.len() - free.len();
    for (free, at) in free.chunks_exact_mut(lanes).zip((start..).step_by(lanes)) {
        let unclaimed = S::u64s::from_slice(simd, free);
        let mut claimed = unclaimed;
        for lag in long {
            let source = &plane[at - lag.words - 1..][..=lanes];
            let high = S::u64s::from_slice(simd, &source[1..]);
            let low = S::u64s::from_slice(simd, &source[..lanes]);
            claimed &= !funnel(simd, high, low, S::u64s::splat(simd, lag.bits.into()));
        }
        claimed.store_slice(&mut plane[at..at + lanes]);
        (unclaimed ^ claimed).store_slice(free);
    }
}

#[inline(always)]
fn fill_words(short: &[u32], long: &[Lag], plane: &mut [u64], free: &mut [u64]) {
    let start = plane.len() - free.len();
    let rounds = short.first().map_or(0, |a| 63 / a);
    let short_mask = short.iter().fold(0, |mask, s| mask | 1 << s);
    let mut previous = plane[start - 1];
    for (free, at) in free.iter_mut().zip(start..) {
        let mut open = *free;
        for lag in long {
            let (high, low) = (plane[at - lag.words], plane[at - lag.words - 1]);
            open &= !(high << lag.bits | low >> 1 >> lag.back);
        }
        for s in short {
            open &= !(previous >> (64 - s));
        }
        previous = match *short {
            [] => open,
            [a] => settle_by_doubling(open, a),
            [a, ..] if a >= ROUNDS_FROM => settle_in_rounds(open, short, rounds),
            _ => settle_bit_by_bit(open, short_mask),
        };
        plane[at] = previous;
        *free ^= previous;
    }
}

/// Solves x[n] = open[n] and not x[n - a], as x[n] = open[n] and (not open[n - a] or x[n - 2a]):
/// a carry chain, which doubling steps resolve as in an adder.
#[inline(always)]
pub(super) fn settle_by_doubling<W>(mut open: W, a: u32) -> W
where
    W: Copy + BitAnd<Output = W> + BitOr<Output = W> + Not<Output = W> + Shl<u32, Output = W>,
{
    let mut claimed = open & !(open << a);
    let mut reach = 2 * a;
    while reach < 64 {
        claimed = claimed | (open & claimed << reach);
        open = open & open << reach;
        reach *= 2;
    }
    claimed
}

/// Computes a word that depends on its own bits, by applying the rule to it again and again. If the
/// smallest move is a, each round makes a further a bits right.
#[inline(always)]
fn settle_in_rounds(open: u64, short: &[u32], rounds: u32) -> u64 {
    let mut claimed = open;
    for _ in 0..rounds {
        claimed = short.iter().fold(open, |next, s| next & !(claimed << s));
    }
    claimed
}

#[inline(always)]
fn settle_bit_by_bit(mut open: u64, short_mask: u64) -> u64 {
    let mut claimed = 0;
    while open != 0 {
        let lowest = open.trailing_zeros();
        claimed |= 1 << lowest;
        open &= !((short_mask | 1) << lowest);
    }
    claimed
}
