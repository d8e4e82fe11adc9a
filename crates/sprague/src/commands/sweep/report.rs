//! What a sweep found, be it of sets or of codes.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use sprague_grundy::Settings;
use sprague_grundy::sweep::{Found, Plan, Rows};
use sprague_report::TableWriter;
use sprague_text::Advice;

use super::codes::CodeFindings;
use super::findings::Findings;
use crate::{Format, Host, Report, Status};

/// The findings of a sweep. Its JSON is the `summary.json` of a run folder.
#[derive(Debug)]
pub struct Swept {
    /// The figures of the sets, or the answer for each code.
    pub found: Found,
    /// What the games were solved with.
    pub settings: Settings,
    /// The rows, if they were asked for and had no file to go to. The plan names their columns.
    pub rows: Option<(Box<Plan>, Vec<Rows>)>,
    /// Whether they were read from a folder whose journal was deleted.
    is_final: bool,
}

/// Calls a method of [`Report`] on the findings of whichever kind.
macro_rules! of_either {
    ($swept:ident.$($call:tt)+) => {
        match &$swept.found {
            Found::Sets(sweep, summary) => Findings { sweep, summary }.$($call)+,
            Found::Codes(codes) => CodeFindings(codes).$($call)+,
        }
    };
}

impl Swept {
    pub(crate) fn new(found: Found, settings: Settings) -> Self {
        Self { found, settings, rows: None, is_final: false }
    }

    pub(super) fn with_rows(self, plan: Box<Plan>, rows: Vec<Rows>) -> Self {
        Self { rows: Some((plan, rows)), ..self }
    }

    pub(super) fn finalised(self, is_final: bool) -> Self {
        Self { is_final, ..self }
    }

    /// Tells the user which checks hold, if the host's format has no place for that.
    pub(crate) fn noted_on(self, host: &dyn Host) -> Self {
        if let (Found::Sets(sweep, summary), Some(Format::Csv | Format::Latex | Format::Bfile)) =
            (&self.found, host.format())
        {
            Findings { sweep, summary }
                .verdicts(true)
                .for_each(|held| host.note(Advice::new(held)));
        }
        self
    }
}

impl Serialize for Swept {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.found.serialize(serializer)
    }
}

impl Report for Swept {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        of_either!(self.write_text(out))
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        of_either!(self.write_table(table))
    }

    fn write_bfile(&self, out: &mut dyn Write) -> io::Result<()> {
        of_either!(self.write_bfile(out))
    }

    fn status(&self) -> Status {
        of_either!(self.status())
    }

    fn beside_table(&self) -> Vec<String> {
        of_either!(self.beside_table())
    }

    fn advice(&self) -> Option<Advice> {
        (self.is_final && self.found.undecided() > 0).then(|| {
            Advice::new("The journal of this sweep was deleted, so no ")
                .argument("limit")
                .words(" searches its undecided games again. List them with ")
                .argument("undecided")
                .words(", and solve that list.")
        })
    }
}
