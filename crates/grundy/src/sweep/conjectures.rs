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

/// Manabe (arXiv 2609.05358), for nim-values: there is no preperiod exactly when one of three tests
/// passes, and the first that does names the period. Outside its domain it holds.
pub(super) fn manabe([a, b, c]: [u64; 3], Periodicity { preperiod, period }: Periodicity) -> bool {
    let predicted = manabe_period([a, b, c].map(u128::from));
    predicted == (preperiod == 0).then_some(period)
        || a == 1
        || a.checked_add(b) == Some(c)
        || a.gcd(&b).gcd(&c) > 1
}

/// The sum that the first passing test names. The tests are about Z, the losing heaps of {a, b}
/// modulo a + b: those x below b for which x / a is even.
fn manabe_period([a, b, c]: [u128; 3]) -> Option<u128> {
    let (n, d) = (a + b, b - a);
    let angle = c % n;
    // The least x for which x / a and (x - gap) / a are both even, with x >= gap.
    let first_pair = |gap: u128| match gap % (2 * a) {
        rest if rest < a => gap,
        rest if rest == a => u128::MAX,
        rest => gap + 2 * a - rest,
    };
    if first_pair(angle) >= b && first_pair(n - angle) >= b {
        return Some(n);
    }
    let shift = (angle + n - d) % n;
    if first_pair(shift) >= b.min(d + shift) && first_pair(n - shift) >= d {
        return Some(a + c);
    }
    let (farthest, count) = if (d / a).is_multiple_of(2) { (d % a, d % a) } else { (a, a - d % a) };
    let first = (angle + n - farthest) % n;
    let lies_in_z = (first / a).is_multiple_of(2) && first + count <= b.min((first / a + 1) * a);
    (count == 0 || lies_in_z).then_some(b + c)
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
    fn manabes_tests_are_those_of_their_definition() {
        for (a, b) in (2..14i64).flat_map(|a| (a + 1..45).map(move |b| (a, b))) {
            let (n, d, e) = (a + b, b - a, (b - a) % a);
            let in_z = |x: i64| x.rem_euclid(n) < b && x.rem_euclid(n) / a % 2 == 0;
            for c in b + 1..=b + n {
                let mut steps = if d / a % 2 == 0 { 1..=e } else { e + 1..=a };
                let tests = [
                    (!(0..b).any(|x| in_z(x) && in_z(x - c)), a + b),
                    (!(0..d).any(|x| in_z(x) && in_z(x - d + c)), a + c),
                    (steps.all(|j| in_z(c - j)), b + c),
                ];
                let expected = tests.iter().find(|test| test.0).map(|test| test.1 as u128);
                assert_eq!(manabe_period([a, b, c].map(|s| s as u128)), expected, "{a} {b} {c}");
            }
        }
        assert!(!manabe([3, 8, 14], Periodicity { preperiod: 1, period: 11 }));
        assert!(manabe([3, 8, 14], Periodicity { preperiod: 0, period: 11 }));
    }

    #[test]
    fn flammenkamp_bounds_the_preperiod() {
        assert!(flammenkamp([2, 4, 7], Periodicity { preperiod: 27, period: 3 }));
        assert!(!flammenkamp([2, 4, 7], Periodicity { preperiod: 28, period: 3 }));
        assert!(!flammenkamp([2, 4, 7], Periodicity { preperiod: 4, period: 2 }));
    }
}
