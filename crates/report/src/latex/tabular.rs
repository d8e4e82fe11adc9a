//! A table that fits the page of LaTeX's `article`, with no package but booktabs.
//!
//! A wide table gets smaller type, then its longest cells wrap, and then its columns go into several
//! tables. A long one is cut into blocks, between which a page can break.

use std::io::{self, Write};

use super::{escape, mathematics};
use crate::Cell;

/// The width of the text of an `article`, in points.
pub(crate) const ARTICLE_WIDTH: f64 = 345.0;
/// What the indent of a paragraph takes of that.
const INDENT: f64 = 15.0;
const LINES_OF_A_BLOCK: usize = 36;
const LONGEST_HEADING: usize = 9;
/// No column is made narrower than this share of the page to let its cells wrap.
const NARROWEST_WRAPPED: f64 = 110.0 / ARTICLE_WIDTH;

/// The command of a type size, its width against 10 points, and the space beside each column.
#[derive(Clone, Copy)]
struct Type(&'static str, f64, f64);

const NORMAL: Type = Type("", 1.0, 6.0);
const SMALLER: [Type; 2] = [Type(r"\small", 0.93, 4.0), Type(r"\footnotesize", 0.86, 3.0)];

pub(crate) struct Tabular<'a> {
    header: &'a [Cell],
    rows: &'a [Vec<Cell>],
    /// Of each column, in type of 10 points.
    widths: Vec<f64>,
    is_text: Vec<bool>,
    /// The room for the table, in points.
    page: f64,
}

impl<'a> Tabular<'a> {
    pub(crate) fn new(header: &'a [Cell], rows: &'a [Vec<Cell>], page: f64) -> Self {
        let cells = |column: usize| rows.iter().filter_map(move |row| row.get(column));
        let widest = |column: usize| {
            let heading = heading_lines(&header[column]).into_iter();
            cells(column).map(width).chain(heading.map(|line| width(&line))).fold(0.0, f64::max)
        };
        let widths = (0..header.len()).map(widest).collect();
        let is_text = (0..header.len()).map(|column| cells(column).any(Cell::is_text)).collect();
        Self { header, rows, widths, is_text, page }
    }

    fn width(&self, columns: &[usize], Type(_, scale, gap): Type) -> f64 {
        columns.iter().map(|&column| self.widths[column] * scale + 2.0 * gap).sum()
    }

    /// Writes the table, which may be one of `several`.
    pub(crate) fn write(mut self, several: bool, out: &mut dyn Write) -> io::Result<()> {
        let all: Vec<_> = (0..self.header.len()).collect();
        let size = if self.width(&all, NORMAL) <= self.page - INDENT {
            NORMAL
        } else {
            SMALLER
                .into_iter()
                .find(|&size| self.width(&all, size) <= self.page)
                .unwrap_or(SMALLER[1])
        };
        let mut cap = self.page / size.1;
        while self.width(&all, size) > self.page && cap > NARROWEST_WRAPPED * self.page {
            cap -= 5.0;
            self.widths.iter_mut().for_each(|width| *width = width.min(cap));
        }
        // Each part repeats the first column, by which its rows are known.
        let mut parts = vec![all[..all.len().min(1)].to_vec()];
        for &column in all.iter().skip(1) {
            let last = parts.len() - 1;
            parts[last].push(column);
            if self.width(&parts[last], size) > self.page {
                parts[last].pop();
                parts.push(vec![0, column]);
            }
        }
        let blocks = self.blocks();
        let is_alone = !several && parts.len() == 1 && blocks.len() == 1 && size.0.is_empty();
        for (columns, rows) in
            parts.iter().flat_map(|part| blocks.iter().map(move |rows| (part, rows)))
        {
            if !is_alone {
                writeln!(
                    out,
                    r"\par\noindent\begingroup{}\setlength\tabcolsep{{{}pt}}%",
                    size.0, size.2
                )?;
            }
            self.write_block(columns, rows, size, out)?;
            writeln!(out, "{}", if is_alone { "" } else { "%\n\\endgroup\\par\\medskip" })?;
        }
        Ok(())
    }

    fn blocks(&self) -> Vec<&'a [Vec<Cell>]> {
        let lines = |row: &[Cell]| {
            let wrapped = row.iter().zip(&self.widths).filter(|(cell, room)| width(cell) > **room);
            wrapped
                .map(|(cell, room)| (1.2 * width(cell) / room).ceil() as usize)
                .max()
                .unwrap_or(1)
        };
        let (mut blocks, mut first, mut filled) = (Vec::new(), 0, 0);
        for (index, row) in self.rows.iter().enumerate() {
            filled += lines(row);
            if filled > LINES_OF_A_BLOCK && index > first {
                blocks.push(&self.rows[first..index]);
                (first, filled) = (index, lines(row));
            }
        }
        blocks.push(&self.rows[first..]);
        blocks
    }

    fn write_block(
        &self,
        columns: &[usize],
        rows: &[Vec<Cell>],
        size: Type,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let alignment = |column: usize| if self.is_text[column] { 'l' } else { 'r' };
        let entry = |cell: &Cell, column: usize| {
            if width(cell) <= self.widths[column] {
                return set(cell);
            }
            let room = (self.widths[column] * size.1).floor();
            format!(r"\parbox[t]{{{room}pt}}{{\raggedright {}\strut}}", breakable(cell))
        };
        let heading = |&column: &usize| {
            let lines = heading_lines(&self.header[column]).into_iter();
            let lines: Vec<_> = lines.map(|line| entry(&line, column)).collect();
            if let [line] = &lines[..] {
                return line.clone();
            }
            format!(r"\shortstack[{}]{{\strut {}}}", alignment(column), lines.join(r"\cr\strut "))
        };
        let mut lines: Vec<Vec<String>> = vec![columns.iter().map(heading).collect()];
        for row in rows {
            let cell = |&column: &usize| entry(row.get(column).unwrap_or(&Cell::Empty), column);
            lines.push(columns.iter().map(cell).collect());
        }
        // The source is aligned too, for those who edit it.
        let longest = |place: usize| lines.iter().map(|line| line[place].chars().count()).max();
        let lengths: Vec<_> =
            (0..columns.len()).map(|place| longest(place).unwrap_or(0).min(60)).collect();
        let alignments: String = columns.iter().map(|&column| alignment(column)).collect();
        writeln!(out, "\\begin{{tabular}}{{{alignments}}}\n\\toprule")?;
        for (index, line) in lines.iter().enumerate() {
            let padded = |((text, &length), &column): ((&String, &usize), &usize)| {
                if self.is_text[column] {
                    format!("{text:<length$}")
                } else {
                    format!("{text:>length$}")
                }
            };
            let cells: Vec<_> = line.iter().zip(&lengths).zip(columns).map(padded).collect();
            writeln!(
                out,
                "{} \\\\{}",
                cells.join(" & ").trim_end(),
                if index == 0 { "\n\\midrule" } else { "" }
            )?;
        }
        write!(out, "\\bottomrule\n\\end{{tabular}}")
    }
}

/// A long name is stacked word by word.
fn heading_lines(heading: &Cell) -> Vec<Cell> {
    let name = heading.to_string();
    match heading {
        Cell::Latex(_) => vec![heading.clone()],
        _ if name.chars().count() <= LONGEST_HEADING => vec![heading_cell(name)],
        _ => name.split('_').map(|word| heading_cell(word.into())).collect(),
    }
}

/// A name of one letter is a variable.
fn heading_cell(line: String) -> Cell {
    if line.chars().count() == 1 && line.chars().all(|letter| letter.is_ascii_alphabetic()) {
        Cell::Formula(line)
    } else {
        line.into()
    }
}

fn set(cell: &Cell) -> String {
    match cell {
        Cell::Text(text) => escape(text),
        Cell::Latex(source) => source.clone(),
        Cell::Formula(formula) => {
            mathematics(formula).map_or_else(|| escape(formula), |set| format!("${set}$"))
        }
        Cell::Set(moves) => {
            format!(r"$\{{{}\}}$", escape(moves).replace(' ', ",").replace("..", r",\ldots,"))
        }
        // Outside mathematics a minus sign would be set as a hyphen.
        number => match escape(&number.to_string()) {
            negative if negative.starts_with('-') => format!("${negative}$"),
            positive => positive,
        },
    }
}

/// The cell with places at which a line may end. Formulas have them after each sign.
fn breakable(cell: &Cell) -> String {
    match cell {
        Cell::Set(_) => set(cell).replace(',', r",\allowbreak "),
        Cell::Formula(_) | Cell::Latex(_) => set(cell),
        _ => {
            let word = |word: &str| {
                let letters: Vec<_> = word.chars().collect();
                let piece = |piece: &[char]| escape(&piece.iter().collect::<String>());
                let pieces: Vec<_> =
                    letters.chunks(if letters.len() > 14 { 5 } else { 14 }).map(piece).collect();
                pieces.join(r"\allowbreak{}")
            };
            cell.to_string().split(' ').map(word).collect::<Vec<_>>().join(" ")
        }
    }
}

/// Letters that are at least as wide as what LaTeX `source` prints.
fn visible(source: &str) -> String {
    let mut pieces = source.split('\\');
    let start = pieces.next().unwrap_or_default().to_owned();
    let commands = pieces.map(|piece| {
        let (name, rest) =
            piece.split_at(piece.len() - piece.trim_start_matches(char::is_alphabetic).len());
        match name {
            "text" | "mathrm" | "operatorname" | "ensuremath" | "left" | "right" => rest.into(),
            "bmod" | "gcd" | "max" | "min" | "log" => format!(" {name} {rest}"),
            _ => format!("={rest}"),
        }
    });
    [start].into_iter().chain(commands).collect::<String>().replace(['$', '{', '}', '^', '_'], "")
}

/// At least the width of the cell in Computer Modern of 10 points.
fn width(cell: &Cell) -> f64 {
    if let Cell::Latex(source) = cell {
        return width(&Cell::Formula(visible(source)));
    }
    let is_set = matches!(cell, Cell::Set(_));
    let letter = |letter: char| match letter {
        '.' if is_set => 11.2,
        ' ' if is_set => 4.5,
        '+' | '-' | '*' if matches!(cell, Cell::Formula(_)) => 12.3,
        '=' | '<' | '>' if matches!(cell, Cell::Formula(_)) => 13.4,
        'a'..='z' if matches!(cell, Cell::Formula(_)) => {
            if "mw".contains(letter) {
                8.8
            } else {
                6.1
            }
        }
        'i' | 'l' | 'j' | 'f' | ' ' | ',' | '.' => 3.4,
        'r' | 's' | 't' | '(' | ')' => 4.0,
        'c' | 'e' | 'z' => 4.5,
        '0'..='9' | '/' | 'a' | 'g' | 'o' => 5.01,
        'm' | 'w' | '#' | '%' => 8.4,
        'a'..='z' => 5.6,
        'M' | 'W' => 10.3,
        _ => 7.9,
    };
    cell.to_string().chars().map(letter).sum::<f64>() + if is_set { 10.0 } else { 0.0 }
}
