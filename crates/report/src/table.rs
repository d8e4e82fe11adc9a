//! One table, written row by row in any format.

use std::fmt::Write as _;
use std::io::{self, Write};

use crate::{Cell, latex};

/// Aligned text holds this many rows back to measure its columns; later rows only stream.
const MEASURED_ROWS: usize = 10_000;

/// The ways in which a table can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableFormat {
    /// Aligned columns, for reading.
    Text,
    /// CSV. Text that a spreadsheet would run as a formula gets an apostrophe in front.
    Csv,
    /// A `tabular` for the booktabs package.
    Latex,
}

/// Writes a [header](Self::header), then [rows](Self::row), in bounded memory.
pub struct TableWriter<'a> {
    target: Target<'a>,
}

enum Target<'a> {
    Csv { writer: Box<csv::Writer<&'a mut dyn Write>>, field: String },
    Aligned(Aligned<'a>),
}

impl<'a> TableWriter<'a> {
    /// A table that has no header yet.
    pub fn new(format: TableFormat, out: &'a mut dyn Write) -> Self {
        let target = match format {
            TableFormat::Csv => Target::Csv {
                writer: Box::new(csv::Writer::from_writer(out)),
                field: String::new(),
            },
            TableFormat::Text | TableFormat::Latex => Target::Aligned(Aligned {
                out,
                latex: format == TableFormat::Latex,
                held: Vec::new(),
                columns: None,
            }),
        };
        Self { target }
    }

    /// Names the columns. This comes once, before the rows.
    pub fn header(&mut self, names: &[impl AsRef<str>]) -> io::Result<()> {
        self.row(&names.iter().map(|name| Cell::text(name.as_ref())).collect::<Vec<_>>())
    }

    /// Adds a row, with a cell for each column.
    pub fn row(&mut self, cells: &[Cell]) -> io::Result<()> {
        match &mut self.target {
            Target::Aligned(table) => table.row(cells),
            Target::Csv { writer, field } => {
                for cell in cells {
                    field.clear();
                    write!(field, "{cell}").map_err(io::Error::other)?;
                    if cell.is_text() && is_formula(field) {
                        field.insert(0, '\'');
                    }
                    writer.write_field(&field).map_err(io_error)?;
                }
                writer.write_record(None::<&[u8]>).map_err(io_error)
            }
        }
    }

    /// Writes what was held back, and the end of the table.
    pub fn finish(self) -> io::Result<()> {
        match self.target {
            Target::Csv { mut writer, .. } => writer.flush(),
            Target::Aligned(table) => table.finish(),
        }
    }
}

fn is_formula(text: &str) -> bool {
    let is_integer = text.strip_prefix('-').is_some_and(|rest| rest.parse::<u128>().is_ok());
    text.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r']) && !is_integer
}

/// Keeps the kind of an I/O error, by which callers know a closed pipe.
fn io_error(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), cause.to_string()),
        _ => error.into(),
    }
}

struct Aligned<'a> {
    out: &'a mut dyn Write,
    latex: bool,
    /// The header and the first rows, until the columns are measured.
    held: Vec<Vec<Cell>>,
    columns: Option<Vec<Column>>,
}

struct Column {
    width: usize,
    is_text: bool,
}

impl Column {
    fn alignment(&self) -> char {
        if self.is_text { 'l' } else { 'r' }
    }
}

impl Aligned<'_> {
    fn row(&mut self, cells: &[Cell]) -> io::Result<()> {
        if self.columns.is_some() {
            return self.line(cells);
        }
        self.held.push(cells.to_vec());
        if self.held.len() > MEASURED_ROWS { self.release() } else { Ok(()) }
    }

    fn finish(mut self) -> io::Result<()> {
        self.release()?;
        if self.latex && self.columns.is_some() {
            writeln!(self.out, "\\bottomrule\n\\end{{tabular}}")?;
        }
        Ok(())
    }

    fn release(&mut self) -> io::Result<()> {
        let held = std::mem::take(&mut self.held);
        let Some((header, rows)) = held.split_first() else {
            return Ok(());
        };
        let measure = |index: usize| {
            let cells = || held.iter().filter_map(move |row| row.get(index));
            Column {
                width: cells().map(|cell| self.show(cell).chars().count()).max().unwrap_or(0),
                is_text: cells().skip(1).any(Cell::is_text),
            }
        };
        let columns: Vec<_> = (0..header.len()).map(measure).collect();
        if self.latex {
            let alignment: String = columns.iter().map(Column::alignment).collect();
            writeln!(self.out, "\\begin{{tabular}}{{{alignment}}}\n\\toprule")?;
        }
        let heading = |(name, column): (&Cell, &Column)| {
            if self.latex {
                latex::heading(&name.to_string(), column.alignment())
            } else {
                self.show(name)
            }
        };
        let headings = header.iter().zip(&columns).map(heading).collect();
        self.columns = Some(columns);
        self.padded(headings)?;
        if self.latex {
            writeln!(self.out, "\\midrule")?;
        }
        rows.iter().try_for_each(|row| self.line(row))
    }

    fn show(&self, cell: &Cell) -> String {
        if self.latex { latex::cell(cell) } else { cell.to_string().replace(char::is_control, " ") }
    }

    fn line(&mut self, cells: &[Cell]) -> io::Result<()> {
        self.padded(cells.iter().map(|cell| self.show(cell)).collect())
    }

    fn padded(&mut self, texts: Vec<String>) -> io::Result<()> {
        let padded = texts.into_iter().zip(self.columns.iter().flatten()).map(|(text, column)| {
            let padding = " ".repeat(column.width.saturating_sub(text.chars().count()));
            if column.is_text { text + &padding } else { padding + &text }
        });
        let (separator, end) = if self.latex { (" & ", " \\\\") } else { ("  ", "") };
        let line = padded.collect::<Vec<_>>().join(separator);
        writeln!(self.out, "{}{end}", line.trim_end())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(format: TableFormat) -> String {
        let mut out = Vec::new();
        let mut table = TableWriter::new(format, &mut out);
        table.header(&["label", "sum_p"]).unwrap();
        table.row(&["=a,b".into(), (-5i64).into()]).unwrap();
        table.row(&["[50%]".into(), Cell::number("1/2")]).unwrap();
        table.finish().unwrap();
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn text_aligns_numbers_to_the_right() {
        assert_eq!(written(TableFormat::Text), "label  sum_p\n=a,b      -5\n[50%]    1/2\n");
    }

    #[test]
    fn csv_never_holds_a_formula() {
        assert_eq!(written(TableFormat::Csv), "label,sum_p\n\"'=a,b\",-5\n[50%],1/2\n");
    }

    #[test]
    fn latex_stacks_a_long_heading() {
        let mut out = Vec::new();
        let mut table = TableWriter::new(TableFormat::Latex, &mut out);
        table.header(&["longest_p%"]).and_then(|()| table.finish()).unwrap();
        let heading = "\n\\shortstack[r]{\\strut longest\\cr\\strut p\\%} \\\\\n";
        assert!(String::from_utf8(out).unwrap().contains(heading));
    }

    #[test]
    fn latex_escapes_text() {
        let expected = "\\begin{tabular}{lr}\n\\toprule\nlabel    & sum\\_p \\\\\n\\midrule\n\
            =a,b     &   $-5$ \\\\\n{[}50\\%] &    1/2 \\\\\n\\bottomrule\n\\end{tabular}\n";
        assert_eq!(written(TableFormat::Latex), expected);
    }
}
