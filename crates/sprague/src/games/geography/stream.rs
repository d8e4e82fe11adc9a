//! Geography on every graph of a file.

use std::io::{self, Write};

use rayon::prelude::*;
use sprague_core::Progress;
use sprague_graphgame::GraphFile;
use sprague_report::{TableFormat, TableWriter};
use sprague_text::ReadError;

use super::{Geography, GeographyError, GeographyOptions};
use crate::{Format, Report, Status};

/// How a file of graphs came out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GeographyRun {
    /// How many graphs were solved.
    pub graphs: u64,
    /// Whether every witness passed its check.
    pub status: Status,
    /// What the reader dropped or assumed, for the first graphs that have any such note.
    pub notes: Vec<String>,
}

/// Solves the graphs of `file` in parallel and writes them in their order, in bounded memory.
/// Several graphs are a table in text, and an array in JSON.
pub fn write_geography(
    file: GraphFile,
    options: &GeographyOptions,
    format: Format,
    out: &mut dyn Write,
    progress: &dyn Progress,
) -> Result<GeographyRun, GeographyError> {
    let mut stream = Stream { file, options, progress, run: GeographyRun::default() };
    progress.start(None, "graphs");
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

struct Stream<'a> {
    file: GraphFile,
    options: &'a GeographyOptions,
    progress: &'a dyn Progress,
    run: GeographyRun,
}

impl Stream<'_> {
    const MOST_NOTES: usize = 10;

    fn next_batch(&mut self) -> Result<Vec<Geography>, GeographyError> {
        let (options, progress) = (self.options, self.progress);
        let graphs = self.file.next_batch()?.into_par_iter();
        let solved: Vec<_> = graphs.map(|graph| Geography::new(graph, options, progress)).collect();
        progress.advance(solved.len() as u64)?;
        let several = self.run.graphs + solved.len() as u64 > 1;
        let record = |solved: Result<Geography, _>| {
            self.run.graphs += 1;
            let place = || {
                if several {
                    format!("{}, graph {}", self.file.name(), self.run.graphs)
                } else {
                    self.file.name().into()
                }
            };
            let solved = solved.map_err(|error| match error {
                GeographyError::Start(_) => ReadError::new(place(), None, error).into(),
                _ => error,
            })?;
            let room = Self::MOST_NOTES.saturating_sub(self.run.notes.len());
            let notes: Vec<_> = solved
                .graph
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
        mut batch: Vec<Geography>,
        mut write: impl FnMut(u64, &Geography) -> io::Result<()>,
    ) -> Result<(), GeographyError> {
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
