//! An answer about a graph, together with how the graph was read.

use std::io::{self, Write};

use serde::Serialize;
use sprague_graphgame::Reading;
use sprague_report::TableWriter;

use crate::request::Reply;
use crate::{Report, Status};

/// A report on one graph. The text ends with the reading, and the JSON has it as the field `reading`.
#[derive(Clone, Debug, Serialize)]
pub struct OnGraph<R> {
    /// The answer itself.
    #[serde(flatten)]
    pub report: R,
    /// How the graph was read.
    pub reading: Reading,
}

impl<R: Report + Send + Sync + 'static> OnGraph<R> {
    /// The `report` with the `reading`. What was dropped becomes notes, which a host shows beside
    /// every format.
    pub(crate) fn reply(report: R, reading: Reading) -> Reply {
        let notes = reading.warnings();
        Reply::new(Self { report, reading }).noting(notes)
    }
}

impl<R: Report> Report for OnGraph<R> {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        self.report.write_text(out)?;
        self.reading.description().map_or(Ok(()), |description| writeln!(out, "{description}"))
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        self.report.write_table(table)
    }

    fn write_bfile(&self, out: &mut dyn Write) -> io::Result<()> {
        self.report.write_bfile(out)
    }

    fn status(&self) -> Status {
        self.report.status()
    }
}
