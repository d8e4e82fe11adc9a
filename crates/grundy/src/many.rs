//! The periods of many small sets at once, in the vector lanes that sweeps use.

use sprague_core::{Convention, Measure, Periodicity, Progress};

use crate::finite::{Answers, Batch, FiniteSolver};
use crate::{Settings, SolveError};

/// No set gets more heaps than this, so that a hard one does not hold up the others.
const MOST_HEAPS: u128 = 1 << 18;
/// A set with a larger move seldom repeats within those heaps.
const LARGEST_MOVE: u64 = 1 << 14;

/// A quick first try at a batch of sets. What it leaves open is work for a [`Solver`](crate::Solver).
#[derive(Debug)]
pub struct BatchSolver {
    solver: FiniteSolver,
    batch: Batch,
    answers: Answers,
}

impl BatchSolver {
    /// A solver for batches. It proves a period only if a [`Solver`](crate::Solver) with these
    /// `settings` would prove it too.
    pub fn new(settings: Settings) -> Self {
        let limit = Some(settings.limit.map_or(MOST_HEAPS, |limit| limit.min(MOST_HEAPS)));
        let solver = FiniteSolver::new(Settings { limit, ..settings });
        Self { solver, batch: Batch::default(), answers: Answers::default() }
    }

    /// Whether a set of these ascending `moves` is small enough for a batch.
    pub fn takes(moves: &[u64]) -> bool {
        moves.len() <= 16 && moves.last().is_some_and(|&largest| largest <= LARGEST_MOVE)
    }

    /// The least preperiod and period of each of the `sets`, if they were found. Every set must be
    /// one that this solver [takes](Self::takes).
    pub fn periods<'a>(
        &mut self,
        sets: impl Iterator<Item = &'a [u64]>,
        (convention, measure): &(Convention, Measure),
        progress: &dyn Progress,
    ) -> Result<Vec<Option<Periodicity>>, SolveError> {
        self.batch.clear();
        sets.for_each(|moves| self.batch.push(moves));
        let question = (convention.into(), *measure);
        self.solver.solve_batch(&self.batch, question, &mut self.answers, progress)?;
        Ok((0..self.batch.len()).map(|place| self.answers.get(place).proved()).collect())
    }
}
