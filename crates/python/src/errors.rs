//! The errors and notes of a request as Python's exceptions and warnings.

use std::ffi::CString;
use std::fmt::Display;
use std::io;

use pyo3::create_exception;
use pyo3::exceptions::{PyRuntimeError, PyUserWarning, PyValueError};
use pyo3::prelude::*;
use sprague::request::Error;
use sprague::text::{Advice, Part};

create_exception!(
    sprague,
    UndecidedError,
    PyRuntimeError,
    "The search reached its limit before it had the answer."
);

/// Bad input in the arguments with these `names`.
pub(crate) fn bad(names: &str, cause: impl Display) -> PyErr {
    PyValueError::new_err(format!("{names}: {cause}"))
}

/// The advice with keywords for its arguments.
pub(crate) fn worded(advice: &Advice) -> String {
    let worded = |part: &Part| match part {
        Part::Words(words) => words.clone(),
        Part::Argument(name) => format!("`{name}`"),
        Part::Setting(name, value) if value.parse::<i128>().is_ok() => format!("`{name}={value}`"),
        Part::Setting(name, value) => format!("`{name}={value:?}`"),
        Part::Command(name) => format!("`sprague.{}`", name.replace(' ', ".").replace('-', "_")),
    };
    advice.parts().iter().map(worded).collect()
}

/// The exception for an `error`. Bad input starts with the name of the argument at fault, or with
/// the `suspects` if that is not known.
pub(crate) fn exception(error: &Error, suspects: &str) -> PyErr {
    let message = worded(&error.message());
    match error.io_kind() {
        _ if error.is_undecided() => UndecidedError::new_err(message),
        Some(kind) if kind != io::ErrorKind::Unsupported => io::Error::new(kind, message).into(),
        _ => bad(error.argument().unwrap_or(suspects), message),
    }
}

/// Gives a note to the caller of the package's function.
pub(crate) fn warn(py: Python, note: &str) -> PyResult<()> {
    let note = CString::new(note.replace('\0', " "))?;
    PyErr::warn(py, &py.get_type::<PyUserWarning>(), &note, 2)
}
