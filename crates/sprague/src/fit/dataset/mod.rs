//! The numbers in a table that a sweep makes, or that a person typed.

mod names;
mod reading;
mod row;
mod sweeps;
mod tally;
mod wanted;

use std::path::Path;

use reading::{BFILE_COLUMNS, Request, is_any_header};
use sprague_algebra::fit::FitError;
use sprague_core::{Cancelled, Progress};
use sprague_grundy::Settings;
use sprague_grundy::sweep::{FinishedRun, Space, Summary, Sweep, SweepError};
use sprague_report::{Cell, TableWriter};
use sprague_runs::RunError;
use sprague_text::{Header, Number, ReadError, Source};
pub use tally::Tally;
pub(crate) use wanted::Wanted;

/// Why a table gave no numbers, or no fit.
#[derive(Debug, thiserror::Error)]
pub enum DataError {
    /// A fault in the file, or a name that it does not have.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// A folder that holds no finished run.
    #[error(transparent)]
    Run(#[from] RunError),
    /// A sweep that cannot be run.
    #[error(transparent)]
    Sweep(#[from] SweepError),
    /// A fit that is past its limits.
    #[error(transparent)]
    Fit(#[from] FitError),
    /// The user stopped the work.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    /// Rows that a run did not keep, or that the system cannot pass on.
    #[error("{0}")]
    Other(String),
}

/// A table that is yet to be read: a CSV or the like, a b-file (whose columns are `n` and
/// `value`), or a sweep.
///
/// A *quantity* is the name of a column or an expression in such names. Where the table has moves,
/// `a`, `b`, `c`, ..., `s1`, `s2`, ..., `largest` and `size` are names too. A sweep has a row for
/// each set, or for each largest move if a quantity names a column of its summary, such as
/// `longest_period`.
pub struct Dataset {
    origin: Origin,
    condition: Option<String>,
    /// The names that the user gave to the parameters and columns of a sweep.
    own_names: Vec<String>,
}

enum Origin {
    Text(Source),
    Run(String, Box<FinishedRun>),
    Sweep(Box<Sweep>, Settings),
}

impl Dataset {
    /// Opens a file, a run's folder or its `summary.json`, or standard input for `-`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, DataError> {
        let path = path.as_ref();
        if FinishedRun::is_named_by(path) {
            let run = FinishedRun::open(path)?;
            let header = |rows| {
                Header::find(&mut Source::open(rows)?, |header| {
                    header.has("status") && header.keys.len() > 1
                })
            };
            let own_names =
                run.rows.as_ref().map(header).transpose()?.flatten().map(|header| header.names);
            let origin = Origin::Run(path.display().to_string(), run.into());
            return Ok(Self { origin, condition: None, own_names: own_names.unwrap_or_default() });
        }
        Ok(Self::from_source(Source::open(path)?))
    }

    /// The table in `source`.
    pub fn from_source(source: Source) -> Self {
        Self { origin: Origin::Text(source), condition: None, own_names: Vec::new() }
    }

    /// The results of `sweep`, which is run when they are read. Its quantities and its condition
    /// may use every name that a sweep knows.
    pub fn from_sweep(sweep: Sweep, settings: Settings) -> Self {
        let own_names = sweeps::own_names(&sweep);
        Self { origin: Origin::Sweep(sweep.into(), settings), condition: None, own_names }
    }

    /// Only the rows for which `condition` holds, and any earlier one.
    #[must_use]
    pub fn filtered(self, condition: Option<String>) -> Self {
        let conditions = self.condition.into_iter().chain(condition);
        let condition = conditions.reduce(|earlier, later| format!("({earlier}) and ({later})"));
        Self { condition, ..self }
    }

    /// The condition on the rows, if there is one.
    pub fn condition(&self) -> Option<&str> {
        self.condition.as_deref()
    }

    /// What the table is about unless the user says otherwise: `value` for a b-file, or for a table
    /// that has that column and no `period`, and otherwise `period`.
    pub fn main_column(&mut self) -> Result<&'static str, ReadError> {
        let Origin::Text(source) = &mut self.origin else { return Ok("period") };
        let mut has = |accepts: fn(&Header) -> bool| {
            Header::find(source, accepts).map(|found| found.is_some())
        };
        let is_sequence = !has(|header| header.has("period"))?
            && (has(|header| header.has("value"))? || !has(is_any_header)?);
        Ok(if is_sequence { "value" } else { "period" })
    }

    /// The names of the columns. A run without rows has those of its summary.
    pub(crate) fn columns(&mut self) -> Result<Vec<String>, ReadError> {
        let names = match &mut self.origin {
            Origin::Text(source) => Header::find(source, is_any_header)?
                .map_or_else(|| BFILE_COLUMNS.map(String::from).into(), |header| header.names),
            Origin::Run(_, run) if run.rows.is_some() => self.own_names.clone(),
            _ => sweeps::SUMMARY_COLUMNS.map(String::from).into(),
        };
        Ok(names.into_iter().filter(|name| !name.is_empty()).collect())
    }

    /// The family that is swept, in words.
    pub(crate) fn family(&self) -> Option<String> {
        let Origin::Sweep(sweep, _) = &self.origin else { return None };
        let Space::Family { moves, parameters } = &sweep.space else { return None };
        let moves: Vec<_> = moves.trim_matches(['{', '}']).split(',').map(str::trim).collect();
        Some(format!("{{{}}} for {}", moves.join(", "), parameters.join(", ").replace('=', " = ")))
    }

    /// How many rows `quantities` will have, if that is known before the work.
    pub(crate) fn known_length(&self, quantities: &[&str]) -> Option<u64> {
        match &self.origin {
            Origin::Sweep(sweep, _)
                if self.condition.is_none()
                    && !sweeps::needs_summary(quantities, &self.own_names) =>
            {
                Some(sweep.clone().plan().ok()?.length())
            }
            _ => None,
        }
    }

    /// The summary, if it can stand in for the rows, and with the values of `histogram` counted
    /// if that is given. A summary spares a large sweep its rows.
    pub(crate) fn summary(
        &self,
        histogram: Option<&str>,
        progress: &dyn Progress,
    ) -> Result<Option<Summary>, DataError> {
        match &self.origin {
            _ if sweeps::needs_summary(histogram.as_slice(), &self.own_names) => Ok(None),
            Origin::Sweep(sweep, settings) => {
                let mut sweep = Sweep::clone(sweep);
                sweep.filters.extend(self.condition.clone());
                sweep.histograms.extend(histogram.map(String::from));
                Ok(Some(sweep.plan()?.run(*settings, None, progress)?))
            }
            Origin::Run(_, run) if self.condition.is_none() => {
                let counts =
                    |of: &str| run.summary.histograms.iter().any(|counted| counted.of == of);
                let suits = histogram.is_none_or(|of| run.rows.is_none() && counts(of));
                Ok(suits.then(|| run.summary.clone()))
            }
            _ => Ok(None),
        }
    }

    /// Shows `visit` the line and the `quantities` of each row. Its error is reported at that
    /// line. A table in which no row gives numbers is an error too.
    pub fn read<const N: usize>(
        self,
        quantities: [&str; N],
        progress: &dyn Progress,
        mut visit: impl FnMut(u64, [Number; N]) -> Result<(), String>,
    ) -> Result<Tally, DataError> {
        self.read_rows(&quantities.map(Wanted::number), progress, |line, numbers, _| {
            let mut numbers = numbers.drain(..);
            visit(line, std::array::from_fn(|_| numbers.next().unwrap_or(Number::Real(0.0))))
        })
    }

    /// Writes every column, in bounded memory.
    pub fn write(
        mut self,
        table: &mut TableWriter,
        progress: &dyn Progress,
    ) -> Result<Tally, DataError> {
        let names = self.columns()?;
        table.header(&names).map_err(|cause| DataError::Other(cause.to_string()))?;
        let wanted: Vec<_> = names.iter().map(|name| Wanted::cell(name)).collect();
        self.read_rows(&wanted, progress, |_, _, cells| {
            table.row(&cells).map_err(|cause| cause.to_string())
        })
    }

    /// As [`read`](Self::read), with the `wanted` numbers apart from the wanted cells.
    pub(crate) fn read_rows(
        self,
        wanted: &[Wanted],
        progress: &dyn Progress,
        mut visit: impl FnMut(u64, &mut Vec<Number>, Vec<Cell>) -> Result<(), String>,
    ) -> Result<Tally, DataError> {
        let texts: Vec<_> = wanted.iter().map(|wanted| wanted.text).collect();
        let summarised = sweeps::needs_summary(&texts, &self.own_names);
        let request =
            Request { wanted, condition: self.condition.as_deref(), progress, visit: &mut visit };
        match self.origin {
            Origin::Text(source) => request.of_source(source),
            Origin::Run(name, run) if summarised => {
                sweeps::read_summary(&name, &run.summary, request)
            }
            Origin::Run(name, run) => {
                let rows = Source::open(run.rows.as_ref().ok_or_else(|| no_rows(&name))?)?;
                Ok(request.of_source(rows)?.kept_of(&run.summary))
            }
            Origin::Sweep(mut sweep, settings) => {
                sweep.filters.extend(self.condition.clone());
                if !summarised {
                    return sweeps::read_rows(*sweep, settings, request);
                }
                let summary = sweep.plan()?.run(settings, None, progress)?;
                sweeps::read_summary("the sweep", &summary, Request { condition: None, ..request })
            }
        }
    }
}

fn no_rows(run: &str) -> DataError {
    DataError::Other(format!(
        "{run} has no rows.csv; sweep into a new folder with --rows, or use the columns of its \
         summary, such as `longest_period` by `largest`"
    ))
}
