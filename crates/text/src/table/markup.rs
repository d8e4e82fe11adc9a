//! Tables in Markdown and LaTeX. Each has its own rules for rows, comments and markup, which reach
//! no other format.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::fields::{HeldRow, is_rule, starts_with_number};
use crate::{Line, Source};

/// The line on which a row starts, counted from 0, and its cells.
type Row = (usize, Vec<String>);

macro_rules! pattern {
    ($name:ident = $($part:literal)+) => {
        static $name: LazyLock<Regex> = LazyLock::new(|| Regex::new(concat!($($part),+)).unwrap());
    };
}

pattern!(HTML_COMMENT = r"(?s)<!--.*?-->");
pattern!(
    EMPHASIS = r"^(?:\*+([^*]+)\*+|_+([^_]+)_+|`([^`]+)`|\$([^$]+)\$|<b>(.*)</b>)$|\[\^\w+\]$"
);
pattern!(TABULAR = r"\\(begin|end)\{(?:tabular[x*]?|longtable|array|tblr)\}");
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
    r"|\\(?:begin\{(?:tabular[x*]?|longtable|array|tblr)\}|cline|cmidrule|rowcolor|noalign|label|caption)"
    r"(?:\([a-z]*\)|\[[^\]]*\]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*"
    r"|\\(?:begin|end)\{[^}]*\}(?:\[[^\]]*\])?");
pattern!(FONT =
    r"\\(?:text(?:bf|it|tt|sc|rm)?|math(?:bf|it|rm|cal)|boldsymbol|bm|emph|underline|num|mbox"
    r"|operatorname|thead|makecell"
    r"|(?:multicolumn\{1\}|textcolor)\{[^{}]*\})\s*\{((?:[^{}\\]|\\.|\{,\})*)\}"
    r"|\{\\(?:bf|bfseries|it|em)\b([^{}]*)\}|\\(?:bfseries|bf|cellcolor\{[^{}]*\})|^\{(\w+)\}$"
    r"|^\$([^$]*)\$$|^\\\((.*)\\\)$|(\^)\{(\d+)\}"
    r"|\\allowbreak\b(?:\{\})?|\\strut\b|^\\parbox\[t\]\{\w+\}\{\\raggedright (.*)\\strut\}$"
    r"|\\(?:phantom|footnote|tnote)\{[^{}]*\}|\^(?:\{(?:\*+|\\d?dagger)\}|\*|\\d?dagger)|\$\$$");
pattern!(ESCAPE = r"\\([|*_#&%])");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Markup {
    Markdown,
    Latex,
}

impl Markup {
    /// The dialect of a table that plainly starts with `line`, wherever that stands.
    pub(super) fn started_by(line: &str, below: &str) -> Option<Self> {
        if line.contains('|') && below.contains('|') && is_rule(below) {
            return Some(Self::Markdown);
        }
        (line.trim_start().starts_with('\\') && TABULAR.is_match(line)).then_some(Self::Latex)
    }

    /// The dialect that a line above the first row shows, with the line `below` it.
    pub(super) fn shown_by(line: &str, below: &str) -> Option<Self> {
        let is_framed = line.trim().strip_prefix('|').is_some_and(|rest| rest.ends_with('|'));
        let is_piped = is_framed || (line.contains('|') && is_rule(below));
        if is_piped || line.starts_with("<!--") {
            return Some(Self::Markdown);
        }
        (line.contains('\\') && SHOWS_LATEX.is_match(line)).then_some(Self::Latex)
    }

    /// The rows of each table among `lines`. The text around the tables is logged in `source`.
    pub(super) fn tables(self, lines: &[Line], source: &Source) -> Vec<Vec<HeldRow>> {
        let (places, mut text) = (self.places(lines), String::new());
        let delimiter = if self == Self::Markdown { '|' } else { '&' };
        for (line, place) in lines.iter().zip(&places) {
            let is_comment = !line.has_content() && !line.text.contains(delimiter);
            if place.is_none() && !is_comment {
                source.pass_over(line, "text beside the table");
            }
            text.extend([if place.is_some() && !is_comment { &line.text } else { "" }, "\n"]);
        }
        let mut rows = self.rows(&text);
        rows.retain(|(_, cells)| cells.iter().any(|cell| !cell.is_empty()));
        let held = |(line, cells): &Row| HeldRow::new(lines[*line].number, cells);
        let tables = rows.chunk_by(|a, b| places[a.0] == places[b.0]);
        tables.map(|rows| rows.iter().map(held).collect()).collect()
    }

    /// For each line of a document, the number of the table that it belongs to. If nothing marks
    /// where a table is, all lines belong to one.
    fn places(self, lines: &[Line]) -> Vec<Option<usize>> {
        let (mut depth, mut in_block, mut tables) = (0, false, 0);
        let place = |(index, line): (usize, &Line)| {
            if self == Self::Latex {
                let (before, text) = (depth, LATEX_COMMENT.replace(&line.text, "$1"));
                let marks: Vec<_> = TABULAR
                    .captures_iter(&text)
                    .map(|mark| if &mark[1] == "begin" { 1 } else { -1 })
                    .collect();
                depth += marks.iter().sum::<i64>();
                tables += usize::from(before <= 0 && marks.contains(&1));
                return (before > 0 || !marks.is_empty()).then_some(tables);
            }
            let below = lines.get(index + 1).map_or("", |line| &line.text);
            let is_header = Self::started_by(&line.text, below) == Some(self);
            tables += usize::from(is_header && !in_block);
            let is_row = is_header || line.text.trim_start().starts_with('|');
            in_block = is_row || (in_block && !line.text.trim().is_empty());
            // A row that a blank line has cut off must not be lost.
            let is_stray = line.text.contains('|') && starts_with_number(&line.text);
            let is_comment = line.text.contains("<!--") || line.text.contains("-->");
            (in_block || is_stray || is_comment).then_some(tables)
        };
        let places = lines.iter().enumerate().map(place).collect();
        if tables > 0 { places } else { vec![Some(0); lines.len()] }
    }

    fn rows(self, text: &str) -> Vec<Row> {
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
