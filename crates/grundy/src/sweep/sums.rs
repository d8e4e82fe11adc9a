//! The loops that add up the answers of a batch.

use std::ops::Range;

use sprague_core::Periodicity;

use super::error::invalid;
use super::{SweepError, Totals};
use crate::finite::Answers;

pub(super) const SUM_TOO_LARGE: &str = "the sum of the periods or the preperiods passes 2^128";

/// The totals of some rows of a batch, still without witnesses.
pub(super) struct Sums {
    pub(super) totals: Totals,
    /// One more than the longest period and preperiod, so that 0 stands for none, and their rows.
    pub(super) longest: [(u128, usize); 2],
}

impl Sums {
    /// Also counts the binary `digits` of each period and preperiod.
    pub(super) fn of(
        rows: Range<usize>,
        digits: &mut [[u64; 129]; 2],
        answers: &Answers,
    ) -> Result<Self, SweepError> {
        let (mut totals, mut longest) = (Totals::default(), [(0, 0); 2]);
        for row in rows {
            let Some(Periodicity { preperiod, period }) = answers.get(row).proved() else {
                continue;
            };
            totals.sets += 1;
            totals.purely_periodic += u64::from(preperiod == 0);
            let periods = totals.sum_period.checked_add(period);
            let Some(sums) = periods.zip(totals.sum_preperiod.checked_add(preperiod)) else {
                return invalid(SUM_TOO_LARGE);
            };
            (totals.sum_period, totals.sum_preperiod) = sums;
            for (which, length) in [period, preperiod].into_iter().enumerate() {
                digits[which][(128 - length.leading_zeros()) as usize] += 1;
                if length >= longest[which].0 {
                    longest[which] = (length.saturating_add(1), row);
                }
            }
        }
        Ok(Self { totals, longest })
    }

    /// The same for rows that are all proved, with figures of 64 bits. Their sums cannot overflow.
    pub(super) fn of_narrow(
        rows: Range<usize>,
        digits: &mut [[u64; 129]; 2],
        answers: &Answers,
    ) -> Self {
        let (mut sums, mut longest) = ([0u128; 2], [(0, rows.start); 2]);
        let (sets, pure_before) = (rows.len() as u64, digits[1][0]);
        for row in rows {
            let [preperiod, period] = answers.narrow(row).unwrap_or_default();
            for (which, length) in [period, preperiod].into_iter().enumerate() {
                sums[which] += u128::from(length);
                digits[which][(64 - length.leading_zeros()) as usize] += 1;
                if length > longest[which].0 {
                    longest[which] = (length, row);
                }
            }
        }
        let (purely_periodic, [sum_period, sum_preperiod]) = (digits[1][0] - pure_before, sums);
        Self {
            totals: Totals {
                sets,
                purely_periodic,
                sum_preperiod,
                sum_period,
                ..Totals::default()
            },
            longest: longest.map(|(length, row)| (u128::from(length) + 1, row)),
        }
    }
}

/// How often the period is a + b, a + c and b + c, and how many sets there are. It has no branch,
/// since none could be predicted.
pub(super) fn narrow_pair_sums(sets: &[[u64; 3]], answers: &Answers) -> [u64; 4] {
    let mut counts = [0, 0, 0, sets.len() as u64];
    for (row, &[a, b, c]) in sets.iter().enumerate() {
        let [_, period] = answers.narrow(row).unwrap_or_default();
        let (after_a, after_b) = (period.saturating_sub(a), period.saturating_sub(b));
        counts[0] += u64::from(after_a == b);
        counts[1] += u64::from(after_a == c);
        counts[2] += u64::from(after_b == c);
    }
    counts
}
