//! A list of games, solved in parallel and answered in its order.
//!
//! A thread takes a page of the list and tries its small sets as one batch. Each game that is left
//! becomes a task of its own, for whichever thread is free. The threads also write their answers out,
//! so the calling thread only puts the pieces in order.

mod output;
mod tasks;
mod worker;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use output::{Form, Output, Piece};
use sprague_core::lists::{ListedRules, QuestionList};
use sprague_core::{Cancelled, Convention, Measure, Progress, Question};
use sprague_grundy::{SavedAnswers, Settings};
use tasks::Tasks;
use worker::Worker;

use super::period::Columns;
use super::{ListError, Period};
use crate::{Format, Status};

/// How long an answer may wait to be printed. A quick list is printed whole, or after a fault not
/// at all.
const PATIENCE: Duration = Duration::from_millis(300);
/// So many answers wait for that at most.
const MOST_HELD: u64 = 1 << 15;

/// The games of a list, each with its line.
#[derive(Debug)]
pub struct GameList(QuestionList);

impl GameList {
    /// These `questions`. Errors call the list `name`, and count its games as lines.
    pub fn new(name: impl Into<String>, questions: impl IntoIterator<Item = Question>) -> Self {
        Self(QuestionList::new(name, questions))
    }

    /// Reads the whole list, so that a fault in it costs no search. Where `asked` is normal play or
    /// nim-values, a table's columns `convention` and `kind` decide.
    pub fn read(
        list: &mut ListedRules,
        asked: (&Convention, Measure),
        progress: &dyn Progress,
    ) -> Result<Self, ListError> {
        QuestionList::read(list, asked, progress).map(Self)
    }

    /// The answer to each game. A `folder` keeps them, and the same call goes on from there.
    pub(super) fn answers(
        &self,
        settings: Settings,
        folder: Option<&Path>,
        progress: &dyn Progress,
    ) -> Result<Vec<Period>, ListError> {
        let mut rows = Vec::new();
        self.solve((settings, folder, Form::Answers), progress, |piece| {
            rows.extend(piece.into_iter().flat_map(|piece| piece.answers));
            Ok::<_, ListError>(())
        })?;
        Ok(rows)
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
        let mut output = Output::new(format, Columns::of(self.0.others()), out)?;
        let (mut status, mut held, mut count) = (Status::Done, Vec::new(), 0);
        let mut printed = Instant::now();
        let solved = self.solve((settings, folder, output.form()), progress, |piece| {
            if let Some(piece) = piece {
                (status, count) = (status.max(piece.status), count + piece.games);
                held.push(piece);
            }
            let is_due = printed.elapsed() >= PATIENCE;
            if count > MOST_HELD || (is_due && count > 0) {
                output.print(std::mem::take(&mut held), is_due)?;
                (printed, count) = (Instant::now(), 0);
            }
            Ok::<_, io::Error>(())
        });
        let cause = solved.as_ref().err().and_then(|error| error.get_ref()?.downcast_ref());
        if solved.is_ok() || output.has_begun() || matches!(cause, Some(ListError::Cancelled(_))) {
            output.print(held, false)?;
            output.finish()?;
        }
        solved.map(|()| status)
    }

    fn open_folder(&self, folder: &Path, settings: Settings) -> Result<SavedAnswers, ListError> {
        let mut questions = Vec::new();
        self.0.for_each(0..self.0.len(), |_, asked| questions.push(asked.question()))?;
        SavedAnswers::open(folder, questions.iter(), settings.limit).map_err(unusable)
    }

    /// Hands `take` the answers in order, and `None` when none has come for a while. After a
    /// cancellation it also gets those that were waiting for an earlier one.
    fn solve<E: From<ListError>>(
        &self,
        (settings, folder, form): (Settings, Option<&Path>, Form),
        progress: &dyn Progress,
        mut take: impl FnMut(Option<Piece>) -> Result<(), E>,
    ) -> Result<(), E> {
        let saved = folder.map(|folder| self.open_folder(folder, settings)).transpose()?;
        let pool = crate::pool::like_current()
            .map_err(|cause| ListError::from(self.0.error(None, cause)))?;
        let tasks = Tasks::new(self.0.len(), pool.current_num_threads());
        let (sender, receiver) = mpsc::channel();
        let (mut waiting, mut taken) = (BTreeMap::<u64, Result<Piece, ListError>>::new(), 0);
        let mut receive = || loop {
            match receiver.recv_timeout(PATIENCE) {
                Ok((place, piece)) => drop(waiting.insert(place, piece)),
                Err(RecvTimeoutError::Timeout) => take(None)?,
                Err(RecvTimeoutError::Disconnected) => return Ok::<_, E>(()),
            }
            while let Some(Ok(next)) = waiting.get(&taken) {
                let after = taken + next.games;
                take(waiting.remove(&taken).and_then(Result::ok))?;
                taken = after;
                tasks.mark_taken(taken);
            }
        };
        progress.start(Some(self.0.len().into()), "games");
        pool.in_place_scope(|scope| {
            let (list, tasks, saved) = (&self.0, &tasks, saved.as_ref());
            // The sender goes when the last thread is done, which ends the receiving.
            scope.spawn_broadcast(move |_, _| {
                Worker::new(list, tasks, (settings, saved, form), progress, &sender).run();
            });
            receive().inspect_err(|_| tasks.stop_at(0))
        })?;
        saved.map_or(Ok(()), SavedAnswers::close).map_err(unusable)?;
        match waiting.remove(&taken) {
            _ if taken == self.0.len() => Ok(()),
            None | Some(Ok(_) | Err(ListError::Cancelled(_))) => {
                waiting.into_values().flatten().try_for_each(|piece| take(Some(piece)))?;
                Err(ListError::from(Cancelled).into())
            }
            Some(Err(fault)) => Err(fault.into()),
        }
    }
}

#[expect(clippy::needless_pass_by_value, reason = "it is an argument of `map_err`")]
fn unusable(error: sprague_runs::FolderError) -> ListError {
    ListError::Folder(error.to_string())
}

impl From<ListError> for io::Error {
    fn from(error: ListError) -> Self {
        Self::other(error)
    }
}
