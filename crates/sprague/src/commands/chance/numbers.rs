//! Probabilities in sentences and in tables.

use std::io::{self, Write};

use sprague_games::chance::Number;
use sprague_report::{Cell, TableFormat, TableWriter};

/// Text gives a longer fraction as a decimal. The other formats have all its digits.
const LONGEST_FRACTION: usize = 80;

/// A number in a sentence: `14/25 = 0.56`.
pub(super) fn worded(number: &Number) -> String {
    let Number::Exact(exact) = number else {
        return number.to_string();
    };
    match exact.to_string() {
        whole if exact.is_int() => whole,
        long if long.len() > LONGEST_FRACTION => {
            format!("{} (exact in the other formats)", decimal(number))
        }
        short => format!("{short} = {}", decimal(number)),
    }
}

/// Ten places, or seven digits of a very small number.
pub(super) fn decimal(number: &Number) -> String {
    match number.to_f64() {
        value if value == 0.0 || (1e-4..1e15).contains(&value.abs()) => format!("{value:.10}"),
        value => format!("{value:.6e}"),
    }
}

/// A number in a table. The error of a series has a column of its own.
pub(super) fn cell(number: &Number) -> Cell {
    match *number {
        Number::Bounded { error, .. } if !error.is_finite() => Cell::Empty,
        Number::Bounded { value, .. } => Cell::number(Number::Float(value)),
        _ => Cell::number(number),
    }
}

/// Chances by their index, from `first`.
pub(super) fn write_chances(
    names: [&str; 2],
    first: u64,
    chances: impl Iterator<Item = Number>,
    table: &mut TableWriter,
) -> io::Result<()> {
    table.header_with_fractions(&names, |name| name == names[1])?;
    chances.zip(first..).try_for_each(|(chance, index)| table.row(&[index.into(), cell(&chance)]))
}

/// The same for reading, as decimals and, if all are short, as fractions.
pub(super) fn write_chances_as_text(
    names: [&str; 2],
    first: u64,
    chances: impl Iterator<Item = Number> + Clone,
    out: &mut dyn Write,
) -> io::Result<()> {
    let is_short = |chance: Number| matches!(chance, Number::Exact(exact) if exact.to_string().len() <= LONGEST_FRACTION);
    let columns = 2 + usize::from(chances.clone().all(is_short));
    writeln!(out)?;
    let mut table = TableWriter::new(TableFormat::Text, out);
    table.header(&[names[0], names[1], "exactly"][..columns])?;
    for (chance, index) in chances.zip(first..) {
        let mut cells = vec![index.into(), Cell::Number(decimal(&chance))];
        cells.extend((columns == 3).then(|| cell(&chance)));
        table.row(&cells)?;
    }
    table.finish()
}

/// A polynomial from its terms, each a power of x and a coefficient that is not 0.
pub(super) fn polynomial(terms: impl Iterator<Item = (u64, String)>) -> String {
    let mut text = String::new();
    for (power, coefficient) in terms {
        let (sign, size) =
            coefficient.strip_prefix('-').map_or(("+", &coefficient[..]), |size| ("-", size));
        match (text.is_empty(), sign) {
            (true, "+") => {}
            (true, _) => text.push('-'),
            (false, _) => text.extend([" ", sign, " "]),
        }
        let variable = if power == 1 { "x".into() } else { format!("x^{power}") };
        match (power, size) {
            (0, _) => text.push_str(size),
            (_, "1") => text.push_str(&variable),
            _ => text.extend([size, " ", &variable]),
        }
    }
    text
}

pub(super) fn no_bfile() -> io::Result<()> {
    let cause =
        "a b-file holds integers, but these are probabilities; use text, csv, json or latex";
    Err(io::Error::new(io::ErrorKind::Unsupported, cause))
}
