//! The groups of arguments that figures share with the games' requests.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::de::DeserializeOwned;

use crate::arguments::Arguments;
use crate::request::exception;
use crate::values;

impl Arguments<'_> {
    /// The group that has the arguments with these `names`.
    pub(crate) fn group<G: DeserializeOwned>(&mut self, names: &[&'static str]) -> PyResult<G> {
        let given = PyDict::new(self.py);
        for name in names {
            self.with(name, |value| Ok(given.set_item(name, value)?))?;
        }
        values::arguments(&given)?.read().map_err(|error| exception(&error, &names.join(", ")))
    }

    /// One argument, read as a request's field would be.
    pub(crate) fn field<T: DeserializeOwned>(&mut self, name: &'static str) -> PyResult<T> {
        let given = PyDict::new(self.py);
        self.with(name, |value| Ok(given.set_item(name, value)?))?;
        values::arguments(&given)?.take(name).read().map_err(|error| exception(&error, name))
    }
}
