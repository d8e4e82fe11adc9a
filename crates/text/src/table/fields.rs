//! One row of a table, split into its cells.

use std::collections::VecDeque;

use csv::{ReaderBuilder, StringRecord};

use crate::{CLOSING_BRACKETS, OPENING_BRACKETS};

/// Stands between the cells of a [`HeldRow`], and for a delimiter between brackets while a row is
/// split. No line of text holds it.
pub(super) const NUL: char = '\0';
/// A quotation that goes on for longer has lost its closing mark.
const MOST_LINES_OF_A_ROW: usize = 1000;

/// A row that has been split, and is kept in memory.
#[derive(Clone, Debug)]
pub struct HeldRow {
    pub(super) line: u64,
    /// The cells, with [`NUL`] between them.
    pub(super) text: Box<str>,
}

impl HeldRow {
    /// The row of these `cells`, which errors place at `line`.
    pub fn new(line: u64, cells: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut text = String::new();
        for cell in cells {
            text.extend(cell.as_ref().split(NUL));
            text.push(NUL);
        }
        text.pop();
        Self { line, text: text.into() }
    }

    pub(super) fn cells(&self) -> Vec<String> {
        self.text.split(NUL).map(String::from).collect()
    }
}

/// Splits one row at `delimiter`, where a space stands for any white space, and trims the cells.
/// CSV quoting is obeyed, and a delimiter between brackets belongs to its cell, as in `{2,5,7},0,22`.
pub fn split_fields(text: &str, delimiter: u8) -> Vec<String> {
    let (row, _) = strict(text, delimiter.into(), true);
    let cell = |field: &str| unshielded(field.trim(), delimiter).collect();
    // Setting up a reader takes longer than a row without quotes does.
    if row.contains('"') {
        Splitter::new(delimiter).read(&row).iter().map(cell).collect()
    } else {
        row.split(char::from(delimiter)).map(cell).collect()
    }
}

/// The length of the first row of `lines`, with its line ending. A row goes on in the next line
/// while a quotation is open, and `None` says that it is still open at the end.
pub(super) fn row_length(lines: &[u8], delimiter: u8) -> Option<usize> {
    let ends = memchr::memchr_iter(b'\n', lines).map(|end| end + 1).chain([lines.len()]);
    let is_whole = |&(count, end): &(usize, usize)| {
        let row = &lines[..end];
        memchr::memchr_iter(b'"', row).count().is_multiple_of(2)
            || row.trim_ascii_start().starts_with(b"#")
            || count == MOST_LINES_OF_A_ROW
            || strict(&String::from_utf8_lossy(row), delimiter.into(), false).1
    };
    (1..).zip(ends).find(is_whole).map(|(_, end)| end)
}

/// Splits row after row with one CSV reader.
pub(super) struct Splitter {
    delimiter: u8,
    reader: csv::Reader<VecDeque<u8>>,
    record: StringRecord,
}

impl Splitter {
    pub(super) fn new(delimiter: u8) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true);
        let reader = builder.from_reader(VecDeque::new());
        Self { delimiter, reader, record: StringRecord::new() }
    }

    /// Writes the cells of `row` into `cells`, as a [`HeldRow`] has them, and counts them. Gives
    /// `None` if a quotation is not closed.
    pub(super) fn split(&mut self, row: &str, brackets: bool, cells: &mut String) -> Option<usize> {
        let (delimiter, (row, is_closed)) =
            (self.delimiter, strict(row, self.delimiter.into(), brackets));
        let record = is_closed.then(|| self.read(&row))?;
        cells.clear();
        record.iter().for_each(|field| cells.extend(unshielded(field, delimiter).chain([NUL])));
        cells.pop();
        Some(record.len())
    }

    fn read(&mut self, row: &str) -> &StringRecord {
        self.reader.get_mut().extend(row.bytes().chain([b'\n']));
        // Rows of any length are allowed and the text is in memory, so this cannot fail.
        let _ = self.reader.read_record(&mut self.record);
        &self.record
    }
}

fn unshielded(field: &str, delimiter: u8) -> impl Iterator<Item = char> {
    field.chars().map(move |letter| if letter == NUL { delimiter.into() } else { letter })
}

/// A row as people type it, as strict CSV: with no space before a field, and no delimiter between
/// brackets if `brackets` count. Also whether its quotations are closed.
fn strict(text: &str, delimiter: char, brackets: bool) -> (String, bool) {
    let text = if delimiter == ' ' { text.trim() } else { text };
    let mut row = String::with_capacity(text.len());
    let (mut quoted, mut in_quoted_field, mut depth) = (false, false, 0usize);
    for mut letter in text.chars() {
        if !quoted {
            if matches!((letter, delimiter), ('\n' | '\r', _) | ('\t', ' ')) {
                letter = ' ';
            }
            if row.is_empty() || row.ends_with(delimiter) {
                if letter == ' ' {
                    continue;
                }
                in_quoted_field = letter == '"';
            }
            depth += usize::from(brackets && OPENING_BRACKETS.contains(&letter));
            depth = depth.saturating_sub(CLOSING_BRACKETS.contains(&letter).into());
        }
        in_quoted_field &= quoted || letter == '"';
        quoted ^= in_quoted_field && letter == '"';
        row.push(if letter == delimiter && depth > 0 && !quoted { NUL } else { letter });
    }
    // A bracket that is never closed, as in a remark, holds nothing together.
    if depth > 0 { strict(text, delimiter, false) } else { (row, !quoted) }
}

/// Whether a line starts with a number or a set. One that has nothing but words after its number,
/// as `3-move sets` has, is a title.
pub(super) fn starts_with_number(text: &str) -> bool {
    let text = text.trim_end_matches([',', ';', '\t', ' ']);
    let is_prose = |(_, rest): (&str, &str)| {
        !text.contains([',', ';', '\t', '&', '|', '#', '{', '[', '(', NUL])
            && rest.split_whitespace().all(|word| word.starts_with(char::is_alphabetic))
    };
    let start = text.trim_start_matches(|c: char| !c.is_alphanumeric());
    start.strip_prefix("S(").unwrap_or(start).starts_with(|c: char| c.is_ascii_digit())
        && !text.trim_start().split_once(' ').is_some_and(is_prose)
}

/// Whether a line is a horizontal rule, such as `---- ----` or `|---|--:|`.
pub(super) fn is_rule(text: &str) -> bool {
    text.chars().all(|c| "-=|:+ ".contains(c))
        && ["--", "-:", ":-", "|-|", "=="].iter().any(|dashes| text.contains(dashes))
}
