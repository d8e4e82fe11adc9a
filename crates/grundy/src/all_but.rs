//! All-but games, in which a move may take any number of counters except a few excluded ones. Their
//! values rise by a fixed amount, the saltus, in each period.
//!
//! Every value up to the largest so far has occurred. So a heap can have an old value only if every
//! earlier heap of that value lies an excluded distance below it. Finding the value of a heap
//! therefore takes one step for each excluded move.
//!
//! See "All-but games" in docs/heap-algorithms.md.

use sprague_core::{AllBut, Convention, Measure, Periodicity, Progress};

use crate::SolveError;
use crate::error::grow;
use crate::repeat::{least_preperiod, least_shift};
use crate::sequence::{FirstHeaps, Packed, Sequence};

#[derive(Debug)]
pub(crate) struct AllButSolver {
    excluded: Vec<u64>,
    /// In misere play, how many heaps have no move and so the value 1; otherwise 0.
    stuck: usize,
    values: Vec<u32>,
    /// What is known about the heaps of each value, up to the largest value so far.
    classes: Vec<Class>,
    cycle: Option<(Periodicity, u64)>,
}

#[derive(Clone, Copy, Debug)]
struct Class {
    first_heap: u32,
    size: u32,
    /// How many heaps of this value the current heap cannot move to.
    hidden: u32,
}

impl AllButSolver {
    pub(crate) fn new(game: &AllBut, convention: &Convention) -> Self {
        let excluded = game.excluded().to_vec();
        let least_move = 1 + excluded.iter().zip(1..).take_while(|&(&x, k)| x == k).count();
        let stuck = if *convention == Convention::Misere { least_move } else { 0 };
        Self { excluded, stuck, values: Vec::new(), classes: Vec::new(), cycle: None }
    }

    pub(crate) fn heaps(&self) -> u128 {
        self.values.len() as u128
    }

    /// Computes `heaps` heaps, or fewer if they prove a period.
    pub(crate) fn search(
        &mut self,
        heaps: usize,
        progress: &dyn Progress,
    ) -> Result<(), SolveError> {
        progress.start(None, "heaps");
        let stride = ((1 << 22) / self.excluded.len().max(1)).max(1);
        while self.cycle.is_none() && self.values.len() < heaps {
            let (start, end) = (self.values.len(), (self.values.len() * 3 / 2 + 64).min(heaps));
            grow(&mut self.values, end)?;
            self.classes.try_reserve_exact(end - start + 2)?;
            for first in (start..end).step_by(stride) {
                let last = (first + stride).min(end);
                (first..last).for_each(|heap| self.compute(heap));
                progress
                    .advance((last - first) as u64)
                    .inspect_err(|_| self.values.truncate(last))?;
            }
            self.cycle = self.prove();
        }
        Ok(())
    }

    fn compute(&mut self, heap: usize) {
        let new_class = |first_heap| Class { first_heap, size: 0, hidden: 0 };
        let mut value = self.classes.len() as u32;
        if heap == 0 && self.stuck > 0 {
            self.classes.extend([new_class(self.stuck as u32), new_class(0)]);
        }
        if heap <= self.stuck && self.stuck > 0 {
            value = (heap < self.stuck).into();
        } else {
            let excluded = &self.excluded[..self.excluded.partition_point(|&x| x <= heap as u64)];
            let hidden = excluded.iter().map(|&x| self.values[heap - x as usize]);
            for candidate in hidden.clone() {
                let class = &mut self.classes[candidate as usize];
                class.hidden += 1;
                if class.hidden == class.size {
                    value = value.min(candidate);
                }
            }
            hidden.for_each(|candidate| self.classes[candidate as usize].hidden = 0);
        }
        if value as usize == self.classes.len() {
            self.classes.push(new_class(heap as u32));
        }
        self.classes[value as usize].size += 1;
        self.values[heap] = value;
    }

    /// Guesses a period from the differences of neighbouring values, and proves it by finding the
    /// same [state](Self::state) one period apart.
    fn prove(&self) -> Option<(Periodicity, u64)> {
        let heaps = self.values.len();
        let window = usize::try_from(self.excluded.last().copied().unwrap_or(0)).ok()?;
        let most = heaps.checked_sub(window.max(self.stuck + 1))?;
        let rise = |heap: usize| self.values[heap + 1].wrapping_sub(self.values[heap]).into();
        let period = least_shift(rise, (heaps / 2, heaps - 1), most)?;
        self.state(heaps, window).eq(self.state(heaps - period, window)).then_some(())?;
        // From here on, each period raises every value by as much as it raises the largest one.
        let saltus = self.count_before(heaps) - self.count_before(heaps - period);
        (self.values[heaps - 1].wrapping_sub(self.values[heaps - 1 - period]) == saltus)
            .then_some(())?;
        Some((least_preperiod(rise, heaps - 1 - period, period), saltus.into()))
    }

    /// How many different values occur before `heap`, which must lie past the heaps without a move.
    fn count_before(&self, heap: usize) -> u32 {
        self.classes.partition_point(|class| (class.first_heap as usize) < heap) as u32
    }

    /// The state before `heap`, which determines all later values. It has an entry for each of the
    /// `window` heaps before it: how far that heap's value is below the next new value, or `None`
    /// if the value also occurs before the window.
    fn state(&self, heap: usize, window: usize) -> impl Iterator<Item = Option<u32>> {
        let (start, next) = (heap - window, self.count_before(heap));
        let is_alive = move |value: u32| self.classes[value as usize].first_heap as usize >= start;
        self.values[start..heap].iter().map(move |&value| is_alive(value).then(|| next - value))
    }

    fn nim_values(&self) -> Result<Sequence, SolveError> {
        let kept = self.cycle.map_or(self.heaps(), |(cycle, _)| cycle.preperiod + cycle.period);
        let sequence = Sequence::from_packed(
            0,
            Packed::from_values(&self.values[..kept as usize], u32::into)?,
        );
        Ok(match self.cycle {
            Some((cycle, saltus)) => sequence.repeating(Some(cycle)).rising(saltus),
            None => sequence,
        })
    }

    /// How many heaps must be computed to know all outcomes. Every later heap is a win, since it
    /// can move to the first losing heap.
    pub(crate) fn heaps_for_outcomes(&self) -> u128 {
        self.stuck as u128 + u128::from(self.excluded.last().copied().unwrap_or(0)) + 1
    }

    /// The outcomes so far, or all of them once no losing heap can follow.
    fn outcomes(&self) -> Result<Sequence, SolveError> {
        let cycle = self.cycle(Measure::Outcome);
        let kept = cycle.map_or(self.values.len(), |cycle| cycle.preperiod as usize + 1);
        let outcomes = self.values.iter().map(|&value| value != 0).chain([true]);
        let outcomes: Vec<_> = outcomes.take(kept).collect();
        Ok(Sequence::from_packed(0, Packed::from_values(&outcomes, bool::into)?).repeating(cycle))
    }
}

impl FirstHeaps for AllButSolver {
    fn cycle(&self, measure: Measure) -> Option<Periodicity> {
        if measure == Measure::Nim {
            return self.cycle.map(|(cycle, _)| cycle);
        }
        let is_whole = self.cycle.is_some() || self.heaps() >= self.heaps_for_outcomes();
        let settled = self.values.iter().rposition(|&value| value == 0).map_or(0, |heap| heap + 1);
        is_whole.then_some(Periodicity { preperiod: settled as u128, period: 1 })
    }

    fn sequence(&self, measure: Measure) -> Result<Sequence, SolveError> {
        if measure == Measure::Nim { self.nim_values() } else { self.outcomes() }
    }
}
