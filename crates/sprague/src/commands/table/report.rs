//! The chosen cells in every format, either streamed or kept in memory.

use std::io::{self, Write};

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use sprague_core::Progress;
use sprague_report::figure::Width;
use sprague_report::{Cell, Exact, TableFormat, TableWriter};

use super::headings::Layout;
use super::selection::Selection;
use crate::request::Result;
use crate::{Format, Host, Report};

/// So much JSON is held back, so that a small table with a fault prints nothing.
const HELD_BYTES: usize = 1 << 20;

/// Writes the rows to `out` as they are read, in any format but a b-file.
pub(super) fn stream(
    selection: &mut Selection,
    format: Format,
    out: &mut dyn Write,
    host: &dyn Host,
) -> Result<()> {
    let (layout, progress) = (selection.layout.clone(), host.progress());
    let format = match format {
        Format::Json => return stream_json(selection, out, progress),
        Format::Csv => TableFormat::Csv,
        Format::Latex => TableFormat::Latex,
        Format::Text | Format::Bfile => TableFormat::Text,
    };
    if format == TableFormat::Csv && !layout.is_numbered {
        let mut header = Vec::new();
        layout.start(format, None, &mut header)?.finish()?;
        selection.write_csv(header, out, progress)?;
    } else {
        let mut table = layout.start(format, host.table_width(), out)?;
        selection.for_each_row(format == TableFormat::Latex, progress, |row| table.row(row))?;
        table.finish()?;
    }
    Ok(out.flush()?)
}

fn stream_json(
    selection: &mut Selection,
    out: &mut dyn Write,
    progress: &dyn Progress,
) -> Result<()> {
    let (layout, mut json, mut separator) = (selection.layout.clone(), Vec::new(), "");
    write!(json, r#"{{"columns":{},"rows":["#, serde_json::to_string(&layout.names())?)?;
    selection.for_each_row(true, progress, |row| {
        json.extend(std::mem::replace(&mut separator, ",").bytes());
        serde_json::to_writer(&mut json, &JsonRow(&layout, row))?;
        if json.len() > HELD_BYTES { out.write_all(&std::mem::take(&mut json)) } else { Ok(()) }
    })?;
    match &selection.all_notes()[..] {
        [] => writeln!(json, "]}}"),
        notes => writeln!(json, r#"],"notes":{}}}"#, serde_json::to_string(notes)?),
    }?;
    out.write_all(&json)?;
    Ok(out.flush()?)
}

/// The chosen cells, for a host that takes no stream.
#[derive(Clone, Debug)]
pub struct TableReport {
    layout: Layout,
    /// One row after another.
    cells: Vec<Cell>,
}

impl TableReport {
    pub(super) fn gather(selection: &mut Selection, progress: &dyn Progress) -> Result<Self> {
        let mut cells = Vec::new();
        selection.for_each_row(false, progress, |row| {
            cells.try_reserve(row.len())?;
            cells.extend_from_slice(row);
            Ok(())
        })?;
        Ok(Self { layout: selection.layout.clone(), cells })
    }

    fn rows(&self) -> impl Iterator<Item = &[Cell]> + Clone {
        self.cells.chunks(self.layout.headings.len().max(1))
    }

    fn interpreted_rows(&self) -> impl Iterator<Item = Vec<Cell>> {
        self.rows().map(|row| {
            let mut row = row.to_vec();
            self.layout.interpret(&mut row);
            row
        })
    }
}

struct JsonRow<'a, R>(&'a Layout, R);

impl<R: AsRef<[Cell]>> Serialize for JsonRow<'_, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let keeps_digits = serializer.is_human_readable();
        let mut fields = serializer.serialize_map(Some(self.0.headings.len()))?;
        for (heading, cell) in self.0.headings.iter().zip(self.1.as_ref()) {
            let name = &heading.name;
            match cell {
                Cell::Empty => fields.serialize_entry(name, &()),
                Cell::Integer(whole) => fields.serialize_entry(name, &Exact(whole)),
                // A fraction, or a number such as `.5`, has no form in JSON but a string.
                Cell::Number(text) => match serde_json::from_str::<&RawValue>(text) {
                    Ok(digits) if keeps_digits => fields.serialize_entry(name, digits),
                    Ok(_) => fields.serialize_entry(name, &text.parse::<f64>().ok()),
                    Err(_) => fields.serialize_entry(name, text),
                },
                Cell::Set(moves) => {
                    let moves = moves.split(' ').filter_map(|taken| taken.parse().ok());
                    fields.serialize_entry(name, &moves.collect::<Vec<u64>>())
                }
                _ => fields.serialize_entry(name, &cell.to_string()),
            }?;
        }
        fields.end()
    }
}

impl Serialize for TableReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            columns: Vec<&'a str>,
            rows: Vec<JsonRow<'a, Vec<Cell>>>,
        }
        let rows = self.interpreted_rows().map(|row| JsonRow(&self.layout, row)).collect();
        Json { columns: self.layout.names(), rows }.serialize(serializer)
    }
}

impl Report for TableReport {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_table_as(TableFormat::Text, out)
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        table
            .header_with_fractions(&self.layout.names(), |name| self.layout.needs_decimals(name))?;
        if table.is_human_readable() {
            self.rows().try_for_each(|row| table.row(row))
        } else {
            self.interpreted_rows().try_for_each(|row| table.row(&row))
        }
    }

    fn write_latex_within(&self, width: Option<Width>, out: &mut dyn Write) -> io::Result<()> {
        let mut table = self.layout.start(TableFormat::Latex, width, out)?;
        self.interpreted_rows().try_for_each(|row| table.row(&row))?;
        table.finish()
    }

    fn write_bfile(&self, out: &mut dyn Write) -> io::Result<()> {
        let unsuited = |cause: String| io::Error::new(io::ErrorKind::Unsupported, cause);
        let whole = |cell: &Cell| {
            let number = sprague_text::Number::parse(&cell.to_string(), false).ok().flatten();
            number?.into_whole::<dashu_int::IBig>().ok()
        };
        let terms = self.rows().map(|row| match row {
            [index, term] => whole(index).zip(whole(term)),
            _ => None,
        });
        let terms = terms.collect::<Option<Vec<_>>>().ok_or_else(|| {
            unsuited("a b-file takes two columns of whole numbers, with no empty cell".into())
        })?;
        if let Some(pair) = terms.windows(2).find(|pair| pair[1].0 != &pair[0].0 + 1) {
            let (before, after) = (&pair[0].0, &pair[1].0);
            return Err(unsuited(format!(
                "the indices of a b-file count up by one, but {after} follows {before}"
            )));
        }
        terms.iter().try_for_each(|(index, term)| writeln!(out, "{index} {term}"))
    }
}
