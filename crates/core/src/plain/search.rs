//! Game-tree search with a memo, for any game.

use std::collections::HashMap;

use super::mex;
use crate::Game;

/// Finds nim-values under normal play by visiting every position that can be reached.
pub struct Search<'a, G: Game> {
    game: &'a G,
    known: HashMap<G::Position, u64>,
}

impl<'a, G: Game> Search<'a, G> {
    /// A search that knows no position yet.
    pub fn new(game: &'a G) -> Self {
        Self { game, known: HashMap::new() }
    }

    /// The nim-value of `position`, which is 0 exactly when the player to move loses.
    pub fn nim_value(&mut self, position: &G::Position) -> u64 {
        // A stack of our own, since a play can be longer than the call stack is deep.
        let mut open = vec![position.clone()];
        while let Some(next) = open.last().cloned() {
            if self.known.contains_key(&next) {
                open.pop();
                continue;
            }
            let (waiting, mut values) = (open.len(), Vec::new());
            self.game.options(&next, |parts| {
                let mut sum = 0;
                for part in parts {
                    match self.known.get(part) {
                        Some(value) => sum ^= value,
                        None => open.push(part.clone()),
                    }
                }
                values.push(sum);
            });
            if open.len() == waiting {
                self.known.insert(next, mex(&mut values));
            }
        }
        self.known[position]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::SubtractionSet;

    /// Knock down one pin, or two that stand side by side.
    struct Kayles;

    impl Game for Kayles {
        type Position = u64;

        fn options(&self, &pins: &u64, mut visit: impl FnMut(&[u64])) {
            for rest in (1..=2).filter_map(|taken| pins.checked_sub(taken)) {
                (0..=rest).for_each(|left| visit(&[left, rest - left]));
            }
        }
    }

    #[test]
    fn split_positions_add_by_xor() {
        let mut search = Search::new(&Kayles);
        let values: Vec<_> = (0..12).map(|pins| search.nim_value(&pins)).collect();
        assert_eq!(values, [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6]);
    }

    #[test]
    fn long_plays_need_no_call_stack() {
        let game = SubtractionSet::new([1, 2]).unwrap();
        assert_eq!(Search::new(&game).nim_value(&200_000), 200_000 % 3);
    }
}
