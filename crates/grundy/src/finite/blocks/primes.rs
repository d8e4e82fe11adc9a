//! The prime factors of a period, each of them proved prime.

use num_integer::Integer;
use num_modular::{ModularCoreOps, ModularPow};

use super::work::{Halt, Work};

/// Sorenson and Webster (2017): below this, the first 13 primes as bases of the strong test leave
/// only primes.
const STRONG_TEST_BOUND: u128 = 3_317_044_064_679_887_385_961_981;
const BASES: [u128; 13] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];
/// Trial division alone factors the periods of moves up to 2^19.
const LAST_TRIAL: u32 = 1 << 10;
/// The steps of Pollard's method that share one gcd.
const STEPS_A_GCD: u64 = 64;

/// With repeats, in no order.
pub(super) fn prime_factors(mut number: u128, work: &mut Work) -> Result<Vec<u128>, Halt> {
    let mut factors = Vec::new();
    for trial in [2].into_iter().chain((3..LAST_TRIAL).step_by(2)) {
        let wide = u128::from(trial);
        if wide * wide > number {
            break;
        }
        while u32::try_from(number)
            .map_or_else(|_| number.is_multiple_of(wide), |narrow| narrow.is_multiple_of(trial))
        {
            factors.push(wide);
            number /= wide;
        }
    }
    let mut rest = vec![number];
    while let Some(part) = rest.pop_if(|part| *part > 1) {
        if part < u128::from(LAST_TRIAL).pow(2) || is_prime(part, work)? {
            factors.push(part);
        } else {
            let divisor = divisor(part, work)?;
            rest.extend([divisor, part / divisor]);
        }
    }
    Ok(factors)
}

/// For an odd number above the bases.
fn is_prime(number: u128, work: &mut Work) -> Result<bool, Halt> {
    let (even, twos) = (number - 1, (number - 1).trailing_zeros());
    let passes = |base: u128| {
        let first = base.powm(even >> twos, &number);
        let squares = std::iter::successors(Some(first), |power| Some(power.mulm(power, &number)));
        first == 1 || squares.take(twos as usize).any(|power| power == even)
    };
    let is_probable = BASES.into_iter().all(passes);
    if !is_probable || number < STRONG_TEST_BOUND {
        return Ok(is_probable);
    }
    // Lucas: the number is prime if for each prime of n - 1 some base has that prime's whole power
    // in its order.
    for prime in prime_factors(even, work)? {
        let mut base = 2;
        while base.powm(even / prime, &number) == 1 {
            work.spend(STEPS_A_GCD)?;
            base += 1;
        }
        if !passes(base) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A proper divisor of a composite number, by Pollard's rho with Brent's search for the cycle.
fn divisor(number: u128, work: &mut Work) -> Result<u128, Halt> {
    let (mut constant, mut batch) = (1, STEPS_A_GCD);
    loop {
        let (mut walker, mut saved, mut steps, mut common) = (2, 2, 0u64, 1);
        while common == 1 {
            work.spend(1)?;
            let mut product = 1;
            for _ in 0..batch {
                walker = walker.mulm(walker, &number).addm(constant, &number);
                product = product.mulm(u128::abs_diff(walker, saved), &number);
                steps += 1;
                if steps.is_power_of_two() {
                    saved = walker;
                }
            }
            common = number.gcd(&product);
        }
        if common < number {
            return Ok(common);
        }
        // All factors came in one batch.
        (constant, batch) = (constant + 1, (batch / 8).max(1));
    }
}
