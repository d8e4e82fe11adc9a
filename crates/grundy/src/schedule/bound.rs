//! What a limit counts, and where a search ends.

use crate::SolveError;

/// What [the limit](crate::Settings::limit) counts for a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// Heaps, from 0 on.
    Heap,
    /// For a set with a move above 2^20: runs of equal values, or as much other work.
    Step,
    /// The sums of heaps that a misere search visits.
    Position,
}

impl Unit {
    /// `heap`, `step` or `position`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Heap => "heap",
            Self::Step => "step",
            Self::Position => "position",
        }
    }
}

/// How far a search goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bound {
    /// What the other two count.
    pub unit: Unit,
    /// The limit that holds. It is `None` where the default is some seconds' work instead.
    pub limit: Option<u128>,
    /// No limit takes the search further.
    pub most: u128,
}

impl Bound {
    pub(super) fn new(unit: Unit, limit: Option<u128>, most: u128) -> Self {
        Self { unit, limit: limit.map(|limit| limit.min(most)), most }
    }

    /// Refuses a `limit` that is higher than the search can go.
    pub fn check(self, limit: Option<u128>) -> Result<(), SolveError> {
        let Self { unit, most, .. } = self;
        if limit.is_none_or(|limit| limit <= most) {
            return Ok(());
        }
        Err(SolveError::TooLarge(format!(
            "a search of this game takes {most} {}s at most, so the limit can be no higher",
            unit.name()
        )))
    }

    /// That of a misere search under `limit`.
    pub fn of_misere_search(limit: Option<u128>) -> Self {
        let positions = super::limits::positions(limit).into();
        Self::new(Unit::Position, Some(positions), super::limits::MOST_POSITIONS)
    }
}
