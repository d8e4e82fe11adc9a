//! The periods of many listed games.

use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use serde::Serialize;
use sprague_core::{Cancelled, Convention, Measure, Progress, Question};
use sprague_grundy::{Settings, SolveError, Solver};
use sprague_report::{TableFormat, TableWriter};
use sprague_text::ReadError;

use super::{ListedRules, Period};
use crate::{Report, Status};

/// The answers are held until the last is known; a sweep streams longer lists.
const MOST_GAMES: usize = 10_000_000;

/// Why a list of games was not answered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ListError {
    /// A line cannot be read, or asks what no solver answers.
    #[error(transparent)]
    Line(#[from] ReadError),
    /// The user stopped the work.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// The period of each game of a list, in the list's order.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Periods {
    rows: Vec<Period>,
}

/// Lets one game's search be cancelled, while the bar counts games.
struct Inner<'a>(&'a dyn Progress);

impl Progress for Inner<'_> {
    fn advance(&self, _work: u64) -> Result<(), Cancelled> {
        self.0.advance(0)
    }
}

impl Periods {
    /// Reads the whole list, so that a fault in it costs no search, then solves in parallel.
    ///
    /// Where `asked` is normal play or nim-values, a table's columns `convention` and `kind` decide.
    pub fn find(
        list: &mut ListedRules,
        asked: (&Convention, Measure),
        settings: Settings,
        progress: &dyn Progress,
    ) -> Result<Self, ListError> {
        let mut questions = Vec::new();
        while let Some(listed) = list.next().transpose()? {
            let line = listed.line;
            let question =
                listed.question(asked).map_err(|cause| list.source().error_at(line, cause))?;
            if questions.len() == MOST_GAMES || questions.try_reserve(1).is_err() {
                let cause =
                    "the list is too long to hold (the limit is 10^7 games); use `sweep --file`";
                return Err(list.source().error(cause).into());
            }
            questions.push((line, question));
            progress.advance(0)?;
        }
        let file = list.source().name();
        progress.start(Some(questions.len() as u128), "games");
        // Only rows after a fault are skipped, so the first fault is found on any thread count.
        let first_fault = AtomicUsize::new(usize::MAX);
        let solve = |solver: &mut Solver, (index, (line, question)): (usize, (u64, Question))| {
            if index > first_fault.load(Ordering::Relaxed) {
                return Err(Cancelled.into());
            }
            let row = (solver.period(&question, &Inner(progress)))
                .and_then(|answer| Period::brief(solver, &question, answer, &Inner(progress)));
            row.and_then(|row| Ok(progress.advance(1).map(|()| row)?)).map_err(|error| {
                first_fault.fetch_min(index, Ordering::Relaxed);
                match error {
                    SolveError::Cancelled(cancelled) => ListError::from(cancelled),
                    cause => ReadError::new(file, Some(line), cause).into(),
                }
            })
        };
        // Short pieces, since the hard games of a list tend to stand together.
        let piece = (questions.len() / 1024).max(1);
        let rows: Vec<_> = (questions.into_par_iter().enumerate().with_max_len(piece))
            .map_init(|| Solver::new(settings), solve)
            .collect();
        Ok(Self { rows: rows.into_iter().collect::<Result<_, _>>()? })
    }

    /// One answer for each listed game.
    pub fn rows(&self) -> &[Period] {
        &self.rows
    }
}

impl Report for Periods {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_table_as(TableFormat::Text, out)
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        Period::write_rows(&self.rows, table)
    }

    fn status(&self) -> Status {
        self.rows.iter().map(Report::status).max().unwrap_or_default()
    }
}
