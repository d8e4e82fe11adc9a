//! Wythoff's game: its losing pairs by formula, and the periods of its rows.

use std::ops::RangeInclusive;

use dashu_base::SquareRoot;
use dashu_int::UBig;
use sprague_core::games::{Mex, Repeating};
use sprague_core::{Answer, Measure, Periodicity, Progress, Refusal};

use super::line::{Line, MOST_HELD};

/// The last row whose period of nim-values can be proved. It takes some seconds, and the time grows
/// like the fifth power of the row.
const LAST_ROW: u64 = 70;

/// The losing position of Wythoff's game with this `index`, from 0, and the smaller heap first.
///
/// It is (A, A + k) for the index k, where A is k times the golden ratio, rounded down. Misere play
/// changes only the first two.
pub fn wythoff_pair(index: &UBig, misere: bool) -> [UBig; 2] {
    match u8::try_from(index) {
        Ok(0) if misere => [0u8, 1].map(UBig::from),
        Ok(1) if misere => [2u8, 2].map(UBig::from),
        _ => {
            let smaller = (index + (index.sqr() * 5u8).sqrt()) / 2u8;
            let larger = &smaller + index;
            [smaller, larger]
        }
    }
}

fn pair(index: u64) -> [u128; 2] {
    // Both heaps of a pair are less than three times its index.
    wythoff_pair(&index.into(), false).map(|heap| u128::try_from(heap).unwrap_or(u128::MAX))
}

/// How many pairs have their smaller heap below the first of `bounds`, and the larger below the
/// second.
fn pairs_below(bounds: [u128; 2]) -> u64 {
    let (mut inside, mut outside) = (0, u64::MAX);
    while inside < outside {
        let middle = inside.midpoint(outside);
        let [smaller, larger] = pair(middle);
        if smaller < bounds[0] && larger < bounds[1] {
            inside = middle + 1;
        } else {
            outside = middle;
        }
    }
    inside
}

/// The one heap with which `heap` loses.
fn partner(heap: u64) -> u128 {
    match pair(pairs_below([heap.into(), u128::MAX])) {
        [smaller, larger] if smaller == u128::from(heap) => larger,
        _ => pair(pairs_below([u128::MAX, heap.into()]))[0],
    }
}

/// The losing positions of a board, which has no side of 0.
pub(super) fn count_losing(width: u64, height: u64) -> u128 {
    let (width, height) = (width.into(), height.into());
    // The pair (0,0) is its own mirror image.
    u128::from(pairs_below([width, height])) + u128::from(pairs_below([height, width])) - 1
}

/// The losing options of (x, y): at most one in its row, its column and its diagonal.
pub(super) fn winning_options(x: u64, y: u64) -> Vec<Vec<u64>> {
    let below = |heap: u128, bound: u64| u64::try_from(heap).ok().filter(|&heap| heap < bound);
    let taken_from_both = below(pair(x.abs_diff(y))[0], x.min(y)).map(|left| x.min(y) - left);
    let options = [
        below(partner(y), x).map(|left| vec![left, y]),
        below(partner(x), y).map(|left| vec![x, left]),
        taken_from_both.map(|taken| vec![x - taken, y - taken]),
    ];
    options.into_iter().flatten().collect()
}

/// The periods of some rows, which are also those of the columns.
pub(super) fn line_periods(
    indices: RangeInclusive<u64>,
    measure: Measure,
    limit: u64,
    progress: &dyn Progress,
) -> Result<Vec<Line>, Refusal> {
    if measure == Measure::Outcome {
        let outcomes = |index| {
            let answer = Answer::Proved(Periodicity { preperiod: partner(index) + 1, period: 1 });
            Line { index, answer, pattern: vec![1], saltus: None }
        };
        return Ok(indices.map(outcomes).collect());
    }
    if *indices.end() > LAST_ROW {
        let works =
            format!("in Wythoff's game, periods of nim-values are proved up to line {LAST_ROW}");
        return Err(Refusal::too_large(format!("line {} is too far out", indices.end()), works));
    }
    let mut strip = Strip::new(*indices.end() as usize + 1);
    let mut offsets = Vec::new();
    let most_cells = limit.min(MOST_HELD as u64) as usize;
    let height = strip.height;
    progress.start(None, "cells");
    let mut extend = |offsets: &mut Vec<u16>, columns: usize| {
        let is_allowed = offsets.len() + columns * height <= most_cells;
        if is_allowed {
            (0..columns).for_each(|_| strip.add_column(offsets));
            progress.advance((columns * height) as u64)?;
        }
        Ok::<_, Refusal>(is_allowed)
    };
    let start = if extend(&mut offsets, 3 * height)? {
        Repeating::search(&mut offsets, 3 * height * height, |offsets| extend(offsets, 1))?
    } else {
        None
    };
    let line = |index: u64| {
        let row = || offsets.iter().skip(index as usize).step_by(height).copied().collect();
        let found = start.map(|start| Repeating::new(row(), start / height).periodicity());
        let undecided = Answer::Undecided { searched: offsets.len() as u128 };
        let answer = found.map_or(undecided, Answer::Proved);
        Line { index, answer, pattern: Vec::new(), saltus: found.map(|found| found.period) }
    };
    Ok(indices.map(line).collect())
}

/// The first rows, column after column, with G(x,y) stored as the offset G(x,y) - x + 2y.
///
/// As x - 2y <= G(x,y) <= x + y, an offset is from 0 to 3y, and a column follows from the
/// 3 * `height` columns before it.
struct Strip {
    height: usize,
    mex: Mex,
}

impl Strip {
    fn new(height: usize) -> Self {
        Self { height, mex: Mex::new(3 * height) }
    }

    fn add_column(&mut self, offsets: &mut Vec<u16>) {
        let x = offsets.len() / self.height;
        for y in 0..self.height {
            // Rule out the offsets that would stand for negative values.
            (0..(2 * y).saturating_sub(x)).for_each(|offset| self.mex.add(offset as u16));
            let mut note = |left: usize, down: usize| {
                let theirs = usize::from(offsets[(x - left) * self.height + y - down]);
                if let Some(ours) = (theirs + 2 * down).checked_sub(left) {
                    self.mex.add(ours as u16);
                }
            };
            (1..=x.min(3 * y)).for_each(|taken| note(taken, 0));
            (1..=y).for_each(|taken| note(0, taken));
            (1..=x.min(y)).for_each(|taken| note(taken, taken));
            offsets.push(self.mex.take());
        }
    }
}
