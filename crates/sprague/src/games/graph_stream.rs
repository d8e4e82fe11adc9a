//! One game on every graph of a file.

use std::io::{self, Write};

use rayon::prelude::*;
use sprague_core::{Cancelled, Progress, Refusal};
use sprague_graphgame::{DirectedCycle, GraphFile, LabelledGraph, NoSuchVertex};
use sprague_report::{TableFormat, TableWriter};
use sprague_text::ReadError;

use crate::{Format, Report, Status};

/// Why a game on a graph was not solved.
#[derive(Debug, thiserror::Error)]
pub enum GraphGameError {
    /// A fault in the file.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The start is not among a graph's labels.
    #[error(transparent)]
    Start(#[from] NoSuchVertex),
    /// The output could not be written.
    #[error(transparent)]
    Write(#[from] io::Error),
    /// The user stopped the work.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    /// A graph is too large for the game.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// A digraph has a cycle.
    #[error(transparent)]
    Cycle(#[from] DirectedCycle),
}

/// A game solved on one graph, whose rows can join those of other graphs in one table.
pub(super) trait SolvedGraph: Report + Send {
    fn graph(&self) -> &LabelledGraph;

    fn header(&self) -> Vec<&'static str>;

    /// The rows of the graph that has this `number` in its file.
    fn write_rows(&self, number: u64, table: &mut TableWriter) -> io::Result<()>;
}

/// How a file of graphs came out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GraphRun {
    /// How many graphs were solved.
    pub graphs: u64,
    /// Whether every witness passed its check.
    pub status: Status,
    /// What the reader dropped or assumed, for the first graphs that have any such note.
    pub notes: Vec<String>,
}

/// Solves the graphs of `file` in parallel and writes them in their order, in bounded memory.
/// Several graphs are a table in text, and an array in JSON.
pub(super) fn write_each<S: SolvedGraph>(
    file: GraphFile,
    solve: impl Fn(LabelledGraph) -> Result<S, GraphGameError> + Sync,
    format: Format,
    out: &mut dyn Write,
    progress: &dyn Progress,
) -> Result<GraphRun, GraphGameError> {
    let mut stream = Stream { file, solve: &solve, progress, run: GraphRun::default() };
    let mut opening = stream.next_batch()?;
    if opening.len() == 1 {
        opening.extend(stream.next_batch()?);
    }
    match (&opening[..], format) {
        ([], _) => return Err(ReadError::new(stream.file.name(), None, "there is no graph").into()),
        ([only], _) | ([only, ..], Format::Bfile) => only.write(format, out)?,
        (_, Format::Json) => {
            stream.for_each(opening, |number, solved| {
                out.write_all(if number == 1 { b"[" } else { b"," })?;
                solved.write(format, out)
            })?;
            writeln!(out, "]")?;
        }
        ([first, ..], _) => {
            let mut table = TableWriter::new(
                match format {
                    Format::Csv => TableFormat::Csv,
                    Format::Latex => TableFormat::Latex,
                    _ => TableFormat::Text,
                },
                out,
            );
            table.header(&first.header())?;
            stream.for_each(opening, |number, solved| solved.write_rows(number, &mut table))?;
            table.finish()?;
        }
    }
    Ok(stream.run)
}

struct Stream<'a, S> {
    file: GraphFile,
    solve: &'a (dyn Fn(LabelledGraph) -> Result<S, GraphGameError> + Sync),
    progress: &'a dyn Progress,
    run: GraphRun,
}

impl<S: SolvedGraph> Stream<'_, S> {
    const MOST_NOTES: usize = 10;

    fn next_batch(&mut self) -> Result<Vec<S>, GraphGameError> {
        let graphs = self.file.next_batch()?.into_par_iter();
        let solved: Vec<_> = graphs.map(self.solve).collect();
        self.progress.advance(solved.len() as u64)?;
        let several = self.run.graphs + solved.len() as u64 > 1;
        let record = |solved: Result<S, _>| {
            self.run.graphs += 1;
            let place = || {
                if several {
                    format!("{}, graph {}", self.file.name(), self.run.graphs)
                } else {
                    self.file.name().into()
                }
            };
            let solved = solved.map_err(|error| match error {
                GraphGameError::Refused(Refusal::TooLarge { .. })
                | GraphGameError::Start(_)
                | GraphGameError::Cycle(_) => ReadError::new(place(), None, error).into(),
                _ => error,
            })?;
            let room = Self::MOST_NOTES.saturating_sub(self.run.notes.len());
            let notes: Vec<_> = solved
                .graph()
                .notes()
                .iter()
                .take(room)
                .map(|note| format!("{}: {note}", place()))
                .collect();
            self.run.notes.extend(notes);
            self.run.status = self.run.status.max(solved.status());
            Ok(solved)
        };
        solved.into_iter().map(record).collect()
    }

    /// Writes `batch` and all that follow it, numbering the graphs from 1.
    fn for_each(
        &mut self,
        mut batch: Vec<S>,
        mut write: impl FnMut(u64, &S) -> io::Result<()>,
    ) -> Result<(), GraphGameError> {
        let mut numbers = 1..;
        while !batch.is_empty() {
            batch
                .iter()
                .zip(&mut numbers)
                .try_for_each(|(solved, number)| write(number, solved))?;
            batch = self.next_batch()?;
        }
        Ok(())
    }
}
