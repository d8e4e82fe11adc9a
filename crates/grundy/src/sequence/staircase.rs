//! The nim-values of one interval of moves, in closed form. See "Intervals" in docs/algorithms.md.

use std::ops::Range;

/// One period of the moves L..R, which is L + R heaps: heap n has the value n div L.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Staircase {
    pub(crate) smallest: u128,
    pub(crate) period: u128,
    /// Misere play swaps the values 0 and 1.
    pub(crate) is_misere: bool,
}

impl Staircase {
    /// Turns the number n div L of a stair into its value, or back. They differ only under misere
    /// play.
    fn swapped(self, number: u128) -> u128 {
        if self.is_misere && number < 2 { 1 - number } else { number }
    }

    /// The value of `heap`, and for how many heaps from there on it stays.
    pub(crate) fn run(self, heap: u128) -> (u64, u128) {
        let length = (self.smallest - heap % self.smallest).min(self.period - heap);
        (self.swapped(heap / self.smallest) as u64, length)
    }

    /// Those of `heaps` that have `value`.
    pub(crate) fn with_value(self, value: u64, heaps: Range<u128>) -> Range<u128> {
        let first = self.swapped(value.into()) * self.smallest;
        let start = first.max(heaps.start);
        start..(first + self.smallest).min(heaps.end).max(start)
    }

    pub(crate) fn largest(self, heaps: Range<u128>) -> u64 {
        self.run(heaps.start).0.max(self.run(heaps.end - 1).0)
    }
}
