//! One game on every graph of a file.

use std::io::{self, Write};

use rayon::prelude::*;
use sprague_core::{Progress, Refusal};
use sprague_graphgame::{GraphFile, LabelledGraph};
use sprague_report::{TableFormat, TableWriter, counted};
use sprague_text::{Advice, ReadError};

use super::OnGraph;
use crate::request::{Error, Printed, Reply, Result};
use crate::{Format, Host, Report, Status};

/// A table has the notes on so many graphs, and counts the other graphs that have any.
const MOST_NOTED: u64 = 10;

/// A game solved on one graph, whose rows can join those of other graphs in one table.
pub(crate) trait SolvedGraph: Report + Send + Sync + 'static {
    fn graph(&self) -> &LabelledGraph;

    fn header(&self) -> Vec<&'static str>;

    /// The rows of the graph that has this `number` in its file.
    fn write_rows(&self, number: u64, table: &mut TableWriter) -> io::Result<()>;
}

fn reply(solved: impl SolvedGraph) -> Reply {
    let reading = solved.graph().reading().clone();
    OnGraph::reply(solved, reading)
}

/// Solves the graphs of `file`. Several are solved in parallel and written to the host's stream in
/// their order, in bounded memory: as an array in JSON, and otherwise as one table.
pub(crate) fn solve_each<S: SolvedGraph>(
    mut file: GraphFile,
    solve: impl Fn(LabelledGraph) -> Result<S> + Sync,
    host: &dyn Host,
) -> Result<Reply> {
    let about_graph = |error| Error::from(error).about("graph");
    let Some((format, mut out)) = host.format().zip(host.stream()) else {
        return Ok(reply(solve(file.only_graph().map_err(about_graph)?)?));
    };
    let mut opening = file.next_batch()?;
    if opening.len() == 1 {
        opening.extend(file.next_batch()?);
    }
    if opening.len() < 2 {
        let none = || ReadError::new(file.name(), None, "there is no graph");
        return Ok(reply(solve(opening.pop().ok_or_else(none)?)?));
    }
    let stream = Stream { file, solve: &solve, progress: host.progress(), opening };
    let table = |format, out| TableWriter::new(format, out).within(host.table_width());
    let reply = match format {
        Format::Json => stream.write_array(&mut out),
        Format::Csv => stream.write_table(table(TableFormat::Csv, &mut out)),
        Format::Latex => stream.write_table(table(TableFormat::Latex, &mut out)),
        Format::Text => stream.write_table(table(TableFormat::Text, &mut out)),
        Format::Bfile => Err(crate::output::no_bfile().into()),
    }?;
    out.flush()?;
    Ok(reply)
}

struct Stream<'a, S> {
    file: GraphFile,
    solve: &'a (dyn Fn(LabelledGraph) -> Result<S> + Sync),
    progress: &'a dyn Progress,
    /// The graphs that have been read already.
    opening: Vec<LabelledGraph>,
}

impl<S: SolvedGraph> Stream<'_, S> {
    fn write_array(self, out: &mut dyn Write) -> Result<Reply> {
        let status = self.for_each(|number, solved| {
            out.write_all(if number == 1 { b"[" } else { b"," })?;
            reply(solved).write(Format::Json, out)
        })?;
        writeln!(out, "]")?;
        Ok(Reply::new(Printed(status)))
    }

    fn write_table(self, mut table: TableWriter) -> Result<Reply> {
        let (mut notes, mut graphs_noted) = (Vec::new(), 0);
        let status = self.for_each(|number, solved| {
            if number == 1 {
                table.header(&solved.header())?;
            }
            let warnings = solved.graph().reading().warnings();
            graphs_noted += u64::from(!warnings.is_empty());
            if graphs_noted <= MOST_NOTED {
                notes.extend(warnings.iter().map(|warning| format!("graph {number}: {warning}")));
            }
            solved.write_rows(number, &mut table)
        })?;
        table.finish()?;
        if graphs_noted > MOST_NOTED {
            let graphs = counted(graphs_noted - MOST_NOTED, "more graph");
            notes.push(format!("the JSON has notes like these on {graphs}"));
        }
        Ok(Reply::new(Printed(status)).noting(notes))
    }

    /// Writes each graph with its number, from 1, and returns the worst status.
    fn for_each(mut self, mut write: impl FnMut(u64, S) -> io::Result<()>) -> Result<Status> {
        let (mut batch, mut numbers, mut status) = (self.opening, 1.., Status::Done);
        while !batch.is_empty() {
            let solved: Vec<_> = batch.into_par_iter().map(self.solve).collect();
            self.progress.advance(solved.len() as u64)?;
            for (solved, number) in solved.into_iter().zip(&mut numbers) {
                let solved = solved.map_err(|error| in_graph(error, self.file.name(), number))?;
                status = status.max(solved.status());
                write(number, solved)?;
            }
            batch = self.file.next_batch()?;
        }
        Ok(status)
    }
}

/// Says which graph an error is about, unless the user stopped the work.
fn in_graph(error: Error, file: &str, number: u64) -> Error {
    match error.find() {
        Some(Refusal::Cancelled(_)) => error,
        _ => Advice::new(format!("{file}, graph {number}: ")).then(error.message()).into(),
    }
}
