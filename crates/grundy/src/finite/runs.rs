//! Huge moves: the sequence as runs of equal values.
//!
//! A value can change only one move after an earlier change, so one cursor a move finds the next
//! run however long the present one is.

use sprague_core::{Measure, Periodicity, Progress};

use super::case::{Case, Start};
use crate::SolveError;
use crate::error::grow;

/// No run is longer than the largest move, so with this bound distances fit in 64 bits.
pub(crate) const LARGEST_MOVE: u64 = 1 << 62;
/// Twelve bytes each.
pub(crate) const MOST_RUNS: u64 = 1 << 28;
const CURSOR_STEPS_BETWEEN_REPORTS: usize = 1 << 22;

#[derive(Clone, Copy, Debug, Default)]
struct Cursor {
    lag: u64,
    /// The run that holds the option this move leads to.
    run: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Runs {
    /// The heap at which each run starts, modulo 2^64. Only differences are used.
    starts: Vec<u64>,
    values: Vec<u32>,
    /// How many runs have begun. The last may still grow.
    count: usize,
    /// How many of them the convention gave.
    given: usize,
    /// The heap at which the first run starts: 0 or less.
    first_heap: i128,
    now: u64,
    cursors: Vec<Cursor>,
    top_value: u32,
    seen: Vec<bool>,
    borders: Vec<u32>,
}

impl Runs {
    pub(crate) fn start(&mut self, case: &Case) -> Result<(), SolveError> {
        let (a, c) = (case.smallest(), case.largest());
        self.top_value = case.top_value() as u32;
        let nowhere = if case.measure == Measure::Nim { self.top_value + 1 } else { 1 };
        self.now = case.origin();
        self.first_heap = i128::from(self.now) - i128::from(c);
        self.count = 0;
        let varied = match case.start {
            Start::Seed(wins) => 1..=wins.len() as u64,
            _ => a..=a,
        };
        for depth in [c].into_iter().chain(varied.rev()) {
            let value = case.start.value(a, depth).unwrap_or(nowhere);
            if self.count == 0 || self.values[self.count - 1] != value {
                self.reserve(self.count + 1)?;
                (self.starts[self.count], self.values[self.count]) =
                    (self.now.wrapping_sub(depth), value);
                self.count += 1;
            }
        }
        self.given = self.count;
        self.cursors.clear();
        for &lag in case.moves {
            let begun = self.starts[..self.count]
                .partition_point(|start| self.now.wrapping_sub(*start) >= lag);
            self.cursors.push(Cursor { lag, run: begun - 1 });
        }
        Ok(())
    }

    /// The least preperiod and period, if `limit` runs prove them.
    pub(crate) fn search(
        &mut self,
        limit: u64,
        progress: &dyn Progress,
    ) -> Result<Option<Periodicity>, SolveError> {
        let limit = limit.min(MOST_RUNS) as usize;
        let mut runs = 12;
        loop {
            runs = (2 * runs).min(limit);
            self.extend_to(runs, progress)?;
            if let Some(shift) = self.least_shift()? {
                return Ok(Some(self.periodicity(shift)));
            }
            if runs == limit {
                return Ok(None);
            }
        }
    }

    /// Computes until `runs` runs have begun after those that the convention gave.
    pub(crate) fn extend_to(
        &mut self,
        runs: usize,
        progress: &dyn Progress,
    ) -> Result<(), SolveError> {
        let goal = self.given + runs;
        self.reserve(goal)?;
        let piece = CURSOR_STEPS_BETWEEN_REPORTS.div_ceil(self.cursors.len());
        while self.count < goal {
            let (before, until) = (self.count, goal.min(self.count + piece));
            let mut cursors = std::mem::take(&mut self.cursors);
            match <[Cursor; 3]>::try_from(&cursors[..]) {
                Ok(mut three) => {
                    self.advance(&mut three, until);
                    cursors.copy_from_slice(&three);
                }
                Err(_) => self.advance(&mut cursors, until),
            }
            self.cursors = cursors;
            progress.advance((self.count - before) as u64)?;
        }
        Ok(())
    }

    fn reserve(&mut self, runs: usize) -> Result<(), SolveError> {
        grow(&mut self.starts, runs + 1)?;
        grow(&mut self.values, runs + 1)
    }

    /// Free of branches that depend on the values, which no processor could predict.
    #[inline(always)]
    fn advance(&mut self, cursors: &mut [Cursor], until: usize) {
        let (starts, values) = (&mut self.starts[..=until], &mut self.values[..=until]);
        let (mut count, mut now, mut last) = (self.count, self.now, values[self.count - 1]);
        while count < until {
            let options = cursors.iter().map(|cursor| values[cursor.run]);
            let value = if cursors.len() < 63 {
                options.fold(0u64, |seen, value| seen | 1 << value).trailing_ones()
            } else {
                mex(options, &mut self.seen, self.top_value)
            }
            .min(self.top_value);
            (starts[count], values[count]) = (now, value);
            count += usize::from(value != last);
            last = value;
            // A cursor inside the last run finds this start, which is too far off to be next.
            starts[count] = now.wrapping_add(LARGEST_MOVE);
            let wait =
                |cursor: &Cursor| starts[cursor.run + 1].wrapping_add(cursor.lag).wrapping_sub(now);
            let step = cursors.iter().map(wait).fold(u64::MAX, u64::min);
            for cursor in cursors.iter_mut() {
                cursor.run += usize::from(wait(cursor) == step);
            }
            now = now.wrapping_add(step);
        }
        (self.count, self.now) = (count, now);
    }

    /// The length and the value of a finished run.
    fn run(&self, index: usize) -> (u64, u32) {
        (self.starts[index + 1].wrapping_sub(self.starts[index]), self.values[index])
    }

    fn length(&self, runs: std::ops::Range<usize>) -> u128 {
        runs.map(|index| u128::from(self.run(index).0)).sum()
    }

    /// How many runs back the last max(S) heaps occur again: Knuth, Morris and Pratt, backwards.
    fn least_shift(&mut self) -> Result<Option<usize>, SolveError> {
        let finished = (self.count - 1).saturating_sub(self.given);
        let (last, window) = (self.count - 1, self.cursors[self.cursors.len() - 1].lag);
        let spans_window =
            |runs: &usize| self.starts[last].wrapping_sub(self.starts[last - runs]) >= window;
        let Some(pattern) = (1..finished).find(spans_window) else { return Ok(None) };
        grow(&mut self.borders, pattern)?;
        let mut matched = 0;
        for back in 1..finished {
            let run = self.run(last - 1 - back);
            while matched > 0 && run != self.run(last - 1 - matched) {
                matched = self.borders[matched - 1] as usize;
            }
            if run == self.run(last - 1 - matched) {
                matched += 1;
            }
            if matched == pattern {
                return Ok(Some(back + 1 - pattern));
            }
            if back < pattern {
                self.borders[back] = matched as u32;
            }
        }
        Ok(None)
    }

    fn periodicity(&self, shift: usize) -> Periodicity {
        let last = self.count - 1;
        let exception =
            (0..last - shift).rfind(|&index| self.run(index) != self.run(index + shift));
        let preperiod = exception.map_or(0, |index| {
            let ((length, value), (later_length, later_value)) =
                (self.run(index), self.run(index + shift));
            let shared = if value == later_value { length.min(later_length) } else { 0 };
            self.first_heap + self.length(0..index + 1) as i128 - i128::from(shared)
        });
        Periodicity { preperiod: preperiod.max(0) as u128, period: self.length(last - shift..last) }
    }

    /// How many heaps, from 0, lie in finished runs.
    pub(crate) fn heaps(&self) -> u128 {
        (self.first_heap + self.length(0..self.count - 1) as i128).max(0) as u128
    }

    /// The heap before which each finished run ends, with its value, from heap 0 on.
    pub(crate) fn ends(&self) -> impl Iterator<Item = (u128, u32)> {
        let ends = (0..self.count - 1).scan(self.first_heap, |end, index| {
            *end += i128::from(self.run(index).0);
            Some((*end, self.values[index]))
        });
        ends.filter(|(end, _)| *end > 0).map(|(end, value)| (end as u128, value))
    }
}

fn mex(options: impl Iterator<Item = u32>, seen: &mut Vec<bool>, top_value: u32) -> u32 {
    seen.clear();
    seen.resize(top_value as usize + 2, false);
    options.for_each(|value| seen[value as usize] = true);
    seen.iter().take_while(|&&seen| seen).count() as u32
}
