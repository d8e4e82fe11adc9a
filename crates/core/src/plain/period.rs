//! Periods of finite subtraction games, found and rechecked from the plain sequence.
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

/// The least preperiod and period, if the last window of so many `heaps` occurs earlier.
fn proved_by(sequence: &mut Sequence, heaps: usize, window: usize) -> Option<Periodicity> {
    let last = heaps - window;
    let period = (1..=last).find(|p| repeats(sequence, last - p, *p, window))?;
    Some(least_preperiod(sequence, last - period, period))
}

/// What the plain solver says about a claimed preperiod and period.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Both are right, and the least.
    Right,
    /// The claim is false, and these are the true figures.
    Wrong(Periodicity),
    /// The claim is false: this heap, past the preperiod, differs from the one a period later.
    Breaks(u128),
    /// Deciding would take more heaps than the limit allows.
    BeyondReach,
}

/// Rechecks that `set` has exactly this least period, and this least preperiod if one is claimed,
/// computing at most `limit` heaps.
pub fn check_claim(
    set: &SubtractionSet,
    convention: &Convention,
    measure: Measure,
    (preperiod, claimed_period): (Option<u128>, u128),
    limit: usize,
) -> Result<Verdict, QuestionError> {
    let question =
        Question::new(set.clone()).with_convention(convention.clone()).with_measure(measure);
    let mut sequence = Sequence::new(&question)?;
    let needed = [preperiod.unwrap_or(0), claimed_period, set.largest().into()];
    if needed.into_iter().fold(0, u128::saturating_add) > limit as u128 {
        return Ok(Verdict::BeyondReach);
    }
    if claimed_period == 0 {
        let truth = period(set, convention, measure, limit)?.proved();
        return Ok(truth.map_or(Verdict::BeyondReach, Verdict::Wrong));
    }
    let (multiple, window) = (claimed_period as usize, set.largest() as usize);
    let (mut start, last_start) = (preperiod.unwrap_or(0) as usize, limit - multiple - window);
    // Without a preperiod the period is tried further and further out. Looking for another period
    // costs far more, so that is done only now and then.
    let mut next_search = (multiple + window).saturating_mul(16);
    while let Some(heap) = first_difference(&mut sequence, start, multiple, window) {
        if preperiod.is_some() {
            return Ok(Verdict::Breaks(heap as u128));
        }
        if start >= next_search.min(last_start) {
            match proved_by(&mut sequence, start + multiple + window, window) {
                Some(truth) => return Ok(Verdict::Wrong(truth)),
                None if start == last_start => return Ok(Verdict::BeyondReach),
                None => next_search = start.saturating_mul(8),
            }
        }
        start = (heap + 1 + start / 16).min(last_start);
    }
    // The least period divides every period.
    let least = (1..multiple)
        .find(|&p| multiple.is_multiple_of(p) && repeats(&mut sequence, start, p, window))
        .unwrap_or(multiple);
    let truth = least_preperiod(&mut sequence, start, least);
    let right = truth.period == claimed_period && preperiod.is_none_or(|q| q == truth.preperiod);
    Ok(if right { Verdict::Right } else { Verdict::Wrong(truth) })
}

fn first_difference(
    sequence: &mut Sequence,
    start: usize,
    shift: usize,
    window: usize,
) -> Option<usize> {
    (start..start + window).find(|&heap| sequence.value(heap) != sequence.value(heap + shift))
}

fn repeats(sequence: &mut Sequence, start: usize, shift: usize, window: usize) -> bool {
    first_difference(sequence, start, shift, window).is_none()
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

    #[test]
    fn claims_must_be_true_and_least() {
        let set = "2,4,7".parse().unwrap();
        let check =
            |q, p| check_claim(&set, &Convention::Normal, Measure::Nim, (q, p), 1000).unwrap();
        let wrong = Verdict::Wrong(Periodicity { preperiod: 8, period: 3 });
        assert_eq!([check(Some(8), 3), check(None, 3)], [Verdict::Right; 2]);
        assert_eq!(
            [
                check(Some(9), 3),
                check(Some(8), 6),
                check(None, 6),
                check(None, 4),
                check(Some(8), 0)
            ],
            [wrong; 5]
        );
        assert_eq!(check(Some(7), 3), Verdict::Breaks(7));
        assert_eq!(check(Some(8), 3000), Verdict::BeyondReach);
    }
}
