//! Sums of heaps, valued without the XOR rule.

use std::collections::HashMap;

use super::mex;
use crate::{Game, Rules};

/// Finds the values of sums of heaps from the whole game tree. It recurses, so heaps are small.
pub struct Sums<'a> {
    rules: &'a Rules,
    misere: bool,
    known: HashMap<Vec<u64>, u64>,
}

impl<'a> Sums<'a> {
    /// Under normal play.
    pub fn normal(rules: &'a Rules) -> Self {
        Self { rules, misere: false, known: HashMap::new() }
    }

    /// Under misere play, where a position without a move has value 1.
    pub fn misere(rules: &'a Rules) -> Self {
        Self { misere: true, ..Self::normal(rules) }
    }

    /// The value of a sum, which is 0 exactly when the player to move loses.
    pub fn value(&mut self, heaps: &[u64]) -> u64 {
        let mut heaps = heaps.to_vec();
        heaps.sort_unstable();
        if let Some(&value) = self.known.get(&heaps) {
            return value;
        }
        let (rules, mut values) = (self.rules, Vec::new());
        for (index, heap) in heaps.iter().enumerate() {
            rules.options(heap, |parts| {
                values.push(self.value(&[&heaps[..index], parts, &heaps[index + 1..]].concat()));
            });
        }
        let value = if values.is_empty() { self.misere.into() } else { mex(&mut values) };
        self.known.insert(heaps, value);
        value
    }
}
