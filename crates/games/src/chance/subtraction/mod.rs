//! Randomised subtraction games: each move is drawn uniformly from those that are legal.

mod fractions;
mod limit;

use std::ops::RangeInclusive;

use dashu_ratio::RBig;
use sprague_core::{Progress, Refusal, SubtractionSet};

pub use limit::{Limit, limit_table};

use crate::chance::error::within;
use crate::chance::{Number, Precision};
use fractions::Fractions;

const HEAPS_PER_REPORT: u64 = 1 << 12;

/// The chance that the mover wins, for each heap of a range.
#[derive(Clone, Debug, PartialEq)]
pub struct WinningChances {
    exact: Vec<RBig>,
    floats: Vec<f64>,
    error: f64,
}

impl WinningChances {
    /// The chances in order.
    pub fn iter(&self) -> impl Iterator<Item = Number> + Clone {
        let exact = self.exact.iter().cloned().map(Number::Exact);
        exact.chain(self.floats.iter().copied().map(Number::Float))
    }

    /// A bound on the rounding error of each, which is 0 if they are exact.
    pub fn error(&self) -> f64 {
        self.error
    }
}

/// Computes the chance that the mover wins from each of `heaps`.
pub fn winning_chances(
    set: &SubtractionSet,
    heaps: RangeInclusive<u64>,
    precision: Precision,
    progress: &dyn Progress,
) -> Result<WinningChances, Refusal> {
    let (first, last) = heaps.into_inner();
    let moves = &set.moves()[..set.moves().partition_point(|&taken| taken <= last)];
    let count = last.saturating_sub(first) as f64 + 1.0;
    let mut chances = WinningChances { exact: Vec::new(), floats: Vec::new(), error: 0.0 };
    let work = last as f64 * (moves.len() + 1) as f64;
    within(
        work,
        1e11,
        "the last heap is too far",
        "in floating point, the last heap times the number of moves may be at most 10^11",
    )?;
    within(count, 1e8, "the range is too long", "it may have 10^8 heaps")?;
    progress.start(Some(u128::from(last) + 1), "heaps");
    if precision == Precision::Float {
        chances.floats = in_floats(moves, first, last, progress)?;
        // Taking a mean never enlarges an error, so the errors only add up along a play. This
        // bounds the number of moves in a play.
        chances.error =
            (last / set.smallest()) as f64 * (moves.len() + 2) as f64 * f64::EPSILON / 2.0;
        return Ok(chances);
    }
    let (mut fractions, bits) = Fractions::new(moves, last)?;
    let works = "for the moves {1,2} they can be listed for the heaps 0..30000, and floating point goes much further";
    within(
        count * (bits + 256.0) * (1.0 + bits / 1e5),
        1.3e9,
        "the exact values are too long",
        works,
    )?;
    Refusal::unless_memory_for((count * (bits / 4.0 + 100.0)) as u64)?;
    for heap in 0..=last {
        progress.advance(1)?;
        let (numerator, denominator) = fractions.advance();
        if heap >= first {
            chances.exact.push(RBig::from_parts(numerator.clone().into(), denominator.clone()));
        }
    }
    Ok(chances)
}

fn in_floats(
    moves: &[u64],
    first: u64,
    last: u64,
    progress: &dyn Progress,
) -> Result<Vec<f64>, Refusal> {
    let largest = moves.last().copied().unwrap_or(0);
    within(largest as f64, 1e8, "a move is too large", "the limit is 10^8")?;
    let (length, count) = ((largest + 1).next_power_of_two(), (last + 1).saturating_sub(first));
    Refusal::unless_memory_for(8 * (length + count))?;
    let slot = |heap: u64| (heap & (length - 1)) as usize;
    let (mut ring, mut values) = (vec![0.0; length as usize], Vec::with_capacity(count as usize));
    let mut legal = 0;
    for heap in 0..=last {
        legal += usize::from(moves.get(legal) == Some(&heap));
        let opponent: f64 = moves[..legal].iter().map(|taken| ring[slot(heap - taken)]).sum();
        ring[slot(heap)] = if legal == 0 { 0.0 } else { 1.0 - opponent / legal as f64 };
        if heap >= first {
            values.push(ring[slot(heap)]);
        }
        if (heap + 1).is_multiple_of(HEAPS_PER_REPORT) {
            progress.advance(HEAPS_PER_REPORT)?;
        }
    }
    Ok(values)
}
