//! Finite subtraction games. docs/algorithms.md has the proof of each engine.
//!
//! Whichever engine runs, a limit of L heaps proves exactly the sets with
//! preperiod + period + max(S) <= L, so no answer depends on the choice.

mod batch;
mod blocks;
mod case;
mod checkpoint;
mod choice;
pub mod cones;
mod counter;
mod defects;
mod fingerprint;
mod generator;
mod history;
mod intervals;
mod kernel;
mod runs;
mod slices;
mod spans;
mod stream;
mod tape;
#[cfg(test)]
mod tests;
mod triples;
mod values;
mod windows;

use num_integer::Integer;
pub(crate) use sprague_core::Uncounted;
use sprague_core::{Answer, Measure, Periodicity, Progress};

pub(crate) use batch::{Answers, Batch, Scratch};
pub use blocks::{Halt, Survey};
pub use case::{Case, Start};
pub use checkpoint::Checkpoint;
pub(crate) use checkpoint::Resumption;
pub(crate) use runs::MOST_RUNS;
pub(crate) use values::Period;

use crate::{Engine, Settings, SolveError};
use cones::Chart;
use generator::{Generator, Method};
use runs::Runs;
use triples::{Alone, Task, Triples};
use windows::Windows;

pub(crate) const DEFAULT_HEAPS: u128 = 1_000_000_000_000;
pub(crate) const DEFAULT_RUNS: u128 = 10_000_000;
/// Positions on a tape are 64-bit. At 10^10 heaps a second this lasts seven years.
pub(crate) const MOST_HEAPS: u64 = 1 << 61;
/// Past this largest move the moves are huge: the limit counts steps.
pub(crate) const HUGE_FROM: u64 = 1 << 20;
/// The largest move that a tape can be asked to reach back.
const TAPE_LARGEST_MOVE: u64 = 1 << 30;
/// Slices are worth a pass while one in so many of their bits holds a set.
const SPARSEST_SLICES: usize = 24;

/// Keeps its memory from one set to the next.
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

/// Whether the limit `new` may decide a set that `old` did not.
pub(crate) fn reaches_further(new: Option<u128>, old: Option<u128>) -> bool {
    [DEFAULT_HEAPS, DEFAULT_RUNS].iter().any(|&usual| new.unwrap_or(usual) > old.unwrap_or(usual))
}

/// How many sets like this one are worth solving together. Only lanes gain from a long batch.
pub(crate) fn batch_length(size: usize, largest: u64) -> u64 {
    match largest {
        ..=windows::LARGEST_MOVE if size != 3 => 1 << 13,
        // The few long sets of a batch must still fill a vector's bits.
        ..=slices::LARGEST_MOVE if size != 3 => 1 << 16,
        // A group needs many sets so that its lanes stay full, and few of a batch's are alike.
        ..=triples::LARGEST_MOVE if size == 3 => (largest * 96).clamp(1 << 14, 1 << 19),
        ..=HUGE_FROM => 1 << 6,
        _ => 1 << 4,
    }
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

    pub(crate) fn heap_limit(&self) -> u128 {
        self.settings.limit.unwrap_or(DEFAULT_HEAPS)
    }

    pub(crate) fn run_limit(&self) -> u64 {
        self.settings.limit.unwrap_or(DEFAULT_RUNS).min(runs::MOST_RUNS.into()) as u64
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
        let (engine, level) = (self.settings.engine, self.settings.backend.level());
        let task = Task {
            start,
            measure,
            limit: self.heap_limit().min(MOST_HEAPS.into()) as u64,
            progress,
        };
        answers.reset(batch.len());
        if let Some(sets) = batch.triples().filter(|_| !batch.has_seeds()) {
            match engine {
                Engine::Auto => {
                    self.chart.solve(sets, task, answers)?;
                    self.triples.solve(level, sets, task, false, answers)?;
                }
                Engine::Triples => self.triples.solve(level, sets, task, true, answers)?,
                _ => {}
            }
        }
        if matches!(engine, Engine::Auto | Engine::Windows) {
            self.windows.solve(level, batch, task, answers)?;
        }
        // What the windows left of smaller sets is too long for slices too.
        let is_past_windows = batch
            .len()
            .checked_sub(1)
            .is_some_and(|last| batch.largest(last).max(batch.largest(0)) > windows::LARGEST_MOVE);
        match engine {
            Engine::Auto
                if is_past_windows && batch.triples().is_none_or(|_| batch.has_seeds()) =>
            {
                slices::solve(level, batch, task, SPARSEST_SLICES, answers)?;
            }
            Engine::Slices => slices::solve(level, batch, task, usize::MAX, answers)?,
            _ => {}
        }
        let mut scratch = std::mem::take(&mut self.scratch);
        for index in 0..batch.len() {
            if answers.is_open(index) {
                progress.advance(0)?;
                let case = batch.case(index, start, measure, &mut scratch);
                answers.set(index, self.search(&case, None, progress)?);
            }
        }
        self.scratch = scratch;
        Ok(())
    }

    /// Answers one set.
    pub(crate) fn solve(
        &mut self,
        case: &Case,
        resumption: Option<Resumption>,
        progress: &dyn Progress,
    ) -> Result<Answer, SolveError> {
        if !matches!(self.settings.engine, Engine::Triples | Engine::Windows | Engine::Slices) {
            return self.search(case, resumption, progress);
        }
        let (mut batch, mut answers) = (Batch::default(), Answers::default());
        batch.push(case.moves);
        self.solve_batch(&batch, (case.start, case.measure), &mut answers, progress)?;
        Ok(answers.get(0))
    }

    /// The general search, which stands behind the lanes.
    fn search(
        &mut self,
        case: &Case,
        resumption: Option<Resumption>,
        progress: &dyn Progress,
    ) -> Result<Answer, SolveError> {
        self.check_engine(case)?;
        self.with_reduced(case, |solver, case, scale| {
            Ok(match solver.search_reduced(case, scale, resumption, progress)? {
                Answer::Proved(found) => Answer::Proved(scaled(found, scale)?),
                Answer::Undecided { searched } => Answer::Undecided { searched },
            })
        })
    }

    /// Calls `work` with the moves divided by their gcd, where the convention allows that.
    fn with_reduced<T>(
        &mut self,
        case: &Case,
        work: impl FnOnce(&mut Self, &Case, u128) -> T,
    ) -> T {
        let gcd = || case.moves.iter().fold(0, |gcd: u64, s| if gcd == 1 { 1 } else { gcd.gcd(s) });
        let scale = if case.start.scales() { gcd() } else { 1 };
        let mut moves = std::mem::take(&mut self.reduced);
        moves.clear();
        moves.extend(case.moves.iter().map(|s| s / scale));
        let result = work(self, &Case { moves: &moves, ..*case }, scale.into());
        self.reduced = moves;
        result
    }

    fn method(&self, case: &Case) -> Method {
        match self.settings.engine {
            Engine::Planes => Method::Kernel,
            Engine::Counts => Method::Counter,
            _ => Method::cheapest(case),
        }
    }

    /// Each engine's declaration of the sets that it takes.
    fn check_engine(&self, case: &Case) -> Result<(), SolveError> {
        let engine = self.settings.engine;
        let (size, largest) = match engine {
            Engine::Auto | Engine::Runs | Engine::Sieve | Engine::Convolution => return Ok(()),
            Engine::Planes | Engine::Counts | Engine::Stream => (None, TAPE_LARGEST_MOVE),
            Engine::Triples => (Some(3), triples::LARGEST_MOVE),
            Engine::Windows => (None, windows::LARGEST_MOVE),
            Engine::Slices => (None, slices::LARGEST_MOVE),
        };
        if case.largest() <= largest && size.is_none_or(|size| size == case.moves.len()) {
            return Ok(());
        }
        let sets = if size.is_some() { "three moves" } else { "moves" };
        Err(SolveError::Unsupported(format!("the engine `{engine}` takes {sets} up to {largest}")))
    }
}

fn scaled(found: Periodicity, scale: u128) -> Result<Periodicity, SolveError> {
    match (found.preperiod.checked_mul(scale), found.period.checked_mul(scale)) {
        (Some(preperiod), Some(period)) => Ok(Periodicity { preperiod, period }),
        _ => Err(SolveError::TooLarge("the period or the preperiod passes 2^128".into())),
    }
}
