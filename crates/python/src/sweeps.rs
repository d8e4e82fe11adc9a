//! What a sweep has besides its report: its rows, and its question.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Result;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use sprague::commands::sweep::Swept;
use sprague::core::lists::SetList;
use sprague::core::{Convention, Measure, SubtractionSet};
use sprague::grundy::Settings;
use sprague::grundy::sweep::{AnySweep, FinishedRun, Found, Sample, Space, Sweep};
use sprague::heaps::ListedRules;
use sprague::request::Error;
use sprague::text::{Source, Table};

use crate::answer::Answer;
use crate::arguments::Arguments;
use crate::columns::Columns;
use crate::errors::bad;
use crate::input::{Input, Several, range, text};
use crate::request::exception;
use crate::sweep_rows::by_columns;
use crate::work::{self, Watch};

/// A sweep that figures and fits can run again.
#[pyclass(frozen, module = "sprague._native")]
pub(crate) struct Asked(pub(crate) Sweep, pub(crate) Settings);

#[pymethods]
impl Asked {
    /// The question as JSON, and the limit of its searches.
    fn parts(&self) -> PyResult<(String, Option<u128>)> {
        let mut json = Vec::new();
        sprague::report::write_json(&self.0, &mut json)?;
        Ok((String::from_utf8(json)?, self.1.limit))
    }
}

/// Texts such as `n=1..26`, which may be given as a dict.
struct Definitions(Vec<String>);

impl Input for Definitions {
    fn read(value: &Bound<PyAny>) -> Result<Self> {
        let Ok(dict) = value.cast::<PyDict>() else { return Ok(Self(Several::read(value)?.0)) };
        let definition = |(name, value): (Bound<PyAny>, Bound<PyAny>)| {
            let meaning = match (text(&value), range(&value)?) {
                (Some(text), _) => text,
                (_, Some([first, end, step])) if !step.is_one() => {
                    format!("{first}..{} step {step}", end - 1)
                }
                _ => {
                    let values = RangeInclusive::<i128>::read(&value)?;
                    format!("{}..{}", values.start(), values.end())
                }
            };
            Ok(format!("{name}={meaning}"))
        };
        dict.iter().map(definition).collect::<Result<_>>().map(Self)
    }
}

impl Arguments<'_> {
    /// The sets of a sweep, and what is asked of each.
    pub(crate) fn sweep(&mut self) -> PyResult<Sweep> {
        let (convention, measure) = self.asked()?;
        let mut sweep = Sweep::new(self.space((&convention, measure))?);
        (sweep.convention, sweep.measure, sweep.sample) = (convention, measure, self.sample()?);
        Ok(sweep)
    }

    fn space(&mut self, asked: (&Convention, Measure)) -> PyResult<Space> {
        let largest = match self.one_of(&["max", "largest", "family", "sets", "all_seeds"])? {
            "max" => 1..=self.need("max")?,
            "largest" => self.need("largest")?,
            "family" => {
                let (moves, Definitions(parameters)) =
                    (self.need("family")?, self.need("parameters")?);
                return Ok(Space::Family { moves, parameters });
            }
            "sets" => return self.listed(asked).map(Space::Listed),
            _ => return self.need("all_seeds").map(Space::Seeds),
        };
        let size = |size: &Bound<PyAny>| match text(size).as_deref() {
            Some("any") => Ok(None),
            _ => usize::read(size).map(Some),
        };
        let size = self.with("size", size)?.unwrap_or(Some(3));
        Ok(Space::Sets { size, largest: largest.into_inner(), symmetric: self.flag("symmetric")? })
    }

    fn listed(&mut self, asked: (&Convention, Measure)) -> PyResult<SetList> {
        if self.path("sets").is_none() {
            return self.need::<Vec<SubtractionSet>>("sets").map(SetList::from_iter);
        }
        let list =
            ListedRules::new(self.source("sets")?).and_then(|list| SetList::read(list, asked));
        list.map_err(|cause| bad("sets", cause))
    }

    fn sample(&mut self) -> PyResult<Option<Sample>> {
        let Some(count) = self.get("sample")? else { return Ok(None) };
        Ok(Some(Sample { count, rng: self.or("rng", 0)? }))
    }
}

/// The rows that a sweep kept in memory.
#[pyfunction]
pub(crate) fn kept_rows(py: Python, answer: &Answer) -> Option<Columns> {
    let rows = answer.downcast_ref::<Swept>().and_then(|swept| swept.rows.as_ref());
    py.detach(|| rows.map(|(plan, rows)| by_columns(plan, rows)))
}

/// The question of a sweep, if it is about a whole space of sets.
#[pyfunction]
pub(crate) fn asked(answer: &Answer) -> Option<Asked> {
    match answer.downcast_ref()? {
        Swept { found: Found::Sets(sweep, summary), settings, .. } if summary.shard.is_none() => {
            Some(Asked(Sweep::clone(sweep), *settings))
        }
        _ => None,
    }
}

/// The rows of the sets in a run's folder, if it has them.
#[pyfunction]
pub(crate) fn saved_rows(py: Python, folder: PathBuf) -> PyResult<Option<Columns>> {
    let read = move |watch: &Watch| {
        // The report of codes has their rows itself.
        if AnySweep::holds_codes(&folder) {
            return Ok(None);
        }
        let Some(rows) = FinishedRun::open(&folder)?.rows else { return Ok(None) };
        Columns::read(Table::open(Source::open(rows)?)?, watch).map(Some).map_err(Error::new)
    };
    work::run(py, None, read)?.0.map_err(|error| exception(&error, "folder"))
}
