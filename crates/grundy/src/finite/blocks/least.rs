//! From two equal windows to the least period and the least preperiod.
//!
//! See "What proves a period" in docs/algorithms.md.

use std::ops::Range;

use sprague_core::Periodicity;

use super::cursor::{Cursor, leap};
use super::length::Plain;
use super::primes::prime_factors;
use super::timeline::{Cycle, Leg, Timeline};
use super::work::{Halt, Work};

/// Which mismatch a comparison looks for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    Any,
    Last,
}

impl<L: Plain> Timeline<'_, L> {
    pub(super) fn least(
        &self,
        Cycle { heap, mut period }: Cycle,
        work: &mut Work,
    ) -> Result<Periodicity, Halt> {
        let largest = i128::from(self.case.largest());
        for prime in prime_factors(period as u128, work)? {
            let part = period / prime as i128;
            if self.mismatch(heap - largest..heap, part, Wanted::Any, work)?.is_none() {
                period = part;
            }
        }
        let preperiod =
            self.last_mismatch(heap - largest, period, work)?.map_or(0, |heap| heap + 1);
        Ok(Periodicity { preperiod: preperiod.max(0) as u128, period: period as u128 })
    }

    /// The last heap whose value differs from that of the heap a period later. It is known to lie
    /// before `settled`.
    fn last_mismatch(
        &self,
        mut settled: i128,
        period: i128,
        work: &mut Work,
    ) -> Result<Option<i128>, Halt> {
        let largest = i128::from(self.case.largest());
        // Once a whole window agrees all later ones do, so go back in growing steps, then bisect.
        let (mut unsettled, mut step) = (None, largest);
        while settled > 0 {
            let start =
                unsettled.map_or(settled - step, |heap: i128| heap.midpoint(settled)).max(0);
            let start = start.max(i128::from(self.case.origin()) - largest);
            let end = settled.min(start + largest);
            match self.mismatch(start..end, period, Wanted::Last, work)? {
                Some(heap) if end == settled => return Ok(Some(heap)),
                Some(heap) => unsettled = Some(heap),
                None => (settled, step) = (start, step.saturating_mul(2)),
            }
            // The last window or two are compared outright.
            if let Some(heap) = unsettled.filter(|heap| settled - heap <= 2 * largest) {
                return self.mismatch(heap..settled, period, Wanted::Last, work);
            }
        }
        Ok(None)
    }

    /// One of `heaps` that differs from the heap `shift` later.
    fn mismatch(
        &self,
        heaps: Range<i128>,
        shift: i128,
        wanted: Wanted,
        work: &mut Work,
    ) -> Result<Option<i128>, Halt> {
        let legs = [
            self.spell(heaps.clone(), work)?,
            self.spell(heaps.start + shift..heaps.end + shift, work)?,
        ];
        let cursor = |leg: &Leg<L>, heap: i128| {
            let position = L::constant(heap - leg.base);
            Cursor::new(L::constant(0) - position, leg.spelling.block_at(position))
        };
        let mut cursors = [cursor(&legs[0], heaps.start), cursor(&legs[1], heaps.start + shift)];
        let (zero, end) = (L::constant(0), L::constant(heaps.end - heaps.start));
        let (mut now, mut found) = (zero, None);
        while now < end && !(found.is_some() && wanted == Wanted::Any) {
            work.spend(1)?;
            let went_round = cursors[0].seek(&legs[0].spelling, now, &mut ())
                | cursors[1].seek(&legs[1].spelling, now, &mut ());
            let change = cursors[0].until().min(cursors[1].until()).min(end);
            if cursors[0].value != cursors[1].value {
                found = Some(heaps.start + change.sample() - 1);
            }
            // Where both sides repeat, the last period holds a mismatch if any does.
            let far = if went_round { leap(&mut cursors, zero, now, &mut ()) } else { None };
            now = far.map_or(change, |(period, to)| change.max(to.min(end) - period));
        }
        Ok(found)
    }
}
