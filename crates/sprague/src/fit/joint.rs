//! A fit of one column by several others.

use std::io::{self, Write};

use serde::Serialize;
use sprague_algebra::fit::Search;
use sprague_core::Progress;
use sprague_report::latex::escape;
use sprague_report::{Cell, TableWriter, counted, grouped};

use super::finding::read_terms;
use super::{DataError, Dataset, Wanted};
use crate::cases::{Cases, inline, typeset};
use crate::{Report, Status};

/// The polynomial in several variables that gives every term of a column, if one was found.
#[derive(Clone, Debug, Serialize)]
pub struct JointFit {
    column: String,
    by: String,
    variables: Vec<String>,
    status: &'static str,
    terms: usize,
    skipped: u64,
    /// One at most. It is a list as in a [`Fit`](super::Fit).
    formulas: Vec<String>,
    confirmed: Option<usize>,
    #[serde(skip)]
    condition: Option<String>,
    #[serde(skip)]
    notes: Vec<String>,
}

impl JointFit {
    /// Whether `by` lists several variables.
    pub fn is_asked_by(by: &str) -> bool {
        Wanted::list(by).len() > 1
    }

    /// Looks for `column` as a polynomial in the [quantities](Dataset) that `by` lists, such as
    /// `b,k=c//(b+1)`. There are no residue classes and no exceptions.
    pub fn find(
        table: Dataset,
        column: &str,
        by: &str,
        search: &Search,
        progress: &dyn Progress,
    ) -> Result<Self, DataError> {
        search.check()?;
        let (wanted, condition) = (Wanted::list(by), table.condition().map(String::from));
        let name = |wanted: &Wanted| match wanted.heading() {
            name if name.chars().all(|c| c.is_alphanumeric() || c == '_') => name.into(),
            expression => format!("({expression})"),
        };
        let variables: Vec<String> = wanted.iter().map(name).collect();
        if let Some(twice) =
            (0..variables.len()).find(|&place| variables[..place].contains(&variables[place]))
        {
            return Err(DataError::Other(format!("two variables are called {}", variables[twice])));
        }
        let (terms, tally) = read_terms(table, column, &wanted, progress)?;
        let found = search.fit_jointly(&terms, || progress.advance(0))?;
        Ok(Self {
            column: column.trim().into(),
            by: by.trim().into(),
            status: if found.is_some() { "conjecture" } else { "none" },
            terms: terms.len(),
            skipped: tally.empty,
            formulas: found.iter().map(|found| found.written(&variables)).collect(),
            confirmed: found.map(|found| terms.len() - found.determined_by()),
            variables,
            condition,
            notes: tally.notes(),
        })
    }

    fn subject(&self) -> String {
        let only = self.condition.iter().map(|condition| format!(" where {condition}"));
        [self.by.clone()].into_iter().chain(only).collect()
    }
}

impl Report for JointFit {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(
            out,
            "Fit of {} by {}: {}",
            self.column,
            self.subject(),
            counted(self.terms, "term")
        )?;
        self.notes.iter().try_for_each(|note| writeln!(out, "{note}"))?;
        let Some((formula, confirmed)) = self.formulas.first().zip(self.confirmed) else {
            writeln!(
                out,
                "Nothing fits: no one polynomial gives every term, with terms and with values"
            )?;
            return writeln!(
                out,
                "of each variable to spare. Take the cases one at a time with --where."
            );
        };
        writeln!(out, "Conjecture:\n  {} = {formula}", self.column)?;
        let (determining, more) = (counted(self.terms - confirmed, "term"), grouped(confirmed));
        writeln!(
            out,
            "Determined by {determining} and confirmed by {more} more. This is not a proof."
        )
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        table.header(&["modulus", "residue", "from", "conjecture"])?;
        let row = |formula: &String| {
            [1u8.into(), 0u8.into(), Cell::Empty, Cell::Formula(formula.clone())]
        };
        self.formulas.iter().try_for_each(|formula| table.row(&row(formula)))
    }

    fn write_latex(&self, out: &mut dyn Write) -> io::Result<()> {
        let Some(formula) = self.formulas.first() else {
            return writeln!(out, "No formula fits {}.", escape(&self.column));
        };
        let only =
            self.condition.as_deref().map(|condition| format!(" where {}", inline(condition)));
        let subject = inline(&self.by) + &only.unwrap_or_default();
        writeln!(out, "Conjecture, from {}, by {subject}:", counted(self.terms, "term"))?;
        let variables: Vec<_> = self.variables.iter().map(|name| typeset(name)).collect();
        let mut cases = Cases::default();
        cases.add(formula, &[format!(r"\text{{for all such }} {}", variables.join(", "))]);
        cases.write(&self.column, out)
    }

    fn status(&self) -> Status {
        if self.formulas.is_empty() { Status::Undecided } else { Status::Done }
    }
}
