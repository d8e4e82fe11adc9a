//! The width at which a long sequence shows its pattern.

use std::ops::Range;

/// How many heaps each width is tried on.
const SAMPLES: u128 = 600;
/// Rows this short are drawn at the period however many there are.
const READABLE_PERIOD: u128 = 160;
const READABLE_ROWS: u128 = 24;

/// The period itself, if rows of that length make a picture.
pub(super) fn at_period(preperiod: u128, period: u128) -> Option<u128> {
    (period <= READABLE_PERIOD && preperiod / period <= READABLE_ROWS.max(period)).then_some(period)
}

/// Of the widths that make a picture of fair proportions, the one at which each row is most like
/// the next. What changes from row to row then shows as a drift.
pub(super) fn by_likeness<T: PartialEq>(value: impl Fn(u128) -> T, heaps: &Range<u128>) -> u128 {
    let count = heaps.end - heaps.start;
    if count <= 32 {
        return count;
    }
    let side = count.isqrt();
    let likeness = |width: u128| {
        let span = count - width;
        // A golden-ratio walk meets every phase of a pattern, as even steps would not.
        let heap =
            |index: u128| heaps.start + (index * 2_654_435_769 % (1 << 32)) * span / (1 << 32);
        (0..SAMPLES).map(heap).filter(|&n| value(n) == value(n + width)).count()
    };
    let closeness = |width: u128| std::cmp::Reverse(width.abs_diff(side * 3 / 2));
    (side * 3 / 4..=side * 4)
        .max_by_key(|&width| (likeness(width), closeness(width)))
        .unwrap_or(side)
}
