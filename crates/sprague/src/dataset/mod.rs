//! The rows that `table`, `fit` and `plot` work on: those of a file, of a run folder, or of a sweep.

mod data;
mod sweeps;
mod tables;
mod tally;

use std::path::Path;

pub use data::Data;
use sprague_algebra::fit::FitError;
use sprague_core::{Cancelled, Progress};
use sprague_grundy::Settings;
use sprague_grundy::sweep::{
    AnySweep, FinishedSweep, SavedSweep, Space, Summary, Sweep, SweepError,
};
use sprague_report::Cell;
use sprague_runs::{Manifest, Shard};
use sprague_text::{Advice, Document, Number, ReadError, Source, Table, Wanted};
pub(crate) use tables::query;
pub use tally::{Counts, Tally};

use crate::Host;
use crate::host::Input;

/// Takes the line of a row, and its wanted numbers and cells.
type Visit<'a> = dyn FnMut(u64, &mut Vec<Number>, Vec<Cell>) -> Result<(), String> + 'a;

/// Why a table gave no numbers, or no fit.
#[derive(Debug, thiserror::Error)]
pub enum DataError {
    /// A fault in the file, or a name that it does not have.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// A sweep that cannot be run.
    #[error(transparent)]
    Sweep(#[from] SweepError),
    /// A fit that is past its limits.
    #[error(transparent)]
    Fit(#[from] FitError),
    /// The user stopped the work.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    /// Rows that cannot be had, with what to do about it.
    #[error("{0}")]
    Unavailable(String, #[source] Advice),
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
    File(Box<Document>),
    /// The name of the folder, its summary, and its rows if it kept any.
    Run(String, Box<Summary>, Option<Box<Document>>),
    Sweep(Box<Sweep>, Settings),
}

impl Dataset {
    /// Opens `data`. A path may also be that of a run folder or of its `summary.json`.
    pub fn open(data: Data, host: &dyn Host) -> crate::request::Result<Self> {
        let origin = match data {
            Data::Sweep(sweep, settings) => return Ok(Self::from_sweep(*sweep, settings)),
            Data::File(Input::Path(path)) if FinishedSweep::is_named_by(&path) => {
                saved(&path, host)?
            }
            data => Origin::File(data.document(host)?.into()),
        };
        let own_names = match &origin {
            Origin::Run(.., Some(rows)) => {
                rows.headers().first().map(|header| header.names().into())
            }
            _ => None,
        };
        Ok(Self { origin, condition: None, own_names: own_names.unwrap_or_default() })
    }

    /// The table in `source`.
    pub fn from_source(source: Source) -> Result<Self, ReadError> {
        let origin = Origin::File(Document::read(source)?.into());
        Ok(Self { origin, condition: None, own_names: Vec::new() })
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
    pub fn main_column(&self) -> &'static str {
        let Origin::File(document) = &self.origin else { return "period" };
        let headers = document.headers();
        let has = |name| headers.iter().any(|header| header.has(name));
        let is_bfile = !headers.iter().copied().any(tables::is_header);
        if !has("period") && (has("value") || is_bfile) { "value" } else { "period" }
    }

    /// The names of the columns. A run without rows has those of its summary.
    pub(crate) fn columns(&self) -> Vec<String> {
        let (Origin::File(document) | Origin::Run(.., Some(document))) = &self.origin else {
            return sweeps::SUMMARY_COLUMNS.map(String::from).into();
        };
        match document.headers().into_iter().find(|header| tables::is_header(header)) {
            Some(header) => {
                header.names().iter().filter(|name| !name.is_empty()).cloned().collect()
            }
            None => tables::BFILE_COLUMNS.map(String::from).into(),
        }
    }

    /// The family that is swept, in words.
    pub(crate) fn family(&self) -> Option<String> {
        let Origin::Sweep(sweep, _) = &self.origin else { return None };
        let Space::Family { moves, parameters } = &sweep.space else { return None };
        let moves: Vec<_> = moves.trim_matches(['{', '}']).split(',').map(str::trim).collect();
        Some(format!("{{{}}} for {}", moves.join(", "), parameters.join(", ").replace('=', " = ")))
    }

    /// How many moves the sets have, in words, if this is a sweep of all sets of some shape.
    pub(crate) fn size_of_sets(&self) -> Option<String> {
        let space = match &self.origin {
            Origin::Sweep(sweep, _) => sweep.space.clone(),
            Origin::Run(folder, ..) => {
                Manifest::read(folder.as_ref()).ok()?.question::<Sweep>()?.space
            }
            Origin::File(_) => return None,
        };
        let Space::Sets { size, .. } = space else { return None };
        Some(size.map_or_else(
            || "any number of moves".into(),
            |size| sprague_report::counted(size, "move"),
        ))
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
            Origin::Run(_, summary, rows) if self.condition.is_none() => {
                let counts = |of: &str| summary.histograms.iter().any(|counted| counted.of == of);
                let suits = histogram.is_none_or(|of| rows.is_none() && counts(of));
                Ok(suits.then(|| Summary::clone(summary)))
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

    /// As [`read`](Self::read), with the `wanted` numbers apart from the wanted cells.
    pub(crate) fn read_rows(
        self,
        wanted: &[Wanted],
        progress: &dyn Progress,
        mut visit: impl FnMut(u64, &mut Vec<Number>, Vec<Cell>) -> Result<(), String>,
    ) -> Result<Tally, DataError> {
        let is_summarised = self.is_summarised(wanted);
        match self.origin {
            Origin::Sweep(mut sweep, settings) if !is_summarised => {
                sweep.filters.extend(self.condition);
                sweeps::read_rows(*sweep, settings, wanted, progress, &mut visit)
            }
            Origin::Run(name, _, None) if !is_summarised => {
                let advice = Advice::new("sweep into a new folder with ").argument("rows").words(
                    ", or use the columns of its summary, such as `longest_period` by `largest`",
                );
                Err(DataError::Unavailable(format!("{name} has no rows.csv"), advice))
            }
            _ => {
                let Opened { table, condition, tally } = self.into_table(wanted, progress)?;
                let counts =
                    tables::read_rows(table, (wanted, condition.as_deref()), progress, &mut visit)?;
                Ok(tally.with(counts))
            }
        }
    }

    fn is_summarised(&self, wanted: &[Wanted]) -> bool {
        let texts: Vec<_> = wanted.iter().map(|wanted| wanted.text).collect();
        sweeps::needs_summary(&texts, &self.own_names)
    }

    /// The table that has the `wanted` quantities. For a sweep without saved rows that is its summary.
    pub(crate) fn into_table(
        self,
        wanted: &[Wanted],
        progress: &dyn Progress,
    ) -> Result<Opened, DataError> {
        let (is_summarised, mut condition) = (self.is_summarised(wanted), self.condition);
        let (table, tally) = match self.origin {
            Origin::File(document) => (tables::choose(*document, wanted)?, Tally::default()),
            Origin::Run(_, summary, Some(rows)) if !is_summarised => {
                (tables::choose(*rows, wanted)?, Tally::of_rows_kept_by(&summary))
            }
            Origin::Run(name, summary, _) => {
                (sweeps::summary_table(&name, &summary), Tally::about(&summary))
            }
            Origin::Sweep(mut sweep, settings) => {
                sweep.filters.extend(condition.take());
                let summary = sweep.plan()?.run(settings, None, progress)?;
                (sweeps::summary_table("the sweep", &summary), Tally::about(&summary))
            }
        };
        Ok(Opened { table, condition, tally })
    }
}

/// A table whose rows are yet to be read.
pub(crate) struct Opened {
    pub(crate) table: Table,
    /// What its rows must still be tested for.
    pub(crate) condition: Option<String>,
    /// What is known of its rows so far.
    pub(crate) tally: Tally,
}

/// A run folder, a summary that was saved on its own, or else rows in JSON.
fn saved(path: &Path, host: &dyn Host) -> crate::request::Result<Origin> {
    host.files()?.protect_run(path);
    let rows = |path: &Path| Document::read(host.open(path)?).map(Box::new);
    if AnySweep::holds_codes(path) {
        let rows = rows(&path.join(SavedSweep::ROWS))?;
        let shard = Manifest::read(path)?.shard();
        if shard != Shard::WHOLE {
            rows.source().note(format!("these are the rows of shard {shard} only"));
        }
        return Ok(Origin::File(rows));
    }
    Ok(match FinishedSweep::open(path) {
        Ok(run) => {
            let kept = run.rows.as_deref().map(rows).transpose()?;
            Origin::Run(path.display().to_string(), run.summary.into(), kept)
        }
        Err(_) if path.is_file() => Origin::File(rows(path)?),
        Err(cause) => return Err(cause.into()),
    })
}
