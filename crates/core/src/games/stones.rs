//! The stone removal game.

use std::num::NonZeroU64;

use crate::Game;

/// The first move takes exactly `first` stones, and each later move `step` fewer than the last.
/// A move takes at least one stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StoneGame {
    /// The size of the first move.
    pub first: NonZeroU64,
    /// By how much each move is smaller than the one before.
    pub step: u64,
}

/// A position of the [`StoneGame`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StonePile {
    /// How many stones are left.
    pub stones: u64,
    /// How many the player to move must take; 0 once the moves have run out.
    pub due: u64,
}

impl StoneGame {
    /// The position before the first move.
    pub fn start(&self, stones: u64) -> StonePile {
        StonePile { stones, due: self.first.get() }
    }

    /// The position after the only legal move, if there is one.
    pub fn play(&self, pile: StonePile) -> Option<StonePile> {
        (1..=pile.stones).contains(&pile.due).then(|| StonePile {
            stones: pile.stones - pile.due,
            due: pile.due.saturating_sub(self.step),
        })
    }
}

impl Game for StoneGame {
    type Position = StonePile;

    fn options(&self, &pile: &StonePile, mut visit: impl FnMut(&[StonePile])) {
        if let Some(next) = self.play(pile) {
            visit(&[next]);
        }
    }
}
