//! Sweeps, their folders, and rechecking them.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde_content::Value;
use sprague::core::{Convention, Measure, SubtractionSet};
use sprague::grundy::Settings;
use sprague::grundy::sweep::{CodeSweep, Plan, Sample, SavedRun, Space, Summary, Sweep};
use sprague::heaps::ListedRules;
use sprague::report::TableWriter;
use sprague::runs::{Shard, Submission};
use sprague::sweeps::{Claims, CodeFindings, Findings, FinishedRun, Verifier};
use sprague::text::Source;
use sprague::theorems::{Checked, read_certificate};
use sprague::{Format, Report, Status};

use crate::answer::{Answer, Shown};
use crate::arguments::{Arguments, warn};
use crate::columns::Columns;
use crate::errors::bad;
use crate::input::{Input, Several, parsed, range, text};
use crate::sweep_rows::run_with_rows;
use crate::work::Watch;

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

/// The summary, the rows if they are in memory, and the question if it is about a whole space.
type Swept = (Answer, Option<Columns>, Option<Asked>);

/// [`Findings`] that own their plan.
struct Summarised(Plan, Summary);

impl Summarised {
    fn findings(&self) -> Findings<'_> {
        Findings::new(&self.0, self.1.clone())
    }
}

impl Shown for Summarised {
    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        Report::write(&self.findings(), format, out)
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        Report::write_table(&self.findings(), table)
    }

    fn fields(&self) -> serde_content::Result<Value<'static>> {
        serde_content::Serializer::new().human_readable().serialize(self.findings())
    }

    fn status(&self) -> Status {
        Report::status(&self.findings())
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

impl Input for Shard {
    fn read(value: &Bound<PyAny>) -> Result<Self> {
        if text(value).is_some() {
            return parsed(value);
        }
        let [index, count] = <[u32; 2]>::read(value)?;
        Ok(format!("{index}/{count}").parse()?)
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

    fn listed(&mut self, asked: (&Convention, Measure)) -> PyResult<Vec<SubtractionSet>> {
        if self.path("sets").is_none() {
            return self.need("sets");
        }
        let list = ListedRules::new(self.source("sets")?).and_then(|list| list.into_sets(asked));
        list.map_err(|cause| bad("sets", cause))
    }

    fn sample(&mut self) -> PyResult<Option<Sample>> {
        let Some(count) = self.get("sample")? else { return Ok(None) };
        Ok(Some(Sample { count, rng: self.or("rng", 0)? }))
    }

    fn expressions(&mut self, name: &'static str) -> PyResult<Vec<String>> {
        Ok(self.get(name)?.map_or_else(Vec::new, |Several(texts)| texts))
    }
}

#[pyfunction]
pub(crate) fn sweep(mut a: Arguments) -> PyResult<Swept> {
    let (settings, folder, shard) =
        (a.settings()?, a.get::<PathBuf>("out")?, a.get::<Shard>("shard")?);
    let (top, has_rows) = (a.or("top", 0)?, a.flag("rows")?);
    if let Some(pattern) = a.get::<String>("codes")? {
        let codes = CodeSweep::new(&pattern, a.measure()?).map_err(|cause| bad("codes", cause))?;
        let codes = shard.into_iter().fold(codes, CodeSweep::with_shard);
        return a.solve(move |watch| run_codes(&codes, folder.as_deref(), top, settings, watch));
    }
    let mut sweep = a.sweep()?;
    (sweep.checks, sweep.filters) = (a.expressions("check")?, a.expressions("where")?);
    (sweep.histograms, sweep.keep) = (a.expressions("histogram")?, a.expressions("keep")?);
    sweep.columns = a.get("columns")?.map_or_else(Vec::new, |Definitions(columns)| columns);
    (sweep.top, sweep.rows) = (top, has_rows || !sweep.keep.is_empty());
    sweep.rank = if top > 0 { a.get("by")? } else { None };
    a.solve(move |watch| {
        let asked = shard.is_none().then(|| Asked(sweep.clone(), settings));
        let plan = shard.into_iter().fold(sweep.plan()?, Plan::with_shard);
        let (summary, rows) = match folder {
            Some(folder) => (plan.open(&folder)?.complete(settings, watch)?, None),
            None if plan.sweep().rows => run_with_rows(&plan, settings, watch)?,
            None => (plan.run(settings, None, watch)?, None),
        };
        Ok((Answer::new(Summarised(plan, summary)), rows, asked))
    })
}

fn run_codes(
    codes: &CodeSweep,
    folder: Option<&Path>,
    top: usize,
    settings: Settings,
    watch: &Watch,
) -> Result<Swept> {
    published(CodeFindings::new(codes.run(folder, settings, watch)?, top), folder)
}

fn published(findings: CodeFindings, folder: Option<&Path>) -> Result<Swept> {
    folder.map(|folder| findings.publish(folder)).transpose()?;
    Ok((Answer::new(findings), None, None))
}

#[pyfunction]
pub(crate) fn resume(mut a: Arguments) -> PyResult<Swept> {
    let (folder, settings) = (a.need::<PathBuf>("folder")?, a.settings()?);
    a.solve(move |watch| {
        if let Some(codes) = CodeSweep::of_folder(&folder) {
            return run_codes(&codes, Some(&folder), 0, settings, watch);
        }
        let plan = Plan::of_folder(&folder)?;
        let summary = plan.open(&folder)?.complete(settings, watch)?;
        Ok((Answer::new(Summarised(plan, summary)), None, None))
    })
}

#[pyfunction]
pub(crate) fn merge(mut a: Arguments) -> PyResult<Swept> {
    let (Several(parts), folder) =
        (a.need::<Several<PathBuf>>("parts")?, a.need::<PathBuf>("out")?);
    a.solve(move |watch| {
        let shards = parts.iter().map(|part| Submission::shards_in(part));
        let parts = shards.collect::<io::Result<Vec<_>>>()?.concat();
        ensure!(!parts.is_empty(), "there is no shard");
        if let Some(codes) = CodeSweep::of_folder(&parts[0]) {
            return published(
                CodeFindings::new(codes.merge(&parts, &folder, watch)?, 0),
                Some(&folder),
            );
        }
        let (plan, summary) = sprague::grundy::sweep::merge(&parts, &folder, watch)?;
        Ok((Answer::new(Summarised(plan, summary)), None, None))
    })
}

/// The rows of the sets in a run's folder, if it has them.
#[pyfunction]
pub(crate) fn saved_rows(mut a: Arguments) -> PyResult<Option<Columns>> {
    let folder = a.need::<PathBuf>("folder")?;
    a.solve(move |watch| {
        // The report of codes has their rows itself.
        if CodeSweep::of_folder(&folder).is_some() {
            return Ok(None);
        }
        let Some(rows) = FinishedRun::open(&folder)?.rows else { return Ok(None) };
        Columns::read(sprague::text::Table::open(Source::open(rows)?)?, watch).map(Some)
    })
}

#[pyfunction]
pub(crate) fn verify(mut a: Arguments) -> PyResult<Answer> {
    let mut verifier = Verifier::default();
    let is_whole = !a.has("limit") && !a.has("sample");
    (verifier.limit, verifier.sample) = (a.or("limit", verifier.limit)?, a.sample()?);
    let (convention, measure) = a.asked()?;
    let path = a.path("source");
    let source = match &path {
        Some(folder) if CodeSweep::of_folder(folder).is_some() => {
            warn(
                a.py,
                "of a sweep of codes only the rows are checked, not that they cover the pattern",
            )?;
            a.with("source", |_| Ok(Source::open(folder.join(SavedRun::ROWS))?))?
        }
        Some(folder) if folder.is_dir() => a.get::<PathBuf>("source")?.and(None),
        _ => Some(a.source("source")?),
    };
    let run =
        path.filter(|path| FinishedRun::is_named_by(path) && CodeSweep::of_folder(path).is_none());
    a.solve(move |watch| {
        let mut source = source;
        if let Some(certificate) = source.as_mut().map(read_certificate).transpose()?.flatten() {
            ensure!(is_whole, "a certificate is checked whole, without `sample` or `limit`");
            return Ok(Answer::new(Checked::of(&certificate, watch)?));
        }
        let Some(source) = source.filter(|_| run.is_none()) else {
            return Ok(Answer::new(verifier.verify_run(&run.unwrap_or_default(), watch)?));
        };
        let claims = Claims::new(source, convention, measure)?;
        Ok(Answer::new(verifier.verify(claims, watch)?))
    })
}
