//! The heaps that were reached when a search for values was stopped.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use sprague_core::{Cancelled, Progress, Question, Silent};
use sprague_grundy::{SolveError, Solver, Unit};

use super::ValuesReport;

/// Work that is over in this time is not worth doing in stages.
const MOMENT: Duration = Duration::from_millis(200);
/// The stages end at the last heap divided by 2 to these powers, which adds a fifteenth to the work.
const STAGES: [u32; 3] = [12, 8, 4];

/// The values of `heaps`. If the work meets its limit or is cancelled, the error comes with the first
/// of the heaps, as far as they were reached.
///
/// Most engines lose their work when they are cancelled. So with `in_stages`, long work on such an
/// engine starts with shorter ranges.
pub(super) fn reach(
    solver: &mut Solver,
    (question, heaps): (&Question, RangeInclusive<u128>),
    in_stages: bool,
    progress: &dyn Progress,
) -> Result<ValuesReport, (SolveError, Option<Box<ValuesReport>>)> {
    let (first, last) = heaps.into_inner();
    let before = |solver: &mut Solver, end: u128, progress: &dyn Progress| {
        let heaps = (end > first).then(|| first..=last.min(end - 1))?;
        ValuesReport::find(solver, question, heaps, progress).ok()
    };
    let moment = Moment { start: Instant::now(), progress };
    let first_try = if in_stages { &moment } else { progress };
    let (mut found, mut staged) =
        (ValuesReport::find(solver, question, first..=last, first_try), None);
    if in_stages && matches!(found, Err(SolveError::Cancelled(_))) {
        if solver.heaps_held(question) == 0 {
            for bits in STAGES {
                staged = before(solver, last >> bits, progress).or(staged);
            }
        }
        found = (progress.advance(0).map_err(SolveError::from))
            .and_then(|()| ValuesReport::find(solver, question, first..=last, progress));
    }
    found.map_err(|error| {
        let reached = match (&error, solver.heaps_held(question)) {
            (SolveError::Cancelled(_), held) => before(solver, held, &Silent).or(staged),
            (SolveError::BeyondLimit { .. }, held @ 1..) => before(solver, held, &Silent),
            (SolveError::BeyondLimit { .. }, 0) => {
                let bound = solver.bound(question).filter(|bound| bound.unit == Unit::Heap);
                let limit = bound.and_then(|bound| bound.limit).filter(|&limit| limit <= last);
                limit.and_then(|limit| before(solver, limit, progress))
            }
            _ => None,
        };
        (error, reached.map(Box::new))
    })
}

/// Stops work that is not done in a moment.
struct Moment<'a> {
    start: Instant,
    progress: &'a dyn Progress,
}

impl Progress for Moment<'_> {
    fn advance(&self, _work: u64) -> Result<(), Cancelled> {
        if self.start.elapsed() > MOMENT { Err(Cancelled) } else { self.progress.advance(0) }
    }
}
