//! The library's errors as Python's exceptions.

use std::fmt::Display;
use std::io;

use pyo3::create_exception;
use pyo3::exceptions::{PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use sprague::grundy::SolveError;
use sprague::grundy::sweep::SweepError;

create_exception!(
    sprague,
    UndecidedError,
    PyRuntimeError,
    "The search reached its limit before it had the answer."
);

/// What the advice in a report calls a flag, and what that is in Python.
const ADVICE: [(&str, &str); 21] = [
    ("`sprague prove --family`", "`sprague.prove`"),
    ("`sprague oeis --list`", "`sprague.oeis.entries`"),
    ("--format json", "`to_dict`"),
    ("--count", "`count_losing`"),
    ("--certificate", "`certificate`"),
    ("--bins", "`bins`"),
    ("--by", "`by`"),
    ("--column", "`column`"),
    ("--fit", "`fit`"),
    ("--heaps", "`heaps`"),
    ("--largest", "`largest`"),
    ("--limit", "`limit`"),
    ("--moves", "`moves`"),
    ("--rng", "`rng`"),
    ("--rows", "`rows`"),
    ("--sample", "`sample`"),
    ("--size", "`size`"),
    ("--slice", "`slice`"),
    ("--view", "`view`"),
    ("--where", "`where`"),
    ("--wrap", "`wrap`"),
];

/// The role of an expression in a sweep, and the argument that gives it.
const ROLES: [(&str, &str); 8] = [
    ("the check", "check"),
    ("the filter", "where"),
    ("the rank", "by"),
    ("the histogram", "histogram"),
    ("the condition for rows", "keep"),
    ("the column", "columns"),
    ("the family", "family"),
    ("a parameter's range", "parameters"),
];

pub(crate) fn without_flags(text: &str) -> String {
    ADVICE.iter().fold(text.into(), |text, (flag, name)| text.replace(flag, name))
}

/// Bad input in the arguments with these `names`.
pub(crate) fn bad(names: &str, cause: impl Display) -> PyErr {
    PyValueError::new_err(format!("{names}: {}", without_flags(&cause.to_string())))
}

/// The exception for an `error` that one of the `suspects` among the arguments has caused.
pub(crate) fn blame(py: Python, suspects: &[&str], error: anyhow::Error) -> PyErr {
    let names = suspects.join(", ");
    let error = match error.downcast::<PyErr>() {
        Ok(raised) if raised.is_instance_of::<PyTypeError>(py) => {
            return bad(&names, raised.value(py));
        }
        // Such as `KeyboardInterrupt`, or whatever the user's own generator raises.
        Ok(raised) => return raised,
        Err(error) => error,
    };
    if let Some(error) = error.downcast_ref() {
        return crate::request::exception(error, &names);
    }
    match (error.downcast_ref(), error.downcast_ref()) {
        (Some(cause @ SolveError::BeyondLimit { .. }), ..) => {
            UndecidedError::new_err(format!("{cause}; a higher `limit` may reach it"))
        }
        (.., Some(SweepError::Syntax { role, .. })) => {
            let given = ROLES.iter().find(|(known, name)| known == role && suspects.contains(name));
            bad(given.map_or(&names, |(_, name)| name), error)
        }
        (.., Some(SweepError::Io(cause))) => io::Error::new(cause.kind(), cause.to_string()).into(),
        _ => match error.downcast::<io::Error>() {
            Ok(cause) if cause.kind() != io::ErrorKind::Unsupported => cause.into(),
            Ok(cause) => bad(&names, cause),
            Err(error) => bad(&names, error),
        },
    }
}
