//! The misere values of single heaps, in a game whose moves split heaps into sums.

use std::ops::RangeInclusive;

use sprague_core::games::Repeating;
use sprague_core::{Measure, Periodicity, Progress, Question};

use crate::misere::{MisereSearch, Valuation, largest_heap};
use crate::quotient::Quotient;
use crate::schedule::misere::turns;
use crate::sequence::Packed;
use crate::{Sequence, SolveError};

/// The heaps from `first` on that a search has reached.
#[derive(Debug)]
pub(crate) struct MisereHeaps {
    pub(crate) question: Question,
    first: u128,
    values: Vec<u32>,
    /// The period of the outcomes, if the quotient has proved one. The values then start at heap 0.
    cycle: Option<Periodicity>,
}

impl MisereHeaps {
    pub(crate) fn new(question: &Question, first: u128) -> Self {
        Self { question: question.clone(), first, values: Vec::new(), cycle: None }
    }

    /// The heap after the last one that was reached, or 0 if none was.
    pub(crate) fn end(&self) -> u128 {
        if self.values.is_empty() { 0 } else { self.first + self.values.len() as u128 }
    }

    pub(crate) fn covers(&self, question: &Question, heaps: &RangeInclusive<u128>) -> bool {
        self.question == *question && self.first <= *heaps.start() && self.reaches(*heaps.end())
    }

    fn reaches(&self, last: u128) -> bool {
        self.cycle.is_some() || last < self.end()
    }

    /// Finds the values of the heaps up to `last`, or as far as a limit of this many `positions`
    /// allows. The values that were found are kept even after an error.
    pub(crate) fn search(
        &mut self,
        last: u128,
        positions: u64,
        progress: &dyn Progress,
    ) -> Result<(), SolveError> {
        let rules = self.question.rules.clone();
        for turn in
            turns(Some(&rules).filter(|_| self.question.measure == Measure::Outcome), positions)
        {
            if let Some(steps) = turn.steps.filter(|_| !self.reaches(last)) {
                self.take_from(&Quotient::search(&rules, last.try_into().ok(), steps, progress)?);
            }
            if !self.reaches(last) {
                self.search_positions(last, turn.positions, progress)?;
            }
        }
        Ok(())
    }

    /// Adds the outcomes that the `quotient` has beyond those that are held.
    fn take_from(&mut self, quotient: &Quotient) {
        let outcome = |heap: u128| Some(!quotient.loses(quotient.class(heap.try_into().ok()?)?));
        let Some(Periodicity { preperiod, period }) = quotient.periodicity() else {
            let next = self.first + self.values.len() as u128;
            for heap in next..=quotient.last_heap().into() {
                self.values.extend(outcome(heap).map(u32::from));
            }
            return;
        };
        // The outcomes may repeat sooner than the classes do.
        let outcomes = (0..preperiod + period).map_while(outcome).map(u16::from);
        let least = Repeating::new(outcomes.collect(), preperiod as usize);
        self.values = [least.prefix(), least.cycle()].concat().into_iter().map(u32::from).collect();
        (self.first, self.cycle) = (0, Some(least.periodicity()));
    }

    /// Goes on from the heaps that are held.
    fn search_positions(
        &mut self,
        last: u128,
        positions: u64,
        progress: &dyn Progress,
    ) -> Result<(), SolveError> {
        let Question { rules, measure, .. } = &self.question;
        let next = self.first + self.values.len() as u128;
        let last = last.min(largest_heap(rules, positions).into());
        if next > last {
            return Ok(());
        }
        let (games, limit) = ([(rules, last as u64)], Some(positions.into()));
        let search = MisereSearch::new(&games, Valuation::Of(*measure), limit, progress)?;
        let Some(mut search) = search else { return Ok(()) };
        for heap in next as u64..=last as u64 {
            let Some(value) = search.value(&[(0, heap)])? else { break };
            self.values.push(value);
        }
        Ok(())
    }

    pub(crate) fn sequence(&self) -> Result<Sequence, SolveError> {
        let measured = |value: u32| self.question.measure.of(value.into());
        let values = Packed::from_values(&self.values, measured)?;
        Ok(Sequence::from_packed(self.first, values).repeating(self.cycle))
    }
}
