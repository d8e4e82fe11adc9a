//! The rules of one-heap games, and the grammar that they are typed in.

mod all_but;
mod division;
mod infinite;
mod intervals;
mod move_file;
mod number_theory;
mod octal;
mod set_spelling;
mod spelling;
mod subtraction;

use std::fmt;
use std::ops::RangeInclusive;

pub use all_but::AllBut;
pub use division::{Boundary, Rounding, SubtractionDivision};
pub use infinite::InfiniteSet;
pub use intervals::IntervalSet;
pub use octal::Octal;
use sprague_text::{ReadError, SyntaxError};
pub use subtraction::{SetError, SubtractionSet};

use crate::Game;

/// The rules of a game played on heaps of counters. They print as they parse.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rules {
    /// Take away a number from a finite set.
    Subtraction(SubtractionSet),
    /// Take away a number from an infinite set.
    Infinite(InfiniteSet),
    /// Take away any number outside a finite set.
    AllBut(AllBut),
    /// Subtract or divide.
    Division(SubtractionDivision),
    /// Take away, and perhaps split what is left.
    Octal(Octal),
    /// Take away a number from a finite set that has too many moves to list.
    Intervals(IntervalSet),
}

/// Why a text is not a ruleset, or a ruleset does not say which moves a heap has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// A fault in a set of moves.
    #[error(transparent)]
    Set(#[from] SetError),
    /// A word that names no ruleset.
    #[error("{0}")]
    Unknown(String),
    /// A formula that cannot be read.
    #[error("in the formula for the moves, {0}")]
    Syntax(#[from] SyntaxError),
    /// A formula that does not give increasing moves.
    #[error("the formula for the moves fails at k = {k}: {cause}")]
    Formula {
        /// The first term at fault.
        k: u64,
        /// What is wrong with it.
        cause: String,
    },
    /// A file of moves that cannot be read.
    #[error(transparent)]
    File(#[from] ReadError),
    /// A heap beyond the listed moves of an infinite set.
    #[error(
        "the file lists the moves only up to {known}, so heap {heap} is not determined; if it \
         lists them all, write `set:` for `file:`"
    )]
    MovesEnd {
        /// The largest listed move.
        known: u64,
        /// The heap that was asked about.
        heap: u64,
    },
    /// A fault in a subtraction-division game.
    #[error("{0}")]
    Division(String),
    /// A fault in an octal code.
    #[error("{0}")]
    Octal(String),
}

impl Rules {
    /// The moves, if these are the rules of a finite subtraction game that lists them.
    pub fn as_set(&self) -> Option<&SubtractionSet> {
        match self {
            Self::Subtraction(set) => Some(set),
            _ => None,
        }
    }

    /// The moves of any finite subtraction game, as ascending intervals with a gap between each two.
    pub fn intervals(&self) -> Option<Vec<RangeInclusive<u64>>> {
        match self {
            Self::Intervals(set) => Some(set.intervals().to_vec()),
            _ => Some(self.as_set()?.intervals().collect()),
        }
    }

    /// The largest move of any finite subtraction game.
    pub fn largest_move(&self) -> Option<u64> {
        match self {
            Self::Intervals(set) => set.intervals().last().map(|interval| *interval.end()),
            _ => self.as_set().map(SubtractionSet::largest),
        }
    }

    /// The least heap: 0, except in Kupin's games, which end at 1.
    pub fn first_heap(&self) -> u64 {
        match self {
            Self::Division(game) => game.first_heap(),
            _ => 0,
        }
    }

    /// Whether a move can leave two heaps.
    pub fn splits(&self) -> bool {
        matches!(self, Self::Octal(game) if game.takes_leaving(2).next().is_some())
    }

    /// Checks that the moves of every heap up to `heap` are known.
    pub fn check_moves_to(&self, heap: u64) -> Result<(), RulesError> {
        match self {
            Self::Infinite(set) => set.moves_to(heap, |_| {}),
            _ => Ok(()),
        }
    }

    /// The game's name at the start of a sentence: `Subtraction game {2, 5, 7}`.
    pub fn title(&self) -> String {
        match self {
            Self::Subtraction(_) | Self::Intervals(_) | Self::Infinite(_) => {
                format!("Subtraction game {self}")
            }
            Self::AllBut(game) if game.excluded().is_empty() => "Nim".into(),
            Self::AllBut(_) => format!("All-but game {self}"),
            Self::Division(_) => format!("Subtraction-division game {self}"),
            Self::Octal(game) if !game.allows_equal_parts() => "Grundy's game".into(),
            Self::Octal(_) => {
                format!("Octal game {}", self.to_string().trim_start_matches("octal:"))
            }
        }
    }
}

impl From<SubtractionSet> for Rules {
    fn from(set: SubtractionSet) -> Self {
        Self::Subtraction(set)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Subtraction(set) => set.fmt(f),
            Self::Intervals(set) => set.fmt(f),
            Self::Infinite(set) => set.fmt(f),
            Self::AllBut(game) => game.fmt(f),
            Self::Division(game) => game.fmt(f),
            Self::Octal(game) => game.fmt(f),
        }
    }
}

impl Game for Rules {
    type Position = u64;

    fn options(&self, heap: &u64, visit: impl FnMut(&[u64])) {
        match self {
            Self::Subtraction(set) => set.options(heap, visit),
            Self::Intervals(set) => set.options(heap, visit),
            Self::Infinite(set) => set.options(heap, visit),
            Self::AllBut(game) => game.options(heap, visit),
            Self::Division(game) => game.options(heap, visit),
            Self::Octal(game) => game.options(heap, visit),
        }
    }
}
