//! The answers to a list in one format, a few at a time.

use std::io::{self, Write};

use sprague_core::{Convention, Measure, Periodicity};
use sprague_report::{TableFormat, TableWriter};

use crate::heaps::Period;
use crate::heaps::period::Columns;
use crate::{Format, Report, Status};

/// What the threads make of their answers.
#[derive(Clone, Copy)]
pub(super) enum Form {
    /// They stay as they are, for a format that aligns its columns or for a program.
    Answers,
    /// Lines of CSV, with these columns, of which so many follow `status`.
    Csv(Columns, usize),
    /// Elements of a JSON array, each after a comma.
    Json,
}

/// The answers to consecutive games.
#[derive(Default)]
pub(super) struct Piece {
    pub(super) games: u64,
    pub(super) status: Status,
    pub(super) answers: Vec<Period>,
    text: Vec<u8>,
}

impl Piece {
    pub(super) fn add(&mut self, form: Form, row: Period) {
        (self.games, self.status) = (self.games + 1, self.status.max(row.status()));
        let written = match form {
            Form::Answers => return self.answers.push(row),
            Form::Csv(columns, _) => {
                let mut table = TableWriter::new(TableFormat::Csv, &mut self.text);
                columns.write_row(&row, &mut table).and_then(|()| table.finish())
            }
            Form::Json => {
                self.text.push(b',');
                serde_json::to_writer(&mut self.text, &row).map_err(io::Error::from)
            }
        };
        written.expect("writing an answer to memory succeeds");
    }

    /// As [`add`](Self::add) for a finite set with a proved period, several times as fast. It does
    /// nothing and gives `false` unless the form is CSV.
    pub(super) fn add_proved(
        &mut self,
        form: Form,
        moves: &[u64],
        (convention, measure): &(Convention, Measure),
        Periodicity { preperiod, period }: Periodicity,
    ) -> bool {
        let Form::Csv(_, further_columns) = form else { return false };
        let (Ok(preperiod), Ok(period)) = (u64::try_from(preperiod), u64::try_from(period)) else {
            return false;
        };
        let text = &mut self.text;
        let labels = match (convention, measure) {
            (Convention::Normal, Measure::Nim) => "nim,normal,",
            (Convention::Normal, Measure::Outcome) => "outcome,normal,",
            (Convention::Misere, Measure::Nim) => "nim,misere,",
            (Convention::Misere, Measure::Outcome) => "outcome,misere,",
            (Convention::Sink, Measure::Nim) => "nim,sink,",
            (Convention::Sink, Measure::Outcome) => "outcome,sink,",
            (Convention::Seed(_), _) => return false,
        };
        for (place, &taken) in (1..).zip(moves) {
            push_number(text, taken, if place < moves.len() { b' ' } else { b',' });
        }
        text.extend_from_slice(labels.as_bytes());
        push_number(text, preperiod, b',');
        push_number(text, period, b',');
        text.extend_from_slice(b"proved");
        text.extend(std::iter::repeat_n(b',', further_columns));
        text.push(b'\n');
        self.games += 1;
        true
    }
}

/// The numbers are short, so copying them byte by byte is quicker than a call of `memcpy`.
fn push_number(text: &mut Vec<u8>, number: u64, separator: u8) {
    for digit in itoa::Buffer::new().format(number).bytes() {
        text.push(digit);
    }
    text.push(separator);
}

pub(super) struct Output<'a> {
    target: Target<'a>,
    form: Form,
    columns: Columns,
    has_begun: bool,
}

enum Target<'a> {
    Table(TableWriter<'a>),
    /// With the text that comes before the first answer.
    Text(&'a mut dyn Write, Vec<u8>),
}

impl<'a> Output<'a> {
    pub(super) fn new(
        format: Format,
        columns: Columns,
        out: &'a mut dyn Write,
    ) -> io::Result<Self> {
        let (target, form) = match format {
            Format::Text => {
                (Target::Table(TableWriter::new(TableFormat::Text, out)), Form::Answers)
            }
            Format::Latex => {
                (Target::Table(TableWriter::new(TableFormat::Latex, out)), Form::Answers)
            }
            Format::Csv => {
                let mut header = Vec::new();
                let mut table = TableWriter::new(TableFormat::Csv, &mut header);
                columns.write_header(&mut table).and_then(|()| table.finish())?;
                let further = header.split(|&byte| byte == b',').count() - 6;
                (Target::Text(out, header), Form::Csv(columns, further))
            }
            Format::Json => (Target::Text(out, b"[".into()), Form::Json),
            Format::Bfile => return Err(crate::output::no_bfile()),
        };
        Ok(Self { target, form, columns, has_begun: false })
    }

    pub(super) fn form(&self) -> Form {
        self.form
    }

    pub(super) fn has_begun(&self) -> bool {
        self.has_begun
    }

    /// Writes these `pieces`. If a reader `is_waiting`, nothing is held back.
    pub(super) fn print(&mut self, pieces: Vec<Piece>, is_waiting: bool) -> io::Result<()> {
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        match &mut self.target {
            Target::Table(table) => {
                if is_first {
                    self.columns.write_header(table)?;
                }
                let mut rows = pieces.into_iter().flat_map(|piece| piece.answers);
                rows.try_for_each(|row| self.columns.write_row(&row, table))?;
                if is_waiting { table.flush() } else { Ok(()) }
            }
            Target::Text(out, start) => {
                out.write_all(&std::mem::take(start))?;
                // The first element of an array has no comma before it.
                let mut skipped = usize::from(is_first && matches!(self.form, Form::Json));
                for piece in pieces {
                    out.write_all(&piece.text[std::mem::take(&mut skipped)..])?;
                }
                if is_waiting { out.flush() } else { Ok(()) }
            }
        }
    }

    pub(super) fn finish(self) -> io::Result<()> {
        match (self.target, self.form) {
            (Target::Table(table), _) => table.finish(),
            (Target::Text(out, _), Form::Json) => writeln!(out, "]"),
            (Target::Text(..), _) => Ok(()),
        }
    }
}
