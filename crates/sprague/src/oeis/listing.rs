//! The terms that an entry lists of a one-heap game.

use sprague_core::{Measure, Progress, Question, Refusal, Rules};
use sprague_grundy::{Sequence, Solver};

use super::error::{OeisError, engine};

/// The entries are computed as far as this heap.
pub(super) const LAST_HEAP: u32 = 100_000_000;

/// What an entry lists of its game.
#[derive(Clone, Copy, Debug)]
pub(super) enum Listing {
    /// The nim-values, from the heap that the entry's offset names.
    Values,
    /// The losing heaps that pass a test.
    Losing(fn(u32) -> bool),
    /// The winning heaps.
    Winning,
    /// The least heap of each nim-value.
    FirstOfEachValue,
    /// The k-th losing heap after 0, less k.
    LosingLessIndex,
}

use Listing::{FirstOfEachValue, Losing, LosingLessIndex, Values, Winning};

/// The first `count` terms, or as many as the heaps give. Where the heaps that hold them are unknown,
/// the range is doubled.
pub(super) fn terms(
    (rules, listing): (&str, Listing),
    offset: u32,
    count: usize,
    progress: &dyn Progress,
) -> Result<Vec<u32>, OeisError> {
    let measure =
        if matches!(listing, Values | FirstOfEachValue) { Measure::Nim } else { Measure::Outcome };
    let question = Question::new(rules.parse::<Rules>().map_err(engine)?).with_measure(measure);
    let (mut solver, mut terms) = (Solver::default(), Vec::new());
    terms.try_reserve_exact(count).map_err(|_| Refusal::OutOfMemory { bytes: 4 * count as u64 })?;
    let mut last = (count as u32 + offset).min(LAST_HEAP);
    loop {
        let sequence = solver.sequence(&question, 0..=last.into(), progress).map_err(engine)?;
        terms.clear();
        terms.extend(listing.of(&sequence, offset, last).take(count));
        if terms.len() == count || last == LAST_HEAP {
            return Ok(terms);
        }
        last = (2 * last + 64).min(LAST_HEAP);
    }
}

impl Listing {
    fn of(self, sequence: &Sequence, offset: u32, last: u32) -> Box<dyn Iterator<Item = u32> + '_> {
        let value = |heap: u32| sequence.value(heap.into()) as u32;
        let losing = sequence.losing(0..=last.into()).map(|heap| heap as u32);
        match self {
            Values => Box::new((offset..=last).map(value)),
            Losing(wanted) => Box::new(losing.filter(move |&heap| wanted(heap))),
            Winning => Box::new((0..=last).filter(move |&heap| value(heap) > 0)),
            LosingLessIndex => Box::new(losing.zip(0..).skip(1).map(|(heap, k)| heap - k)),
            // A heap has options of all smaller values, so the values first occur in order.
            FirstOfEachValue => {
                let mut next = 0;
                Box::new((0..=last).filter(move |&heap| {
                    let is_new = value(heap) == next;
                    next += u32::from(is_new);
                    is_new
                }))
            }
        }
    }
}
