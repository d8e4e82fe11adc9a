//! Tables by columns, in a form that numpy takes without looking at each cell.

use std::borrow::Cow;
use std::io;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict, PyTuple};
use sprague::core::Progress;
use sprague::report::{Cell, TableWriter};
use sprague::request::{Error, Result};
use sprague::text::{Row, Table};

use crate::numbers::{fraction, int};

/// They take 8 bytes each, and twice that on their way to Python.
const MOST_CELLS: u128 = 1 << 29;
const CELLS_BETWEEN_REPORTS: usize = 1 << 16;

/// Refuses a result of this many `cells` if it would not fit.
pub(crate) fn admit(cells: u128) -> Result<()> {
    if cells > MOST_CELLS {
        return Err(Error::new("a result in memory holds at most 2^29 numbers; ask for fewer"));
    }
    Ok(())
}

/// In Python it is `(numbers, missing, values)`, which `_frames.py` describes.
pub(crate) enum Column {
    /// Integers of 64 bits, and the rows that are empty.
    Whole { numbers: Vec<i64>, missing: Vec<usize> },
    /// The moves of one set after another, and how many each has.
    Sets { moves: Vec<u64>, sizes: Vec<usize> },
    /// Anything else, as runs of equal cells.
    Runs { cells: Vec<Cell>, lengths: Vec<i64> },
}

impl Default for Column {
    fn default() -> Self {
        Self::Whole { numbers: Vec::new(), missing: Vec::new() }
    }
}

impl Column {
    /// A sequence of this many `terms`.
    pub(crate) fn of<T: Into<Cell>>(
        length: u128,
        terms: impl Iterator<Item = T>,
        progress: &dyn Progress,
    ) -> Result<Self> {
        admit(length)?;
        let mut numbers = Vec::new();
        numbers.try_reserve_exact(length as usize)?;
        let mut column = Self::Whole { numbers, missing: Vec::new() };
        for (place, term) in terms.enumerate() {
            if place % CELLS_BETWEEN_REPORTS == 0 {
                progress.advance(0)?;
            }
            column.push(&term.into());
        }
        Ok(column)
    }

    #[inline]
    pub(crate) fn push(&mut self, cell: &Cell) {
        match (&mut *self, cell) {
            (Self::Whole { numbers, missing }, Cell::Empty) => {
                missing.push(numbers.len());
                numbers.push(0);
            }
            (Self::Whole { numbers, .. }, Cell::Integer(whole)) => match whole.try_into() {
                Ok(small) => numbers.push(small),
                Err(_) => self.widen().push(cell),
            },
            (Self::Whole { .. }, _) => self.widen().push(cell),
            (Self::Sets { .. }, _) => unreachable!("a sweep's column of sets holds nothing else"),
            (Self::Runs { cells, lengths }, _) => match lengths.last_mut() {
                Some(length) if cells.last() == Some(cell) => *length += 1,
                _ => {
                    cells.push(cell.clone());
                    lengths.push(1);
                }
            },
        }
    }

    /// Adds a cell of a file. Most are small numbers, or repeat the word above them.
    #[inline]
    fn push_typed(&mut self, text: &str, is_set: bool) {
        if is_set {
            self.push(&Cell::Set(text.into()));
        } else if let (Self::Whole { numbers, .. }, Ok(number)) = (&mut *self, text.parse()) {
            numbers.push(number);
        } else if let Self::Runs { cells, lengths } = self
            && let (Some(Cell::Text(last)), Some(length)) = (cells.last(), lengths.last_mut())
            && last == text
        {
            *length += 1;
        } else {
            self.push(&Cell::typed(text));
        }
    }

    /// Adds the rows of `more` below its own.
    fn append(&mut self, mut more: Self) {
        if !matches!((&*self, &more), (Self::Whole { .. }, Self::Whole { .. })) {
            self.widen();
            more.widen();
        }
        match (self, more) {
            (Self::Whole { numbers, missing }, Self::Whole { numbers: below, missing: gaps }) => {
                missing.extend(gaps.iter().map(|row| row + numbers.len()));
                numbers.extend(below);
            }
            (Self::Runs { cells, lengths }, Self::Runs { cells: below, lengths: counts }) => {
                cells.extend(below);
                lengths.extend(counts);
            }
            _ => unreachable!("the sets of a file are runs"),
        }
    }

    /// Adds to a column that has only sets.
    pub(crate) fn push_sets(&mut self, more_moves: &[u64], more_sizes: &[usize]) {
        if let Self::Sets { moves, sizes } = self {
            moves.extend(more_moves);
            sizes.extend(more_sizes);
        } else {
            *self = Self::Sets { moves: more_moves.into(), sizes: more_sizes.into() };
        }
    }

    /// Turns the integers into runs, which can hold any cell.
    #[cold]
    fn widen(&mut self) -> &mut Self {
        if let Self::Whole { numbers, missing } = self {
            let mut cells: Vec<Cell> = numbers.iter().map(|&number| number.into()).collect();
            for &row in &*missing {
                cells[row] = Cell::Empty;
            }
            *self = Self::Runs { lengths: vec![1; cells.len()], cells };
        }
        self
    }
}

impl<'py> IntoPyObject<'py> for Column {
    type Target = PyTuple;
    type Output = Bound<'py, PyTuple>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let (numbers, missing, values) = match self {
            Self::Whole { numbers, missing } => (numbers, missing, None),
            Self::Sets { moves, sizes } => {
                let mut moves = moves.iter();
                let set = |&size| Ok(PyTuple::new(py, moves.by_ref().take(size))?.into_any());
                let sets = sizes.iter().map(set).collect::<PyResult<_>>()?;
                (vec![1; sizes.len()], Vec::new(), Some(sets))
            }
            Self::Runs { cells, lengths } => {
                let values = cells.iter().map(|cell| object(py, cell));
                (lengths, Vec::new(), Some(values.collect::<PyResult<Vec<_>>>()?))
            }
        };
        let bytes = PyByteArray::new_with(py, size_of_val(&numbers[..]), |bytes| {
            for (bytes, number) in bytes.as_chunks_mut().0.iter_mut().zip(&numbers) {
                *bytes = number.to_ne_bytes();
            }
            Ok(())
        })?;
        (bytes, missing, values).into_pyobject(py)
    }
}

fn object<'py>(py: Python<'py>, cell: &Cell) -> PyResult<Bound<'py, PyAny>> {
    match cell {
        Cell::Empty => Ok(py.None().into_bound(py)),
        Cell::Integer(whole) => int(py, whole),
        Cell::Number(text) => match (fraction(py, text)?, text.parse::<f64>()) {
            (Some(exact), _) => Ok(exact),
            (None, Ok(real)) => real.into_bound_py_any(py),
            _ if text == "infinite" => f64::INFINITY.into_bound_py_any(py),
            _ => text.into_bound_py_any(py),
        },
        // The library's own words are borrowed, and a user's labels never are.
        Cell::Text(Cow::Borrowed(word @ ("true" | "false"))) => {
            (*word == "true").into_bound_py_any(py)
        }
        Cell::Set(moves) => match moves.split(' ').map(str::parse).collect::<Result<Vec<u64>, _>>()
        {
            Ok(moves) => Ok(PyTuple::new(py, moves)?.into_any()),
            Err(_) => moves.into_bound_py_any(py),
        },
        _ => cell.to_string().into_bound_py_any(py),
    }
}

/// In Python it is a dict of the columns by their names.
#[derive(Default)]
pub(crate) struct Columns {
    names: Vec<String>,
    pub(crate) each: Vec<Column>,
    rows: usize,
}

impl Columns {
    pub(crate) fn new(names: Vec<String>) -> Self {
        Self { each: names.iter().map(|_| Column::default()).collect(), names, rows: 0 }
    }

    /// The first rows, or all, of the table that `write` writes.
    pub(crate) fn of(
        most_rows: Option<usize>,
        progress: &dyn Progress,
        write: impl FnOnce(&mut TableWriter) -> Result<()>,
    ) -> Result<Self> {
        let (mut table, mut is_full) = (None::<Self>, false);
        let mut take = |cells: &[Cell]| {
            let Some(table) = &mut table else {
                table = Some(Self::new(cells.iter().map(Cell::to_string).collect()));
                return Ok(());
            };
            is_full = most_rows == Some(table.rows);
            if is_full {
                return Err(Error::new("enough rows are read"));
            }
            progress.advance(0)?;
            table.count_rows(1)?;
            for (place, column) in table.each.iter_mut().enumerate() {
                column.push(cells.get(place).unwrap_or(&Cell::Empty));
            }
            Ok(())
        };
        let written = write(&mut TableWriter::of_cells(&mut |cells| {
            take(cells).map_err(|error| io::Error::other(error.message()))
        }));
        written.or_else(|cause| if is_full { Ok(()) } else { Err(cause) })?;
        Ok(table.unwrap_or_default())
    }

    /// The columns of a file of sprague's own rows, read on every core.
    pub(crate) fn read(mut table: Table, progress: &dyn Progress) -> Result<Self> {
        let names = table.header().names().to_vec();
        let start = || Self::new(names.clone());
        let add = |block: &mut Self, row: &Row| {
            block.rows += 1;
            let columns = block.each.iter_mut().zip(&names).zip(row.cells());
            columns.for_each(|((column, name), text)| column.push_typed(text, name == "set"));
            Ok(())
        };
        let mut all = start();
        table.fold_blocks(start, add, |block| {
            all.count_rows(block.rows)?;
            all.each.iter_mut().zip(block.each).for_each(|(column, more)| column.append(more));
            Ok::<_, Error>(progress.advance(0)?)
        })?;
        Ok(all)
    }

    /// Admits this many more rows.
    pub(crate) fn count_rows(&mut self, rows: usize) -> Result<()> {
        self.rows += rows;
        admit(self.rows as u128 * self.names.len() as u128)
    }
}

impl<'py> IntoPyObject<'py> for Columns {
    type Target = PyDict;
    type Output = Bound<'py, PyDict>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        pyo3::types::IntoPyDict::into_py_dict(self.names.into_iter().zip(self.each), py)
    }
}
