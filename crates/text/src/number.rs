//! Whole numbers and ranges in the spellings that people use.

use std::ops::RangeInclusive;

use dashu_base::BitTest;
use dashu_int::{IBig, UBig};

use crate::quote;

/// Keeps `9^9999999999` from filling memory: a little over 300,000 decimal digits.
const MOST_BITS: usize = 1 << 20;

/// Why a text is not the number or range that was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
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
    fn ranges_include_both_ends() {
        assert_eq!(parse_range("0..1e2"), Ok(0..=100u64));
        assert_eq!(parse_range("7"), Ok(7..=7u64));
        assert_eq!(parse_range::<u64>("5..4"), Err(NumberError::Backwards("5..4".into())));
        assert_eq!(parse_range::<u64>("5.."), Err(NumberError::OpenEnded("5..".into())));
    }
}
