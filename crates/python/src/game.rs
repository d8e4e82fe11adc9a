//! A game that a Python function defines. Its positions are numbered for the library's solver.

use std::collections::HashMap;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use sprague::graphgame::{GameTree, Unsolved};
use sprague::text::quote;

use crate::errors::{UndecidedError, bad, exception};
use crate::values;

const USUAL_LIMIT: usize = 10_000_000;
/// Python lets its other threads run only between bytecodes, and a search may go long without any.
const CALLS_A_TURN: u64 = 1 << 16;

type Sum = Vec<usize>;

#[pyclass(module = "sprague._native")]
pub(crate) struct Tree {
    values: GameTree<usize>,
    positions: Positions,
}

struct Positions {
    numbers: Py<PyDict>,
    by_number: Vec<Py<PyAny>>,
    /// The class `sprague.Sum`.
    sum_type: Py<PyAny>,
    limit: usize,
}

impl Positions {
    /// The numbers of the parts of a position, which has one unless it is a `Sum`.
    fn numbered(&mut self, position: &Bound<PyAny>, name: &str) -> PyResult<Sum> {
        let py = position.py();
        if !position.get_type().is(&self.sum_type) {
            return Ok(vec![self.number(position, name)?]);
        }
        let parts = position.getattr(pyo3::intern!(py, "parts"))?;
        parts.try_iter()?.map(|part| self.number(&part?, name)).collect()
    }

    fn number(&mut self, position: &Bound<PyAny>, name: &str) -> PyResult<usize> {
        let (py, next) = (position.py(), self.by_number.len());
        let numbers = self.numbers.bind(py);
        match numbers.get_item(position) {
            Ok(Some(number)) => return number.extract(),
            Err(cause) if cause.is_instance_of::<PyTypeError>(py) => {
                return Err(bad(name, format!("the position {} is not hashable", shown(position))));
            }
            Ok(None) if next >= self.limit => return Err(self.beyond_limit()),
            other => other?,
        };
        numbers.set_item(position, next)?;
        self.by_number.push(position.clone().unbind());
        Ok(next)
    }

    fn options(&mut self, function: &Bound<PyAny>, number: usize) -> PyResult<Vec<Sum>> {
        let position = self.by_number[number].bind(function.py()).clone();
        let listed = function.call1((&position,))?;
        let options = listed.try_iter().map_err(|_| {
            bad(
                "options",
                format!(
                    "for {} it gives {}, and no list of positions",
                    shown(&position),
                    shown(&listed)
                ),
            )
        })?;
        let numbered = |option: PyResult<Bound<PyAny>>| {
            function.py().check_signals()?;
            self.numbered(&option?, "options")
        };
        options.map(numbered).collect()
    }

    fn beyond_limit(&self) -> PyErr {
        UndecidedError::new_err(format!(
            "the search stopped at the `limit` of {} positions",
            self.limit
        ))
    }
}

fn shown(value: &Bound<PyAny>) -> String {
    value.repr().map_or_else(|_| "a position".into(), |shown| quote(&shown.to_string()))
}

/// The library's way to the options of a numbered position.
type Options<'a> = dyn FnMut(&usize) -> PyResult<Vec<Sum>> + 'a;

impl Tree {
    fn search<T>(
        &mut self,
        (function, position, misere): (&Bound<PyAny>, &Bound<PyAny>, bool),
        search: impl FnOnce(
            &mut GameTree<usize>,
            &[usize],
            &mut Options,
        ) -> Result<T, Unsolved<usize, PyErr>>,
    ) -> PyResult<T> {
        let (py, Self { values, positions }) = (function.py(), self);
        let start = positions.numbered(position, "position")?;
        // Under misère play a position is a part of many sums.
        let (mut listed, mut calls) = (HashMap::new(), 0_u64);
        let mut options = |&number: &usize| {
            calls += 1;
            if calls.is_multiple_of(CALLS_A_TURN) {
                py.detach(|| ());
            }
            if let Some(options) = listed.get(&number) {
                return py.check_signals().map(|()| Vec::clone(options));
            }
            let options = positions.options(function, number)?;
            listed.extend(misere.then(|| (number, options.clone())));
            Ok(options)
        };
        search(values, &start, &mut options).map_err(|cause| match cause {
            Unsolved::Options(raised) => raised,
            Unsolved::Cycle(number) => {
                let position = shown(positions.by_number[number].bind(py));
                PyValueError::new_err(format!(
                    "options: there is a cycle through the position {position}"
                ))
            }
            Unsolved::BeyondLimit => positions.beyond_limit(),
        })
    }
}

#[pymethods]
impl Tree {
    #[new]
    fn new(sum_type: Bound<PyAny>, arguments: &Bound<PyDict>) -> PyResult<Self> {
        let limit = values::arguments(arguments)?.take("limit").read::<Option<usize>>();
        let limit = limit.map_err(|error| exception(&error, "limit"))?.unwrap_or(USUAL_LIMIT);
        let numbers = PyDict::new(sum_type.py()).unbind();
        let positions =
            Positions { numbers, by_number: Vec::new(), sum_type: sum_type.unbind(), limit };
        Ok(Self { values: GameTree::new(limit), positions })
    }

    #[getter]
    fn limit(&self) -> usize {
        self.positions.limit
    }

    fn value(
        &mut self,
        options: &Bound<PyAny>,
        position: &Bound<PyAny>,
        misere: bool,
    ) -> PyResult<u64> {
        self.search((options, position, misere), |tree, sum, options| {
            tree.value(sum, misere, options)
        })
    }

    /// The parts of each position that a winning move leaves.
    fn winning_moves(
        &mut self,
        options: &Bound<PyAny>,
        position: &Bound<PyAny>,
        misere: bool,
    ) -> PyResult<Vec<Vec<Py<PyAny>>>> {
        let moves = self.search((options, position, misere), |tree, sum, options| {
            tree.winning_moves(sum, misere, options)
        })?;
        let part = |number: usize| self.positions.by_number[number].clone_ref(options.py());
        Ok(moves.into_iter().map(|sum| sum.into_iter().map(part).collect()).collect())
    }
}
