//! What a ruleset says about itself. Solvers and commands ask here, and nowhere else.

use std::fmt::Display;

use super::{Rules, RulesError};
use crate::Game;

/// One kind of one-heap game. Its [`Display`] form must parse back.
pub(super) trait Ruleset: Game<Position = u64> + Display {
    /// The spellings `name:...` that give such rules.
    const PREFIXES: &'static [Prefix];

    /// The game's name at the start of a sentence.
    fn title(&self) -> String;

    fn nature(&self) -> Nature;

    /// See [`Rules::memories`]. A move that takes nothing must lead to a higher memory.
    fn memories(&self) -> Vec<u32> {
        vec![0]
    }

    /// Checks that the moves of every heap up to `heap` are known.
    fn check_moves_to(&self, _heap: u64) -> Result<(), RulesError> {
        Ok(())
    }
}

/// The word before a colon, and the reader of what follows it.
pub(super) type Prefix = (&'static str, fn(&str) -> Result<Rules, RulesError>);

/// All that a solver must know of a game besides its moves. It has no default, so that a new
/// ruleset decides each point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Nature {
    /// The least heap.
    pub first_heap: u64,
    /// The most heaps that a move leaves; `u64::MAX` if there is no bound.
    pub most_parts: u64,
    /// A heap of n has at most about n to this power options.
    pub options_degree: u32,
    /// What a position holds besides its heap.
    pub memory: Memory,
    /// What proves a period.
    pub repeat: Repeat,
    /// Whether the values may repeat with a saltus.
    pub may_rise: bool,
}

/// What a position holds besides its heap. [`State`] packs the two into one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Memory {
    /// The heap is the position.
    Nothing,
    /// How many counters the move before took, or 0 at the start.
    LastMove,
    /// Whose turn it is: 0 for Left, 1 for Right.
    Mover,
    /// 1 once the pass is used. It belongs to the whole game, so such heaps do not add.
    Pass,
}

/// Which repeat of the values proves a period. docs/heap-algorithms.md has the proofs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeat {
    /// That of this many heaps in a row, each with all its memories, since no move reaches further
    /// back.
    Window(u64),
    /// That of Guy and Smith's theorem, for a code whose moves take at most this many counters.
    GuySmith(usize),
    /// That of the state of an all-but game, with this largest excluded move.
    AllBut(u64),
    /// None does, for this reason.
    Nothing(&'static str),
}

/// A position of a game that has a [`Memory`]. A heap with nothing remembered is its own number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    /// The counters.
    pub heap: u32,
    /// What is remembered.
    pub memory: u32,
}

impl From<u64> for State {
    fn from(position: u64) -> Self {
        Self { heap: position as u32, memory: (position >> u32::BITS) as u32 }
    }
}

impl From<State> for u64 {
    fn from(state: State) -> Self {
        Self::from(state.memory) << u32::BITS | Self::from(state.heap)
    }
}

impl Nature {
    /// Of a finite subtraction game.
    pub(super) fn of_finite_set(largest: u64) -> Self {
        Self {
            first_heap: 0,
            most_parts: 1,
            options_degree: 0,
            memory: Memory::Nothing,
            repeat: Repeat::Window(largest),
            may_rise: false,
        }
    }

    /// Whether a proved period comes with a saltus, which may be 0. That is so for all-but games, and
    /// for the codes of Austin's theorem, in which a move leaves up to three heaps.
    pub fn has_saltus(&self) -> bool {
        matches!((self.repeat, self.most_parts), (Repeat::AllBut(_), _) | (Repeat::GuySmith(_), 3))
    }

    /// Listing the options of all positions up to heap n takes about n to this power steps.
    pub fn work_degree(&self) -> u32 {
        self.options_degree.saturating_add(if self.memory == Memory::LastMove { 2 } else { 1 })
    }
}
