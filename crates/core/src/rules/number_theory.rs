//! The moves of the named sets that take a sieve.

/// How many numbers are sieved at a time: they fit the cache.
const SEGMENT: u64 = 1 << 18;

/// The primes up to `last`, in ascending order.
pub(super) fn primes(last: u64) -> impl Iterator<Item = u64> {
    let small: Vec<_> = if last < 4 { Vec::new() } else { primes(last.isqrt()).collect() };
    (2..=last).step_by(SEGMENT as usize).flat_map(move |start| {
        let length = (last - start + 1).min(SEGMENT) as usize;
        let mut is_prime = vec![true; length];
        for &p in &small {
            let first = (p * p).max(start.next_multiple_of(p)) - start;
            is_prime.iter_mut().skip(first as usize).step_by(p as usize).for_each(|n| *n = false);
        }
        (start..).zip(is_prime).filter_map(|(n, is_prime)| is_prime.then_some(n))
    })
}

/// The practical numbers up to `last`, in ascending order: those in which each prime factor is at
/// most 1 more than the sum of the divisors of the part made of smaller primes.
pub(super) fn practical(last: u64) -> impl Iterator<Item = u64> {
    // No number below 2^64 has a divisor sum of more than 8 times itself.
    let primes: Vec<_> = primes(3 * last.isqrt() + 3).collect();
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
        for last in [0, 1, 2, 3, 4, 25, SEGMENT + 100] {
            let by_trial = (2..=last).filter(|n| (2..=n.isqrt()).all(|d| n % d != 0));
            assert!(primes(last).eq(by_trial), "{last}");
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
