//! Spelling heaps as words with exponents, in a way that depends on their values alone.
//!
//! A long stretch that repeats a word is a *band*. It takes all the heaps that it can, in whole
//! words, and an earlier band has the first choice. What lies between bands is written out.

use std::ops::Range;

use super::survey::letters::{agreeing, repeat_into, root, take_back};
use super::survey::{Halt, Survey, Work};

/// The most letters that are written out in one spelling.
const MOST_LETTERS: usize = 1 << 22;

/// A word, so many times. That is once, unless it is a band.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Power {
    pub(super) word: Vec<u8>,
    pub(super) times: i128,
}

pub(super) struct Speller {
    /// From so many heaps on a stretch is a band.
    long: i128,
    powers: Vec<Power>,
    letters: usize,
    /// What has been written out since the last band.
    loose: Vec<u8>,
    /// The word and the heaps of a band that may still grow.
    band: Option<(Vec<u8>, i128)>,
}

/// Whether `heaps` have the `expected` values, which are words and for how many heaps they repeat.
pub(super) fn agree(
    survey: &Survey,
    heaps: Range<i128>,
    expected: &[(&[u8], i128)],
    work: &Work,
) -> Result<bool, Halt> {
    let (mut place, mut used, mut agrees) = (0, 0, true);
    survey.read(heaps, work, |word, length| {
        let mut done = 0;
        while agrees && done < length {
            let (other, other_length) = expected[place];
            let shared = (length - done).min(other_length - used);
            let phase = |word: &[u8], heap: i128| (heap as u64 % word.len() as u64) as usize;
            agrees =
                agreeing((word, phase(word, done)), (other, phase(other, used)), shared) == shared;
            (done, used) = (done + shared, used + shared);
            if used == other_length {
                (place, used) = (place + 1, 0);
            }
        }
        Ok(())
    })?;
    Ok(agrees)
}

impl Speller {
    fn new(long: i128) -> Self {
        Self { long, powers: Vec::new(), letters: 0, loose: Vec::new(), band: None }
    }

    pub(super) fn spell(
        survey: &Survey,
        heaps: Range<i128>,
        long: i128,
        work: &Work,
    ) -> Result<Vec<Power>, Halt> {
        let mut speller = Self::new(long);
        survey.read(heaps, work, |word, heaps| speller.push(word, heaps))?;
        Ok(speller.finish())
    }

    /// Adds so many `heaps` that repeat `word`.
    fn push(&mut self, word: &[u8], mut heaps: i128) -> Result<(), Halt> {
        let mut word = word.to_vec();
        if let Some((band, length)) = &mut self.band {
            let taken =
                agreeing((band, (*length % band.len() as i128) as usize), (&word, 0), heaps);
            (*length, heaps) = (*length + taken, heaps - taken);
            if heaps == 0 {
                return Ok(());
            }
            let turn = taken as usize % word.len();
            word.rotate_left(turn);
            self.close_band();
        }
        self.letters += if heaps < self.long { heaps as usize } else { word.len() };
        if self.letters > MOST_LETTERS {
            return Err(Halt::GaveUp);
        }
        if heaps < self.long {
            repeat_into(&mut self.loose, &word, 0, heaps as usize);
        } else {
            self.open_band(word, heaps);
        }
        Ok(())
    }

    fn open_band(&mut self, mut word: Vec<u8>, heaps: i128) {
        word.truncate(root(&word));
        let taken = take_back(&mut self.loose, &mut word);
        self.close_loose();
        self.band = Some((word, heaps + taken as i128));
    }

    fn close_band(&mut self) {
        if let Some((word, heaps)) = self.band.take() {
            let size = word.len() as i128;
            self.loose.extend(&word[..(heaps % size) as usize]);
            self.powers.push(Power { word, times: heaps / size });
        }
    }

    fn close_loose(&mut self) {
        if !self.loose.is_empty() {
            self.powers.push(Power { word: std::mem::take(&mut self.loose), times: 1 });
        }
    }

    fn finish(mut self) -> Vec<Power> {
        self.close_band();
        self.close_loose();
        self.powers
    }
}
