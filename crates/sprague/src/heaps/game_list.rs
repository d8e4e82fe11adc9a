//! A list of games, solved in parallel and answered in its order.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use sprague_core::{Cancelled, Convention, Measure, Progress, Question};
use sprague_grundy::{SavedAnswers, Settings, SolveError, Solver};
use sprague_report::{TableFormat, TableWriter};
use sprague_text::ReadError;

use super::period::Columns;
use super::{ListError, Listed, ListedRules, Period};
use crate::{Format, Report, Status};

/// How long an answer may wait to be printed. A quick list is printed whole, or after a fault not
/// at all.
const PATIENCE: Duration = Duration::from_millis(300);

/// The games of a list, each with its line.
#[derive(Clone, Debug)]
pub struct GameList {
    file: String,
    games: Vec<(u64, Question)>,
}

/// Stops the search of one game once an earlier one has a fault, so that the first fault is found
/// on any number of threads.
struct Turn<'a> {
    index: usize,
    end: &'a AtomicUsize,
    progress: &'a dyn Progress,
}

impl Progress for Turn<'_> {
    fn advance(&self, _work: u64) -> Result<(), Cancelled> {
        if self.index >= self.end.load(Relaxed) { Err(Cancelled) } else { self.progress.advance(0) }
    }
}

impl GameList {
    /// These `questions`. Errors call the list `name`, and count its games as lines.
    pub fn new(name: impl Into<String>, questions: impl IntoIterator<Item = Question>) -> Self {
        Self { file: name.into(), games: (1..).zip(questions).collect() }
    }

    /// Reads the whole list, so that a fault in it costs no search. Where `asked` is normal play or
    /// nim-values, a table's columns `convention` and `kind` decide.
    pub fn read(
        list: &mut ListedRules,
        asked: (&Convention, Measure),
        progress: &dyn Progress,
    ) -> Result<Self, ListError> {
        let add = |block: &mut Vec<_>, listed: Listed| {
            block.push((listed.line, listed.question(asked).map_err(|cause| cause.to_string())?));
            Ok(())
        };
        let mut games = Vec::new();
        list.fold_blocks(add, |block| {
            games.extend(block);
            Ok::<_, ListError>(progress.advance(0)?)
        })?;
        Ok(Self { file: list.source().name().into(), games })
    }

    fn questions(&self) -> impl Iterator<Item = &Question> + Clone {
        self.games.iter().map(|game| &game.1)
    }

    /// Hands `take` each answer in order, and `None` when none has come for a while. After a
    /// cancellation it also gets those that were waiting for an earlier one.
    pub(super) fn solve<E: From<ListError>>(
        &self,
        settings: Settings,
        folder: Option<&Path>,
        progress: &dyn Progress,
        mut take: impl FnMut(Option<Period>) -> Result<(), E>,
    ) -> Result<(), E> {
        let unusable = |error: sprague_runs::RunError| ListError::Folder(error.to_string());
        let open = |folder| SavedAnswers::open(folder, self.questions(), settings.limit);
        let mut saved = folder.map(open).transpose().map_err(unusable)?;
        let known: Vec<_> = saved
            .iter()
            .flat_map(|saved| (0..self.games.len()).map(|index| saved.get(index)))
            .collect();
        let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(self.games.len()));
        let (sender, receiver) = mpsc::channel();
        let work = |sender: &mpsc::Sender<_>| {
            let mut solver = Solver::new(settings);
            while let index = next.fetch_add(1, Relaxed)
                && index < end.load(Relaxed)
            {
                let (question, turn) = (&self.games[index].1, Turn { index, end: &end, progress });
                let answer = known
                    .get(index)
                    .copied()
                    .flatten()
                    .map_or_else(|| solver.period(question, &turn), Ok);
                let row =
                    answer.and_then(|answer| Period::brief(&mut solver, question, answer, &turn));
                if row.is_err() || progress.advance(1).is_err() {
                    end.fetch_min(index + 1, Relaxed);
                }
                let _ = sender.send((index, row));
            }
        };
        progress.start(Some(self.games.len() as u128), "games");
        let (mut waiting, mut taken) = (BTreeMap::new(), 0);
        let mut receive = || loop {
            let (index, row) = match receiver.recv_timeout(PATIENCE) {
                Ok(answered) => answered,
                Err(RecvTimeoutError::Disconnected) => return Ok::<_, E>(()),
                Err(RecvTimeoutError::Timeout) => {
                    take(None)?;
                    continue;
                }
            };
            if let (Some(saved), Ok(row), Some(None)) = (&mut saved, &row, known.get(index)) {
                saved.put(index, Period::answer(row)).map_err(unusable)?;
            }
            waiting.insert(index, row);
            while let Some(Ok(_)) = waiting.get(&taken) {
                take(waiting.remove(&taken).and_then(Result::ok))?;
                taken += 1;
            }
        };
        let pool = crate::pool::like_current()
            .map_err(|cause| ListError::from(ReadError::new(&self.file, None, cause)))?;
        pool.in_place_scope(|scope| {
            // The sender goes when the last thread is done, which ends the receiving.
            let work = &work;
            scope.spawn_broadcast(move |_, _| work(&sender));
            receive().inspect_err(|_| end.store(0, Relaxed))
        })?;
        saved.map_or(Ok(()), SavedAnswers::close).map_err(unusable)?;
        match waiting.remove(&taken) {
            _ if taken == self.games.len() => Ok(()),
            None | Some(Ok(_) | Err(SolveError::Cancelled(_))) => {
                waiting.into_values().flatten().try_for_each(|row| take(Some(row)))?;
                Err(ListError::from(Cancelled).into())
            }
            Some(Err(cause)) => {
                Err(ListError::from(ReadError::new(&self.file, Some(self.games[taken].0), cause))
                    .into())
            }
        }
    }

    /// Solves the games, and writes the answers as they come. What is written after a cancellation
    /// is whole too. A `folder` keeps the answers, and the same call goes on from there.
    pub fn write_answers(
        &self,
        settings: Settings,
        folder: Option<&Path>,
        (format, out): (Format, &mut dyn Write),
        progress: &dyn Progress,
    ) -> io::Result<Status> {
        let mut output = Output::new(format, Columns::of(self.questions()), out)?;
        let (mut status, mut held, mut printed) = (Status::Done, Vec::new(), Instant::now());
        let solved = self.solve(settings, folder, progress, |row| {
            status = row.iter().map(Report::status).fold(status, Status::max);
            held.extend(row);
            if printed.elapsed() >= PATIENCE && !held.is_empty() {
                output.print(std::mem::take(&mut held))?;
                printed = Instant::now();
            }
            Ok::<_, io::Error>(())
        });
        let cause = solved.as_ref().err().and_then(|error| error.get_ref()?.downcast_ref());
        if solved.is_ok() || output.has_begun || matches!(cause, Some(ListError::Cancelled(_))) {
            output.print(held)?;
            output.finish()?;
        }
        solved.map(|()| status)
    }
}

impl From<ListError> for io::Error {
    fn from(error: ListError) -> Self {
        Self::other(error)
    }
}

/// The answers in one format, a few at a time.
struct Output<'a> {
    target: Target<'a>,
    columns: Columns,
    has_begun: bool,
}

enum Target<'a> {
    Table(TableWriter<'a>),
    /// With what comes before the next element of the array.
    Json(&'a mut dyn Write, &'static str),
}

impl<'a> Output<'a> {
    fn new(format: Format, columns: Columns, out: &'a mut dyn Write) -> io::Result<Self> {
        let target = match format {
            Format::Text => Target::Table(TableWriter::new(TableFormat::Text, out)),
            Format::Csv => Target::Table(TableWriter::new(TableFormat::Csv, out)),
            Format::Latex => Target::Table(TableWriter::new(TableFormat::Latex, out)),
            Format::Json => Target::Json(out, ""),
            Format::Bfile => return Err(crate::output::no_bfile()),
        };
        Ok(Self { target, columns, has_begun: false })
    }

    fn print(&mut self, rows: Vec<Period>) -> io::Result<()> {
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        match &mut self.target {
            Target::Table(table) => {
                if is_first {
                    self.columns.write_header(table)?;
                }
                rows.into_iter().try_for_each(|row| self.columns.write_row(&row, table))?;
                table.flush()
            }
            Target::Json(out, separator) => {
                write!(out, "{}", if is_first { "[" } else { "" })?;
                for row in rows {
                    write!(out, "{}", std::mem::replace(separator, ","))?;
                    serde_json::to_writer(&mut **out, &row)?;
                }
                out.flush()
            }
        }
    }

    fn finish(self) -> io::Result<()> {
        match self.target {
            Target::Table(table) => table.finish(),
            Target::Json(out, _) => writeln!(out, "]"),
        }
    }
}
