//! Playing one set from heap 0, a run of equal values at a time.

use std::collections::VecDeque;

use crate::fault::{Budget, Fault};
use crate::rule::{NOWHERE, Rule};

/// The most runs that the largest move may reach back over.
const MOST_RUNS_KEPT: usize = 1 << 21;

#[derive(Clone)]
pub(crate) struct Player<'a> {
    /// Ascending, positive and not empty.
    moves: &'a [u64],
    rule: Rule,
    /// The value of each recent run, and the heap after it. The last ends where play stands.
    runs: VecDeque<(u32, i128)>,
    /// For each move, the run that it reaches.
    reached: Vec<usize>,
    options: Vec<u32>,
    /// How often the value has changed from one heap to the next.
    pub(crate) changes: u128,
}

impl<'a> Player<'a> {
    pub(crate) fn new(moves: &'a [u64], rule: Rule) -> Self {
        let (reached, options) = (vec![0; moves.len()], vec![0; moves.len()]);
        Self { moves, rule, runs: [(NOWHERE, 0)].into(), reached, options, changes: 0 }
    }

    /// Plays the heaps before `end`, and returns the value of the last.
    pub(crate) fn play_to(&mut self, end: i128, budget: &Budget) -> Result<u32, Fault> {
        loop {
            let last = self.runs.len() - 1;
            let (last_value, heap) = self.runs[last];
            if heap >= end {
                return Ok(last_value);
            }
            budget.spend(self.moves.len())?;
            // Until one of the moves leaves its run, all heaps have the same options.
            let mut until = end;
            for (place, &s) in self.moves.iter().enumerate() {
                while self.runs[self.reached[place]].1 <= heap - i128::from(s) {
                    self.reached[place] += 1;
                }
                let (option, run_end) = self.runs[self.reached[place]];
                self.options[place] = option;
                until = until.min(run_end + i128::from(s));
            }
            let value = self.rule.value(&self.options);
            if value == last_value {
                self.runs[last].1 = until;
            } else {
                self.runs.push_back((value, until));
                self.changes += 1;
            }
            self.forget_old_runs()?;
        }
    }

    fn forget_old_runs(&mut self) -> Result<(), Fault> {
        let old = self.reached[self.moves.len() - 1];
        for _ in 0..old {
            self.runs.pop_front();
        }
        self.reached.iter_mut().for_each(|run| *run -= old);
        if self.runs.len() > MOST_RUNS_KEPT { Err(Fault::TooLong) } else { Ok(()) }
    }

    /// The window at `heap`: the values of max(S) heaps from there on, which decide all later ones.
    /// Each run comes with its end, counted from `heap`. Play must not have passed the window.
    pub(crate) fn window(&mut self, heap: i128, budget: &Budget) -> Result<Vec<(u32, u64)>, Fault> {
        self.play_to(heap + i128::from(self.moves[self.moves.len() - 1]), budget)?;
        let inside = self.runs.iter().filter(|&&(_, end)| end > heap);
        Ok(inside.map(|&(value, end)| (value, (end - heap) as u64)).collect())
    }
}
