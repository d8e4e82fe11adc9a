//! The rule by which saved knowledge only grows.
//!
//! Two records about one game are never chosen between by their age. They are *joined*: a proof
//! outranks any search, and of two searches every limit that was tried is remembered. Joining gives
//! the same result in any order and however often it is repeated. So no order of resuming and
//! merging, at any limits, loses an answer or repeats a search.

use sprague_core::{Answer, Periodicity, Rules};

use crate::schedule::limits::{HUGE_FROM, USUAL_SET_HEAPS, USUAL_STEPS};

/// The limits that an undecided game has been searched to.
///
/// The default limit is kept apart from the numbers, because it cannot be ranked among them: for
/// one game it is 10^12 heaps, for another 10^7 steps, and for a third a few seconds' worth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Effort {
    /// The highest limit that was given as a number.
    pub(crate) highest: Option<u128>,
    pub(crate) had_default: bool,
}

impl Effort {
    /// One search, to this limit or to the default one.
    pub(crate) fn of(limit: Option<u128>) -> Self {
        Self { highest: limit, had_default: limit.is_none() }
    }

    /// Reads the two fields of a journal: `limit`, which is absent for the default limit, and
    /// `also_default`. The first release wrote only `limit`.
    pub(crate) fn from_stored(limit: Option<u128>, also_default: bool) -> Self {
        Self { highest: limit, had_default: limit.is_none() || also_default }
    }

    pub(crate) fn to_stored(self) -> (Option<u128>, bool) {
        (self.highest, self.had_default && self.highest.is_some())
    }

    /// The limits that either of the two has tried.
    pub(crate) fn joined(self, other: Self) -> Self {
        Self {
            highest: self.highest.max(other.highest),
            had_default: self.had_default || other.had_default,
        }
    }

    /// The limits that both have tried.
    pub(crate) fn shared(self, other: Self) -> Self {
        Self {
            highest: self.highest.min(other.highest),
            had_default: self.had_default && other.had_default,
        }
    }

    pub(crate) fn includes(self, other: Self) -> bool {
        self.joined(other) == self
    }

    /// Whether a search to `limit` may get further than all before it.
    pub(crate) fn gains_from(self, limit: Option<u128>, default: DefaultLimit) -> bool {
        let mut tried = self.highest.map(Some).into_iter().chain(self.had_default.then_some(None));
        tried.all(|old| default.reaches_further(limit, old))
    }
}

/// How the default limit compares with a limit that is given as a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DefaultLimit {
    /// It is a known number of heaps, as for a finite set without huge moves.
    Heaps,
    /// It is a number of heaps or of steps, as for a finite set whose moves may be huge.
    HeapsOrSteps,
    /// Some seconds' worth, which may be more or less than any number.
    Unknown,
}

impl DefaultLimit {
    pub(crate) fn of(rules: &Rules) -> Self {
        match rules.largest_move() {
            Some(..=HUGE_FROM) => Self::Heaps,
            Some(_) => Self::HeapsOrSteps,
            None => Self::Unknown,
        }
    }

    fn reaches_further(self, new: Option<u128>, old: Option<u128>) -> bool {
        let is_higher = |default| new.unwrap_or(default) > old.unwrap_or(default);
        match self {
            Self::Heaps => is_higher(USUAL_SET_HEAPS),
            Self::HeapsOrSteps => is_higher(USUAL_SET_HEAPS) || is_higher(USUAL_STEPS),
            Self::Unknown => new.zip(old).map_or(new != old, |(new, old)| new > old),
        }
    }
}

/// All that is known about the period of one game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Knowledge {
    pub(crate) proved: Option<Periodicity>,
    /// The most heaps that a search has looked at without finding it.
    pub(crate) searched: u128,
    pub(crate) effort: Effort,
}

impl Knowledge {
    /// What one search to `limit` has shown.
    pub(crate) fn of(answer: Answer, limit: Option<u128>) -> Self {
        let searched = if let Answer::Undecided { searched } = answer { searched } else { 0 };
        Self { proved: answer.proved(), searched, effort: Effort::of(limit) }
    }

    pub(crate) fn joined(self, other: Self) -> Self {
        Self {
            proved: self.proved.or(other.proved),
            searched: self.searched.max(other.searched),
            effort: self.effort.joined(other.effort),
        }
    }

    pub(crate) fn answer(self) -> Answer {
        self.proved.map_or(Answer::Undecided { searched: self.searched }, Answer::Proved)
    }
}

/// Ever higher limits, to be tried in turn. They are for a game that was once decided, but whose
/// answer has been lost together with the limit that it took.
pub(crate) fn rising_limits() -> impl Iterator<Item = u128> {
    (10..64).step_by(2).map(|bits| 1 << bits)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_limit_is_tried_twice_in_whatever_order_they_come() {
        let limits = [Some(3_000_000_000), None, Some(100), Some(3_000_000_000), None];
        let mut effort = Effort::default();
        let tried = limits.map(|limit| {
            let gains = effort.gains_from(limit, DefaultLimit::Unknown);
            let (highest, also_default) = effort.joined(Effort::of(limit)).to_stored();
            effort = Effort::from_stored(highest, also_default);
            gains
        });
        assert_eq!(tried, [true, true, false, false, false]);
    }
}
