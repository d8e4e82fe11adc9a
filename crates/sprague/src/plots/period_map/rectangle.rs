//! The part of the triangle a < b < c that a map shows, and the set that each of its cells stands for.

use std::ops::RangeInclusive;

use crate::request::{Error, Result};
use sprague_core::Refusal;
use sprague_report::grouped;

/// A float holds every move up to here exactly, as the ranges of the axes need.
const LARGEST: u64 = 1 << 53;
/// Up to this largest move every set is solved, which takes up to a minute.
const LARGEST_SOLVED_WHOLE: u64 = 8192;
/// A huge set takes about 2 ms, so a map with this many cells along a side takes a minute too.
const USUAL_RESOLUTION: u64 = 256;

/// The part of a map that the user asked for.
#[derive(Clone, Debug, Default)]
pub(super) struct Framing {
    /// The range of a, which may be open at either end.
    pub(crate) a: Option<RangeInclusive<f64>>,
    /// The range of b.
    pub(crate) b: Option<RangeInclusive<f64>>,
    /// The most cells along a side.
    pub(crate) resolution: Option<u64>,
}

impl Framing {
    /// The rectangle to solve for the largest move `c`.
    pub(super) fn rectangle(&self, c: u64) -> Result<Rectangle> {
        let usual = if c <= LARGEST_SOLVED_WHOLE { c } else { USUAL_RESOLUTION };
        self.cut(c, self.resolution.unwrap_or(usual))
    }

    /// The rectangle with a cell for each set.
    pub(super) fn exact_rectangle(&self, c: u64) -> Result<Rectangle> {
        self.cut(c, c)
    }

    fn cut(&self, c: u64, most_cells: u64) -> Result<Rectangle> {
        if !(3..=LARGEST).contains(&c) {
            let asked = format!("the largest move is {}", grouped(c));
            return Err(Refusal::too_large(asked, "it must be from 3 to 2^53").into());
        }
        let strip = |range: &Option<RangeInclusive<f64>>| {
            let (low, high) = range.clone().map_or((0.0, f64::MAX), RangeInclusive::into_inner);
            let values = (low.ceil() as u64).max(1)..=(high.floor() as u64).min(c - 1);
            if values.is_empty() || most_cells == 0 {
                let cause = format!("the rectangle holds no set; a and b run from 1 to {}", c - 1);
                return Err(Error::new(cause));
            }
            Ok(Strip::cut(values, most_cells))
        };
        Ok(Rectangle { a: strip(&self.a)?, b: strip(&self.b)?, c })
    }
}

/// Consecutive values of one move, cut into cells of `step` values. The last cell may be shorter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Strip {
    /// The first value.
    pub(crate) first: u64,
    /// The last value, which is not below the first.
    pub(crate) last: u64,
    /// How many values a cell covers, at least 1.
    pub(crate) step: u64,
}

impl Strip {
    /// Cuts `values`, which are not empty, into at most `most_cells` cells.
    fn cut(values: RangeInclusive<u64>, most_cells: u64) -> Self {
        let (first, last) = values.into_inner();
        Self { first, last, step: (last - first + 1).div_ceil(most_cells) }
    }

    /// How many cells there are.
    pub(crate) fn cells(self) -> usize {
        ((self.last - self.first) / self.step) as usize + 1
    }

    /// The cell that covers `value`, if one does.
    fn cell_of(self, value: u64) -> Option<usize> {
        let is_covered = (self.first..=self.last).contains(&value);
        is_covered.then(|| ((value - self.first) / self.step) as usize)
    }

    fn values(self, cell: usize) -> RangeInclusive<u64> {
        let first = self.first + cell as u64 * self.step;
        first..=self.last.min(first + (self.step - 1))
    }

    /// The middle of each cell, for an axis.
    pub(super) fn middles(self) -> Vec<f64> {
        (0..self.cells() as u64)
            .map(|cell| (self.first + cell * self.step + self.step / 2) as f64)
            .collect()
    }
}

/// A rectangle of sets {a, b, c} with one largest move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rectangle {
    /// The smallest move, along the columns.
    pub(crate) a: Strip,
    /// The middle move, along the rows.
    pub(crate) b: Strip,
    /// The largest move.
    pub(crate) c: u64,
}

impl Rectangle {
    /// Whether each cell covers a single set.
    pub(crate) fn is_exact(&self) -> bool {
        self.a.step == 1 && self.b.step == 1
    }

    /// Whether it shows every set with this largest move.
    pub(super) fn is_whole(&self) -> bool {
        let whole = Strip { first: 1, last: self.c - 1, step: 1 };
        self.a == whole && self.b == whole
    }

    /// How many of the first cells of a `row` reach into the triangle a < b.
    pub(super) fn columns_in(&self, row: usize) -> usize {
        let below_b = self.b.values(row).end().saturating_sub(1).min(self.a.last);
        self.a.cell_of(below_b).map_or(0, |last| last + 1)
    }

    /// The column and the row of the cell that covers the set {a, b, c}, if one does.
    pub(super) fn cell_of(&self, a: u64, b: u64) -> Option<(usize, usize)> {
        self.a.cell_of(a).zip(self.b.cell_of(b))
    }

    /// The cell of a set that the user wants marked.
    pub(super) fn cell_of_mark(&self, set @ [a, b, c]: [u64; 3]) -> Result<(usize, usize)> {
        let outside = || Error::new(format!("the marked set {} is not on this map", name_of(set)));
        self.cell_of(a, b).filter(|_| c == self.c).ok_or_else(|| outside().about("mark"))
    }

    /// Each cell that stands for a set, as its column and row, with that set. Rows come in turn.
    pub(super) fn sets(self) -> impl Iterator<Item = ((usize, usize), [u64; 3])> {
        let row = move |row| (0..self.columns_in(row)).map(move |column| (column, row));
        (0..self.b.cells()).flat_map(row).filter_map(move |(column, row)| {
            let [a, b] = self.pair(column, row)?;
            Some(((column, row), [a, b, self.c]))
        })
    }

    /// The moves a and b of the set that a cell stands for, unless they miss the triangle.
    ///
    /// A cell that covers many sets stands for a random one of them, the same on every run. Its
    /// corner or its middle would not do: with an even step, all those sets would have the same
    /// parities, and sets of odd moves always have the period 2.
    fn pair(&self, column: usize, row: usize) -> Option<[u64; 2]> {
        let (a, b) = (self.a.values(column), self.b.values(row));
        let [a, b] = if self.is_exact() {
            [*a.start(), *b.start()]
        } else {
            let mut random = fastrand::Rng::with_seed(a.start().rotate_left(32) ^ b.start());
            [random.u64(a), random.u64(b)]
        };
        (0 < a && a < b && b < self.c).then_some([a, b])
    }
}

/// A set as a legend names it.
pub(super) fn name_of([a, b, c]: [u64; 3]) -> String {
    format!("{{{a}, {b}, {c}}}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cell_stands_for_a_set_of_its_own_without_favouring_a_parity() {
        let (a, b) = (Strip::cut(1..=4096, 64), Strip::cut(3000..=9001, 50));
        let rectangle = Rectangle { a, b, c: 9002 };
        let (mut sets, mut both_odd) = (0, 0);
        for (row, column) in (0..b.cells()).flat_map(|row| (0..64).map(move |at| (row, at))) {
            let Some([x, y]) = rectangle.pair(column, row) else { continue };
            assert_eq!((a.cell_of(x), b.cell_of(y)), (Some(column), Some(row)));
            assert!(column < rectangle.columns_in(row));
            sets += 1;
            both_odd += x % 2 * (y % 2);
        }
        assert!(sets > 3000 && (sets / 5..sets / 3).contains(&both_odd));
    }
}
