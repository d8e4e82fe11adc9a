//! Playing 64 heaps at a time, for sets whose runs of equal values are short.
//!
//! Each value below the highest has a *plane*, with a bit for each heap that has that value. A heap has
//! the value v if it has no smaller one, and none of its options has v. That is the rule for every heap
//! that has an option, under either convention.

use crate::fault::{Budget, Fault};

/// So many words are played before the planes are cut back to their last window.
const WORDS_AT_ONCE: usize = 1 << 11;

pub(crate) struct Planes<'a> {
    /// Ascending and positive.
    moves: &'a [u64],
    /// Each plane has the words of one window. Its last bit is that of the last heap played.
    by_value: Vec<Vec<u64>>,
    /// How often the value has changed from one heap to the next, after the first window.
    pub(crate) changes: u64,
}

/// The steps that 64 heaps take, where the highest value is `top`.
pub(crate) fn steps_a_word(moves: &[u64], top: u32) -> usize {
    let short = moves.partition_point(|&s| s < 64);
    (moves.len() + short * (64 / moves[0]) as usize).saturating_mul(top as usize) / 4 + 1
}

impl<'a> Planes<'a> {
    /// `latest_first` has the values of the last max(S) heaps, from the last one back.
    pub(crate) fn new(moves: &'a [u64], top: u32, latest_first: impl Iterator<Item = u32>) -> Self {
        let words = moves[moves.len() - 1].div_ceil(64) as usize;
        let mut planes = vec![vec![0; words]; top as usize];
        for (bit, value) in (0..64 * words).rev().zip(latest_first) {
            if let Some(plane) = planes.get_mut(value as usize) {
                plane[bit / 64] |= 1 << (bit % 64);
            }
        }
        Self { moves, by_value: planes, changes: 0 }
    }

    /// The values of the last max(S) heaps, in their order.
    pub(crate) fn window(&self) -> impl Iterator<Item = u32> {
        let end = 64 * self.by_value[0].len();
        (end - self.moves[self.moves.len() - 1] as usize..end).map(|bit| {
            let lacks = |plane: &&Vec<u64>| plane[bit / 64] >> (bit % 64) & 1 == 0;
            self.by_value.iter().take_while(lacks).count() as u32
        })
    }

    /// Plays 64 heaps for each of so many `words`.
    pub(crate) fn play(&mut self, mut words: usize, budget: &Budget) -> Result<(), Fault> {
        let window = self.by_value[0].len();
        while words > 0 {
            let count = words.min(WORDS_AT_ONCE.max(window));
            budget.spend(count * steps_a_word(self.moves, self.by_value.len() as u32))?;
            let (mut valueless, mut changes) = (vec![u64::MAX; count], vec![0; count]);
            for plane in &mut self.by_value {
                plane.resize(window + count, 0);
                for (place, valueless) in (window..).zip(&mut valueless) {
                    plane[place] = word(self.moves, &plane[..=place], *valueless);
                    *valueless &= !plane[place];
                }
                for (changes, pair) in changes.iter_mut().zip(plane[window - 1..].windows(2)) {
                    *changes |= pair[1] ^ (pair[1] << 1 | pair[0] >> 63);
                }
                plane.drain(..count);
            }
            self.changes += changes.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
            words -= count;
        }
        Ok(())
    }
}

/// The last word of a `plane`, in which it is still 0. The `valueless` heaps have no smaller value.
fn word(moves: &[u64], plane: &[u64], valueless: u64) -> u64 {
    let reached = |&s: &u64| {
        let bit = 64 * (plane.len() - 1) - s as usize;
        ((u128::from(plane[bit / 64 + 1]) << 64 | u128::from(plane[bit / 64])) >> (bit % 64)) as u64
    };
    let allowed = moves.iter().map(reached).fold(valueless, |allowed, reached| allowed & !reached);
    // Short moves reach into the word itself. Each turn settles at least one more of its heaps.
    let mut word = allowed;
    loop {
        let short = moves.iter().take_while(|&&s| s < 64);
        let next = short.fold(allowed, |next, s| next & !(word << s));
        if next == word {
            return word;
        }
        word = next;
    }
}
