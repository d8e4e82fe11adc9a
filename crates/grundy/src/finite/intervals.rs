//! Sets that are a few long intervals of moves. See "Intervals" in docs/algorithms.md.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use sprague_core::{Answer, Measure, Periodicity, Progress};

use super::case::{Case, Start};
use super::{BlockList, FiniteSolver, Uncounted, runs};
use crate::SolveError;
use crate::sequence::{Sequence, Staircase};

/// How many runs of each value the intervals reach.
#[derive(Debug)]
pub(super) struct Spans {
    counts: Vec<u32>,
    /// The values below `counts.len()` that they do not reach.
    absent: BTreeSet<u32>,
    top_value: u32,
}

impl Spans {
    /// The value of the heaps that no move may reach.
    pub(super) const NOWHERE: u32 = u32::MAX;

    pub(super) fn new(options: impl Iterator<Item = u32>, measure: Measure) -> Self {
        let top_value = if measure == Measure::Nim { u32::MAX } else { 1 };
        let mut spans = Self { counts: Vec::new(), absent: BTreeSet::new(), top_value };
        options.for_each(|value| spans.gain(value));
        spans
    }

    pub(super) fn mex(&self) -> u32 {
        self.absent.first().map_or(self.counts.len() as u32, |&least| least).min(self.top_value)
    }

    pub(super) fn gain(&mut self, value: u32) {
        if value == Self::NOWHERE {
            return;
        }
        self.absent.extend(self.counts.len() as u32..value);
        self.counts.resize(self.counts.len().max(value as usize + 1), 0);
        self.counts[value as usize] += 1;
        if self.counts[value as usize] == 1 {
            self.absent.remove(&value);
        }
    }

    pub(super) fn lose(&mut self, value: u32) {
        if let Some(count) = self.counts.get_mut(value as usize) {
            *count -= 1;
            self.absent.extend((*count == 0).then_some(value));
        }
    }
}

/// The nim-values in closed form, if the game is one interval under normal or misere play.
fn staircase(ends: &Case) -> Option<Staircase> {
    let &[smallest, largest] = ends.moves else { return None };
    let (smallest, is_misere) = (u128::from(smallest), ends.start == Start::Misere);
    let period = smallest + u128::from(largest);
    (ends.start.scales() && ends.measure == Measure::Nim).then_some(Staircase {
        smallest,
        period,
        is_misere,
    })
}

/// In these methods the moves of the case `ends` are the first and the last of each interval.
impl FiniteSolver {
    /// The least preperiod and period, if so many `runs` prove them.
    pub(crate) fn solve_intervals(
        &mut self,
        ends: &Case,
        runs: u64,
        progress: &dyn Progress,
    ) -> Result<Answer, SolveError> {
        if let Some(steps) = staircase(ends) {
            return Ok(Answer::Proved(Periodicity { preperiod: 0, period: steps.period }));
        }
        runs::admit(ends)?;
        self.runs.start_intervals(ends)?;
        let found = self.runs.search(runs, progress)?;
        Ok(found.map_or_else(|| Answer::Undecided { searched: self.runs.heaps() }, Answer::Proved))
    }

    /// A sequence that covers `heaps`, if so many `runs` reach them or prove a period.
    pub(crate) fn interval_sequence(
        &mut self,
        ends: &Case,
        heaps: &RangeInclusive<u128>,
        runs: u64,
        progress: &dyn Progress,
    ) -> Result<Option<Sequence>, SolveError> {
        if let Some(steps) = staircase(ends) {
            return Ok(Some(Sequence::from_staircase(steps)));
        }
        runs::admit(ends)?;
        self.runs.start_intervals(ends)?;
        let (mut tried, mut cycle) = (0, None);
        while cycle.is_none() && self.runs.heaps() <= *heaps.end() {
            if tried == runs {
                return Ok(None);
            }
            tried = (2 * tried + 16).min(runs);
            cycle = self.runs.search(tried, &Uncounted(progress))?;
        }
        let list = BlockList::of_runs(self.runs.backwards(), self.runs.heaps() as i128);
        Ok(Some(Sequence::from_blocks(list).repeating(cycle)))
    }
}
