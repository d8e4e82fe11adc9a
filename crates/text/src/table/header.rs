//! The one decision about a table: its dialect, and which line is its header.

use super::fields::split_plain;
use super::markup::{Markup, TRANSLATED};
use crate::{Line, ReadError, Source};

/// In the order in which they are tried. A space stands for any run of white space.
const DELIMITERS: [u8; 6] = *b"\t;,&| ";
/// How far down a file the header may stand, below titles and comments.
const HEADER_SEARCH_LINES: usize = 1000;
/// A longer line is no header, and is not split in every way to find that out.
const LONGEST_HEADER: usize = 1 << 16;

/// A line near the top of a file, read as the names of columns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    /// The names as written.
    pub names: Vec<String>,
    /// Their [keys](column_key).
    pub keys: Vec<String>,
    /// Whether the line is a comment, as numpy and gnuplot write a header.
    pub is_comment: bool,
    /// Whether the first row of numbers is next, and has a field for each name.
    pub fits_first_row: bool,
    pub(crate) delimiter: u8,
    /// How many lines stand above it.
    pub(super) ahead: usize,
}

/// A column's name without differences of case, spacing and markup: `Pre-period ` and `$s_1$`
/// become `preperiod` and `s1`. `|S|` is no `S`, and becomes `size`.
pub fn column_key(name: &str) -> String {
    if ["|S|", "#S"].contains(&name.trim().trim_matches('$')) {
        return "size".into();
    }
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl Header {
    /// The first line above the rows that the caller `accepts`, with the delimiter that makes it so.
    ///
    /// No line is used up. A source in Markdown or LaTeX is left as plain rows with tabs.
    pub fn find(
        source: &mut Source,
        accepts: impl Fn(&Self) -> bool,
    ) -> Result<Option<Self>, ReadError> {
        source.peek(HEADER_SEARCH_LINES)?;
        let mut pairs = source.peeked.iter().zip(source.peeked.iter().skip(1));
        let started = pairs.find_map(|(line, below)| Markup::started_by(&line.text, &below.text));
        if let Some(markup) = started.filter(|_| source.markup.is_none()) {
            markup.translate(source)?;
        }
        for ahead in 0..HEADER_SEARCH_LINES {
            let Some(line) = short_line(source, ahead)? else { break };
            let below = short_line(source, ahead + 1)?.map(|line| line.text).unwrap_or_default();
            if let Some(markup) = Markup::shown_by(&line.text, &below)
                .filter(|_| source.markup.is_none() && line.has_content())
            {
                markup.translate(source)?;
                return Self::find(source, accepts);
            }
            let next = next_row(source, ahead)?;
            let delimiters = if source.markup.is_some() { &[TRANSLATED][..] } else { &DELIMITERS };
            let read = |line: &Line, next: &str| {
                let readings =
                    delimiters.iter().filter_map(|&d| Self::reading(line, next, d, ahead));
                // A key drops punctuation, so `,set` would also pass for a lone column `set`.
                readings.filter(&accepts).min_by_key(|h| h.delimiter == b' ' || h.names.len() == 1)
            };
            if let Some(header) = read(&line, &next.text) {
                // A title may mention the columns, but then more words follow it, and not its rows.
                let is_prose = header.delimiter == b' '
                    && split_plain(&next.text, b' ').len() != header.names.len();
                let is_title = !is_row(&next.text)
                    && (is_prose || read(&next, "").is_some_and(|below| below.keys != header.keys));
                if !is_title || next.text.is_empty() {
                    return Ok(Some(header));
                }
            } else if source.markup.is_none()
                && line.has_content()
                && starts_with_number(&line.text)
                && !line.text.starts_with('%')
            {
                break;
            }
        }
        Ok(None)
    }

    /// Whether a column has this key.
    pub fn has(&self, key: &str) -> bool {
        self.keys.iter().any(|known| known == key)
    }

    fn reading(line: &Line, next: &str, delimiter: u8, ahead: usize) -> Option<Self> {
        let comment = line.text.trim_start().strip_prefix(['#', '%']);
        let text = comment.or((line.has_content() && !is_rule(&line.text)).then_some(&line.text))?;
        let names = split_plain(text, delimiter);
        let fits = |delimiter: &u8| split_plain(next, *delimiter).len() == names.len();
        let fits_first_row = is_row(next)
            && !is_row(text)
            && if names.len() == 1 { DELIMITERS.iter().all(fits) } else { fits(&delimiter) };
        let keys = names.iter().map(|name| column_key(name)).collect();
        let is_comment = comment.is_some();
        (fits_first_row || !is_comment).then_some(Self {
            names,
            keys,
            is_comment,
            fits_first_row,
            delimiter,
            ahead,
        })
    }
}

fn short_line(source: &mut Source, ahead: usize) -> Result<Option<Line>, ReadError> {
    Ok(source
        .peek(ahead)?
        .filter(|line| line.text.len() <= LONGEST_HEADER || !line.has_content())
        .cloned())
}

/// The first line below the one `ahead` that has content and is no rule, or else an empty one.
fn next_row(source: &mut Source, ahead: usize) -> Result<Line, ReadError> {
    for ahead in ahead + 1..HEADER_SEARCH_LINES {
        match source.peek(ahead)? {
            Some(line) if !line.has_content() || is_rule(&line.text) => {}
            Some(line) if line.text.len() <= LONGEST_HEADER => return Ok(line.clone()),
            _ => break,
        }
    }
    Ok(Line { number: 0, text: String::new() })
}

/// Whether a line starts with a number or a set. One that has nothing but words after its number,
/// as `3-move sets` has, is a title.
pub(super) fn starts_with_number(text: &str) -> bool {
    let text = text.trim_end_matches([',', ';', '\t', ' ']);
    let is_prose = |(_, rest): (&str, &str)| {
        !text.contains([',', ';', '\t', '&', '|', '#', '{', '[', '('])
            && rest.split_whitespace().all(|word| word.starts_with(char::is_alphabetic))
    };
    let start = text.trim_start_matches(|c: char| !c.is_alphanumeric());
    start.strip_prefix("S(").unwrap_or(start).starts_with(|c: char| c.is_ascii_digit())
        && !text.trim_start().split_once(' ').is_some_and(is_prose)
}

/// Whether a line starts with a number or has one as a later field, as `kayles,12` has.
fn is_row(text: &str) -> bool {
    let is_number = |field: &str| field.trim().trim_matches('"').parse().is_ok_and(f64::is_finite);
    starts_with_number(text) || text.split([',', ';', '\t']).skip(1).any(is_number)
}

/// Whether a line is a horizontal rule, such as `---- ----` or `|---|--:|`.
pub(super) fn is_rule(text: &str) -> bool {
    ["--", "-:", ":-", "|-|", "=="].iter().any(|dashes| text.contains(dashes))
        && text.chars().all(|c| "-=|:+ ".contains(c))
}
