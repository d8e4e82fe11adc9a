//! Whole numbers and ranges in the spellings that people use.

use std::ops::RangeInclusive;

use dashu::base::BitTest;
use dashu::integer::{IBig, UBig};

use crate::quote;

/// Keeps `9^9999999999` from filling memory: a little over 300,000 decimal digits.
const MOST_BITS: usize = 1 << 20;

/// Why a text is not the number or range that was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NumberError {
    /// The text is no number at all, or has a fractional part.
    #[error("{} is not a whole number", quote(.0))]
    NotWhole(String),
    /// The number has a minus sign where none makes sense.
    #[error("{} is negative", quote(.0))]
    Negative(String),
    /// The number does not fit the type that was asked for.
    #[error("{} is too large", quote(.0))]
    TooLarge(String),
    /// A floating-point number with fewer digits than the whole number that it stands for.
    #[error("{} has been rounded; save the column as whole numbers or as text", quote(.0))]
    Rounded(String),
    /// The range ends before it starts.
    #[error("the range {} ends before it starts", quote(.0))]
    Backwards(String),
    /// The range lacks one of its ends.
    #[error("the range {} needs both ends, as in `0..100`", quote(.0))]
    OpenEnded(String),
}

/// Reads a non-negative whole number: `1000000`, `1_000_000`, `1e6`, `10^6`, `2^20` or `7.0`.
pub fn parse_number<T: TryFrom<UBig>>(text: &str) -> Result<T, NumberError> {
    let text = text.trim();
    let value = match text.parse::<u128>() {
        Ok(value) => UBig::from(value),
        Err(_) => UBig::try_from(parse_integer::<IBig>(text)?)
            .map_err(|_| NumberError::Negative(text.into()))?,
    };
    T::try_from(value).map_err(|_| NumberError::TooLarge(text.into()))
}

/// Reads a whole number of either sign, in the spellings of [`parse_number`].
pub fn parse_integer<T: TryFrom<IBig>>(text: &str) -> Result<T, NumberError> {
    let text = text.trim();
    let value = match text.strip_prefix(['-', '\u{2212}']) {
        Some(rest) => magnitude(rest).map(|value| -IBig::from(value)),
        None => magnitude(text.strip_prefix('+').unwrap_or(text)).map(IBig::from),
    };
    let value = value.map_err(|fault| fault(text.into()))?;
    T::try_from(value).map_err(|_| NumberError::TooLarge(text.into()))
}

/// Reads a whole number from a table's own field, where it may also be set as in a paper:
/// `$85564$`, `85\,564`, `85{,}564`, `85 564` or `85,564`.
///
/// `7,000` alone is refused, since it is seven where commas are decimal.
pub fn parse_table_number<T: TryFrom<UBig>>(field: &str) -> Result<T, NumberError> {
    let plain = without_typesetting(field);
    let doubtful = plain.ends_with(",000") && plain.matches(',').count() == 1;
    parse_number(&ungrouped(&plain, ",").filter(|_| !doubtful).unwrap_or(plain))
}

/// A table's field without the markup and the thousands separators that have only one reading.
pub fn without_typesetting(field: &str) -> String {
    const SEPARATORS: [&str; 10] =
        ["\\,", "{,}", "\\ ", "~", " ", "\u{a0}", "\u{202f}", "\u{2009}", "'", "\u{2019}"];
    let field = field.trim().trim_matches('$').trim();
    let field = field.strip_prefix("\\num{").and_then(|f| f.strip_suffix('}')).unwrap_or(field);
    // One comma or point may be decimal, but two are not.
    let repeated = [",", "."].into_iter().filter(|mark| field.matches(mark).count() > 1);
    let mut separators = SEPARATORS.into_iter().chain(repeated);
    separators.find_map(|separator| ungrouped(field, separator)).unwrap_or_else(|| field.into())
}

/// `text` without `separator`, if that stands exactly between its thousands.
fn ungrouped(text: &str, separator: &str) -> Option<String> {
    let (first, rest) = text.trim_start_matches(['-', '\u{2212}']).split_once(separator)?;
    let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let leads = (1..=3).contains(&first.len()) && digits(first) && !first.starts_with('0');
    (leads && rest.split(separator).all(|group| group.len() == 3 && digits(group)))
        .then(|| text.replace(separator, ""))
}

/// Reads `A..B`, which includes both ends, or a lone `N` as `N..N`.
pub fn parse_range<T>(text: &str) -> Result<RangeInclusive<T>, NumberError>
where
    T: TryFrom<UBig> + PartialOrd,
{
    let (first, last) = match text.split_once("..") {
        Some((first, last)) => (first, last.strip_prefix('=').unwrap_or(last)),
        None => (text, text),
    };
    if text.contains("..") && (first.trim().is_empty() || last.trim().is_empty()) {
        return Err(NumberError::OpenEnded(text.trim().into()));
    }
    let (first, last): (T, T) = (parse_number(first)?, parse_number(last)?);
    if first > last {
        return Err(NumberError::Backwards(text.trim().into()));
    }
    Ok(first..=last)
}

/// An error that still lacks the text it is about.
type Fault = fn(String) -> NumberError;

fn magnitude(text: &str) -> Result<UBig, Fault> {
    if let Some((base, exponent)) = text.split_once('^').or_else(|| text.split_once("**")) {
        return power(&digits(base)?, &digits(exponent)?);
    }
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let exponent = digits(exponent.strip_prefix('+').unwrap_or(exponent))?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    // `1.000` is a thousand in half of Europe, so it is not read as 1.
    if whole.is_empty() || (fraction == "000" && mantissa == text && whole != "0") {
        return Err(NumberError::NotWhole);
    }
    let written = fraction.len();
    let fraction = fraction.trim_end_matches('0');
    let significand = digits(&format!("{whole}{fraction}"))?;
    if exponent < UBig::from(fraction.len()) {
        return Err(NumberError::NotWhole);
    }
    // Only programs sign an exponent. A spreadsheet shows 123456789012 as `1.23457E+11`, and past
    // 2^53 every float has lost digits.
    let shortened = text.contains("E+") && written > 0 && exponent > UBig::from(written);
    let value = significand * power(&UBig::from(10u8), &(exponent - fraction.len()))?;
    let is_float = written > 0 && (mantissa == text || text.contains('+'));
    if shortened || (is_float && value.bit_len() > f64::MANTISSA_DIGITS as usize) {
        return Err(NumberError::Rounded);
    }
    Ok(value)
}

fn digits(text: &str) -> Result<UBig, Fault> {
    let well_formed = |group: &str| !group.is_empty() && group.bytes().all(|b| b.is_ascii_digit());
    if !text.split('_').all(well_formed) {
        return Err(NumberError::NotWhole);
    }
    if text.len() > MOST_BITS / 3 {
        return Err(NumberError::TooLarge);
    }
    UBig::from_str_radix(text, 10).map_err(|_| NumberError::NotWhole as Fault)
}

fn power(base: &UBig, exponent: &UBig) -> Result<UBig, Fault> {
    match usize::try_from(exponent) {
        Ok(exponent) if base.bit_len().saturating_mul(exponent) <= MOST_BITS => {
            Ok(base.pow(exponent))
        }
        _ => Err(NumberError::TooLarge),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_million() {
        for text in
            ["1000000", "1_000_000", "1e6", "1E+06", "10^6", "10**6", " 1000000.0 ", "0.1e7"]
        {
            assert_eq!(parse_number(text), Ok(1_000_000u64), "{text}");
        }
        assert_eq!(parse_number("10^100"), Ok(UBig::from(10u8).pow(100)));
        assert_eq!(parse_integer("\u{2212}2^3"), Ok(-8i64));
    }

    #[test]
    fn errors_name_their_cause() {
        let error = |text| parse_number::<u64>(text).unwrap_err().to_string();
        for text in ["", "x", "1.5", "1.000", "1e-3", "_1", "1__0", ".", "2^", "--1", "0x10"] {
            assert_eq!(error(text), format!("`{text}` is not a whole number"));
        }
        for text in ["2^64", "18446744073709551616", "9^99999999999", "1e99999999999999999999"] {
            assert_eq!(error(text), format!("`{text}` is too large"));
        }
        assert_eq!(error("-3"), "`-3` is negative");
        for text in ["1.23457E+11", "1.2345678901234568e+16", "9007199254740994.0"] {
            assert!(error(text).contains("has been rounded"), "{text}");
        }
        assert_eq!(parse_number("2.200000000000000000e+01"), Ok(22u64));
    }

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
    fn ranges_include_both_ends() {
        assert_eq!(parse_range("0..1e2"), Ok(0..=100u64));
        assert_eq!(parse_range("7"), Ok(7..=7u64));
        assert_eq!(parse_range::<u64>("5..4"), Err(NumberError::Backwards("5..4".into())));
        assert_eq!(parse_range::<u64>("5.."), Err(NumberError::OpenEnded("5..".into())));
    }
}
