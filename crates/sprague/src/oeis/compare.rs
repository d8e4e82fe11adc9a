//! Computed terms against a b-file.

use std::io::{self, Write};

use dashu_int::IBig;
use serde::Serialize;
use sprague_core::Progress;
use sprague_report::{Exact, TableWriter, counted};
use sprague_text::BFile;

use super::{Entry, OeisError};
use crate::{Report, Status};

/// How a b-file compares with the computed terms.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Comparison {
    /// The A-number.
    pub id: &'static str,
    /// The index of the file's first term.
    pub first: i64,
    /// How many terms agree, from the first on.
    pub agreeing: usize,
    /// How many of the file's terms lie past those that were computed.
    pub skipped: usize,
    /// The first term that differs.
    pub mismatch: Option<Mismatch>,
}

/// A term that differs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Mismatch {
    /// Its index.
    pub index: i64,
    /// The term in the file.
    pub file: Exact<IBig>,
    /// The term as computed.
    pub computed: Exact<IBig>,
}

impl Comparison {
    /// Compares `file` with `entry`, as far as the entry's limit and `most` terms allow.
    pub fn new(
        entry: &'static Entry,
        file: &BFile,
        most: Option<usize>,
        progress: &dyn Progress,
    ) -> Result<Self, OeisError> {
        let Entry { id, offset, .. } = *entry;
        let before = usize::try_from(i128::from(file.offset) - i128::from(offset))
            .map_err(|_| OeisError::Offset { id, offset, found: file.offset })?;
        // A file that lies wholly past the limit is refused, since nothing would be compared.
        let limit = most.unwrap_or(entry.most_terms).max(before.saturating_add(1));
        let terms = entry.terms(before.saturating_add(file.terms.len()).min(limit), progress)?;
        let mut comparison =
            Self { id, first: file.offset, agreeing: 0, skipped: 0, mismatch: None };
        for (index, (computed, listed)) in
            (file.offset..).zip(terms.values_after(before).zip(&file.terms))
        {
            progress.advance(0)?;
            if computed != *listed {
                comparison.mismatch = Some(Mismatch {
                    index,
                    file: Exact(listed.clone()),
                    computed: Exact(computed),
                });
                return Ok(comparison);
            }
            comparison.agreeing += 1;
        }
        comparison.skipped = file.terms.len() - comparison.agreeing;
        Ok(comparison)
    }
}

impl Report for Comparison {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let (id, agreeing) = (self.id, counted(self.agreeing, "term"));
        if let Some(Mismatch { index, file, computed }) = &self.mismatch {
            return writeln!(
                out,
                "{id}: the first mismatch is at index {index}, after {agreeing}: the file has {}, and sprague computes {}.",
                file.0, computed.0
            );
        }
        let last = self.first + self.agreeing as i64 - 1;
        writeln!(
            out,
            "{id}: the file agrees on {agreeing}, at the indices {}..{last}.",
            self.first
        )?;
        if self.skipped > 0 {
            writeln!(out, "Not compared: {} after those.", counted(self.skipped, "term"))?;
        }
        Ok(())
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        let mismatch = self.mismatch.as_ref();
        table.header(&["id", "agreeing", "skipped", "mismatch", "file", "computed"])?;
        table.row(&[
            self.id.into(),
            self.agreeing.into(),
            self.skipped.into(),
            mismatch.map(|term| term.index).into(),
            mismatch.map(|term| term.file.0.clone()).into(),
            mismatch.map(|term| term.computed.0.clone()).into(),
        ])
    }

    fn status(&self) -> Status {
        if self.mismatch.is_some() { Status::Failed } else { Status::Done }
    }
}
