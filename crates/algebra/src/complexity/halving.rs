//! The recurrence of a binary period of length m 2^n with a small odd m, in linear time.
//!
//! Over GF(2), x^N - 1 is the product of f^(2^n) over the irreducible factors f of x^m - 1, and
//! f^(2^j) is the sparse f(x^(2^j)). How often f divides the period is found bit by bit, on a
//! remainder that halves each time. For m = 1 this is Games and Chan's algorithm. See "Linear
//! complexity" in docs/heap-algorithms.md.

use super::Recurrence;

/// A polynomial of this degree fits a word, with x^i in bit i.
const LARGEST_ODD_PART: usize = 63;

pub(super) fn takes(length: usize) -> bool {
    length > 0 && length >> length.trailing_zeros() <= LARGEST_ODD_PART
}

pub(super) fn recurrence(period: &[bool]) -> Recurrence<u8> {
    let halvings = period.len().trailing_zeros();
    let factors = irreducible_factors(period.len() >> halvings);
    let powers: Vec<_> =
        factors.iter().map(|&factor| power_needed(period, factor, halvings)).collect();
    // With the small powers first, the product grows geometrically.
    let mut product = vec![true];
    for bit in 0..=halvings {
        for (&factor, _) in factors.iter().zip(&powers).filter(|(_, power)| *power >> bit & 1 == 1)
        {
            let mut longer = vec![false; product.len() + (degree(factor) << bit)];
            terms(factor).for_each(|term| add(&mut longer[term << bit..], &product));
            product = longer;
        }
    }
    Recurrence::new(product.len() - 1, product.into_iter().map(u8::from).collect())
}

/// 2^halvings less the number of times that `factor` divides the period's polynomial, or 0.
fn power_needed(period: &[bool], factor: u64, halvings: u32) -> usize {
    let mut rest = period.to_vec();
    let length = divide(&mut rest, factor, halvings);
    rest.truncate(length);
    if !rest.contains(&true) {
        return 0;
    }
    let mut power = 1 << halvings;
    for bit in (0..halvings).rev() {
        let length = divide(&mut rest, factor, bit);
        if rest[..length].contains(&true) {
            rest.truncate(length);
        } else {
            rest.drain(..length);
            power -= 1 << bit;
        }
    }
    power
}

/// Divides by factor(x^(2^bit)) in place. The remainder comes first, and its length is returned.
/// The quotient follows it.
fn divide(coefficients: &mut [bool], factor: u64, bit: u32) -> usize {
    let (block, top) = (1 << bit, degree(factor));
    for leading in (top..coefficients.len() / block).rev() {
        let (lower, quotient) = coefficients.split_at_mut(leading * block);
        for term in terms(factor).filter(|&term| term < top) {
            add(&mut lower[(leading - top + term) * block..], &quotient[..block]);
        }
    }
    top * block
}

fn add(sum: &mut [bool], addend: &[bool]) {
    sum.iter_mut().zip(addend).for_each(|(sum, addend)| *sum ^= addend);
}

fn degree(polynomial: u64) -> usize {
    polynomial.ilog2() as usize
}

fn terms(polynomial: u64) -> impl Iterator<Item = usize> {
    (0..=degree(polynomial)).filter(move |power| polynomial >> power & 1 == 1)
}

/// Of x^m - 1, by Berlekamp's method. The sum e of x^i over an orbit of doubling has e^2 = e, so each
/// irreducible factor divides e or e + 1, and some e parts any two.
fn irreducible_factors(m: usize) -> Vec<u64> {
    let mut factors = vec![1 << m | 1];
    for first in 0..m {
        let orbit = std::iter::successors(Some(first), |power| Some(2 * power % m));
        let sum = orbit.take(m).fold(0, |sum, power| sum | 1 << power);
        let parts = factors.into_iter().flat_map(|factor| [gcd(factor, sum), gcd(factor, sum ^ 1)]);
        factors = parts.filter(|&part| part > 1).collect();
    }
    factors
}

fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        while a != 0 && degree(a) >= degree(b) {
            a ^= b << (degree(a) - degree(b));
        }
        (a, b) = (b, a);
    }
    a
}
