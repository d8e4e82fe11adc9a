//! Sets that are a few long intervals of moves. See "Intervals" in docs/algorithms.md.

use std::ops::RangeInclusive;

use sprague_core::{Answer, Measure, Periodicity, Progress};

use super::case::{Case, Start};
use super::{FiniteSolver, Uncounted};
use crate::SolveError;
use crate::schedule::finite::check_runs;
use crate::sequence::{BlockList, Sequence, Staircase};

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

/// In these methods, `ends` is a case whose moves are only the first and the last move of each
/// interval.
impl FiniteSolver {
    /// The least preperiod and period, if the first `runs` runs prove them.
    pub(crate) fn solve_intervals(
        &mut self,
        ends: &Case,
        runs: u64,
        progress: &dyn Progress,
    ) -> Result<Answer, SolveError> {
        if let Some(steps) = staircase(ends) {
            return Ok(Answer::Proved(Periodicity { preperiod: 0, period: steps.period }));
        }
        check_runs(ends.largest())?;
        self.runs.start_intervals(ends)?;
        let found = self.runs.search(runs, progress)?;
        Ok(found.map_or_else(|| Answer::Undecided { searched: self.runs.heaps() }, Answer::Proved))
    }

    /// A sequence that covers `heaps`, if the first `runs` runs reach those heaps or prove a
    /// period.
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
        check_runs(ends.largest())?;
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
