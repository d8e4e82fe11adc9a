//! Playing a game into *stretches*, each of which repeats one word.
//!
//! Values are computed one by one, and gathered as loose letters. Once the last of those repeat a short
//! word, they become a *band*. While a band is written and every move reads from a band too, nothing
//! new can happen. So the tape leaps to the heap at which the first of those bands ends.

use std::ops::Range;

use indexmap::IndexSet;
use memchr::memmem;
use num_integer::Integer;
use sprague_core::{Convention, Measure};

use crate::search::Prover;

/// The letter of the heaps below 0, which are no options.
const NOWHERE: u8 = 63;
/// So many values are computed at a time.
const CHUNK: usize = 16;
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

    /// The steps that [`advance`](Self::advance) takes.
    pub(super) fn cost_of_advancing(&self) -> usize {
        1 + self.moves.len() / 2
    }

    /// Computes some more heaps. If a band turns out to go on for ever, it is closed, and the heaps
    /// of its first word are returned.
    pub(super) fn advance(&mut self) -> Option<Range<i128>> {
        self.seek();
        if self.is_band && self.is_steady() {
            let reached =
                self.moves.iter().filter_map(|&(s, at)| Some(self.closed.get(at)?.end() + s));
            let Some(first_change) = reached.min() else {
                let start = self.open_start();
                let cycle = start..start + self.open.len() as i128;
                self.close(self.now);
                return Some(cycle);
            };
            self.now = first_change;
            self.seek();
        }
        let values = self.next_values();
        self.append(values);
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

    /// Whether the open band and those that the moves reach have lasted for a common period of their words.
    fn is_steady(&self) -> bool {
        let (mut period, mut lasted) = (self.open.len() as u64, self.now - self.open_start());
        self.moves.iter().all(|&(s, place)| {
            let (word, heaps) = self.stretch(place);
            lasted = lasted.min(self.now - s - heaps.start);
            let size = word.len() as u64;
            if !period.is_multiple_of(size) {
                period = (period / period.gcd(&size)).saturating_mul(size);
            }
            i128::from(period) <= lasted
        })
    }

    fn next_values(&self) -> [u8; CHUNK] {
        // For each heap, a bit for each value that an option has.
        let mut seen = [0u64; CHUNK];
        for &(s, mut place) in &self.moves {
            let (mut rest, mut heap) = (&mut seen[..s.min(CHUNK as i128) as usize], self.now - s);
            while !rest.is_empty() {
                let (word, heaps) = self.stretch(place);
                let (some, mut letter);
                (some, rest) =
                    rest.split_at_mut((heaps.end - heap).min(rest.len() as i128) as usize);
                letter = phase(heap - heaps.start, word);
                for seen in some {
                    *seen |= 1 << word[letter];
                    letter = if letter + 1 == word.len() { 0 } else { letter + 1 };
                }
                (heap, place) = (heaps.end, place + 1);
            }
        }
        let mut values = [0; CHUNK];
        for (heap, seen) in seen.into_iter().enumerate() {
            let near = self.moves().take_while(|&s| s <= heap as i128);
            let seen = near.fold(seen, |seen, s| seen | 1 << values[heap - s as usize]);
            let is_stuck = self.is_misere && seen == 1 << NOWHERE;
            values[heap] =
                if is_stuck { 1 } else { self.top_value.min(seen.trailing_ones() as u8) };
        }
        values
    }

    fn append(&mut self, values: [u8; CHUNK]) {
        let mut rest = &values[..];
        while !rest.is_empty() {
            let taken = if self.is_band {
                let (before, after) =
                    self.open.split_at(phase(self.now - self.open_start(), &self.open));
                let expected = after.iter().chain(before).cycle();
                rest.iter().zip(expected).take_while(|(x, y)| x == y).count()
            } else {
                rest.len().min(self.shortest_band - self.open.len() % self.shortest_band)
            };
            self.now += taken as i128;
            if !self.is_band {
                self.open.extend(&rest[..taken]);
                self.find_band();
            } else if taken < rest.len() {
                self.close(self.now);
            }
            rest = &rest[taken..];
        }
    }

    /// If a power of 2 divides the number of loose letters, looks whether the last so many repeat
    /// a word four times. The band then takes all the loose letters that it can.
    fn find_band(&mut self) {
        let loose = &self.open;
        let spans = std::iter::successors(Some(self.shortest_band), |span| Some(2 * span));
        let period = spans.take_while(|&span| loose.len().is_multiple_of(span)).find_map(|span| {
            let last = &loose[loose.len() - span..];
            let period = 1 + memmem::find(&last[1..], &last[..span - span / 4])?;
            (last[period..] == last[..span - period]).then_some(period)
        });
        let Some(period) = period else { return };
        let pairs = loose.iter().zip(&loose[period..]);
        let start = pairs.clone().rposition(|(x, y)| x != y).map_or(0, |last| last + 1);
        let word = loose[start..start + period].to_vec();
        if start > 0 {
            // A move that reached the loose letters finds the band by its next search.
            self.open.truncate(start);
            self.close(self.open_start() + start as i128);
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
