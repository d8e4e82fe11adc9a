//! Values as runs, for games whose heaps are too many to list.

use std::ops::Range;

use crate::SolveError;

#[derive(Clone, Debug, Default)]
pub(crate) struct RunList {
    /// The heap before which each run ends. The first starts at 0.
    ends: Vec<u128>,
    values: Vec<u32>,
}

impl RunList {
    pub(crate) fn new(runs: impl Iterator<Item = (u128, u32)>) -> Result<Self, SolveError> {
        let mut list = Self::default();
        for (end, value) in runs {
            list.ends.try_reserve(1)?;
            list.values.try_reserve(1)?;
            list.ends.push(end);
            list.values.push(value);
        }
        Ok(list)
    }

    pub(crate) fn length(&self) -> u128 {
        self.ends.last().copied().unwrap_or(0)
    }

    fn run_of(&self, heap: u128) -> usize {
        self.ends.partition_point(|&end| end <= heap)
    }

    pub(crate) fn value(&self, heap: u128) -> u64 {
        self.values[self.run_of(heap)].into()
    }

    /// The runs that meet `range`, cut to it.
    pub(crate) fn within(&self, range: Range<u128>) -> impl Iterator<Item = (Range<u128>, u64)> {
        (self.run_of(range.start)..self.ends.len())
            .map(move |run| {
                let start = run.checked_sub(1).map_or(0, |before| self.ends[before]);
                (start.max(range.start)..self.ends[run].min(range.end), self.values[run].into())
            })
            .take_while(|(heaps, _)| !heaps.is_empty())
    }
}
