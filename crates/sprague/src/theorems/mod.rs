//! Theorems about sets, families and regions, as a paper would state them.

mod atlas;
mod checked;
mod cone;
mod family;
mod law;
mod notation;
mod python;
mod statement;
mod word;

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use sprague_certificate::{Certificate, Status as Extent};
use sprague_core::{Convention, Measure, Progress, SubtractionSet};
use sprague_grundy::SolveError;
use sprague_prover::{Attempt, Family, LawFamily, Lean, Prover};
use sprague_report::figure::Width;
use sprague_report::{Cell, TableWriter};
use sprague_text::Advice;

use crate::output::write_latex_table;
use crate::{Report, Status};
pub(crate) use atlas::percent;
pub use checked::{AnyCertificate, Checked, read_certificate};
use cone::Surroundings;
use statement::Statement;

/// A theorem whose certificate has passed the checker, or why there is none.
#[derive(Clone, Debug)]
pub struct Theorem {
    asked: Asked,
    kind: Measure,
    convention: Convention,
    attempt: Attempt,
    /// For a cone, what else is said about it.
    surroundings: Option<Surroundings>,
    /// Whether a sequence is printed however long it is.
    in_full: bool,
}

/// What an undecided search was about.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
enum Asked {
    Set { set: Vec<u64>, preperiod: (), period: () },
    Family { family: String, variable: String },
    Law { family: String, variables: [String; 2], cases: [(); 0] },
    Atlas { cover: f64 },
}

impl Theorem {
    /// The least preperiod and period of one set.
    pub fn of_set(
        prover: &Prover,
        set: &SubtractionSet,
        progress: &dyn Progress,
    ) -> Result<Self, SolveError> {
        Ok(Self::new(prover, Asked::set(set), prover.set(set, progress)?))
    }

    /// The least preperiod and period of every member of a family.
    pub fn of_family(
        prover: &Prover,
        family: &Family,
        progress: &dyn Progress,
    ) -> Result<Self, SolveError> {
        let asked =
            Asked::Family { family: family.to_string(), variable: family.variable().into() };
        Ok(Self::new(prover, asked, prover.family(family, progress)?))
    }

    /// The same for a family with two parameters, by cases.
    pub fn of_law(
        prover: &Prover,
        family: &LawFamily,
        progress: &dyn Progress,
    ) -> Result<Self, SolveError> {
        let variables = family.variables().map(String::from);
        let asked = Asked::Law { family: family.to_string(), variables, cases: [] };
        Ok(Self::new(prover, asked, prover.law(family, progress)?))
    }

    /// The period of all triples that play like `set`.
    pub fn of_cone(
        prover: &Prover,
        set: &SubtractionSet,
        progress: &dyn Progress,
    ) -> Result<Self, SolveError> {
        let mut theorem = Self::new(prover, Asked::set(set), prover.cone(set, progress)?);
        if let Some(Certificate::Cone(cone)) = theorem.certificate() {
            theorem.surroundings = Some(Surroundings::of(cone, set, progress)?);
        }
        Ok(theorem)
    }

    /// Cones that hold at least the share `cover` of all triples.
    pub fn of_atlas(
        prover: &Prover,
        cover: f64,
        progress: &dyn Progress,
    ) -> Result<Self, SolveError> {
        Ok(Self::new(prover, Asked::Atlas { cover }, prover.atlas(cover, progress)?))
    }

    fn new(prover: &Prover, asked: Asked, attempt: Attempt) -> Self {
        let convention = prover.convention.clone();
        Self {
            asked,
            kind: prover.measure,
            convention,
            attempt,
            surroundings: None,
            in_full: false,
        }
    }

    /// Says whether sequences are printed however long they are.
    #[must_use]
    pub fn in_full(self, in_full: bool) -> Self {
        Self { in_full, ..self }
    }

    /// The theorem with its proof, unless it is undecided.
    pub fn certificate(&self) -> Option<&Certificate> {
        self.statement().map(|statement| statement.certificate)
    }

    /// The theorem with its proof for Lean 4, unless it is undecided.
    pub fn lean(&self, progress: &dyn Progress) -> Result<Option<Lean>, SolveError> {
        self.certificate().map(|certificate| Lean::of(certificate, progress)).transpose()
    }

    fn statement(&self) -> Option<Statement<'_>> {
        let Attempt::Proved(certificate, findings) = &self.attempt else { return None };
        let surroundings = self.surroundings.as_ref();
        Some(Statement { certificate, findings: *findings, surroundings, in_full: self.in_full })
    }

    /// What stopped the search. It is empty for a theorem.
    fn reason(&self) -> &str {
        match &self.attempt {
            Attempt::Proved(..) => "",
            Attempt::Undecided(reason) => &reason.cause,
        }
    }
}

impl Asked {
    fn set(set: &SubtractionSet) -> Self {
        Self::Set { set: set.moves().into(), preperiod: (), period: () }
    }
}

impl Serialize for Theorem {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Undecided<'a> {
            status: &'static str,
            #[serde(flatten)]
            asked: &'a Asked,
            kind: Measure,
            convention: &'a Convention,
            reason: &'a str,
        }
        let Self { asked, kind, convention, .. } = self;
        match self.statement() {
            Some(statement) => statement.serialize(serializer),
            None => Undecided {
                status: "undecided",
                asked,
                kind: *kind,
                convention,
                reason: self.reason(),
            }
            .serialize(serializer),
        }
    }
}

impl Report for Theorem {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        match self.statement() {
            Some(statement) => statement.write_text(out),
            None => writeln!(out, "Undecided: {}.", self.reason()),
        }
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        let Some(statement) = self.statement() else {
            table.header(&["status", "reason"])?;
            return table.row(&["undecided".into(), Cell::text(self.reason())]);
        };
        statement.write_table(table)
    }

    fn write_latex_within(&self, width: Option<Width>, out: &mut dyn Write) -> io::Result<()> {
        match self.statement() {
            // A theorem is set as text, whose lines LaTeX breaks by itself.
            Some(statement) => statement.write_latex(out),
            None => write_latex_table(self, width, out),
        }
    }

    fn advice(&self) -> Option<Advice> {
        match &self.attempt {
            Attempt::Proved(..) => self.statement()?.advice(),
            Attempt::Undecided(reason) => reason.advice.clone(),
        }
    }

    fn status(&self) -> Status {
        match self.certificate().map(Certificate::status) {
            Some(Extent::Proved) => Status::Done,
            Some(Extent::Partial) | None => Status::Undecided,
        }
    }
}
