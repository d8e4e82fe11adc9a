//! The arguments of one call.

use std::path::PathBuf;

use anyhow::Result;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyBool, PyBytes, PyDict};
use sprague::text::{ReadLog, Source};

use crate::answer::{Answer, Shown};
use crate::errors::{bad, blame};
use crate::input::Input;
pub(crate) use crate::request::warn;
use crate::work::{self, Watch};

const MOST_THREADS: usize = 4096;

/// The arguments that are not `None` or `False`. Each is read at most once, and one that nothing
/// has read when the work starts is an error. So none is ignored in silence.
pub(crate) struct Arguments<'py> {
    pub(crate) py: Python<'py>,
    unread: Vec<(PyBackedStr, Bound<'py, PyAny>)>,
    /// A fault that shows only in the work lies in one of these.
    read: Vec<&'static str>,
    logs: Vec<ReadLog>,
}

impl<'py> FromPyObject<'_, 'py> for Arguments<'py> {
    type Error = PyErr;

    fn extract(locals: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let mut arguments =
            Self { py: locals.py(), unread: Vec::new(), read: Vec::new(), logs: Vec::new() };
        arguments.add(&*locals.cast::<PyDict>()?)?;
        Ok(arguments)
    }
}

impl<'py> Arguments<'py> {
    fn add(&mut self, locals: &Bound<'py, PyDict>) -> PyResult<()> {
        let no = PyBool::new(self.py, false);
        for (name, value) in locals.iter().filter(|(_, value)| !value.is_none() && !value.is(no)) {
            match name.extract::<PyBackedStr>()? {
                name if name == "options" => self.add(value.cast()?)?,
                name => self.unread.push((name, value)),
            }
        }
        Ok(())
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.unread.iter().any(|(given, _)| given == name)
    }

    /// What `read` makes of an argument, if that was given.
    pub(crate) fn with<T>(
        &mut self,
        name: &'static str,
        read: impl FnOnce(&Bound<'py, PyAny>) -> Result<T>,
    ) -> PyResult<Option<T>> {
        let Some(place) = self.unread.iter().position(|(given, _)| given == name) else {
            return Ok(None);
        };
        self.read.push(name);
        read(&self.unread.remove(place).1).map(Some).map_err(|cause| blame(self.py, &[name], cause))
    }

    pub(crate) fn get<T: Input>(&mut self, name: &'static str) -> PyResult<Option<T>> {
        self.with(name, T::read)
    }

    pub(crate) fn or<T: Input>(&mut self, name: &'static str, usual: T) -> PyResult<T> {
        Ok(self.get(name)?.unwrap_or(usual))
    }

    pub(crate) fn need<T: Input>(&mut self, name: &'static str) -> PyResult<T> {
        self.get(name)?.ok_or_else(|| bad(name, "this is needed"))
    }

    pub(crate) fn flag(&mut self, name: &'static str) -> PyResult<bool> {
        self.or(name, false)
    }

    /// The first of `names` that was given. Any other will be left unread.
    pub(crate) fn one_of(&self, names: &[&'static str]) -> PyResult<&'static str> {
        let given = names.iter().copied().find(|name| self.has(name));
        given.ok_or_else(|| bad(&names.join(", "), "one of these is needed"))
    }

    /// An argument that is a path, and not the data itself. It stays unread.
    pub(crate) fn path(&self, name: &str) -> Option<PathBuf> {
        let (_, value) = self.unread.iter().find(|(given, _)| given == name)?;
        value.extract().ok().filter(|_| !value.is_instance_of::<PyBytes>())
    }

    /// Opens a file, or the bytes of one. The lines that its reader passes over become warnings.
    pub(crate) fn source(&mut self, name: &'static str) -> PyResult<Source> {
        let open = |value: &Bound<PyAny>| match value.cast::<PyBytes>() {
            Ok(bytes) => Ok(Source::from_bytes("the data", bytes.as_bytes())),
            Err(_) => Ok(Source::open(PathBuf::read(value)?)?),
        };
        let source = self.with(name, open)?.ok_or_else(|| bad(name, "this is needed"))?;
        self.logs.push(source.log());
        Ok(source)
    }

    /// The exception for a fault in the arguments that have been read.
    pub(crate) fn fault(&self, cause: impl Into<anyhow::Error>) -> PyErr {
        blame(self.py, &self.read, cause.into())
    }

    /// Refuses the arguments that are left.
    pub(crate) fn finish(&self) -> PyResult<()> {
        match self.unread.first() {
            Some((name, _)) => {
                Err(bad(name, format!("this has no meaning beside {}", self.read.join(", "))))
            }
            None => Ok(()),
        }
    }

    /// Does the `work` without the GIL, on as many `threads` as were asked for.
    pub(crate) fn solve<T: Send + 'static>(
        mut self,
        work: impl FnOnce(&Watch) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let suspects = self.read.clone();
        let threads = self.get("threads")?;
        if threads.is_some_and(|threads| !(1..=MOST_THREADS).contains(&threads)) {
            return Err(bad("threads", format!("there are from 1 to {MOST_THREADS}")));
        }
        self.finish()?;
        let (result, notes) = work::run(self.py, threads, work)?;
        let result = result.map_err(|cause| blame(self.py, &suspects, cause))?;
        for note in self.logs.iter().flat_map(ReadLog::notes).chain(notes) {
            warn(self.py, &note)?;
        }
        Ok(result)
    }

    /// As [`solve`](Self::solve), for a report.
    pub(crate) fn answer<R: Shown>(
        self,
        work: impl FnOnce(&Watch) -> Result<R> + Send + 'static,
    ) -> PyResult<Answer> {
        self.solve(work).map(Answer::new)
    }

    /// As [`answer`](Self::answer), for a report that is a table.
    pub(crate) fn table<R: Shown>(
        self,
        work: impl FnOnce(&Watch) -> Result<R> + Send + 'static,
    ) -> PyResult<Answer> {
        self.answer(work).map(Answer::into_table)
    }
}
