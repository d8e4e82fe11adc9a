//! Finite subtraction sets.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use sprague_text::{NumberError, quote};

use super::intervals::write_intervals;
use super::ruleset::{Nature, Prefix, Ruleset};
use crate::Game;

/// Why some moves are not a subtraction set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetError {
    /// No moves.
    #[error("the set is empty; a game needs at least one move")]
    Empty,
    /// A move that takes nothing.
    #[error("0 is not a move; a move takes at least one counter")]
    Zero,
    /// A move above 2^64 - 1.
    #[error("the move {} is too large; the largest is {}", quote(.0), u64::MAX)]
    TooLarge(String),
    /// More than [`SubtractionSet::MOST_MOVES`].
    #[error("the set has more than {} moves", SubtractionSet::MOST_MOVES)]
    TooMany,
    /// Brackets that do not enclose the whole set as a pair.
    #[error("the brackets in {} do not enclose one set", quote(.0))]
    Brackets(String),
    /// Quotes around something other than one move, as a spreadsheet puts around `1,500`.
    #[error("the quotes in {} do not enclose single moves; write \"1,500\" as 1500", quote(.0))]
    Quotes(String),
    /// A separator that may stand between thousands or between moves.
    #[error("{} seems to have a thousands separator; write 1024 or 1_024", quote(.0))]
    Thousands(String),
    /// A move that is not a positive whole number.
    #[error("the move {0}")]
    Move(NumberError),
    /// A range of moves that is malformed.
    #[error(transparent)]
    Range(NumberError),
    /// Separators of two kinds, of which one may stand between sets or columns.
    #[error("{} mixes separators, so it may be more than one set; put commas between all moves, or name the columns", quote(.0))]
    Separators(String),
    /// Dots that do not continue the moves before them in equal steps to the move after them.
    #[error("the dots in {} cannot be filled in with equal steps; write the moves out, or a range as 1..6", quote(.0))]
    Dots(String),
}

/// A finite, non-empty set of positive moves.
///
/// It parses from `2,5,7`, `2 5 7`, `{2, 5, 7}`, `S(2,5,7)`, `[7;5;2]`, `1..4,9` or `1,3,...,9`,
/// and from the ways in which Python, R and LaTeX write a set. Order and repeats do not matter.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Vec<u64>", try_from = "Vec<u64>")]
pub struct SubtractionSet {
    moves: Vec<u64>,
}

impl SubtractionSet {
    /// The most moves that a set may have.
    pub const MOST_MOVES: usize = 1 << 22;

    /// The set of these moves, in any order.
    pub fn new(moves: impl IntoIterator<Item = u64>) -> Result<Self, SetError> {
        Self::try_from(moves.into_iter().take(Self::MOST_MOVES + 1).collect::<Vec<_>>())
    }

    /// The moves in ascending order.
    pub fn moves(&self) -> &[u64] {
        &self.moves
    }

    /// The smallest move.
    pub fn smallest(&self) -> u64 {
        self.moves[0]
    }

    /// The largest move.
    pub fn largest(&self) -> u64 {
        self.moves[self.moves.len() - 1]
    }

    pub(super) fn intervals(&self) -> impl Iterator<Item = RangeInclusive<u64>> {
        self.moves.chunk_by(|low, high| low + 1 == *high).map(|run| run[0]..=run[run.len() - 1])
    }

    /// The moves separated by spaces, as a table's `set` column has them.
    pub fn spaced(&self) -> String {
        self.moves.iter().map(u64::to_string).collect::<Vec<_>>().join(" ")
    }
}

impl Ruleset for SubtractionSet {
    const PREFIXES: &'static [Prefix] = &[];

    fn title(&self) -> String {
        format!("Subtraction game {self}")
    }

    fn nature(&self) -> Nature {
        Nature::of_finite_set(self.largest())
    }
}

impl Game for SubtractionSet {
    type Position = u64;

    fn options(&self, &heap: &u64, mut visit: impl FnMut(&[u64])) {
        for &taken in self.moves.iter().take_while(|&&taken| taken <= heap) {
            visit(&[heap - taken]);
        }
    }
}

/// Prints `{2, 5, 7}`, with five or more consecutive moves as a range.
impl fmt::Display for SubtractionSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_intervals(self.intervals(), f)
    }
}

/// Writes `2,5,7`, as part of a longer spelling.
pub(super) fn write_bare(set: &SubtractionSet, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_str(&set.to_string().replace(['{', ' ', '}'], ""))
}

impl From<SubtractionSet> for Vec<u64> {
    fn from(set: SubtractionSet) -> Self {
        set.moves
    }
}

impl TryFrom<Vec<u64>> for SubtractionSet {
    type Error = SetError;

    fn try_from(mut moves: Vec<u64>) -> Result<Self, SetError> {
        if moves.len() > Self::MOST_MOVES {
            return Err(SetError::TooMany);
        }
        moves.sort_unstable();
        moves.dedup();
        match moves.first() {
            None => Err(SetError::Empty),
            Some(0) => Err(SetError::Zero),
            Some(_) => Ok(Self { moves }),
        }
    }
}
