//! The rules of one-heap games, and the grammar that they are typed in.

mod all_but;
mod code;
mod condition;
mod division;
mod infinite;
mod intervals;
mod move_file;
mod number_theory;
mod octal;
mod partizan;
mod ruleset;
mod set_spelling;
mod spelling;
mod subtraction;

use std::fmt;
use std::ops::RangeInclusive;

pub use all_but::AllBut;
pub use code::{Code, Digit};
pub use condition::{Condition, Shape};
pub use division::{Boundary, Rounding, SubtractionDivision};
pub use infinite::InfiniteSet;
pub use intervals::IntervalSet;
pub use octal::Octal;
pub use partizan::Partizan;
pub use ruleset::{Memory, Nature, Repeat, State};
use ruleset::{Prefix, Ruleset};
use sprague_text::{ArithmeticError, ReadError, SyntaxError};
pub use subtraction::{SetError, SubtractionSet};

use crate::Game;

/// Defines [`Rules`] with a variant for each [`Ruleset`], and hands each question to that.
macro_rules! rulesets {
    ($($(#[$doc:meta])* $variant:ident($ruleset:ty),)*) => {
        /// The rules of a game played on heaps of counters. They print as they parse.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub enum Rules {
            $($(#[$doc])* $variant($ruleset),)*
        }

        impl Rules {
            const PREFIXES: &'static [&'static [Prefix]] = &[$(<$ruleset>::PREFIXES),*];

            /// The game's name at the start of a sentence: `Subtraction game {2, 5, 7}`.
            pub fn title(&self) -> String {
                match self { $(Self::$variant(game) => game.title(),)* }
            }

            /// What kind of game this is.
            pub fn nature(&self) -> Nature {
                match self { $(Self::$variant(game) => game.nature(),)* }
            }

            /// Checks that the moves of every heap up to `heap` are known.
            pub fn check_moves_to(&self, heap: u64) -> Result<(), RulesError> {
                match self { $(Self::$variant(game) => game.check_moves_to(heap),)* }
            }
        }

        impl fmt::Display for Rules {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self { $(Self::$variant(game) => game.fmt(f),)* }
            }
        }

        impl Game for Rules {
            type Position = u64;

            fn options(&self, position: &u64, visit: impl FnMut(&[u64])) {
                match self { $(Self::$variant(game) => game.options(position, visit),)* }
            }
        }
    };
}

rulesets! {
    /// Take away a number from a finite set.
    Subtraction(SubtractionSet),
    /// Take away a number from an infinite set.
    Infinite(InfiniteSet),
    /// Take away any number outside a finite set.
    AllBut(AllBut),
    /// Subtract or divide.
    Division(SubtractionDivision),
    /// Take away, and perhaps split what is left in two.
    Octal(Octal),
    /// Take away a number from a finite set that consists of long intervals.
    Intervals(IntervalSet),
    /// Take and break as a code says that is not an octal one.
    Code(Code),
    /// Take or split wherever an expression holds.
    Condition(Condition),
    /// Take away a number from the mover's own set.
    Partizan(Partizan),
}

/// Why a text is not a ruleset, or a ruleset does not say which moves a heap has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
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
    /// A fault in an octal or other take-and-break code.
    #[error("{0}")]
    Octal(String),
    /// A condition for moves that has no value somewhere.
    #[error("the rule has no value at {at}: {cause}")]
    Undefined {
        /// The values of its variables.
        at: String,
        /// What went wrong.
        cause: ArithmeticError,
    },
}

impl Rules {
    /// The moves of a finite subtraction game, unless they are more than
    /// [`SubtractionSet::MOST_MOVES`]. For long intervals this makes the list and keeps it, so
    /// prefer [`intervals`](Self::intervals) where that will do.
    pub fn as_set(&self) -> Option<&SubtractionSet> {
        match self {
            Self::Subtraction(set) => Some(set),
            Self::Intervals(set) => set.as_set(),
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
        self.nature().first_heap
    }

    /// Whether a move can leave two heaps or more.
    pub fn splits(&self) -> bool {
        self.nature().most_parts > 1
    }

    /// Whether the two players have different moves. The values are then [`Partizan::LETTERS`].
    pub fn is_partizan(&self) -> bool {
        self.nature().memory == Memory::Mover
    }
}
