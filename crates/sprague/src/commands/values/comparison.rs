//! The values of a game against those in a file.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use serde::{Serialize, Serializer};
use sprague_core::{Progress, Question};
use sprague_grundy::{SolveError, Solver};
use sprague_report::{Exact, TableWriter, counted};
use sprague_text::{Advice, BFile, Source};

use super::reach::reach;
use crate::heaps::Stop;
use crate::heaps::label::{Label, question_cells};
use crate::oeis::Mismatch;
use crate::request::{Error, Result};
use crate::{Report, Status};

/// How the terms of a file compare with the values of a game. The index of a term is its heap.
#[derive(Clone, Debug)]
pub(super) struct Comparison {
    question: Question,
    /// The first heap that was compared.
    first: u128,
    /// How many heaps agree, from the first on.
    agreeing: usize,
    /// How many terms lie outside the heaps that were asked for, or beyond the search.
    skipped: usize,
    mismatch: Option<Mismatch>,
    /// What ended the search, if it did not reach all heaps and they agree so far.
    stop: Option<Stop>,
}

impl Comparison {
    /// Compares the terms of `source`, or only those of `heaps`. Terms without indices start at the
    /// first of those, or else at the game's first heap.
    pub(super) fn new(
        solver: &mut Solver,
        question: &Question,
        (source, heaps): (Source, Option<RangeInclusive<u128>>),
        progress: &dyn Progress,
    ) -> Result<Self> {
        question.check_impartial()?;
        let start =
            heaps.as_ref().map_or(question.rules.first_heap().into(), |heaps| *heaps.start());
        let file = BFile::read(source, start.try_into().ok())?;
        let indices = i128::from(file.offset)..i128::from(file.offset) + file.terms.len() as i128;
        let wanted = question.heaps(heaps.unwrap_or(0..=i64::MAX as u128))?;
        let first = indices.start.max(*wanted.start() as i128);
        let last = (indices.end - 1).min(*wanted.end() as i128).min(i64::MAX.into());
        if first > last {
            let (from, to) = (indices.start, indices.end - 1);
            let cause = format!(
                "the file has the indices {from}..{to}, and none of them is a heap to compare"
            );
            return Err(Error::new(cause).about("compare"));
        }
        let heaps = first as u128..=last as u128;
        let (reached, stop) = match reach(solver, (question, heaps), false, progress) {
            Ok(values) => (Some(Box::new(values)), None),
            Err((SolveError::BeyondLimit { position }, reached)) => {
                (reached, Some(Stop::of_solver(&position, solver, question)))
            }
            Err((error, _)) => return Err(error.into()),
        };
        let listed = &file.terms[(first - indices.start) as usize..];
        let pairs = reached.iter().flat_map(|reached| reached.values()).zip(listed);
        let differing =
            pairs.clone().enumerate().find(|(_, (value, term))| **term != (*value).into());
        let compared = pairs.count();
        let mismatch = differing.map(|(place, (value, term))| Mismatch {
            index: (first + place as i128) as i64,
            file: Exact(term.clone()),
            computed: Exact(value.into()),
        });
        Ok(Self {
            question: question.clone(),
            first: first as u128,
            agreeing: differing.map_or(compared, |(place, _)| place),
            skipped: file.terms.len() - compared,
            stop: stop.filter(|_| mismatch.is_none()),
            mismatch,
        })
    }

    fn verdict(&self) -> &'static str {
        match self.status() {
            Status::Done => "agrees",
            Status::Undecided => "undecided",
            Status::Failed => "differs",
        }
    }
}

impl Serialize for Comparison {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            #[serde(flatten)]
            label: Label<'a>,
            status: &'static str,
            first: u128,
            agreeing: usize,
            skipped: usize,
            mismatch: Option<&'a Mismatch>,
        }
        let Self { first, agreeing, skipped, .. } = *self;
        let (label, status, mismatch) =
            (Label::new(&self.question), self.verdict(), self.mismatch.as_ref());
        Json { label, status, first, agreeing, skipped, mismatch }.serialize(serializer)
    }
}

impl Report for Comparison {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", self.question)?;
        let agreeing = counted(self.agreeing, "term");
        if let Some(Mismatch { index, file, computed }) = &self.mismatch {
            let (file, computed) = (&file.0, &computed.0);
            writeln!(
                out,
                "The first mismatch is at heap {index}, after {agreeing}: the file has {file}, and sprague computes {computed}."
            )?;
        } else if self.agreeing > 0 {
            let last = self.first + self.agreeing as u128 - 1;
            writeln!(out, "The file agrees on {agreeing}, at the heaps {}..{last}.", self.first)?;
        }
        if self.skipped > 0 {
            writeln!(out, "Not compared: {} at other indices.", counted(self.skipped, "term"))?;
        }
        self.stop.iter().try_for_each(|stop| writeln!(out, "Undecided: {stop}."))
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        let figures = ["status", "agreeing", "skipped", "mismatch", "file", "computed"];
        table.header(&[&["set", "kind", "convention"][..], &figures].concat())?;
        let (mut row, term) = (question_cells(&self.question), self.mismatch.clone());
        row.extend([self.verdict().into(), self.agreeing.into(), self.skipped.into()]);
        row.push(term.as_ref().map(|term| term.index).into());
        let (file, computed) = term.map(|term| (term.file.0, term.computed.0)).unzip();
        row.extend([file.into(), computed.into()]);
        table.row(&row)
    }

    fn advice(&self) -> Option<Advice> {
        self.stop.as_ref()?.advice()
    }

    fn status(&self) -> Status {
        match (&self.mismatch, &self.stop) {
            (Some(_), _) => Status::Failed,
            (_, Some(_)) => Status::Undecided,
            _ => Status::Done,
        }
    }
}
