//! Noticing that the last stretches of a tape come in rounds, and working out how long that goes on.
//!
//! Suppose that each stretch changes its length by a fixed amount from one round to the next. Cut a
//! round wherever a stretch ends, and wherever a move reaches the end of one. Between two such cuts the
//! same words lie against each other in every round. So the rounds go on until two cuts meet.

use std::ops::Range;

use num_integer::Integer;

use super::history::Segment;
use super::tape::{Stretch, Tape};

/// Fewer rounds are played through, since they may be part of a longer round.
const FEWEST_ROUNDS: i128 = 256;
/// So many stretches must have been seen in three rounds, and the others in two.
const SEEN_THRICE: usize = 8;

pub(super) enum Finding {
    /// These heaps repeat for ever.
    Cycle(Range<i128>),
    /// The stretches that come next.
    Drift(Segment),
}

/// The last stretches of a tape, as rounds of some width.
struct Rounds<'a> {
    tape: &'a Tape,
    stretches: &'a [Stretch],
    width: usize,
}

/// What the narrowest rounds show that last for long. The largest move reaches over a `window` of stretches.
pub(super) fn find(tape: &Tape, window: usize) -> Option<Finding> {
    let (all, mut width) = (tape.closed(), 1);
    while 2 * width + SEEN_THRICE <= all.len() {
        let count = in_progression(tape, width);
        if count >= (2 * width + SEEN_THRICE).max(window + width) {
            let found = Rounds { tape, stretches: &all[all.len() - count..], width }.finding();
            if found.is_some() {
                return found;
            }
            // Wider rounds within these stretches would end as soon.
            width = width.max((count - SEEN_THRICE) / 2);
        }
        width += 1;
    }
    None
}

/// How many of the last stretches are in progression, as rounds of a `width`.
fn in_progression(tape: &Tape, width: usize) -> usize {
    let all = tape.closed();
    let is_alike = |late: usize| all[late].word == all[late - width].word;
    let change = |late: usize| all[late].heaps - all[late - width].heaps;
    let last = all.len() - SEEN_THRICE..all.len();
    if !last.rev().all(|late| is_alike(late) && change(late) == change(late - width)) {
        return 0;
    }
    let goes_on = |&late: &usize| {
        is_alike(late)
            && match all.get(late + width) {
                Some(_) => change(late) == change(late + width),
                None => change(late) == 0 || change(late) % tape.word(all[late]).len() as i128 == 0,
            }
    };
    width + (width..all.len()).rev().take_while(goes_on).count()
}

impl Rounds<'_> {
    /// What a round adds to the length of the stretch at a `place`.
    fn change(&self, place: usize) -> i128 {
        let late = if place < self.width { place + self.width } else { place };
        self.stretches[late].heaps - self.stretches[late - self.width].heaps
    }

    fn finding(&self) -> Option<Finding> {
        let (stretches, first) = (self.stretches, self.stretches.len() - self.width);
        let end = stretches[stretches.len() - 1].end();
        if (first..stretches.len()).all(|place| self.change(place) == 0) {
            let start = stretches[first - self.width].start;
            return Some(Finding::Cycle(start..start + (end - stretches[first].start)));
        }
        let mut count = self.further_stretches()?;
        // The tape can go on after a band, but loose letters may be the start of one.
        let last = stretches[first + ((count - 1) % self.width as i128) as usize];
        count -= i128::from(last.heaps <= self.tape.word(last).len() as i128);
        let next = (first..stretches.len()).map(|place| {
            let (stretch, change) = (stretches[place], self.change(place));
            (stretch.word, stretch.heaps + change, change)
        });
        Some(Finding::Drift(Segment::new(end, next, count)))
    }

    /// How many more stretches follow the pattern, if they make enough rounds. That number does not depend
    /// on where the rounds were taken to start, so a drift that comes again also ends in the same place.
    fn further_stretches(&self) -> Option<i128> {
        let (stretches, width) = (self.stretches, self.width as i128);
        let first = stretches.len() - self.width;
        // For each stretch, what a round adds to its start. After those comes the same for the last end.
        let mut slopes = vec![0];
        (0..stretches.len()).for_each(|place| slopes.push(slopes[place] + self.change(place)));
        // A cut is a heap, and what a round adds to it. A cursor is a move, and the stretch that it reaches.
        let mut cut = (stretches[first].start, slopes[first]);
        let mut cursors = Vec::new();
        for s in [0].into_iter().chain(self.tape.moves()) {
            let has_started = |&place: &usize| (stretches[place].start + s, slopes[place]) <= cut;
            cursors.push((s, (0..=first).rfind(has_started)?));
        }
        // The words may lie against each other in a new way in each of so many `phases`. The rounds
        // that are `known` must have shown them all.
        let mut known =
            ((stretches.len() - (first - cursors[cursors.len() - 1].1)) / self.width) as i128;
        let (mut phases, mut count) = (1, i128::MAX);
        while cursors[0].1 < stretches.len() {
            let end = |&(s, place): &(i128, usize)| (stretches[place].end() + s, slopes[place + 1]);
            let ending = (0..cursors.len()).min_by_key(|&cursor| end(&cursors[cursor]))?;
            let next = end(&cursors[ending]);
            let (gap, growth) = (next.0 - cut.0, next.1 - cut.1);
            if growth < 0 {
                // Once the gap has closed, its end lies in earlier stretches. So the round before is the last.
                let rounds = Integer::div_floor(&(gap - 1), &-growth) - 1;
                (rounds >= FEWEST_ROUNDS).then_some(())?;
                count = count.min((cursors[0].1 - first) as i128 + rounds * width);
            }
            let mut period = 1;
            for &(_, place) in &cursors {
                let size = self.tape.word(stretches[place]).len() as i128;
                if size > 1 && stretches[place].heaps > size {
                    period = period.lcm(&size);
                    phases = phases.lcm(&(size / size.gcd(&(cut.1 - slopes[place]))));
                    (period < 1 << 32).then_some(())?;
                }
            }
            // While a gap was short, it did not show all that can happen in it.
            if growth > 0 {
                known = known.min(Integer::div_floor(&(gap - period), &growth) + 1);
            }
            (phases <= known).then_some(())?;
            (cut, cursors[ending].1) = (next, cursors[ending].1 + 1);
        }
        (count < i128::MAX).then_some(count)
    }
}
