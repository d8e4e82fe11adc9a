//! What a sweep has besides its report: its rows, and its question.

use std::path::PathBuf;

use pyo3::prelude::*;
use sprague::commands::sweep::Swept;
use sprague::grundy::Settings;
use sprague::grundy::sweep::{AnySweep, FinishedSweep, Found, Sweep};
use sprague::text::{Source, Table};

use crate::answer::Answer;
use crate::columns::Columns;
use crate::errors::exception;
use crate::sweep_rows::by_columns;
use crate::work::{self, Watch};

/// A sweep that figures and fits can run again.
#[pyclass(frozen, module = "sprague._native")]
pub(crate) struct Asked(Sweep, Settings);

#[pymethods]
impl Asked {
    /// The question as JSON, and the limit of its searches.
    fn parts(&self) -> PyResult<(String, Option<u128>)> {
        let mut json = Vec::new();
        sprague::report::write_json(&self.0, &mut json)?;
        Ok((String::from_utf8(json)?, self.1.limit))
    }
}

/// The rows that a sweep kept in memory.
#[pyfunction]
pub(crate) fn kept_rows(py: Python, answer: &Answer) -> Option<Columns> {
    let rows = answer.report::<Swept>().and_then(|swept| swept.rows.as_ref());
    py.detach(|| rows.map(|(plan, rows)| by_columns(plan, rows)))
}

/// The question of a sweep, if it is about a whole space of sets.
#[pyfunction]
pub(crate) fn asked(answer: &Answer) -> Option<Asked> {
    match answer.report()? {
        Swept { found: Found::Sets(sweep, summary), settings, .. } if summary.shard.is_none() => {
            Some(Asked(Sweep::clone(sweep), *settings))
        }
        _ => None,
    }
}

/// The rows of the sets in a run's folder, if it has them.
#[pyfunction]
pub(crate) fn saved_rows(py: Python, folder: PathBuf) -> PyResult<Option<Columns>> {
    let read = move |watch: &Watch| {
        // The report of codes has their rows itself.
        if AnySweep::holds_codes(&folder) {
            return Ok(None);
        }
        let Some(rows) = FinishedSweep::open(&folder)?.rows else { return Ok(None) };
        Columns::read(Table::open(Source::open(rows)?)?, watch).map(Some)
    };
    work::run(py, None, read)?.0.map_err(|error| exception(&error, "folder"))
}
