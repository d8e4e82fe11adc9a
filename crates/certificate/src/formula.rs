//! Reading the formulas of a theorem, such as `(56n^2+18n+7)/7` and `2a+c`.

use dashu_int::IBig;

use crate::fault::{Fault, require};
use crate::polynomial::Polynomial;

/// No sequence that a spelling describes has a length of higher degree.
pub(crate) const DEGREE: u8 = 3;

/// A polynomial over a positive denominator.
#[derive(Clone, Debug)]
pub struct Formula {
    /// The polynomial.
    pub numerator: Polynomial,
    /// What it is divided by.
    pub denominator: IBig,
}

impl Formula {
    /// Reads a formula in the variables with these `names`.
    pub(crate) fn parse(text: &str, names: &[&str]) -> Result<Self, Fault> {
        let (sum, denominator) = match text.split_once('/') {
            None => (text, Some(1u64)),
            Some((sum, denominator)) => {
                let bracketed = sum.strip_prefix('(').and_then(|sum| sum.strip_suffix(')'));
                let single = Some(sum).filter(|sum| !sum.contains(['+', '-']));
                (bracketed.or(single).unwrap_or(""), denominator.parse().ok().filter(|&d| d > 0))
            }
        };
        let (numerator, denominator) =
            read_sum(sum, names).zip(denominator).ok_or_else(|| unreadable(text))?;
        Ok(Self { numerator, denominator: denominator.into() })
    }

    /// The value at a `point`, if that is whole.
    pub fn at(&self, point: &[IBig]) -> Option<IBig> {
        let numerator = self.numerator.at(point);
        (&numerator % &self.denominator).is_zero().then(|| numerator / &self.denominator)
    }

    /// The formula with `values` in the place of its first variables.
    #[must_use]
    pub fn composed(&self, values: &[Polynomial]) -> Self {
        Self { numerator: self.numerator.composed(values), denominator: self.denominator.clone() }
    }
}

impl PartialEq for Formula {
    fn eq(&self, other: &Self) -> bool {
        let times =
            |x: &Self, y: &Self| &x.numerator * &Polynomial::constant(y.denominator.clone());
        times(self, other) == times(other, self)
    }
}

impl From<Polynomial> for Formula {
    fn from(numerator: Polynomial) -> Self {
        Self { numerator, denominator: IBig::ONE }
    }
}

/// Whether a reader of a theorem would take `text` for one variable: a Latin, Greek, Cyrillic or
/// Chinese letter, and then more of those, digits and underscores. Other letters may be blank, raised
/// like an exponent, or change the direction of the text.
pub fn is_variable(text: &str) -> bool {
    let is_letter = |letter: char| {
        letter.is_alphabetic()
            && matches!(letter, 'A'..='z' | 'À'..='ž' | 'Ά'..='ώ' | 'Ѐ'..='џ' | '一'..='鿿')
    };
    // With a coefficient, `e5` would read as the number 2e5.
    let is_exponent = text
        .strip_prefix(['e', 'E'])
        .is_some_and(|rest| rest.starts_with(|x: char| x.is_ascii_digit()));
    text.starts_with(is_letter)
        && text.chars().all(|x| is_letter(x) || matches!(x, '0'..='9' | '₀'..='₉' | '_'))
        && !is_exponent
        && !["and", "or", "not", "mod"].contains(&text)
}

/// Reads a sum of terms such as `-3n^2` and `2a*c`, in the variables with these `names`.
pub(crate) fn sum(text: &str, names: &[&str]) -> Result<Polynomial, Fault> {
    read_sum(text, names).ok_or_else(|| unreadable(text))
}

/// Reads a sum of degree 1 at most.
pub(crate) fn linear(text: &str, names: &[&str]) -> Result<Polynomial, Fault> {
    let sum = sum(text, names)?;
    require!(sum.degree() <= 1, "`{text:.60}` is not linear");
    Ok(sum)
}

/// The coefficients of a, b and c in a sum. They are small enough that sums of 2^20 of them, and
/// products of three, stay far inside 128 bits.
pub(crate) fn in_three_moves(text: &str) -> Result<[i64; 3], Fault> {
    let sum = linear(text.trim(), &["a", "b", "c"])?;
    let small = |place| {
        i64::try_from(sum.by_variable(place).0.at_zero())
            .ok()
            .filter(|x| x.unsigned_abs() <= 1 << 24)
    };
    match [0, 1, 2].map(small) {
        [Some(a), Some(b), Some(c)] if sum.at_zero().is_zero() => Ok([a, b, c]),
        _ => Err(unreadable(text)),
    }
}

pub(crate) fn unreadable(text: &str) -> Fault {
    Fault::False(format!("the formula `{:.60}` cannot be read", text.escape_debug().to_string()))
}

fn read_sum(sum: &str, names: &[&str]) -> Option<Polynomial> {
    let mut found = Polynomial::default();
    let signed = sum.replace('-', "+-");
    for term in signed.strip_prefix('+').unwrap_or(&signed).split('+') {
        let (sign, term) = term.strip_prefix('-').map_or((1, term), |rest| (-1, rest));
        let factors = term.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let size: i128 = match &term[..term.len() - factors.len()] {
            "" if !factors.is_empty() => 1,
            digits => digits.parse().ok()?,
        };
        let mut product = Polynomial::constant(sign * size);
        for factor in factors.split('*').filter(|_| !factors.is_empty()) {
            let (name, power) = match factor.split_once('^') {
                None => (factor, 1),
                Some((name, "2")) => (name, 2),
                Some((name, "3")) => (name, 3),
                Some(_) => return None,
            };
            let variable = Polynomial::variable(names.iter().position(|&known| known == name)?);
            product = (0..power).fold(product, |product, _| &product * &variable);
            if product.degree() > DEGREE {
                return None;
            }
        }
        found = &found + &product;
    }
    Some(found)
}
