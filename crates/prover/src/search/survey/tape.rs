//! Playing a game into *stretches*, each of which repeats one word.
//!
//! Values are gathered as loose letters. Once the last of those repeat a short word, they become a
//! *band*. While every move reads from a band, nothing new can happen after one common period of their
//! words. So the tape leaps to the heap at which the first of those bands ends.

use std::mem::take;
use std::ops::Range;

use indexmap::IndexSet;
use num_integer::Integer;
use sprague_core::{Convention, Measure};

use super::letters::{agreeing, period_among, repeat_into, root, take_back};
use crate::search::Prover;

/// The letter of the heaps below 0, which are no options.
const NOWHERE: u8 = 63;
/// The most loose letters that are computed at a time.
const CHUNK: usize = 128;
/// A band repeats its word at least so often.
const FEWEST_REPEATS: usize = 4;
/// About so many letters take as long as one step of the search.
const LETTERS_A_STEP: usize = 24;
/// The most loose letters in a row, and in all different words together.
const MOST_LOOSE: usize = 1 << 20;
const MOST_LETTERS: usize = 1 << 26;

/// All different words. A stretch knows its word by the place in this list.
pub(super) type Words = IndexSet<Box<[u8]>, foldhash::fast::FixedState>;

/// Heaps whose values repeat a word. Loose letters are a stretch that has its word just once.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stretch {
    pub(super) word: u32,
    pub(super) start: i128,
    pub(super) heaps: i128,
}

impl Stretch {
    pub(super) fn end(self) -> i128 {
        self.start + self.heaps
    }

    /// Where one of its heaps stands in its `word`.
    pub(super) fn phase(self, heap: i128, word: &[u8]) -> usize {
        phase(heap - self.start, word)
    }
}

/// No stretch is longer than a few moves, so 64 bits hold the `offset`.
fn phase(offset: i128, word: &[u8]) -> usize {
    (offset as u64 % word.len() as u64) as usize
}

pub(super) struct Tape {
    /// Each move, with the place of the stretch that it reached last.
    moves: Vec<(i128, usize)>,
    top_value: u8,
    is_misere: bool,
    shortest_band: usize,
    words: Words,
    letters: usize,
    closed: Vec<Stretch>,
    /// The loose letters after the closed stretches, or the word of a band that may still grow.
    open: Vec<u8>,
    is_band: bool,
    /// The first heap that has no value yet.
    now: i128,
    /// The values that were computed last, and for each move in turn those of their options.
    values: Vec<u8>,
    options: Vec<u8>,
}

impl Tape {
    /// A tape that has one stretch, for the heaps below 0. `shortest_band` is a power of 2.
    pub(super) fn new(prover: &Prover, moves: &[u64], shortest_band: usize) -> Self {
        let largest = i128::from(moves[moves.len() - 1]);
        Self {
            moves: moves.iter().map(|&s| (s.into(), 0)).collect(),
            top_value: if prover.measure == Measure::Nim { u8::MAX } else { 1 },
            is_misere: prover.convention == Convention::Misere,
            shortest_band,
            words: Words::from_iter([[NOWHERE].into()]),
            letters: 0,
            closed: vec![Stretch { word: 0, start: -largest, heaps: largest }],
            open: Vec::new(),
            is_band: false,
            now: 0,
            values: Vec::new(),
            options: Vec::new(),
        }
    }

    /// Forgets all heaps, and goes on after the stretches of a `window`.
    pub(super) fn restart(&mut self, window: Vec<Stretch>) {
        self.closed = window;
        (self.now, self.is_band) = (self.open_start(), false);
        self.open.clear();
        self.moves.iter_mut().for_each(|(_, place)| *place = 0);
    }

    pub(super) fn closed(&self) -> &[Stretch] {
        &self.closed
    }

    pub(super) fn moves(&self) -> impl Iterator<Item = i128> {
        self.moves.iter().map(|&(s, _)| s)
    }

    pub(super) fn largest_move(&self) -> i128 {
        self.moves[self.moves.len() - 1].0
    }

    pub(super) fn word(&self, stretch: Stretch) -> &[u8] {
        &self.words[stretch.word as usize]
    }

    pub(super) fn words(&self) -> &Words {
        &self.words
    }

    /// Over how many stretches the largest move reaches from the end of the closed ones.
    pub(super) fn stretches_in_window(&self) -> usize {
        let first = self.open_start() - self.largest_move();
        self.closed.len() - self.closed.partition_point(|stretch| stretch.end() <= first)
    }

    pub(super) fn is_overgrown(&self) -> bool {
        self.open.len() > MOST_LOOSE || self.letters > MOST_LETTERS
    }

    /// The steps that the last [`advance`](Self::advance) took.
    pub(super) fn cost_of_advancing(&self) -> usize {
        self.moves.len() / 2 + 1 + self.values.len() / LETTERS_A_STEP
    }

    /// Computes some more heaps. If a band turns out to go on for ever, it is closed, and the heaps
    /// of its first word are returned.
    pub(super) fn advance(&mut self) -> Option<Range<i128>> {
        self.seek();
        if self.reads_itself() && self.is_band && self.is_steady() {
            let Some(room) = self.room() else {
                let start = self.open_start();
                let cycle = start..start + self.open.len() as i128;
                self.close(self.now);
                return Some(cycle);
            };
            self.now += room;
            self.seek();
        }
        let room = self.room().unwrap_or(i128::MAX);
        if let Some(period) = self.period_of_band(room) {
            self.compute(period);
            self.append_band(room);
        } else {
            self.compute(room.min(CHUNK as i128) as usize);
            self.append_letters();
        }
        None
    }

    fn open_start(&self) -> i128 {
        self.closed[self.closed.len() - 1].end()
    }

    /// The word and the heaps of the stretch at a `place`. The open one comes after the closed ones.
    fn stretch(&self, place: usize) -> (&[u8], Range<i128>) {
        match self.closed.get(place) {
            Some(&stretch) => (self.word(stretch), stretch.start..stretch.end()),
            None => (&self.open, self.open_start()..self.now),
        }
    }

    /// Finds the stretch that each move reaches from the next heap.
    fn seek(&mut self) {
        for (s, place) in &mut self.moves {
            while self.closed.get(*place).is_some_and(|stretch| stretch.end() <= self.now - *s) {
                *place += 1;
            }
        }
    }

    /// Whether the smallest move reaches the open stretch.
    fn reads_itself(&self) -> bool {
        self.moves[0].1 == self.closed.len()
    }

    /// How many heaps it takes until a move leaves the closed stretch that it reaches.
    fn room(&self) -> Option<i128> {
        let room = |&(s, place): &(i128, usize)| Some(self.closed.get(place)?.end() + s - self.now);
        self.moves.iter().filter_map(room).min()
    }

    /// The least multiple of `period` that is a period of every word that a move reaches.
    fn common_period(&self, period: usize) -> usize {
        self.moves.iter().fold(period, |period, &(_, place)| {
            let size = self.stretch(place).0.len();
            if period.is_multiple_of(size) {
                period
            } else {
                (period / period.gcd(&size)).saturating_mul(size)
            }
        })
    }

    /// Whether the open band and those that the moves reach have lasted for a common period of their words.
    fn is_steady(&self) -> bool {
        let lasted =
            self.moves.iter().map(|&(s, place)| self.now - s - self.stretch(place).1.start);
        lasted.fold(self.now - self.open_start(), i128::min)
            >= self.common_period(self.open.len()) as i128
    }

    /// A period of the next so many heaps, if the moves alone show that they make a band.
    fn period_of_band(&self, room: i128) -> Option<usize> {
        let may_be_band = room >= self.shortest_band as i128 && !self.reads_itself();
        (may_be_band.then(|| self.common_period(1)))
            .filter(|&period| period <= MOST_LOOSE && (FEWEST_REPEATS * period) as i128 <= room)
    }

    /// Computes the values of so many heaps, from all of which each move reaches the same stretch.
    fn compute(&mut self, count: usize) {
        let (mut options, mut values) = (take(&mut self.options), take(&mut self.values));
        options.clear();
        for &(s, place) in &self.moves {
            let (word, heaps) = self.stretch(place);
            repeat_into(&mut options, word, phase(self.now - s - heaps.start, word), count);
        }
        values.clear();
        if self.now < self.moves[0].0 {
            values.resize(count, self.is_misere.into());
        } else if self.reads_itself() {
            self.compute_in_turn(&options, count, &mut values);
        } else {
            // Each pass raises a value for as long as it finds it among the options.
            values.resize(count, 0);
            for _ in 0..self.moves.len().min(self.top_value.into()) {
                for of_move in options.chunks_exact(count) {
                    values.iter_mut().zip(of_move).for_each(|(x, y)| *x += u8::from(x == y));
                }
            }
            for value in &mut values {
                *value = self.top_value.min(*value);
            }
        }
        (self.options, self.values) = (options, values);
    }

    /// The same where short moves reach the new heaps themselves. Their `options` are right only up to there.
    fn compute_in_turn(&self, options: &[u8], count: usize, values: &mut Vec<u8>) {
        let short: Vec<_> =
            self.moves().take_while(|&s| s < count as i128).map(|s| s as usize).collect();
        // For each heap, a bit for each value that an option has.
        let mut seen = vec![0u64; count];
        for (of_move, s) in options.chunks_exact(count).zip(self.moves()) {
            let old = &of_move[..s.min(count as i128) as usize];
            seen.iter_mut().zip(old).for_each(|(seen, option)| *seen |= 1 << option);
        }
        for heap in 0..count {
            let value = self.top_value.min(seen[heap].trailing_ones() as u8);
            for later in short.iter().map(|s| heap + s).take_while(|&later| later < count) {
                seen[later] |= 1 << value;
            }
            values.push(value);
        }
    }

    /// Lets the open band take as many as it can of so many `heaps` that repeat a `word`, and closes
    /// it if some are left. Returns how many it took.
    fn extend_band(&mut self, word: &[u8], heaps: i128) -> i128 {
        let band = (&self.open[..], phase(self.now - self.open_start(), &self.open));
        let taken = agreeing(band, (word, 0), heaps);
        self.now += taken;
        if taken < heaps {
            self.close(self.now);
        }
        taken
    }

    /// Appends so many `heaps` that repeat the values that were computed last.
    fn append_band(&mut self, heaps: i128) {
        let mut word = self.values[..root(&self.values)].to_vec();
        let taken = if self.is_band { self.extend_band(&word, heaps) } else { 0 };
        if taken < heaps {
            let turn = phase(taken, &word);
            word.rotate_left(turn);
            self.open_band(word);
            self.now += heaps - taken;
        }
    }

    /// Appends the values that were computed last.
    fn append_letters(&mut self) {
        let values = take(&mut self.values);
        let mut rest = &values[..];
        while !rest.is_empty() {
            if self.is_band {
                rest = &rest[self.extend_band(rest, rest.len() as i128) as usize..];
            } else {
                let taken =
                    rest.len().min(self.shortest_band - self.open.len() % self.shortest_band);
                self.open.extend(rest.split_off(..taken).unwrap_or_default());
                self.now += taken as i128;
                self.find_band();
            }
        }
        self.values = values;
    }

    /// If a power of 2 divides the number of loose letters, looks whether the last so many make a band.
    fn find_band(&mut self) {
        let loose = &self.open;
        let spans = std::iter::successors(Some(self.shortest_band), |span| Some(2 * span));
        let period = spans.take_while(|&span| loose.len().is_multiple_of(span)).find_map(|span| {
            // A period of half the length would have shown in half the span.
            let longest = span / FEWEST_REPEATS;
            let shortest = if span == self.shortest_band { 1 } else { longest / 2 + 1 };
            period_among(&loose[loose.len() - span..], shortest..=longest)
        });
        if let Some(period) = period {
            self.open_band(loose[loose.len() - period..].to_vec());
        }
    }

    /// Opens a band in which `word` starts at the next heap. It takes all the loose letters that it can.
    fn open_band(&mut self, mut word: Vec<u8>) {
        let start = self.now - take_back(&mut self.open, &mut word) as i128;
        if !self.open.is_empty() {
            // A move that reached the loose letters finds the band by its next search.
            self.close(start);
        }
        (self.open, self.is_band) = (word, true);
    }

    /// Closes the open stretch before the heap `end`.
    fn close(&mut self, end: i128) {
        let word = self.words.get_index_of(&self.open[..]).unwrap_or_else(|| {
            self.letters += self.open.len();
            self.words.insert_full(self.open[..].into()).0
        });
        let start = self.open_start();
        self.closed.push(Stretch { word: word as u32, start, heaps: end - start });
        self.open.clear();
        self.is_band = false;
    }
}
