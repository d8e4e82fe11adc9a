//! Linear forms with small coefficients, which are far quicker than polynomials.

use std::array;
use std::ops::{Add, Sub};

use crate::polynomial::{FREE, Polynomial};

/// The variables of a form: the first free one, and the rounds.
const VARIABLES: [usize; 3] = [0, FREE, FREE + 1];
/// No coefficient of a polynomial that becomes a form may be larger. So sums and differences of
/// up to 2^22 such forms do not overflow.
const LARGEST: u64 = 1 << 40;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Linear {
    pub(super) constant: i64,
    /// The coefficient of each of the [`VARIABLES`].
    pub(super) slopes: [i64; 3],
}

impl Linear {
    /// Nothing, if the polynomial has other terms, or large ones.
    pub(super) fn new(polynomial: &Polynomial) -> Option<Self> {
        let small = |x| i64::try_from(x).ok().filter(|x| x.unsigned_abs() <= LARGEST);
        let mut form = Self { constant: small(polynomial.at_zero())?, slopes: [0; 3] };
        for (monomial, coefficient) in polynomial.slopes() {
            let is_variable =
                |&place: &usize| *monomial == array::from_fn(|x| u8::from(x == place));
            form.slopes[VARIABLES.iter().position(is_variable)?] = small(coefficient)?;
        }
        Some(form)
    }

    pub(super) fn polynomial(self) -> Polynomial {
        let mut sum = Polynomial::constant(self.constant);
        for (place, slope) in VARIABLES.into_iter().zip(self.slopes) {
            sum.add_multiple(&Polynomial::variable(place), &slope.into());
        }
        sum
    }

    /// The value, if it depends on no variable.
    pub(super) fn as_constant(self) -> Option<i64> {
        (self.slopes == [0; 3]).then_some(self.constant)
    }

    /// The remainder of every value by `modulus`, if the coefficients show that it is always the same.
    pub(super) fn residue(self, modulus: usize) -> Option<usize> {
        let modulus = modulus as i64;
        let is_fixed = self.slopes.iter().all(|&slope| slope == 0 || slope % modulus == 0);
        is_fixed.then(|| self.constant.rem_euclid(modulus) as usize)
    }

    /// The value at a `point`, which has a number for every variable of a polynomial.
    pub(super) fn at(self, point: &[i64]) -> i128 {
        let terms = VARIABLES.into_iter().zip(self.slopes);
        terms.fold(self.constant.into(), |sum: i128, (place, slope)| {
            sum.saturating_add(i128::from(slope) * i128::from(*point.get(place).unwrap_or(&0)))
        })
    }
}

impl Add for Linear {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let slopes = array::from_fn(|place| self.slopes[place] + other.slopes[place]);
        Self { constant: self.constant + other.constant, slopes }
    }
}

impl Sub for Linear {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        let slopes = array::from_fn(|place| self.slopes[place] - other.slopes[place]);
        Self { constant: self.constant - other.constant, slopes }
    }
}
