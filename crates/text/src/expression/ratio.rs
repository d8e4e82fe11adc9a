//! The exact value of a quotient.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use dashu_base::Gcd;
use dashu_ratio::RBig;

use super::ArithmeticError;

/// A fraction of two 128-bit integers. It prints in lowest terms: `22/7`, or `3` if it is whole.
///
/// ```
/// use sprague_text::Ratio;
///
/// let ratio = Ratio::new(44, 14).unwrap();
/// assert!(ratio > Ratio::from(3));
/// assert_eq!(ratio.to_string(), "22/7");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Ratio {
    numerator: i128,
    /// Positive. The fraction need not be in lowest terms, because most ratios are only compared,
    /// and a gcd costs more than solving a small game does.
    denominator: i128,
}

impl Ratio {
    /// The quotient, unless the denominator is 0 or a sign cannot be changed within 128 bits.
    #[inline]
    pub fn new(numerator: i128, denominator: i128) -> Option<Self> {
        match denominator {
            0 => None,
            1.. => Some(Self { numerator, denominator }),
            _ => Some(Self {
                numerator: numerator.checked_neg()?,
                denominator: denominator.checked_neg()?,
            }),
        }
    }

    /// The numerator and the positive denominator, in lowest terms.
    pub fn parts(self) -> (i128, i128) {
        let common = common_factor(self.numerator, self.denominator);
        (self.numerator / common, self.denominator / common)
    }

    /// The number, if it is whole.
    #[inline]
    pub fn whole(self) -> Result<i128, ArithmeticError> {
        match self.denominator {
            1 => Ok(self.numerator),
            below if self.numerator % below == 0 => Ok(self.numerator / below),
            _ => Err(ArithmeticError::NotWhole),
        }
    }

    /// The nearest `f64`, so equal ratios give equal numbers.
    pub fn to_f64(self) -> f64 {
        const EXACT: u128 = 1 << f64::MANTISSA_DIGITS;
        if self.numerator.unsigned_abs().max(self.denominator.unsigned_abs()) <= EXACT {
            return self.numerator as i64 as f64 / self.denominator as i64 as f64;
        }
        RBig::from(self).to_f64().value()
    }

    pub(super) fn floor(self) -> i128 {
        self.numerator.div_euclid(self.denominator)
    }

    pub(super) fn ceil(self) -> i128 {
        self.floor() + i128::from(self.numerator % self.denominator != 0)
    }

    pub(super) fn checked_neg(self) -> Option<Self> {
        let (numerator, denominator) = self.parts();
        Some(Self { numerator: numerator.checked_neg()?, denominator })
    }

    pub(super) fn checked_add(self, other: Self) -> Option<Self> {
        let ((a, b), (c, d)) = (self.parts(), other.parts());
        let common = common_factor(b, d);
        let numerator = a.checked_mul(d / common)?.checked_add(c.checked_mul(b / common)?)?;
        Some(Self { numerator, denominator: b.checked_mul(d / common)? })
    }

    pub(super) fn checked_mul(self, other: Self) -> Option<Self> {
        let ((a, b), (c, d)) = (self.parts(), other.parts());
        let (first, second) = (common_factor(a, d), common_factor(c, b));
        Self::new((a / first).checked_mul(c / second)?, (b / second).checked_mul(d / first)?)
    }

    pub(super) fn checked_div(self, other: Self) -> Option<Self> {
        if (self.denominator, other.denominator) == (1, 1) {
            return Self::new(self.numerator, other.numerator);
        }
        self.checked_mul(Self::new(other.denominator, other.numerator)?)
    }

    /// Both numerators, if neither number has a denominator. Most operands have none.
    #[inline]
    pub(super) fn both_integers(self, other: Self) -> Option<(i128, i128)> {
        ((self.denominator, other.denominator) == (1, 1))
            .then_some((self.numerator, other.numerator))
    }
}

/// The gcd of any number and a positive one.
fn common_factor(any: i128, positive: i128) -> i128 {
    if positive == 1 { 1 } else { any.unsigned_abs().gcd(positive.unsigned_abs()) as i128 }
}

impl From<i128> for Ratio {
    #[inline]
    fn from(numerator: i128) -> Self {
        Self { numerator, denominator: 1 }
    }
}

impl From<Ratio> for RBig {
    fn from(ratio: Ratio) -> Self {
        Self::from_parts(ratio.numerator.into(), ratio.denominator.unsigned_abs().into())
    }
}

impl Ord for Ratio {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let parts = [self.numerator, other.denominator, other.numerator, self.denominator];
        match parts.map(i64::try_from) {
            [Ok(a), Ok(d), Ok(c), Ok(b)] => {
                (i128::from(a) * i128::from(d)).cmp(&(i128::from(c) * i128::from(b)))
            }
            _ => RBig::from(*self).cmp(&RBig::from(*other)),
        }
    }
}

impl PartialOrd for Ratio {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Ratio {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Ratio {}

impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.parts() {
            (whole, 1) => whole.fmt(f),
            (numerator, denominator) => write!(f, "{numerator}/{denominator}"),
        }
    }
}

/// Reads a ratio as it prints.
impl FromStr for Ratio {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
        let parts = numerator.parse().ok().zip(denominator.parse().ok());
        parts.and_then(|(above, below)| Self::new(above, below)).ok_or("not a ratio such as 22/7")
    }
}
