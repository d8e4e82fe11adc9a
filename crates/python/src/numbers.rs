//! Exact numbers of any size, to Python and back.
//!
//! Large ones cross in hexadecimal, since Python refuses to convert more than 4300 decimal digits.

use dashu_int::IBig;
use dashu_ratio::RBig;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyInt;

pub(crate) fn whole_of(value: &Bound<PyAny>) -> PyResult<IBig> {
    if let Ok(small) = value.extract::<i64>() {
        return Ok(small.into());
    }
    let whole = value.py().import("operator")?.call_method1("index", (value,))?;
    let digits: String = whole.call_method1("__format__", ("x",))?.extract()?;
    IBig::from_str_radix(&digits, 16).map_err(|cause| PyValueError::new_err(cause.to_string()))
}

pub(crate) fn int<'py>(py: Python<'py>, whole: &IBig) -> PyResult<Bound<'py, PyAny>> {
    match i64::try_from(whole) {
        Ok(small) => Ok(small.into_pyobject(py)?.into_any()),
        Err(_) => py.get_type::<PyInt>().call1((format!("{whole:x}"), 16)),
    }
}

/// The `Fraction` that a report writes as `text`, if that is one.
#[pyfunction]
pub(crate) fn fraction<'py>(py: Python<'py>, text: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
    let Ok(exact) = text.parse::<RBig>() else { return Ok(None) };
    let (above, below) = exact.into_parts();
    let parts = (int(py, &above)?, int(py, &below.into())?);
    py.import("fractions")?.call_method1("Fraction", parts).map(Some)
}
