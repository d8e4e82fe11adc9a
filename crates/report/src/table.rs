//! One table, written row by row in any format.

use std::fmt::Write as _;
use std::io::{self, Write};

use crate::figure::Width;
use crate::latex::{ARTICLE_WIDTH, Tabular};
use crate::{Cell, CsvWriter};

/// Text and LaTeX hold this many rows back to measure their columns.
const MEASURED_ROWS: usize = 10_000;

/// The ways in which a table can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableFormat {
    /// Aligned columns, for reading.
    Text,
    /// CSV. Text that a spreadsheet would run as a formula gets an apostrophe in front.
    Csv,
    /// A `tabular` for the booktabs package, or several where one would not fit a page.
    Latex,
}

/// Writes a [header](Self::header), then [rows](Self::row), in bounded memory.
pub struct TableWriter<'a> {
    target: Target<'a>,
    /// The columns that CSV repeats as decimals.
    fractions: Vec<usize>,
}

enum Target<'a> {
    Csv(Box<CsvWriter<&'a mut dyn Write>>),
    Aligned(Aligned<'a>),
    Latex(Batches<'a>),
    Cells(&'a mut dyn FnMut(&[Cell]) -> io::Result<()>),
}

impl<'a> TableWriter<'a> {
    /// A table that has no header yet.
    pub fn new(format: TableFormat, out: &'a mut dyn Write) -> Self {
        let target = match format {
            TableFormat::Csv => Target::Csv(CsvWriter::new(out).into()),
            TableFormat::Text => Target::Aligned(Aligned {
                out,
                held: Vec::new(),
                columns: None,
                line: String::new(),
                cell: String::new(),
            }),
            TableFormat::Latex => Target::Latex(Batches {
                out,
                held: Vec::new(),
                is_first: true,
                width: ARTICLE_WIDTH,
            }),
        };
        Self { target, fractions: Vec::new() }
    }

    /// A table that is not written, but handed to `take`: the header, and then each row.
    pub fn of_cells(take: &'a mut dyn FnMut(&[Cell]) -> io::Result<()>) -> Self {
        Self { target: Target::Cells(take), fractions: Vec::new() }
    }

    /// Fits a LaTeX table into `width`. Without one, it fits the text of an `article`.
    #[must_use]
    pub fn within(mut self, width: Option<Width>) -> Self {
        if let (Target::Latex(table), Some(width)) = (&mut self.target, width) {
            table.width = width.points();
        }
        self
    }

    /// Whether the table is written as text, and is not [handed to a program](Self::of_cells).
    pub fn is_human_readable(&self) -> bool {
        !matches!(self.target, Target::Cells(_))
    }

    /// Names the columns. This comes once, before the rows.
    pub fn header(&mut self, names: &[impl AsRef<str>]) -> io::Result<()> {
        self.row(&names.iter().map(|name| Cell::text(name.as_ref())).collect::<Vec<_>>())
    }

    /// As [`header`](Self::header). A spreadsheet reads `1/2` as a date, so CSV repeats each column
    /// whose name `is_fraction` after all others, as `NAME_decimal`.
    pub fn header_with_fractions(
        &mut self,
        names: &[impl AsRef<str>],
        is_fraction: impl Fn(&str) -> bool,
    ) -> io::Result<()> {
        let mut names: Vec<String> = names.iter().map(|name| name.as_ref().into()).collect();
        let is_csv = matches!(self.target, Target::Csv(_));
        let fractions: Vec<_> =
            (0..names.len()).filter(|&column| is_csv && is_fraction(&names[column])).collect();
        for &column in &fractions {
            names.push(format!("{}_decimal", names[column]));
        }
        self.header(&names)?;
        self.fractions = fractions;
        Ok(())
    }

    /// Adds a row, with a cell for each column.
    pub fn row(&mut self, cells: &[Cell]) -> io::Result<()> {
        match &mut self.target {
            Target::Aligned(table) => table.row(cells),
            Target::Latex(table) => table.row(cells),
            Target::Cells(take) => take(cells),
            Target::Csv(writer) => {
                cells.iter().try_for_each(|cell| writer.cell(cell))?;
                let mut fractions = self.fractions.iter().filter_map(|&column| cells.get(column));
                fractions.try_for_each(|cell| writer.decimal(cell))?;
                writer.end_row()
            }
        }
    }

    /// Writes the rows so far, for a reader who waits. Text keeps the widths that they need, and
    /// LaTeX is still held back.
    pub fn flush(&mut self) -> io::Result<()> {
        match &mut self.target {
            Target::Csv(writer) => writer.flush(),
            Target::Aligned(table) => table.release().and_then(|()| table.out.flush()),
            Target::Latex(_) | Target::Cells(_) => Ok(()),
        }
    }

    /// Writes what was held back, and the end of the table.
    pub fn finish(self) -> io::Result<()> {
        match self.target {
            Target::Csv(mut writer) => writer.flush(),
            Target::Aligned(mut table) => table.release(),
            Target::Latex(mut table) => table.release(false),
            Target::Cells(_) => Ok(()),
        }
    }
}

/// LaTeX, laid out a batch of rows at a time.
struct Batches<'a> {
    out: &'a mut dyn Write,
    /// The header, and the rows that are not yet written.
    held: Vec<Vec<Cell>>,
    is_first: bool,
    /// The room for the table, in points.
    width: f64,
}

impl Batches<'_> {
    fn row(&mut self, cells: &[Cell]) -> io::Result<()> {
        if self.held.len() > MEASURED_ROWS {
            self.release(true)?;
        }
        self.held.push(cells.to_vec());
        Ok(())
    }

    fn release(&mut self, more_follow: bool) -> io::Result<()> {
        if let Some((header, rows)) = self.held.split_first() {
            Tabular::new(header, rows, self.width)
                .write(more_follow || !self.is_first, self.out)?;
        }
        self.held.truncate(1);
        self.is_first = false;
        Ok(())
    }
}

/// Text in columns as wide as the first rows need.
struct Aligned<'a> {
    out: &'a mut dyn Write,
    /// The header and the first rows, until the columns are measured.
    held: Vec<Vec<Cell>>,
    columns: Option<Vec<Column>>,
    /// Room for the text of one line, and of one cell.
    line: String,
    cell: String,
}

struct Column {
    width: usize,
    is_text: bool,
}

impl Aligned<'_> {
    fn row(&mut self, cells: &[Cell]) -> io::Result<()> {
        if self.columns.is_some() {
            return self.line(cells);
        }
        self.held.push(cells.to_vec());
        if self.held.len() > MEASURED_ROWS { self.release() } else { Ok(()) }
    }

    fn release(&mut self) -> io::Result<()> {
        let held = std::mem::take(&mut self.held);
        let Some(header) = held.first() else { return Ok(()) };
        let measure = |index: usize| {
            let cells = || held.iter().filter_map(move |row| row.get(index));
            Column {
                width: cells().map(|cell| cell.to_string().chars().count()).max().unwrap_or(0),
                is_text: cells().skip(1).any(Cell::is_text),
            }
        };
        self.columns = Some((0..header.len()).map(measure).collect());
        held.iter().try_for_each(|row| self.line(row))
    }

    fn line(&mut self, cells: &[Cell]) -> io::Result<()> {
        let Self { line, cell: text, .. } = self;
        line.clear();
        for (cell, column) in cells.iter().zip(self.columns.iter().flatten()) {
            text.clear();
            write!(text, "{cell}").map_err(io::Error::other)?;
            if text.contains(char::is_control) {
                *text = text.replace(char::is_control, " ");
            }
            let padding = column.width.saturating_sub(text.chars().count());
            let (before, after) = if column.is_text { (0, padding) } else { (padding, 0) };
            line.extend(std::iter::repeat_n(' ', before));
            line.push_str(text);
            line.extend(std::iter::repeat_n(' ', after + 2));
        }
        line.truncate(line.trim_end().len());
        line.push('\n');
        self.out.write_all(line.as_bytes())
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
    fn csv_repeats_fractions_as_decimals() {
        let mut out = Vec::new();
        let mut table = TableWriter::new(TableFormat::Csv, &mut out);
        table.header_with_fractions(&["chance", "n"], |name| name == "chance").unwrap();
        for chance in ["1/2".into(), "0.25".into(), format!("1/4{}", "0".repeat(400))] {
            table.row(&[Cell::Number(chance), 7u64.into()]).unwrap();
        }
        table.finish().unwrap();
        let csv = String::from_utf8(out).unwrap();
        assert!(csv.starts_with("chance,n,chance_decimal\n1/2,7,0.5\n0.25,7,0.25\n"), "{csv}");
        assert!(csv.ends_with(",7,2.5e-401\n"), "{csv}");
    }

    #[test]
    fn latex_cuts_a_long_and_wide_table_and_loses_no_cell() {
        let mut out = Vec::new();
        let mut table = TableWriter::new(TableFormat::Latex, &mut out);
        table.header(&["name"; 12]).unwrap();
        let number = |row: u64, column: u64| 10_000_000 + 100 * row + column;
        for row in 0..80 {
            table
                .row(&(0..12).map(|column| number(row, column).into()).collect::<Vec<_>>())
                .unwrap();
        }
        table.finish().unwrap();
        let latex = String::from_utf8(out).unwrap();
        assert_eq!(latex.matches("\\begin{tabular}").count(), 3 * 2);
        for (row, column) in (0..80).flat_map(|row| (0..12).map(move |column| (row, column))) {
            assert_eq!(
                latex.matches(&number(row, column).to_string()).count(),
                if column == 0 { 2 } else { 1 }
            );
        }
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
