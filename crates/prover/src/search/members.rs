//! Solving and folding single members of a family, within a number of steps.

use sprague_core::{Convention, Measure, Periodicity, Progress, SubtractionSet, Uncounted};
use sprague_grundy::{Settings, Solver};

use super::fold::{Folded, Folder};
use super::survey::Work;
use super::{Prover, Stop};

/// The most heaps up to the second period of a member that is folded. Each may take 17 bytes.
const MOST_HEAPS: u128 = 1 << 24;
/// Past this move the solver's limit no longer counts heaps.
const LARGEST_MOVE: u64 = 1 << 20;
/// About so many of each of these take as long as one step of the search.
const SOLVED_HEAPS_A_STEP: u128 = 256;
const PLAYED_HEAPS_A_STEP: u128 = 16;
const FOLDED_ITEMS_A_STEP: u64 = 8;
const CHECKER_STEPS_A_STEP: u64 = 16;

pub(super) struct Members<'a> {
    /// The steps that are left.
    pub(super) steps: u64,
    given: u64,
    prover: &'a Prover,
    solver: Solver,
    progress: Uncounted<'a>,
}

impl<'a> Members<'a> {
    pub(super) fn new(prover: &'a Prover, steps: u64, progress: &'a dyn Progress) -> Self {
        let solver = Solver::new(Settings::default().with_limit(MOST_HEAPS));
        Self { steps, given: steps, prover, solver, progress: Uncounted(progress) }
    }

    pub(super) fn spend(&mut self, steps: u64) {
        self.steps = self.steps.saturating_sub(steps);
    }

    pub(super) fn spent(&self) -> u64 {
        self.given - self.steps
    }

    /// The least preperiod and period of a set, unless they are too long.
    pub(super) fn period(&mut self, moves: &[u64]) -> Result<Option<Periodicity>, Stop> {
        let set = SubtractionSet::new(moves.iter().copied()).ok();
        let Some(set) = set.filter(|set| set.largest() <= LARGEST_MOVE) else { return Ok(None) };
        let found = self.solver.period(&self.prover.question(set), &self.progress)?.proved();
        let heaps = found.map_or(MOST_HEAPS, |found| found.preperiod + found.period);
        self.spend(100 + (heaps / SOLVED_HEAPS_A_STEP) as u64);
        Ok(found)
    }

    /// About how many steps it takes to fold a set, unless its sequence is too long.
    pub(super) fn cost(&mut self, moves: &[u64]) -> Result<Option<u64>, Stop> {
        Ok(self
            .period(moves)?
            .map(|found| ((found.preperiod + found.period) / PLAYED_HEAPS_A_STEP) as u64))
    }

    /// The folded sequence of a set, unless that is too long or the steps run out.
    pub(super) fn fold(&mut self, moves: &[u64]) -> Result<Option<Folded>, Stop> {
        let found = if self.steps > 0 { self.period(moves)? } else { None };
        let Some(found) = found else { return Ok(None) };
        let end = found.preperiod + found.period;
        self.spend((end / PLAYED_HEAPS_A_STEP) as u64);
        if self.steps == 0 {
            return Ok(None);
        }
        self.progress.advance(0)?;
        let values = self.values(moves, end as usize);
        let runs = <[_; 2]>::from(values.split_at(found.preperiod as usize))
            .map(|values| values.chunk_by(|x, y| x == y).map(|run| (run[0], run.len() as i64)));
        let mut folder = Folder::new();
        let sequence = folder.fold(runs);
        self.spend(folder.steps / FOLDED_ITEMS_A_STEP);
        Ok(sequence)
    }

    /// The values of so many `heaps`, a byte each. Playing them here takes a tenth of the time that
    /// reading them from the solver's packed sequence would.
    fn values(&self, moves: &[u64], heaps: usize) -> Vec<u8> {
        let top = if self.prover.measure == Measure::Nim { u8::MAX } else { 1 };
        let mut values = vec![u8::from(self.prover.convention == Convention::Misere); heaps];
        for heap in moves[0] as usize..heaps {
            let options = moves.iter().map_while(|&s| heap.checked_sub(s as usize));
            let seen = options.fold(0u64, |seen, option| seen | 1 << values[option]);
            values[heap] = top.min(seen.trailing_ones() as u8);
        }
        values
    }

    /// Runs a `task` whose `work` gets at most so many of the `steps`.
    pub(super) fn working<T>(&mut self, work: &Work, steps: u64, task: impl FnOnce() -> T) -> T {
        let given = steps.min(self.steps);
        work.steps.set(given);
        let result = task();
        self.spend(given - work.steps.get());
        result
    }

    /// Runs a `check`, which gets what is asked, the checker's steps and the progress.
    pub(super) fn checking<T>(
        &mut self,
        check: impl FnOnce((Measure, &Convention), &mut u64, &dyn Progress) -> T,
    ) -> T {
        let given = self
            .steps
            .saturating_mul(CHECKER_STEPS_A_STEP)
            .min(sprague_certificate::Certificate::MOST_STEPS);
        let mut left = given;
        let result =
            check((self.prover.measure, &self.prover.convention), &mut left, &self.progress);
        self.spend((given - left).div_ceil(CHECKER_STEPS_A_STEP));
        result
    }
}
