//! One entry, and its terms.

use std::io::{self, Write};

use dashu_int::IBig;
use serde::{Serialize, Serializer};
use sprague_core::{Progress, Refusal};
use sprague_report::{Exact, TableWriter, grouped};

use super::OeisError;
use super::listing::{self, Listing};
use crate::Report;
use crate::streamed::Streamed;

/// A sequence that sprague can compute.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Entry {
    /// The A-number.
    pub id: &'static str,
    /// What the terms are.
    pub description: &'static str,
    /// The index of the first term.
    pub offset: i64,
    /// How many terms are given and searched unless more are asked for. They take only a moment.
    pub usual_terms: usize,
    /// The most terms that can be asked for.
    pub most_terms: usize,
    #[serde(skip)]
    pub(super) method: Method,
}

/// How an entry's terms are computed.
#[derive(Clone, Copy, Debug)]
pub(super) enum Method {
    /// Each from its index, as it is written, so that none is held in memory.
    Formula(fn(i64) -> IBig),
    /// This many first terms together.
    Prefix(fn(usize, &dyn Progress) -> Result<Vec<u32>, OeisError>),
    /// From the sequence of the one-heap game with these rules.
    Game(&'static str, Listing),
}

impl Entry {
    /// The first `count` terms.
    pub fn terms(&'static self, count: usize, progress: &dyn Progress) -> Result<Terms, OeisError> {
        if count > self.most_terms {
            let asked = format!("{} terms are too many", grouped(count));
            let works = format!("{} is computed to {}", self.id, grouped(self.most_terms));
            return Err(Refusal::too_large(asked, works).into());
        }
        let terms = self.terms_within(count, progress)?;
        if terms.count < count {
            let asked = format!("{} terms are too many", grouped(count));
            let works = format!("heaps up to 10^8 give {}", grouped(terms.count));
            return Err(Refusal::too_large(asked, works).into());
        }
        Ok(terms)
    }

    /// At most `count` terms: fewer if the entry's limit or its game's last heap comes first.
    pub(super) fn terms_within(
        &'static self,
        count: usize,
        progress: &dyn Progress,
    ) -> Result<Terms, OeisError> {
        let count = count.min(self.most_terms);
        let held = match self.method {
            Method::Formula(_) => Vec::new(),
            Method::Prefix(compute) => compute(count, progress)?,
            Method::Game(rules, listing) => {
                listing::terms((rules, listing), self.offset as u32, count, progress)?
            }
        };
        let count = if matches!(self.method, Method::Game(..)) { held.len() } else { count };
        Ok(Terms { entry: self, count, held })
    }
}

/// The first terms of an entry. Their text is their b-file.
#[derive(Clone, Debug)]
pub struct Terms {
    entry: &'static Entry,
    count: usize,
    held: Vec<u32>,
}

impl Terms {
    /// The terms in order, from the entry's offset.
    pub fn values(&self) -> impl Iterator<Item = IBig> + Clone {
        self.values_after(0)
    }

    pub(super) fn values_after(&self, skipped: usize) -> impl Iterator<Item = IBig> + Clone {
        (skipped..self.count).map(|place| match self.entry.method {
            Method::Formula(term) => term(self.entry.offset + place as i64),
            _ => self.held[place].into(),
        })
    }

    fn indexed(&self) -> impl Iterator<Item = (i64, IBig)> {
        (self.entry.offset..).zip(self.values())
    }
}

impl Serialize for Terms {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<V> {
            id: &'static str,
            description: &'static str,
            first: i64,
            values: V,
        }
        let Entry { id, description, offset: first, .. } = *self.entry;
        let values = Streamed(self.values().map(Exact));
        Fields { id, description, first, values }.serialize(serializer)
    }
}

impl Report for Terms {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_bfile(out)
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        table.header(&["n", "value"])?;
        self.indexed().try_for_each(|(index, term)| table.row(&[index.into(), term.into()]))
    }

    fn write_bfile(&self, out: &mut dyn Write) -> io::Result<()> {
        self.indexed().try_for_each(|(index, term)| writeln!(out, "{index} {term}"))
    }
}
