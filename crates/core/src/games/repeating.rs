//! Sequences of values that are proved to repeat.

use crate::Periodicity;

/// The odd multiplier of the rolling hash.
const MULTIPLIER: u64 = 0x9e3779b97f4a7c15;

/// An endless sequence of values, held as its least preperiod and one least period.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repeating {
    values: Vec<u16>,
    preperiod: usize,
}

impl Repeating {
    /// The sequence that starts with `values` and then repeats those from `start` on.
    ///
    /// # Panics
    /// If there is no value from `start` on.
    pub fn new(mut values: Vec<u16>, start: usize) -> Self {
        let cycle = &values[start..];
        assert!(!cycle.is_empty(), "a period has at least one value");
        let (mut period, mut rest, mut factor) = (cycle.len(), cycle.len(), 2);
        while rest > 1 {
            if factor * factor > rest {
                factor = rest;
            }
            if rest.is_multiple_of(factor) {
                rest /= factor;
                let shorter = period / factor;
                if cycle[shorter..period] == cycle[..period - shorter] {
                    period = shorter;
                }
            } else {
                factor += 1;
            }
        }
        let irregular = (0..start).rfind(|&index| values[index] != values[index + period]);
        let preperiod = irregular.map_or(0, |index| index + 1);
        values.truncate(preperiod + period);
        values.shrink_to_fit();
        Self { values, preperiod }
    }

    /// Lets `extend` add to `values` until their last `window` come again, by Brent's method, and
    /// returns where the earlier copy ended. It gives up when `extend` returns `false`.
    ///
    /// If what each call adds depends on the last `window` values alone, then the values from that
    /// place on are a period.
    ///
    /// # Panics
    /// If there are fewer than `window` values at first.
    pub fn search<E>(
        values: &mut Vec<u16>,
        window: usize,
        mut extend: impl FnMut(&mut Vec<u16>) -> Result<bool, E>,
    ) -> Result<Option<usize>, E> {
        let weight = (0..window).fold(1u64, |weight, _| weight.wrapping_mul(MULTIPLIER));
        let last = &values[values.len() - window..];
        let roll = |hash: u64, value: u16| hash.wrapping_mul(MULTIPLIER).wrapping_add(value.into());
        let mut hash = last.iter().copied().fold(0, roll);
        let (mut saved, mut saved_hash) = (values.len(), hash);
        for calls in 1u64.. {
            let before = values.len();
            if !extend(values)? {
                break;
            }
            for (&new, &old) in values[before..].iter().zip(&values[before - window..]) {
                hash = roll(hash, new).wrapping_sub(weight.wrapping_mul(old.into()));
            }
            if hash == saved_hash && values.ends_with(&values[saved - window..saved]) {
                return Ok(Some(saved));
            }
            if calls.is_power_of_two() {
                (saved, saved_hash) = (values.len(), hash);
            }
        }
        Ok(None)
    }

    /// The least preperiod and period.
    pub fn periodicity(&self) -> Periodicity {
        Periodicity { preperiod: self.preperiod as u128, period: self.cycle().len() as u128 }
    }

    /// The values before the first period.
    pub fn prefix(&self) -> &[u16] {
        &self.values[..self.preperiod]
    }

    /// The values of one period.
    pub fn cycle(&self) -> &[u16] {
        &self.values[self.preperiod..]
    }

    /// The values from `index` on, without end.
    pub fn values_from(&self, index: usize) -> impl Iterator<Item = u16> + Clone {
        let mut next = self.periodicity().reduce(index as u128) as usize;
        std::iter::repeat_with(move || {
            let value = self.values[next];
            next = if next + 1 == self.values.len() { self.preperiod } else { next + 1 };
            value
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_period_and_the_preperiod_are_the_least() {
        let repeating = Repeating::new([&[5, 2][..], &[0, 1, 2].repeat(13)].concat(), 5);
        assert_eq!((repeating.prefix(), repeating.cycle()), (&[5][..], &[2, 0, 1][..]));
        assert_eq!(repeating.values_from(3000).take(4).collect::<Vec<_>>(), [1, 2, 0, 1]);
    }

    #[test]
    fn the_search_finds_the_period_of_the_last_digits_of_fibonacci_numbers() {
        let mut digits = vec![0, 1];
        let start = Repeating::search(&mut digits, 2, |digits| {
            digits.push(digits.iter().rev().take(2).sum::<u16>() % 10);
            Ok::<_, ()>(true)
        });
        let found = Repeating::new(digits, start.unwrap().unwrap()).periodicity();
        assert_eq!(found, Periodicity { preperiod: 0, period: 60 });
    }
}
