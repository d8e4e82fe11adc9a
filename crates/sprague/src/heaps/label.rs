//! How a saved result says which question it answers.

use serde::Serialize;
use sprague_core::{Convention, Question, Rules, SubtractionSet};
use sprague_report::Cell;

/// Long intervals with more moves than this are written as intervals, like any other rules.
const MOST_MOVES_WRITTEN_OUT: u64 = 1 << 16;

/// The finite set of `rules`, if a result lists its moves one by one.
fn written_out(rules: &Rules) -> Option<&SubtractionSet> {
    match rules {
        Rules::Intervals(set) if set.count() > MOST_MOVES_WRITTEN_OUT => None,
        _ => rules.as_set(),
    }
}

/// The JSON fields that repeat the question.
#[derive(Serialize)]
pub(crate) struct Label<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    set: Option<&'a [u64]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<String>,
    kind: &'static str,
    convention: &'a Convention,
}

impl<'a> Label<'a> {
    pub(crate) fn new(question: &'a Question) -> Self {
        let set = written_out(&question.rules).map(SubtractionSet::moves);
        Self {
            set,
            rules: set.is_none().then(|| question.rules.to_string()),
            kind: question.measure.name(),
            convention: &question.convention,
        }
    }

    /// For an answer about something else than the question's measure, such as the `genus`.
    pub(crate) fn of_kind(self, kind: &'static str) -> Self {
        Self { kind, ..self }
    }

    /// For an answer about several games.
    pub(crate) fn without_rules(self) -> Self {
        Self { set: None, rules: None, ..self }
    }
}

/// The cells of the columns `kind` and `convention`.
pub(crate) fn kind_and_convention(question: &Question) -> [Cell; 2] {
    [question.measure.name().into(), Cell::text(&question.convention)]
}

/// The cells of the columns `set`, `kind` and `convention`.
pub(crate) fn question_cells(question: &Question) -> Vec<Cell> {
    [rules_cell(&question.rules)].into_iter().chain(kind_and_convention(question)).collect()
}

/// The cell of the column `set`.
pub(crate) fn rules_cell(rules: &Rules) -> Cell {
    written_out(rules).map_or_else(|| Cell::text(rules), |set| Cell::Set(set.spaced()))
}
