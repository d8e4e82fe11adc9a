//! A period or a preperiod for each cell of a rectangle, filled in by many threads.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use sprague_core::Refusal;

use super::Rectangle;

/// Marks in place of a length.
const ABSENT: u64 = u64::MAX;
const UNDECIDED: u64 = u64::MAX - 1;
const WIDE: u64 = u64::MAX - 2;

/// What is known of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Known {
    Absent,
    Undecided,
    Length(u128),
}

/// Only the cells that reach into the triangle a < b take memory.
#[derive(Debug)]
pub(super) struct Lengths {
    /// Where each row starts in `cells`.
    starts: Vec<usize>,
    cells: Vec<AtomicU64>,
    /// The few lengths that do not fit in a cell, by their places.
    wide: Mutex<HashMap<usize, u128>>,
}

impl Lengths {
    pub(super) fn new(rectangle: &Rectangle) -> Result<Self, Refusal> {
        let (mut starts, mut count) = (Vec::new(), 0);
        for row in 0..rectangle.b.cells() {
            starts.push(count);
            count += rectangle.columns_in(row);
        }
        Refusal::unless_memory_for(2 * count as u64 * size_of::<u64>() as u64)?;
        let cells = (0..count).map(|_| ABSENT.into()).collect();
        Ok(Self { starts, cells, wide: Mutex::default() })
    }

    fn wide(&self) -> MutexGuard<'_, HashMap<usize, u128>> {
        self.wide.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Records a length, or that it is undecided.
    pub(super) fn set(&self, column: usize, row: usize, length: Option<u128>) {
        let place = self.starts[row] + column;
        let narrow = length.map_or(UNDECIDED, |length| length.min(WIDE.into()) as u64);
        if let (WIDE, Some(length)) = (narrow, length) {
            self.wide().insert(place, length);
        }
        self.cells[place].store(narrow, Relaxed);
    }

    pub(super) fn get(&self, column: usize, row: usize) -> Known {
        let place = self.starts[row] + column;
        match self.cells[place].load(Relaxed) {
            ABSENT => Known::Absent,
            UNDECIDED => Known::Undecided,
            WIDE => Known::Length(self.wide()[&place]),
            length => Known::Length(length.into()),
        }
    }
}
