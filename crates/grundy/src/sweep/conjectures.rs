//! The named conjectures about three moves a < b < c. They are only ever tested, never used.

use num_integer::Integer;
use sprague_core::Periodicity;

/// Ward (arXiv 1606.04029), for the period of the nim-values.
#[inline]
pub(super) fn ward(set: [u64; 3], period: u128) -> bool {
    let [a, b, c] = set.map(u128::from);
    if a + b != c {
        return is_gcd_of_pair_sums([a + b, a + c, b + c], period);
    }
    let j = (b - a) % (2 * a);
    period == if j < a { b + c - j } else { a / a.gcd(&(2 * a - j)) * (b + c + j - 2 * a) }
}

/// Flammenkamp (1997), for outcomes. It says nothing about c = a + b, so there it holds.
#[inline]
pub(super) fn flammenkamp(set: [u64; 3], Periodicity { preperiod, period }: Periodicity) -> bool {
    let [a, b, c] = set.map(u128::from);
    a + b == c || (is_gcd_of_pair_sums([a + b, a + c, b + c], period) && preperiod < b * c)
}

/// Whether the period divides one of the sums, and is the gcd of those that it divides.
#[inline]
fn is_gcd_of_pair_sums(sums: [u128; 3], period: u128) -> bool {
    // The usual case, without a branch for each sum, which could not be predicted.
    if sums.iter().fold(false, |found, &sum| found | (sum == period)) {
        return true;
    }
    match [sums[0], sums[1], sums[2], period].map(u32::try_from) {
        [Ok(x), Ok(y), Ok(z), Ok(period)] => has_coprime_quotients([x, y, z], period),
        _ => has_coprime_quotients(sums, period),
    }
}

fn has_coprime_quotients<T: Integer + Copy>(sums: [T; 3], period: T) -> bool {
    let quotients =
        sums.into_iter().filter(|&sum| (sum % period).is_zero()).map(|sum| sum / period);
    quotients.reduce(|gcd, quotient| gcd.gcd(&quotient)).is_some_and(|gcd| gcd.is_one())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ward_allows_only_the_periods_it_names() {
        let allowed = |set| (1..200).filter(|&period| ward(set, period)).collect::<Vec<_>>();
        assert_eq!(allowed([2, 5, 7]), [22]);
        assert_eq!(allowed([2, 4, 7]), [1, 3, 6, 9, 11]);
        assert_eq!(allowed([1, 3, 7]), [2, 4, 8, 10]);
    }

    #[test]
    fn flammenkamp_bounds_the_preperiod() {
        assert!(flammenkamp([2, 4, 7], Periodicity { preperiod: 27, period: 3 }));
        assert!(!flammenkamp([2, 4, 7], Periodicity { preperiod: 28, period: 3 }));
        assert!(!flammenkamp([2, 4, 7], Periodicity { preperiod: 4, period: 2 }));
    }
}
