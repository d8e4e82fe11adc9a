//! Subtraction games in several dimensions.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;
use sprague_text::{NumberError, parse_number, quote};

use crate::Game;

/// Why some vectors are not a game, or not one of its positions.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum VectorError {
    /// A text that is no list of vectors.
    #[error("{} is not a list of vectors, such as `(1,2),(2,3)`", quote(.0))]
    Syntax(String),
    /// An entry that is not a whole number from 0 to 2^64 - 1.
    #[error("the entry {0}")]
    Entry(#[from] NumberError),
    /// No moves, or more than [`VectorGame::MOST_MOVES`].
    #[error("a game has from 1 to {} moves", VectorGame::MOST_MOVES)]
    Count,
    /// Too few or too many entries in a move.
    #[error("a move has from 2 to {most} entries, but this has {0}", most = VectorGame::MOST_DIMENSIONS)]
    Dimensions(usize),
    /// A vector of another length than the game's.
    #[error("the game has {game} dimensions, but a vector has {found}")]
    Mismatch {
        /// The length of the game's moves.
        game: usize,
        /// The length that was found.
        found: usize,
    },
    /// A move that takes nothing.
    #[error("a vector of zeros is not a move")]
    Zero,
}

/// A move subtracts one of some vectors from the position, and must leave no entry negative.
///
/// It parses from `(1,2),(2,3)`, `{(1, 2), (2, 3)}`, `[[1,2],[2,3]]`, `1,2;2,3` or `1,2 2,3`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(transparent)]
pub struct VectorGame {
    moves: Vec<Vec<u64>>,
}

impl VectorGame {
    /// The most moves that a game may have.
    pub const MOST_MOVES: usize = 10_000;
    /// The most entries that a move may have.
    pub const MOST_DIMENSIONS: usize = 16;

    /// The game with these moves, in any order.
    pub fn new(moves: impl IntoIterator<Item = Vec<u64>>) -> Result<Self, VectorError> {
        let mut moves: Vec<_> = moves.into_iter().take(Self::MOST_MOVES + 1).collect();
        if !(1..=Self::MOST_MOVES).contains(&moves.len()) {
            return Err(VectorError::Count);
        }
        moves.sort_unstable();
        moves.dedup();
        let game = Self { moves };
        game.moves.iter().try_for_each(|vector| game.admit(vector))?;
        if !(2..=Self::MOST_DIMENSIONS).contains(&game.dimensions()) {
            return Err(VectorError::Dimensions(game.dimensions()));
        }
        if game.moves[0].iter().all(|&entry| entry == 0) {
            return Err(VectorError::Zero);
        }
        Ok(game)
    }

    /// The moves in lexicographic order.
    pub fn moves(&self) -> &[Vec<u64>] {
        &self.moves
    }

    /// The number of entries in a move or a position.
    pub fn dimensions(&self) -> usize {
        self.moves[0].len()
    }

    /// Checks that `vector` has an entry for each dimension.
    pub fn admit(&self, vector: &[u64]) -> Result<(), VectorError> {
        let (game, found) = (self.dimensions(), vector.len());
        if game == found { Ok(()) } else { Err(VectorError::Mismatch { game, found }) }
    }

    /// Reads a position: `7,12` or `(7, 12)`.
    pub fn position(&self, text: &str) -> Result<Vec<u64>, VectorError> {
        let position = entries(text.trim().trim_matches(['(', ')', '[', ']']))?;
        self.admit(&position).map(|()| position)
    }
}

impl Game for VectorGame {
    type Position = Vec<u64>;

    fn options(&self, position: &Vec<u64>, mut visit: impl FnMut(&[Vec<u64>])) {
        for taken in &self.moves {
            let left = position.iter().zip(taken).map(|(have, take)| have.checked_sub(*take));
            if let Some(left) = left.collect() {
                visit(&[left]);
            }
        }
    }
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || letter == ',' || letter == ';'
}

fn entries(text: &str) -> Result<Vec<u64>, NumberError> {
    text.split(is_separator).filter(|word| !word.is_empty()).map(parse_number).collect()
}

/// What stands in the innermost brackets, if they all pair up and nothing else stands outside.
fn bracketed(text: &str) -> Option<Vec<&str>> {
    let (mut groups, mut closers, mut start, mut innermost) = (Vec::new(), Vec::new(), 0, false);
    for (place, bracket) in text.match_indices(['(', '[', '{', ')', ']', '}']) {
        let (between, kind) = (&text[start..place], "([{".find(bracket));
        match kind {
            Some(kind) => closers.push(&")]}"[kind..=kind]),
            None if closers.pop() == Some(bracket) => {}
            None => return None,
        }
        if innermost && kind.is_none() {
            groups.push(between);
        } else if !between.chars().all(is_separator) {
            return None;
        }
        (start, innermost) = (place + 1, kind.is_some());
    }
    (closers.is_empty() && text[start..].chars().all(is_separator)).then_some(groups)
}

impl FromStr for VectorGame {
    type Err = VectorError;

    fn from_str(text: &str) -> Result<Self, VectorError> {
        let plain = text.replace(['$', '\\'], "");
        let plain = plain.trim().trim_start_matches(['S', ' ', '=']);
        let groups = if plain.contains(['(', '[', '{']) {
            bracketed(plain).ok_or_else(|| VectorError::Syntax(text.into()))?
        } else if plain.contains(';') {
            plain.split_terminator(';').collect()
        } else {
            plain.split_whitespace().collect()
        };
        Self::new(groups.into_iter().map(entries).collect::<Result<Vec<_>, _>>()?)
    }
}

impl fmt::Display for VectorGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spelled = |vector: &Vec<u64>| {
            format!("({})", vector.iter().map(u64::to_string).collect::<Vec<_>>().join(","))
        };
        write!(f, "{{{}}}", self.moves.iter().map(spelled).collect::<Vec<_>>().join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_same_game() {
        for text in
            ["(2,3),(1,2)", "S = {(1, 2), (2, 3)}", "[[1,2],[2,3]]", "1, 2; 2, 3", "1,2 2,3 1,2"]
        {
            assert_eq!(text.parse::<VectorGame>().unwrap().to_string(), "{(1,2), (2,3)}");
        }
    }

    #[test]
    fn malformed_games_are_refused() {
        for text in ["", "(1,2),(3)", "(0,0)", "(1,-2)", "(1,2),3,4", "(1,2", "(1,2]", "(1),(2)"] {
            assert!(text.parse::<VectorGame>().is_err(), "{text}");
        }
    }
}
