//! All sets with a given number of moves, or any number, symmetric or not.
//!
//! A set is its largest move c and a subset of 1..=`choices(c)`. Ordinarily that subset is the
//! other moves. In a symmetric set it picks the moves from c/2 up, which bring their mirror images.

use std::ops::Range;

use super::binomial::{advance, binomial, least, unrank};
use super::draws::Draws;
use crate::finite::Batch;
use crate::sweep::SweepError;
use crate::sweep::error::invalid;

const MOST_MOVES: usize = 1024;

#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    pub(super) size: Option<usize>,
    pub(super) largest: (u64, u64),
    symmetric: bool,
}

impl Shape {
    pub(super) fn new(
        size: Option<usize>,
        (low, high): (u64, u64),
        symmetric: bool,
    ) -> Result<Self, SweepError> {
        let fewest = size.unwrap_or(1) as u64;
        let shape = Self { size, largest: (low.max(fewest), high), symmetric };
        match size {
            Some(0) => invalid("a set has at least one move"),
            Some(size) if size > MOST_MOVES => {
                invalid(format!("the sets of a space have at most {MOST_MOVES} moves"))
            }
            None if high > MOST_MOVES as u64 => {
                invalid(format!("sets of any size have moves up to {MOST_MOVES}"))
            }
            _ if high < shape.largest.0 => invalid(format!(
                "the space holds no set: the largest move would be at least {} and at most {high}",
                shape.largest.0
            )),
            _ => Ok(shape),
        }
    }

    /// Whether each set has the move c/2: a symmetric set of even size does.
    fn has_middle(self) -> bool {
        self.symmetric && self.size.is_some_and(|size| size % 2 == 0)
    }

    fn choices(self, c: u64) -> u64 {
        match (self.symmetric, self.size) {
            (false, _) => c - 1,
            (true, None) => c / 2,
            (true, Some(_)) => (c - 1) / 2,
        }
    }

    /// How many choices a set takes, if that is fixed.
    fn picks(self) -> Option<u64> {
        self.size.map(|size| (size as u64 - 1) / if self.symmetric { 2 } else { 1 })
    }

    /// How many sets of this shape have moves up to `c`, saturating.
    fn up_to(self, c: u64) -> u128 {
        let power = |bits: u64| if bits < 128 { (1 << bits) - 1 } else { u128::MAX };
        let (odd, even) = (c.div_ceil(2), c / 2);
        match (self.symmetric, self.picks()) {
            (false, None) => power(c),
            (false, Some(k)) => binomial(c, k + 1),
            (true, None) => power(odd).saturating_add(power(even).saturating_mul(2)),
            (true, Some(k)) if self.has_middle() => binomial(even, k + 1),
            (true, Some(k)) => binomial(odd, k + 1).saturating_add(binomial(even, k + 1)),
        }
    }

    pub(super) fn length(self) -> Option<u64> {
        let (low, high) = self.largest;
        if self.has_middle() && low == high && high % 2 == 1 {
            return Some(0);
        }
        let all = Some(self.up_to(high)).filter(|&all| all < u128::MAX)?;
        (all - self.up_to(low - 1)).try_into().ok()
    }

    fn spell(self, c: u64, picked: &[u64], moves: &mut Vec<u64>) {
        moves.clear();
        let offset = c - 1 - self.choices(c);
        if self.symmetric {
            moves.extend(picked.iter().rev().map(|pick| c - offset - pick));
            moves.extend(self.has_middle().then_some(c / 2));
        }
        moves.extend(picked.iter().map(|pick| offset + pick));
        moves.push(c);
        moves.dedup();
    }

    pub(super) fn append(self, places: Range<u64>, batch: &mut Batch) {
        let mut rank = self.up_to(self.largest.0 - 1) + u128::from(places.start);
        let mut left = places.end - places.start;
        while left > 0 {
            let c = least(self.largest.0, self.largest.1, |c| self.up_to(c) > rank);
            let count = (self.up_to(c) - rank).min(left.into()) as u64;
            self.append_with_largest(c, (rank - self.up_to(c - 1)) as u64, count, batch);
            (rank, left) = (rank + u128::from(count), left - count);
        }
    }

    fn append_with_largest(self, c: u64, first: u64, mut count: u64, batch: &mut Batch) {
        let (choices, mut moves) = (self.choices(c), Vec::new());
        let mut picked = vec![0; self.picks().unwrap_or(0) as usize];
        unrank(first.into(), choices, &mut picked);
        match (self.symmetric, self.size) {
            (false, None) => batch.push_masks((first..first + count).map(|s| s | 1 << (c - 1))),
            (true, None) => {
                for bits in first..first + count {
                    picked.clear();
                    picked.extend((1..=choices).filter(|pick| bits >> (pick - 1) & 1 == 1));
                    self.spell(c, &picked, &mut moves);
                    batch.push(&moves);
                }
            }
            (false, Some(3)) => {
                let (mut a, mut b) = (picked[0], picked[1]);
                while count > 0 {
                    let stretch = (b - a).min(count);
                    batch.push_triples(a..a + stretch, b, c);
                    (a, b, count) = (1, b + 1, count - stretch);
                }
            }
            (_, Some(_)) => {
                for _ in 0..count {
                    self.spell(c, &picked, &mut moves);
                    batch.push(&moves);
                    advance(&mut picked, choices);
                }
            }
        }
    }

    /// Draws a set, also from a space too large to count.
    pub(super) fn draw(self, draws: &mut Draws, moves: &mut Vec<u64>) {
        let (low, high) = self.largest;
        let most = self.choices(high - u64::from(self.has_middle() && high % 2 == 1));
        // Draw the largest move uniformly, and accept it with a chance in proportion to the number
        // of sets that have it.
        let (c, choices) = loop {
            let c = low + draws.below(high - low + 1);
            let choices = self.choices(c);
            let accepted = match self.picks() {
                _ if self.has_middle() && c % 2 == 1 => false,
                Some(k) => (0..k).all(|i| draws.below(most - i) + i < choices),
                None => (choices..most).all(|_| draws.below(2) == 0),
            };
            if accepted {
                break (c, choices);
            }
        };
        let mut picked = Vec::new();
        match self.picks() {
            Some(k) => draws.subset(choices, k, &mut picked),
            None => picked.extend((1..=choices).filter(|_| draws.below(2) == 1)),
        }
        self.spell(c, &picked, moves);
    }
}
