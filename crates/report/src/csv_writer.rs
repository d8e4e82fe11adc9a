//! CSV that a spreadsheet can open safely, and that sprague reads back.

use std::fmt::Write as _;
use std::io::{self, Write};

use crate::Cell;

/// Writes CSV cell by cell. Text that a spreadsheet would run as a formula gets an apostrophe in
/// front.
pub struct CsvWriter<W: Write> {
    writer: csv::Writer<W>,
    field: String,
}

impl<W: Write> CsvWriter<W> {
    /// A writer that has written nothing.
    pub fn new(out: W) -> Self {
        // A row that starts with a bare `#` would read back as a comment.
        let writer = csv::WriterBuilder::new().comment(Some(b'#')).from_writer(out);
        Self { writer, field: String::new() }
    }

    /// Adds a cell to the current row.
    pub fn cell(&mut self, cell: &Cell) -> io::Result<()> {
        self.field.clear();
        write!(self.field, "{cell}").map_err(io::Error::other)?;
        if cell.is_text() && is_formula(&self.field) {
            self.field.insert(0, '\'');
        }
        self.writer.write_field(&self.field).map_err(io_error)
    }

    /// Adds [`Cell::typed`] of `text`, nearly always without making that cell.
    pub fn typed(&mut self, text: &str) -> io::Result<()> {
        if text.as_bytes().first().is_none_or(u8::is_ascii_alphanumeric) {
            return self.writer.write_field(text).map_err(io_error);
        }
        self.cell(&Cell::typed(text))
    }

    /// Adds a cell again, with a fraction as a decimal, since a spreadsheet reads `1/2` as a date.
    pub fn decimal(&mut self, cell: &Cell) -> io::Result<()> {
        self.cell(&cell.decimal())
    }

    /// Ends the current row.
    pub fn end_row(&mut self) -> io::Result<()> {
        self.writer.write_record(None::<&[u8]>).map_err(io_error)
    }

    /// Writes out what is buffered.
    pub fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }

    /// Writes out what is buffered, and gives back the destination.
    pub fn into_inner(self) -> io::Result<W> {
        self.writer.into_inner().map_err(csv::IntoInnerError::into_error)
    }
}

/// A number with a sign is no formula, and neither is a dash for a missing value.
fn is_formula(text: &str) -> bool {
    text.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r'])
        && Cell::typed(text).is_text()
        && !text.bytes().all(|byte| byte == b'-')
}

/// Keeps the kind of an I/O error, by which callers know a closed pipe.
fn io_error(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), cause.to_string()),
        _ => error.into(),
    }
}
