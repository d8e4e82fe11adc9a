//! The sequence as a plain list of runs of equal values. See "Runs" in docs/algorithms.md.
//!
//! A value can change only one move after an earlier change. So each move has a cursor on the run
//! that holds its option, and the engine goes straight to the next heap at which a cursor enters
//! another run. The cost of a run does not depend on its length.

use sprague_core::{Periodicity, Progress};

use super::case::{Case, Window};
use super::spans::Spans;
use crate::SolveError;
use crate::error::grow;
use crate::schedule::limits::{MOST_STEPS, RUNS_LARGEST_MOVE};

/// After a search with more runs than this, their memory is freed.
const MOST_RUNS_KEPT: usize = 1 << 20;
/// Once a search is large, it reserves memory for this many runs at once. Memory that is never
/// touched costs nothing, while growing in steps leaves freed blocks that the allocator does not
/// return.
const LARGE_ROOM: usize = 1 << 24;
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
    /// How many of the runs lie before the origin, and so were given by the convention.
    given: usize,
    /// The heap at which the first run starts: 0 or less.
    first_heap: i128,
    now: u64,
    cursors: Vec<Cursor>,
    top_value: u32,
    /// The counts of the options, for a game of intervals. Such a game has a cursor at each end of
    /// each interval.
    spans: Option<Spans>,
    seen: Vec<bool>,
    borders: Vec<u32>,
}

impl Runs {
    /// Goes to the origin of `case`.
    pub(crate) fn start(&mut self, case: &Case) -> Result<(), SolveError> {
        self.resume(case, &case.first_window())
    }

    /// Gives back the memory of a long search.
    pub(crate) fn release_if_large(&mut self) {
        if self.starts.len() > MOST_RUNS_KEPT {
            *self = Self::default();
        }
    }

    /// Goes to the origin of the game whose moves lie between those of `ends`, taken in pairs.
    pub(crate) fn start_intervals(&mut self, ends: &Case) -> Result<(), SolveError> {
        let mut window = ends.first_window();
        for run in window.runs.iter_mut().filter(|run| run.0 > 1) {
            run.0 = Spans::NOWHERE;
        }
        self.resume(ends, &window)?;
        let options =
            self.cursors.chunks(2).flat_map(|pair| &self.values[pair[1].run..=pair[0].run]);
        self.spans = Some(Spans::new(options.copied(), ends.measure));
        Ok(())
    }

    /// Goes on from a window of `case`.
    pub(crate) fn resume(&mut self, case: &Case, window: &Window) -> Result<(), SolveError> {
        (self.top_value, self.spans) = (case.top_value() as u32, None);
        self.first_heap = window.end - i128::from(case.largest());
        self.count = window.runs.len();
        self.reserve(self.count)?;
        self.now = self.first_heap as u64;
        for (place, &(value, length)) in window.runs.iter().enumerate() {
            (self.starts[place], self.values[place]) = (self.now, value);
            self.now = self.now.wrapping_add(length);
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

    /// The least preperiod and period, if `limit` runs prove them. The search goes on from the runs
    /// that are already computed.
    pub(crate) fn search(
        &mut self,
        limit: u64,
        progress: &dyn Progress,
    ) -> Result<Option<Periodicity>, SolveError> {
        let limit = limit.min(MOST_STEPS) as usize;
        let mut runs = (self.count - self.given).max(12);
        loop {
            runs = (2 * runs).min(limit);
            self.extend_to(runs, progress)?;
            let found = self.proved()?;
            if found.is_some() || runs == limit {
                return Ok(found);
            }
        }
    }

    /// The least period, if the runs so far prove one. With it comes the least preperiod, but no
    /// less than the heap at which those runs start.
    pub(crate) fn proved(&mut self) -> Result<Option<Periodicity>, SolveError> {
        Ok(self.least_shift()?.map(|shift| self.periodicity(shift)))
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
            let before = self.count;
            let mut cursors = std::mem::take(&mut self.cursors);
            match <[Cursor; 3]>::try_from(&cursors[..]) {
                _ if self.spans.is_some() => self.advance_intervals(&mut cursors, goal, piece),
                Ok(mut three) => {
                    self.advance(&mut three, goal, piece);
                    cursors.copy_from_slice(&three);
                }
                Err(_) => self.advance(&mut cursors, goal, piece),
            }
            self.cursors = cursors;
            progress.advance((self.count - before) as u64)?;
        }
        Ok(())
    }

    fn reserve(&mut self, runs: usize) -> Result<(), SolveError> {
        if runs > MOST_RUNS_KEPT {
            self.starts.try_reserve_exact(LARGE_ROOM.saturating_sub(self.starts.len()))?;
            self.values.try_reserve_exact(LARGE_ROOM.saturating_sub(self.values.len()))?;
        }
        grow(&mut self.starts, runs + 1)?;
        grow(&mut self.values, runs + 1)
    }

    /// Computes until the number of runs that have begun is `until`, but for at most `steps` steps:
    /// with many moves, a single run can take minutes. The loop has no branch that depends on the
    /// values, since no processor could predict one.
    #[inline(always)]
    fn advance(&mut self, cursors: &mut [Cursor], until: usize, mut steps: usize) {
        let (starts, values) = (&mut self.starts[..=until], &mut self.values[..=until]);
        let (mut count, mut now, mut last) = (self.count, self.now, values[self.count - 1]);
        while count < until && steps > 0 {
            steps -= 1;
            let options = cursors.iter().map(|cursor| values[cursor.run]);
            let value = mex(options, &mut self.seen, self.top_value);
            (starts[count], values[count]) = (now, value);
            count += usize::from(value != last);
            last = value;
            // The last run has no end yet. Give it one so far off that it is never the next change.
            starts[count] = now.wrapping_add(RUNS_LARGEST_MOVE);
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

    /// As [`advance`](Self::advance). A run becomes an option at an interval's first cursor, and
    /// ceases to be one after its second.
    fn advance_intervals(&mut self, cursors: &mut [Cursor], until: usize, mut steps: usize) {
        let Self { starts, values, count, now, spans: Some(spans), .. } = self else { return };
        while *count < until && steps > 0 {
            steps -= 1;
            (starts[*count], values[*count]) = (*now, spans.mex());
            *count += usize::from(values[*count] != values[*count - 1]);
            starts[*count] = now.wrapping_add(RUNS_LARGEST_MOVE);
            let wait = |cursor: &Cursor| {
                starts[cursor.run + 1].wrapping_add(cursor.lag).wrapping_sub(*now)
            };
            let step = cursors.iter().map(wait).fold(u64::MAX, u64::min);
            for (place, cursor) in
                cursors.iter_mut().enumerate().filter(|(_, cursor)| wait(cursor) == step)
            {
                cursor.run += 1;
                if place % 2 == 0 {
                    spans.gain(values[cursor.run]);
                } else {
                    spans.lose(values[cursor.run - 1]);
                }
            }
            *now = now.wrapping_add(step);
        }
    }

    /// The length and the value of a finished run.
    fn run(&self, index: usize) -> (u64, u32) {
        (self.starts[index + 1].wrapping_sub(self.starts[index]), self.values[index])
    }

    fn length(&self, runs: std::ops::Range<usize>) -> u128 {
        runs.map(|index| u128::from(self.run(index).0)).sum()
    }

    /// How many runs earlier the last window occurs again, if it does. This is the string search of
    /// Knuth, Morris and Pratt, run backwards.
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
        let preperiod = exception.map_or(self.first_heap, |index| {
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

    /// The runs that cover the last `heaps` finished heaps: their number, and the value and the
    /// length of each.
    pub(crate) fn ending(&self, heaps: u64) -> (usize, impl Iterator<Item = (u32, u64)>) {
        let last = self.count - 1;
        let depth = move |index: usize| self.starts[last].wrapping_sub(self.starts[index]);
        let first = (0..last).rfind(|&index| depth(index) >= heaps).unwrap_or(0);
        let run = move |index| (self.values[index], depth(index).min(heaps) - depth(index + 1));
        (last - first, (first..last).map(run))
    }

    /// The value and the length of each finished run, from the last one back.
    pub(crate) fn backwards(&self) -> impl Iterator<Item = (u32, u64)> + Clone {
        (0..self.count - 1).rev().map(|index| (self.values[index], self.run(index).0))
    }
}

/// The least value that no option has, or `top_value` if that is less.
#[inline(always)]
pub(super) fn mex(
    options: impl ExactSizeIterator<Item = u32>,
    seen: &mut Vec<bool>,
    top_value: u32,
) -> u32 {
    if options.len() < 63 {
        return options.fold(0u64, |seen, value| seen | 1 << value).trailing_ones().min(top_value);
    }
    seen.clear();
    seen.resize(top_value as usize + 2, false);
    options.for_each(|value| seen[value as usize] = true);
    (seen.iter().take_while(|&&seen| seen).count() as u32).min(top_value)
}
