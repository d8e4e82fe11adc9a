//! Results that are exact or approximate, and probabilities as people type them.

use std::fmt;

use dashu_base::EstimatedLog2;
use dashu_int::UBig;
use dashu_ratio::RBig;
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};
use sprague_text::parse_number;

use crate::chance::ChanceError;

/// The arithmetic to compute in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Precision {
    /// Big rationals, wherever the answer is rational.
    #[default]
    Exact,
    /// Double precision, which reaches much further.
    Float,
}

/// A probability or a moment.
#[derive(Clone, Debug, PartialEq)]
pub enum Number {
    /// In JSON a string: `"69/128"`.
    Exact(RBig),
    /// Right but for rounding. In JSON a number.
    Float(f64),
    /// The sum of a series. In JSON an object with these two fields, or the string
    /// `"undecided"` if the error is infinite.
    Bounded {
        /// The middle of an interval that holds the true value.
        value: f64,
        /// Half its width, which covers both the rest of the series and rounding.
        error: f64,
    },
    /// In JSON the string `"infinite"`.
    Infinite,
}

impl Number {
    /// The nearest float.
    pub fn to_f64(&self) -> f64 {
        match self {
            Self::Exact(exact) => exact.to_f64().value(),
            Self::Float(value) | Self::Bounded { value, .. } => *value,
            Self::Infinite => f64::INFINITY,
        }
    }

    /// The error bound, if this is the sum of a series.
    pub fn error(&self) -> Option<f64> {
        match self {
            Self::Bounded { error, .. } => Some(*error),
            _ => None,
        }
    }
}

impl From<RBig> for Number {
    fn from(exact: RBig) -> Self {
        Self::Exact(exact)
    }
}

impl From<f64> for Number {
    fn from(value: f64) -> Self {
        Self::Float(value)
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Exact(ref exact) => exact.fmt(f),
            Self::Float(value) if value != 0.0 && !(1e-5..1e16).contains(&value.abs()) => {
                write!(f, "{value:e}")
            }
            Self::Float(value) => value.fmt(f),
            Self::Bounded { error, .. } if !error.is_finite() => f.write_str("undecided"),
            Self::Bounded { value, error } => {
                // The printed bound is widened, to cover the rounding of the two printed numbers
                // too.
                let decimals = (-error.log10()).ceil().clamp(0.0, 16.0) as usize + 1;
                let bound = 1.06 * (error + 0.5 * 0.1f64.powi(decimals as i32));
                write!(f, "{value:.decimals$} +/- {bound:.1e}")
            }
            Self::Infinite => f.write_str("infinite"),
        }
    }
}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Exact(_) | Self::Infinite => serializer.collect_str(self),
            Self::Bounded { error, .. } if !error.is_finite() => serializer.collect_str(self),
            Self::Float(value) => serializer.serialize_f64(*value),
            Self::Bounded { value, error } => {
                let mut fields = serializer.serialize_struct("Bounded", 2)?;
                fields.serialize_field("value", value)?;
                fields.serialize_field("error", error)?;
                fields.end()
            }
        }
    }
}

/// Reads `2/3`, `0.25`, `.25` or `25%` as the exact number that it writes.
pub fn parse_probability(text: &str) -> Result<RBig, ChanceError> {
    let fault = || ChanceError::Probability(text.into());
    let plain = text.trim();
    let (plain, scale) = plain.strip_suffix('%').map_or((plain, 1u8), |number| (number, 100));
    let (numerator, denominator): (u128, u128) =
        if let Some((above, below)) = plain.split_once('/') {
            parse_number(above).ok().zip(parse_number(below).ok())
        } else {
            let (whole, fraction) = plain.split_once('.').unwrap_or((plain, ""));
            format!("{whole}{fraction}").parse().ok().zip(10u128.checked_pow(fraction.len() as u32))
        }
        .filter(|&(_, denominator)| denominator > 0)
        .ok_or_else(fault)?;
    let chance = RBig::from_parts(numerator.into(), UBig::from(denominator) * scale);
    admit_probability(&chance).map_err(|_| fault())?;
    Ok(chance)
}

/// Refuses a probability whose denominator is too long. So neither it nor its complement is too
/// small for a float.
pub(crate) fn admit_probability(chance: &RBig) -> Result<(), ChanceError> {
    if (RBig::ZERO..=RBig::ONE).contains(chance) && u64::try_from(chance.denominator()).is_ok() {
        Ok(())
    } else {
        Err(ChanceError::Probability(chance.to_string()))
    }
}

/// About how many bits a factor of `denominator` adds to an exact result, and at least 1.
pub(crate) fn bits(denominator: &UBig) -> f64 {
    f64::from(denominator.log2_bounds().0).max(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn probabilities_are_read_exactly() {
        for text in ["1/8", " 2 / 16 ", "0.125", ".125", "12.5%"] {
            assert_eq!(parse_probability(text).unwrap().to_string(), "1/8");
        }
        for text in ["", "3/2", "1/0", "-0.5", "0,5", "half", "1/1e30"] {
            assert!(parse_probability(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_printed_bound_covers_the_printed_value() {
        let printed = Number::Bounded { value: 0.123456, error: 0.001 }.to_string();
        assert_eq!(printed, "0.1235 +/- 1.1e-3");
    }
}
