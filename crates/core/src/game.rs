//! What every game provides.

use std::hash::Hash;

/// An impartial game in which every play ends.
pub trait Game {
    /// All that the players need to know to go on.
    type Position: Clone + Eq + Hash;

    /// Calls `visit` with each option of `position`.
    ///
    /// An option is a sum of positions: usually one, several after a move that splits a heap, and
    /// none if the move leaves nothing.
    fn options(&self, position: &Self::Position, visit: impl FnMut(&[Self::Position]));
}
