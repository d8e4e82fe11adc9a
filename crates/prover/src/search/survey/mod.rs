//! The whole sequence of one set with huge moves, which can then be read at any heap.
//!
//! The [`tape`] plays the game, and leaps over long stretches that repeat a short word. Where these
//! stretches come back round after round, with lengths in [`progression`], the survey jumps to the last
//! such round. The [`history`] keeps it all. Nothing here counts as proved: it only makes guesses for
//! the checker.

mod history;
pub(super) mod letters;
mod progression;
mod tape;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::collections::HashMap;
use std::ops::Range;

use sprague_core::{Cancelled, Progress};

use super::Prover;
use history::{History, Segment};
use progression::Finding;
use tape::{Tape, Words};

/// A stretch that repeats a word is leapt over from one of these lengths on. The first suits most sets.
/// The second is quicker for short words, and the third is for words that hold long stretches themselves.
const SHORTEST_BANDS: [usize; 3] = [512, 32, 8192];
/// The most stretches that the largest move may reach over, and that may be kept in all.
const MOST_IN_A_WINDOW: usize = 1 << 13;
const MOST_STRETCHES: usize = 1 << 20;
/// A look for a progression takes a step for so many stretches.
const STRETCHES_LOOKED_AT_A_STEP: usize = 16;

/// Why a survey ends early.
#[derive(Debug)]
pub(super) enum Halt {
    GaveUp,
    Cancelled(Cancelled),
}

/// The steps that are left.
pub(super) struct Work<'a> {
    pub(super) steps: Cell<u64>,
    pub(super) progress: &'a dyn Progress,
}

impl Work<'_> {
    fn spend(&self, steps: usize) -> Result<(), Halt> {
        let before = self.steps.replace(self.steps.get().saturating_sub(steps as u64));
        if before >> 14 != self.steps.get() >> 14 {
            self.progress.advance(0).map_err(Halt::Cancelled)?;
        }
        if self.steps.get() == 0 { Err(Halt::GaveUp) } else { Ok(()) }
    }
}

/// The sequence of one set, up to the end of its first period at least.
pub(super) struct Survey {
    history: History,
    words: Words,
    pub(super) preperiod: i128,
    pub(super) period: i128,
}

/// A survey that is under way. It can go on after its steps have run out.
pub(super) struct Surveyor {
    tape: Tape,
    history: History,
    /// How many stretches at the start of the tape are in the history already.
    recorded: usize,
    /// How many stretches the tape must have for the next look for a progression.
    next_look: usize,
    /// The window at the end of each drift, and the heap after it.
    landings: HashMap<Vec<(u32, i128)>, i128>,
    /// Heaps that repeat for ever, once they are found.
    cycle: Option<Range<i128>>,
    /// Whether more steps would be of no use.
    pub(super) is_over: bool,
}

impl Surveyor {
    /// Several surveyors of one set, each for other kinds of sequences. The most useful comes first.
    pub(super) fn all(prover: &Prover, moves: &[u64]) -> [Self; SHORTEST_BANDS.len()] {
        SHORTEST_BANDS.map(|shortest_band| Self {
            tape: Tape::new(prover, moves, shortest_band),
            history: History::default(),
            recorded: 1,
            next_look: 0,
            landings: HashMap::new(),
            cycle: None,
            is_over: false,
        })
    }

    /// Plays until the sequence repeats.
    pub(super) fn go_on(&mut self, work: &Work) -> Result<Survey, Halt> {
        while self.cycle.is_none() && !self.is_over {
            let stretches = self.tape.closed().len();
            if stretches >= self.next_look {
                work.spend(stretches / STRETCHES_LOOKED_AT_A_STEP)?;
                self.cycle = self.look();
            } else {
                self.cycle = self.tape.advance();
                self.is_over = self.tape.is_overgrown();
                work.spend(self.tape.cost_of_advancing())?;
            }
        }
        let Range { start, end } = self.cycle.clone().ok_or(Halt::GaveUp)?;
        self.record_tape();
        let preperiod =
            self.history.start_of_repeating(start, end - start, self.tape.words(), work)?;
        self.is_over = true;
        let (history, words) = (std::mem::take(&mut self.history), self.tape.words().clone());
        Ok(Survey { history, words, preperiod, period: end - start })
    }

    fn record_tape(&mut self) {
        self.history.push(Segment::of(&self.tape.closed()[self.recorded..]));
        self.recorded = self.tape.closed().len();
    }

    /// Looks whether the last stretches are in progression, and if so jumps to where that ends.
    /// Returns the heaps of a cycle, once there is one.
    fn look(&mut self) -> Option<Range<i128>> {
        let (stretches, window) = (self.tape.closed().len(), self.tape.stretches_in_window());
        self.next_look = stretches + stretches / 8 + 4;
        self.is_over |=
            window > MOST_IN_A_WINDOW || self.history.size() + stretches > MOST_STRETCHES;
        let drift = match progression::find(&self.tape, window)? {
            Finding::Cycle(heaps) => return Some(heaps),
            Finding::Drift(drift) => drift,
        };
        let Some(end) = drift.end() else {
            self.is_over = true;
            return None;
        };
        let window = drift.last_stretches(self.tape.largest_move())?;
        self.record_tape();
        self.history.push(drift);
        let key = window.iter().map(|stretch| (stretch.word, stretch.heaps)).collect();
        (self.recorded, self.next_look) = (window.len(), 2 * window.len());
        self.tape.restart(window);
        self.landings.insert(key, end).map(|earlier| earlier..end)
    }
}

impl Survey {
    /// Finds the first drift that has at least `fewest` rounds within `heaps`. Returns the heaps of
    /// `shown` consecutive rounds near the middle of those, and the heaps of all those rounds.
    pub(super) fn next_drift(
        &self,
        heaps: &Range<i128>,
        fewest: i128,
        shown: i128,
    ) -> Option<[Range<i128>; 2]> {
        self.history.segments_within(heaps).find_map(|drift| {
            let (first, last) = (drift.round_at(heaps.start) + 1, drift.round_at(heaps.end));
            // Patterns change at simple fractions of a drift, such as its very middle. So the
            // rounds are taken 41/97 of the way along, which is near no such fraction.
            let middle = first + (last - first - shown) / 97 * 41;
            let heap = |round: i128| drift.start_of_round(round);
            (last - first >= fewest)
                .then(|| [heap(middle)..heap(middle + shown), heap(first)..heap(last)])
        })
    }

    /// Tells the `listener` the values of `heaps`. Each call has a word, and the number of heaps for
    /// which the word repeats.
    pub(super) fn read(
        &self,
        heaps: Range<i128>,
        work: &Work,
        mut listener: impl FnMut(&[u8], i128) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let mut heap = heaps.start;
        for stretch in self.history.stretches_from(heap) {
            if heap >= heaps.end {
                break;
            }
            let (letters, end) = (&self.words[stretch.word as usize], stretch.end().min(heaps.end));
            work.spend(1 + letters.len() / 32)?;
            if heap == stretch.start {
                listener(letters, end - heap)?;
            } else {
                let (before, after) = letters.split_at(stretch.phase(heap, letters));
                listener(&[after, before].concat(), end - heap)?;
            }
            heap = end;
        }
        Ok(())
    }
}
