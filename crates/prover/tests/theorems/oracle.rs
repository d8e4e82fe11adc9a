//! The true preperiods and periods, and the values of a theorem's formulas.

use sprague_core::{Convention, Measure, Question, Silent, SubtractionSet, plain};
use sprague_grundy::Solver;
use sprague_prover::Prover;
use sprague_text::{Expression, Type, Vocabulary};

/// One for each kind of value and each convention.
pub(crate) fn provers() -> impl Iterator<Item = Prover> + Clone {
    (0..4).map(|which| Prover {
        measure: if which % 2 == 0 { Measure::Nim } else { Measure::Outcome },
        convention: if which < 2 { Convention::Normal } else { Convention::Misere },
        limit: None,
    })
}

/// The least preperiod and period.
pub(crate) fn solve(prover: &Prover, set: SubtractionSet) -> [i128; 2] {
    let answer = if set.largest() < 200 {
        plain::period(&set, &prover.convention, prover.measure, 1 << 20).unwrap()
    } else {
        let question = Question::new(set).with_measure(prover.measure);
        Solver::default()
            .period(&question.with_convention(prover.convention.clone()), &Silent)
            .unwrap()
    };
    answer.proved().map(|cycle| [cycle.preperiod as i128, cycle.period as i128]).unwrap()
}

/// A formula or a condition, as a sweep reads it.
pub(crate) fn expression(text: &str, names: &[&str]) -> Expression {
    let mut vocabulary = Vocabulary::default();
    for &name in names {
        vocabulary.variable(name, Type::Number);
    }
    Expression::parse(text, &vocabulary).unwrap()
}

pub(crate) fn evaluate(text: &str, names: &[&str], values: &[i128]) -> i128 {
    expression(text, names).evaluate(&mut &*values).unwrap()
}
