//! A fit of one column by another.

use std::collections::BTreeMap;

use dashu::integer::IBig;
use sprague_algebra::fit::{Conjecture, FitError, Search};
use sprague_core::Progress;
use sprague_text::quote;

use super::{DataError, Dataset, Tally};

/// The terms of one column by another, with the conjecture that fits them if one does.
#[derive(Clone, Debug)]
pub struct Fit {
    pub(super) column: String,
    pub(super) by: String,
    pub(super) condition: Option<String>,
    pub(super) search: Search,
    pub(super) tally: Tally,
    pub(super) terms: BTreeMap<i128, IBig>,
    pub(super) conjecture: Option<Conjecture>,
}

impl Fit {
    /// Looks for `column` as a formula in `by`. Both are [quantities](Dataset) with whole values,
    /// and rows that agree in `by` must agree in `column`.
    pub fn find(
        table: Dataset,
        column: &str,
        by: &str,
        search: &Search,
        progress: &dyn Progress,
    ) -> Result<Self, DataError> {
        search.check()?;
        let condition = table.condition().map(String::from);
        let mut terms = BTreeMap::new();
        let tally = table.read([by, column], progress, |line, [n, term]| {
            let (n, term): (i128, IBig) = (n.into_whole()?, term.into_whole()?);
            let (first_line, first) = terms.entry(n).or_insert_with(|| (line, term.clone()));
            if *first != term {
                return Err(format!(
                    "{} is {term} here but {first} in line {first_line}, and both rows have \
                     {by} = {n}; choose one row for each with --where",
                    quote(column)
                ));
            }
            if terms.len() > Search::MOST_TERMS {
                return Err(FitError::TooManyTerms.to_string());
            }
            Ok(())
        })?;
        let terms = terms.into_iter().map(|(n, (_, term))| (n, term)).collect();
        Ok(Self { condition, tally, ..Self::of_terms(terms, column, by, search)? })
    }

    /// Looks for a formula for `terms`, which are the values of `column` at each value of `by`.
    pub fn of_terms(
        terms: BTreeMap<i128, IBig>,
        column: &str,
        by: &str,
        search: &Search,
    ) -> Result<Self, FitError> {
        Ok(Self {
            column: column.trim().into(),
            by: by.trim().into(),
            condition: None,
            search: search.clone(),
            tally: Tally::default(),
            conjecture: search.fit(&terms)?,
            terms,
        })
    }

    /// The conjecture, unless nothing fits.
    pub fn conjecture(&self) -> Option<&Conjecture> {
        self.conjecture.as_ref()
    }

    /// The letter in the formulas: the column's own name if that is short, and otherwise `n`.
    pub fn variable(&self) -> &str {
        let mut letters = self.by.chars();
        let short = letters.next().is_some_and(char::is_alphabetic)
            && letters.all(|digit| digit.is_ascii_digit());
        if short { &self.by } else { "n" }
    }

    /// The formula of each residue, as it is typed into an expression. A class without terms has
    /// none.
    pub fn formulas(&self) -> Vec<Option<String>> {
        let formulas = self.conjecture.iter().flat_map(Conjecture::formulas);
        formulas.map(|formula| Some(formula.as_ref()?.written(self.variable()))).collect()
    }

    /// Each different formula with the residues that it is for.
    pub(crate) fn cases(&self) -> Vec<(String, Vec<usize>)> {
        let mut cases: Vec<(String, Vec<usize>)> = Vec::new();
        for (residue, formula) in self.formulas().into_iter().enumerate() {
            let Some(formula) = formula else { continue };
            match cases.iter_mut().find(|case| case.0 == formula) {
                Some(case) => case.1.push(residue),
                None => cases.push((formula, vec![residue])),
            }
        }
        cases
    }
}
