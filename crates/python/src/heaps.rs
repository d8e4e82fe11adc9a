//! The answers about one-heap games that Python gets as arrays, or as an exception.

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use sprague::commands::losing::LosingReport;
use sprague::commands::values::ValuesReport;
use sprague::core::Refusal;
use sprague::heaps::Undecided;

use crate::answer::Answer;
use crate::columns::{Column, admit};
use crate::errors::{UndecidedError, bad, worded};

/// What a number takes while its column is copied into an array...
const BYTES_A_NUMBER: u128 = 16;
/// ... and what a term takes that becomes an object of its own.
const BYTES_AN_OBJECT: u128 = 160;

/// The `answer`, unless it is undecided because heaps lie beyond the search.
#[pyfunction]
pub(crate) fn decided(answer: Bound<Answer>) -> PyResult<Bound<Answer>> {
    match answer.get().report::<Undecided>() {
        Some(undecided) => Err(UndecidedError::new_err(worded(&undecided.stop.message()))),
        None => Ok(answer),
    }
}

/// The values or the losing heaps in an answer of `values` or `losing`.
#[pyfunction]
pub(crate) fn terms(answer: Bound<Answer>) -> PyResult<Column> {
    let decided = decided(answer)?;
    let (py, answer) = (decided.py(), decided.get());
    let (length, are_numbers) =
        match (answer.report::<ValuesReport>(), answer.report::<LosingReport>()) {
            // An array that began at a later heap would have every value in the wrong place.
            (Some(values), _) if values.skips_heap_zero => {
                return Err(bad("heaps", "this game starts at the heap 1"));
            }
            (Some(values), _) => {
                (values.heaps().end() - values.heaps().start() + 1, values.are_narrow())
            }
            (_, Some(losing)) => (losing.count(), losing.are_narrow()),
            _ => return Err(bad("answer", "this answer is no list of terms")),
        };
    admit(length).map_err(|cause| bad("heaps", cause))?;
    let bytes = length * if are_numbers { BYTES_A_NUMBER } else { BYTES_AN_OBJECT };
    Refusal::unless_memory_for(bytes as u64)
        .map_err(|cause| PyMemoryError::new_err(cause.to_string()))?;
    answer.work(py, "heaps", move |reply, watch| {
        if let Some(values) = reply.downcast_ref::<ValuesReport>() {
            return Column::of(length, values.values().map(|value| values.cell(value)), watch);
        }
        let losing = reply.downcast_ref::<LosingReport>().into_iter().flat_map(LosingReport::heaps);
        Column::of(length, losing, watch)
    })
}
