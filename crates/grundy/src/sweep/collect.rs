//! Solving a sweep without a folder, and gathering pieces into its summary and its rows.

use std::io::Write;
use std::ops::Range;

use sprague_core::{Answer, Cancelled, Progress};
use sprague_text::{OutputFile, ReservedWrite};

use super::members::Members;
use super::piece::Piece;
use super::rows::{self, RowWriter};
use super::schedule::{self, Delivery};
use super::tally::Tally;
use super::worker::{Output, Worker};
use super::{Plan, Rows, Summary, SweepError};
use crate::Settings;

/// Where rows go. Many threads can write to a file at once, but only one to a stream.
pub(super) enum RowsOut<'w> {
    Stream(&'w mut (dyn Write + Send)),
    File(&'w mut OutputFile),
}

impl RowsOut<'_> {
    pub(super) fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Stream(out) => out,
            Self::File(file) => file,
        }
    }
}

impl Plan {
    /// Solves the sweep on rayon's threads. `rows` gets a CSV row for each set, in order.
    pub fn run(
        &self,
        settings: Settings,
        rows: Option<&mut (dyn Write + Send)>,
        progress: &dyn Progress,
    ) -> Result<Summary, SweepError> {
        self.run_into(settings, rows.map(RowsOut::Stream), None, progress)
    }

    /// As [`run`](Self::run), and `undecided` gets the row of every undecided set.
    pub(super) fn run_into<'w>(
        &self,
        settings: Settings,
        rows: Option<RowsOut<'w>>,
        undecided: Option<&'w mut (dyn Write + Send)>,
        progress: &dyn Progress,
    ) -> Result<Summary, SweepError> {
        let output = if rows.is_some() { Output::Rows } else { Output::Nothing };
        self.collect(settings, output, Collector::new(self, rows, undecided)?, |_| Ok(()), progress)
    }

    /// As [`run`](Self::run), but calls `visit` with the moves and the answer of each set that
    /// would get a row. The calls come from many threads, in no order.
    pub fn visit(
        &self,
        settings: Settings,
        visit: impl Fn(&[u64], Answer) + Sync,
        progress: &dyn Progress,
    ) -> Result<Summary, SweepError> {
        let collector = Collector::new(self, None, None)?;
        self.collect(settings, Output::Calls(&visit), collector, |_| Ok(()), progress)
    }

    /// As [`run`](Self::run), but hands `take` the rows as numbers, in order.
    pub fn run_rows(
        &self,
        settings: Settings,
        take: impl FnMut(Rows) -> Result<(), Cancelled> + Send,
        progress: &dyn Progress,
    ) -> Result<Summary, SweepError> {
        self.collect(settings, Output::Typed, Collector::new(self, None, None)?, take, progress)
    }

    fn collect(
        &self,
        settings: Settings,
        output: Output,
        mut collector: Collector,
        mut take: impl FnMut(Rows) -> Result<(), Cancelled> + Send,
        progress: &dyn Progress,
    ) -> Result<Summary, SweepError> {
        let ranges = self.shard.ranges(self.space.length(), self.chunk()).collect();
        let in_order = output.is_ordered() || collector.list.is_some();
        let sink = &mut |mut piece: Piece| {
            take(std::mem::take(&mut piece.typed))?;
            collector.add(piece)
        };
        let delivery = Delivery::InTurn { sink, in_order };
        schedule::solve(ranges, || Worker::new(self, settings, output), delivery, progress)?;
        collector.finish()
    }
}

/// Turns pieces into the summary and the rows.
pub(super) struct Collector<'a, 'w> {
    plan: &'a Plan,
    rows: Option<RowsOut<'w>>,
    /// Gets a row for each undecided set.
    list: Option<&'w mut (dyn Write + Send)>,
    tally: Tally,
    undecided: Members,
}

impl<'a, 'w> Collector<'a, 'w> {
    pub(super) fn new(
        plan: &'a Plan,
        mut rows: Option<RowsOut<'w>>,
        mut list: Option<&'w mut (dyn Write + Send)>,
    ) -> Result<Self, SweepError> {
        let header = rows::header(plan);
        rows.iter_mut().try_for_each(|rows| rows.writer().write_all(header.as_bytes()))?;
        list.iter_mut().try_for_each(|list| list.write_all(header.as_bytes()))?;
        Ok(Self { plan, rows, list, tally: Tally::default(), undecided: Members::default() })
    }

    /// Counts a piece. Writing its rows may be left to the caller, who can do that on any thread.
    pub(super) fn add(&mut self, piece: Piece) -> Result<Option<ReservedWrite>, SweepError> {
        piece.undecided.into_iter().try_for_each(|stretch| self.add_undecided(stretch.sets))?;
        self.tally.merge(piece.tally, self.plan.sweep.top)?;
        Ok(match &mut self.rows {
            Some(RowsOut::File(file)) => file.reserve(piece.rows)?,
            Some(RowsOut::Stream(out)) => out.write_all(&piece.rows).map(|()| None)?,
            None => None,
        })
    }

    pub(super) fn add_undecided(&mut self, sets: Range<u64>) -> Result<(), SweepError> {
        self.plan.space.fill(sets, &mut self.undecided)?;
        self.tally.add_undecided(&self.undecided);
        let Some(list) = &mut self.list else { return Ok(()) };
        let (mut writer, mut text) = (RowWriter::new(self.plan), Vec::new());
        for row in 0..self.undecided.len() {
            let columns = self.plan.sweep.columns.iter().map(|_| None);
            let answer = Answer::Undecided { searched: 0 };
            writer.write((&self.undecided, row), answer, columns, &mut text);
        }
        Ok(list.write_all(&text)?)
    }

    pub(super) fn finish(self) -> Result<Summary, SweepError> {
        self.tally.into_summary(self.plan).map(Summary::without_indices)
    }
}
