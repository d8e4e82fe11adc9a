//! The results that solvers share.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The least preperiod and the least period of a sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Periodicity {
    /// The least q with G(n + period) = G(n) for all n >= q. Heaps count from 0.
    pub preperiod: u128,
    /// The least period.
    pub period: u128,
}

impl Periodicity {
    /// The least heap that stands at the same place in the sequence's cycle as `heap`.
    pub fn reduce(&self, heap: u128) -> u128 {
        match heap.checked_sub(self.preperiod).and_then(|past| past.checked_rem(self.period)) {
            Some(offset) => self.preperiod + offset,
            None => heap,
        }
    }
}

/// What a search for a period found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The sequence is periodic, by a proof.
    Proved(Periodicity),
    /// The search reached its limit without a proof.
    Undecided {
        /// How many heaps were searched.
        searched: u128,
    },
}

impl Answer {
    /// The preperiod and period, if proved.
    pub fn proved(&self) -> Option<Periodicity> {
        match self {
            Self::Proved(periodicity) => Some(*periodicity),
            Self::Undecided { .. } => None,
        }
    }

    /// `proved` or `undecided`.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Proved(_) => "proved",
            Self::Undecided { .. } => "undecided",
        }
    }
}

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    /// The player who moves first.
    First,
    /// The other player.
    Second,
}

impl Player {
    /// The winner of a game, given whether the player to move wins it.
    pub fn winner(mover_wins: bool) -> Self {
        if mover_wins { Self::First } else { Self::Second }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::First => "first",
            Self::Second => "second",
        })
    }
}
