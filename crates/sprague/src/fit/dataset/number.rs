//! The numbers in the cells of a table.

use std::fmt;

use dashu::integer::IBig;
use dashu::rational::RBig;
use sprague_text::{NumberError, parse_integer, quote, without_typesetting};

/// What pandas, R and spreadsheets write into a cell that has no value.
const MISSING: [&str; 8] = ["", "na", "nan", "n/a", "#n/a", "<na>", "none", "null"];

/// A number from a table.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Number {
    /// A whole number, exactly.
    Whole(IBig),
    /// A decimal or a fraction, to 16 digits.
    Real(f64),
}

impl Number {
    /// Reads a cell, which may be empty. Where commas may be decimal, as in a file with
    /// semicolons, a number that reads both ways is refused.
    pub(super) fn parse(cell: &str, decimal_commas: bool) -> Result<Option<Self>, String> {
        if let Ok(small) = cell.parse::<i64>() {
            return Ok(Some(Self::Whole(small.into())));
        }
        if MISSING.iter().any(|word| cell.eq_ignore_ascii_case(word)) {
            return Ok(None);
        }
        if let Some(truth) = ["false", "true"].iter().position(|w| cell.eq_ignore_ascii_case(w)) {
            return Ok(Some(Self::Whole(truth.into())));
        }
        if let Some(decimal) = grouped_decimal(cell) {
            return Self::parse(&decimal, false);
        }
        let plain = without_typesetting(cell).replace('\u{2212}', "-");
        if has_thousands(&plain, ',') || (decimal_commas && has_thousands(&plain, '.')) {
            let fix = "save the table without thousands separators";
            return Err(format!("{} may be a decimal or have thousands; {fix}", quote(cell)));
        }
        let plain = if decimal_commas { plain.replace(',', ".") } else { plain };
        match parse_integer(&plain) {
            Ok(whole) => return Ok(Some(Self::Whole(whole))),
            Err(cause @ NumberError::TooLarge(_)) => return Err(cause.to_string()),
            Err(_) => {}
        }
        let real = plain.parse().ok().or_else(|| fraction(&plain)).filter(|x: &f64| x.is_finite());
        real.map(|real| Some(Self::Real(real)))
            .ok_or_else(|| format!("{} is not a number", quote(cell)))
    }

    /// The nearest `f64`.
    pub fn to_f64(&self) -> f64 {
        match self {
            Self::Whole(whole) => whole.to_f64().value(),
            Self::Real(real) => *real,
        }
    }

    pub(crate) fn into_whole(self) -> Result<IBig, String> {
        match self {
            Self::Whole(whole) => Ok(whole),
            Self::Real(real) if real.abs() >= 1e11 && real.fract() == 0.0 => {
                Err(NumberError::Rounded(format!("{real:e}")).to_string())
            }
            Self::Real(real) => Err(format!("`{real:?}` is not written as a whole number")),
        }
    }

    pub(crate) fn into_i128(self) -> Result<i128, String> {
        i128::try_from(self.into_whole()?).map_err(|_| "a value passes 2^127".into())
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(whole) => whole.fmt(f),
            Self::Real(real) => real.fmt(f),
        }
    }
}

/// Whether `cell` shows that the points of its table are decimal.
pub(super) fn has_decimal_point(cell: &str) -> bool {
    cell.contains('.') && cell.parse::<f64>().is_ok() && !has_thousands(cell, '.')
}

/// `1,234.5`, `1.234,5` or `1 234,5` as `1234.5`. With two different marks there is one reading.
fn grouped_decimal(cell: &str) -> Option<String> {
    [('.', ','), (',', '.')].into_iter().find_map(|(point, separator)| {
        let (whole, fraction) = cell.split_once(point)?;
        let plain = if has_thousands(whole, separator) {
            whole.replace(separator, "")
        } else {
            without_typesetting(whole)
        };
        (plain != whole && plain.parse::<i64>().is_ok() && fraction.parse::<u64>().is_ok())
            .then(|| format!("{plain}.{fraction}"))
    })
}

fn has_thousands(text: &str, separator: char) -> bool {
    let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    text.trim_start_matches('-').split_once(separator).is_some_and(|(first, rest)| {
        (1..=3).contains(&first.len())
            && digits(first)
            && !first.starts_with('0')
            && rest.len() == 3
            && digits(rest)
    })
}

fn fraction(text: &str) -> Option<f64> {
    let (above, below) = text.split_once('/')?;
    let below = parse_integer::<IBig>(below).ok().filter(|below| !below.is_zero())?;
    Some(RBig::from_parts_signed(parse_integer(above).ok()?, below).to_f64().value())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_are_read_or_refused_but_never_guessed() {
        let read = |cell, commas| Number::parse(cell, commas).map(|n| n.map(|n| n.to_string()));
        for (cell, number) in [("7.0", "7"), ("$-5$", "-5"), ("3/8", "0.375"), ("1.234", "1.234")] {
            assert_eq!(read(cell, false), Ok(Some(number.into())));
        }
        assert_eq!(read("0,125", true), Ok(Some("0.125".into())));
        for cell in ["1,234.5", "1.234,5", "1 234,5"] {
            assert_eq!(read(cell, true), Ok(Some("1234.5".into())));
        }
        assert_eq!(read("NaN", false), Ok(None));
        for (cell, commas) in [("1.234", true), ("1,234", true), ("inf", false), ("1/0", false)] {
            assert!(read(cell, commas).is_err(), "{cell}");
        }
    }
}
