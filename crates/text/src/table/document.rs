//! A file that may hold a table, before a reader has said which columns it needs.

use std::collections::VecDeque;

use super::block::IS_SHORT;
use super::fields::{HeldRow, NUL, is_rule};
use super::header::{Header, filled};
use super::json;
use super::markup::Markup;
use super::rows::Table;
use super::shape::{Candidate, Fit, held_headers, plain_headers};
use crate::{Line, ReadError, Source};

/// How far down a file the header may stand, below titles and comments.
const HEADER_SEARCH_LINES: usize = 1000;

/// A file with the rows that may be the header of a table in it.
pub struct Document {
    source: Source,
    content: Content,
}

enum Content {
    /// One table, whose rows are still in the source.
    Plain(Vec<Candidate>),
    /// The tables of Markdown or LaTeX.
    Marked(Vec<(Vec<Candidate>, Vec<HeldRow>)>),
    /// One table whose header is certain.
    Held(Box<Header>, Vec<HeldRow>),
}

impl Document {
    /// Looks at the start of `source`. JSON, Markdown and LaTeX are read whole.
    pub fn read(mut source: Source) -> Result<Self, ReadError> {
        source.peek(HEADER_SEARCH_LINES)?;
        if json::starts_json(source.peeked.iter()) {
            let lines = all_lines(&mut source)?;
            let (names, rows) = json::table(&lines, &source)?;
            source.peeked = lines.into();
            return Ok(Self::held(source, names, rows));
        }
        let candidates = plain_headers(&source);
        let Some(markup) = markup(&source.peeked, &candidates) else {
            return Ok(Self { source, content: Content::Plain(candidates) });
        };
        let mut tables = Vec::<(Vec<_>, Vec<_>)>::new();
        for rows in markup.tables(&all_lines(&mut source)?, &source) {
            match (held_headers(&source, &rows), tables.last_mut()) {
                // A table without a header goes on with the one before it.
                (headers, Some(before)) if headers.is_empty() => before.1.extend(rows),
                (headers, _) => tables.push((headers, rows)),
            }
        }
        Ok(Self { source, content: Content::Marked(tables) })
    }

    /// The table with these `names` and `rows`. Errors and notes go to `source`, which is not read.
    pub fn held(source: Source, names: Vec<String>, rows: Vec<HeldRow>) -> Self {
        let header = Header::of_held(&source, names, &rows);
        Self { source, content: Content::Held(header.into(), rows) }
    }

    /// The file, for errors and notes.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The rows that may be a header, the likeliest first.
    pub fn headers(&self) -> Vec<&Header> {
        match &self.content {
            Content::Plain(found) => found.iter().map(|found| &found.header).collect(),
            Content::Marked(tables) => {
                tables.iter().flat_map(|table| &table.0).map(|found| &found.header).collect()
            }
            Content::Held(header, _) => vec![header],
        }
    }

    /// The table under the first of the [headers](Self::headers) that the reader `accepts`. If there
    /// is none, the inner `Err` hands back the lines, which have lost any markup.
    pub fn table(
        self,
        accepts: impl Fn(&Header) -> bool,
    ) -> Result<Result<Table, Source>, ReadError> {
        let Self { mut source, content } = self;
        let table = match content {
            Content::Held(header, rows) if accepts(&header) => Table::held(source, *header, rows),
            Content::Held(..) => return Ok(Err(source)),
            Content::Plain(candidates) => {
                let Some(found) = candidates.into_iter().find(|found| accepts(&found.header))
                else {
                    return Ok(Err(source));
                };
                let above: Vec<_> = source.peeked.drain(..found.place.end).collect();
                let is_title = |line: &&Line| line.has_content() && !is_rule(&line.text);
                for title in above[..found.place.start].iter().filter(is_title) {
                    source.pass_over(title, "a title");
                }
                Table::streamed(source, found.header)
            }
            Content::Marked(tables) => {
                if !tables.iter().flat_map(|table| &table.0).any(|found| accepts(&found.header)) {
                    source.peeked = tables.iter().flat_map(|table| &table.1).map(as_line).collect();
                    return Ok(Err(source));
                }
                joined(source, tables, accepts)?
            }
        };
        table.unfolded().map(Ok)
    }
}

impl Table {
    /// As [`Document::table`], straight from a source.
    pub fn find(
        source: Source,
        accepts: impl Fn(&Header) -> bool,
    ) -> Result<Result<Self, Source>, ReadError> {
        Document::read(source)?.table(accepts)
    }

    /// The table in `source`, whatever its columns are called.
    pub fn open(source: Source) -> Result<Self, ReadError> {
        Self::find(source, |header| !header.is_comment())?
            .map_err(|source| source.error("there is no header with the names of the columns"))
    }
}

fn all_lines(source: &mut Source) -> Result<Vec<Line>, ReadError> {
    std::iter::from_fn(|| source.next_line().transpose()).collect()
}

fn as_line(row: &HeldRow) -> Line {
    Line { number: row.line, text: row.text.replace(NUL, "\t") }
}

/// The markup that starts a table anywhere in `lines`, or that shows above their plain rows.
fn markup(lines: &VecDeque<Line>, candidates: &[Candidate]) -> Option<Markup> {
    let pairs = || {
        let below = lines.iter().skip(1).map(|line| line.text.as_str()).chain([""]);
        lines.iter().zip(below)
    };
    let header = candidates.first().filter(|found| found.fit <= Fit::Wider);
    let above = pairs().take(header.map_or(usize::MAX, |found| found.place.end));
    let mut above = above.filter(|(line, _)| line.has_content());
    pairs()
        .find_map(|(line, below)| Markup::started_by(&line.text, below))
        .or_else(|| above.find_map(|(line, below)| Markup::shown_by(&line.text, below)))
}

/// The rows of all `tables` with the accepted header. Two different accepted headers are an error.
fn joined(
    source: Source,
    tables: Vec<(Vec<Candidate>, Vec<HeldRow>)>,
    accepts: impl Fn(&Header) -> bool,
) -> Result<Table, ReadError> {
    let (mut chosen, mut all) = (None::<Header>, Vec::new());
    for (candidates, rows) in tables {
        let Some(found) = candidates.into_iter().find(|found| accepts(&found.header)) else {
            source.pass_over(&as_line(&rows[0]), "the start of another table");
            continue;
        };
        let header = chosen.get_or_insert_with(|| found.header.clone());
        if header.keys() != found.header.keys() {
            let cause = "a second table starts here, which also has the columns that are needed, but under another header; \
                         save the one that is meant in a file of its own";
            return Err(source.error_at(rows[0].line, cause));
        }
        for (place, row) in rows.into_iter().enumerate() {
            if place < found.place.start {
                source.pass_over(&as_line(&row), "a title");
            } else if header.names().len() > 1 && is_prose(&row.text) {
                source.pass_over(&as_line(&row), "text beside the table");
            } else if *row.text != header.names().join("\0") && place >= found.place.end {
                let is_macro = header.names().len() > 1 && !row.text.contains(NUL);
                if is_macro && row.text.starts_with('\\') && !row.text.starts_with("\\{") {
                    return Err(
                        source.error_at(row.line, "this macro may hold rows; write them out")
                    );
                }
                if row.text.split(NUL).count() < filled(header.names()) {
                    source.note_line(row.line, IS_SHORT);
                }
                all.push(row);
            }
        }
    }
    let header = chosen.ok_or_else(|| source.error("there is no table"))?;
    Ok(Table::held(source, header, all))
}

/// Whether a row is one cell of words. A macro, a number or a set may stand for a row, and is none.
fn is_prose(row: &str) -> bool {
    match row.strip_prefix("\\multicolumn") {
        Some(text) => !text.contains("\\{") && !text.contains(NUL),
        None => !row.contains(|c: char| c == '\\' || c == NUL || c.is_ascii_digit()),
    }
}
