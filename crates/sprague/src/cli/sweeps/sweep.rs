//! `sprague sweep`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use crate::grundy::sweep::{CodeSweep, Plan, SavedRun, Summary, SweepError};
use crate::report::{counted, grouped};
use crate::runs::Shard;
use crate::sweeps::{CodeFindings, Findings};
use crate::text::{OutputFile, parse_number};
use crate::{Format, Report, Status};
use anyhow::{Result, anyhow, ensure};

use super::slurm::SlurmArgs;
use super::space::SpaceArgs;
use crate::cli::context::Context;
use crate::cli::solving::{ConventionArgs, SearchArgs};
use crate::host::resolved;

/// The flags that shape a question about sets, which neither codes nor a saved question can take.
const ABOUT_SETS: [&str; 11] = [
    "size",
    "symmetric",
    "parameters",
    "sample",
    "rng",
    "checks",
    "filters",
    "histograms",
    "keep",
    "columns",
    "convention",
];

/// Solve many subtraction sets in parallel, and test conjectures on them
#[derive(clap::Args)]
#[command(after_help = "\
Expressions are exact, and typed as in a paper: 12n+1, bc, n^2, / (a ratio), // (rounds down),
floor, ceil, mod, divides, gcd, lcm,
min, max, abs, xor, isqrt, is_square, is_prime, prime(k), if(condition, then, otherwise), and, or,
not, implies, iff, all(x=0..c: ...), any(...). They may use the moves a, b, c, ... or s1, s2, ...; a
family's parameters; size, smallest, largest, symmetric; period, preperiod, nim_period,
nim_preperiod, outcome_period, outcome_preperiod; max_value, losing_per_period, bipartite,
expandable; g(n) and g(n; a,b); and the conjectures ward, flammenkamp and manabe.

Examples:
  sprague sweep --max 256 --check ward
  sprague sweep --max 100 --where 'c != a+b' --check 'period < 2c' --top 5
  sprague sweep --max 200 --top 5 --by 'preperiod/c'
  sprague sweep --family 'n,4n,12n+1,16n+1' --for n=1..26 --outcome --rows family.csv
  sprague sweep --size any --max 20 --outcome --format bfile
  sprague sweep --max 10^12 --sample 1000 --rng 1 --check ward
  sprague sweep --codes 0.xxx --limit 10^5 --out octal
  sprague sweep --max 4096 --check ward --out ward --slurm 64 --time 30")]
pub(crate) struct Args {
    #[command(flatten)]
    space: SpaceArgs,
    /// Take-and-break codes in place of sets: 0.xxx, with x any octal digit and h any hexadecimal one
    #[arg(
        long,
        group = "space",
        value_name = "PATTERN",
        help_heading = "Sets",
        conflicts_with_all = ABOUT_SETS,
        conflicts_with_all = ["rank", "undecided"]
    )]
    codes: Option<String>,
    /// Ask the question that this run folder holds. Without --out, that run goes on
    #[arg(
        long,
        group = "space",
        value_name = "DIR",
        help_heading = "Runs",
        conflicts_with_all = ABOUT_SETS,
        conflicts_with_all = ["outcome", "top"]
    )]
    saved: Option<PathBuf>,
    #[command(flatten)]
    asked: AskedArgs,
    #[command(flatten)]
    convention: ConventionArgs,
    #[command(flatten)]
    search: SearchArgs,
    /// Keep the run in a folder. The same command resumes it, and a higher --limit tries its
    /// undecided sets again
    #[arg(long, value_name = "DIR", help_heading = "Runs")]
    out: Option<PathBuf>,
    /// Do only part I of N, counted from 0; `sprague merge` joins the parts
    #[arg(long, value_name = "I/N", help_heading = "Runs")]
    shard: Option<Shard>,
    #[command(flatten)]
    slurm: SlurmArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Questions")]
struct AskedArgs {
    /// Test a conjecture: `ward`, `flammenkamp`, `manabe` or any condition. May be repeated
    #[arg(long = "check", value_name = "EXPR", allow_hyphen_values = true)]
    checks: Vec<String>,
    /// Solve and count only the sets that meet this condition
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    filters: Vec<String>,
    /// List the K longest periods and preperiods
    #[arg(long, value_name = "K", value_parser = parse_number::<usize>)]
    top: Option<usize>,
    /// Rank the --top sets by this expression in place of their period
    #[arg(long = "by", aliases = ["top-by", "rank"], value_name = "EXPR", requires = "top", allow_hyphen_values = true)]
    rank: Option<String>,
    /// Write the row of every undecided set to this file, for `period --file` or `sweep --file`
    #[arg(long, value_name = "FILE", conflicts_with = "slurm")]
    undecided: Option<PathBuf>,
    /// Count the sets by the value of an expression. May be repeated
    #[arg(long = "histogram", value_name = "EXPR", allow_hyphen_values = true)]
    histograms: Vec<String>,
    /// Write a CSV row for each set. Without FILE: to rows.csv in --out, or to standard output
    #[arg(long, value_name = "FILE", num_args = 0..=1)]
    #[expect(clippy::option_option, reason = "clap's way to make a value optional")]
    rows: Option<Option<PathBuf>>,
    /// Write only the rows that meet this condition, or leave it undecided (implies --rows)
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    keep: Vec<String>,
    /// Add a column to the rows, which other expressions may use too. May be repeated
    #[arg(long = "column", value_name = "NAME=EXPR")]
    columns: Vec<String>,
}

impl AskedArgs {
    fn wants_rows(&self) -> bool {
        self.rows.is_some() || !self.keep.is_empty()
    }
}

impl Args {
    pub(super) fn run(mut self, context: &Context) -> Result<Status> {
        self.out = self.out.take().or(self.saved.clone());
        if let Some(sweep) = self.saved.as_deref().and_then(CodeSweep::of_folder) {
            return self.run_codes(sweep, context);
        } else if let Some(pattern) = &self.codes {
            return self.run_codes(CodeSweep::new(pattern, self.convention.measure())?, context);
        }
        let mut plan = self.plan(context)?;
        if let Some(shard) = self.shard {
            plan = plan.with_shard(shard);
        }
        let (settings, named) =
            (self.search.settings(), self.asked.rows.as_ref().and_then(Option::as_deref));
        if let Some(folder) = self.out.as_deref().filter(|_| self.slurm.is_wanted()) {
            RowsCopy::new(folder, named, context)?;
            return self.slurm.submit(&plan, folder, named, &self.search, context);
        }

        let started = Instant::now();
        let path = named.or((plan.sweep().rows && self.out.is_none()).then_some(Path::new("-")));
        let listed = self.asked.undecided.as_deref();
        ensure!(
            listed.is_none() || listed.map(resolved) != path.map(resolved),
            "the rows and --undecided go to the same file"
        );
        self.out.iter().for_each(|folder| context.files.protect_run(folder));
        let summary = if let Some(folder) = &self.out {
            self.run_saved(&plan, folder, named, context)?
        } else {
            let create =
                |path: Option<&Path>| path.map(|path| context.files.create(path)).transpose();
            let (mut rows, mut undecided) = (create(path)?, create(listed)?);
            let out = rows.as_mut().map(|file| file as &mut (dyn Write + Send));
            let summary = context.watch(|meter| match &mut undecided {
                Some(list) => plan.run_listing(settings, (out, list), meter),
                None => plan.run(settings, out, meter),
            });
            let summary = summary.map_err(plain_io)?;
            rows.into_iter().chain(undecided).try_for_each(OutputFile::finish)?;
            summary
        };
        let status = report(
            &Findings::new(&plan, summary),
            listed.filter(|list| *list == "-").or(path),
            context,
        );
        let threads = counted(rayon::current_num_threads(), "thread");
        context.note(format!("{:.2} s on {threads}", started.elapsed().as_secs_f64()));
        status
    }

    fn plan(&self, context: &Context) -> Result<Plan> {
        let asked = &self.asked;
        if let Some(folder) = &self.saved {
            let plan = Plan::of_folder(folder)?;
            ensure!(
                plan.sweep().rows || !asked.wants_rows(),
                "that run was started without --rows"
            );
            return Ok(plan);
        }
        let mut sweep = self.space.sweep(&self.convention, context)?;
        (sweep.checks, sweep.filters) = (asked.checks.clone(), asked.filters.clone());
        (sweep.keep, sweep.columns) = (asked.keep.clone(), asked.columns.clone());
        (sweep.top, sweep.histograms) = (asked.top.unwrap_or(0), asked.histograms.clone());
        (sweep.rows, sweep.rank) = (asked.wants_rows(), asked.rank.clone());
        Ok(sweep.plan()?)
    }

    fn run_saved(
        &self,
        plan: &Plan,
        folder: &Path,
        copy: Option<&Path>,
        context: &Context,
    ) -> Result<Summary> {
        let copy = RowsCopy::new(folder, copy, context)?;
        let run = plan.open(folder)?;
        copy.try_out()?;
        let undecided =
            self.asked.undecided.as_ref().map(|path| context.files.create(path)).transpose()?;
        if run.found_damage() {
            context.note("Part of the journal was torn or damaged; its work is done again.");
        }
        if run.places_done() > 0 {
            let [done, all] = [run.places_done(), plan.length()].map(grouped);
            context.note(format!("Resuming with {done} of {all} sets done."));
        }
        let summary = context
            .watch(|meter| run.complete(self.search.settings(), meter))
            .map_err(resumable)?;
        copy.finish(context)?;
        if let Some(mut list) = undecided {
            context
                .watch(|meter| plan.list_undecided(folder, &mut list, meter))
                .map_err(plain_io)?;
            list.finish()?;
        }
        Ok(summary)
    }

    fn run_codes(&self, mut sweep: CodeSweep, context: &Context) -> Result<Status> {
        if let Some(shard) = self.shard {
            sweep = sweep.with_shard(shard);
        }
        let (settings, top) = (self.search.settings(), self.asked.top.unwrap_or(0));
        let named = self.asked.rows.as_ref().and_then(Option::as_deref);
        let Some(folder) = self.out.as_deref() else {
            let path = named.or(self.asked.wants_rows().then_some(Path::new("-")));
            let rows = path.map(|path| context.files.create(path)).transpose()?;
            let found = context.watch(|meter| sweep.run(None, settings, meter))?;
            let findings = CodeFindings::new(found, top);
            if let Some(mut rows) = rows {
                findings.write(Format::Csv, &mut rows)?;
                rows.finish()?;
            }
            return print_beside(&findings, path, context);
        };
        let copy = RowsCopy::new(folder, named, context)?;
        if self.slurm.is_wanted() {
            return self.slurm.submit(&sweep, folder, named, &self.search, context);
        }
        sweep.open(folder)?;
        copy.try_out()?;
        let found =
            context.watch(|meter| sweep.run(Some(folder), settings, meter)).map_err(resumable)?;
        let findings = CodeFindings::new(found, top);
        findings.publish(folder)?;
        copy.finish(context)?;
        print_beside(&findings, named, context)
    }
}

/// A closed pipe is recognised only in an error that is not wrapped.
fn plain_io(error: SweepError) -> anyhow::Error {
    match error {
        SweepError::Io(error) => error.into(),
        error => error.into(),
    }
}

/// The error of a run that keeps its work.
fn resumable(error: SweepError) -> anyhow::Error {
    if error.is_cancelled() {
        anyhow!("interrupted; the same command resumes the run")
    } else {
        error.into()
    }
}

/// Prints the findings, out of the way of any `rows` on standard output.
pub(super) fn print_beside(
    findings: &impl Report,
    rows: Option<&Path>,
    context: &Context,
) -> Result<Status> {
    if rows.is_some_and(|path| path == "-" || path == "/dev/stdout") {
        context.print_to(findings, io::stderr().lock())
    } else {
        context.print(findings)
    }
}

/// Prints the findings of a sweep of sets, with the verdicts of its checks.
pub(super) fn report(
    findings: &Findings,
    rows: Option<&Path>,
    context: &Context,
) -> Result<Status> {
    let status = print_beside(findings, rows, context);
    // A table has no place for the checks.
    if !matches!(context.format, Format::Text | Format::Json) {
        findings.verdicts().for_each(|verdict| context.note(verdict));
    }
    status
}

/// A saved run's rows, on their way to the file that `--rows` names.
pub(super) struct RowsCopy {
    original: PathBuf,
    copy: Option<PathBuf>,
}

impl RowsCopy {
    /// Refuses a copy that would replace an input or a file of the run. The run's rows need none.
    pub(super) fn new(folder: &Path, copy: Option<&Path>, context: &Context) -> Result<Self> {
        let original = folder.join(SavedRun::ROWS);
        let copy = copy.filter(|copy| resolved(copy) != resolved(&original));
        context.files.protect_run(folder);
        copy.iter().try_for_each(|copy| context.files.check_output(copy))?;
        Ok(Self { original, copy: copy.map(Path::to_owned) })
    }

    /// Fails now if the copy cannot be written, rather than after the work.
    fn try_out(&self) -> io::Result<()> {
        let mut copy = self.copy.iter().filter(|path| !path.exists() || path.is_dir());
        copy.try_for_each(|path| OutputFile::create(path).map(drop))
    }

    pub(super) fn finish(self, context: &Context) -> Result<()> {
        if let Some(copy) = self.copy {
            let mut out = context.files.create(&copy)?;
            io::copy(&mut std::fs::File::open(self.original)?, &mut out)?;
            out.finish()?;
        }
        Ok(())
    }
}
