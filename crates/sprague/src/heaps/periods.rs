//! The periods of many listed games.

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;
use sprague_core::{Cancelled, Progress};
use sprague_grundy::Settings;
use sprague_report::{TableFormat, TableWriter};
use sprague_text::ReadError;

use super::{GameList, Period};
use crate::{Report, Status};

/// Why a list of games was not answered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ListError {
    /// A line cannot be read, or asks what no solver answers.
    #[error(transparent)]
    Line(#[from] ReadError),
    /// The user stopped the work.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    /// The folder for the answers cannot be used.
    #[error("{0}")]
    Folder(String),
}

/// The period of each game of a list, in the list's order.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Periods {
    rows: Vec<Period>,
}

impl Periods {
    /// Solves `list` in parallel. A `folder` keeps the answers, and the same call goes on from there.
    pub fn of_list(
        list: &GameList,
        settings: Settings,
        folder: Option<&Path>,
        progress: &dyn Progress,
    ) -> Result<Self, ListError> {
        list.answers(settings, folder, progress).map(|rows| Self { rows })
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
