//! A report, as `sprague.Result` holds it.

use std::any::Any;
use std::io::{self, Write};
use std::sync::Arc;

use anyhow::{Context as _, Result};
use clap::ValueEnum;
use pyo3::prelude::*;
use serde_content::{Serializer, Value};
use sprague::host::Files;
use sprague::report::{TableWriter, write_json};
use sprague::request::Reply;
use sprague::theorems::Theorem;
use sprague::{Format, Report, Status};

use crate::columns::Columns;
use crate::errors::{bad, blame, without_flags};
use crate::fields;
use crate::work::{self, Watch, guarded};

/// A [`Report`] whose type is forgotten.
pub(crate) trait Shown: Any + Send + Sync {
    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()>;
    fn write_table(&self, table: &mut TableWriter) -> io::Result<()>;
    fn fields(&self) -> serde_content::Result<Value<'static>>;
    fn status(&self) -> Status;
}

impl<R: Report + Send + Sync + 'static> Shown for R {
    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        Report::write(self, format, out)
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        Report::write_table(self, table)
    }

    fn fields(&self) -> serde_content::Result<Value<'static>> {
        Serializer::new().serialize(self)
    }

    fn status(&self) -> Status {
        Report::status(self)
    }
}

pub(crate) fn status_name(status: Status) -> &'static str {
    match status {
        Status::Done => "done",
        Status::Undecided => "undecided",
        Status::Failed => "failed",
    }
}

#[pyclass(frozen, module = "sprague._native")]
#[derive(Clone)]
pub(crate) struct Answer {
    report: Arc<dyn Shown>,
    /// Whether the table says all that the text does.
    #[pyo3(get)]
    is_table: bool,
    /// The files that the request read, which nothing that is saved later may replace.
    pub(crate) files: Arc<Files>,
}

impl Answer {
    pub(crate) fn new(report: impl Shown) -> Self {
        Self { report: Arc::new(report), is_table: false, files: Arc::default() }
    }

    pub(crate) fn of(reply: Reply, is_table: bool, files: Option<Arc<Files>>) -> Self {
        Self { report: Arc::new(reply), is_table, files: files.unwrap_or_default() }
    }

    /// The report of the request, if it is an `R`.
    pub(crate) fn downcast_ref<R: Report + 'static>(&self) -> Option<&R> {
        (&*self.report as &dyn Any).downcast_ref::<Reply>()?.downcast_ref()
    }

    /// The report of a request, if it is an `R`.
    pub(crate) fn report<R: Report + 'static>(&self) -> Option<&R> {
        (&*self.report as &dyn Any).downcast_ref::<Reply>()?.downcast_ref()
    }

    pub(crate) fn into_table(self) -> Self {
        Self { is_table: true, ..self }
    }

    fn run<T: Send + 'static>(
        &self,
        py: Python,
        name: &str,
        work: impl FnOnce(&dyn Shown, &Watch) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let report = self.report.clone();
        let (result, _) = work::run(py, None, move |watch| work(&*report, watch))?;
        result.map_err(|cause| blame(py, &[name], cause))
    }
}

#[pymethods]
impl Answer {
    #[getter]
    fn status(&self) -> &'static str {
        status_name(self.report.status())
    }

    /// The fields of its JSON.
    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let fields = guarded(|| self.report.fields())?.map_err(|cause| bad("fields", cause))?;
        fields::object(py, fields)
    }

    /// The report in one of the command's formats, or a theorem's `certificate` or `lean` file.
    #[pyo3(signature = (format, most_bytes = None))]
    fn text(&self, py: Python, format: String, most_bytes: Option<usize>) -> PyResult<String> {
        self.run(py, &format.clone(), move |report, watch| {
            let Ok(format) = Format::from_str(&format, false) else {
                return proof(report, &format, watch);
            };
            let mut bytes = Vec::new();
            if let Some(most) = most_bytes {
                bytes.resize(most, 0);
                let mut room = &mut bytes[..];
                // It fails when the room is used up.
                let _ = report.write(format, &mut room);
                let written = most - room.len();
                bytes.truncate(written);
            } else {
                report.write(format, &mut bytes)?;
            }
            let text = String::from_utf8_lossy(&bytes);
            let Some(reply) = (report as &dyn Any).downcast_ref::<Reply>() else {
                return Ok(if format == Format::Text { without_flags(&text) } else { text.into() });
            };
            Ok(match reply.advice().filter(|_| format == Format::Text) {
                Some(advice) => format!("{text}{}\n", crate::request::worded(&advice)),
                None => text.into(),
            })
        })
    }

    /// The first rows of its table, or all of them.
    #[pyo3(signature = (most_rows = None))]
    fn columns(&self, py: Python, most_rows: Option<usize>) -> PyResult<Columns> {
        self.run(py, "the table", move |report, watch| {
            Columns::of(most_rows, watch, |table| Ok(report.write_table(table)?))
        })
    }
}

fn proof(report: &dyn Any, format: &str, watch: &Watch) -> Result<String> {
    const NONE: &str = "only a proved theorem has one";
    let in_reply = report.downcast_ref::<Reply>().and_then(Reply::downcast_ref);
    let theorem = report.downcast_ref::<Theorem>().or(in_reply).context(NONE)?;
    if format == "lean" {
        return Ok(theorem.lean(watch)?.context(NONE)?.text);
    }
    let mut json = Vec::new();
    write_json(theorem.certificate().context(NONE)?, &mut json)?;
    Ok(String::from_utf8(json)?)
}
