//! The values of a one-heap game, heap after heap.

use super::{Sums, mex};
use crate::{Convention, Game, Measure, Memory, Question, QuestionError, State};

/// The values of the heaps 0, 1, 2, ..., computed as far as they are asked for.
pub struct Sequence<'a> {
    question: &'a Question,
    /// The four outcomes of a partizan game are kept apart, as nim-values are.
    measure: Measure,
    values: Vec<u64>,
    options: Vec<u64>,
    /// For positions that are more than a heap: sums under misere play, and heaps with a memory.
    sums: Option<Sums<'a>>,
}

/// The values of the heaps below `count`. A heap 0 that the game lacks counts as one without a move.
pub fn values(question: &Question, count: usize) -> Result<Vec<u64>, QuestionError> {
    let mut sequence = Sequence::new(question)?;
    question.rules.check_moves_to(count.saturating_sub(1) as u64)?;
    Ok((0..count).map(|heap| sequence.value(heap)).collect())
}

impl<'a> Sequence<'a> {
    /// A sequence of which nothing is computed yet.
    pub fn new(question: &'a Question) -> Result<Self, QuestionError> {
        question.check()?;
        let Question { rules, convention, .. } = question;
        let remembers = rules.nature().memory != Memory::Nothing;
        let sums = match convention {
            Convention::Misere => (remembers || rules.splits()).then(|| Sums::misere(rules)),
            _ => remembers.then(|| Sums::normal(rules)),
        };
        let measure = if rules.is_partizan() { Measure::Nim } else { question.measure };
        Ok(Self { question, measure, values: Vec::new(), options: Vec::new(), sums })
    }

    /// The nim-value or the outcome of `heap`, as the question asks.
    pub fn value(&mut self, heap: usize) -> u64 {
        self.first(heap + 1);
        self.measure.of(self.values[heap])
    }

    /// The nim-values of `heap` with each memory that it can have. They decide the later heaps.
    pub(super) fn state(&mut self, heap: usize) -> Vec<u64> {
        let (value, rules) = (self.value(heap), &self.question.rules);
        let Some(sums) = self.sums.as_mut().filter(|_| !rules.is_partizan()) else {
            return vec![value];
        };
        let remembering = |memory| sums.value(&[State { heap: heap as u32, memory }.into()]);
        rules.memories().into_iter().map(remembering).collect()
    }

    fn first(&mut self, count: usize) {
        while self.values.len() < count {
            let value = self.next_value();
            self.values.push(value);
        }
    }

    fn next_value(&mut self) -> u64 {
        let Self { question, values, options, sums, .. } = self;
        let heap = values.len() as u64;
        if let Some(sums) = sums {
            if !question.rules.is_partizan() {
                return sums.value(&[heap]);
            }
            let mut wins =
                |memory| sums.value(&[State { heap: heap as u32, memory }.into()]).min(1);
            return wins(0) + 2 * wins(1);
        }
        options.clear();
        question.rules.options(&heap, |parts| {
            options.push(
                parts
                    .iter()
                    .map(|&part| values[part as usize])
                    .reduce(|a, b| a ^ b)
                    .unwrap_or_else(|| values[0]),
            );
        });
        let passes_zero = || question.rules.largest_move().is_some_and(|largest| largest > heap);
        match &question.convention {
            Convention::Misere if options.is_empty() => return 1,
            Convention::Sink if heap == 0 => return 0,
            Convention::Sink if passes_zero() => options.push(0),
            // Options that are wins, as those before the seed are, change no outcome.
            Convention::Seed(seed) if passes_zero() => {
                let moves = question.rules.intervals().unwrap_or_default();
                let is_move = |taken: &u64| moves.iter().any(|interval| interval.contains(taken));
                let below_zero = (heap + 1..).zip(seed.wins().iter().rev());
                options.extend(
                    below_zero.filter(|(taken, _)| is_move(taken)).map(|(_, &win)| u64::from(win)),
                );
            }
            _ => {}
        }
        mex(options)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Measure, Rules};

    fn question(rules: &str, convention: &str) -> Question {
        Question::new(rules.parse::<Rules>().unwrap()).with_convention(convention.parse().unwrap())
    }

    #[test]
    fn each_convention_starts_as_defined() {
        assert_eq!(values(&question("1,3", "normal"), 5).unwrap(), [0, 1, 0, 1, 0]);
        assert_eq!(values(&question("1,3", "sink"), 5).unwrap(), [0, 1, 2, 1, 0]);
        assert_eq!(values(&question("2,3", "misere"), 7).unwrap(), [1, 1, 0, 0, 2, 1, 1]);
        let seeded = question("1,3", "seed:01").with_measure(Measure::Outcome);
        assert_eq!(values(&seeded, 5).unwrap(), [0, 1, 0, 1, 0]);
        let seeded = question("1,3", "seed:011").with_measure(Measure::Outcome);
        assert_eq!(values(&seeded, 5).unwrap(), [1, 0, 1, 0, 1]);
    }

    #[test]
    fn a_seed_must_fit_its_question() {
        assert_eq!(values(&question("1,3", "seed:0"), 1), Err(QuestionError::SeedNeedsOutcomes));
        let long = question("1,3", "seed:0000").with_measure(Measure::Outcome);
        assert_eq!(values(&long, 1), Err(QuestionError::SeedTooLong { bits: 4, largest: 3 }));
    }
}
