//! Choosing how to split a piece, so that a test gets nearer to being decided on its parts.
//!
//! For a linear form this is Elliott's reduction: comparing the variables with the largest and the
//! smallest coefficient shrinks the coefficients, until all have one sign.

use std::cmp::Reverse;

use dashu_base::{Sign, UnsignedAbs};
use dashu_int::IBig;
use num_integer::Integer;
use sprague_certificate::{FREE, Monomial, Polynomial, Split, Test};

/// A split for a `test` that is undecided on the piece with these `values`.
pub(super) fn for_test(test: &Test, values: &[Polynomial]) -> Option<Split> {
    match test {
        Test::NotNegative(form) | Test::Zero(form) => for_sign(&form.composed(values)),
        Test::Residue(form, modulus, _) => {
            form.composed(values).slopes().iter().find_map(|(monomial, coefficient)| {
                let modulus = i64::from(*modulus);
                let finer = modulus / (coefficient % modulus).gcd(&modulus);
                (finer > 1).then(|| {
                    Some(Split::Residues(variable_beyond(*monomial, [0; 5])?, finer as u32))
                })?
            })
        }
    }
}

/// A split for a `form` whose coefficients have both signs, or that may be 0.
pub(super) fn for_sign(form: &Polynomial) -> Option<Split> {
    let degree = |monomial: &Monomial| monomial.iter().sum::<u8>();
    let weight = |term: &&(Monomial, IBig)| (degree(&term.0), (&term.1).unsigned_abs());
    let with_sign = |sign: Sign| form.slopes().iter().filter(move |term| term.1.sign() == sign);
    let [rising, falling] =
        [Sign::Positive, Sign::Negative].map(|sign| with_sign(sign).max_by_key(weight));
    let (Some(rising), Some(falling)) = (rising, falling) else {
        // Only the constant has the other sign. Peeling a variable of a product would not change it.
        let lowest = form
            .slopes()
            .iter()
            .min_by_key(|term| (degree(&term.0), Reverse((&term.1).unsigned_abs())))?;
        return Some(Split::Peel(variable_beyond(lowest.0, [0; 5])?));
    };
    // The term of the lower degree must be outweighed, best by one that shares its variables.
    let (low, sign) = if degree(&rising.0) < degree(&falling.0) {
        (rising, Sign::Negative)
    } else {
        (falling, Sign::Positive)
    };
    let shared =
        |monomial: &Monomial| monomial.iter().zip(low.0).map(|(&x, y)| x.min(y)).sum::<u8>();
    let high = with_sign(sign).max_by_key(|term| (shared(&term.0), weight(term)))?;
    let x = variable_beyond(high.0, low.0)?;
    Some(variable_beyond(low.0, high.0).map_or(Split::Peel(x), |y| Split::Compare(x, y)))
}

/// Whether a `form` is negative once the variables in it are large.
pub(super) fn falls(form: &Polynomial) -> bool {
    form.slopes().iter().all(|term| term.1 < IBig::ZERO)
}

/// A variable that has a higher power in `monomial` than in the `other`.
fn variable_beyond(monomial: Monomial, other: Monomial) -> Option<usize> {
    (0..FREE).find(|&place| monomial[place] > other[place])
}
