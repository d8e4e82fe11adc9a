//! How the quotient and the search of positions share the limit of a misere question.

use sprague_core::Rules;

/// The steps that the quotient gets for each position of the search. They take about as long as one
/// position of a splitting game does.
const STEPS_A_POSITION: u64 = 1024;
/// Each turn has this many times the work of the one before. So all earlier turns together cost
/// only a seventh as much as the last.
const GROWTH: u64 = 8;
const TURNS: u32 = 4;

/// One try of the quotient, and then one of the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turn {
    /// `None` if the quotient is not tried.
    pub(crate) steps: Option<u64>,
    pub(crate) positions: u64,
}

/// The turns for outcomes in the one game with these `rules`, or `None` for any other question.
///
/// A quotient may be infinite where the search is quick, and the search is hopeless for large sums.
/// Neither is known beforehand, so they take turns with growing budgets, the last being `positions`.
pub(crate) fn turns(rules: Option<&Rules>, positions: u64) -> Vec<Turn> {
    if !rules
        .is_some_and(|rules| matches!(rules, Rules::Octal(_)) || rules.largest_move().is_some())
    {
        return vec![Turn { steps: None, positions }];
    }
    let budgets = (0..TURNS).rev().map(|later| positions / GROWTH.pow(later));
    budgets.map(|positions| Turn { steps: Some(positions * STEPS_A_POSITION), positions }).collect()
}
