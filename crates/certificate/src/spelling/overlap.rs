//! Testing the rule of the game on some heaps where words lie against each other.

use std::collections::BTreeSet;

use dashu_int::IBig;
use num_integer::Integer;
use smallvec::SmallVec;

use super::region::COMPARISON;
use crate::fault::{Budget, Fault};
use crate::polynomial::Polynomial;
use crate::rule::Rule;

/// The most ways in which the words of some blocks may lie against each other.
const MOST_PHASES: usize = 1 << 16;

/// For each letter, a bit at the place of its value. The letter of the heaps below 0 has none.
const BITS: [u64; 256] = {
    let (mut bits, mut value) = ([0; 256], 0);
    while value < 36 {
        bits[b"0123456789abcdefghijklmnopqrstuvwxyz"[value] as usize] = 1 << value;
        value += 1;
    }
    bits
};
/// So many heaps are tested at a time.
const CHUNK: usize = 32;

/// For each word of an overlap, the place in it at which some heap stands.
pub(super) type Phase = SmallVec<[usize; 8]>;

#[derive(Default)]
pub(super) struct Overlap<'a> {
    /// The first gives the values of some heaps, and the others those of their options.
    pub(super) words: SmallVec<[&'a [u8]; 8]>,
}

impl Overlap<'_> {
    /// Whether the rule holds for so many `heaps`, of which the first has this `phase`.
    pub(super) fn obeys(
        &self,
        rule: Rule,
        phase: &[usize],
        heaps: usize,
        budget: &Budget,
    ) -> Result<bool, Fault> {
        let mut heaps = self.period_up_to(heaps);
        budget.spend(heaps.saturating_mul(self.words.len()) / 2)?;
        let mut phase = Phase::from_slice(phase);
        while heaps > 0 {
            let count = heaps.min(CHUNK);
            let (mut own, mut seen) = ([0; CHUNK], [0; CHUNK]);
            mark(&mut own[..count], self.words[0], &mut phase[0]);
            for (word, place) in self.words.iter().zip(&mut phase).skip(1) {
                mark(&mut seen[..count], word, place);
            }
            if own[..count].iter().zip(seen).any(|(&own, seen)| own != 1 << rule.value(seen)) {
                return Ok(false);
            }
            heaps -= count;
        }
        Ok(true)
    }

    /// The common period of the words, but no more than `most`.
    fn period_up_to(&self, most: usize) -> usize {
        let mut period: usize = 1;
        for size in self.words.iter().map(|word| word.len()) {
            if size >= most {
                return most;
            }
            if size > 1 && !period.is_multiple_of(size) {
                period = period.saturating_mul(size / size.gcd(&period));
            }
        }
        period.min(most)
    }

    /// Every phase that a heap may have, given by how much it lies after a start of each word.
    pub(super) fn phases(
        &self,
        offsets: &[Polynomial],
        budget: &Budget,
    ) -> Result<BTreeSet<Phase>, Fault> {
        let words = &self.words;
        let reduced = |number: &dyn Fn(&Polynomial) -> &IBig| -> Phase {
            let in_word = |(offset, word): (_, &&[u8])| {
                let size = word.len() as i64;
                (number(offset) % size).rem_euclid(size) as usize
            };
            offsets.iter().zip(words).map(in_word).collect()
        };
        let turns: BTreeSet<_> = (offsets.iter().flat_map(Polynomial::slopes))
            .map(|&(monomial, _)| reduced(&|offset| offset.coefficient(monomial)))
            .collect();
        let (mut phases, mut unseen) = (BTreeSet::new(), vec![reduced(&Polynomial::at_zero)]);
        while let Some(phase) = unseen.pop() {
            budget.spend(COMPARISON)?;
            if phases.len() > MOST_PHASES {
                return Err(Fault::TooLong);
            }
            if phases.insert(phase.clone()) {
                unseen.extend(turns.iter().map(|turn| {
                    (0..words.len()).map(|i| (phase[i] + turn[i]) % words[i].len()).collect()
                }));
            }
        }
        Ok(phases)
    }
}

/// Gives each of the `heaps` the bit of its letter in the repeats of `word`, from a `place` on.
fn mark(heaps: &mut [u64], word: &[u8], place: &mut usize) {
    for bits in heaps {
        *bits |= BITS[usize::from(word[*place])];
        *place = if *place + 1 == word.len() { 0 } else { *place + 1 };
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use sprague_core::{Convention, Measure, Silent};

    use super::*;
    use crate::spelling::passages::NOWHERE;

    fn letter(value: u32) -> u8 {
        char::from_digit(value, 36).unwrap() as u8
    }

    fn random_word(rng: &mut Rng, values: u32) -> Vec<u8> {
        match rng.u8(..8) {
            0 => NOWHERE.to_vec(),
            kind => {
                let size = rng.usize(1..=[1, 5, 3 * CHUNK][usize::from(kind % 3)]);
                (0..size).map(|_| letter(rng.u32(..values))).collect()
            }
        }
    }

    #[test]
    fn the_rule_is_tested_on_just_the_given_heaps() {
        let (rng, mut highest) = (&mut Rng::with_seed(1), 0);
        for _ in 0..2000 {
            let measure = [Measure::Nim, Measure::Outcome][rng.usize(..2)];
            let convention = &[Convention::Normal, Convention::Misere][rng.usize(..2)];
            let rule = Rule::new(measure, convention).unwrap();
            // The constant words come in any order, and make high values likely.
            let constants = if rng.bool() { 0 } else { rng.u32(..32) };
            let mut options: Vec<_> = (0..constants).map(|x| vec![letter(x)]).collect();
            options.extend((0..rng.usize(1..4)).map(|_| random_word(rng, constants + 3)));
            rng.shuffle(&mut options);
            let places: Vec<_> = options.iter().map(|word| rng.usize(..word.len())).collect();
            let value_at = |heap: usize| {
                let letters = options.iter().zip(&places).map(|(x, y)| x[(y + heap) % x.len()]);
                let values = letters.filter_map(|letter| char::from(letter).to_digit(36));
                rule.value(values.fold(0, |seen, value| seen | 1 << value))
            };
            let mut values: Vec<_> = (0..rng.usize(1..5 * CHUNK)).map(value_at).collect();
            highest = highest.max(values[0]);
            let (wrong, heaps) = (rng.usize(..values.len()), rng.usize(0..=values.len()));
            values[wrong] = (values[wrong] + rng.u32(1..36)) % 36;
            let own: Vec<_> = values.iter().copied().map(letter).collect();

            let words = [&own].into_iter().chain(&options).map(Vec::as_slice).collect();
            let (phase, budget) = ([&[0], &places[..]].concat(), Budget::new(u64::MAX, &Silent));
            assert_eq!(Overlap { words }.obeys(rule, &phase, heaps, &budget), Ok(heaps <= wrong));
        }
        assert!(highest > 30, "{highest}");
    }
}
