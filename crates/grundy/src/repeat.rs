//! Repeats in a stored sequence. What a repeat proves is for each kind of game to say.

use sprague_core::Periodicity;

/// The least shift d, at most `most`, such that the terms `start..end` equal those d places
/// earlier.
///
/// A rolling hash finds candidates in linear time and constant memory. Each is then checked term by
/// term.
pub(crate) fn least_shift(
    term: impl Fn(usize) -> u64,
    (start, end): (usize, usize),
    most: usize,
) -> Option<usize> {
    const BASE: u64 = 0x9e37_79b9_7f4a_7c15;
    let (mut wanted, mut power) = (0u64, 1u64);
    for index in (start..end).rev() {
        wanted = wanted.wrapping_mul(BASE).wrapping_add(term(index));
        power = power.wrapping_mul(BASE);
    }
    let mut hash = wanted;
    (1..=most.min(start)).find(|&shift| {
        let change = term(start - shift).wrapping_sub(term(end - shift).wrapping_mul(power));
        hash = hash.wrapping_mul(BASE).wrapping_add(change);
        hash == wanted && (start..end).all(|index| term(index) == term(index - shift))
    })
}

/// Walks back from `start`, where `period` is known to hold, to where it begins.
pub(crate) fn least_preperiod(
    term: impl Fn(usize) -> u64,
    start: usize,
    period: usize,
) -> Periodicity {
    let exception = (0..start).rfind(|&index| term(index) != term(index + period));
    Periodicity {
        preperiod: exception.map_or(0, |index| index as u128 + 1),
        period: period as u128,
    }
}

/// The least preperiod and period of a sequence that is known to repeat as `cycle` says.
pub(crate) fn least_within(term: impl Fn(usize) -> u64, cycle: Periodicity) -> Periodicity {
    let (start, period) = (cycle.preperiod as usize, cycle.period as usize);
    let wrapped = |index: usize| term(if index < start + period { index } else { index - period });
    let least = least_shift(wrapped, (start + period, start + 2 * period), period);
    least_preperiod(wrapped, start, least.unwrap_or(period))
}
