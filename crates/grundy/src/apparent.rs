//! Periods that are seen but not proved.

use serde::Serialize;
use sprague_core::{Periodicity, Progress, Question, Rules};

use crate::repeat::{least_preperiod, least_shift};
use crate::schedule::{is_searched, is_stepwise, reach};
use crate::{SolveError, Solver};

/// What the first heaps of a game show. It proves nothing: subtract-a-factorial seems to have the
/// period 25 until heap 5050.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Appearance {
    /// How many heaps were looked at.
    pub heaps: u128,
    /// The least period that repeats at least four times in the later half of those heaps, and the
    /// heap at which it starts.
    pub periodicity: Option<Periodicity>,
    /// The same for values that seem to rise by a fixed amount in each period.
    pub rise: Option<Rise>,
}

/// G(n + period) = G(n) + saltus from the preperiod on, with a positive saltus.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Rise {
    /// The first heap.
    pub preperiod: u128,
    /// The least period.
    pub period: u128,
    /// What each period adds.
    pub saltus: u64,
}

impl Solver {
    /// Looks for a repeat among as many heaps as the limit allows, by default the
    /// [usual](Self::usual_heaps) number.
    pub fn appearance(
        &mut self,
        question: &Question,
        progress: &dyn Progress,
    ) -> Result<Appearance, SolveError> {
        let usual = Self::usual_heaps(question);
        let asked = self.settings().limit.unwrap_or(usual);
        let heaps = match &question.rules {
            _ if is_searched(question) => usual,
            Rules::Infinite(set) => {
                asked.min(set.known_to().map_or(asked, |last| u128::from(last) + 1))
            }
            rules if is_stepwise(rules) => asked.min(reach(question).most),
            _ => asked,
        };
        if heaps > 1 << 29 {
            let cause =
                "an apparent period is sought in 2^29 heaps at most, so the limit can be no higher";
            return Err(SolveError::TooLarge(cause.into()));
        }
        let first = u128::from(question.rules.first_heap());
        let sequence =
            match self.sequence(question, first..=first + heaps.saturating_sub(1), progress) {
                Err(SolveError::BeyondLimit { .. }) => {
                    return Ok(Appearance { heaps: 0, periodicity: None, rise: None });
                }
                sequence => sequence?,
            };
        let (term, length) = (|index: usize| sequence.value(first + index as u128), heaps as usize);
        let periodicity = seen_period(term, length)
            .map(|seen| Periodicity { preperiod: seen.preperiod + first, ..seen });
        let may_rise = periodicity.is_none() && question.rules.nature().may_rise;
        let step = |index: usize| term(index + 1).wrapping_sub(term(index));
        let steps = may_rise.then(|| seen_period(step, length.saturating_sub(1))).flatten();
        let rise = steps.and_then(|Periodicity { preperiod, period }| {
            let saltus =
                term((preperiod + period) as usize).checked_sub(term(preperiod as usize))?;
            (saltus > 0).then_some(Rise { preperiod: preperiod + first, period, saltus })
        });
        Ok(Appearance { heaps, periodicity, rise })
    }
}

fn seen_period(term: impl Fn(usize) -> u64, length: usize) -> Option<Periodicity> {
    let period = least_shift(&term, (length / 2, length), length / 8)?;
    Some(least_preperiod(&term, length / 2 - period, period))
}
