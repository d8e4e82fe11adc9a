//! Playing one set from heap 0, a run of equal values at a time. Where the runs are short and the
//! way is long, the player leaps ahead with [planes](crate::planes) of bits.

use std::collections::VecDeque;

use crate::fault::{Budget, Fault};
use crate::planes::{self, Planes};
use crate::rule::{NOWHERE, Rule};

/// The most runs that the largest move may reach back over.
const MOST_RUNS_KEPT: usize = 1 << 21;
/// A leap passes between so many windows of max(S) heaps. Shorter ones do not pay for their start, and
/// during longer ones the runs may have become long.
const WINDOWS_A_LEAP: [i128; 2] = [16, 1024];

/// Consecutive moves, and the runs that they reach.
#[derive(Clone)]
struct Interval {
    smallest: i128,
    largest: i128,
    /// The runs that the largest and the smallest move reach, counted from the first of all.
    oldest: usize,
    newest: usize,
}

#[derive(Clone)]
pub(crate) struct Player<'a> {
    moves: &'a [u64],
    /// With more recent runs than this, planes are the quicker way.
    runs_to_leap: usize,
    intervals: Vec<Interval>,
    rule: Rule,
    /// The value of each recent run, and the heap after it. The last ends where play stands.
    runs: VecDeque<(u32, i128)>,
    /// How many earlier runs have been dropped.
    forgotten: usize,
    /// For each value, how many of the runs that the intervals reach have it.
    reached: Vec<u32>,
    /// All values below this one are reached.
    least_missing: usize,
    /// How often the value has changed from one heap to the next.
    pub(crate) changes: u128,
}

impl<'a> Player<'a> {
    /// The `moves` are ascending, positive and not empty.
    pub(crate) fn new(moves: &'a [u64], rule: Rule) -> Self {
        let interval = |moves: &[u64]| {
            let (smallest, largest) = (moves[0].into(), moves[moves.len() - 1].into());
            Interval { smallest, largest, oldest: 0, newest: 0 }
        };
        let intervals: Vec<_> = moves.chunk_by(|low, high| high - low == 1).map(interval).collect();
        let words = usize::try_from(moves[moves.len() - 1].div_ceil(64)).unwrap_or(usize::MAX);
        let steps = planes::steps_a_word(moves, rule.top_value(moves.len())).saturating_mul(words);
        Self {
            moves,
            runs_to_leap: steps / intervals.len(),
            intervals,
            rule,
            runs: [(NOWHERE, 0)].into(),
            forgotten: 0,
            reached: vec![0; moves.len() + 1],
            least_missing: 0,
            changes: 0,
        }
    }

    /// Plays the heaps before `end`, and returns the value of the last.
    pub(crate) fn play_to(&mut self, end: i128, budget: &Budget) -> Result<u32, Fault> {
        loop {
            let last = self.runs.len() - 1;
            let (last_value, heap) = self.runs[last];
            if heap >= end {
                return Ok(last_value);
            }
            if self.runs.len() > self.runs_to_leap && self.leap(heap, end, budget)? {
                continue;
            }
            let until = self.reach_from(heap).min(end);
            let present =
                self.reached[self.least_missing..].iter().take_while(|&&runs| runs > 0).count();
            budget.spend(self.intervals.len().max(present))?;
            self.least_missing += present;
            let has_option = heap >= self.intervals[0].smallest;
            let value = self.rule.value_from_mex(has_option, self.least_missing as u32);
            if value == last_value {
                self.runs[last].1 = until;
            } else {
                self.runs.push_back((value, until));
                self.changes += 1;
            }
            self.forget_old_runs()?;
        }
    }

    /// Plays on from `heap` with planes, if `end` is far enough. Returns whether it did.
    fn leap(&mut self, heap: i128, end: i128, budget: &Budget) -> Result<bool, Fault> {
        let largest = self.moves[self.moves.len() - 1];
        let [fewest, most] = WINDOWS_A_LEAP.map(|windows| windows * i128::from(largest.max(64)));
        if heap < largest.into() || end - heap < fewest {
            return Ok(false);
        }
        let mut run = self.runs.len() - 1;
        let latest_first = (heap - i128::from(largest)..heap).rev().map(|heap| {
            run -= usize::from(run > 0 && heap < self.runs[run - 1].1);
            self.runs[run].0
        });
        let words = (end - heap).min(most) / 64;
        let mut planes =
            Planes::new(self.moves, self.rule.top_value(self.moves.len()), latest_first);
        planes.play(words as usize, budget)?;

        *self = Self {
            changes: self.changes + u128::from(planes.changes),
            ..Self::new(self.moves, self.rule)
        };
        self.runs.clear();
        for (after, value) in (heap + 64 * words - i128::from(largest) + 1..).zip(planes.window()) {
            match self.runs.back_mut() {
                Some((last, end)) if *last == value => *end = after,
                _ => self.runs.push_back((value, after)),
            }
        }
        // Every interval starts anew at the first run.
        self.reached[self.runs[0].0 as usize] = self.intervals.len() as u32;
        Ok(true)
    }

    /// Brings `reached` up to date for `heap`. Returns the first heap from which an end of an
    /// interval reaches another run. Until then all heaps have options of the same values.
    fn reach_from(&mut self, heap: i128) -> i128 {
        let (run, mut until) = (|place: usize| self.runs[place - self.forgotten], i128::MAX);
        for Interval { smallest, largest, oldest, newest } in &mut self.intervals {
            while run(*newest).1 <= heap - *smallest {
                *newest += 1;
                self.reached[run(*newest).0 as usize] += 1;
            }
            while run(*oldest).1 <= heap - *largest {
                let value = run(*oldest).0 as usize;
                // The heaps below 0 have no value.
                if let Some(runs) = self.reached.get_mut(value) {
                    *runs -= 1;
                    if *runs == 0 {
                        self.least_missing = self.least_missing.min(value);
                    }
                }
                *oldest += 1;
            }
            until = until.min(run(*newest).1 + *smallest).min(run(*oldest).1 + *largest);
        }
        until
    }

    fn forget_old_runs(&mut self) -> Result<(), Fault> {
        while self.forgotten < self.intervals[self.intervals.len() - 1].oldest {
            self.runs.pop_front();
            self.forgotten += 1;
        }
        if self.runs.len() > MOST_RUNS_KEPT { Err(Fault::TooLong) } else { Ok(()) }
    }

    /// The window at `heap`: the values of max(S) heaps from there on, which decide all later ones.
    /// Each run comes with its end, counted from `heap`. Play must not have passed the window.
    pub(crate) fn window(&mut self, heap: i128, budget: &Budget) -> Result<Vec<(u32, u64)>, Fault> {
        self.play_to(heap + self.intervals[self.intervals.len() - 1].largest, budget)?;
        let inside = self.runs.iter().filter(|&&(_, end)| end > heap);
        Ok(inside.map(|&(value, end)| (value, (end - heap) as u64)).collect())
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use sprague_core::{Convention, Measure, Question, Silent, SubtractionSet, plain};

    use super::*;

    #[test]
    fn leaps_give_the_plain_values_and_count_their_changes() {
        let (mut rng, mut leaping) = (Rng::with_seed(1), 0);
        for round in 0..200 {
            let largest = [9, 70, 200][round % 3];
            let moves: Vec<_> = (0..rng.usize(1..6)).map(|_| rng.u64(1..=largest)).collect();
            let set = SubtractionSet::new(moves).unwrap();
            let measure = [Measure::Nim, Measure::Outcome][round % 2];
            let convention = [Convention::Normal, Convention::Misere][round / 2 % 2].clone();
            let rule = Rule::new(measure, &convention).unwrap();
            let question =
                Question::new(set.clone()).with_measure(measure).with_convention(convention);
            let truth = plain::values(&question, 20_000).unwrap();
            let [mut leaper, mut walker] = [0; 2].map(|_| Player::new(set.moves(), rule));
            walker.runs_to_leap = usize::MAX;
            leaper.runs_to_leap *= usize::from(rng.bool());
            let [leaps, walks] = [0; 2].map(|_| Budget::new(1 << 24, &Silent));
            for end in [rng.usize(1..9000), rng.usize(9000..19_000), 19_500, 20_000] {
                let value = leaper.play_to(end as i128, &leaps).unwrap();
                assert_eq!(u64::from(value), truth[end - 1], "{question:?} at {end}");
                let runs = truth[..end].chunk_by(|x, y| x == y).count();
                assert_eq!(leaper.changes, runs as u128, "{question:?} at {end}");
                assert_eq!(walker.play_to(end as i128, &walks), Ok(value));
            }
            assert_eq!(leaper.window(25_000, &leaps), walker.window(25_000, &walks));
            leaping += usize::from(leaps.left() > walks.left());
        }
        assert!(leaping > 80, "{leaping}");
    }
}
