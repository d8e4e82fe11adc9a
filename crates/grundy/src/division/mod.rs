//! Subtraction-division games. Small heaps are computed in order from the start. Far heaps are
//! computed without the heaps before them.
//!
//! Within this module heaps count from the one at which play ends. That turns a division that
//! rounds up into one that rounds down.
//!
//! See "Subtraction-division games" in docs/heap-algorithms.md.

mod far;

use std::ops::RangeInclusive;

use sprague_core::{
    Boundary, Convention, Measure, Progress, Question, Rounding, SubtractionDivision,
};

use crate::SolveError;
use crate::error::grow;
use crate::schedule::limits::MOST_DIVISION_HEAPS;
use crate::sequence::{Packed, Sequence};

/// Up to here, computing every heap costs too little to look for a shortcut.
const DIRECT_HEAPS: u128 = 1 << 12;
const HEAPS_A_REPORT: usize = 1 << 18;

/// The values of `heaps`, if they can be found by computing at most `most` heaps.
pub(crate) fn sequence(
    game: &SubtractionDivision,
    question: &Question,
    heaps: RangeInclusive<u128>,
    most: u128,
    progress: &dyn Progress,
) -> Result<Sequence, SolveError> {
    let end = u128::from(game.first_heap());
    let (first, last) = (heaps.start() - end, heaps.end() - end);
    if last - first >= MOST_DIVISION_HEAPS {
        return Err(SolveError::TooLarge(
            "ask for at most 2^30 heaps of this game at a time".into(),
        ));
    }
    let (misere, measure) = (question.convention == Convention::Misere, question.measure);
    let finish = |values: &[u8]| {
        let packed = Packed::from_values(values, |value| measure.of(value.into()))?;
        Ok(Sequence::from_packed(*heaps.start(), packed))
    };
    if first > DIRECT_HEAPS && (last - first < first / 8 || last >= most) {
        if let Some(base) = digit_base(game).filter(|_| measure == Measure::Outcome && !misere) {
            let mut outcomes = Vec::new();
            outcomes.try_reserve_exact((last - first + 1) as usize)?;
            for start in (first..=last).step_by(HEAPS_A_REPORT) {
                let heaps = (start..=last).take(HEAPS_A_REPORT);
                outcomes.extend(heaps.map(|heap| u8::from(wins_by_digits(heap, base))));
                progress.advance(0)?;
            }
            return finish(&outcomes);
        }
        if let Some(values) =
            far::values(game, (misere, measure), (first, last), most.min(last), progress)?
        {
            return finish(&values);
        }
    }
    if last >= most {
        return Err(SolveError::beyond(heaps.end()));
    }
    finish(&from_start(game, misere, last as usize + 1, progress)?[first as usize..])
}

/// The divisor, if the game is "subtract 1, or divide by one even number".
fn digit_base(game: &SubtractionDivision) -> Option<u128> {
    match (game.subtractions(), game.divisors(), game.rounding()) {
        ([1], &[base], Rounding::Up | Rounding::Down) if base.is_multiple_of(2) => {
            Some(base.into())
        }
        _ => None,
    }
}

/// An odd heap is a win, and an even one has the opposite outcome to its quotient.
fn wins_by_digits(mut heap: u128, base: u128) -> bool {
    let mut reversed = false;
    while heap != 0 && heap.is_multiple_of(2) {
        (heap, reversed) = (heap / base, !reversed);
    }
    (heap != 0) != reversed
}

fn from_start(
    game: &SubtractionDivision,
    misere: bool,
    heaps: usize,
    progress: &dyn Progress,
) -> Result<Vec<u8>, SolveError> {
    let (clamp, exact) = (game.boundary() == Boundary::Clamp, game.rounding() == Rounding::Exact);
    let mut values = Vec::new();
    grow(&mut values, heaps)?;
    values[0] = misere.into();
    // Each divisor, with the quotient and the remainder of the current heap.
    let mut divisions: Vec<_> = game.divisors().iter().map(|&d| (d, 0, 0)).collect();
    progress.start(Some(heaps as u128), "heaps");
    for heap in 1..heaps {
        let (mut low, mut high) = (0u64, [0u64; 4]);
        let mut add = |value: u8| match value {
            ..64 => low |= 1 << value,
            _ => high[usize::from(value / 64)] |= 1 << (value % 64),
        };
        for &s in game.subtractions() {
            if clamp || s <= heap as u64 {
                add(values[(heap as u64).saturating_sub(s) as usize]);
            }
        }
        for (divisor, quotient, remainder) in &mut divisions {
            *remainder += 1;
            if remainder == divisor {
                (*quotient, *remainder) = (*quotient + 1, 0);
            }
            if !exact || *remainder == 0 {
                add(values[*quotient]);
            }
        }
        values[heap] = match low {
            0 if misere && high == [0; 4] => 1,
            u64::MAX => (64..u8::MAX)
                .find(|&v| high[usize::from(v / 64)] >> (v % 64) & 1 == 0)
                .unwrap_or(u8::MAX),
            _ => low.trailing_ones() as u8,
        };
        if heap.is_multiple_of(HEAPS_A_REPORT) {
            progress.advance(HEAPS_A_REPORT as u64)?;
        }
    }
    Ok(values)
}
