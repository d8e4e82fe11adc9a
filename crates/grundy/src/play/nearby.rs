//! Play in games with few moves, where only the heaps one move away are needed.

use dashu::integer::{IBig, UBig};
use sprague_core::{Convention, Periodicity, Progress, Question, Rules, SubtractionSet};

use super::{Valuer, Winning};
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
        let sequence = self.solver.sequence_with_period(
            self.question,
            first..=last,
            self.cycle,
            self.progress,
        )?;
        self.cycle = self.cycle.or(sequence.periodicity());
        Ok(sequence)
    }

    /// A heap that the solver takes, whose value and whose options' values are those of `heap`.
    fn stand_in(&mut self, heap: &UBig) -> Result<u128, SolveError> {
        let takes = |&heap: &u128| self.question.heaps(heap..=heap).is_ok();
        if let Some(heap) = u128::try_from(heap).ok().filter(takes) {
            return Ok(heap);
        }
        let Some(set) = self.question.rules.as_set() else {
            return Err(SolveError::TooLarge("the heaps of this game go up to 10^38".into()));
        };
        if self.cycle.is_none() {
            self.cycle = self.solver.period(self.question, self.progress)?.proved();
        }
        let beyond_limit = || SolveError::BeyondLimit { heap: heap.to_string() };
        let cycle = self.cycle.ok_or_else(beyond_limit)?;
        let settled = UBig::from(cycle.preperiod) + set.largest();
        if *heap < settled {
            return Err(beyond_limit());
        }
        u128::try_from((heap - &settled) % cycle.period + settled).map_err(|_| beyond_limit())
    }

    /// Each option of `heap` that has `wanted` as its value, the smallest move first.
    fn subtractions(
        &mut self,
        set: &SubtractionSet,
        heap: &UBig,
        wanted: u64,
    ) -> Result<Vec<IBig>, SolveError> {
        let near = self.stand_in(heap)?;
        let sequence = self.sequence(near.saturating_sub(set.largest().into()), near)?;
        let option = |&taken: &u64| {
            let left = IBig::from(heap.clone()) - taken;
            match (near.checked_sub(taken.into()), &self.question.convention) {
                (Some(near), _) => (sequence.value(near) == wanted).then_some(left),
                (None, Convention::Sink) => (near > 0 && wanted == 0).then_some(IBig::ZERO),
                (None, Convention::Seed(seed)) => {
                    let depth = usize::try_from(u128::from(taken) - near).unwrap_or(usize::MAX);
                    (seed.wins().iter().rev().nth(depth - 1) == Some(&false)).then_some(left)
                }
                (None, _) => None,
            }
        };
        Ok(set.moves().iter().filter_map(option).collect())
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
            Rules::Subtraction(set) => options = self.subtractions(set, heap, wanted)?,
            Rules::Division(game) => {
                for left in game.successors(self.stand_in(heap)?) {
                    if self.sequence(left, left)?.value(left) == wanted {
                        options.push(left.into());
                    }
                }
                options.sort_by(|a: &IBig, b| b.cmp(a));
            }
            _ => return Err(crate::solver::no_engine()),
        }
        options.dedup();
        options.into_iter().try_for_each(|left| found.add(heap, [left]))
    }
}
