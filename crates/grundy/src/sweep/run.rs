//! Running a sweep without a folder.

use std::io::Write;

use sprague_core::{Answer, Cancelled, Progress};

use super::members::Members;
use super::piece::Piece;
use super::tally::Tally;
use super::worker::{Output, Worker};
use super::{Plan, Rows, Summary, SweepError, rows, schedule};
use crate::Settings;

impl Plan {
    /// Runs the sweep on rayon's threads. `rows` gets a CSV row for each set, in order.
    pub fn run(
        &self,
        settings: Settings,
        rows: Option<&mut (dyn Write + Send)>,
        progress: &dyn Progress,
    ) -> Result<Summary, SweepError> {
        let output = if rows.is_some() { Output::Rows } else { Output::Nothing };
        self.collect(settings, output, Collector::new(self, rows)?, |_| Ok(()), progress)
    }

    /// As [`run`](Self::run), and `undecided` gets the row of every undecided set.
    pub fn run_listing(
        &self,
        settings: Settings,
        (rows, undecided): (Option<&mut (dyn Write + Send)>, &mut (dyn Write + Send)),
        progress: &dyn Progress,
    ) -> Result<Summary, SweepError> {
        let output = if rows.is_some() { Output::Rows } else { Output::Nothing };
        let collector = Collector::new(self, rows.map(|rows| rows as _))?.listing(undecided)?;
        self.collect(settings, output, collector, |_| Ok(()), progress)
    }

    /// As [`run`](Self::run), but calls `visit` with the moves and the answer of each set that
    /// would get a row. The calls come from many threads, in no order.
    pub fn visit(
        &self,
        settings: Settings,
        visit: impl Fn(&[u64], Answer) + Sync,
        progress: &dyn Progress,
    ) -> Result<Summary, SweepError> {
        self.collect(
            settings,
            Output::Calls(&visit),
            Collector::new(self, None)?,
            |_| Ok(()),
            progress,
        )
    }

    /// As [`run`](Self::run), but hands `take` the rows as numbers, in order.
    pub fn run_rows(
        &self,
        settings: Settings,
        take: impl FnMut(Rows) -> Result<(), Cancelled> + Send,
        progress: &dyn Progress,
    ) -> Result<Summary, SweepError> {
        self.collect(settings, Output::Typed, Collector::new(self, None)?, take, progress)
    }

    fn collect(
        &self,
        settings: Settings,
        output: Output,
        mut collector: Collector,
        mut take: impl FnMut(Rows) -> Result<(), Cancelled> + Send,
        progress: &dyn Progress,
    ) -> Result<Summary, SweepError> {
        let work = (self.shard.ranges(self.space.length(), self.chunk()), self.length());
        let in_order = output.is_ordered() || collector.list.is_some();
        let sink = &mut |mut piece: Piece| {
            take(std::mem::take(&mut piece.typed))?;
            collector.add(piece)
        };
        schedule::solve(work, || Worker::new(self, settings, output), (sink, in_order), progress)?;
        collector.finish()
    }
}

/// Turns pieces into the summary and the rows.
pub(super) struct Collector<'a, 'w> {
    plan: &'a Plan,
    rows: Option<&'w mut (dyn Write + Send)>,
    /// Gets a row for each undecided set.
    list: Option<&'w mut (dyn Write + Send)>,
    tally: Tally,
    undecided: Members,
}

impl<'a, 'w> Collector<'a, 'w> {
    pub(super) fn new(
        plan: &'a Plan,
        mut rows: Option<&'w mut (dyn Write + Send)>,
    ) -> Result<Self, SweepError> {
        if let Some(out) = &mut rows {
            out.write_all(rows::header(plan).as_bytes())?;
        }
        Ok(Self { plan, rows, list: None, tally: Tally::default(), undecided: Members::default() })
    }

    pub(super) fn listing(self, list: &'w mut (dyn Write + Send)) -> Result<Self, SweepError> {
        list.write_all(rows::header(self.plan).as_bytes())?;
        Ok(Self { list: Some(list), ..self })
    }

    pub(super) fn add(&mut self, piece: Piece) -> Result<(), SweepError> {
        if let Some(out) = &mut self.rows {
            out.write_all(&piece.rows)?;
        }
        for hole in piece.holes {
            self.plan.space.fill(hole.sets, &mut self.undecided)?;
            self.tally.add_undecided(&self.undecided);
            if let Some(list) = &mut self.list {
                let (mut writer, mut text) = (rows::RowWriter::new(self.plan), Vec::new());
                for row in 0..self.undecided.len() {
                    let columns = self.plan.sweep.columns.iter().map(|_| None);
                    writer.write(
                        (&self.undecided, row),
                        Answer::Undecided { searched: 0 },
                        columns,
                        &mut text,
                    );
                }
                list.write_all(&text)?;
            }
        }
        self.tally.merge(piece.tally, self.plan.sweep.top)
    }

    pub(super) fn finish(self) -> Result<Summary, SweepError> {
        self.tally.into_summary(self.plan).map(Summary::without_indices)
    }
}
