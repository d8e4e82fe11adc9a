//! A fit of one column by several others.

use std::io::{self, Write};

use dashu_int::IBig;
use serde::{Serialize, Serializer};
use sprague_algebra::fit::{JointConjecture, Notation, Search};
use sprague_core::Progress;
use sprague_report::figure::Width;
use sprague_report::latex::escape;
use sprague_report::{Cell, Exact, TableWriter, counted, grouped};
use sprague_text::{Advice, Wanted};

use super::Terms;
use crate::cases::{Cases, inline, typeset};
use crate::request::{Error, Result};
use crate::{Report, Status};

/// The polynomial in several variables that gives the terms of a column, if one was found.
pub struct JointFit {
    terms: Terms,
    by: String,
    variables: Vec<String>,
    conjecture: Option<JointConjecture>,
}

#[derive(Serialize)]
struct Exception<'a> {
    at: &'a [i128],
    value: Exact<&'a IBig>,
    /// A fraction, in general.
    formula_gives: String,
}

impl JointFit {
    /// Looks for the `terms` as a polynomial in the quantities that `by` lists, such as
    /// `b,k=c//(b+1)`. There are no residue classes.
    pub(super) fn find(
        terms: Terms,
        by: &str,
        search: &Search,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let name = |wanted: &Wanted| match wanted.heading() {
            name if name.chars().all(|c| c.is_alphanumeric() || c == '_') => name.into(),
            expression => format!("({expression})"),
        };
        let variables: Vec<String> = Wanted::list(by).iter().map(name).collect();
        if let Some(twice) =
            (0..variables.len()).find(|&place| variables[..place].contains(&variables[place]))
        {
            return Err(
                Error::new(format!("two variables are called {}", variables[twice])).about("by")
            );
        }
        let conjecture = search.fit_jointly(&terms.values, || progress.advance(0))?;
        Ok(Self { terms, by: by.trim().into(), variables, conjecture })
    }

    fn formula(&self, notation: Notation) -> Option<String> {
        Some(self.conjecture.as_ref()?.formula.written_in(notation, &self.variables))
    }

    /// How many terms agree, besides those that determine the formula.
    fn confirmed(&self) -> Option<usize> {
        let JointConjecture { formula, exceptions } = self.conjecture.as_ref()?;
        Some(self.terms.values.len() - exceptions.len() - formula.determined_by())
    }

    fn exceptions(&self) -> Vec<Exception<'_>> {
        let Some(found) = &self.conjecture else { return Vec::new() };
        let exceptions = found.exceptions.iter().map(|at| Exception {
            at,
            value: Exact(&self.terms.values[at]),
            formula_gives: found.formula.value(at).to_string(),
        });
        exceptions.collect()
    }

    /// `b = 4, c = 17`, with each name as `write` gives it.
    fn place(&self, at: &[i128], write: fn(&str) -> String) -> String {
        let values =
            self.variables.iter().zip(at).map(|(name, n)| format!("{} = {n}", write(name)));
        values.collect::<Vec<_>>().join(", ")
    }
}

impl Serialize for JointFit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            column: &'a str,
            by: &'a str,
            variables: &'a [String],
            status: &'static str,
            terms: usize,
            skipped: u64,
            /// One at most. It is a list as in a fit by one variable.
            formulas: Vec<String>,
            confirmed: Option<usize>,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            exceptions: Vec<Exception<'a>>,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            missing: Vec<String>,
        }
        Json {
            column: &self.terms.column,
            by: &self.by,
            variables: &self.variables,
            status: if self.conjecture.is_some() { "conjecture" } else { "none" },
            terms: self.terms.values.len(),
            skipped: self.terms.tally.counts.empty,
            formulas: self
                .formula(Notation::of(serializer.is_human_readable()))
                .into_iter()
                .collect(),
            confirmed: self.confirmed(),
            exceptions: self.exceptions(),
            missing: self.terms.tally.notes(),
        }
        .serialize(serializer)
    }
}

impl Report for JointFit {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let Terms { column, condition, values, tally } = &self.terms;
        write!(out, "Fit of {column} by {}", self.by)?;
        condition.iter().try_for_each(|condition| write!(out, " where {condition}"))?;
        writeln!(out, ": {}", counted(values.len(), "term"))?;
        tally.notes().iter().try_for_each(|note| writeln!(out, "{note}"))?;
        let Some((formula, confirmed)) = self.formula(Notation::Paper).zip(self.confirmed()) else {
            writeln!(
                out,
                "Nothing fits: no polynomial gives nearly every term, with enough terms and"
            )?;
            return writeln!(out, "enough values of each variable left over to confirm it.");
        };
        let exceptions = self.exceptions();
        let but = if exceptions.is_empty() { "" } else { ", apart from the exceptions below" };
        writeln!(out, "Conjecture{but}:\n  {column} = {formula}")?;
        writeln!(
            out,
            "Determined by {} and confirmed by {} more. This is not a proof.",
            counted(values.len() - exceptions.len() - confirmed, "term"),
            grouped(confirmed)
        )?;
        if !exceptions.is_empty() {
            writeln!(out, "{}:", counted(exceptions.len(), "exception"))?;
        }
        exceptions.iter().try_for_each(|Exception { at, value, formula_gives }| {
            let at = self.place(at, str::to_owned);
            writeln!(out, "  {at}: {}, where the formula gives {formula_gives}", value.0)
        })
    }

    /// A row for the formula. If it has exceptions, the column `except` lists where they are.
    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        let places: Vec<_> =
            self.exceptions().iter().map(|it| self.place(it.at, str::to_owned)).collect();
        let width = 4 + usize::from(!places.is_empty());
        table.header(&["modulus", "residue", "from", "conjecture", "except"][..width])?;
        let Some(formula) = self.formula(Notation::of(table.is_human_readable())) else {
            return Ok(());
        };
        let except = places.join("; ").into();
        table.row(&[1u8.into(), 0u8.into(), Cell::Empty, Cell::Formula(formula), except][..width])
    }

    fn write_latex_within(&self, _width: Option<Width>, out: &mut dyn Write) -> io::Result<()> {
        let Terms { column, condition, values, .. } = &self.terms;
        let Some(formula) = self.formula(Notation::Paper) else {
            return writeln!(out, "No formula fits {}.", escape(column));
        };
        let only = condition.as_deref().map(|condition| format!(" where {}", inline(condition)));
        let subject = inline(&self.by) + &only.unwrap_or_default();
        writeln!(out, "Conjecture, from {}, by {subject}:", counted(values.len(), "term"))?;
        let mut cases = Cases::default();
        for Exception { at, value, .. } in self.exceptions() {
            cases
                .add(&value.0.to_string(), &[format!(r"\text{{if }} {}", self.place(at, typeset))]);
        }
        let variables: Vec<_> = self.variables.iter().map(|name| typeset(name)).collect();
        cases.add_rest(&formula, &variables.join(", "));
        cases.write(column, out)
    }

    fn beside_table(&self) -> Vec<String> {
        self.terms.tally.notes()
    }

    fn status(&self) -> Status {
        if self.conjecture.is_some() { Status::Done } else { Status::Undecided }
    }

    fn advice(&self) -> Option<Advice> {
        let advice =
            || Advice::new("Take the cases one at a time with ").argument("where").words(".");
        self.conjecture.is_none().then(advice)
    }
}
