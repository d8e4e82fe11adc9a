//! The numbers in a table that a sweep makes, or that a person typed.

mod names;
mod number;
mod reading;
mod row;
mod sweeps;
mod tally;

use std::path::Path;

pub use number::Number;
use reading::read_source;
use sprague_algebra::fit::FitError;
use sprague_core::{Cancelled, Progress};
use sprague_grundy::Settings;
use sprague_grundy::sweep::{Summary, Sweep, SweepError};
use sprague_runs::RunError;
use sprague_text::{ReadError, Source};
pub use tally::Tally;

use crate::sweeps::FinishedRun;

/// Why a table gave no numbers, or no fit.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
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
        if path.is_dir() || path.extension().is_some_and(|e| e.eq_ignore_ascii_case("json")) {
            let origin = Origin::Run(path.display().to_string(), FinishedRun::open(path)?.into());
            return Ok(Self { origin, condition: None });
        }
        Ok(Self::from_source(Source::open(path)?))
    }

    /// The table in `source`.
    pub fn from_source(source: Source) -> Self {
        Self { origin: Origin::Text(source), condition: None }
    }

    /// The results of `sweep`, which is run when they are read. Its quantities and its condition
    /// may use every name that a sweep knows.
    pub fn from_sweep(sweep: Sweep, settings: Settings) -> Self {
        Self { origin: Origin::Sweep(sweep.into(), settings), condition: None }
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

    /// How many rows `quantities` will have, if that is known before the work.
    pub(crate) fn known_length(&self, quantities: &[&str]) -> Option<u64> {
        match &self.origin {
            Origin::Sweep(sweep, _)
                if self.condition.is_none() && !sweeps::needs_summary(quantities) =>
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
            _ if sweeps::needs_summary(histogram.as_slice()) => Ok(None),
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
        visit: impl FnMut(u64, [Number; N]) -> Result<(), String>,
    ) -> Result<Tally, DataError> {
        let condition = self.condition.as_deref();
        let summarised = sweeps::needs_summary(&quantities);
        match self.origin {
            Origin::Text(source) => read_source(source, quantities, condition, progress, visit),
            Origin::Run(name, run) if summarised => {
                let table = sweeps::summary_table(&name, &run.summary);
                Ok(read_source(table, quantities, condition, progress, visit)?.about(&run.summary))
            }
            Origin::Run(name, run) => {
                let rows = Source::open(run.rows.as_ref().ok_or_else(|| no_rows(&name))?)?;
                Ok(read_source(rows, quantities, condition, progress, visit)?.kept_of(&run.summary))
            }
            Origin::Sweep(mut sweep, settings) => {
                sweep.filters.extend(self.condition);
                if !summarised {
                    return sweeps::read_rows((*sweep, settings), quantities, progress, visit);
                }
                let summary = sweep.plan()?.run(settings, None, progress)?;
                let table = sweeps::summary_table("the sweep", &summary);
                Ok(read_source(table, quantities, None, progress, visit)?.about(&summary))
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
