//! Finite sets with too many moves to list.

use std::fmt;
use std::ops::RangeInclusive;

use super::SetError;
use super::ruleset::{Nature, Prefix, Ruleset};
use crate::Game;

/// A finite subtraction set that is kept as its intervals, such as `3..10^9`.
///
/// [`Rules`](super::Rules) parse to this when they have more moves than a
/// [`SubtractionSet`](super::SubtractionSet) may.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IntervalSet {
    intervals: Vec<RangeInclusive<u64>>,
}

impl IntervalSet {
    /// The union of these intervals, in any order.
    pub fn new(intervals: impl IntoIterator<Item = RangeInclusive<u64>>) -> Result<Self, SetError> {
        let mut given: Vec<_> =
            intervals.into_iter().filter(|interval| !interval.is_empty()).collect();
        given.sort_unstable_by_key(|interval| *interval.start());
        let mut intervals: Vec<RangeInclusive<u64>> = Vec::new();
        for next in given {
            match intervals.last_mut() {
                Some(last) if *next.start() <= last.end().saturating_add(1) => {
                    *last = *last.start()..=*last.end().max(next.end());
                }
                _ => intervals.push(next),
            }
        }
        match intervals.first().map(RangeInclusive::start) {
            None => Err(SetError::Empty),
            Some(0) => Err(SetError::Zero),
            Some(_) => Ok(Self { intervals }),
        }
    }

    /// The intervals in ascending order, with a gap between each two.
    pub fn intervals(&self) -> &[RangeInclusive<u64>] {
        &self.intervals
    }
}

impl Ruleset for IntervalSet {
    const PREFIXES: &'static [Prefix] = &[];

    fn title(&self) -> String {
        format!("Subtraction game {self}")
    }

    fn nature(&self) -> Nature {
        let largest = *self.intervals[self.intervals.len() - 1].end();
        Nature { options_degree: 1, ..Nature::of_finite_set(largest) }
    }
}

impl Game for IntervalSet {
    type Position = u64;

    fn options(&self, &heap: &u64, mut visit: impl FnMut(&[u64])) {
        let moves = self.intervals.iter().cloned().flatten();
        moves.take_while(|&taken| taken <= heap).for_each(|taken| visit(&[heap - taken]));
    }
}

/// Prints `{1, 3..1000000000}`.
impl fmt::Display for IntervalSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_intervals(self.intervals.iter().cloned(), f)
    }
}

/// Writes a set in braces, with five or more consecutive moves as a range.
pub(super) fn write_intervals(
    intervals: impl Iterator<Item = RangeInclusive<u64>>,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let mut parts = Vec::new();
    for interval in intervals {
        if interval.end() - interval.start() >= 4 {
            parts.push(format!("{}..{}", interval.start(), interval.end()));
        } else {
            parts.extend(interval.map(|taken| taken.to_string()));
        }
    }
    write!(f, "{{{}}}", parts.join(", "))
}
