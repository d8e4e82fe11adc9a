//! The moves of a `take:` rule that never looks at the heap and allows only small moves.
//!
//! Such a game has finitely many states for each heap, so a repeat of them proves a period.

use std::collections::BTreeMap;

use sprague_text::Expression;

/// The indices of the variables n and s.
const HEAP: usize = 0;
const TAKEN: usize = 2;
/// A bound on the moves is sought up to 2 to this power...
const MOST_BITS: u32 = 16;
/// ... or this one, if each move has to be tried after each other.
const MOST_BITS_WITH_MEMORY: u32 = 10;

/// The legal moves, in ascending order, for each memory that play can reach.
#[derive(Debug)]
pub(super) struct BoundedMoves {
    by_memory: BTreeMap<u32, Vec<u32>>,
    pub(super) largest: u32,
}

impl BoundedMoves {
    /// `None` unless the form of `condition` shows that its moves are bounded and the same for all
    /// heaps. `last` gives the value of that variable for a memory, if the rule uses it.
    pub(super) fn of(condition: &Expression, last: Option<&dyn Fn(u32) -> u32>) -> Option<Self> {
        if condition.uses_variable(HEAP) {
            return None;
        }
        let most_bits = if last.is_some() { MOST_BITS_WITH_MEMORY } else { MOST_BITS };
        let (mut by_memory, mut open, mut largest) = (BTreeMap::new(), vec![0], 1);
        while let Some(memory) = open.pop() {
            if by_memory.contains_key(&memory) {
                continue;
            }
            let before = last.map_or(0, |last| last(memory));
            let values = |taken: u32| [0, before, taken].map(i128::from);
            let mut bounds = (0..=most_bits).map(|bits| 1 << bits);
            let bound = bounds.find(|bound| condition.fails_from(TAKEN, &values(bound + 1)))?;
            let mut moves = Vec::new();
            for taken in 1..=bound {
                // A rule without a value somewhere is left to the solver, which names the place.
                if condition.evaluate(&mut values(taken).as_slice()).ok()? != 0 {
                    moves.push(taken);
                    largest = largest.max(taken);
                }
            }
            open.extend(moves.iter().filter(|_| last.is_some()));
            by_memory.insert(memory, moves);
        }
        Some(Self { by_memory, largest })
    }

    pub(super) fn memories(&self) -> Vec<u32> {
        self.by_memory.keys().copied().collect()
    }

    /// `None` for a memory that play cannot reach.
    pub(super) fn after(&self, memory: u32) -> Option<&[u32]> {
        self.by_memory.get(&memory).map(Vec::as_slice)
    }
}

#[cfg(test)]
mod tests {
    use crate::{Repeat, Rules};

    fn largest_move(condition: &str) -> Option<u64> {
        match format!("take:{condition}").parse::<Rules>().unwrap().nature().repeat {
            Repeat::Window(largest) => Some(largest),
            _ => None,
        }
    }

    #[test]
    fn a_bound_is_found_in_many_forms() {
        for (condition, largest) in [
            ("s <= 6 and (last = 0 or s + last != 7)", 6),
            ("s = 2 or s = 5 or 7 = s", 7),
            ("not s > 4", 4),
            ("s divides 12", 12),
            ("s^2 < 50", 7),
            ("2^s <= 1000", 9),
            ("s/2 <= 7/2", 7),
            ("s // 2 <= 3", 7),
            ("abs(s - 5) <= 2", 7),
            ("s + last <= 9", 9),
            ("if(last = 2, s < 9, s < 4)", 8),
            ("s <= min(2last + 1, 20)", 20),
            ("any(k=1..5: s = k^2)", 25),
            ("s > 3 implies s = 10", 10),
            ("is_prime(s) and s < 60000", 59999),
            // No move leads to the last move 5, after which there is no bound.
            ("s <= 3 or last = 5", 3),
        ] {
            assert_eq!(largest_move(condition), Some(largest), "{condition}");
        }
    }

    #[test]
    fn no_bound_is_claimed_where_none_holds() {
        for condition in [
            "s <= 3 or s = 10^9",
            "s <= 3 or s > 2^100",
            "s <= 3 or last = 2",
            "s <= 3 and n < 1000",
            "s <= last + 1",
            "s != 4",
            "s divides last",
            "s mod 100000 <= 3",
            "10/s <= 3",
            "s - s <= 3",
            "(5 - s)(7 - s) >= 0",
            "all(k=1..0: s < 3)",
            "any(k=1..s: k = 2)",
        ] {
            assert_eq!(largest_move(condition), None, "{condition}");
        }
    }
}
