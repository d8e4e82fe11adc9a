//! Handing a sweep to Slurm.

use std::io::Write;
use std::num::NonZeroU32;
use std::path::{self, Path};
use std::{env, fs, io};

use clap::ValueEnum;
use sprague_runs::Submission;
use sprague_text::{Advice, parse_number, write_file};

use super::queue::{Job, Submitting};
use crate::Format;
use crate::cli::context::Context;
use crate::cli::meter;
use crate::commands::sweep::{Prepared, RowsCopy};
use crate::groups::SearchArgs;
use crate::host::SLURM_JOBS;
use crate::report::counted;
use crate::request::{Error, Result};

/// Options of sbatch that would undo the submission, each with the way to what it is meant for.
const REFUSED: [(&str, &str); 4] = [
    ("--array", "--slurm sets the shards, and --throttle how many run at once"),
    ("--wrap", "sprague writes the scripts"),
    ("--test-only", "--dry-run prints the scripts"),
    ("--quiet", "it would hide the numbers of the jobs"),
];

#[derive(clap::Args)]
#[command(next_help_heading = "Slurm")]
pub(super) struct SlurmArgs {
    /// Split the sweep into N shards, and submit them as a job array, with a job that merges them.
    /// If the command is repeated, only the unfinished shards are submitted
    #[arg(long, value_name = "N", value_parser = parse_number::<u32>)]
    slurm: Option<u32>,
    /// The partition of the jobs
    #[arg(long, value_name = "NAME", requires = "slurm")]
    partition: Option<String>,
    /// The account that they are charged to
    #[arg(long, value_name = "NAME", requires = "slurm")]
    account: Option<String>,
    /// The time limit of each, as sbatch takes it: 30, 2:00:00, 1-12
    #[arg(long, value_name = "TIME", requires = "slurm")]
    time: Option<String>,
    /// Run at most N shards at once
    #[arg(long, value_name = "N", requires = "slurm")]
    throttle: Option<NonZeroU32>,
    /// Any other option of sbatch, in its long form: --sbatch=--mem=2G. May be repeated
    #[arg(long, value_name = "OPTION", requires = "slurm", allow_hyphen_values = true)]
    sbatch: Vec<String>,
    /// Print the scripts, and submit nothing
    #[arg(long, requires = "slurm")]
    dry_run: bool,
}

impl SlurmArgs {
    pub(super) fn is_wanted(&self) -> bool {
        self.slurm.is_some()
    }

    /// Submits the sweep, or prints its scripts. It returns `false` if the sweep is finished already,
    /// so that its results only have to be read.
    pub(super) fn submit(
        &self,
        prepared: &Prepared,
        search: SearchArgs,
        context: &Context,
    ) -> Result<bool> {
        let Prepared { sweep, settings, .. } = prepared;
        let folder = prepared.out.as_deref().ok_or_else(|| Error::missing("out"))?;
        let (count, folder) = (self.slurm.unwrap_or(1), path::absolute(folder)?);
        RowsCopy::new(&folder, prepared.rows_file(), &context.files)?;
        sweep.check_limit(*settings)?;
        if sweep.shard().count() > 1 {
            return Err(Error::new(format!("that folder holds only shard {}", sweep.shard())));
        }
        let (options, waits) = self.checked_options(context)?;
        let mut submission = Submission::new(&env::current_dir()?, &folder, count, &options)?
            .throttled(self.throttle);
        let [task, merge] = commands(&folder, prepared.rows_file(), search, context)?;
        let merge = submission.merge_script(&merge)?;
        if context.host(|host| sweep.finished_in(&folder, *settings, host.progress()))?.is_some() {
            if self.dry_run {
                writeln!(
                    io::stdout(),
                    "#!/bin/sh\n# The sweep is finished. There is nothing to submit."
                )?;
            } else {
                context.note("The sweep is finished, so nothing is submitted.");
            }
            return Ok(self.dry_run);
        }

        let held = (!self.dry_run).then(|| sweep.hold(&folder)).transpose()?;
        if let Some(whole) = &held {
            refuse_if_queued(&folder)?;
            fs::create_dir_all(Submission::shards_folder(&folder))?;
            sweep.restore_shards(whole, count)?;
        } else {
            submission = submission.carrying(&sweep.manifest()?)?;
        }
        let unfinished = sweep.unfinished_shards(&folder, count, *settings)?;
        let array = (!unfinished.is_empty())
            .then(|| submission.array_script(&unfinished, &task))
            .transpose()?;
        meter::clear();
        if self.dry_run {
            print_scripts(array.as_deref(), &merge)?;
            return Ok(true);
        }
        let array = array
            .map(|script| {
                Submitting::start(&script, submission.array_options(&unfinished))?.finish()
            })
            .transpose()?;
        remember(&folder, array.iter())?;
        // The merge may start at once, and needs the folder.
        drop(held);
        let shards = array.as_ref().map_or("Every shard is finished".into(), |job| {
            let submitted = counted(unfinished.len(), "shard");
            format!("Submitted {submitted} of {count} as job {}", job.number)
        });
        let options = submission
            .merge_options()
            .into_iter()
            .chain(array.iter().flat_map(Job::options_to_follow))
            .chain(waits.then(|| "--wait".into()));
        let merging = Submitting::start(&merge, options).map_err(|cause| {
            Error::new(format!(
                "{shards}, which goes ahead. But for the merge, {cause}. When no shard is left in \
                 the queue, run the same command again"
            ))
        })?;
        remember(&folder, array.iter().chain([&merging.job]))?;
        let (job, log) = (merging.job.number, folder.join(Submission::LOG));
        let log = log.display();
        writeln!(io::stdout(), "{shards}; job {job} merges them, and writes to {log}.")?;
        merging.finish().map_err(|_| Error::new(format!("the merge failed; {log} says why")))?;
        Ok(true)
    }

    /// The options of both jobs, and whether to wait for the merge.
    fn checked_options(&self, context: &Context) -> Result<(Vec<String>, bool)> {
        let mut options = self.options(context);
        let is_given = |name| options.iter().any(|option| option.split('=').next() == Some(name));
        if let Some((name, remedy)) = REFUSED.iter().find(|(name, _)| is_given(name)) {
            return Err(Error::new(format!("--sbatch={name} cannot be passed on: {remedy}")));
        }
        // Waiting for the array would keep the merge from being submitted.
        let waits = options.extract_if(.., |option| option == "--wait").count() > 0;
        Ok((options, waits))
    }

    fn options(&self, context: &Context) -> Vec<String> {
        let threads = context.threads.map(|threads| threads.to_string());
        let named = [
            ("partition", &self.partition),
            ("account", &self.account),
            ("time", &self.time),
            ("cpus-per-task", &threads),
        ];
        let named = named
            .into_iter()
            .filter_map(|(name, value)| Some(format!("--{name}={}", value.as_ref()?)));
        named.chain(self.sbatch.iter().cloned()).collect()
    }
}

/// The command of a task, without its shard and its folder, and the command of the merge.
fn commands(
    folder: &Path,
    rows: Option<&Path>,
    SearchArgs { limit, engine, backend }: SearchArgs,
    context: &Context,
) -> io::Result<[Vec<String>; 2]> {
    let (mut task, name) = (context.program()?, folder.display().to_string());
    let mut merge = task.clone();
    task.extend(["sweep".into(), "--job".into(), format!("--saved={name}")]);
    task.extend(limit.map(|limit| format!("--limit={limit}")));
    task.extend(engine.map(|engine| format!("--engine={engine}")));
    task.extend(backend.map(|backend| format!("--backend={backend}")));
    task.extend(context.threads.map(|threads| format!("--threads={threads}")));
    merge.extend(["merge".into(), "--job".into(), name.clone(), "--out".into(), name]);
    let format = Some(context.format).filter(|&format| format != Format::Text);
    let format = format.and_then(|format| format.to_possible_value());
    merge.extend(format.map(|format| format!("--format={}", format.get_name())));
    merge.extend(context.width.map(|width| format!("--width={}bp", width.points())));
    merge.extend(rows.map(|rows| format!("--rows={}", rows.display())));
    Ok([task, merge])
}

/// The merge is commented out, so that what is printed can be handed to sbatch.
fn print_scripts(array: Option<&str>, merge: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "{}\n# Then, with --dependency=afterany:", array.unwrap_or("#!/bin/sh\n"))?;
    merge.lines().try_for_each(|line| writeln!(out, "{}", format!("#   {line}").trim_end()))
}

fn remember<'a>(folder: &Path, jobs: impl Iterator<Item = &'a Job>) -> io::Result<()> {
    let lines: Vec<_> = jobs.map(|job| format!("{job}\n")).collect();
    write_file(folder.join(SLURM_JOBS), lines.concat().as_bytes())
}

/// A shard that waits in the queue holds no lock, and would be submitted twice.
fn refuse_if_queued(folder: &Path) -> Result<()> {
    let path = folder.join(SLURM_JOBS);
    let jobs = if path.exists() { fs::read_to_string(&path)? } else { String::new() };
    for job in jobs.lines().filter_map(Job::parse) {
        let (number, path) = (job.number, path.display());
        let unknown = |cause| {
            Error::new(format!(
                "cannot tell whether job {number} is still in the queue: {cause}. If it is not, \
                 delete {path}"
            ))
        };
        if job.is_queued().map_err(unknown)? {
            let cause = format!("job {number} of this sweep is still in the queue");
            return Err(Error::new(cause).advising(Advice::new("wait for it, or scancel it")));
        }
    }
    Ok(())
}
