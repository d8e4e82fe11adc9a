//! A report whose type is known only at run time.

use std::any::Any;
use std::io::{self, Write};

use serde::{Serialize, Serializer};
use sprague_report::figure::Width;
use sprague_report::{TableFormat, TableWriter, write_json};
use sprague_text::Advice;

use crate::{Format, Report, Status};

/// The part of [`Report`] that can be called through a pointer.
trait AnyReport: Any + erased_serde::Serialize + Send + Sync {
    fn any_write(&self, format: Format, out: &mut dyn Write) -> io::Result<()>;
    fn any_latex(&self, width: Option<Width>, out: &mut dyn Write) -> io::Result<()>;
    fn any_table(&self, table: &mut TableWriter) -> io::Result<()>;
    fn any_table_as(&self, format: TableFormat, out: &mut dyn Write) -> io::Result<()>;
    fn any_status(&self) -> Status;
    fn any_advice(&self) -> Option<Advice>;
    fn any_beside_table(&self) -> Vec<String>;
}

impl<R: Report + Send + Sync + 'static> AnyReport for R {
    fn any_write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        self.write(format, out)
    }

    fn any_latex(&self, width: Option<Width>, out: &mut dyn Write) -> io::Result<()> {
        self.write_latex_within(width, out)
    }

    fn any_table(&self, table: &mut TableWriter) -> io::Result<()> {
        self.write_table(table)
    }

    fn any_table_as(&self, format: TableFormat, out: &mut dyn Write) -> io::Result<()> {
        self.write_table_as(format, out)
    }

    fn any_status(&self) -> Status {
        self.status()
    }

    fn any_advice(&self) -> Option<Advice> {
        self.advice()
    }

    fn any_beside_table(&self) -> Vec<String> {
        self.beside_table()
    }
}

/// Any [`Report`], with what the readers said about the files behind it.
///
/// A line that was passed over may change the answer, so these notes are part of it: they follow
/// the text, and are the field `notes` of the JSON.
pub struct Reply {
    report: Box<dyn AnyReport>,
    notes: Vec<String>,
}

impl Reply {
    /// Wraps a report, unless it is a `Reply` already.
    pub fn new(report: impl Report + Send + Sync + 'static) -> Self {
        let mut report: Box<dyn AnyReport> = Box::new(report);
        match (&mut *report as &mut dyn Any).downcast_mut::<Self>() {
            Some(inner) => std::mem::replace(inner, Self::new(Printed(Status::Done))),
            None => Self { report, notes: Vec::new() },
        }
    }

    /// Adds notes on how the input was read.
    #[must_use]
    pub fn noting(mut self, notes: impl IntoIterator<Item = String>) -> Self {
        self.notes.extend(notes);
        self
    }

    /// The notes on how the input was read.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Whether `format` has a place for the notes. If it has none, the host must show them.
    pub fn holds_notes_in(&self, format: Format) -> bool {
        format == Format::Text || (format == Format::Json && self.is_object())
    }

    /// Whether the report's JSON has named fields, and is not a list of rows.
    fn is_object(&self) -> bool {
        let mut first = [0];
        // Writing fails as soon as the one byte is taken.
        let _ = self.report.any_write(Format::Json, &mut &mut first[..]);
        first == *b"{"
    }

    /// The report, if it is an `R`.
    pub fn downcast_ref<R: Report + 'static>(&self) -> Option<&R> {
        (&*self.report as &dyn Any).downcast_ref()
    }
}

erased_serde::serialize_trait_object!(AnyReport);

impl Serialize for Reply {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Noted<'a> {
            #[serde(flatten)]
            report: &'a dyn AnyReport,
            notes: &'a [String],
        }
        if self.notes.is_empty() || !self.is_object() {
            return self.report.serialize(serializer);
        }
        Noted { report: &*self.report, notes: &self.notes }.serialize(serializer)
    }
}

impl Report for Reply {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write(Format::Text, out)
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        self.report.any_table(table)
    }

    fn write_latex_within(&self, width: Option<Width>, out: &mut dyn Write) -> io::Result<()> {
        self.report.any_latex(width, out)
    }

    fn write_bfile(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write(Format::Bfile, out)
    }

    fn status(&self) -> Status {
        self.report.any_status()
    }

    fn advice(&self) -> Option<Advice> {
        self.report.any_advice()
    }

    fn beside_table(&self) -> Vec<String> {
        self.report.any_beside_table()
    }

    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Json if !self.notes.is_empty() && self.is_object() => write_json(self, out),
            Format::Text => {
                self.report.any_write(format, out)?;
                self.notes.iter().try_for_each(|note| writeln!(out, "Note: {note}"))
            }
            _ => self.report.any_write(format, out),
        }
    }

    fn write_table_as(&self, format: TableFormat, out: &mut dyn Write) -> io::Result<()> {
        self.report.any_table_as(format, out)
    }
}

/// What is left of an answer that went to the host's [stream](crate::Host::stream) as it was found.
#[derive(Clone, Copy, Debug)]
pub struct Printed(pub Status);

impl Serialize for Printed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit()
    }
}

impl Report for Printed {
    fn write_text(&self, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }

    fn write_table(&self, _table: &mut TableWriter) -> io::Result<()> {
        Ok(())
    }

    fn status(&self) -> Status {
        self.0
    }

    fn write(&self, _format: Format, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }
}
