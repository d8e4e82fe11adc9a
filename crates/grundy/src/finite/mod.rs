//! The engines for finite subtraction games. docs/algorithms.md has the proof of each engine.
//!
//! A *window* is max(S) consecutive heaps, whose values determine all later ones. Every engine
//! proves a period by finding two equal windows. The *origin* is the first heap whose value is the
//! mex of its options; the convention gives the values before it. A set is *open* until some engine
//! has answered it.
//!
//! Whichever engine runs, a limit of L heaps proves exactly the sets with
//! preperiod + period + max(S) <= L, so no answer depends on the choice.

mod batch;
mod blocks;
mod case;
mod checkpoint;
pub mod cones;
mod counter;
mod defects;
mod fingerprint;
mod generator;
mod history;
mod intervals;
mod kernel;
mod runs;
mod shared;
mod slices;
mod spans;
mod stages;
mod staggered;
mod stream;
mod tape;
#[cfg(test)]
mod tests;
mod triples;
mod values;
mod windows;

pub(crate) use sprague_core::Uncounted;
use sprague_core::{Measure, Progress};

pub(crate) use batch::{Answers, Batch, Scratch};
pub(crate) use case::Case;
pub use case::Start;
pub use checkpoint::Checkpoint;
pub(crate) use checkpoint::Resumption;
pub(crate) use values::Period;

use crate::schedule::finite::{SetLimits, of_batch};
use crate::schedule::{Lanes, gcd};
use crate::{Settings, SolveError};
use cones::Chart;
use generator::Generator;
use runs::Runs;
use triples::{Alone, Task, Triples};
use windows::Windows;

/// All engines for finite sets. It keeps their memory from one set to the next.
#[derive(Debug)]
pub(crate) struct FiniteSolver {
    settings: Settings,
    generator: Generator,
    runs: Runs,
    chart: Chart,
    triples: Triples,
    alone: Alone,
    windows: Windows,
    reduced: Vec<u64>,
    scratch: Scratch,
}

impl FiniteSolver {
    pub(crate) fn new(settings: Settings) -> Self {
        Self {
            settings,
            generator: Generator::new(settings.backend.level()),
            runs: Runs::default(),
            chart: Chart::default(),
            triples: Triples::default(),
            alone: Alone::default(),
            windows: Windows::default(),
            reduced: Vec::new(),
            scratch: Scratch::default(),
        }
    }

    fn limits(&self) -> SetLimits {
        SetLimits::of(self.settings)
    }

    /// Answers every set of `batch`.
    pub(crate) fn solve_batch(
        &mut self,
        batch: &Batch,
        (start, measure): (Start, Measure),
        answers: &mut Answers,
        progress: &dyn Progress,
    ) -> Result<(), SolveError> {
        let progress = &Uncounted(progress);
        answers.reset(batch.len());
        let Some(last) = batch.len().checked_sub(1) else { return Ok(()) };
        let are_triples = batch.triples().is_some() && !batch.has_seeds();
        let largest = batch.largest(0).max(batch.largest(last));
        let task = Task { start, measure, limit: self.limits().tape_heaps(), progress };
        for lanes in of_batch(are_triples, largest, self.settings.engine) {
            self.run_lanes(lanes, batch, task, answers)?;
        }
        let open: Vec<_> = (0..batch.len()).filter(|&index| answers.is_open(index)).collect();
        let solve_one = |solver: &mut Self, index| {
            progress.advance(0)?;
            let mut scratch = std::mem::take(&mut solver.scratch);
            let answer = solver.solve(&batch.case(index, start, measure, &mut scratch), progress);
            solver.scratch = scratch;
            answer
        };
        let settings = self.settings;
        let solved = shared::solve_each(&open, self, || Self::new(settings), solve_one);
        solved.into_iter().try_for_each(|(index, answer)| answer.map(|it| answers.set(index, it)))
    }

    fn run_lanes(
        &mut self,
        lanes: Lanes,
        batch: &Batch,
        task: Task,
        answers: &mut Answers,
    ) -> Result<(), SolveError> {
        let level = self.settings.backend.level();
        match (lanes, batch.triples().filter(|_| !batch.has_seeds())) {
            (Lanes::Cones, Some(sets)) => Ok(self.chart.solve(sets, task, answers)?),
            (Lanes::Triples { every_group }, Some(sets)) => {
                self.triples.solve(level, sets, task, every_group, answers)
            }
            (Lanes::Cones | Lanes::Triples { .. }, None) => Ok(()),
            (Lanes::Windows, _) => self.windows.solve(level, batch, task, answers),
            (Lanes::Slices { sparsest }, _) => slices::solve(level, batch, task, sparsest, answers),
        }
    }

    /// Calls `work` with the moves divided by their gcd, where the convention allows that.
    fn with_reduced<T>(
        &mut self,
        case: &Case,
        work: impl FnOnce(&mut Self, &Case, u128) -> T,
    ) -> T {
        let scale = if case.start.scales() { gcd(case.moves) } else { 1 };
        let mut moves = std::mem::take(&mut self.reduced);
        moves.clear();
        moves.extend(case.moves.iter().map(|s| s / scale));
        let result = work(self, &Case { moves: &moves, ..*case }, scale.into());
        self.reduced = moves;
        result
    }
}
