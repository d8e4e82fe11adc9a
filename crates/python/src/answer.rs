//! The reply to a request, as `sprague.Result` holds it.

use std::sync::Arc;

use pyo3::prelude::*;
use serde_content::Serializer;
use sprague::host::Files;
use sprague::report::figure::Width;
use sprague::report::write_json;
use sprague::request::{Error, Reply, Result, Value};
use sprague::theorems::Theorem;
use sprague::{Format, Report, Status};

use crate::columns::Columns;
use crate::errors::{bad, exception, worded};
use crate::fields;
use crate::work::{self, Watch, guarded};

#[pyclass(frozen, module = "sprague._native")]
pub(crate) struct Answer {
    reply: Arc<Reply>,
    /// Whether the table says all that the text does.
    #[pyo3(get)]
    is_table: bool,
    /// The files that the request read, which nothing that is saved later may replace.
    pub(crate) files: Arc<Files>,
}

impl Answer {
    pub(crate) fn of(reply: Reply, is_table: bool, files: Option<Arc<Files>>) -> Self {
        Self { reply: Arc::new(reply), is_table, files: files.unwrap_or_default() }
    }

    /// The report of the request, if it is an `R`.
    pub(crate) fn report<R: Report + 'static>(&self) -> Option<&R> {
        self.reply.downcast_ref()
    }

    /// Works on the reply without the GIL. An error starts with the `name` of what was asked for.
    pub(crate) fn work<T: Send + 'static>(
        &self,
        py: Python,
        name: &str,
        work: impl FnOnce(&Reply, &Watch) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let reply = self.reply.clone();
        let (result, _) = work::run(py, None, move |watch| work(&reply, watch))?;
        result.map_err(|error| exception(&error, name))
    }
}

#[pymethods]
impl Answer {
    #[getter]
    fn status(&self) -> &'static str {
        match self.reply.status() {
            Status::Done => "done",
            Status::Undecided => "undecided",
            Status::Failed => "failed",
        }
    }

    /// The fields of its JSON.
    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let fields = guarded(|| Serializer::new().serialize(&*self.reply))?;
        fields::object(py, fields.map_err(|cause| bad("fields", cause))?)
    }

    /// The report in one of the command's formats, or a theorem's `certificate` or `lean` file.
    #[pyo3(signature = (format, most_bytes = None))]
    fn text(&self, py: Python, format: String, most_bytes: Option<usize>) -> PyResult<String> {
        self.work(py, &format.clone(), move |reply, watch| match format.as_str() {
            "certificate" | "lean" => proof(reply, &format, watch),
            _ => written(reply, Value::Text(format).read()?, most_bytes),
        })
    }

    /// The report as LaTeX, with its table fitted into `width`.
    fn latex(&self, py: Python, width: &str) -> PyResult<String> {
        let width = width.parse::<Width>().map_err(|cause| bad("width", cause))?;
        self.work(py, "latex", move |reply, _| {
            let mut bytes = Vec::new();
            reply.write_latex_within(Some(width), &mut bytes)?;
            Ok(String::from_utf8(bytes)?)
        })
    }

    /// The first rows of its table, or all of them.
    #[pyo3(signature = (most_rows = None))]
    fn columns(&self, py: Python, most_rows: Option<usize>) -> PyResult<Columns> {
        self.work(py, "the table", move |reply, watch| {
            Columns::of(most_rows, watch, |table| Ok(reply.write_table(table)?))
        })
    }
}

fn written(reply: &Reply, format: Format, most_bytes: Option<usize>) -> Result<String> {
    let mut bytes = vec![0; most_bytes.unwrap_or(0)];
    if let Some(most) = most_bytes {
        let mut room = &mut bytes[..];
        // It fails when the room is used up.
        let _ = reply.write(format, &mut room);
        let length = most - room.len();
        bytes.truncate(length);
    } else {
        reply.write(format, &mut bytes)?;
    }
    let advice = reply.advice().filter(|_| format == Format::Text);
    let advice = advice.map(|advice| worded(&advice) + "\n").unwrap_or_default();
    Ok(String::from_utf8_lossy(&bytes).into_owned() + &advice)
}

fn proof(reply: &Reply, format: &str, watch: &Watch) -> Result<String> {
    let none = || Error::new("only a proved theorem has one");
    let theorem = reply.downcast_ref::<Theorem>().ok_or_else(none)?;
    if format == "lean" {
        return Ok(theorem.lean(watch)?.ok_or_else(none)?.text);
    }
    let mut json = Vec::new();
    write_json(theorem.certificate().ok_or_else(none)?, &mut json)?;
    Ok(String::from_utf8(json)?)
}
