//! Theorems about sets, families and regions, as a paper would state them.
//!
//! ```
//! use sprague::core::Silent;
//! use sprague::prover::{Family, Prover};
//! use sprague::theorems::Theorem;
//! use sprague::{Format, Report};
//!
//! let theorem = Theorem::of_family(&Prover::default(), &Family::new("1,4,5n", "n=2..")?, &Silent)?;
//! let mut latex = Vec::new();
//! theorem.write(Format::Latex, &mut latex)?;
//! assert!(String::from_utf8(latex)?.contains("5n+1"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod checked;
mod family;
mod notation;
mod region;
mod statement;
mod word;

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use sprague_certificate::Certificate;
use sprague_core::{Convention, Measure, Progress, SubtractionSet};
use sprague_grundy::SolveError;
use sprague_prover::{Attempt, Family, Lean, Prover};
use sprague_report::{Cell, TableFormat, TableWriter};

use crate::{Report, Status};
pub use checked::{Checked, read_certificate};
pub(crate) use region::percent;

/// A theorem whose certificate has passed the checker, or why there is none.
#[derive(Clone, Debug)]
pub struct Theorem {
    asked: Asked,
    kind: Measure,
    convention: Convention,
    attempt: Attempt,
}

/// What an undecided search was about.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
enum Asked {
    Set { set: Vec<u64>, preperiod: (), period: () },
    Family { family: String, variable: String },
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

    /// A period of all triples that play like `set`.
    pub fn of_cone(
        prover: &Prover,
        set: &SubtractionSet,
        progress: &dyn Progress,
    ) -> Result<Self, SolveError> {
        Ok(Self::new(prover, Asked::set(set), prover.cone(set, progress)?))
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
        Self { asked, kind: prover.measure, convention: prover.convention.clone(), attempt }
    }

    /// The theorem with its proof, unless it is undecided.
    pub fn certificate(&self) -> Option<&Certificate> {
        match &self.attempt {
            Attempt::Proved(certificate) => Some(certificate),
            Attempt::Undecided(_) => None,
        }
    }

    /// The theorem with its proof for Lean 4, unless it is undecided.
    pub fn lean(&self, progress: &dyn Progress) -> Result<Option<Lean>, SolveError> {
        self.certificate().map(|certificate| Lean::of(certificate, progress)).transpose()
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
        let Self { asked, kind, convention, attempt } = self;
        match attempt {
            Attempt::Proved(certificate) => certificate.statement().serialize(serializer),
            Attempt::Undecided(reason) => {
                Undecided { status: "undecided", asked, kind: *kind, convention, reason }
                    .serialize(serializer)
            }
        }
    }
}

impl Report for Theorem {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        match &self.attempt {
            Attempt::Proved(certificate) => statement::write_text(certificate, out),
            Attempt::Undecided(reason) => writeln!(out, "Undecided: {reason}."),
        }
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        match &self.attempt {
            Attempt::Proved(certificate) => statement::write_table(certificate, table),
            Attempt::Undecided(reason) => {
                table.header(&["status", "reason"])?;
                table.row(&["undecided".into(), Cell::text(reason)])
            }
        }
    }

    fn write_table_as(&self, format: TableFormat, out: &mut dyn Write) -> io::Result<()> {
        if let (TableFormat::Latex, Some(certificate)) = (format, self.certificate()) {
            return statement::write_latex(certificate, out);
        }
        let mut table = TableWriter::new(format, out);
        self.write_table(&mut table)?;
        table.finish()
    }

    fn status(&self) -> Status {
        self.certificate().map_or(Status::Undecided, |_| Status::Done)
    }
}
