//! One row of a table, split into its fields.

use std::collections::VecDeque;

use csv::{ReaderBuilder, StringRecord};

use super::Markup;
use crate::{CLOSING_BRACKETS, OPENING_BRACKETS};

/// Stands for a delimiter between brackets while the row is split. No line of text holds it.
const SHIELDED: char = '\0';

/// Splits one row at `delimiter` and trims the fields. CSV quoting is obeyed, and a delimiter
/// between brackets belongs to its field, as in `{2,5,7},0,22`. A space stands for any white space,
/// `&` for a row of LaTeX, and `|` for one of Markdown.
pub fn split_fields(text: &str, delimiter: u8) -> Vec<String> {
    match Markup::ALL.into_iter().find(|markup| markup.delimiter() == delimiter) {
        Some(markup) => markup.rows(text).into_iter().next().map_or_else(Vec::new, |row| row.1),
        None => split_plain(text, delimiter),
    }
}

/// As [`split_fields`] without any markup. A quotation that is not closed ends with the text.
pub(super) fn split_plain(text: &str, delimiter: u8) -> Vec<String> {
    let (row, _) = strict(text, delimiter.into());
    // Setting up a reader takes longer than a row without quotes does.
    if row.contains('"') {
        Splitter::new(delimiter).read(&row)
    } else {
        row.split(char::from(delimiter)).map(|field| unshielded(field, delimiter)).collect()
    }
}

/// Splits row after row.
pub(super) struct Splitter {
    pub(super) delimiter: u8,
    reader: csv::Reader<VecDeque<u8>>,
    record: StringRecord,
}

impl Splitter {
    pub(super) fn new(delimiter: u8) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true);
        Self {
            delimiter,
            reader: builder.from_reader(VecDeque::new()),
            record: StringRecord::new(),
        }
    }

    /// The fields of a row that has content, unless a quotation goes on in the next line.
    pub(super) fn split(&mut self, text: &str) -> Option<Vec<String>> {
        if self.delimiter != b' ' && !text.contains(['"', '{', '[', '(']) {
            return Some(self.read(text));
        }
        let (row, is_closed) = strict(text, self.delimiter.into());
        is_closed.then(|| self.read(&row))
    }

    fn read(&mut self, row: &str) -> Vec<String> {
        self.reader.get_mut().extend(row.bytes().chain([b'\n']));
        // Rows of any length are allowed and the text is in memory, so this cannot fail.
        let _ = self.reader.read_record(&mut self.record);
        self.record.iter().map(|field| unshielded(field, self.delimiter)).collect()
    }
}

fn unshielded(field: &str, delimiter: u8) -> String {
    field.trim().chars().map(|c| if c == SHIELDED { delimiter.into() } else { c }).collect()
}

/// A row as people type it, as strict CSV: with no space before a field, and no delimiter between
/// brackets. Also whether its quotations are closed.
fn strict(text: &str, delimiter: char) -> (String, bool) {
    let text = if delimiter == ' ' { text.trim() } else { text };
    let mut row = String::with_capacity(text.len());
    let (mut quoted, mut in_quoted_field, mut depth) = (false, false, 0usize);
    for mut letter in text.chars() {
        if !quoted {
            letter =
                if letter == '\n' || (letter, delimiter) == ('\t', ' ') { ' ' } else { letter };
            if row.is_empty() || row.ends_with(delimiter) {
                if letter == ' ' {
                    continue;
                }
                in_quoted_field = letter == '"';
            }
            depth += usize::from(OPENING_BRACKETS.contains(&letter));
            depth = depth.saturating_sub(CLOSING_BRACKETS.contains(&letter).into());
        }
        in_quoted_field &= quoted || letter == '"';
        quoted ^= in_quoted_field && letter == '"';
        row.push(if letter == delimiter && depth > 0 && !quoted { SHIELDED } else { letter });
    }
    // A bracket that is never closed, as in a remark, holds nothing together.
    if depth > 0 {
        row = row.replace(SHIELDED, &delimiter.to_string());
    }
    (row, !quoted)
}
