//! The rules of one-heap games, and the grammar that they are typed in.

mod subtraction;

use std::fmt;
use std::str::FromStr;

pub use subtraction::{SetError, SubtractionSet};

use crate::Game;

/// The rules of a game played on heaps of counters. They print as they parse.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rules {
    /// Take away a number from a finite set.
    Subtraction(SubtractionSet),
}

/// Why a text is not a ruleset.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// A fault in a set of moves.
    #[error(transparent)]
    Set(#[from] SetError),
}

impl Rules {
    /// Whether `word` is the name of a ruleset, or close to one.
    pub fn resembles(word: &str) -> bool {
        word.parse::<Self>().is_ok()
    }

    /// The moves, if these are the rules of a finite subtraction game.
    pub fn as_set(&self) -> Option<&SubtractionSet> {
        match self {
            Self::Subtraction(set) => Some(set),
        }
    }

    /// The game's name at the start of a sentence: `Subtraction game {2, 5, 7}`.
    pub fn title(&self) -> String {
        match self {
            Self::Subtraction(set) => format!("Subtraction game {set}"),
        }
    }
}

impl From<SubtractionSet> for Rules {
    fn from(set: SubtractionSet) -> Self {
        Self::Subtraction(set)
    }
}

impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        Ok(Self::Subtraction(text.parse()?))
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Subtraction(set) => set.fmt(f),
        }
    }
}

impl Game for Rules {
    type Position = u64;

    fn options(&self, heap: &u64, visit: impl FnMut(&[u64])) {
        match self {
            Self::Subtraction(set) => set.options(heap, visit),
        }
    }
}
