//! What the choice of engines needs to know of a finite set.

use num_integer::Integer;
use sprague_core::{IntervalSet, Measure};

/// The figures of a finite set, after its moves are divided by `scale`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outline {
    /// The gcd of the moves if the convention allows dividing by it, and otherwise 1.
    pub(super) scale: u64,
    /// The number of moves.
    pub(super) size: u64,
    /// The number of intervals of consecutive moves.
    pub(super) intervals: u64,
    pub(super) smallest: u64,
    pub(super) largest: u64,
    /// The moves a, b, c, if there are three and c is not a + b. The period of such a set is nearly
    /// always a sum of two moves, which several engines rely on for their speed.
    pub(super) usual_triple: Option<[u64; 3]>,
    pub(super) measure: Measure,
}

impl Outline {
    /// Of these ascending `moves`, which are divided by their gcd if the game `scales`.
    pub(crate) fn of_moves(moves: &[u64], scales: bool, measure: Measure) -> Self {
        let scale = if scales { gcd(moves) } else { 1 };
        let reduced = |taken: u64| if scale == 1 { taken } else { taken / scale };
        let triple = <[u64; 3]>::try_from(moves).ok();
        Self {
            scale,
            size: moves.len() as u64,
            intervals: moves.chunk_by(|low, high| high - low == scale).count() as u64,
            smallest: reduced(moves[0]),
            largest: reduced(moves[moves.len() - 1]),
            usual_triple: triple.filter(|&[a, b, c]| c - b != a).map(|set| set.map(reduced)),
            measure,
        }
    }

    /// Of long intervals, without listing their moves.
    pub(super) fn of_intervals(set: &IntervalSet, measure: Measure) -> Self {
        let intervals = set.intervals();
        Self {
            scale: 1,
            size: set.count(),
            intervals: intervals.len() as u64,
            smallest: *intervals[0].start(),
            largest: *intervals[intervals.len() - 1].end(),
            usual_triple: None,
            measure,
        }
    }

    /// No heap has a larger value than this.
    pub(super) fn top_value(&self) -> u64 {
        if self.measure == Measure::Nim { self.size } else { 1 }
    }
}

pub(crate) fn gcd(moves: &[u64]) -> u64 {
    moves.iter().fold(0, |gcd: u64, taken| if gcd == 1 { 1 } else { gcd.gcd(taken) })
}
