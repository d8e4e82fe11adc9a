//! A fit in words, as a table and as JSON.

use std::io::{self, Write};

use dashu_int::IBig;
use serde::{Serialize, Serializer};
use sprague_algebra::fit::{Conjecture, Notation};
use sprague_report::figure::Width;
use sprague_report::latex::escape;
use sprague_report::{Cell, Exact, TableWriter, abridged, counted, grouped};
use sprague_text::Advice;

use super::SingleFit;
use crate::cases::{Cases, inline, shortened, typeset};
use crate::{Report, Status};

/// The text lists this many exceptions. JSON has them all.
const EXCEPTIONS_IN_TEXT: usize = 40;

#[derive(Serialize)]
struct Exception<'a> {
    at: i128,
    value: Exact<&'a IBig>,
    /// A fraction, in general.
    formula_gives: String,
}

impl SingleFit {
    fn exceptions(&self) -> Vec<Exception<'_>> {
        let Some(found) = &self.conjecture else { return Vec::new() };
        let exception = |&at: &i128| {
            let formula_gives = found.formula(at)?.value(at).to_string();
            Some(Exception { at, value: Exact(self.terms.get(&at)?), formula_gives })
        };
        found.exceptions().iter().filter_map(exception).collect()
    }

    fn verdict(&self) -> &'static str {
        if self.conjecture.is_some() { "conjecture" } else { "none" }
    }

    fn write_question(&self, out: &mut dyn Write) -> io::Result<()> {
        let (column, by, n) = (&self.column, &self.by, self.variable());
        write!(out, "Fit of {column} by {}{by}", if n == by { "" } else { "n = " })?;
        if let Some(condition) = &self.condition {
            write!(out, " where {condition}")?;
        }
        write!(out, ": {}", counted(self.terms.len(), "term"))?;
        if let Some((first, last)) = self.terms.keys().next().zip(self.terms.keys().next_back()) {
            let gaps = last.abs_diff(*first) >= self.terms.len() as u128;
            write!(out, ", {n} = {first}..{last}{}", if gaps { " with gaps" } else { "" })?;
        }
        writeln!(out)?;
        self.tally.notes().iter().try_for_each(|note| writeln!(out, "{note}"))
    }

    fn write_conjecture(&self, found: &Conjecture, out: &mut dyn Write) -> io::Result<()> {
        let (column, n, modulus) = (&self.column, self.variable(), found.modulus());
        writeln!(out, "Conjecture, for {n} >= {}:", found.from())?;
        let cases = shortened(&self.formulas(Notation::Paper), "..");
        let width = cases.iter().map(|case| case.0.chars().count()).max().unwrap_or(0);
        for (formula, residues) in &cases {
            let when = match residues {
                _ if modulus == 1 => String::new(),
                Some(residues) => format!("  if {n} mod {modulus} = {}", residues.join(", ")),
                None => "  otherwise".into(),
            };
            writeln!(out, "  {column} = {formula:width$}{when}")?;
        }
        let unknown: Vec<_> = (0..modulus).filter(|&r| found.formulas()[r].is_none()).collect();
        if !unknown.is_empty() {
            writeln!(out, "No term has {n} mod {modulus} = {}.", abridged(unknown, ", ", modulus))?;
        }
        writeln!(
            out,
            "Determined by {} and confirmed by {} more. This is not a proof.",
            counted(found.determined_by(), "term"),
            grouped(found.confirmed())
        )?;
        let exceptions = self.exceptions();
        if !exceptions.is_empty() {
            writeln!(
                out,
                "{} below {n} = {}:",
                counted(exceptions.len(), "exception"),
                found.from()
            )?;
        }
        for Exception { at, value, formula_gives } in exceptions.iter().take(EXCEPTIONS_IN_TEXT) {
            writeln!(out, "  {n} = {at}: {}, where the formula gives {formula_gives}", value.0)?;
        }
        if exceptions.len() > EXCEPTIONS_IN_TEXT {
            writeln!(out, "  ... (JSON lists them all)")?;
        }
        Ok(())
    }
}

impl Serialize for SingleFit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            column: &'a str,
            by: &'a str,
            variable: &'a str,
            status: &'static str,
            terms: usize,
            skipped: u64,
            modulus: Option<usize>,
            from: Option<i128>,
            formulas: Vec<Option<String>>,
            confirmed: Option<usize>,
            exceptions: Vec<Exception<'a>>,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            missing: Vec<String>,
        }
        let found = self.conjecture.as_ref();
        Json {
            column: &self.column,
            by: &self.by,
            variable: self.variable(),
            status: self.verdict(),
            terms: self.terms.len(),
            skipped: self.tally.counts.empty,
            modulus: found.map(Conjecture::modulus),
            from: found.map(Conjecture::from),
            formulas: self.formulas(Notation::of(serializer.is_human_readable())),
            confirmed: found.map(Conjecture::confirmed),
            exceptions: self.exceptions(),
            missing: self.tally.notes(),
        }
        .serialize(serializer)
    }
}

impl Report for SingleFit {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_question(out)?;
        if let Some(found) = &self.conjecture {
            return self.write_conjecture(found, out);
        }
        let (moduli, degree) = (&self.search.moduli, self.search.degree);
        let moduli = match (moduli.start(), moduli.end()) {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}..{last}"),
        };
        writeln!(out, "Nothing fits: no polynomials of degree at most {degree}, one for each")?;
        writeln!(out, "residue modulo {moduli}, give the later half of the terms with")?;
        writeln!(out, "{} of each class to spare.", counted(self.search.confirm, "term"))
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        table.header(&["modulus", "residue", "from", "conjecture"])?;
        let Some(found) = &self.conjecture else { return Ok(()) };
        self.formulas(Notation::of(table.is_human_readable())).into_iter().enumerate().try_for_each(
            |(residue, formula)| {
                let formula = formula.map_or(Cell::Empty, Cell::Formula);
                table.row(&[found.modulus().into(), residue.into(), found.from().into(), formula])
            },
        )
    }

    fn write_latex_within(&self, _width: Option<Width>, out: &mut dyn Write) -> io::Result<()> {
        let (Some(found), Some(first)) = (&self.conjecture, self.terms.keys().next()) else {
            return writeln!(out, "No formula fits {}.", escape(&self.column));
        };
        let n = typeset(self.variable());
        write!(
            out,
            r"Conjecture, from {}, for ${n} \ge {first}$",
            counted(self.terms.len(), "term")
        )?;
        if self.variable() != self.by {
            write!(out, " with ${n} = {}$", typeset(&self.by))?;
        }
        self.condition
            .iter()
            .try_for_each(|condition| write!(out, " where {}", inline(condition)))?;
        let has_overlap = !found.exceptions().is_empty() && found.modulus() > 1;
        writeln!(out, "{}:", if has_overlap { ", by the first case that applies" } else { "" })?;
        let mut cases = Cases::default();
        for Exception { at, value, .. } in self.exceptions() {
            cases.add(&value.0.to_string(), &[format!(r"\text{{if }} {n} = {at}")]);
        }
        cases.add_classes(&self.formulas(Notation::Paper), self.variable());
        cases.write(&self.column, out)
    }

    fn beside_table(&self) -> Vec<String> {
        self.tally.notes()
    }

    fn status(&self) -> Status {
        if self.conjecture.is_some() { Status::Done } else { Status::Undecided }
    }

    fn advice(&self) -> Option<Advice> {
        let is_provable =
            self.conjecture.is_some() && ["period", "preperiod"].contains(&&*self.column);
        let advice =
            Advice::new("For moves A n + B, ").command("prove").words(" looks for a proof.");
        is_provable.then_some(advice)
    }
}
