//! The field of a recurrence's coefficients.

use std::fmt::{self, Display};
use std::str::FromStr;

use dashu_ratio::RBig;
use serde::de::{self, Deserialize, Deserializer};
use sprague_algebra::complexity::{self, ComplexityError, Prime};
use sprague_text::{parse_number, quote};

use crate::request::Value;

/// Why a complexity was not computed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FieldError {
    /// A word that names no field.
    #[error("{} is not a field; give a prime, or Q for the rationals", quote(.0))]
    Unknown(String),
    /// A fraction whose denominator is 0 in the field.
    #[error("the term {0} has no value in {1}")]
    Fraction(RBig, Field),
    /// No prime, or too many terms.
    #[error(transparent)]
    Complexity(#[from] ComplexityError),
}

/// The field of a recurrence's coefficients. It parses from a prime, `GF(p)` or `Q`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// The integers modulo a prime.
    Prime(Prime),
    /// The rational numbers.
    Rationals,
}

impl Field {
    /// Refuses a word, or a `periodic` sequence, of more `terms` than this field takes.
    pub(super) fn admit(self, terms: u128, periodic: bool) -> Result<(), FieldError> {
        let terms = usize::try_from(terms).unwrap_or(usize::MAX);
        let most = match self {
            Self::Prime(prime) if prime.get() == 2 => complexity::most_bits(terms, periodic),
            _ => complexity::MOST_TERMS / if periodic { 2 } else { 1 },
        };
        if terms > most { Err(ComplexityError::TooLong { terms, most }.into()) } else { Ok(()) }
    }
}

impl FromStr for Field {
    type Err = FieldError;

    fn from_str(text: &str) -> Result<Self, FieldError> {
        match text.trim().to_lowercase().as_str() {
            "q" | "0" | "rational" | "rationals" => Ok(Self::Rationals),
            name => match parse_number(name.trim_start_matches("gf").trim_matches(['(', ')'])) {
                Ok(p) => Ok(Self::Prime(Prime::new(p)?)),
                Err(_) => Err(FieldError::Unknown(text.into())),
            },
        }
    }
}

impl Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Prime(prime) => write!(f, "GF({})", prime.get()),
            Self::Rationals => f.write_str("Q"),
        }
    }
}

impl<'de> Deserialize<'de> for Field {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = match Value::deserialize(deserializer)? {
            Value::Text(text) => text,
            Value::Whole(prime) => prime.to_string(),
            other => {
                return Err(de::Error::custom(format!("expected a prime or \"Q\", not {other}")));
            }
        };
        name.parse().map_err(de::Error::custom)
    }
}
