//! Formulas for the columns of a table, and choices of them.

use std::path::PathBuf;

use pyo3::prelude::*;
use sprague::algebra::fit::Search;
use sprague::fit::{Dataset, Fit, JointFit};
use sprague::sweeps::FinishedRun;
use sprague::table::{Selection, Table};

use crate::answer::Answer;
use crate::arguments::Arguments;
use crate::input::{Input, Several};
use crate::sweeps::Asked;

impl Arguments<'_> {
    /// The rows of the `source`, or else of a sweep, that meet the condition `where`.
    pub(crate) fn dataset(&mut self) -> PyResult<Dataset> {
        let again = |asked: &Bound<PyAny>| {
            let Asked(sweep, settings) = asked.cast::<Asked>().map_err(PyErr::from)?.get();
            Ok(Dataset::from_sweep(sweep.clone(), *settings))
        };
        let saved = if self.path("source").is_some_and(|path| FinishedRun::is_named_by(&path)) {
            self.with("source", |path| Ok(Dataset::open(PathBuf::read(path)?)?))?
        } else {
            self.with("sweep", again)?
        };
        let table = match saved {
            Some(table) => table,
            None if self.has("source") => Dataset::from_source(self.source("source")?),
            None => Dataset::from_sweep(self.sweep()?, self.settings()?),
        };
        Ok(table.filtered(self.get("where")?))
    }

    /// Several quantities as one text, with commas between them.
    fn quantities(&mut self, name: &'static str) -> PyResult<Option<String>> {
        Ok(self.get::<Several<String>>(name)?.map(|Several(texts)| texts.join(",")))
    }
}

#[pyfunction]
pub(crate) fn fit(mut a: Arguments) -> PyResult<Answer> {
    let (mut table, column) = (a.dataset()?, a.get::<String>("column")?);
    let by = a.quantities("by")?.unwrap_or_else(|| "n".into());
    let (mut search, is_joint) = (Search::default(), JointFit::is_asked_by(&by));
    (search.degree, search.confirm) =
        (a.or("degree", search.degree)?, a.or("confirm", search.confirm)?);
    if !is_joint {
        search.moduli = a.or("modulus", search.moduli)?;
    }
    a.solve(move |watch| {
        let column = column.as_deref().map_or_else(|| table.main_column(), Ok)?;
        Ok(if is_joint {
            Answer::new(JointFit::find(table, column, &by, &search, watch)?)
        } else {
            Answer::new(Fit::find(table, column, &by, &search, watch)?)
        })
    })
}

#[pyfunction]
pub(crate) fn table(mut a: Arguments) -> PyResult<Answer> {
    let (source, mut selection) = (a.dataset()?, Selection::default());
    selection.columns = a.quantities("columns")?.unwrap_or(selection.columns);
    (selection.sort, selection.head) = (a.quantities("sort")?, a.get("head")?);
    a.table(move |watch| {
        let table = Table::select(source, &selection, watch)?;
        watch.note(table.tally().notes());
        Ok(table)
    })
}
