//! Entries of the OEIS.

use anyhow::{Result, ensure};
use dashu_int::IBig;
use pyo3::prelude::*;
use sprague::oeis::{self, Catalogue, Coincidence, Comparison, Entry, Matches};
use sprague::text::BFile;

use crate::answer::Answer;
use crate::arguments::Arguments;
use crate::input::Input;

impl Input for &'static Entry {
    fn read(value: &Bound<PyAny>) -> Result<Self> {
        Ok(oeis::entry(&String::read(value)?)?)
    }
}

fn count(a: &mut Arguments) -> PyResult<Option<usize>> {
    a.with("count", |count| {
        let count = usize::read(count)?;
        ensure!(count > 0, "it must be at least 1");
        Ok(count)
    })
}

#[pyfunction]
pub(crate) fn oeis_terms(mut a: Arguments) -> PyResult<Answer> {
    let entry: &Entry = a.need("entry")?;
    let count = count(&mut a)?.unwrap_or(entry.usual_terms);
    a.answer(move |watch| Ok(entry.terms(count, watch)?))
}

#[pyfunction]
pub(crate) fn oeis_compare(mut a: Arguments) -> PyResult<Answer> {
    let (entry, source, most) = (a.need::<&Entry>("entry")?, a.source("file")?, count(&mut a)?);
    a.answer(move |watch| {
        Ok(Comparison::new(entry, &BFile::read(source, Some(entry.offset))?, most, watch)?)
    })
}

#[pyfunction]
pub(crate) fn oeis_find(mut a: Arguments) -> PyResult<Answer> {
    let (terms, most) = (a.need::<Vec<IBig>>("terms")?, count(&mut a)?);
    a.answer(move |watch| {
        ensure!(!terms.is_empty(), "there are no terms");
        Ok(Matches::new(&terms, most, watch)?)
    })
}

#[pyfunction]
pub(crate) fn oeis_verify(mut a: Arguments) -> PyResult<Answer> {
    let count = count(&mut a)?.unwrap_or(Coincidence::USUAL_TERMS);
    a.table(move |watch| Ok(Coincidence::new(count, watch)?))
}

#[pyfunction]
pub(crate) fn oeis_entries() -> Answer {
    Answer::new(Catalogue::default()).into_table()
}
