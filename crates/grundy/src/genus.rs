//! The misere genus of a heap.

use std::fmt;
use std::ops::RangeInclusive;

use sprague_core::{Convention, Measure, Progress, Question, Silent};

use crate::exponents::Exponents;
use crate::misere::{MisereSearch, Valuation, largest_heap};
use crate::schedule::limits::positions;
use crate::{Settings, SolveError, Solver};

/// Conway's genus. It prints as `4^146`, with an exponent above 9 in parentheses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Genus {
    /// The nim-value under normal play.
    pub value: u64,
    /// The misere values with 0, 1, 2, ... nim-heaps of size 2 added. The last two alternate for ever.
    pub exponents: Vec<u32>,
}

impl fmt::Display for Genus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}^", self.value)?;
        self.exponents.iter().try_for_each(|exponent| match exponent {
            0..=9 => write!(f, "{exponent}"),
            _ => write!(f, "({exponent})"),
        })
    }
}

/// The most heaps whose genus may be asked for. The limit does not bound this, since a heap without
/// a move costs the search nothing.
const MOST_GENERA: usize = 1 << 22;

impl Solver {
    /// The genus of each of `heaps` that the game has, by a search within the limit. The question's
    /// convention and measure play no part.
    ///
    /// If the search meets its limit or is cancelled, the error comes with the genera of the first
    /// of the heaps, as far as they were reached.
    pub fn genera(
        &self,
        question: &Question,
        heaps: RangeInclusive<u128>,
        progress: &dyn Progress,
    ) -> Result<Vec<Genus>, (SolveError, Vec<Genus>)> {
        let mut genera = Vec::new();
        match self.add_genera(question, heaps, &mut genera, progress) {
            Ok(()) => Ok(genera),
            Err(error) => Err((error, genera)),
        }
    }

    fn add_genera(
        &self,
        question: &Question,
        heaps: RangeInclusive<u128>,
        genera: &mut Vec<Genus>,
        progress: &dyn Progress,
    ) -> Result<(), SolveError> {
        question.check_adds()?;
        let normal =
            question.clone().with_convention(Convention::Normal).with_measure(Measure::Nim);
        let (first, last) = normal.heaps(heaps)?.into_inner();
        let (limit, beyond_limit) = (self.settings().limit, || SolveError::beyond(last));
        let listed = last.min(largest_heap(&normal.rules, positions(limit)).into());
        if first > listed {
            return Err(beyond_limit());
        }
        let valuation = Valuation::Genus(Exponents::default());
        let search =
            MisereSearch::new(&[(&normal.rules, listed as u64)], valuation, limit, progress);
        let mut search = search?.ok_or_else(beyond_limit)?;
        let mut numbers = Vec::new();
        let searched = (first..=last).try_for_each(|heap| {
            let is_allowed = heap <= listed && numbers.len() < MOST_GENERA;
            let found = if is_allowed { search.value(&[(0, heap as u64)])? } else { None };
            numbers.push(found.ok_or_else(beyond_limit)?);
            Ok(())
        });
        let Valuation::Genus(known) = search.valuation else { unreachable!("it was made so") };
        if let Some(more) = numbers.len().checked_sub(1) {
            // The misere search has reached these heaps, so their nim-values are cheap by
            // comparison.
            let reached = first..=first + more as u128;
            let mut solver = Self::new(Settings { limit: None, ..self.settings() });
            let sequence = solver.sequence(&normal, reached.clone(), &Silent)?;
            genera.extend(
                (sequence.values(reached).zip(numbers))
                    .map(|(value, number)| Genus { value, exponents: known.list(number).to_vec() }),
            );
        }
        searched
    }
}
