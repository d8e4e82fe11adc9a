//! Polynomials with rational coefficients, through given points.

use dashu_base::Gcd;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::Notation;

/// A polynomial with rational coefficients.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Polynomial {
    /// From the constant up, over the least common denominator.
    numerators: Vec<IBig>,
    denominator: UBig,
}

impl Polynomial {
    fn new(coefficients: &[RBig]) -> Self {
        let (numerators, denominator) = over_one_denominator(coefficients);
        Self { numerators, denominator }
    }

    /// The polynomial of least degree that has these values. Their places must differ.
    pub fn through(points: impl IntoIterator<Item = (i128, IBig)>) -> Self {
        let mut interpolation = Interpolation::new();
        let changes = points.into_iter().filter_map(|(n, term)| interpolation.add(n, &term));
        changes.fold(Self::new(&[RBig::ZERO]), |_, latest| latest)
    }

    /// The highest power, and 0 for every constant.
    pub fn degree(&self) -> usize {
        self.numerators.len() - 1
    }

    fn numerator_at(&self, n: i128) -> IBig {
        let n = IBig::from(n);
        self.numerators.iter().rev().fold(IBig::ZERO, |sum, numerator| sum * &n + numerator)
    }

    /// The exact value at `n`.
    pub fn value(&self, n: i128) -> RBig {
        RBig::from_parts(self.numerator_at(n), self.denominator.clone())
    }

    pub(super) fn passes_through(&self, n: i128, term: &IBig) -> bool {
        self.numerator_at(n) == term * &self.denominator
    }

    /// As it is typed into an expression: `56n^3+52n^2+9n+1`, or `(n^2+n)/2`.
    pub fn written(&self, variable: &str) -> String {
        self.written_in(Notation::Paper, variable)
    }

    /// As [`written`](Self::written), in any notation.
    pub fn written_in(&self, notation: Notation, variable: &str) -> String {
        let terms = self.numerators.iter().enumerate().rev();
        notation.sum(
            terms.map(|(power, numerator)| (notation.raised(variable, power), numerator)),
            &self.denominator,
        )
    }
}

/// The numerators of `coefficients` over their least common denominator.
pub(super) fn over_one_denominator(coefficients: &[RBig]) -> (Vec<IBig>, UBig) {
    let denominator = coefficients.iter().fold(UBig::ONE, |common, coefficient| {
        coefficient.denominator() / (&common).gcd(coefficient.denominator()) * common
    });
    let scaled = |c: &RBig| c.numerator() * (&denominator / c.denominator());
    (coefficients.iter().map(scaled).collect(), denominator)
}

/// Newton's interpolation, one point at a time.
pub(super) struct Interpolation {
    coefficients: Vec<RBig>,
    /// The product of (x - n) over the points so far.
    vanishing: Vec<IBig>,
}

impl Interpolation {
    pub(super) fn new() -> Self {
        Self { coefficients: Vec::new(), vanishing: vec![IBig::ONE] }
    }

    /// The polynomial through this point and the earlier ones, unless it is the same as before.
    /// The points' `n` must differ.
    pub(super) fn add(&mut self, n: i128, term: &IBig) -> Option<Polynomial> {
        let n = IBig::from(n);
        let value = self.coefficients.iter().rev().fold(RBig::ZERO, |sum, c| sum * &n + c);
        let scale = self.vanishing.iter().rev().fold(IBig::ZERO, |sum, c| sum * &n + c);
        let step = (RBig::from(term.clone()) - value) / scale;
        let changed = !step.is_zero() || self.coefficients.is_empty();
        self.coefficients.push(RBig::ZERO);
        for (coefficient, basis) in self.coefficients.iter_mut().zip(&self.vanishing) {
            *coefficient += &step * basis;
        }
        self.vanishing.insert(0, IBig::ZERO);
        for power in 1..self.vanishing.len() {
            let lower = &n * &self.vanishing[power];
            self.vanishing[power - 1] -= lower;
        }
        changed.then(|| Polynomial::new(&self.coefficients))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn polynomials_are_written_as_in_papers() {
        let written = |coefficients: &[&str]| {
            let coefficients: Vec<RBig> = coefficients.iter().map(|c| c.parse().unwrap()).collect();
            Polynomial::new(&coefficients).written("n")
        };
        assert_eq!(written(&["1", "9", "52", "56"]), "56n^3+52n^2+9n+1");
        assert_eq!(written(&["-1", "0", "-1"]), "-n^2-1");
        assert_eq!(written(&["1/4", "-1/6"]), "(-2n+3)/12");
        assert_eq!(written(&["0", "1/2"]), "n/2");
        assert_eq!(written(&["0"]), "0");
    }

    #[test]
    fn python_gets_every_sign_and_names_that_sympy_leaves_alone() {
        let polynomial = Polynomial::new(&["1/2", "-1/2", "3/2"].map(|c| c.parse().unwrap()));
        let python = |variable| polynomial.written_in(Notation::Python, variable);
        assert_eq!(python("s1"), "(3*s1**2-s1+1)/2");
        assert_eq!(python("E"), "(3*Symbol('E')**2-Symbol('E')+1)/2");
    }
}
