//! One result, in any of the output formats.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};
use sprague_report::figure::Width;
use sprague_report::{TableFormat, TableWriter, write_json};
use sprague_text::Advice;

/// How a result is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Format {
    /// Sentences, for people to read
    #[default]
    Text,
    /// A table with a header
    Csv,
    /// One line of JSON with exact integers
    Json,
    /// A table for the package booktabs, or a theorem
    Latex,
    /// An OEIS b-file, for a sequence
    Bfile,
}

/// How a finished computation came out. A later variant outranks an earlier one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// Everything was answered.
    #[default]
    Done,
    /// Something is undecided.
    Undecided,
    /// A check failed.
    Failed,
}

/// A result that can be written in every [`Format`]. Its JSON is its [`Serialize`] form.
pub trait Report: Serialize + Sized {
    /// Writes the answer in words, repeating the question.
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()>;

    /// Writes a header and rows, for CSV and LaTeX.
    fn write_table(&self, table: &mut TableWriter) -> io::Result<()>;

    /// Writes the result as LaTeX, for the page of an `article`.
    fn write_latex(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_latex_within(None, out)
    }

    /// Writes the table as LaTeX, fitted into `width`, unless the result has a better form there.
    fn write_latex_within(&self, width: Option<Width>, out: &mut dyn Write) -> io::Result<()> {
        write_latex_table(self, width, out)
    }

    /// Writes an `index value` line for each term. Only a sequence has this form.
    fn write_bfile(&self, _out: &mut dyn Write) -> io::Result<()> {
        Err(no_bfile())
    }

    /// Whether anything failed or is undecided.
    fn status(&self) -> Status {
        Status::Done
    }

    /// What the user can try next, as a whole sentence. A front end puts it into its own words, and
    /// shows it below the text.
    fn advice(&self) -> Option<Advice> {
        None
    }

    /// Sentences that are part of the answer, but have no place in a table or a b-file, such as that
    /// a check failed. Text and JSON say the same themselves. With any other format a front end shows
    /// these beside the output, even if it was asked to be quiet.
    fn beside_table(&self) -> Vec<String> {
        Vec::new()
    }

    /// Writes the result in `format`.
    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Text => self.write_text(out),
            Format::Json => write_json(self, out),
            Format::Bfile => self.write_bfile(out),
            Format::Csv => self.write_table_as(TableFormat::Csv, out),
            Format::Latex => self.write_latex(out),
        }
    }

    /// As [`write`](Self::write), with a LaTeX table fitted into `width`.
    fn write_within(
        &self,
        format: Format,
        width: Option<Width>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match format {
            Format::Latex => self.write_latex_within(width, out),
            _ => self.write(format, out),
        }
    }

    /// Writes the whole table in `format`.
    fn write_table_as(&self, format: TableFormat, out: &mut dyn Write) -> io::Result<()> {
        let mut table = TableWriter::new(format, out);
        self.write_table(&mut table)?;
        table.finish()
    }
}

/// Writes the table of `report` as LaTeX, fitted into `width`.
pub(crate) fn write_latex_table(
    report: &impl Report,
    width: Option<Width>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut table = TableWriter::new(TableFormat::Latex, out).within(width);
    report.write_table(&mut table)?;
    table.finish()
}

pub(crate) fn no_bfile() -> io::Error {
    let cause = "this result is not a sequence, so it has no b-file; use text, csv, json or latex";
    io::Error::new(io::ErrorKind::Unsupported, cause)
}
