//! The rules of one-heap games, and the grammar that they are typed in.

mod all_but;
mod bounded;
mod code;
mod condition;
mod division;
mod infinite;
mod intervals;
mod move_file;
mod number_theory;
mod octal;
mod partizan;
mod pass;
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
pub use pass::Pass;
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

            /// In ascending order, the memories that the positions of a heap can have, for an
            /// impartial game whose period a [`Repeat::Window`] proves.
            pub fn memories(&self) -> Vec<u32> {
                match self { $(Self::$variant(game) => game.memories(),)* }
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
    /// Take away a number from a finite set, or use the one pass.
    Pass(Pass),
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

    /// The same game, started as if a move had just `taken` this many counters.
    pub fn after_move(&self, taken: u32) -> Result<Self, RulesError> {
        let game = if let Self::Condition(game) = self { game.after_move(taken) } else { None };
        game.map(Self::Condition).ok_or_else(|| {
            RulesError::Unknown(format!("the rules `{self}` do not depend on the last move"))
        })
    }

    /// For each number of heaps up to three, what a move may take if it leaves this many. It is
    /// `None` unless this is a finite code without marks, and no move of it leaves more than three
    /// heaps.
    pub fn takes_leaving(&self) -> Option<[Vec<usize>; 4]> {
        let Nature { repeat: Repeat::GuySmith(most_taken), most_parts: ..=3, .. } = self.nature()
        else {
            return None;
        };
        Some([0, 1, 2, 3].map(|parts: u32| match self {
            Self::Octal(game) => game.takes_leaving(parts).collect(),
            Self::Code(code) => {
                let [digits, _] = code.digits();
                (0..=most_taken).filter(|&taken| digits[taken].allows(parts.into())).collect()
            }
            _ => Vec::new(),
        }))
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
