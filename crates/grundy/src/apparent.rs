//! Periods that are seen but not proved.

use sprague_core::{Periodicity, Progress, Question, Rules};

use crate::repeat::{least_preperiod, least_shift};
use crate::{SolveError, Solver};

/// How many heaps are looked at, unless a limit is given.
const DEFAULT_HEAPS: u128 = 1 << 18;
/// A misere search of a game that splits gets little further.
const SEARCHED_HEAPS: u128 = 32;

/// What the first heaps of a game show. It proves nothing: subtract-a-factorial seems to have the
/// period 25 until heap 5050.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Appearance {
    /// How many heaps were looked at.
    pub heaps: u128,
    /// The least period that the last half of them show at least four times, and where it starts.
    pub periodicity: Option<Periodicity>,
}

impl Solver {
    /// Looks for a repeat among as many heaps as the limit allows, by default 2^18.
    pub fn appearance(
        &mut self,
        question: &Question,
        progress: &dyn Progress,
    ) -> Result<Appearance, SolveError> {
        let limit = self.settings().limit;
        let heaps = match &question.rules {
            rules if rules.splits() && question.convention == sprague_core::Convention::Misere => {
                SEARCHED_HEAPS
            }
            Rules::Infinite(set) => limit
                .unwrap_or(DEFAULT_HEAPS)
                .min(set.known_to().map_or(u128::MAX, |last| u128::from(last) + 1)),
            _ => limit.unwrap_or(DEFAULT_HEAPS),
        };
        let (heaps, first) = (heaps.min(1 << 29), u128::from(question.rules.first_heap()));
        let sequence =
            match self.sequence(question, first..=first + heaps.saturating_sub(1), progress) {
                Err(SolveError::BeyondLimit { .. }) => {
                    return Ok(Appearance { heaps: 0, periodicity: None });
                }
                sequence => sequence?,
            };
        let (term, length) = (|index: usize| sequence.value(first + index as u128), heaps as usize);
        let periodicity = least_shift(term, (length / 2, length), length / 8).map(|period| {
            let seen = least_preperiod(term, length / 2 - period, period);
            Periodicity { preperiod: seen.preperiod + first, ..seen }
        });
        Ok(Appearance { heaps, periodicity })
    }
}
