//! Tables in Markdown and LaTeX. Each has its own rules for rows, comments and markup, and is
//! translated into plain rows, so that those rules reach no other format.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::header::is_rule;
use crate::{Line, ReadError, Source};

/// The delimiter of the translated rows.
pub(super) const TRANSLATED: u8 = b'\t';

/// The line on which a row starts, counted from 0, and its cells.
type Row = (usize, Vec<String>);

macro_rules! pattern {
    ($name:ident = $($part:literal)+) => {
        static $name: LazyLock<Regex> = LazyLock::new(|| Regex::new(concat!($($part),+)).unwrap());
    };
}

pattern!(HTML_COMMENT = r"(?s)<!--.*?-->");
pattern!(EMPHASIS = r"^(?:\*+([^*]+)\*+|_+([^_]+)_+|`([^`]+)`|\$([^$]+)\$|<b>(.*)</b>)$");
pattern!(
    SHOWS_LATEX =
        r"^\s*\\(begin|documentclass|section|caption|hline|toprule|item)\b|&.*\\\\|\\\\\s*(%.*)?$"
);
pattern!(LATEX_COMMENT = r"^((?:[^%\\]|\\.)*)%.*");
// What ends a row, and the commands that stand between rows, with their arguments.
pattern!(ROW_END =
    r"(?:\\\\\*?|\\tabularnewline|\\cr\b)(?:\[[^\]]*(?:pt|ex|em|mm|cm)\])?"
    r"|\\(?:[hx]line|(?:top|mid|bottom)rule|addlinespace|item|centering|end(?:first|last)?(?:head|foot))\b"
    r"(?:\[[^\]]*\])?"
    r"|\\(?:begin\{(?:tabular[x*]?|longtable|array|tblr)\}|cline|cmidrule|rowcolor|noalign|label)"
    r"(?:\([a-z]*\)|\[[^\]]*\]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*"
    r"|\\(?:begin|end)\{[^}]*\}(?:\[[^\]]*\])?");
pattern!(FONT =
    r"\\(?:text(?:bf|it|tt|sc|rm)?|math(?:bf|it|rm)|boldsymbol|bm|emph|underline|num|mbox"
    r"|(?:multicolumn\{1\}|textcolor)\{[^{}]*\})\s*\{((?:[^{}\\]|\\.|\{,\})*)\}"
    r"|\{\\(?:bf|bfseries|it|em)\b([^{}]*)\}|\\(?:bfseries|bf|cellcolor\{[^{}]*\})|^\{(\w+)\}$"
    r"|^\$([^$]*)\$$|^\\\((.*)\\\)$|(\^)\{(\d+)\}");
pattern!(ESCAPE = r"\\([|*_#&%])");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Markup {
    Markdown,
    Latex,
}

impl Markup {
    pub(super) const ALL: [Self; 2] = [Self::Markdown, Self::Latex];

    /// The dialect that a line above the first row shows, with the line `below` it.
    pub(super) fn shown_by(line: &str, below: &str) -> Option<Self> {
        let is_piped = line.trim_start().starts_with('|') || (line.contains('|') && is_rule(below));
        if is_piped || line.starts_with("<!--") {
            return Some(Self::Markdown);
        }
        (line.contains('\\') && SHOWS_LATEX.is_match(line)).then_some(Self::Latex)
    }

    pub(super) fn delimiter(self) -> u8 {
        if self == Self::Markdown { b'|' } else { b'&' }
    }

    /// Replaces the lines that `source` has left by one for each row.
    pub(super) fn translate(self, source: &mut Source) -> Result<(), ReadError> {
        let (first, mut text) = (source.peek(0)?.map_or(1, |line| line.number), String::new());
        while let Some(line) = source.next_line()? {
            text.try_reserve(line.text.len() + 1).map_err(|cause| source.error(cause))?;
            let is_comment =
                !line.has_content() && !line.text.contains(char::from(self.delimiter()));
            text.extend([if is_comment { "" } else { &line.text }, "\n"]);
        }
        for (line, mut cells) in self.rows(&text) {
            // A list of sets has one cell a row, and its brackets must stay in sight.
            let marks = if cells.len() > 1 { "\"\t#{[(" } else { "\"\t#" };
            for cell in cells.iter_mut().filter(|cell| cell.contains(|c| marks.contains(c))) {
                *cell = format!("\"{}\"", cell.replace('"', "\"\""));
            }
            source.peeked.push_back(Line { number: first + line as u64, text: cells.join("\t") });
        }
        source.markup = Some(self);
        Ok(())
    }

    pub(super) fn rows(self, text: &str) -> Vec<Row> {
        if self == Self::Markdown { markdown_rows(text) } else { latex_rows(text) }
    }
}

fn markdown_rows(text: &str) -> Vec<Row> {
    let line_breaks = |comment: &Captures| comment[0].matches('\n').collect::<String>();
    let text = HTML_COMMENT.replace_all(text, line_breaks);
    let lines = text.lines().map(str::trim).enumerate().filter(|(_, line)| !is_rule(line));
    let rows = lines.map(|(number, line)| {
        let line = line.strip_prefix('|').unwrap_or(line);
        let line = line.strip_suffix('|').filter(|rest| !rest.ends_with('\\')).unwrap_or(line);
        (number, cells(line, '|', &EMPHASIS))
    });
    rows.collect()
}

/// A row ends at `\\`, and at the end of a line unless it plainly goes on.
fn latex_rows(text: &str) -> Vec<Row> {
    let (mut rows, mut is_open) = (Vec::<(usize, String)>::new(), false);
    for (number, line) in text.lines().enumerate() {
        for (place, piece) in ROW_END.split(&LATEX_COMMENT.replace(line, "$1")).enumerate() {
            is_open &= place == 0;
            let goes_on = |row: &str| {
                row.ends_with('&')
                    || piece.trim().starts_with('&')
                    || row.matches('{').count() > row.matches('}').count()
            };
            match rows.last_mut() {
                _ if piece.trim().is_empty() => continue,
                Some((_, row)) if is_open && goes_on(row) => row.extend([" ", piece.trim()]),
                _ => rows.push((number, piece.trim().into())),
            }
            is_open = true;
        }
    }
    rows.into_iter().map(|(number, row)| (number, cells(&row, '&', &FONT))).collect()
}

/// The cells between the delimiters that no backslash escapes, without their `markup`.
fn cells(row: &str, delimiter: char, markup: &Regex) -> Vec<String> {
    let content =
        |found: &Captures| found.iter().skip(1).flatten().map(|m| m.as_str()).collect::<String>();
    let mut before = ' ';
    let cells =
        row.split(|letter| std::mem::replace(&mut before, letter) != '\\' && letter == delimiter);
    let plain = |cell: &str| {
        // Markup nests, as in `$\mathbf{22}$`, but never deeply.
        let peel = |cell: String, _| markup.replace_all(&cell, content).trim().to_owned();
        let is_plain = cell.trim().bytes().all(|byte| byte.is_ascii_alphanumeric());
        let cell = (0..if is_plain { 0 } else { 4 }).fold(cell.trim().to_owned(), peel);
        ESCAPE.replace_all(&cell, "$1").into_owned()
    };
    cells.map(plain).collect()
}
