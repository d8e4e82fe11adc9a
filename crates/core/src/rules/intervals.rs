//! Finite sets that consist of long intervals.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use super::ruleset::{Nature, Prefix, Ruleset};
use super::{Rules, SetError, SubtractionSet};
use crate::Game;

/// A set is kept and played as its intervals if they have at least this many moves on average.
const MOVES_AN_INTERVAL: u64 = 16;

/// A finite subtraction set that is kept as its intervals, such as `3..10^9`.
///
/// [`Rules`] take this form when the intervals have 16 moves or more on average, so that neither
/// time nor memory depends on their lengths.
#[derive(Clone, Debug)]
pub struct IntervalSet {
    intervals: Vec<RangeInclusive<u64>>,
    /// The moves one by one, once [`Rules::as_set`] has asked for them.
    listed: Arc<OnceLock<Option<SubtractionSet>>>,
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
            Some(_) => Ok(Self { intervals, listed: Arc::default() }),
        }
    }

    /// The intervals in ascending order, with a gap between each two.
    pub fn intervals(&self) -> &[RangeInclusive<u64>] {
        &self.intervals
    }

    /// The number of moves.
    pub fn count(&self) -> u64 {
        self.intervals.iter().map(|interval| interval.end() - interval.start() + 1).sum()
    }

    /// A new list of the moves, unless they are more than [`SubtractionSet::MOST_MOVES`].
    pub fn list(&self) -> Option<SubtractionSet> {
        let fits = self.count() <= SubtractionSet::MOST_MOVES as u64;
        fits.then(|| SubtractionSet::new(self.intervals.iter().cloned().flatten()).ok())?
    }

    pub(super) fn as_set(&self) -> Option<&SubtractionSet> {
        self.listed.get_or_init(|| self.list()).as_ref()
    }
}

impl PartialEq for IntervalSet {
    fn eq(&self, other: &Self) -> bool {
        self.intervals == other.intervals
    }
}

impl Eq for IntervalSet {}

impl From<IntervalSet> for Rules {
    fn from(set: IntervalSet) -> Self {
        let is_long = set.count() / MOVES_AN_INTERVAL >= set.intervals.len() as u64;
        let listed = if is_long { None } else { set.list() };
        listed.map_or(Self::Intervals(set), Self::Subtraction)
    }
}

impl From<SubtractionSet> for Rules {
    fn from(set: SubtractionSet) -> Self {
        let most_intervals = set.moves().len() / MOVES_AN_INTERVAL as usize;
        if most_intervals == 0 || set.intervals().count() > most_intervals {
            return Self::Subtraction(set);
        }
        Self::Intervals(IntervalSet {
            intervals: set.intervals().collect(),
            listed: Arc::default(),
        })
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
