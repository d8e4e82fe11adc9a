//! Python's objects as the values of arguments.

use std::path::PathBuf;

use dashu_int::IBig;
use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyByteArray, PyBytes, PyDict, PyFloat, PyInt, PyRange, PyString};
use sprague::request::{Arguments, Value};

use crate::numbers::whole_of;

/// An endless generator must end in an error.
const MOST_GENERATED: usize = 1 << 24;
/// So must a list that holds itself.
const DEEPEST: usize = 16;

/// The arguments in a function's `locals()`, with those in its `**options`. One that is `None` or
/// `False` was not given.
pub(crate) fn arguments(locals: &Bound<PyDict>) -> PyResult<Arguments> {
    fn gather(locals: &Bound<PyDict>, given: &mut Vec<(String, Value)>) -> PyResult<()> {
        let (py, no) = (locals.py(), PyBool::new(locals.py(), false));
        for (name, object) in locals.iter().filter(|(_, it)| !it.is_none() && !it.is(no)) {
            let name: String = name.extract()?;
            if name == "options" {
                gather(object.cast()?, given)?;
                continue;
            }
            // Whatever the user's own generator raises is left as it is.
            let value = value(&object, 0).map_err(|fault| match fault {
                Unreadable::Raised(raised) => raised,
                Unreadable::Because(cause) => PyValueError::new_err(format!("{name}: {cause}")),
            })?;
            py.check_signals()?;
            given.push((name, value));
        }
        Ok(())
    }
    let mut given = Vec::new();
    gather(locals, &mut given)?;
    Ok(given.into_iter().collect())
}

enum Unreadable {
    Raised(PyErr),
    Because(&'static str),
}

impl From<PyErr> for Unreadable {
    fn from(raised: PyErr) -> Self {
        Self::Raised(raised)
    }
}

fn value(object: &Bound<PyAny>, depth: usize) -> Result<Value, Unreadable> {
    if depth > DEEPEST {
        return Err(Unreadable::Because("lists are nested too deeply"));
    }
    let has = |name| object.hasattr(name);
    let py = object.py();
    Ok(if object.is_none() {
        Value::Null
    } else if object.is_instance_of::<PyBool>() {
        Value::Bool(object.is_truthy()?)
    } else if object.is_instance_of::<PyInt>() {
        Value::Whole(whole_of(object)?)
    } else if let Ok(text) = object.cast::<PyString>() {
        Value::Text(text.to_cow().map_err(|_| Unreadable::Because(NOT_UNICODE))?.into())
    } else if object.is_instance_of::<PyFloat>() {
        Value::Float(object.extract()?)
    } else if object.is_exact_instance_of::<pyo3::types::PyList>() {
        list(object, depth)?
    } else if object.is_instance_of::<PyBytes>() || object.is_instance_of::<PyByteArray>() {
        Value::Bytes(object.extract()?)
    } else if let Ok(entries) = object.cast::<PyDict>() {
        let entry = |(name, item): (Bound<PyAny>, _)| {
            Ok((name.str()?.to_string(), value(&item, depth + 1)?))
        };
        Value::Map(entries.iter().map(entry).collect::<Result<_, Unreadable>>()?)
    } else if let Some(range) = consecutive(object)? {
        range
    } else if has(intern!(py, "__fspath__"))? {
        let path = object.extract::<PathBuf>()?.into_os_string().into_string();
        Value::Text(path.map_err(|_| Unreadable::Because(NOT_UNICODE))?)
    } else if has(intern!(py, "tolist"))? {
        // An array or a number of numpy or pandas, as plain Python.
        value(&object.call_method0(intern!(py, "tolist"))?, depth + 1)?
    } else if let Ok(whole) = whole_of(object) {
        Value::Whole(whole)
    } else if has(intern!(py, "numerator"))? {
        // A fraction, or an expression of Sage, is read as it prints.
        Value::Text(object.str()?.to_string())
    } else if object.try_iter().is_ok() {
        list(object, depth)?
    } else if let Ok(float) = object.extract() {
        Value::Float(float)
    } else {
        Value::Text(object.str()?.to_string())
    })
}

const NOT_UNICODE: &str = "this text is not valid Unicode";

/// A `range` with the step 1 that is not empty, which may be far too long to list.
fn consecutive(object: &Bound<PyAny>) -> PyResult<Option<Value>> {
    if !object.is_instance_of::<PyRange>() {
        return Ok(None);
    }
    let part = |name| whole_of(&object.getattr(name)?);
    let (first, end, step): (IBig, IBig, IBig) = (part("start")?, part("stop")?, part("step")?);
    Ok((step.is_one() && first < end).then(|| Value::Range(Box::new(first..=end - 1))))
}

fn list(object: &Bound<PyAny>, depth: usize) -> Result<Value, Unreadable> {
    let is_stored = !object.is_instance_of::<PyRange>();
    let most = object.len().ok().filter(|_| is_stored).unwrap_or(0).max(MOST_GENERATED);
    let mut items = Vec::new();
    for item in object.try_iter()? {
        if items.len() == most {
            return Err(Unreadable::Because("a generator or a range may list at most 2^24 items"));
        }
        if items.len() % 4096 == 4095 {
            object.py().check_signals()?;
        }
        items.push(value(&item?, depth + 1)?);
    }
    Ok(Value::List(items))
}
