//! A *piece* is the result for some consecutive places of the space. Threads hand on their work as
//! pieces, and a journal has a record for each.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Rows;
use super::tally::Tally;
use crate::saved::knowledge::Effort;

/// More consecutive undecided sets than this are kept as several stretches.
const LONGEST_STRETCH: u64 = 1 << 16;

/// Consecutive sets that are undecided, and that either all have a row or all lack one.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "StoredStretch", into = "StoredStretch")]
pub(super) struct UndecidedStretch {
    pub(super) sets: Range<u64>,
    /// Where their rows stand among the piece's, in bytes.
    pub(super) rows: Range<usize>,
    pub(super) effort: Effort,
}

#[derive(Serialize, Deserialize)]
struct StoredStretch {
    sets: Range<u64>,
    rows: Range<usize>,
    limit: Option<u128>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    also_default: bool,
}

impl From<StoredStretch> for UndecidedStretch {
    fn from(StoredStretch { sets, rows, limit, also_default }: StoredStretch) -> Self {
        Self { sets, rows, effort: Effort::from_stored(limit, also_default) }
    }
}

impl From<UndecidedStretch> for StoredStretch {
    fn from(UndecidedStretch { sets, rows, effort }: UndecidedStretch) -> Self {
        let (limit, also_default) = effort.to_stored();
        Self { sets, rows, limit, also_default }
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Piece {
    pub(super) sets: Range<u64>,
    /// The totals of the sets that are decided.
    pub(super) tally: Tally,
    #[serde(rename = "holes")]
    pub(super) undecided: Vec<UndecidedStretch>,
    #[serde(skip)]
    pub(super) rows: Vec<u8>,
    /// The rows as numbers, for a sweep that has no folder.
    #[serde(skip)]
    pub(super) typed: Rows,
}

impl Piece {
    pub(super) fn starting_at(start: u64) -> Self {
        Self { sets: start..start, ..Self::default() }
    }

    /// Notes an undecided set, whose row is the bytes from `row_start` on.
    pub(super) fn add_undecided(&mut self, index: u64, row_start: usize, effort: Effort) {
        let (sets, rows) = (index..index + 1, row_start..self.rows.len());
        match self.undecided.last_mut() {
            Some(last)
                if (last.sets.end, last.effort) == (index, effort)
                    && last.rows.is_empty() == rows.is_empty()
                    && index - last.sets.start < LONGEST_STRETCH =>
            {
                (last.sets.end, last.rows.end) = (sets.end, rows.end);
            }
            _ => self.undecided.push(UndecidedStretch { sets, rows, effort }),
        }
    }

    /// Roughly the memory that this takes.
    pub(super) fn bytes(&self) -> usize {
        4096 + self.rows.len()
            + self.typed.bytes()
            + self.undecided.len() * size_of::<UndecidedStretch>()
    }

    /// The first line of a journal's record. The rows follow it.
    pub(super) fn head(&self) -> serde_json::Result<Vec<u8>> {
        let mut head = serde_json::to_vec(self)?;
        head.push(b'\n');
        Ok(head)
    }

    /// Only the undecided sets of a record, which is quicker than decoding it all.
    pub(super) fn decode_undecided(record: &[u8]) -> serde_json::Result<Vec<UndecidedStretch>> {
        #[derive(Deserialize)]
        struct Head {
            holes: Vec<UndecidedStretch>,
        }
        let head = &record[..head_length(record)];
        if head.ends_with(b"\"holes\":[]}\n") {
            return Ok(Vec::new());
        }
        serde_json::from_slice(head).map(|head: Head| head.holes)
    }

    pub(super) fn decode(mut record: Vec<u8>) -> serde_json::Result<Self> {
        let head = head_length(&record);
        let piece = serde_json::from_slice(&record[..head])?;
        record.drain(..head);
        Ok(Self { rows: record, ..piece })
    }
}

fn head_length(record: &[u8]) -> usize {
    memchr::memchr(b'\n', record).map_or(0, |end| end + 1)
}
