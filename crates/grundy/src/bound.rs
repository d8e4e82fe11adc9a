//! What ends a search that finds no period.

use num_integer::Integer;
use sprague_core::{Convention, Question, Rules};

use crate::finite::{DEFAULT_HEAPS, DEFAULT_RUNS, HUGE_FROM, MOST_HEAPS, MOST_RUNS, Start};
use crate::solver::is_stepwise;
use crate::stepwise::Reach;
use crate::{Engine, Solver, all_but, infinite, misere, octal};

/// How far a search goes, in the unit that [the limit](crate::Settings::limit) has for its game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bound {
    /// `heap`, `step` or `position`.
    pub unit: &'static str,
    /// The limit that holds, unless that is some seconds' work.
    pub limit: Option<u128>,
    /// No limit takes the search further.
    pub most: u128,
}

impl Solver {
    /// The bound on searches of this game. A division game has several.
    pub fn bound(&self, question: &Question) -> Option<Bound> {
        let (heaps, steps) = (
            ("heap", Some(DEFAULT_HEAPS), MOST_HEAPS.into()),
            ("step", Some(DEFAULT_RUNS), MOST_RUNS.into()),
        );
        let (unit, usual, most) = match (&question.rules, self.settings().engine) {
            (Rules::Intervals(_), _) | (Rules::Subtraction(_), Engine::Runs) => steps,
            (Rules::Subtraction(set), Engine::Auto) => {
                // Moves with a large common divisor are played as small ones.
                let scales = Start::from(&question.convention).scales();
                let scale =
                    if scales { set.moves().iter().fold(0, |gcd, s| s.gcd(&gcd)) } else { 1 };
                if set.largest() / scale > HUGE_FROM { steps } else { heaps }
            }
            (Rules::Subtraction(set), engine)
                if engine == Engine::Stream || set.largest() <= HUGE_FROM =>
            {
                heaps
            }
            (rules, _) if rules.splits() && question.convention == Convention::Misere => {
                ("position", Some(misere::DEFAULT_POSITIONS), misere::MOST_POSITIONS)
            }
            (Rules::Infinite(_), _) => ("heap", None, infinite::LAST_HEAP + 1),
            (Rules::Octal(_), _) => ("heap", None, octal::MOST_HEAPS),
            (Rules::AllBut(_), _) => ("heap", None, all_but::MOST_HEAPS),
            (rules, _) if is_stepwise(rules) => ("heap", None, Reach::of(question).most),
            _ => return None,
        };
        Some(Bound {
            unit,
            limit: self.settings().limit.or(usual).map(|limit| limit.min(most)),
            most,
        })
    }
}
