//! The entries that come from a search over finite subtraction sets.

use sprague_core::{Measure, Periodicity, Progress, Question, Silent, SubtractionSet};
use sprague_grundy::sweep::{Space, Sweep};
use sprague_grundy::{Settings, Solver};

use super::entry::{Entry, Method};
use super::error::{OeisError, engine};

/// Fox's greedy set is not known to be infinite, so its search stops at this many moves.
const GREEDY_MOVES: usize = 14;

type Terms = Result<Vec<u32>, OeisError>;

pub(super) const ENTRIES: &[Entry] = &[
    Entry {
        id: "A242079",
        description: "Fox's greedy set: each move is the least above twice the last that changes \
            the nim-sequence and keeps it purely periodic and below 3",
        offset: 1,
        usual_terms: 9,
        most_terms: GREEDY_MOVES,
        method: Method::Prefix(|count, progress| {
            let steps = greedy(|steps| steps.len() == count, progress)?;
            Ok(steps.iter().map(|step| step.0 as u32).collect())
        }),
    },
    Entry {
        id: "A242080",
        description: "nim period of the first n moves of A242079",
        offset: 0,
        usual_terms: 10,
        most_terms: GREEDY_MOVES + 1,
        method: Method::Prefix(|count, progress| {
            let steps = greedy(|steps| steps.len() + 1 >= count, progress)?;
            // Without a move every heap has the value 0.
            Ok([1].into_iter().chain(steps.iter().map(|step| step.1 as u32)).collect())
        }),
    },
    Entry {
        id: "A242081",
        description: "nim-values of the subtraction game with the moves A242079",
        offset: 0,
        usual_terms: 100,
        most_terms: 1 << (GREEDY_MOVES + 2),
        method: Method::Prefix(greedy_values),
    },
    Entry {
        id: "A389689",
        description: "longest outcome period of a subtraction set with largest move n",
        offset: 1,
        usual_terms: 14,
        most_terms: 32,
        method: Method::Prefix(|count, progress| {
            longest_periods(Measure::Outcome, count, progress)
        }),
    },
    Entry {
        id: "A389690",
        description: "longest nim period of a subtraction set with largest move n",
        offset: 1,
        usual_terms: 14,
        most_terms: 32,
        method: Method::Prefix(|count, progress| longest_periods(Measure::Nim, count, progress)),
    },
];

fn question(moves: impl IntoIterator<Item = u64>) -> Result<Question, OeisError> {
    Ok(Question::new(SubtractionSet::new(moves).map_err(engine)?))
}

/// Each move of the greedy set with the period that it brings, until there are `enough`.
fn greedy(
    enough: impl Fn(&[(u64, u128)]) -> bool,
    progress: &dyn Progress,
) -> Result<Vec<(u64, u128)>, OeisError> {
    let (mut solver, mut steps) = (Solver::default(), Vec::new());
    let (mut candidate, mut block) = (1, vec![0]);
    while !enough(&steps) {
        progress.advance(0)?;
        let question = question(steps.iter().map(|step| step.0).chain([candidate]))?;
        // Nearly every candidate that changes anything soon brings a 3.
        let early = 0..=4 * u128::from(candidate);
        let heaps = early.clone();
        let sequence = solver.sequence(&question, early, &Silent).map_err(engine)?;
        if sequence.largest_value(heaps) < 3 {
            let answer = solver.period(&question, &Silent).map_err(engine)?;
            let cycle = answer.proved().ok_or_else(|| engine("a period is undecided"))?;
            if let Periodicity { preperiod: 0, period } = cycle {
                let sequence =
                    solver.sequence(&question, 0..=period - 1, &Silent).map_err(engine)?;
                let values: Vec<_> = sequence.values(0..=period - 1).collect();
                if values != block && values.iter().all(|&value| value < 3) {
                    steps.push((candidate, period));
                    (candidate, block) = (2 * candidate, values);
                }
            }
        }
        candidate += 1;
    }
    Ok(steps)
}

fn greedy_values(count: usize, progress: &dyn Progress) -> Terms {
    // The next move is more than twice the last, so it reaches none of these heaps.
    let steps =
        greedy(|steps| steps.last().is_some_and(|step| 2 * step.0 + 1 >= count as u64), progress)?;
    let (question, heaps) = (question(steps.iter().map(|step| step.0))?, 0..=count as u128);
    let sequence =
        Solver::default().sequence(&question, heaps.clone(), progress).map_err(engine)?;
    Ok(sequence.values(heaps).map(|value| value as u32).collect())
}

fn longest_periods(measure: Measure, count: usize, progress: &dyn Progress) -> Terms {
    let longest = |largest| {
        let mut sweep = Sweep::new(Space::sets(None, largest..=largest));
        sweep.measure = measure;
        let totals = sweep
            .plan()
            .and_then(|plan| plan.run(Settings::default(), None, progress))
            .map_err(engine)?
            .totals;
        let longest = totals.longest_period.filter(|_| totals.undecided == 0);
        longest
            .and_then(|longest| u32::try_from(longest.period).ok())
            .ok_or_else(|| engine("a period is undecided"))
    };
    (1..=count as u64).map(longest).collect()
}
