//! The arguments that give a vector game and the size of its board.

use std::convert::Infallible;
use std::str::FromStr;

use serde::de::{self, Deserialize, Deserializer};
use sprague_core::games::VectorGame;

use super::Numbers;
use crate::request::{Error, Result, Value};

/// The side of a board, unless one is given.
const USUAL_SIDE: u64 = 100;

/// A part of the rules of a vector game. A request holds a `Vec` of these.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum VectorArg {
    /// A spelling such as `(1,2),(k,0)` or `wythoff`, or one word of it.
    Text(String),
    /// One move.
    Move(Vec<u64>),
}

impl VectorArg {
    /// The game that the `parts` make together.
    pub fn read(parts: Vec<Self>) -> Result<VectorGame> {
        let (mut words, mut moves) = (Vec::new(), Vec::new());
        for part in parts {
            match part {
                Self::Text(word) => words.push(word),
                Self::Move(taken) => moves.push(taken),
            }
        }
        let game = match (words.is_empty(), moves.is_empty()) {
            (true, _) => VectorGame::new(moves).map_err(Error::from),
            (_, true) => words.join(" ").parse().map_err(Error::from),
            _ => Err(Error::new("give the moves either all as text or all as lists")),
        };
        game.map_err(|error| error.about("moves"))
    }
}

impl FromStr for VectorArg {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self::Text(text.into()))
    }
}

impl<'de> Deserialize<'de> for VectorArg {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::Text(text) => Ok(Self::Text(text)),
            list => list.read().map(Self::Move).map_err(de::Error::custom),
        }
    }
}

/// The sides of a board, from the argument `size`: one number for all sides, or one for each.
pub fn board_sides(size: Option<Numbers<u64>>, dimensions: usize) -> Result<Vec<u64>> {
    let sides = size.map_or_else(|| vec![USUAL_SIDE], |Numbers(sides)| sides);
    if ![1, dimensions].contains(&sides.len()) {
        let cause =
            format!("the board has {dimensions} dimensions, but the size has {}", sides.len());
        return Err(Error::new(cause).about("size"));
    }
    Ok(sides.repeat(dimensions / sides.len()))
}
