//! Play in games with few moves, where only the heaps one move away are needed.

use dashu_int::{IBig, UBig};
use sprague_core::{Convention, Periodicity, Progress, Question, Rules};

use super::{Valuer, Winning};
use crate::solver::no_engine;
use crate::{Sequence, SolveError, Solver};

pub(super) struct Nearby<'a> {
    solver: &'a mut Solver,
    question: &'a Question,
    cycle: Option<Periodicity>,
    progress: &'a dyn Progress,
}

impl<'a> Nearby<'a> {
    pub(super) fn new(
        solver: &'a mut Solver,
        question: &'a Question,
        progress: &'a dyn Progress,
    ) -> Self {
        Self { solver, question, cycle: None, progress }
    }

    fn sequence(&mut self, first: u128, last: u128) -> Result<Sequence, SolveError> {
        let sequence = self.solver.sequence_trusting(
            self.question,
            first..=last,
            self.cycle.into(),
            self.progress,
        )?;
        self.cycle = self.cycle.or(sequence.periodicity());
        Ok(sequence)
    }

    /// A heap that is small enough for the solver and plays like `heap`: it has the same value, and
    /// so have its options.
    fn stand_in(&mut self, heap: &UBig) -> Result<u128, SolveError> {
        let takes = |&heap: &u128| self.question.heaps(heap..=heap).is_ok();
        if let Some(heap) = u128::try_from(heap).ok().filter(takes) {
            return Ok(heap);
        }
        let Some(largest) = self.question.rules.largest_move() else {
            return Err(SolveError::TooLarge("the heaps of this game go up to 10^38".into()));
        };
        if self.cycle.is_none() {
            self.cycle = self.solver.period(self.question, self.progress)?.proved();
        }
        let beyond_limit = || SolveError::beyond(heap);
        let cycle = self.cycle.ok_or_else(beyond_limit)?;
        let settled = UBig::from(cycle.preperiod) + largest;
        if *heap < settled {
            return Err(beyond_limit());
        }
        u128::try_from((heap - &settled) % cycle.period + settled).map_err(|_| beyond_limit())
    }

    /// Adds the moves of a finite set that leave the value `wanted`, the shortest first.
    fn subtractions(
        &mut self,
        heap: &UBig,
        wanted: u64,
        found: &mut Winning,
    ) -> Result<(), SolveError> {
        let intervals = self.question.rules.intervals().ok_or_else(no_engine)?;
        let largest = u128::from(*intervals[intervals.len() - 1].end());
        let near = self.stand_in(heap)?;
        let sequence = self.sequence(near.saturating_sub(largest), near)?;
        let left = |taken: u128| IBig::from(heap.clone()) - taken;
        let mut reaches_zero = false;
        for interval in &intervals {
            let Some(last) = near.checked_sub((*interval.start()).into()) else { break };
            let runs =
                sequence.runs_of(wanted, near.saturating_sub((*interval.end()).into())..=last);
            for option in runs.into_iter().flatten().rev() {
                if found.is_full() {
                    return Ok(());
                }
                reaches_zero |= option == 0;
                found.add(heap, [left(near - option)])?;
            }
        }
        match &self.question.convention {
            Convention::Sink if (1..largest).contains(&near) && wanted == 0 && !reaches_zero => {
                found.add(heap, [IBig::ZERO])
            }
            Convention::Seed(seed) => {
                let is_move = |taken: &u128| {
                    intervals.iter().any(|moves| {
                        u64::try_from(*taken).is_ok_and(|taken| moves.contains(&taken))
                    })
                };
                let losses = (near + 1..).zip(seed.wins().iter().rev()).filter(|(_, wins)| !**wins);
                losses
                    .map(|(taken, _)| taken)
                    .filter(is_move)
                    .try_for_each(|taken| found.add(heap, [left(taken)]))
            }
            _ => Ok(()),
        }
    }
}

impl Valuer for Nearby<'_> {
    fn value(&mut self, heap: &UBig) -> Result<UBig, SolveError> {
        let near = self.stand_in(heap)?;
        Ok(self.sequence(near, near)?.value(near).into())
    }

    fn moves_to(
        &mut self,
        heap: &UBig,
        value: &UBig,
        found: &mut Winning,
    ) -> Result<(), SolveError> {
        let Ok(wanted) = u64::try_from(value) else { return Ok(()) };
        let mut options = Vec::new();
        match &self.question.rules {
            Rules::Division(game) => {
                for left in game.successors(self.stand_in(heap)?) {
                    if self.sequence(left, left)?.value(left) == wanted {
                        options.push(left.into());
                    }
                }
                options.sort_by(|a: &IBig, b| b.cmp(a));
            }
            _ => return self.subtractions(heap, wanted, found),
        }
        options.dedup();
        options.into_iter().try_for_each(|left| found.add(heap, [left]))
    }
}
