//! The result for a stretch of the space, as threads hand it on and journals keep it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Rows;
use super::tally::Tally;

/// A longer run of undecided sets is kept as several holes.
const LONGEST_STRETCH: u64 = 1 << 16;

/// Consecutive sets that are undecided, and that either all have a row or all lack one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct UndecidedStretch {
    pub(super) sets: Range<u64>,
    /// Where their rows stand among the piece's, in bytes.
    pub(super) rows: Range<usize>,
    /// The limit that they were tried with.
    pub(super) limit: Option<u128>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Piece {
    pub(super) sets: Range<u64>,
    /// Of the sets that are in no hole.
    pub(super) tally: Tally,
    /// Format 1 calls the undecided stretches holes.
    pub(super) holes: Vec<UndecidedStretch>,
    #[serde(skip)]
    pub(super) rows: Vec<u8>,
    /// The rows as numbers, for a run that has no folder.
    #[serde(skip)]
    pub(super) typed: Rows,
}

impl Piece {
    pub(super) fn starting_at(start: u64) -> Self {
        Self { sets: start..start, ..Self::default() }
    }

    /// Notes an undecided set, whose row is the bytes from `row_start` on.
    pub(super) fn add_undecided(&mut self, index: u64, row_start: usize, limit: Option<u128>) {
        let hole =
            UndecidedStretch { sets: index..index + 1, rows: row_start..self.rows.len(), limit };
        match self.holes.last_mut() {
            Some(last)
                if (last.sets.end, last.limit) == (index, limit)
                    && last.rows.is_empty() == hole.rows.is_empty()
                    && index - last.sets.start < LONGEST_STRETCH =>
            {
                (last.sets.end, last.rows.end) = (hole.sets.end, hole.rows.end);
            }
            _ => self.holes.push(hole),
        }
    }

    /// Roughly the memory that this takes.
    pub(super) fn bytes(&self) -> usize {
        4096 + self.rows.len()
            + self.typed.bytes()
            + self.holes.len() * size_of::<UndecidedStretch>()
    }

    /// The first line of a journal's record. The rows follow it.
    pub(super) fn head(&self) -> serde_json::Result<Vec<u8>> {
        let mut head = serde_json::to_vec(self)?;
        head.push(b'\n');
        Ok(head)
    }

    pub(super) fn decode(mut record: Vec<u8>) -> serde_json::Result<Self> {
        let head = record.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let piece = serde_json::from_slice(&record[..head])?;
        record.drain(..head);
        Ok(Self { rows: record, ..piece })
    }
}
