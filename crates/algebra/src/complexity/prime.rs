//! Berlekamp-Massey over GF(p).

use dashu_base::RemEuclid;
use dashu_int::IBig;
use dashu_ratio::RBig;

use super::{ComplexityError, MOST_TERMS, Recurrence, Stop, Terms, check};

/// A prime below 2^63.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prime(u64);

impl Prime {
    /// Checks that `p` is one.
    pub fn new(p: u64) -> Result<Self, ComplexityError> {
        let is_prime = p < 1 << 63 && primal_check::miller_rabin(p);
        is_prime.then_some(Self(p)).ok_or(ComplexityError::NotPrime(p))
    }

    /// The prime.
    pub fn get(self) -> u64 {
        self.0
    }

    /// The residue of a fraction, unless the prime divides its denominator.
    pub fn residue(self, number: &RBig) -> Option<u64> {
        let numerator = u64::try_from(number.numerator().rem_euclid(IBig::from(self.0))).ok()?;
        match number.denominator() % self.0 {
            0 => None,
            1 => Some(numerator),
            denominator => Some(self.divide(numerator, denominator)),
        }
    }

    fn multiply(self, a: u64, b: u64) -> u64 {
        (u128::from(a) * u128::from(b) % u128::from(self.0)) as u64
    }

    fn power(self, base: u64, exponent: u64) -> u64 {
        (0..u64::BITS - exponent.leading_zeros()).rev().fold(1, |power, bit| {
            let square = self.multiply(power, power);
            if exponent >> bit & 1 == 1 { self.multiply(square, base) } else { square }
        })
    }

    fn divide(self, a: u64, b: u64) -> u64 {
        self.multiply(a, self.power(b, self.0 - 2))
    }

    /// The halves of the products are summed apart, so that one division serves for all.
    fn dot(self, pairs: impl Iterator<Item = (u64, u64)>) -> u64 {
        let (high, low) = pairs.fold((0u128, 0u128), |(high, low), (a, b)| {
            let product = u128::from(a) * u128::from(b);
            (high + (product >> 64), low + u128::from(product as u64))
        });
        let p = u128::from(self.0);
        ((((high % p) << 64) + low) % p) as u64
    }

    /// Adds `factor` times `source` to `target`. Shoup's quotient spares a division for each term.
    fn add_multiple(self, target: &mut [u64], factor: u64, source: &[u64]) {
        let p = self.0;
        let quotient = (u128::from(factor) << 64) / u128::from(p);
        let reduced = |x: u64| x.min(x.wrapping_sub(p));
        for (sum, &term) in target.iter_mut().zip(source) {
            let estimate = ((u128::from(quotient as u64) * u128::from(term)) >> 64) as u64;
            *sum = reduced(
                *sum + reduced(factor.wrapping_mul(term).wrapping_sub(estimate.wrapping_mul(p))),
            );
        }
    }
}

/// The shortest recurrence modulo a prime. A word has at most 2^18 terms, and a period 2^17.
pub fn over_prime(
    prime: Prime,
    terms: Terms<'_, u64>,
    stop: Stop,
) -> Result<Recurrence<u64>, ComplexityError> {
    let word: Vec<_> = terms.word(MOST_TERMS)?.iter().map(|term| term % prime.0).collect();
    let (mut current, mut earlier) = (vec![1], vec![1]);
    let (mut complexity, mut gap, mut earlier_error) = (0, 0, 1);
    for index in 0..word.len() {
        check(stop, index)?;
        gap += 1;
        let error = prime.dot(current.iter().copied().zip(word[..=index].iter().rev().copied()));
        if error == 0 {
            continue;
        }
        let before = (2 * complexity <= index).then(|| current.clone());
        if before.is_some() {
            complexity = index + 1 - complexity;
            current.resize(complexity + 1, 0);
        }
        prime.add_multiple(
            &mut current[gap..],
            prime.0 - prime.divide(error, earlier_error),
            &earlier,
        );
        if let Some(before) = before {
            (earlier, earlier_error, gap) = (before, error, 0);
        }
    }
    Ok(Recurrence::new(complexity, current))
}
