//! Finding a table's header and delimiter from the widths of its first rows.
//!
//! The header is the first row that is as wide as those below it. A title may be as wide by chance,
//! and a faulty table may have no such row, so two more rows are offered to a reader that knows
//! which names it needs: the first one without a number that stands above a row with one, and the
//! very first.

use super::fields::{HeldRow, NUL, is_rule, row_length, split_fields, starts_with_number};
use super::header::{Header, filled, starts_with_name};
use crate::{Line, Source, without_comment};

/// Of two that fit equally well, the earlier is taken. A space stands for any run of white space.
const DELIMITERS: [u8; 6] = *b"\t;,&| ";
/// The shape is taken from this many rows and bytes at most.
const SAMPLE_ROWS: usize = 120;
const SAMPLE_BYTES: usize = 1 << 17;

/// How surely a row is the header, the surest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    /// It is as wide as most rows below it.
    Exact,
    /// It is wider than most rows below it.
    Wider,
    /// It is as wide as all rows below it, with spaces as the delimiter.
    Spaced,
    /// It has a delimiter, but does not fit the rows below it.
    Poor,
    /// It is read as the name of a single column.
    Single,
    /// It has only spaces as delimiters, and does not fit the rows below it.
    Words,
    /// It is a comment that is as wide as the first row of numbers, which follows it.
    Comment,
}

/// A row that may be the header.
pub(super) struct Candidate {
    pub(super) header: Header,
    pub(super) fit: Fit,
    /// The lines that it takes up, or its place among held rows, counted from 0.
    pub(super) place: std::ops::Range<usize>,
}

struct Sampled {
    place: std::ops::Range<usize>,
    cells: Vec<String>,
    is_numeric: bool,
    has_word: bool,
}

impl Sampled {
    fn new(place: std::ops::Range<usize>, text: &str, cells: Vec<String>) -> Self {
        let is_numeric = starts_with_number(text);
        let text = if is_numeric { without_comment(text) } else { text };
        let mut words = text.split(|c: char| !c.is_alphanumeric());
        let has_word =
            words.any(|word| word.starts_with(char::is_alphabetic) && !(is_numeric && word == "S"));
        Self { place, cells, is_numeric, has_word }
    }

    fn has_number(&self) -> bool {
        self.is_numeric || self.cells.iter().any(|cell| cell.parse().is_ok_and(f64::is_finite))
    }
}

/// The rows of plain text that may be its header, the likeliest first.
pub(super) fn plain_headers(source: &Source) -> Vec<Candidate> {
    let lines: Vec<&Line> = source.peeked.iter().collect();
    let mut found = Vec::new();
    for delimiter in DELIMITERS {
        let rows = sample(&lines, delimiter);
        found.extend(headers(source, &rows, delimiter));
        found.extend(commented(source, &lines, &rows, delimiter));
    }
    // A lone name is a header of one column only if it has no delimiter at all.
    found.retain(|found| {
        let is_split = |mark| split_fields(&lines[found.place.start].text, mark).len() > 1;
        found.fit != Fit::Single || !b";,".iter().copied().any(is_split)
    });
    found.sort_by_key(|found| (found.fit, found.place.start));
    found
}

/// As [`plain_headers`], for rows that are split already.
pub(super) fn held_headers(source: &Source, rows: &[HeldRow]) -> Vec<Candidate> {
    let sampled = |(at, row): (usize, &HeldRow)| Sampled::new(at..at + 1, &row.text, row.cells());
    let rows: Vec<_> = rows.iter().enumerate().take(SAMPLE_ROWS).map(sampled).collect();
    let mut found = headers(source, &rows, NUL as u8);
    found.sort_by_key(|found| (found.fit, found.place.start));
    found
}

fn sample(lines: &[&Line], delimiter: u8) -> Vec<Sampled> {
    let (mut rows, mut next, mut bytes) = (Vec::new(), 0, 0);
    while let Some(line) = lines.get(next).filter(|_| rows.len() < SAMPLE_ROWS) {
        let start = next;
        next += 1;
        // MATLAB and the OEIS start their comments with `%`.
        let is_preamble = rows.is_empty() && line.text.starts_with('%');
        if !line.has_content() || is_rule(&line.text) || is_preamble {
            continue;
        }
        bytes += line.text.len();
        if bytes > SAMPLE_BYTES {
            break;
        }
        let mut text = line.text.clone();
        while let Some(more) = lines.get(next).filter(|_| next < start + SAMPLE_ROWS)
            && row_length(text.as_bytes(), delimiter).is_none()
        {
            text.extend(["\n", &more.text]);
            next += 1;
        }
        rows.push(Sampled::new(start..next, &text, split_fields(&text, delimiter)));
    }
    rows
}

fn headers(source: &Source, rows: &[Sampled], delimiter: u8) -> Vec<Candidate> {
    let numbers = rows.iter().position(|row| row.is_numeric);
    // A first row such as `2a,period` starts with a number, and is a header all the same.
    let above = 0..numbers.map_or(rows.len(), |numbers| numbers.max(1));
    let is_as_wide = |&at: &usize| rows[at].has_word && fit_of(rows, at, delimiter) <= Fit::Spaced;
    let is_above_numbers =
        |&at: &usize| !rows[at].has_number() && rows.get(at + 1).is_some_and(Sampled::has_number);
    let places =
        [above.clone().find(is_as_wide), above.clone().find(is_above_numbers), above.min()];
    let mut places: Vec<_> = places.into_iter().flatten().filter(|&at| rows[at].has_word).collect();
    places.sort_unstable();
    places.dedup();
    let candidate = |at: usize| {
        let (row, below) = (&rows[at], &rows[at + 1..]);
        let fit = fit_of(rows, at, delimiter);
        // Any delimiter makes one column of a lone name, so only the first is asked.
        if fit == Fit::Single && ![DELIMITERS[0], NUL as u8].contains(&delimiter) {
            return None;
        }
        let cells = below.iter().map(|row| row.cells.clone()).collect();
        let mut header = Header::new(source, row.cells.clone(), delimiter, cells);
        let is_lone =
            |row: &Sampled| matches!(&row.cells[..], [cell] if !cell.contains([' ', ',', ';']));
        header.fits = fit <= Fit::Spaced || (fit == Fit::Single && below.iter().all(is_lone));
        Some(Candidate { header, fit, place: row.place.clone() })
    };
    places.into_iter().filter_map(candidate).collect()
}

fn fit_of(rows: &[Sampled], at: usize, delimiter: u8) -> Fit {
    let (names, below) = (&rows[at].cells, &rows[at + 1..]);
    let row_names =
        below.first().is_some_and(|row| starts_with_name(&row.cells, names.len(), delimiter));
    let (width, least) =
        (names.len() + usize::from(row_names), filled(names) + usize::from(row_names));
    // A spreadsheet pads a title with empty cells, so those count only if most cells are filled.
    let is_mostly_filled = 2 * names.iter().filter(|name| !name.is_empty()).count() > names.len();
    let room = if is_mostly_filled { width } else { least };
    let is_within = |row: &Sampled| row.cells.len() > 1 && filled(&row.cells) <= room;
    let is_as_wide = |row: &Sampled| is_within(row) && (least..=width).contains(&row.cells.len());
    let most = |holds: &dyn Fn(&Sampled) -> bool| {
        2 * below.iter().filter(|row| holds(row)).count() > below.len()
    };
    if names.len() == 1 {
        Fit::Single
    } else if delimiter == b' ' {
        // Under the one word `name`, `Ann Lee` is a cell and not a header.
        let is_under_a_name = rows[..at].iter().any(|row| row.cells.len() == 1)
            && !below.first().is_some_and(|row| row.is_numeric);
        let fits = !below.is_empty() && below.iter().all(is_as_wide) && !is_under_a_name;
        if fits { Fit::Spaced } else { Fit::Words }
    } else if below.first().is_some_and(is_within) && most(&is_as_wide) {
        Fit::Exact
    } else if most(&is_within) {
        Fit::Wider
    } else {
        Fit::Poor
    }
}

/// The header in the last comment above a table that starts with a row of numbers.
fn commented(
    source: &Source,
    lines: &[&Line],
    rows: &[Sampled],
    delimiter: u8,
) -> Option<Candidate> {
    let first = rows.first().filter(|row| row.is_numeric)?;
    let comment = |at: usize| Some((at, lines[at].text.trim_start().strip_prefix(['#', '%'])?));
    let (at, text) = (0..first.place.start).rev().find_map(comment)?;
    let names = split_fields(text, delimiter);
    let is_lone = |mark| split_fields(&lines[first.place.start].text, mark).len() == 1;
    let fits = names.len() == first.cells.len()
        && !starts_with_number(text)
        && (names.len() > 1 || DELIMITERS.into_iter().all(is_lone));
    let mut header = fits.then(|| {
        Header::new(source, names, delimiter, rows.iter().map(|row| row.cells.clone()).collect())
    })?;
    header.is_comment = true;
    Some(Candidate { header, fit: Fit::Comment, place: at..at + 1 })
}
