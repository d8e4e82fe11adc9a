//! Whether a polynomial has a repeated root.

use dashu_ratio::RBig;

/// Primes below 2^15, so that a product and a sum fit 32 bits.
const PRIMES: [u32; 3] = [32749, 32719, 32717];

/// Whether the complex roots are all different. The `coefficients` start with the constant, and the
/// last is not 0.
///
/// ```
/// use sprague_algebra::roots::are_simple;
///
/// assert!(are_simple(&[-1, 0, 1]) && !are_simple(&[1, 2, 1]));
/// ```
pub fn are_simple(coefficients: &[i64]) -> bool {
    // A repeated factor stays one modulo any prime that keeps the degree. So one prime can prove
    // that there is none, and only the rationals that there is one.
    is_simple_modulo::<{ PRIMES[0] }>(coefficients)
        || is_simple_modulo::<{ PRIMES[1] }>(coefficients)
        || is_simple_modulo::<{ PRIMES[2] }>(coefficients)
        || is_coprime_to_derivative(
            coefficients.iter().map(|&c| RBig::from(c)).collect(),
            |c, power| c * RBig::from(power),
            |rest, divisor| {
                let ratio = &rest[rest.len() - 1] / &divisor[divisor.len() - 1];
                rest.iter_mut().zip(divisor).for_each(|(c, d)| *c -= &ratio * d);
            },
        )
}

fn is_simple_modulo<const P: u32>(coefficients: &[i64]) -> bool {
    let residues: Vec<_> = coefficients.iter().map(|c| c.rem_euclid(P.into()) as u32).collect();
    let cancel = |rest: &mut [u32], divisor: &[u32]| {
        // Fermat: the inverse is the power P - 2.
        let leading = divisor[divisor.len() - 1];
        let inverse = (0..15).rev().fold(1, |power, bit| {
            power * power % P * if (P - 2) >> bit & 1 == 1 { leading } else { 1 } % P
        });
        let ratio = P - rest[rest.len() - 1] * inverse % P;
        rest.iter_mut().zip(divisor).for_each(|(c, d)| *c = (*c + ratio * d) % P);
    };
    residues.last() != Some(&0)
        && is_coprime_to_derivative(
            residues,
            |c, power| c * (power % P as usize) as u32 % P,
            cancel,
        )
}

/// Euclid's algorithm. `cancel` subtracts from some coefficients the multiple of as many others that
/// makes their last 0.
fn is_coprime_to_derivative<T: Default + PartialEq>(
    polynomial: Vec<T>,
    times: impl Fn(&T, usize) -> T,
    cancel: impl Fn(&mut [T], &[T]),
) -> bool {
    let trim = |coefficients: &mut Vec<T>| {
        while coefficients.pop_if(|last| *last == T::default()).is_some() {}
    };
    let mut divisor: Vec<_> =
        polynomial.iter().enumerate().skip(1).map(|(power, c)| times(c, power)).collect();
    let mut rest = polynomial;
    trim(&mut divisor);
    while !divisor.is_empty() {
        while let Some(shift) = rest.len().checked_sub(divisor.len()) {
            cancel(&mut rest[shift..], &divisor);
            trim(&mut rest);
        }
        (rest, divisor) = (divisor, rest);
    }
    rest.len() == 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn roots_that_meet_only_modulo_the_primes_are_simple() {
        let gap: i64 = PRIMES.map(i64::from).iter().product();
        assert!(!is_simple_modulo::<{ PRIMES[0] }>(&[0, -gap, 1]));
        assert!(are_simple(&[0, -gap, 1]));
        assert!(is_simple_modulo::<{ PRIMES[0] }>(&[1, 0, 1, 0, 0, 2]));
        // (x^2 + x + 1)^2 (2x - 3)
        assert!(!are_simple(&[-3, -4, -5, 0, 1, 2]));
    }
}
