//! The one solver of one-heap games, which picks an engine for each question.

use std::ops::RangeInclusive;

use sprague_core::{Answer, Periodicity, Progress, Question, Rules, SubtractionSet};

use crate::finite::{Case, FiniteSolver, Resumption};
use crate::{Checkpoint, Sequence, Settings, SolveError};

/// Answers questions about one-heap games. Reusing one saves it from allocating again.
#[derive(Debug)]
pub struct Solver {
    finite: FiniteSolver,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new(Settings::default())
    }
}

impl Solver {
    /// A solver with these settings.
    pub fn new(settings: Settings) -> Self {
        Self { finite: FiniteSolver::new(settings) }
    }

    /// The least preperiod and period, proved, or else how far the search went.
    pub fn period(
        &mut self,
        question: &Question,
        progress: &dyn Progress,
    ) -> Result<Answer, SolveError> {
        self.resume_period(question, &mut Checkpoint::default(), &mut |_| {}, progress)
    }

    /// As [`period`](Self::period), going on from a checkpoint of the same question.
    ///
    /// A long search of a finite set keeps `checkpoint` up to date, also when it is cancelled, and
    /// shows it to `save` many times a second.
    pub fn resume_period(
        &mut self,
        question: &Question,
        checkpoint: &mut Checkpoint,
        save: &mut dyn FnMut(&Checkpoint),
        progress: &dyn Progress,
    ) -> Result<Answer, SolveError> {
        question.check()?;
        match &question.rules {
            Rules::Subtraction(set) => self.finite.solve(
                &case(set, question),
                Some(Resumption { state: checkpoint, save }),
                progress,
            ),
            _ => Err(SolveError::Unsupported("no engine takes these rules".into())),
        }
    }

    /// The values of `heaps`. Far heaps are reached through a proved period.
    pub fn sequence(
        &mut self,
        question: &Question,
        heaps: RangeInclusive<u128>,
        progress: &dyn Progress,
    ) -> Result<Sequence, SolveError> {
        self.sequence_with_period(question, heaps, None, progress)
    }

    /// As [`sequence`](Self::sequence), sparing the search for a period that
    /// [`period`](Self::period) has proved already.
    pub fn sequence_with_period(
        &mut self,
        question: &Question,
        heaps: RangeInclusive<u128>,
        proved: Option<Periodicity>,
        progress: &dyn Progress,
    ) -> Result<Sequence, SolveError> {
        question.check()?;
        let heaps = question.heaps(*heaps.start()..=*heaps.end().max(heaps.start()))?;
        match &question.rules {
            Rules::Subtraction(set) => {
                self.finite.sequence(&case(set, question), heaps, proved, progress)
            }
            _ => Err(SolveError::Unsupported("no engine takes these rules".into())),
        }
    }
}

fn case<'a>(set: &'a SubtractionSet, question: &'a Question) -> Case<'a> {
    Case { moves: set.moves(), start: (&question.convention).into(), measure: question.measure }
}
