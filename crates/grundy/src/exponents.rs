//! The exponents of a genus, from those of a position's options.

use std::collections::HashMap;

/// The different lists of exponents that a search has met. There are few, so each is stored once,
/// and is known by its number.
#[derive(Default)]
pub(crate) struct Exponents {
    lists: Vec<Vec<u32>>,
    numbers: HashMap<Vec<u32>, u32>,
}

impl Exponents {
    pub(crate) fn list(&self, number: u32) -> &[u32] {
        &self.lists[number as usize]
    }

    /// The number of a position's list of exponents, given the numbers of its options' lists.
    ///
    /// Exponent i is the misere value with i nim-heaps of size 2 added. A move in one of those
    /// leads to exponent i - 1, or to that value XOR 1. So once the options' exponents alternate,
    /// the position's own alternate for ever as soon as one equals the one two places before it.
    pub(crate) fn with_options(&mut self, options: &mut Vec<u32>) -> u32 {
        options.sort_unstable();
        options.dedup();
        let lists = || options.iter().map(|&number| &self.lists[number as usize]);
        let settled = lists().map(Vec::len).fold(2, usize::max);
        let mut own: Vec<u32> = Vec::new();
        while own.len() <= settled || !ends_in_a_repeat(&own) {
            let mut reached: Vec<_> = lists().map(|list| exponent(list, own.len())).collect();
            reached.extend(own.last().into_iter().flat_map(|&last| [last, last ^ 1]));
            reached.sort_unstable();
            let start = u32::from(reached.is_empty());
            own.push(reached.iter().fold(start, |least, &value| least + u32::from(value == least)));
        }
        while ends_in_a_repeat(&own) {
            own.pop();
        }
        *self.numbers.entry(own).or_insert_with_key(|own| {
            self.lists.push(own.clone());
            self.lists.len() as u32 - 1
        })
    }
}

fn ends_in_a_repeat(list: &[u32]) -> bool {
    matches!(list, [.., x, _, y] if x == y)
}

fn exponent(list: &[u32], index: usize) -> u32 {
    let alternating = list.len() - 2;
    list[index.checked_sub(alternating).map_or(index, |past| alternating + past % 2)]
}
