//! Periods of finite subtraction games, found from the plain sequence.
//!
//! From heap max(S) on, under every convention, a value depends only on the max(S) values before
//! it. So two equal windows of that many heaps prove a period.

use super::Sequence;
use crate::{Answer, Convention, Measure, Periodicity, Question, QuestionError, SubtractionSet};

/// The least preperiod and period of `set`, if its first `limit` heaps prove them.
pub fn period(
    set: &SubtractionSet,
    convention: &Convention,
    measure: Measure,
    limit: usize,
) -> Result<Answer, QuestionError> {
    let question =
        Question::new(set.clone()).with_convention(convention.clone()).with_measure(measure);
    let mut sequence = Sequence::new(&question)?;
    let window = usize::try_from(set.largest()).unwrap_or(usize::MAX);
    let mut heaps = window;
    while heaps < limit {
        heaps = heaps.saturating_mul(2).min(limit);
        if let Some(found) = proved_by(&mut sequence, heaps, window) {
            return Ok(Answer::Proved(found));
        }
    }
    Ok(Answer::Undecided { searched: limit as u128 })
}

/// The least preperiod and period, if the last window of this many `heaps` occurs earlier.
fn proved_by(sequence: &mut Sequence, heaps: usize, window: usize) -> Option<Periodicity> {
    let last = heaps - window;
    let period = (1..=last).find(|p| repeats(sequence, last - p, *p, window))?;
    Some(least_preperiod(sequence, last - period, period))
}

fn repeats(sequence: &mut Sequence, start: usize, shift: usize, window: usize) -> bool {
    (start..start + window).all(|heap| sequence.value(heap) == sequence.value(heap + shift))
}

/// Walks back from `start`, where `period` is known to hold.
fn least_preperiod(sequence: &mut Sequence, start: usize, period: usize) -> Periodicity {
    let exception = (0..start).rfind(|&heap| sequence.value(heap) != sequence.value(heap + period));
    Periodicity { preperiod: exception.map_or(0, |heap| heap as u128 + 1), period: period as u128 }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn least(set: &str, convention: &str, measure: Measure) -> (u128, u128) {
        let answer = period(&set.parse().unwrap(), &convention.parse().unwrap(), measure, 10_000);
        let found = answer.unwrap().proved().unwrap();
        (found.preperiod, found.period)
    }

    #[test]
    fn known_periods() {
        assert_eq!(least("2,5,7", "normal", Measure::Nim), (0, 22));
        assert_eq!(least("2,4,7", "normal", Measure::Nim), (8, 3));
        assert_eq!(least("2,4,7", "normal", Measure::Outcome), (4, 3));
        assert_eq!(least("2,3,6,7,9", "normal", Measure::Nim).0, 12);
        assert_eq!(least("1,3", "sink", Measure::Nim).0, 3);
        assert_eq!(least("2,6", "sink", Measure::Nim).0, 5);
    }

    #[test]
    fn a_proof_takes_preperiod_plus_period_plus_largest_move() {
        let search =
            |limit| period(&"2,4,7".parse().unwrap(), &Convention::Normal, Measure::Nim, limit);
        assert_eq!(search(17), Ok(Answer::Undecided { searched: 17 }));
        assert!(search(18).unwrap().proved().is_some());
    }
}
