//! The answers about one-heap games that Python gets as arrays, or as an exception.

use anyhow::Result;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use sprague::commands::losing::LosingReport;
use sprague::commands::values::ValuesReport;
use sprague::core::{Convention, Measure, Question, Refusal, Rules, Seed};
use sprague::grundy::{Settings, Solver};
use sprague::heaps::Undecided;

use crate::answer::Answer;
use crate::arguments::Arguments;
use crate::columns::{Column, admit};
use crate::errors::{UndecidedError, bad};
use crate::input::{Input, expected, items, parsed, text};
use crate::request::worded;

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
    let (py, answer) = (answer.py(), decided(answer)?.get().clone());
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
    let (column, _) = crate::work::run(py, None, move |watch| {
        if let Some(values) = answer.report::<ValuesReport>() {
            return Column::of(length, values.values().map(|value| values.cell(value)), watch);
        }
        let losing = answer.report::<LosingReport>().into_iter().flat_map(LosingReport::heaps);
        Column::of(length, losing, watch)
    })?;
    column.map_err(|cause| bad("heaps", cause))
}

impl Input for Seed {
    fn read(value: &Bound<PyAny>) -> Result<Self> {
        if text(value).is_some() {
            return parsed(value);
        }
        let bit = |bit: &Bound<PyAny>| match bit.extract::<u8>() {
            Ok(bit @ (0 | 1)) => Ok(bit == 1),
            _ => Err(expected("0 or 1", bit)),
        };
        Ok(Self::new(items(value, 1 << 24, bit)?))
    }
}

impl Arguments<'_> {
    /// Reads `outcome`, and one of `seed`, `misere` and `sink`.
    pub(crate) fn asked(&mut self) -> PyResult<(Convention, Measure)> {
        let measure = self.measure()?;
        Ok(match self.get("seed")? {
            Some(seed) => (Convention::Seed(seed), Measure::Outcome),
            None if self.flag("misere")? => (Convention::Misere, measure),
            None if self.flag("sink")? => (Convention::Sink, measure),
            None => (Convention::Normal, measure),
        })
    }

    pub(crate) fn measure(&mut self) -> PyResult<Measure> {
        Ok(if self.flag("outcome")? { Measure::Outcome } else { Measure::Nim })
    }

    pub(crate) fn question(&mut self) -> PyResult<Question> {
        let (rules, (convention, measure)) = (self.need::<Rules>("rules")?, self.asked()?);
        let question = Question::new(rules).with_convention(convention).with_measure(measure);
        question.check().map_err(|cause| self.fault(cause))?;
        Ok(question)
    }

    pub(crate) fn settings(&mut self) -> PyResult<Settings> {
        Ok(Settings::default().with_limit(self.get::<u128>("limit")?))
    }

    pub(crate) fn solver(&mut self) -> PyResult<Solver> {
        self.settings().map(Solver::new)
    }
}
