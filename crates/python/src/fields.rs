//! The fields of a report as Python's objects, in the shape of its JSON.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use serde_content::{Data, Number, Value};

use crate::errors::bad;
use crate::numbers::{fraction, int};

/// How the name starts under which [`Exact`](sprague::report::Exact) hands on its digits.
const RAW_DIGITS: &str = "$serde_json";

pub(crate) fn object<'py>(py: Python<'py>, value: Value) -> PyResult<Bound<'py, PyAny>> {
    match value {
        Value::Unit | Value::Option(None) => Ok(py.None().into_bound(py)),
        Value::Bool(truth) => truth.into_bound_py_any(py),
        Value::Number(value) => number(py, value),
        Value::Char(letter) => letter.into_bound_py_any(py),
        Value::String(text) => text.into_bound_py_any(py),
        Value::Bytes(bytes) => bytes.into_bound_py_any(py),
        Value::Option(Some(value)) => object(py, *value),
        Value::Seq(items) | Value::Tuple(items) => {
            let items = items.into_iter().map(|item| object(py, item));
            Ok(PyList::new(py, items.collect::<PyResult<Vec<_>>>()?)?.into_any())
        }
        Value::Map(entries) => dict(py, entries),
        Value::Struct(record) => match (&*record.name, &record.data) {
            ("Fraction", Data::NewType { value: Value::String(text) }) => {
                fraction(py, text)?.into_bound_py_any(py)
            }
            _ => content(py, record.data),
        },
        Value::Enum(case) if case.data == Data::Unit => case.variant.into_bound_py_any(py),
        Value::Enum(case) => {
            let only = [(case.variant, content(py, case.data)?)];
            Ok(pyo3::types::IntoPyDict::into_py_dict(only, py)?.into_any())
        }
    }
}

fn content<'py>(py: Python<'py>, data: Data) -> PyResult<Bound<'py, PyAny>> {
    match data {
        Data::Unit => object(py, Value::Unit),
        Data::NewType { value } => object(py, value),
        Data::Tuple { values } => object(py, Value::Tuple(values)),
        Data::Struct { fields } => match &fields[..] {
            [(name, Value::String(digits))] if name.starts_with(RAW_DIGITS) => {
                int(py, &digits.parse().map_err(|cause| bad("fields", cause))?)
            }
            _ => dict(py, fields.into_iter().map(|(name, value)| (Value::String(name), value))),
        },
    }
}

fn dict<'py, 'a>(
    py: Python<'py>,
    entries: impl IntoIterator<Item = (Value<'a>, Value<'a>)>,
) -> PyResult<Bound<'py, PyAny>> {
    let dict = PyDict::new(py);
    for (key, value) in entries {
        dict.set_item(object(py, key)?, object(py, value)?)?;
    }
    Ok(dict.into_any())
}

fn number(py: Python, number: Number) -> PyResult<Bound<PyAny>> {
    macro_rules! each {
        ($($width:ident)*) => {
            match number {
                $(Number::$width(value) => value.into_bound_py_any(py),)*
                _ => Err(bad("fields", "a number is of an unknown kind")),
            }
        };
    }
    each!(I8 U8 I16 U16 I32 U32 I64 U64 I128 U128 F32 F64)
}
