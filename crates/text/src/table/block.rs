//! A piece of a table that one thread splits into rows, with no allocation for a plain row.

use std::ops::{Index, Range};

use super::fields::{
    HeldRow, NUL, Splitter, is_rule, row_length, split_fields, starts_with_number,
};
use super::header::{Header, filled};
use crate::source::{has_content, text_of};
use crate::{Number, ReadError, quote};

/// One row of a table. `row[column]` is a cell as it was typed, without the spaces around it.
pub struct Row<'a> {
    /// The line on which the row starts.
    pub line: u64,
    header: &'a Header,
    text: &'a str,
    cells: &'a [Range<usize>],
}

impl Index<usize> for Row<'_> {
    type Output = str;

    #[inline]
    fn index(&self, column: usize) -> &str {
        let cell = self.cells.get(column).map_or("", |cell| &self.text[cell.clone()]);
        let is_bare = |end: Option<&u8>| end.is_some_and(u8::is_ascii_graphic);
        let bytes = cell.as_bytes();
        if is_bare(bytes.first()) && is_bare(bytes.last()) { cell } else { cell.trim() }
    }
}

impl Row<'_> {
    /// The header of its table.
    pub fn header(&self) -> &Header {
        self.header
    }

    /// A cell for each column of the header.
    pub fn cells(&self) -> impl Iterator<Item = &str> {
        (0..self.header.names().len()).map(|column| &self[column])
    }

    /// The [number](Number::parse) in a cell, unless the cell has no value.
    #[inline]
    pub fn number(&self, column: usize) -> Result<Option<Number>, String> {
        Number::parse(&self[column], self.header.has_decimal_commas).map_err(|cause| {
            format!("in the column {}, {cause}", quote(&self.header.names()[column]))
        })
    }

    /// A copy that outlives the reading.
    pub fn to_held(&self) -> HeldRow {
        HeldRow::new(self.line, self.cells())
    }
}

/// Takes a row, or says what is wrong with it.
pub(super) trait Visit: FnMut(&Row) -> Result<(), String> {}
impl<F: FnMut(&Row) -> Result<(), String>> Visit for F {}

/// The lines that were not read as plain rows, each with the words that continue `line 7`.
pub(super) type Remarks = Vec<(u64, &'static str)>;

pub(super) const IS_SHORT: &str = "is short, and its last cells are taken to be empty";

/// Whole rows of a table.
pub(super) enum Block {
    /// Lines of a file, with the number of the first.
    Lines(u64, Vec<u8>),
    Held(Vec<HeldRow>),
}

impl Block {
    /// Shows `visit` each row, and stops at the first fault.
    pub(super) fn for_each_row(
        &self,
        header: &Header,
        remarks: &mut Remarks,
        visit: impl Visit,
    ) -> Result<(), ReadError> {
        let width = filled(header.names());
        let mut reader = Reader { header, width, remarks, visit, line: 0, cells: Vec::new() };
        let read = match self {
            Self::Lines(first, bytes) => reader.lines(*first, bytes),
            Self::Held(rows) => rows.iter().try_for_each(|row| {
                reader.line = row.line;
                reader.split_row(&row.text)
            }),
        };
        read.map_err(|cause| header.error_at(reader.line, cause))
    }
}

struct Reader<'a, V> {
    header: &'a Header,
    /// How many cells a row has, not counting those at its end whose columns have no name.
    width: usize,
    remarks: &'a mut Remarks,
    visit: V,
    line: u64,
    /// Where the cells of the current row lie in its text.
    cells: Vec<Range<usize>>,
}

/// The bytes that may stand anywhere in a plain row: ASCII, but no quotation mark or bracket.
const IS_PLAIN: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 1u8);
    while byte < 128 {
        table[byte as usize] = !matches!(byte, b'"' | b'(' | b'[' | b'{');
        byte += 1;
    }
    table
};

impl<V: Visit> Reader<'_, V> {
    fn lines(&mut self, first: u64, bytes: &[u8]) -> Result<(), String> {
        let delimiter = self.header.delimiter;
        let (mut splitter, mut cells) = (None, String::new());
        // A fault in the encoding is found again, with its line, by `any_row`.
        let text = if delimiter == b' ' { "" } else { str::from_utf8(bytes).unwrap_or("") };
        let mut start = 0;
        self.line = first;
        while start < bytes.len() {
            let rest = &bytes[start..];
            if let Some(length) = (!text.is_empty()).then(|| self.split_if_plain(rest)).flatten() {
                self.row(&text[start..start + length])?;
                (start, self.line) = (start + length + 1, self.line + 1);
            } else {
                let row = &rest[..row_length(rest, delimiter).unwrap_or(rest.len())];
                let splitter = splitter.get_or_insert_with(|| Splitter::new(delimiter));
                self.any_row(text_of(row)?, splitter, &mut cells)?;
                start += row.len();
                self.line += memchr::memchr_iter(b'\n', row).count() as u64;
            }
        }
        Ok(())
    }

    /// Finds the cells and the length of the first line, if it starts with a letter or a digit and
    /// all its bytes are plain. Nearly all rows of a large table are such lines.
    #[inline]
    fn split_if_plain(&mut self, lines: &[u8]) -> Option<usize> {
        let delimiter = self.header.delimiter;
        let length = memchr::memchr(b'\n', lines).unwrap_or(lines.len());
        let (mut start, mut is_plain) = (0, lines[0].is_ascii_alphanumeric());
        self.cells.clear();
        for (place, &byte) in lines[..length].iter().enumerate() {
            is_plain &= IS_PLAIN[usize::from(byte)];
            if byte == delimiter {
                self.cells.push(start..place);
                start = place + 1;
            }
        }
        self.cells.push(start..length);
        is_plain.then_some(length)
    }

    fn any_row(
        &mut self,
        row: &str,
        splitter: &mut Splitter,
        cells: &mut String,
    ) -> Result<(), String> {
        if !has_content(row) || is_rule(row) {
            return self.comment(row);
        }
        let count = splitter.split(row, true, cells).ok_or("a quotation mark is not closed")?;
        // In `:(,sad,:)` the brackets hold nothing together, but in `{2,5,9}` they do.
        let has_words = |cell: &str| {
            cell.contains(char::from(self.header.delimiter)) && cell.contains(char::is_alphabetic)
        };
        if count < self.width
            && cells.split(NUL).any(has_words)
            && splitter.split(row, false, cells) != Some(self.header.names().len())
        {
            splitter.split(row, true, cells);
        }
        self.split_row(cells)
    }

    /// `#3,6` may be a row. It is a comment only among rows that start with a number.
    fn comment(&mut self, line: &str) -> Result<(), String> {
        let (header, names) = (self.header, self.header.names());
        let Some(rest) = line.strip_prefix('#').filter(|rest| !rest.starts_with(' ')) else {
            return Ok(());
        };
        let cells = split_fields(rest, header.delimiter);
        if cells.len() != names.len() || cells.len() == 1 || cells == names {
            return Ok(());
        }
        let has_hash = |column| header.first_cells(column).any(|cell| cell.starts_with('#'));
        if !header.first_cells(0).next().is_some_and(starts_with_number)
            || (0..names.len()).any(has_hash)
        {
            return Err("this may be a comment or a row; put a space after the `#` of a comment, \
                        or quotation marks around a cell that starts with `#`"
                .into());
        }
        self.remarks.push((self.line, "is taken for a comment"));
        Ok(())
    }

    /// Takes a row with [`NUL`] between its cells.
    fn split_row(&mut self, text: &str) -> Result<(), String> {
        let mut start = 0;
        self.cells.clear();
        for end in memchr::memchr_iter(NUL as u8, text.as_bytes()).chain([text.len()]) {
            self.cells.push(start..end);
            start = end + 1;
        }
        self.row(text)
    }

    #[inline]
    fn row(&mut self, text: &str) -> Result<(), String> {
        let (header, names) = (self.header, self.header.names());
        let mut row = Row { line: self.line, header, text, cells: &self.cells };
        let is_plain_text = header.delimiter != NUL as u8;
        // Comparing one byte first spares nearly every row a call.
        let starts_alike = row[0].as_bytes().first() == names[0].as_bytes().first();
        if is_plain_text && starts_alike && row.cells().eq(names) {
            self.remarks.push((self.line, "is taken for a repeat of the header"));
            return Ok(());
        }
        row.cells = &row.cells[usize::from(header.has_row_names)..];
        let count = row.cells.len();
        let is_short = count < self.width && is_plain_text;
        // Between spaces, any cell may be the missing one. sprague's own rows are short only if the
        // file was cut off.
        let is_strict = || header.is_spaced() || (header.has("kind") && header.has("status"));
        if (is_short && is_strict()) || (names.len()..count).any(|column| !row[column].is_empty()) {
            let fields = if count == 1 { "field" } else { "fields" };
            return Err(format!("the row has {count} {fields}, but the header has {}", self.width));
        }
        if is_short {
            self.remarks.push((self.line, IS_SHORT));
        }
        (self.visit)(&row)
    }
}
