//! What the cell of a table means.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::sync::LazyLock;

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use regex_lite::Regex;

use crate::{NumberError, Ratio, parse_integer, parse_number, quote};

/// What people, pandas, R and spreadsheets write into a cell that has no value.
const MISSING: [&str; 14] =
    ["", "-", "--", "---", "–", "—", "?", "na", "nan", "n/a", "#n/a", "<na>", "none", "null"];
/// Marks that stand between thousands and are never decimal.
const GROUPING: [&str; 10] =
    ["\\,", "{,}", "\\ ", "~", " ", "\u{a0}", "\u{202f}", "\u{2009}", "'", "\u{2019}"];

/// Whether a cell has no value.
#[inline]
pub fn is_missing(cell: &str) -> bool {
    // This settles nearly every cell that has a value, which a large table notices.
    let may_be = cell.len() <= 4 && !cell.starts_with(|first: char| first.is_ascii_digit());
    may_be && MISSING.iter().any(|word| cell.eq_ignore_ascii_case(word))
}

/// `text` without `separator`, if that stands exactly between its thousands.
pub fn without_thousands(text: &str, separator: &str) -> Option<String> {
    let (first, rest) = text.trim_start_matches(['-', '\u{2212}']).split_once(separator)?;
    let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let leads = (1..=3).contains(&first.len()) && digits(first) && !first.starts_with('0');
    (leads && rest.split(separator).all(|group| group.len() == 3 && digits(group)))
        .then(|| text.replace(separator, ""))
}

/// `text` with each number that numpy prints as `np.int64(5)` written as `5`.
pub fn without_numpy(text: &str) -> Cow<'_, str> {
    static SCALAR: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"np\.(?:u?int|float)\d+\(([^(),]*)\)").unwrap());
    if text.contains('(') && text.contains("np.") {
        SCALAR.replace_all(text, "$1")
    } else {
        text.into()
    }
}

/// A table's field without the markup and the thousands separators that have only one reading.
fn without_typesetting(field: &str) -> String {
    let field = without_numpy(field);
    let field = field.trim().trim_matches('$').trim();
    let field = field.strip_prefix("\\num{").and_then(|f| f.strip_suffix('}')).unwrap_or(field);
    // One comma or point may be decimal, but two are not.
    let repeated = [",", "."].into_iter().filter(|mark| field.matches(mark).count() > 1);
    let mut marks = GROUPING.into_iter().chain(repeated);
    marks.find_map(|mark| without_thousands(field, mark)).unwrap_or_else(|| field.into())
}

/// Reads a cell in which only a whole number can stand. It may be set as in a paper: `$85564$`,
/// `85\,564`, `85{,}564`, `85 564` or `85,564`.
///
/// `7,000` alone is refused, since it is seven where commas are decimal.
pub fn parse_table_number<T: TryFrom<UBig>>(field: &str) -> Result<T, NumberError> {
    if field.bytes().all(|byte| byte.is_ascii_digit()) {
        return parse_number(field);
    }
    let plain = without_typesetting(field);
    parse_number(
        &without_thousands(&plain, ",").filter(|_| !plain.ends_with(",000")).unwrap_or(plain),
    )
}

/// A number from a table. Numbers of different kinds are compared exactly.
#[derive(Clone, Debug)]
pub enum Number {
    /// A whole number, exactly.
    Whole(IBig),
    /// A fraction that is not whole, exactly.
    Fraction(Box<RBig>),
    /// A decimal, to 16 digits. It is finite.
    Real(f64),
}

impl Number {
    /// Reads a cell in which any number can stand, unless it [is missing](is_missing). `1,234` has
    /// two readings and is refused, and so is `1.234` in a table that has `decimal_commas`.
    pub fn parse(cell: &str, decimal_commas: bool) -> Result<Option<Self>, String> {
        if let Ok(small) = cell.parse::<i64>() {
            return Ok(Some(Self::Whole(small.into())));
        }
        if is_missing(cell) {
            return Ok(None);
        }
        if let Some(truth) = ["false", "true"].iter().position(|w| cell.eq_ignore_ascii_case(w)) {
            return Ok(Some(Self::Whole(truth.into())));
        }
        if let Some(decimal) = grouped_decimal(cell) {
            return Self::parse(&decimal, false);
        }
        let plain = without_typesetting(cell).replace('\u{2212}', "-");
        let is_doubtful = |mark| without_thousands(&plain, mark).is_some();
        if is_doubtful(",") || (decimal_commas && is_doubtful(".")) {
            let fix = "save the table without thousands separators";
            return Err(format!("{} may be a decimal or have thousands; {fix}", quote(cell)));
        }
        let plain = if decimal_commas { plain.replace(',', ".") } else { plain };
        match parse_integer(&plain) {
            Ok(whole) => return Ok(Some(Self::Whole(whole))),
            Err(cause @ NumberError::TooLarge(_)) => return Err(cause.to_string()),
            Err(_) => {}
        }
        let real = plain.parse().ok().filter(|real: &f64| real.is_finite()).map(Self::Real);
        let number = real.or_else(|| fraction(&plain).map(Self::from));
        number.map(Some).ok_or_else(|| format!("{} is not a number", quote(cell)))
    }

    /// The nearest `f64`.
    pub fn to_f64(&self) -> f64 {
        match self {
            Self::Whole(whole) => {
                i64::try_from(whole).map_or_else(|_| whole.to_f64().value(), |small| small as f64)
            }
            Self::Fraction(fraction) => fraction.to_f64().value(),
            Self::Real(real) => *real,
        }
    }

    /// The number as a fraction. A decimal counts as it is written, so `0.1` is 1/10.
    fn exactly(&self) -> RBig {
        match self {
            Self::Whole(whole) => whole.clone().into(),
            Self::Fraction(fraction) => (**fraction).clone(),
            Self::Real(real) => {
                let written = real.to_string();
                let places = written.split_once('.').map_or(0, |(_, places)| places.len());
                let digits = written.replace('.', "").parse().unwrap_or_default();
                RBig::from_parts(digits, UBig::from(10u8).pow(places))
            }
        }
    }

    /// The number as an expression uses it.
    pub(crate) fn into_ratio(self) -> Result<Ratio, String> {
        if matches!(self, Self::Whole(_)) || matches!(self, Self::Real(x) if x.fract() == 0.0) {
            return self.into_whole::<i128>().map(Ratio::from);
        }
        let (above, below) = self.exactly().into_parts();
        let parts = i128::try_from(above).ok().zip(i128::try_from(below).ok());
        let ratio = parts.and_then(|(above, below)| Ratio::new(above, below));
        ratio.ok_or_else(|| {
            format!("{} has too many digits for an expression", quote(&self.to_string()))
        })
    }

    /// The number, if it was written as a whole one and fits `T`.
    pub fn into_whole<T: TryFrom<IBig>>(self) -> Result<T, String> {
        match self {
            Self::Whole(whole) => T::try_from(whole).map_err(|_| "a value is out of range".into()),
            Self::Fraction(fraction) => Err(format!(
                "{} is not a whole number; `//` divides and rounds down",
                quote(&fraction.to_string())
            )),
            Self::Real(real) if real.abs() >= 1e11 && real.fract() == 0.0 => {
                Err(NumberError::Rounded(format!("{real:e}")).to_string())
            }
            Self::Real(real) => Err(format!("`{real:?}` is not written as a whole number")),
        }
    }
}

impl From<RBig> for Number {
    fn from(number: RBig) -> Self {
        if number.is_int() {
            Self::Whole(number.into_parts().0)
        } else {
            Self::Fraction(number.into())
        }
    }
}

impl From<Ratio> for Number {
    fn from(ratio: Ratio) -> Self {
        ratio.whole().map_or_else(|_| RBig::from(ratio).into(), |whole| Self::Whole(whole.into()))
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Whole(a), Self::Whole(b)) => a.cmp(b),
            (Self::Fraction(a), Self::Fraction(b)) => a.cmp(b),
            // Rounding keeps the order, so only numbers that round alike need more work.
            (a, b) => (a.to_f64().partial_cmp(&b.to_f64()))
                .filter(|order| order.is_ne())
                .unwrap_or_else(|| a.exactly().cmp(&b.exactly())),
        }
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Number {}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(whole) => whole.fmt(f),
            Self::Fraction(fraction) => fraction.fmt(f),
            Self::Real(real) => real.fmt(f),
        }
    }
}

/// Whether `cell` shows that the points of its table are decimal.
pub(crate) fn has_decimal_point(cell: &str) -> bool {
    cell.contains('.') && cell.parse::<f64>().is_ok() && without_thousands(cell, ".").is_none()
}

/// `1,234.5`, `1.234,5` or `1 234,5` as `1234.5`. With two different marks there is one reading.
fn grouped_decimal(cell: &str) -> Option<String> {
    [(".", ","), (",", ".")].into_iter().find_map(|(point, separator)| {
        let (whole, fraction) = cell.split_once(point)?;
        let plain =
            without_thousands(whole, separator).unwrap_or_else(|| without_typesetting(whole));
        (plain != whole && plain.parse::<i64>().is_ok() && fraction.parse::<u64>().is_ok())
            .then(|| format!("{plain}.{fraction}"))
    })
}

fn fraction(text: &str) -> Option<RBig> {
    let (above, below) = text.split_once('/')?;
    let below = parse_integer::<IBig>(below).ok().filter(|below| !below.is_zero())?;
    Some(RBig::from_parts_signed(parse_integer(above).ok()?, below))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_papers_set_them() {
        for text in ["$85564$", "85\\,564", "$85{,}564$", "85 564", "85,564", "\\num{85564}"] {
            assert_eq!(parse_table_number(text), Ok(85_564u64), "{text}");
        }
        assert_eq!(parse_table_number("1.000.000"), Ok(1_000_000u64));
        for text in ["7,000", "85.564", "2,5,7", "2 5 7", "0,125", "1,23"] {
            assert!(parse_table_number::<u64>(text).is_err(), "{text}");
        }
    }

    #[test]
    fn cells_are_read_or_refused_but_never_guessed() {
        let read =
            |cell: &str, commas| Number::parse(cell, commas).map(|n| n.map(|n| n.to_string()));
        for (cell, number) in [("7.0", "7"), ("$-5$", "-5"), ("6/16", "3/8"), ("1.234", "1.234")] {
            assert_eq!(read(cell, false), Ok(Some(number.into())));
        }
        assert_eq!(read("0,125", true), Ok(Some("0.125".into())));
        for cell in ["1,234.5", "1.234,5", "1 234,5"] {
            assert_eq!(read(cell, true), Ok(Some("1234.5".into())));
        }
        for word in MISSING {
            assert_eq!((read(word, false), read(&word.to_uppercase(), true)), (Ok(None), Ok(None)));
        }
        for (cell, commas) in [("1.234", true), ("1,234", true), ("inf", false), ("1/0", false)] {
            assert!(read(cell, commas).is_err(), "{cell}");
        }
    }

    #[test]
    fn numbers_of_any_kind_are_ordered_exactly() {
        let number = |cell| Number::parse(cell, false).unwrap().unwrap();
        let rising = ["-1/3", "-0.3", "0.3333333333333333", "1/3", "10^30", "np.float64(1.5e300)"];
        assert!(rising.map(number).is_sorted_by(|a, b| a < b));
        assert_eq!(number("0.1"), number("1/10"));
    }
}
