//! Finding entries: by number, by their terms, or all of them.

use std::collections::VecDeque;
use std::io::{self, Write};

use dashu_int::IBig;
use serde::Serialize;
use sprague_core::Progress;
use sprague_report::{TableFormat, TableWriter};
use sprague_text::Advice;

use super::entry::Method;
use super::{Entry, OeisError, entries};
use crate::{Report, Status};

/// An entry that is computed to fewer terms than this is searched only to its usual terms.
const SHORT_ENTRY: usize = 10_000;

/// The entry with this A-number: `A224327`, `a224327` or `224327`.
pub fn entry(id: &str) -> Result<&'static Entry, OeisError> {
    let number = |id: &str| id.trim().trim_start_matches(['A', 'a']).parse::<u32>().ok();
    let found = entries().into_iter().find(|entry| number(entry.id) == number(id));
    let advice = || Advice::default().argument("list").words(" shows the entries");
    found.ok_or_else(|| OeisError::Unknown(id.into(), advice()))
}

/// All entries.
#[derive(Clone, Debug, Serialize)]
pub struct Catalogue {
    entries: Vec<&'static Entry>,
}

impl Default for Catalogue {
    fn default() -> Self {
        Self { entries: entries() }
    }
}

impl Report for Catalogue {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_table_as(TableFormat::Text, out)
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        table.header(&["id", "offset", "most_terms", "description"])?;
        self.entries.iter().try_for_each(|entry| {
            table.row(&[
                entry.id.into(),
                entry.offset.into(),
                entry.most_terms.into(),
                entry.description.into(),
            ])
        })
    }
}

/// The entries that hold some terms in a row. That there is none counts as a failed check.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Matches {
    /// In the order of their A-numbers.
    pub matches: Vec<Found>,
}

/// An entry that holds the terms.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Found {
    /// The A-number.
    pub id: &'static str,
    /// The first index at which they start.
    pub index: i64,
    /// What the entry's terms are.
    pub description: &'static str,
}

impl Matches {
    /// Looks for `terms` among the first `searched` terms of each entry, within its limit. By
    /// default those are its usual terms, and for a formula at least a thousand.
    pub fn new(
        terms: &[IBig],
        searched: Option<usize>,
        progress: &dyn Progress,
    ) -> Result<Self, OeisError> {
        let mut matches = Vec::new();
        for entry in entries() {
            let usual = match entry.method {
                Method::Formula(_) => entry.usual_terms.max(1000),
                Method::Prefix(_) | Method::Game(..) => entry.usual_terms,
            };
            // The last terms of a short entry can take hours, which one search should not bring on.
            let most = if entry.most_terms < SHORT_ENTRY { usual } else { entry.most_terms };
            let computed = entry.terms_within(searched.unwrap_or(usual).min(most), progress)?;
            let mut latest = VecDeque::new();
            for (last, term) in (entry.offset..).zip(computed.values()) {
                progress.advance(0)?;
                latest.push_back(term);
                latest.drain(..latest.len().saturating_sub(terms.len()));
                if latest == terms {
                    let index = last + 1 - terms.len() as i64;
                    matches.push(Found { id: entry.id, index, description: entry.description });
                    break;
                }
            }
        }
        Ok(Self { matches })
    }
}

impl Report for Matches {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        if self.matches.is_empty() {
            writeln!(out, "No entry that sprague computes has these terms among those searched.")?;
        }
        self.matches.iter().try_for_each(|Found { id, index, description }| {
            writeln!(out, "{id}, from index {index}: {description}")
        })
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        table.header(&["id", "index", "description"])?;
        self.matches.iter().try_for_each(|found| {
            table.row(&[found.id.into(), found.index.into(), found.description.into()])
        })
    }

    fn status(&self) -> Status {
        if self.matches.is_empty() { Status::Failed } else { Status::Done }
    }
}
