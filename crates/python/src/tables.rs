//! The table of a figure.

use std::path::PathBuf;

use pyo3::prelude::*;
use sprague::dataset::Dataset;
use sprague::grundy::sweep::FinishedRun;
use sprague::host::Files;

use crate::arguments::Arguments;
use crate::input::Input;
use crate::sweeps::Asked;

impl Arguments<'_> {
    /// The rows of the `source`, or else of a sweep, that meet the condition `where`.
    pub(crate) fn dataset(&mut self) -> PyResult<Dataset> {
        let again = |asked: &Bound<PyAny>| {
            let Asked(sweep, settings) = asked.cast::<Asked>().map_err(PyErr::from)?.get();
            Ok(Dataset::from_sweep(sweep.clone(), *settings))
        };
        let saved = if self.path("source").is_some_and(|path| FinishedRun::is_named_by(&path)) {
            self.with("source", |path| {
                let data = PathBuf::read(path)?.into_os_string().into();
                Dataset::open(data, &Files::default()).map_err(|cause| anyhow::anyhow!("{cause}"))
            })?
        } else {
            self.with("sweep", again)?
        };
        let table = match saved {
            Some(table) => table,
            None if self.has("source") => Dataset::from_source(self.source("source")?)
                .map_err(|cause| crate::errors::bad("source", cause))?,
            None => Dataset::from_sweep(self.sweep()?, self.settings()?),
        };
        Ok(table.filtered(self.get("where")?))
    }
}
