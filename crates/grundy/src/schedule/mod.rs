//! Which engines answer a question, in what order, and with what budgets.
//!
//! This is the one place where that is decided. [`schedule`] is a pure function, and the solver only
//! runs the stages that it returns. The table in `tests.rs` shows the choice for each kind of game.

mod bound;
pub(crate) mod finite;
pub(crate) mod limits;
pub(crate) mod misere;
mod outline;
mod stage;
#[cfg(test)]
mod tests;
pub(crate) mod tuning;

pub use bound::{Bound, Unit};
use limits::Reach;
pub(crate) use outline::{Outline, gcd};
use smallvec::smallvec;
use sprague_core::{AllBut, Convention, Octal, Question, Repeat, Rules};
pub(crate) use stage::{Lanes, Method, Schedule, Stage, Stages};

use crate::{Engine, Settings, SolveError};

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Period,
    /// The values of heaps below this one. A period that reaches them will do.
    Heaps(u128),
}

impl Goal {
    fn heaps(self) -> u128 {
        match self {
            Self::Period => u128::MAX,
            Self::Heaps(heaps) => heaps,
        }
    }

    /// Refuses more heaps than the `most` that are computed of a `game` without a proved period.
    fn check_within(self, most: u128, game: &str) -> Result<(), SolveError> {
        match self {
            Self::Heaps(heaps) if heaps > most => Err(SolveError::TooLarge(format!(
                "{game} has no proved period, and its heaps go up to {}",
                most - 1
            ))),
            _ => Ok(()),
        }
    }
}

/// The stages that answer `question`, or why no engine takes it.
pub(crate) fn schedule(
    question: &Question,
    goal: Goal,
    settings: Settings,
) -> Result<Schedule, SolveError> {
    question.check()?;
    check_kind(&question.rules, settings.engine)?;
    let (limit, measure) = (settings.limit, question.measure);
    let in_heaps = |limit, most| Bound::new(Unit::Heap, limit, most);
    let (stage, bound) = match &question.rules {
        Rules::Subtraction(set) => {
            let scales = matches!(question.convention, Convention::Normal | Convention::Misere);
            let set = Outline::of_moves(set.moves(), scales, measure);
            return finite::of_question(&set, false, goal, settings);
        }
        Rules::Intervals(set) => {
            return finite::of_question(&Outline::of_intervals(set, measure), true, goal, settings);
        }
        _ if is_searched(question) => (
            Stage::MisereSearch { positions: limits::positions(limit) },
            Bound::of_misere_search(limit),
        ),
        Rules::Infinite(_) => {
            let bound = in_heaps(limit, limits::MOST_INFINITE_HEAPS);
            goal.check_within(bound.most, "an infinite set")?;
            if let Goal::Heaps(heaps) = goal
                && settings.engine == Engine::Convolution
                && heaps > limits::MOST_CONVOLUTION_HEAPS
            {
                return Err(SolveError::TooLarge("convolution takes at most 2^29 heaps".into()));
            }
            (Stage::Sumsets { heaps: bound.limit.unwrap_or(bound.most) }, bound)
        }
        Rules::Division(_) => {
            let most = limits::MOST_DIVISION_HEAPS;
            let heaps = limit.unwrap_or(most).min(most);
            (Stage::Division { heaps }, in_heaps(Some(heaps), most))
        }
        Rules::Octal(game) => {
            (of_octal(game, goal, limit)?, in_heaps(limit, limits::MOST_OCTAL_HEAPS))
        }
        Rules::AllBut(game) => {
            (of_all_but(game, goal, limit), in_heaps(limit, limits::MOST_ALL_BUT_HEAPS))
        }
        _ => (of_stepwise(question, goal, limit)?, in_heaps(limit, reach(question).most)),
    };
    Ok(Schedule { stages: smallvec![stage], bound })
}

/// Refuses a forced engine for rules of another kind than it takes.
fn check_kind(rules: &Rules, engine: Engine) -> Result<(), SolveError> {
    let (takes_rules, kind) = match engine {
        Engine::Auto => return Ok(()),
        Engine::Sieve | Engine::Convolution => (matches!(rules, Rules::Infinite(_)), "infinite"),
        _ => (rules.largest_move().is_some(), "finite"),
    };
    if takes_rules {
        return Ok(());
    }
    Err(finite::refusal(engine, &format!("{kind} subtraction sets only")))
}

/// Whether even single heaps take a search of sums, as they do in a misere game that splits.
pub(crate) fn is_searched(question: &Question) -> bool {
    question.convention == Convention::Misere && question.rules.splits()
}

/// Whether these rules go heap by heap through [`Stage::Stepwise`], having no engine of their own.
pub(crate) fn is_stepwise(rules: &Rules) -> bool {
    use Rules::{AllBut, Division, Infinite, Intervals, Octal, Subtraction};
    !matches!(
        rules,
        Subtraction(_) | Intervals(_) | Infinite(_) | AllBut(_) | Division(_) | Octal(_)
    )
}

fn of_octal(game: &Octal, goal: Goal, limit: Option<u128>) -> Result<Stage, SolveError> {
    let (most, wanted) = (limits::MOST_OCTAL_HEAPS, goal.heaps());
    if !game.allows_equal_parts() {
        goal.check_within(most, "Grundy's game")?;
    }
    let steps = match limit {
        // Such a limit is refused, unless the period shows within about a second, as most do.
        Some(limit) if wanted.min(limit) > most => limits::OCTAL_STEPS_FOR_A_PERIOD / 8,
        Some(_) => u64::MAX,
        None if wanted <= most => limits::OCTAL_STEPS_FOR_VALUES,
        None => limits::OCTAL_STEPS_FOR_A_PERIOD,
    };
    Ok(Stage::Octal { heaps: wanted.min(limit.unwrap_or(most)).min(most), steps })
}

fn of_all_but(game: &AllBut, goal: Goal, limit: Option<u128>) -> Stage {
    let affordable = limits::USUAL_ALL_BUT_WORK / game.excluded().len().max(1) as u128;
    let limit = limit.unwrap_or(affordable.min(limits::USUAL_ALL_BUT_HEAPS));
    Stage::AllBut { heaps: goal.heaps().min(limit).min(limits::MOST_ALL_BUT_HEAPS) }
}

fn of_stepwise(question: &Question, goal: Goal, limit: Option<u128>) -> Result<Stage, SolveError> {
    let (most, wanted) = (reach(question).most, goal.heaps());
    if matches!(question.rules.nature().repeat, Repeat::Nothing(_)) {
        goal.check_within(most, "this game")?;
    }
    let needs_period = limit.is_none() && wanted > most;
    Ok(Stage::Stepwise {
        method: method(question),
        heaps: wanted.min(limit.unwrap_or(most)).min(most),
        steps: if needs_period { limits::STEPWISE_STEPS_FOR_A_PERIOD } else { u64::MAX },
    })
}

fn method(question: &Question) -> Method {
    match &question.rules {
        Rules::Code(code)
            if question.convention == Convention::Normal
                && code.digits().concat().iter().all(|digit| digit.is_unmarked()) =>
        {
            Method::XorSets
        }
        Rules::Partizan(_) => Method::Partizan,
        rules if matches!(rules.nature().repeat, Repeat::Window(_)) => Method::Rows,
        _ => Method::Listing,
    }
}

/// How many heaps are computed of a game that [is stepwise](is_stepwise).
pub(crate) fn reach(question: &Question) -> Reach {
    match method(question) {
        Method::XorSets => Reach::OF_XOR_SETS,
        Method::Rows => Reach::of_rows(question.rules.memories().len() as u128),
        _ => Reach::of_degree(question.rules.nature().work_degree()),
    }
}

/// How many heaps of this game are computed in about a second at most.
pub(crate) fn usual_heaps(question: &Question) -> u128 {
    match &question.rules {
        // The sums that a heap leads to are about as many as the partitions of its size.
        rules if is_searched(question) && rules.nature().options_degree > 1 => 20,
        _ if is_searched(question) => 32,
        rules if is_stepwise(rules) => reach(question).usual,
        _ => Reach::of_degree(1).usual,
    }
}
