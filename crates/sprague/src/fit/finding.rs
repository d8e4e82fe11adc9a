//! A fit of one column by another.

use std::collections::BTreeMap;

use dashu_int::IBig;
use sprague_algebra::fit::{Conjecture, FitError, Search};
use sprague_core::Progress;
use sprague_text::{Number, quote};

use super::{DataError, Dataset, Tally, Wanted};
use crate::cases::by_formula;

/// The terms of one column by another, with the conjecture that fits them if one does.
#[derive(Clone, Debug)]
pub struct Fit {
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
        let variable = match Wanted::list(by)[..] {
            [named] => named,
            _ => Wanted::number(by),
        };
        let (terms, tally) = read_terms(table, column, &[variable], progress)?;
        let terms = terms.into_iter().map(|(n, term)| (n[0], term)).collect();
        let name = variable.name.map(String::from);
        Ok(Self { name, condition, tally, ..Self::of_terms(terms, column, variable.text, search)? })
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
            name: None,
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

    /// The letter in the formulas: the one that was given, as in `k=c//7`, or the column's own name
    /// if that is short, and otherwise `n`.
    pub fn variable(&self) -> &str {
        let mut letters = self.by.chars();
        let short = letters.next().is_some_and(char::is_alphabetic)
            && letters.all(|digit| digit.is_ascii_digit());
        self.name.as_deref().unwrap_or(if short { &self.by } else { "n" })
    }

    /// The formula of each residue, as it is typed into an expression. A class without terms has
    /// none.
    pub fn formulas(&self) -> Vec<Option<String>> {
        let formulas = self.conjecture.iter().flat_map(Conjecture::formulas);
        formulas.map(|formula| Some(formula.as_ref()?.written(self.variable()))).collect()
    }

    /// Each different formula with the residues that it is for.
    pub(crate) fn cases(&self) -> Vec<(String, Vec<usize>)> {
        by_formula(&self.formulas())
    }
}

/// The values of `column` by those of the `variables`.
pub(super) fn read_terms(
    table: Dataset,
    column: &str,
    variables: &[Wanted],
    progress: &dyn Progress,
) -> Result<(BTreeMap<Vec<i128>, IBig>, Tally), DataError> {
    let with_remedy = |cause| format!("{cause} (`//` divides and rounds down)");
    let mut terms = BTreeMap::new();
    let wanted = [variables, &[Wanted::number(column)]].concat();
    let tally = table.read_rows(&wanted, progress, |line, numbers, _| {
        let at = numbers
            .drain(..variables.len())
            .map(Number::into_whole)
            .collect::<Result<Vec<i128>, _>>()
            .map_err(with_remedy)?;
        let term: IBig = numbers.remove(0).into_whole().map_err(with_remedy)?;
        let (first_line, first) = terms.entry(at.clone()).or_insert_with(|| (line, term.clone()));
        if *first != term {
            let values = variables.iter().zip(at).map(|(by, n)| format!("{} = {n}", by.heading()));
            return Err(format!(
                "{} is {term} here but {first} in line {first_line}, and both rows have {}; \
                 choose one row for each with --where",
                quote(column),
                values.collect::<Vec<_>>().join(", ")
            ));
        }
        if terms.len() > Search::MOST_TERMS {
            return Err(FitError::TooManyTerms.to_string());
        }
        Ok(())
    })?;
    Ok((terms.into_iter().map(|(at, (_, term))| (at, term)).collect(), tally))
}
