//! The loop that adds up the answers of a batch.

use std::ops::Range;

use super::error::invalid;
use super::{SweepError, Totals};

pub(super) const SUM_TOO_LARGE: &str = "the sum of the periods or the preperiods passes 2^128";

/// The totals of some rows of a batch, still without witnesses.
pub(super) struct Sums {
    pub(super) totals: Totals,
    /// For the period and for the preperiod: the longest plus one, and its row. The 0 is left to
    /// mean that there is none.
    pub(super) longest: [(u128, usize); 2],
}

impl Sums {
    /// Also counts the binary `digits` of the preperiod and period that a row has `proved`.
    #[inline(always)]
    pub(super) fn of(
        rows: Range<usize>,
        digits: &mut [[u64; 129]; 2],
        proved: impl Fn(usize) -> Option<[u128; 2]>,
    ) -> Result<Self, SweepError> {
        let (mut totals, mut longest) = (Totals::default(), [(0, 0); 2]);
        for row in rows {
            let Some([preperiod, period]) = proved(row) else { continue };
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
}
