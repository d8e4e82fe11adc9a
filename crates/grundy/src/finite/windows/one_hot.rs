//! Lanes of 16 bits that hold one heap each, with the value v as bit v.
//!
//! A heap costs one instruction for each move, whatever the number of values. To compare windows,
//! each value is also written as a code of four bits, and four heaps in a row make a word.

use fearless_simd::{Select, prelude::*};

use super::{Finding, Pack, Sets};

/// The heaps in a word, which are also computed together.
const WORD: usize = 4;
/// A de Bruijn sequence: its 16 left shifts all begin with different groups of four bits.
const DE_BRUIJN: u16 = 0x09af;

/// The lanes for one pack of sets. Heaps are counted from 32 before the origin.
pub(super) struct OneHot<S: Simd> {
    simd: S,
    /// Entry s - 1 is all ones in the lanes whose set has the move s.
    moves: [S::u16s; 32],
    /// How many words cover the largest move of all lanes.
    window: usize,
    values: Vec<S::u16s>,
    /// For each heap the word that ends there, with the latest heap in the highest bits.
    words: Vec<S::u16s>,
    /// Room for the words that stand a period later.
    later: Vec<S::u16s>,
    /// 0 in the lanes that have met a value above 15.
    fits: S::u16s,
    /// The period, the last word with a mismatch, and its bits that differ.
    found: [S::u16s; 3],
}

impl<S: Simd> Pack for OneHot<S> {
    const SETS: usize = S::u16s::LEN;

    #[inline(always)]
    fn run(&mut self, sets: Sets, before: usize, after: usize) {
        let (zero, saved) = (self.splat(0), 32 * (1 + before));
        if self.values.len() < saved + 32 * after {
            self.values.resize(saved + 32 * after, zero);
            self.words.resize(saved + 32 * after, zero);
        }
        self.begin(sets);
        let (mut periods, mut end) = (!zero, 32);
        while end < saved + 32 * after && !periods.simd_eq(!zero).all_false() {
            self.extend(end);
            if end >= saved {
                periods = periods.min(self.first_return(saved, end));
            }
            end += 32;
        }
        let (word, bits) = self.last_mismatch(saved, end, periods);
        self.found = [periods.simd_eq(!zero).select(zero, periods), word, bits];
    }

    #[inline(always)]
    fn finding(&self, lane: usize) -> Finding {
        let [period, word, bits] = self.found.each_ref().map(|lanes| lanes.as_slice()[lane]);
        Finding {
            fits: self.fits.as_slice()[lane] != 0,
            period: period.into(),
            settled: WORD as u32 * (u32::from(word) + 1) - bits.leading_zeros() / 4,
        }
    }
}

impl<S: Simd> OneHot<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        let zero = S::u16s::splat(simd, 0);
        let [values, words, later] = [const { Vec::new() }; 3];
        Self {
            simd,
            moves: [zero; 32],
            window: 0,
            values,
            words,
            later,
            fits: zero,
            found: [zero; 3],
        }
    }

    #[inline(always)]
    fn splat(&self, bits: u16) -> S::u16s {
        S::u16s::splat(self.simd, bits)
    }

    /// The word that ends one heap later than `word`, where that heap has `value`.
    #[inline(always)]
    fn next_word(&self, word: S::u16s, value: S::u16s) -> S::u16s {
        word >> 4 | (value * self.splat(DE_BRUIJN)) & self.splat(0xf000)
    }

    /// For each of 32 bits, all ones in the lanes whose `mask` has it.
    #[inline(always)]
    fn spread(&self, sets: Sets, mask: impl Fn(usize) -> u32) -> [S::u16s; 32] {
        let mut halves = [self.splat(0); 2];
        for lane in 0..sets.indices.len() {
            let mask = mask(lane);
            halves[0].as_mut_slice()[lane] = mask as u16;
            halves[1].as_mut_slice()[lane] = (mask >> 16) as u16;
        }
        let mut spread = [self.splat(0); 32];
        for (bit, lanes) in spread.iter_mut().enumerate() {
            *lanes = self.splat(0) - (halves[bit / 16] >> (bit as u32 % 16) & self.splat(1));
        }
        spread
    }

    /// Loads the moves, and the 32 heaps before the origin.
    #[inline(always)]
    fn begin(&mut self, sets: Sets) {
        let zero = self.splat(0);
        self.moves = self.spread(sets, |lane| sets.moves(lane));
        self.window = 32 / WORD;
        for s in (WORD..32).rev() {
            if !self.moves[s].simd_eq(!zero).all_false() {
                break;
            }
            self.window = s.div_ceil(WORD);
        }
        self.fits = !zero;
        self.values[..32].fill(zero);
        for value in 0..if sets.start_empty() { 0 } else { 2 } {
            let (given, bit) =
                (self.spread(sets, |lane| sets.given(lane, value)), self.splat(1 << value));
            for (back, lanes) in given.into_iter().enumerate() {
                self.values[31 - back] |= lanes & bit;
            }
        }
        let mut word = zero;
        for heap in 0..32 {
            word = self.next_word(word, self.values[heap]);
            self.words[heap] = word;
        }
    }

    /// Computes the 32 heaps from `first` on.
    #[inline(always)]
    fn extend(&mut self, first: usize) {
        let (zero, one) = (self.splat(0), self.splat(1));
        let (mut word, mut fits) = (self.words[first - 1], self.fits);
        for heap in (first..first + 32).step_by(WORD) {
            let past = &self.values[heap - 32..heap];
            let mut seen = [zero; WORD];
            // Moves longer than a word read only heaps that are known.
            for group in 1..self.window.min(32 / WORD) {
                let moves = &self.moves[WORD * group..][..WORD];
                let options = &past[32 - WORD * (group + 1)..][..2 * WORD - 1];
                for (s, &lanes) in moves.iter().enumerate() {
                    for (step, seen) in seen.iter_mut().enumerate() {
                        *seen |= options[WORD - 1 + step - s] & lanes;
                    }
                }
            }
            let (mut recent, mut words) = ([zero; 2 * WORD], [zero; WORD]);
            recent[..WORD].copy_from_slice(&past[32 - WORD..]);
            for (step, mut seen) in seen.into_iter().enumerate() {
                for s in (0..WORD).rev() {
                    seen |= recent[WORD - 1 + step - s] & self.moves[s];
                }
                let mex = !seen & (seen + one);
                (word, fits) = (self.next_word(word, mex), fits.min(mex));
                (recent[WORD + step], words[step]) = (mex, word);
            }
            self.values[heap..][..WORD].copy_from_slice(&recent[WORD..]);
            self.words[heap..][..WORD].copy_from_slice(&words);
        }
        self.fits = fits;
    }

    /// The least shift that carries the window before `saved` onto an equal one that ends in the 32
    /// heaps from `first` on, or all ones.
    #[inline(always)]
    fn first_return(&self, saved: usize, first: usize) -> S::u16s {
        const SHIFTS: usize = 8;
        let zero = self.splat(0);
        let mut shifts = !zero;
        for heap in (first..first + 32).step_by(SHIFTS).rev() {
            let mut changed = [zero; SHIFTS];
            for back in 0..self.window {
                let old = self.words[saved - 1 - WORD * back];
                let new = &self.words[heap - WORD * back..][..SHIFTS];
                for (changed, &new) in changed.iter_mut().zip(new) {
                    *changed |= new ^ old;
                }
            }
            for (step, changed) in changed.into_iter().enumerate().rev() {
                let shift = self.splat((heap + step + 1 - saved) as u16);
                shifts = changed.simd_eq(zero).select(shift, shifts);
            }
        }
        shifts
    }

    /// The last word before `saved` that differs from the heaps a period later, and the bits that
    /// do. Each lane's words are moved by its own period, one binary digit at a time.
    #[inline(always)]
    fn last_mismatch(&mut self, saved: usize, end: usize, periods: S::u16s) -> (S::u16s, S::u16s) {
        let (zero, lags) = (self.splat(0), periods - self.splat(1));
        let (even, low) =
            ((lags & self.splat(1)).simd_eq(zero), (lags & self.splat(2)).simd_eq(zero));
        self.later.clear();
        for &[a, b, c, d] in self.words[WORD..end].as_chunks().0 {
            self.later.push(low.select(even.select(a, b), even.select(c, d)));
        }
        let mut digit = WORD;
        while digit < end - saved {
            let stays = (lags & self.splat(digit as u16)).simd_eq(zero);
            for word in digit / WORD..self.later.len() {
                let target = word - digit / WORD;
                self.later[target] = stays.select(self.later[target], self.later[word]);
            }
            digit *= 2;
        }
        let (mut last, mut bits) = (zero, zero);
        for word in 0..saved / WORD {
            let differences = self.words[WORD * word + WORD - 1] ^ self.later[word];
            let agrees = differences.simd_eq(zero);
            last = agrees.select(last, self.splat(word as u16));
            bits = agrees.select(bits, differences);
        }
        (last, bits)
    }
}
