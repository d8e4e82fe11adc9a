//! The options of a heap in a game whose moves are intervals, counted by their value.

use std::collections::BTreeSet;

use sprague_core::Measure;

/// How many runs of each value the intervals reach.
#[derive(Debug)]
pub(super) struct Spans {
    counts: Vec<u32>,
    /// The values below `counts.len()` that they do not reach.
    absent: BTreeSet<u32>,
    top_value: u32,
}

impl Spans {
    /// The value of the heaps that no move may reach.
    pub(super) const NOWHERE: u32 = u32::MAX;

    pub(super) fn new(options: impl Iterator<Item = u32>, measure: Measure) -> Self {
        let top_value = if measure == Measure::Nim { u32::MAX } else { 1 };
        let mut spans = Self { counts: Vec::new(), absent: BTreeSet::new(), top_value };
        options.for_each(|value| spans.gain(value));
        spans
    }

    pub(super) fn mex(&self) -> u32 {
        self.absent.first().map_or(self.counts.len() as u32, |&least| least).min(self.top_value)
    }

    pub(super) fn gain(&mut self, value: u32) {
        if value == Self::NOWHERE {
            return;
        }
        self.absent.extend(self.counts.len() as u32..value);
        self.counts.resize(self.counts.len().max(value as usize + 1), 0);
        self.counts[value as usize] += 1;
        if self.counts[value as usize] == 1 {
            self.absent.remove(&value);
        }
    }

    pub(super) fn lose(&mut self, value: u32) {
        if let Some(count) = self.counts.get_mut(value as usize) {
            *count -= 1;
            self.absent.extend((*count == 0).then_some(value));
        }
    }
}
