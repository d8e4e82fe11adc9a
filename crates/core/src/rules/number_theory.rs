//! The moves of the named sets that take a sieve.

use primal_sieve::Sieve;

/// The primes up to `last`, in ascending order, from a `sieve` that reaches so far.
pub(super) fn primes(sieve: &Sieve, last: u64) -> impl Iterator<Item = u64> {
    sieve.primes_from(0).map(|prime| prime as u64).take_while(move |&prime| prime <= last)
}

/// The practical numbers up to `last`, in ascending order: those in which each prime factor is at
/// most 1 more than the sum of the divisors of the part made of smaller primes.
pub(super) fn practical(last: u64) -> impl Iterator<Item = u64> {
    // No number below 2^64 has a divisor sum of more than 8 times itself.
    let largest_prime = 3 * last.isqrt() + 3;
    let primes: Vec<_> = primes(&Sieve::new(largest_prime as usize), largest_prime).collect();
    let mut found = vec![0u64; (last / 64) as usize + 1];
    let mut open = vec![(1u64, 1u64, 0)];
    while let Some((n, divisor_sum, next_prime)) = open.pop() {
        found[(n / 64) as usize] |= 1 << (n % 64);
        let allowed = |&(_, &p): &(usize, &u64)| p <= divisor_sum + 1 && p <= last / n;
        for (index, &p) in primes.iter().enumerate().skip(next_prime).take_while(allowed) {
            let (mut multiple, mut power_sum) = (n, 1);
            while multiple <= last / p {
                (multiple, power_sum) = (multiple * p, power_sum * p + 1);
                open.push((multiple, divisor_sum * power_sum, index + 1));
            }
        }
    }
    (1..=last).filter(move |n| found[(n / 64) as usize] >> (n % 64) & 1 == 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn primes_have_no_divisor() {
        for last in [0u64, 1, 2, 3, 4, 25, 10_007] {
            let by_trial = (2..=last).filter(|n| (2..=n.isqrt()).all(|d| n % d != 0));
            assert!(primes(&Sieve::new(last as usize), last).eq(by_trial), "{last}");
        }
    }

    #[test]
    fn divisors_of_practical_numbers_add_up_to_every_smaller_number() {
        let is_practical = |&n: &u64| {
            let mut divisors = (1..=n).filter(|d| n % d == 0);
            divisors.try_fold(0, |reach, d| (d <= reach + 1).then_some(reach + d)).is_some()
        };
        for last in [0, 1, 2, 6, 3000] {
            assert!(practical(last).eq((1..=last).filter(is_practical)), "{last}");
        }
    }
}
