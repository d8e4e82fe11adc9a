//! Playing one set from heap 0, a run of equal values at a time.

use std::collections::VecDeque;

use crate::fault::{Budget, Fault};
use crate::rule::{NOWHERE, Rule};

/// The most runs that the largest move may reach back over.
const MOST_RUNS_KEPT: usize = 1 << 21;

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
pub(crate) struct Player {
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

impl Player {
    /// The `moves` are ascending, positive and not empty.
    pub(crate) fn new(moves: &[u64], rule: Rule) -> Self {
        let interval = |moves: &[u64]| {
            let (smallest, largest) = (moves[0].into(), moves[moves.len() - 1].into());
            Interval { smallest, largest, oldest: 0, newest: 0 }
        };
        Self {
            intervals: moves.chunk_by(|low, high| high - low == 1).map(interval).collect(),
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
