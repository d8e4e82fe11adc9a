//! The values of a game over a range of heaps, however they were computed.

mod blocks;
mod packed;
mod staircase;

use std::ops::{Range, RangeInclusive};

pub(crate) use blocks::{Block, BlockList};
use dashu_base::DivRem;
use dashu_int::UBig;
pub(crate) use packed::Packed;
use sprague_core::{Measure, Periodicity};
pub(crate) use staircase::Staircase;

use crate::SolveError;

/// The nim-values or outcomes of a one-heap game, as [`Solver::sequence`](crate::Solver::sequence)
/// returns them.
///
/// It covers at least the heaps that were asked for. A proved period takes little memory, however
/// many heaps it covers.
///
/// # Panics
///
/// Every method that takes heaps panics if the sequence does not cover them.
#[derive(Clone, Debug)]
pub struct Sequence {
    store: Store,
    cycle: Option<Periodicity>,
    /// What each period adds to the values.
    saltus: u64,
}

#[derive(Clone, Debug)]
enum Store {
    Packed { first: u128, values: Packed },
    Blocks(BlockList),
    Staircase(Staircase),
}

/// An engine that computes a game heap after heap from 0, and keeps the values.
pub(crate) trait FirstHeaps {
    /// The least preperiod and period, if the heaps so far prove them.
    fn cycle(&self, measure: Measure) -> Option<Periodicity>;

    /// The heaps so far, or all heaps once a period is proved.
    fn sequence(&self, measure: Measure) -> Result<Sequence, SolveError>;
}

impl Sequence {
    pub(crate) fn from_packed(first: u128, values: Packed) -> Self {
        Self { store: Store::Packed { first, values }, cycle: None, saltus: 0 }
    }

    pub(crate) fn from_blocks(blocks: BlockList) -> Self {
        Self { store: Store::Blocks(blocks), cycle: None, saltus: 0 }
    }

    pub(crate) fn from_staircase(steps: Staircase) -> Self {
        let cycle = Some(Periodicity { preperiod: 0, period: steps.period });
        Self { store: Store::Staircase(steps), cycle, saltus: 0 }
    }

    pub(crate) fn repeating(self, cycle: Option<Periodicity>) -> Self {
        Self { cycle, ..self }
    }

    pub(crate) fn rising(self, saltus: u64) -> Self {
        Self { saltus, ..self }
    }

    /// Refuses heaps whose values the saltus could carry past 64 bits.
    pub(crate) fn check_fits(&self, last: u128) -> Result<(), SolveError> {
        let periods = self.cycle.map_or(0, |cycle| last / cycle.period);
        if periods.saturating_mul(self.saltus.into()) < u128::from(u64::MAX - u64::from(u32::MAX)) {
            return Ok(());
        }
        Err(SolveError::TooLarge(
            "these nim-values pass 2^64; `play` gives the value of any heap".into(),
        ))
    }

    /// The preperiod and the period, if they were proved on the way.
    pub fn periodicity(&self) -> Option<Periodicity> {
        self.cycle
    }

    /// What each period adds to the values: 0, except in all-but games and some codes.
    pub fn saltus(&self) -> u64 {
        self.saltus
    }

    fn reduce(&self, heap: u128) -> u128 {
        self.cycle.map_or(heap, |cycle| cycle.reduce(heap))
    }

    /// Whether the value of `heap` is known.
    pub fn covers(&self, heap: u128) -> bool {
        let stored = match &self.store {
            Store::Packed { first, values } => *first..first + u128::from(values.length()),
            Store::Blocks(blocks) => blocks.heaps(),
            Store::Staircase(steps) => 0..steps.period,
        };
        stored.contains(&self.reduce(heap))
    }

    /// The value of one heap.
    #[expect(clippy::missing_panics_doc, reason = "the type documents it")]
    pub fn value(&self, heap: u128) -> u64 {
        assert!(self.covers(heap), "the sequence does not cover heap {heap}");
        let reduced = self.reduce(heap);
        let stored = match &self.store {
            Store::Packed { first, values } => values.value((reduced - first) as u64),
            Store::Blocks(blocks) => blocks.run(reduced).0,
            Store::Staircase(steps) => steps.run(reduced).0,
        };
        match self.cycle {
            Some(cycle) if self.saltus > 0 => {
                stored + ((heap - reduced) / cycle.period) as u64 * self.saltus
            }
            _ => stored,
        }
    }

    /// The value of a heap of any size, which the period must reach if it is past 128 bits.
    pub(crate) fn far_value(&self, heap: &UBig) -> UBig {
        match self.cycle {
            Some(Periodicity { preperiod, period }) if *heap >= preperiod.into() => {
                let (periods, offset) = (heap - preperiod).div_rem(period);
                periods * self.saltus + self.value(preperiod + offset)
            }
            _ => self.value(heap.try_into().unwrap_or(u128::MAX)).into(),
        }
    }

    /// The values of `heaps`, in order.
    pub fn values(&self, heaps: RangeInclusive<u128>) -> impl Iterator<Item = u64> + Clone {
        heaps.map(|heap| self.value(heap))
    }

    /// The values of `heaps` as runs: each is the longest stretch of heaps with one value.
    pub fn runs(
        &self,
        heaps: RangeInclusive<u128>,
    ) -> impl Iterator<Item = (RangeInclusive<u128>, u64)> {
        let (mut next, last) = heaps.into_inner();
        std::iter::from_fn(move || {
            let (first, value) = (next, (next <= last).then(|| self.value(next))?);
            while next <= last && self.value(next) == value {
                next += self.surely_equal(next);
            }
            Some((first..=last.min(next - 1), value))
        })
    }

    /// How many heaps from `heap` on are stored as one run, and so surely have the same value.
    fn surely_equal(&self, heap: u128) -> u128 {
        let (reduced, end) = (
            self.reduce(heap),
            self.cycle.map_or(u128::MAX, |cycle| cycle.preperiod + cycle.period),
        );
        match &self.store {
            Store::Packed { .. } => 1,
            Store::Blocks(blocks) => blocks.run(reduced).1.min(end - reduced),
            Store::Staircase(steps) => steps.run(reduced).1,
        }
    }

    /// The runs of `value` among `heaps`, in order. The heaps are no more than a window.
    pub(crate) fn runs_of(&self, value: u64, heaps: RangeInclusive<u128>) -> Vec<Range<u128>> {
        let Store::Staircase(steps) = &self.store else {
            return self
                .runs(heaps)
                .filter(|run| run.1 == value)
                .map(|(run, _)| *run.start()..run.end() + 1)
                .collect();
        };
        let (first, end) = (*heaps.start(), heaps.end() + 1);
        let in_period = |start: u128| {
            let run = steps.with_value(
                value,
                first.saturating_sub(start)..end.saturating_sub(start).min(steps.period),
            );
            start + run.start..start + run.end
        };
        let start = first - self.reduce(first);
        vec![in_period(start), in_period(start + steps.period)]
    }

    /// Cuts `heaps` into stretches of the stored values, and says how often each stretch occurs.
    fn stretches(
        &self,
        heaps: RangeInclusive<u128>,
    ) -> impl Iterator<Item = (Range<u128>, u128)> + use<> {
        let (first, mut last) = heaps.into_inner();
        let start = self.reduce(first);
        let parts = match self.cycle {
            _ if first > last => [const { (0..0, 0) }; 3],
            Some(Periodicity { preperiod, period })
                if last - first >= preperiod + period - start =>
            {
                last -= first + (preperiod + period - start);
                [
                    (start..preperiod + period, 1),
                    (preperiod..preperiod + period, last / period),
                    (preperiod..preperiod + last % period + 1, 1),
                ]
            }
            _ => [(start..start + (last - first) + 1, 1), (0..0, 0), (0..0, 0)],
        };
        parts.into_iter().filter(|&(_, times)| times > 0)
    }

    /// The part of `heaps` that can hold a losing heap: with a saltus, later periods have none.
    fn maybe_losing(&self, heaps: RangeInclusive<u128>) -> RangeInclusive<u128> {
        match self.cycle {
            Some(cycle) if self.saltus > 0 => {
                *heaps.start()..=(*heaps.end()).min(cycle.preperiod + cycle.period - 1)
            }
            _ => heaps,
        }
    }

    /// How many of `heaps` have the value 0.
    pub fn count_losing(&self, heaps: RangeInclusive<u128>) -> u128 {
        let count = |heaps: Range<u128>| match &self.store {
            Store::Packed { first, values } => values.count_zeros(from(*first, &heaps)).into(),
            Store::Blocks(blocks) => blocks.count_zeros(heaps),
            Store::Staircase(steps) => {
                let losing = steps.with_value(0, heaps);
                losing.end - losing.start
            }
        };
        self.stretches(self.maybe_losing(heaps)).map(|(heaps, times)| count(heaps) * times).sum()
    }

    /// Those of `heaps` that have the value 0, in order.
    pub fn losing(&self, heaps: RangeInclusive<u128>) -> impl Iterator<Item = u128> + Clone {
        let (first, last) = self.maybe_losing(heaps).into_inner();
        let next = move |from: u128| self.first_losing(from, last);
        std::iter::successors(next(first), move |heap| next(heap.checked_add(1)?))
    }

    fn first_losing(&self, mut heap: u128, last: u128) -> Option<u128> {
        for (heaps, times) in self.stretches(heap..=last) {
            let found = match &self.store {
                Store::Packed { first, values } => {
                    values.first_zero(from(*first, &heaps)).map(|index| first + u128::from(index))
                }
                Store::Blocks(blocks) => blocks.first_zero(heaps.clone()),
                Store::Staircase(steps) => steps.with_value(0, heaps.clone()).next(),
            };
            if let Some(found) = found {
                return Some(heap + (found - heaps.start));
            }
            heap = heap.checked_add((heaps.end - heaps.start) * times)?;
        }
        None
    }

    /// The largest value of `heaps`.
    pub fn largest_value(&self, heaps: RangeInclusive<u128>) -> u64 {
        if let Some(cycle) = self.cycle.filter(|_| self.saltus > 0) {
            // With a saltus, each heap of the cycle has a smaller value than the heap a period
            // later.
            let (first, last) = heaps.into_inner();
            let early = first..=last.min(cycle.preperiod);
            let late = first.max(last.saturating_sub(cycle.period))..=last;
            return self.values(early).chain(self.values(late)).max().unwrap_or(0);
        }
        let largest = |(heaps, _): (Range<u128>, u128)| match &self.store {
            Store::Packed { first, values } => values.largest(from(*first, &heaps)),
            Store::Blocks(blocks) => blocks.largest(heaps),
            Store::Staircase(steps) => steps.largest(heaps),
        };
        self.stretches(heaps).map(largest).max().unwrap_or(0)
    }
}

fn from(first: u128, heaps: &Range<u128>) -> Range<u64> {
    (heaps.start - first) as u64..(heaps.end - first) as u64
}
