//! Subtraction games in which Left and Right have different moves.

use std::fmt;

use sprague_text::quote;

use super::ruleset::{Memory, Nature, Prefix, Ruleset, State};
use super::subtraction::write_bare;
use super::{Rules, RulesError, SubtractionSet};
use crate::Game;

/// Left takes a number from her set, and Right from his: `partizan:1,2/1,3`.
///
/// As a [`Game`], a position is a [`State`] that remembers whose turn it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Partizan {
    sets: [SubtractionSet; 2],
}

impl Partizan {
    /// The outcome that each value stands for. Bit 0 of a value says that Left wins if she starts,
    /// and bit 1 that Right wins if he does.
    pub const LETTERS: [&str; 4] = ["P", "L", "R", "N"];

    /// Left's moves, and Right's.
    pub fn sets(&self) -> &[SubtractionSet; 2] {
        &self.sets
    }

    fn parse(text: &str) -> Result<Rules, RulesError> {
        let (left, right) = text.split_once('/').ok_or_else(|| {
            RulesError::Unknown(format!(
                "{} is not LEFT/RIGHT, as in partizan:1,2/1,3",
                quote(text)
            ))
        })?;
        Ok(Rules::Partizan(Self { sets: [left.parse()?, right.parse()?] }))
    }
}

impl Ruleset for Partizan {
    const PREFIXES: &'static [Prefix] = &[("partizan", Self::parse), ("partisan", Self::parse)];

    fn title(&self) -> String {
        format!("Partizan subtraction game with Left {} and Right {}", self.sets[0], self.sets[1])
    }

    fn nature(&self) -> Nature {
        let largest = self.sets[0].largest().max(self.sets[1].largest());
        Nature { memory: Memory::Mover, ..Nature::of_finite_set(largest) }
    }
}

impl Game for Partizan {
    type Position = u64;

    fn options(&self, &position: &u64, mut visit: impl FnMut(&[u64])) {
        let State { heap, memory: mover } = position.into();
        self.sets[mover as usize].options(&heap.into(), |left| {
            visit(&[State { heap: left[0] as u32, memory: 1 - mover }.into()]);
        });
    }
}

impl fmt::Display for Partizan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("partizan:")?;
        write_bare(&self.sets[0], f)?;
        f.write_str("/")?;
        write_bare(&self.sets[1], f)
    }
}
