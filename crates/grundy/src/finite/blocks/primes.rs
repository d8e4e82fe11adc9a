//! The prime factors of a period, each of them proved prime.

use num_integer::Integer;
use num_modular::{ModularCoreOps, ModularPow};

use super::work::{Halt, Work};

/// Trial division alone factors the periods of moves up to 2^19.
const LAST_TRIAL: u32 = 1 << 10;
/// Pollard's method takes one gcd for this many steps.
const STEPS_A_GCD: u64 = 64;

/// The prime factors of `number`, each as often as it divides it, in no particular order.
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

/// Whether an odd number is proved prime.
///
/// For a Carmichael number above 2^64 no base may settle the question, so the search for a base is
/// bounded, and then answers no. That is safe: a number is treated as composite only once a divisor
/// of it has been found.
fn is_prime(number: u128, work: &mut Work) -> Result<bool, Halt> {
    if let Ok(narrow) = u64::try_from(number) {
        return Ok(primal_check::miller_rabin(narrow));
    }
    // Fermat's test refutes nearly every composite number before n - 1 has to be factored.
    let even = number - 1;
    let passes = |base: u128| base.powm(even, &number) == 1;
    if !passes(2) || !passes(3) {
        return Ok(false);
    }
    // Lucas's test: n is prime if, for each prime that divides n - 1, some base has an order that
    // is divisible by the full power of that prime in n - 1.
    for prime in prime_factors(even, work)? {
        let mut base = 2;
        while base.powm(even / prime, &number) == 1 {
            work.spend(STEPS_A_GCD)?;
            base += 1;
            if base > LAST_TRIAL.into() {
                return Ok(false);
            }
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
        // The gcd was the whole number, so try again with fewer steps between gcds.
        (constant, batch) = (constant + 1, (batch / 8).max(1));
    }
}
