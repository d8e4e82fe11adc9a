//! A fit of one column by another.

use std::collections::BTreeMap;

use dashu_int::IBig;
use sprague_algebra::fit::{Conjecture, Notation, Search};
use sprague_core::Progress;
use sprague_text::Wanted;

use super::Terms;
use crate::cases::by_formula;
use crate::dataset::{DataError, Tally};

/// The terms of one column by another, with the conjecture that fits them if one does.
#[derive(Clone, Debug)]
pub struct SingleFit {
    pub(super) column: String,
    pub(super) by: String,
    /// What the user calls the variable.
    name: Option<String>,
    pub(super) condition: Option<String>,
    pub(super) search: Search,
    pub(super) tally: Tally,
    pub(super) terms: BTreeMap<i128, IBig>,
    pub(super) conjecture: Option<Conjecture>,
}

impl SingleFit {
    pub(super) fn find(
        Terms { column, condition, values, tally }: Terms,
        variable: Wanted,
        search: &Search,
        progress: &dyn Progress,
    ) -> Result<Self, DataError> {
        let terms = values.into_iter().map(|(at, term)| (at[0], term)).collect();
        let fit = Self::of_terms(terms, (&column, variable.text), search, progress)?;
        Ok(Self { name: variable.name.map(String::from), condition, tally, ..fit })
    }

    /// Looks for a formula for `terms`, which are the values of `column` at each value of `by`.
    pub fn of_terms(
        terms: BTreeMap<i128, IBig>,
        (column, by): (&str, &str),
        search: &Search,
        progress: &dyn Progress,
    ) -> Result<Self, DataError> {
        Ok(Self {
            column: column.trim().into(),
            by: by.trim().into(),
            name: None,
            condition: None,
            search: search.clone(),
            tally: Tally::default(),
            conjecture: search.fit(&terms, || progress.advance(0).map_err(DataError::from))?,
            terms,
        })
    }

    /// The conjecture, unless nothing fits.
    pub fn conjecture(&self) -> Option<&Conjecture> {
        self.conjecture.as_ref()
    }

    /// The letter in the formulas: the one that was given, as in `k=c//7`, or the column's own name
    /// if that is short, and otherwise `n`.
    pub fn variable(&self) -> &str {
        let mut letters = self.by.chars();
        let short = letters.next().is_some_and(char::is_alphabetic)
            && letters.all(|digit| digit.is_ascii_digit());
        self.name.as_deref().unwrap_or(if short { &self.by } else { "n" })
    }

    /// The formula of each residue. A class without terms has none.
    pub fn formulas(&self, notation: Notation) -> Vec<Option<String>> {
        let formulas = self.conjecture.iter().flat_map(Conjecture::formulas);
        formulas
            .map(|formula| Some(formula.as_ref()?.written_in(notation, self.variable())))
            .collect()
    }

    /// Each different formula with the residues that it is for.
    pub(crate) fn cases(&self) -> Vec<(String, Vec<usize>)> {
        by_formula(&self.formulas(Notation::Paper))
    }
}
