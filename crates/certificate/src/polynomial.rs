//! Polynomials with whole coefficients, in the free variables of a family and the rounds of drifts.

use std::array;
use std::ops::{Add, Mul, Neg, Sub};

use dashu_base::Sign;
use dashu_int::IBig;
use smallvec::SmallVec;

/// How many free variables there are. Each runs through 0, 1, 2, ...
pub const FREE: usize = 3;
/// Drifts may stand inside drifts, but no deeper. Each has a variable for its round.
pub(crate) const DEEPEST: usize = 2;

/// The exponent of each variable: first the free ones, and then the rounds.
pub type Monomial = [u8; FREE + DEEPEST];
const ONE: Monomial = [0; FREE + DEEPEST];

/// The place of a monomial in the order of the dictionary.
fn rank(monomial: Monomial) -> u64 {
    monomial.into_iter().fold(0, |rank, power| rank << 8 | u64::from(power))
}

fn times(x: Monomial, y: Monomial) -> Monomial {
    array::from_fn(|place| x[place] + y[place])
}

/// A polynomial. Its terms are sorted and none is 0, so equal polynomials have equal terms.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Polynomial(SmallVec<[(Monomial, IBig); 3]>);

impl Polynomial {
    /// A number.
    pub fn constant(number: impl Into<IBig>) -> Self {
        Self::term(ONE, number.into())
    }

    /// The variable at `place`.
    pub fn variable(place: usize) -> Self {
        Self::term(array::from_fn(|other| (other == place).into()), IBig::ONE)
    }

    /// One term.
    pub fn term(monomial: Monomial, coefficient: IBig) -> Self {
        Self::default().with(monomial, coefficient)
    }

    fn with(mut self, monomial: Monomial, coefficient: IBig) -> Self {
        self.add_term(monomial, coefficient);
        self
    }

    fn add_term(&mut self, monomial: Monomial, coefficient: IBig) {
        match self.0.binary_search_by_key(&rank(monomial), |term| rank(term.0)) {
            Ok(place) => {
                self.0[place].1 += coefficient;
                if self.0[place].1.is_zero() {
                    self.0.remove(place);
                }
            }
            Err(place) if !coefficient.is_zero() => self.0.insert(place, (monomial, coefficient)),
            Err(_) => {}
        }
    }

    /// Adds `other` times a `factor`.
    pub(crate) fn add_multiple(&mut self, other: &Self, factor: &IBig) {
        for (monomial, coefficient) in &other.0 {
            self.add_term(*monomial, coefficient * factor);
        }
    }

    /// Adds the terms of `other` times `sign`, by merging the two lists.
    fn plus(&self, sign: Sign, other: &Self) -> Self {
        let (mut sum, mut own) = (SmallVec::new(), &self.0[..]);
        for (monomial, y) in &other.0 {
            while let [first, rest @ ..] = own
                && rank(first.0) < rank(*monomial)
            {
                sum.push(first.clone());
                own = rest;
            }
            let coefficient = match own {
                [(same, x), rest @ ..] if same == monomial => {
                    own = rest;
                    if sign == Sign::Positive { x + y } else { x - y }
                }
                _ => y.clone() * sign,
            };
            if !coefficient.is_zero() {
                sum.push((*monomial, coefficient));
            }
        }
        for term in own {
            sum.push(term.clone());
        }
        Self(sum)
    }

    /// Whether the variable at `place` occurs.
    pub fn has_variable(&self, place: usize) -> bool {
        self.0.iter().any(|term| term.0[place] > 0)
    }

    /// The terms other than the constant.
    pub fn slopes(&self) -> &[(Monomial, IBig)] {
        &self.0[usize::from(self.0.first().is_some_and(|term| term.0 == ONE))..]
    }

    /// The coefficient of `monomial`.
    pub fn coefficient(&self, monomial: Monomial) -> &IBig {
        static ZERO: IBig = IBig::ZERO;
        self.0.iter().find(|term| term.0 == monomial).map_or(&ZERO, |term| &term.1)
    }

    /// The value where all variables are 0.
    pub fn at_zero(&self) -> &IBig {
        self.coefficient(ONE)
    }

    /// The value, if it depends on no variable.
    pub fn as_constant(&self) -> Option<&IBig> {
        self.slopes().is_empty().then(|| self.at_zero())
    }

    /// By how much this exceeds `other`, if that depends on no variable.
    pub(crate) fn fixed_distance_from(&self, other: &Self) -> Option<IBig> {
        (self.slopes() == other.slopes()).then(|| self.at_zero() - other.at_zero())
    }

    /// Whether all coefficients are 0.
    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether no coefficient is negative. Then no value is, since no variable is.
    pub fn is_never_negative(&self) -> bool {
        self.0.iter().all(|term| term.1.sign() == Sign::Positive)
    }

    /// Whether the coefficients show that all values are negative.
    pub fn is_always_negative(&self) -> bool {
        self.at_zero().sign() == Sign::Negative
            && self.0.iter().all(|term| term.1.sign() == Sign::Negative)
    }

    /// The remainder of every value by `modulus`, if the coefficients show that it is always the same.
    pub fn residue(&self, modulus: u32) -> Option<u32> {
        let remainder = |number: &IBig| (number % i64::from(modulus)).rem_euclid(modulus.into());
        let is_fixed = self.slopes().iter().all(|term| remainder(&term.1) == 0);
        is_fixed.then(|| remainder(self.at_zero()) as u32)
    }

    /// The highest degree of a term.
    pub fn degree(&self) -> u8 {
        self.0.iter().map(|term| term.0.iter().sum()).max().unwrap_or(0)
    }

    /// The terms of the highest degree.
    pub(crate) fn leading(&self) -> Self {
        let degree = self.degree();
        Self(self.0.iter().filter(|term| term.0.iter().sum::<u8>() == degree).cloned().collect())
    }

    /// The value where the first variables have these `values`, and the others are 0.
    pub fn at(&self, values: &[IBig]) -> IBig {
        let of_term = |(monomial, coefficient): &(Monomial, IBig)| {
            let mut product = coefficient.clone();
            for (place, &power) in monomial.iter().enumerate() {
                for _ in 0..power {
                    product *= values.get(place).unwrap_or(&IBig::ZERO);
                }
            }
            product
        };
        self.0.iter().map(of_term).sum()
    }

    /// The polynomial with `values` in the place of the first variables.
    #[must_use]
    pub fn composed(&self, values: &[Self]) -> Self {
        self.0.iter().fold(Self::default(), |sum, (monomial, coefficient)| {
            let kept =
                array::from_fn(|place| if place < values.len() { 0 } else { monomial[place] });
            let mut product = Self::term(kept, coefficient.clone());
            for (value, &power) in values.iter().zip(monomial) {
                product = (0..power).fold(product, |product, _| &product * value);
            }
            &sum + &product
        })
    }

    /// The `slope` and the `rest` with `self` = `slope` x + `rest`, for the variable x at `place`.
    /// Only the slope may hold x.
    pub fn by_variable(&self, place: usize) -> (Self, Self) {
        let (mut slope, mut rest) = (Self::default(), Self::default());
        for (mut monomial, coefficient) in self.0.iter().cloned() {
            if monomial[place] == 0 {
                rest.add_term(monomial, coefficient);
            } else {
                monomial[place] -= 1;
                slope.add_term(monomial, coefficient);
            }
        }
        (slope, rest)
    }

    /// About how often `divisor` goes into this polynomial, by long division. The quotient has no
    /// constant term.
    #[must_use]
    pub fn rough_quotient(&self, divisor: &Self) -> Self {
        let (mut quotient, mut rest) = (Self::default(), self.clone());
        let Some((last, size)) = divisor.0.last() else { return quotient };
        let divided = |(monomial, coefficient): &(Monomial, IBig)| {
            let divides = monomial != last
                && monomial.iter().zip(last).all(|(high, low)| high >= low)
                && (coefficient % size).is_zero();
            divides
                .then(|| Self::term(array::from_fn(|i| monomial[i] - last[i]), coefficient / size))
        };
        // A step changes only terms that are sorted before the one that it removes.
        while let Some(term) = rest.0.iter().rev().find_map(divided) {
            rest = &rest - &(&term * divisor);
            quotient = &quotient + &term;
        }
        quotient
    }
}

impl Add for &Polynomial {
    type Output = Polynomial;

    fn add(self, other: Self) -> Polynomial {
        self.plus(Sign::Positive, other)
    }
}

impl Sub for &Polynomial {
    type Output = Polynomial;

    fn sub(self, other: Self) -> Polynomial {
        self.plus(Sign::Negative, other)
    }
}

impl Neg for &Polynomial {
    type Output = Polynomial;

    fn neg(self) -> Polynomial {
        &Polynomial::default() - self
    }
}

impl Mul for &Polynomial {
    type Output = Polynomial;

    fn mul(self, other: Self) -> Polynomial {
        let mut product = Polynomial::default();
        for (x, y) in self.0.iter().flat_map(|x| other.0.iter().map(move |y| (x, y))) {
            product.add_term(times(x.0, y.0), &x.1 * &y.1);
        }
        product
    }
}

impl Add<i64> for &Polynomial {
    type Output = Polynomial;

    fn add(self, number: i64) -> Polynomial {
        self.clone().with(ONE, number.into())
    }
}

impl Sub<i64> for &Polynomial {
    type Output = Polynomial;

    fn sub(self, number: i64) -> Polynomial {
        self.clone().with(ONE, -IBig::from(number))
    }
}

impl Mul<i64> for &Polynomial {
    type Output = Polynomial;

    fn mul(self, number: i64) -> Polynomial {
        self * &Polynomial::constant(number)
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    fn random(rng: &mut Rng) -> Polynomial {
        (0..rng.usize(0..4)).fold(Polynomial::default(), |sum, _| {
            sum.with(array::from_fn(|_| u8::from(rng.u8(..4) == 0)), rng.i64(-4..=4).into())
        })
    }

    #[test]
    fn every_operation_agrees_with_that_on_values() {
        let rng = &mut Rng::with_seed(1);
        let (mut signs, mut residues) = (0, 0);
        for _ in 0..2000 {
            let (x, y) = (random(rng), random(rng));
            let point: [IBig; 5] = array::from_fn(|_| rng.u8(..5).into());
            let (u, v) = (x.at(&point), y.at(&point));
            assert_eq!((&x + &y).at(&point), &u + &v);
            assert_eq!((&x - &y).at(&point), &u - &v);
            assert_eq!(x.fixed_distance_from(&y).as_ref(), (&x - &y).as_constant());
            assert_eq!((&x * &y).at(&point), &u * &v);
            assert_eq!((&(&(&-&x * 3) + 5) - 1).at(&point), 4 - 3 * &u);
            assert!((&(&x + &y) - &y) == x && (&x - &x).is_zero());
            assert_eq!(
                x.composed(std::slice::from_ref(&y)).at(&point),
                x.at(&[&[v], &point[1..]].concat())
            );
            let mut sum = x.clone();
            sum.add_multiple(&y, &IBig::from(-3));
            assert_eq!(sum, &x - &(&y * 3));
            let (slope, rest) = x.by_variable(1);
            assert_eq!(&(&slope * &Polynomial::variable(1)) + &rest, x);
            assert!(!rest.has_variable(1) && x.has_variable(1) != slope.is_zero());
            assert!(!x.is_never_negative() || u >= IBig::ZERO);
            assert!(!x.is_always_negative() || u < IBig::ZERO);
            assert!(x.residue(3).is_none_or(|residue| (&u - residue) % 3 == 0));
            signs += usize::from(x.is_always_negative());
            residues += usize::from(x.residue(3) > Some(0));
            let multiple = &x * &Polynomial::variable(2);
            assert!(y.is_zero() || (&multiple * &y).rough_quotient(&y) == multiple);
        }
        assert!(signs > 50 && residues > 50);
    }
}
