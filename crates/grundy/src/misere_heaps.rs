//! The misere values of single heaps, in a game whose moves split heaps into sums.

use std::ops::RangeInclusive;

use sprague_core::{Progress, Question};

use crate::misere::{MisereSearch, Valuation, largest_heap};
use crate::sequence::Packed;
use crate::{Sequence, SolveError};

/// The heaps from `first` on that a search has reached.
#[derive(Debug)]
pub(crate) struct MisereHeaps {
    pub(crate) question: Question,
    first: u128,
    values: Vec<u32>,
}

impl MisereHeaps {
    pub(crate) fn new(question: &Question, first: u128) -> Self {
        Self { question: question.clone(), first, values: Vec::new() }
    }

    /// The heap after the last one that was reached, or 0 if none was.
    pub(crate) fn end(&self) -> u128 {
        if self.values.is_empty() { 0 } else { self.first + self.values.len() as u128 }
    }

    pub(crate) fn covers(&self, question: &Question, heaps: &RangeInclusive<u128>) -> bool {
        self.question == *question && self.first <= *heaps.start() && *heaps.end() < self.end()
    }

    /// Values the heaps up to `last`, or as many as so many `positions` reach. What was reached
    /// stays, also after an error.
    pub(crate) fn search(
        &mut self,
        last: u128,
        positions: u64,
        progress: &dyn Progress,
    ) -> Result<(), SolveError> {
        let Question { rules, measure, .. } = &self.question;
        let last = last.min(largest_heap(rules, positions).into());
        if self.first > last {
            return Ok(());
        }
        let (games, limit) = ([(rules, last as u64)], Some(positions.into()));
        let search = MisereSearch::new(&games, Valuation::Of(*measure), limit, progress)?;
        let Some(mut search) = search else { return Ok(()) };
        for heap in self.first as u64..=last as u64 {
            let Some(value) = search.value(&[(0, heap)])? else { break };
            self.values.push(value);
        }
        Ok(())
    }

    pub(crate) fn sequence(&self) -> Result<Sequence, SolveError> {
        let measured = |value: u32| self.question.measure.of(value.into());
        Ok(Sequence::from_packed(self.first, Packed::from_values(&self.values, measured)?))
    }
}
