//! `sweep`: one question about many games, answered in parallel.

mod codes;
mod findings;
mod report;
mod solving;
mod wording;

use std::path::PathBuf;

use serde::Deserialize;
use serde::de::{self, Deserializer};
use sprague_grundy::sweep::{AnySweep, CodeSweep, Sweep as Question};
use sprague_runs::Shard;
use sprague_text::Advice;

use crate::groups::{ConventionArgs, SearchArgs, SpaceArgs, definitions};
use crate::request::{Error, Given, Result, Value, given, one_of, refuse_beside, refuse_without};
use crate::{Host, Request};
pub use report::Swept;
pub(crate) use solving::{Prepared, RowsCopy, StartedCopy, with_argument};

#[cfg(feature = "cli")]
pub(crate) const AFTER_HELP: &str = "\
Expressions are exact, and typed as in a paper: 12n+1, bc, n^2, / (a ratio), // (rounds down),
floor, ceil, mod, divides, gcd, lcm, min, max, abs, xor, isqrt, is_square, is_prime, prime(k),
if(condition, then, otherwise), and, or, not, implies, iff, all(x=0..c: ...), any(...).

They may use the moves a, b, c, ... or s1, s2, ...; a family's parameters; size, smallest, largest,
symmetric; period, preperiod, nim_period, nim_preperiod, outcome_period, outcome_preperiod;
max_value, losing_per_period, bipartite, expandable; g(n) and g(n; a,b); and the conjectures ward,
flammenkamp and manabe.

Examples:
  sprague sweep --max 256 --check ward
  sprague sweep --max 100 --where 'c != a+b' --check 'period < 2c' --top 5
  sprague sweep --max 200 --top 5 --by 'preperiod/c'
  sprague sweep --family 'n,4n,12n+1,16n+1' --for n=1..26 --outcome --rows family.csv
  sprague sweep --size any --max 20 --outcome --format bfile
  sprague sweep --max 10^12 --sample 1000 --rng 1 --check ward
  sprague sweep --codes 0.xxx --limit 10^5 --out octal
  sprague sweep --max 4096 --check ward --out ward --slurm 64 --time 30";

/// Solve many subtraction sets in parallel, and test conjectures on them
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct Sweep {
    /// Which sets.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub space: SpaceArgs,
    /// Sweep the take-and-break codes that match a pattern, such as 0.xxx. In it, x is any octal
    /// digit and h any hexadecimal one
    #[cfg_attr(feature = "cli", arg(long, value_name = "PATTERN", help_heading = "Sets"))]
    pub codes: Option<String>,
    /// What is asked about them.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub asked: AskedArgs,
    /// Write a CSV row for each set. Without FILE, the rows go to rows.csv in the folder --out, or
    /// else to standard output
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE", num_args = 0..=1, help_heading = "Questions"))]
    #[serde(deserialize_with = "rows")]
    pub rows: Option<Option<PathBuf>>,
    /// Write the row of every undecided game to this file, for `period --file` or `sweep --file`
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE", help_heading = "Questions"))]
    pub undecided: Option<PathBuf>,
    /// How the games end.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub convention: ConventionArgs,
    /// The limit of the search for each period.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub search: SearchArgs,
    /// Keep the work in a run folder. The same command resumes it, and a higher --limit tries its
    /// undecided sets again
    #[cfg_attr(feature = "cli", arg(long, value_name = "DIR", help_heading = "Run folders"))]
    pub out: Option<PathBuf>,
    /// Take the sets and the questions from this run folder. Without --out, the sweep is resumed
    /// there
    #[cfg_attr(feature = "cli", arg(long, value_name = "DIR", help_heading = "Run folders"))]
    pub saved: Option<PathBuf>,
    /// Do only part I of N, counted from 0; `sprague merge` joins the parts
    #[cfg_attr(feature = "cli", arg(long, value_name = "I/N", help_heading = "Run folders"))]
    #[serde(deserialize_with = "shard")]
    pub shard: Option<Shard>,
}

/// What a sweep asks about its sets, besides their periods.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(next_help_heading = "Questions", about = None, long_about = None))]
pub struct AskedArgs {
    /// Test a conjecture: `ward`, `flammenkamp`, `manabe` or any condition. May be repeated
    #[cfg_attr(feature = "cli", arg(long, value_name = "EXPR", allow_hyphen_values = true))]
    pub check: Vec<String>,
    /// Solve and count only the sets that meet this condition
    #[cfg_attr(feature = "cli", arg(long, value_name = "EXPR", allow_hyphen_values = true))]
    pub r#where: Vec<String>,
    /// List the K longest periods and preperiods
    #[cfg_attr(feature = "cli", arg(long, value_name = "K", value_parser = sprague_text::parse_number::<usize>))]
    pub top: Option<usize>,
    /// Rank the --top sets by this expression in place of their period
    #[cfg_attr(feature = "cli", arg(long, value_name = "EXPR", allow_hyphen_values = true))]
    pub by: Option<String>,
    /// Count the sets by the value of an expression. May be repeated
    #[cfg_attr(feature = "cli", arg(long, value_name = "EXPR", allow_hyphen_values = true))]
    pub histogram: Vec<String>,
    /// Write only the rows that meet this condition, or for which it is undecided (implies --rows)
    #[cfg_attr(feature = "cli", arg(long, value_name = "EXPR", allow_hyphen_values = true))]
    pub keep: Vec<String>,
    /// Add a column to the rows, which other expressions may use too. May be repeated
    #[cfg_attr(feature = "cli", arg(long = "column", value_name = "NAME=EXPR"))]
    #[serde(deserialize_with = "definitions")]
    pub columns: Vec<String>,
}

/// It leaves out `top`, which a sweep of codes takes too.
impl Given for AskedArgs {
    fn given(&self, _field: &'static str) -> Option<&'static str> {
        given!(self: check, r#where, by, histogram, keep, columns).next()
    }
}

impl Request for Sweep {
    type Report = Swept;

    fn run(self, host: &dyn Host) -> Result<Swept> {
        self.prepare(host)?.solve(host)
    }
}

impl Sweep {
    /// Checks the arguments, and compiles the question.
    pub(crate) fn prepare(self, host: &dyn Host) -> Result<Prepared> {
        let (rows, undecided, shard) = (self.rows.clone(), self.undecided.clone(), self.shard);
        let (out, settings) = (self.out.clone().or(self.saved.clone()), self.search.settings());
        let sweep = match one_of(given!(self: saved, codes))? {
            Some(chosen) => {
                refuse_beside(chosen, given!(self: space, asked))?;
                self.codes_or_saved(host).map_err(|error| error.about(chosen))?
            }
            None => self.of_sets(host)?,
        };
        let sweep = shard.into_iter().fold(sweep, AnySweep::with_shard);
        Ok(Prepared { sweep, settings, out, rows, undecided })
    }

    fn codes_or_saved(self, host: &dyn Host) -> Result<AnySweep> {
        let Self { convention, asked, .. } = &self;
        let sweep = if let Some(folder) = &self.saved {
            refuse_beside("saved", given!(self: convention).chain(given!(asked: top)))?;
            host.files()?;
            AnySweep::of_folder(folder)?
        } else {
            refuse_beside("codes", given!(convention: misere, sink, seed))?;
            let pattern = self.codes.as_deref().unwrap_or_default();
            let codes = CodeSweep::new(pattern, convention.measure())?;
            AnySweep::Codes(codes.with_top(asked.top.unwrap_or(1)))
        };
        if self.rows.is_some() && !sweep.has_rows() {
            return Err(Advice::new("that sweep was started without ").argument("rows").into());
        }
        Ok(sweep)
    }

    fn of_sets(self, host: &dyn Host) -> Result<AnySweep> {
        let (asked, chosen) = (self.asked, self.space.chosen()?);
        if asked.top.is_none_or(|top| top == 0) {
            refuse_without("top", given!(asked: by))?;
        }
        let question = Question {
            rows: self.rows.is_some() || !asked.keep.is_empty(),
            checks: asked.check,
            filters: asked.r#where,
            top: asked.top.unwrap_or(0),
            rank: asked.by,
            histograms: asked.histogram,
            keep: asked.keep,
            columns: asked.columns,
            ..self.space.sweep(&self.convention, host)?
        };
        let blame = |error: Error| chosen.into_iter().fold(error, Error::about);
        Ok(question.plan().map_err(with_argument).map_err(blame)?.into())
    }
}

/// Goes on with the sweep in a folder, as Python's `resume` asks for it.
#[derive(Clone, Debug, Deserialize)]
pub struct Resume {
    /// The run folder.
    pub folder: PathBuf,
    /// A file for the row of every undecided game.
    pub undecided: Option<PathBuf>,
    /// The limit of the search for each period.
    pub search: SearchArgs,
}

impl Request for Resume {
    type Report = Swept;

    fn run(self, host: &dyn Host) -> Result<Swept> {
        host.files()?;
        let sweep =
            AnySweep::of_folder(&self.folder).map_err(|e| Error::from(e).about("folder"))?;
        let (settings, out) = (self.search.settings(), Some(self.folder));
        Prepared { sweep, settings, out, rows: None, undecided: self.undecided }.solve(host)
    }
}

/// `true` asks for rows in their usual place, and a text names their file.
#[expect(clippy::option_option, reason = "clap's way to make a value optional")]
fn rows<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Option<PathBuf>>, D::Error> {
    match Value::deserialize(deserializer)? {
        Value::Null | Value::Bool(false) => Ok(None),
        Value::Bool(true) => Ok(Some(None)),
        Value::Text(path) => Ok(Some(Some(path.into()))),
        other => Err(de::Error::custom(format!("expected true, false or a path, not {other}"))),
    }
}

/// A shard is a text such as `0/16`, or a pair of numbers.
fn shard<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Shard>, D::Error> {
    let read = |value| match value {
        Value::Text(text) => Ok::<_, Error>(text.parse()?),
        pair => Ok(pair.read().map(|(index, count)| Shard::new(index, count))??),
    };
    Option::deserialize(deserializer)?.map(read).transpose().map_err(de::Error::custom)
}
