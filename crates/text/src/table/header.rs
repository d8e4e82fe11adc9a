//! The names of a table's columns, and how the rows below them are written.

use super::fields::{HeldRow, NUL};
use crate::cell::has_decimal_point;
use crate::{NamedFiles, ReadError, Source};

/// A column's name without differences of case, spacing and markup: `Pre-period ` and `$s_1$`
/// become `preperiod` and `s1`. `|S|` is no `S`, and becomes `size`.
pub fn column_key(name: &str) -> String {
    if ["|S|", "#S"].contains(&name.trim().trim_matches('$')) {
        return "size".into();
    }
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The names of the columns, with the first rows below them.
#[derive(Clone, Debug)]
#[expect(clippy::struct_excessive_bools, reason = "each is a fact of its own")]
pub struct Header {
    file: String,
    named_files: NamedFiles,
    names: Vec<String>,
    keys: Vec<String>,
    first_rows: Vec<Vec<String>>,
    /// A space stands for any white space, and 0 for rows that are split already.
    pub(super) delimiter: u8,
    pub(super) is_comment: bool,
    pub(super) fits: bool,
    /// R writes row names in a first column for which the header has no field.
    pub(super) has_row_names: bool,
    pub(super) has_decimal_commas: bool,
}

impl Header {
    pub(super) fn new(
        source: &Source,
        names: Vec<String>,
        delimiter: u8,
        mut first_rows: Vec<Vec<String>>,
    ) -> Self {
        let has_row_names =
            first_rows.first().is_some_and(|row| starts_with_name(row, names.len(), delimiter));
        for row in &mut first_rows {
            row.drain(..usize::from(has_row_names));
            row.resize(names.len(), String::new());
        }
        let has_points = first_rows.iter().flatten().any(|cell| has_decimal_point(cell));
        Self {
            file: source.name().into(),
            named_files: source.named_files(),
            keys: names.iter().map(|name| column_key(name)).collect(),
            names,
            first_rows,
            delimiter,
            is_comment: false,
            fits: true,
            has_row_names,
            has_decimal_commas: delimiter == b';' && !has_points,
        }
    }

    pub(super) fn of_held(source: &Source, mut names: Vec<String>, rows: &[HeldRow]) -> Self {
        names.resize(names.len().max(1), String::new());
        Self::new(source, names, NUL as u8, rows.iter().take(100).map(HeldRow::cells).collect())
    }

    /// The names as written.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The [key](column_key) of each name.
    pub fn keys(&self) -> &[String] {
        &self.keys
    }

    /// Whether a column has this key.
    pub fn has(&self, key: &str) -> bool {
        self.keys.iter().any(|known| known == key)
    }

    /// Whether it stands in a comment, as numpy and gnuplot write it.
    pub fn is_comment(&self) -> bool {
        self.is_comment
    }

    /// Whether it is as wide as the rows below it. If not, it may be a title.
    pub fn fits(&self) -> bool {
        self.fits
    }

    /// Whether only spaces separate the columns.
    pub fn is_spaced(&self) -> bool {
        self.delimiter == b' '
    }

    /// The cells of one column in the first hundred rows or so.
    pub fn first_cells(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.first_rows.iter().map(move |row| row[column].as_str())
    }

    /// The way to open the files that the cells name.
    pub fn named_files(&self) -> &NamedFiles {
        &self.named_files
    }

    /// Whether the first column only numbers the rows, as pandas and R write it: it has no name,
    /// and holds whole numbers.
    pub fn has_index(&self) -> bool {
        let is_whole = |cell: &str| cell.parse::<u64>().is_ok();
        self.names[0].is_empty() && !self.first_rows.is_empty() && self.first_cells(0).all(is_whole)
    }

    /// The columns but an [index](Self::has_index) and those with neither a name nor cells.
    pub fn content(&self) -> Vec<usize> {
        let is_blank = |&column: &usize| {
            self.names[column].is_empty() && self.first_cells(column).all(str::is_empty)
        };
        (usize::from(self.has_index())..self.names.len()).filter(|at| !is_blank(at)).collect()
    }

    /// The column called `name`, if there is one. Two of them are an error.
    pub fn column(&self, name: &str) -> Result<Option<usize>, ReadError> {
        let key = column_key(name);
        // pandas calls a second column `period` `period.1`.
        let is_twin = |column: usize| {
            let stem = self.names[column].strip_suffix(".1");
            stem.is_some_and(|stem| column_key(stem) == key) && self.has(&key)
        };
        let mut found = (0..self.keys.len()).filter(|&at| self.keys[at] == key || is_twin(at));
        match (found.next(), found.next()) {
            (_, Some(_)) => Err(self.error(format!("two columns are called `{name}`"))),
            (column, None) => Ok(column),
        }
    }

    /// The column that has the first of `names` that any has.
    pub fn column_among(&self, names: &[&str]) -> Result<Option<usize>, ReadError> {
        names.iter().find_map(|name| self.column(name).transpose()).transpose()
    }

    /// An error about the table as a whole.
    pub fn error(&self, cause: impl std::fmt::Display) -> ReadError {
        ReadError::new(&self.file, None, cause)
    }

    /// An error at one line of the table's file.
    pub fn error_at(&self, line: u64, cause: impl std::fmt::Display) -> ReadError {
        ReadError::new(&self.file, Some(line), cause)
    }

    /// A paper folds a long table by setting its parts side by side, each under the same two or
    /// more names. This is the width of such a part, with any blank column after it.
    pub(super) fn fold_width(&self) -> Option<usize> {
        let width = 1 + self.names[1..].iter().position(|name| *name == self.names[0])?;
        let part = &self.names[..width];
        let named = filled(part);
        let repeats = self.names.chunks(width).all(|other| other[..filled(other)] == part[..named]);
        (repeats && named > 1 && !part[0].is_empty()).then_some(width)
    }
}

/// The width of a row without the empty cells at its end.
pub(super) fn filled(cells: &[String]) -> usize {
    cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
}

/// Whether the first row under a header of this `width` starts with a row name. Only 1 counts, as R
/// numbers its rows, or 0 as pandas prints them: a stray delimiter must not shift the columns.
pub(super) fn starts_with_name(row: &[String], width: usize, delimiter: u8) -> bool {
    filled(row) == width + 1
        && width > 1
        && (row[0] == "1" || (row[0] == "0" && delimiter == b' '))
        && b"\t; ".contains(&delimiter)
}
