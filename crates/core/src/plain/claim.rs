//! Rechecking the claimed preperiod and period of a finite subtraction game, in constant memory.
//!
//! The window at the preperiod must first return after exactly the period, and the heap before it
//! must not return. That takes preperiod + period heaps, and holds three windows at most.

use super::Sequence;
use super::window::Window;
use crate::{
    Cancelled, Convention, Measure, Periodicity, Progress, Question, QuestionError, SubtractionSet,
};

/// After a false claim, or one out of reach, the true figures are sought within this many heaps...
const BRIEF_SEARCH: u64 = 1 << 20;
/// ... if the largest move is at most this.
const BRIEF_LARGEST_MOVE: u64 = 1 << 13;

/// What the plain solver says about a claimed preperiod and period.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Both are right, and the least.
    Right,
    /// The claim is false, and these are the true figures.
    Wrong(Periodicity),
    /// The claim is false: this heap, past the preperiod, differs from the one a period later.
    Breaks(u128),
    /// Deciding would take more heaps than the limit allows, or the work was cancelled.
    BeyondReach,
}

/// Rechecks that `set` has exactly this least period, and this least preperiod if one is claimed,
/// looking at the first `limit` heaps at most. It takes up to 32 bytes for each heap of max(S).
pub fn check_claim(
    set: &SubtractionSet,
    (convention, measure): (&Convention, Measure),
    claim: (Option<u128>, u128),
    limit: usize,
    progress: &dyn Progress,
) -> Result<Verdict, QuestionError> {
    let question =
        Question::new(set.clone()).with_convention(convention.clone()).with_measure(measure);
    let sequence = Sequence::new(&question)?;
    // No window starts later than this.
    let Some(last_start) = (limit as u64).checked_sub(set.largest()) else {
        return Ok(Verdict::BeyondReach);
    };
    let brief = if set.largest() > BRIEF_LARGEST_MOVE { 0 } else { BRIEF_SEARCH.min(last_start) };
    let is_in_reach = claim.0.unwrap_or(0).saturating_add(claim.1) <= last_start.into();
    if !is_in_reach && brief == 0 {
        return Ok(Verdict::BeyondReach);
    }
    let verdict = Window::first(set.moves(), (sequence, measure), progress).and_then(|first| {
        let fallback = match claim {
            (Some(preperiod), period @ 1..) if is_in_reach => {
                match check_both(&first, preperiod as u64, period as u64)? {
                    broken @ Verdict::Breaks(_) => broken,
                    verdict => return Ok(verdict),
                }
            }
            (None, period @ 1..) if is_in_reach => {
                return check_period(&first, period as u64, last_start);
            }
            _ => Verdict::BeyondReach,
        };
        // A mistyped figure can be out of reach although the true one is not.
        let Some(period) = least_period(&first, set.largest(), brief)? else { return Ok(fallback) };
        with_preperiod(&first, period).map(Verdict::Wrong)
    });
    Ok(verdict.unwrap_or(Verdict::BeyondReach))
}

fn check_both(first: &Window, preperiod: u64, period: u64) -> Result<Verdict, Cancelled> {
    let mut walker = first.clone();
    walker.walk(preperiod, |_| false)?;
    let settled = walker.clone();
    if !walker.walk(period, |window| window.equals(&settled))? {
        let heap = settled.first_difference(&walker).unwrap_or(preperiod);
        return Ok(Verdict::Breaks(heap.into()));
    }
    let least = walker.start - preperiod;
    let is_least = preperiod == 0 || settled.value(preperiod - 1) != walker.value(walker.start - 1);
    if is_least && least == period {
        return Ok(Verdict::Right);
    }
    drop((walker, settled));
    with_preperiod(first, least).map(Verdict::Wrong)
}

fn check_period(first: &Window, period: u64, last_start: u64) -> Result<Verdict, Cancelled> {
    Ok(match least_period(first, period, last_start)? {
        Some(least) if least == period => Verdict::Right,
        Some(least) => Verdict::Wrong(with_preperiod(first, least)?),
        None => Verdict::BeyondReach,
    })
}

/// The least period, by waiting for the return of a window, and then of a later one.
///
/// The first wait lasts for the `expected` period. The windows are taken further and further out,
/// and once they are further out than that, the waits grow with them (Brent's method).
fn least_period(first: &Window, expected: u64, last_start: u64) -> Result<Option<u64>, Cancelled> {
    let mut walker = first.clone();
    // Most preperiods are a few windows long, and passing them costs little beside a long period.
    let mut lead = (expected / 8).min(last_start.saturating_sub(expected));
    while walker.start < last_start {
        walker.walk(std::mem::take(&mut lead), |_| false)?;
        let (saved, wait) = (walker.clone(), expected.max(walker.start));
        if walker.walk(wait.min(last_start - saved.start), |window| window.equals(&saved))? {
            return Ok(Some(walker.start - saved.start));
        }
    }
    Ok(None)
}

/// Moves two windows a true `period` apart until they agree.
fn with_preperiod(first: &Window, period: u64) -> Result<Periodicity, Cancelled> {
    let (mut behind, mut ahead) = (first.clone(), first.clone());
    ahead.walk(period, |_| false)?;
    if !ahead.equals(&behind) {
        ahead.walk(u64::MAX, |ahead| {
            behind.step();
            ahead.equals(&behind)
        })?;
    }
    Ok(Periodicity { preperiod: behind.start.into(), period: period.into() })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Silent, plain};

    fn verdict(set: &str, claim: (Option<u128>, u128), limit: usize) -> Verdict {
        let asked = (&Convention::Normal, Measure::Nim);
        check_claim(&set.parse().unwrap(), asked, claim, limit, &Silent).unwrap()
    }

    #[test]
    fn the_window_agrees_with_the_whole_sequence() {
        let sets = ["2,4,7", "1", "3,11,15", "2,3,6,7,9", "8,21,51", "1..70,90", "5..80,100,131"];
        let conventions = ["normal", "misere", "sink", "seed:0"];
        for (set, convention) in sets.iter().flat_map(|set| conventions.map(|name| (set, name))) {
            let (set, convention) = (set.parse().unwrap(), convention.parse().unwrap());
            for measure in [Measure::Nim, Measure::Outcome] {
                let Ok(truth) = plain::period(&set, &convention, measure, 1 << 16) else {
                    continue;
                };
                let truth @ Periodicity { preperiod: q, period: p } = truth.proved().unwrap();
                let check = |claim| {
                    check_claim(&set, (&convention, measure), claim, 1 << 18, &Silent).unwrap()
                };
                assert_eq!([(Some(q), p), (None, p)].map(check), [Verdict::Right; 2], "{set}");
                let too_early = (Some(q.wrapping_sub(1)), p);
                let others = [(Some(q + 1), p), (Some(q), 2 * p), (None, 3 * p), (None, p + 1)];
                for claim in others.into_iter().chain([too_early, (Some(q), 0), (None, 1 << 40)]) {
                    assert_eq!(check(claim), Verdict::Wrong(truth), "{set} {convention} {claim:?}");
                }
            }
        }
    }

    #[test]
    fn a_claim_takes_preperiod_plus_period_plus_largest_move() {
        assert_eq!(verdict("2,4,7", (Some(8), 3), 18), Verdict::Right);
        assert_eq!(verdict("2,4,7", (Some(8), 3), 17), Verdict::BeyondReach);
    }

    #[test]
    fn a_break_is_named_where_the_truth_is_not_sought() {
        assert_eq!(verdict("10000", (Some(0), 19_999), 1 << 20), Verdict::Breaks(0));
    }

    #[test]
    fn a_long_check_can_be_cancelled() {
        struct Stop;
        impl Progress for Stop {
            fn advance(&self, _work: u64) -> Result<(), Cancelled> {
                Err(Cancelled)
            }
        }
        let (set, claim) = ("2,4,7".parse().unwrap(), (Some(1 << 50), 3));
        let found = check_claim(&set, (&Convention::Normal, Measure::Nim), claim, 1 << 60, &Stop);
        assert_eq!(found, Ok(Verdict::BeyondReach));
    }
}
