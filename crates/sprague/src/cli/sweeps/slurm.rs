//! Handing a sweep to Slurm.

use std::io::Write;
use std::num::NonZeroU32;
use std::path::{self, Path};
use std::{env, fs, io};

use crate::Status;
use crate::grundy::Settings;
use crate::grundy::sweep::{CodeSweep, Plan, SweepError};
use crate::report::counted;
use crate::runs::{Manifest, RunError, Submission};
use crate::text::{parse_number, write_file};
use anyhow::{Result, anyhow, bail};

use super::queue::{Job, Submitting};
use crate::cli::context::Context;
use crate::cli::meter;
use crate::cli::solving::SearchArgs;
use crate::host::SLURM_JOBS;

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
    /// Submit N shards as a job array, and their merge. Again: only the unfinished shards
    #[arg(long, value_name = "N", requires = "out", conflicts_with = "shard", value_parser = parse_number::<u32>)]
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

/// What a submission needs of a sweep, be it of sets or of codes.
pub(super) trait Submitted {
    fn question(&self) -> Result<Manifest, RunError>;

    fn unfinished(
        &self,
        folder: &Path,
        count: u32,
        settings: Settings,
    ) -> Result<Vec<u32>, SweepError>;

    /// Starts the folder, and locks it for as long as the result lives.
    fn hold(&self, folder: &Path) -> Result<impl Sized, SweepError>;
}

impl Submitted for Plan {
    fn question(&self) -> Result<Manifest, RunError> {
        self.whole_manifest()
    }

    fn unfinished(
        &self,
        folder: &Path,
        count: u32,
        settings: Settings,
    ) -> Result<Vec<u32>, SweepError> {
        self.unfinished_shards(folder, count, settings)
    }

    fn hold(&self, folder: &Path) -> Result<impl Sized, SweepError> {
        self.open(folder)
    }
}

impl Submitted for CodeSweep {
    fn question(&self) -> Result<Manifest, RunError> {
        self.whole_manifest()
    }

    fn unfinished(
        &self,
        folder: &Path,
        count: u32,
        settings: Settings,
    ) -> Result<Vec<u32>, SweepError> {
        self.unfinished_shards(folder, count, settings)
    }

    fn hold(&self, folder: &Path) -> Result<impl Sized, SweepError> {
        self.open(folder)
    }
}

impl SlurmArgs {
    pub(super) fn is_wanted(&self) -> bool {
        self.slurm.is_some()
    }

    /// Submits the sweep, whose `rows` may also be wanted in a file.
    pub(super) fn submit(
        &self,
        sweep: &impl Submitted,
        folder: &Path,
        rows: Option<&Path>,
        search: &SearchArgs,
        context: &Context,
    ) -> Result<Status> {
        let (count, folder) = (self.slurm.unwrap_or(1), path::absolute(folder)?);
        let mut options = self.options(context);
        if let Some((name, remedy)) = REFUSED
            .iter()
            .find(|(name, _)| options.iter().any(|option| option.split('=').next() == Some(name)))
        {
            bail!("--sbatch={name} cannot be passed on: {remedy}");
        }
        // Waiting for the array would keep the merge from being submitted.
        let waits = options.extract_if(.., |option| option == "--wait").count() > 0;
        let mut submission = Submission::new(&env::current_dir()?, &folder, count, &options)?
            .throttled(self.throttle);
        let (program, name) =
            (context.program()?.display().to_string(), folder.display().to_string());
        let mut task =
            vec![program.clone(), "sweep".into(), "--job".into(), format!("--saved={name}")];
        task.extend(
            search.words().chain(context.threads.map(|threads| format!("--threads={threads}"))),
        );
        let mut merge =
            vec![program, "merge".into(), "--job".into(), name.clone(), "--out".into(), name];
        merge.extend(rows.map(|rows| format!("--rows={}", rows.display())));
        let merge = submission.merge_script(&merge)?;

        let held = (!self.dry_run).then(|| sweep.hold(&folder)).transpose()?;
        if self.dry_run {
            submission = submission.carrying(&sweep.question()?)?;
        } else {
            refuse_if_queued(&folder)?;
            fs::create_dir_all(Submission::shards_folder(&folder))?;
        }
        let unfinished = sweep.unfinished(&folder, count, search.settings())?;
        let array = (!unfinished.is_empty())
            .then(|| submission.array_script(&unfinished, &task))
            .transpose()?;
        meter::clear();
        if self.dry_run {
            // The merge is commented out, so that what is printed can be handed to sbatch.
            let mut out = io::stdout().lock();
            write!(
                out,
                "{}\n# Then, with --dependency=afterany:\n",
                array.as_deref().unwrap_or("#!/bin/sh\n")
            )?;
            merge
                .lines()
                .try_for_each(|line| writeln!(out, "{}", format!("#   {line}").trim_end()))?;
            return Ok(Status::Done);
        }

        let remember = |jobs: &[Option<&Job>]| {
            let lines: Vec<_> = jobs.iter().flatten().map(|job| format!("{job}\n")).collect();
            write_file(folder.join(SLURM_JOBS), lines.concat().as_bytes())
        };
        let array = array
            .map(|script| {
                Submitting::start(&script, submission.array_options(&unfinished))?.finish()
            })
            .transpose()?;
        remember(&[array.as_ref()])?;
        // The merge may start at once, and needs the folder.
        drop(held);
        let shards = array.as_ref().map_or("Every shard is finished".into(), |job| {
            format!(
                "Submitted {} of {count} as job {}",
                counted(unfinished.len(), "shard"),
                job.number
            )
        });
        let options = submission
            .merge_options()
            .into_iter()
            .chain(array.iter().flat_map(Job::options_to_follow));
        let options = options.chain(waits.then(|| "--wait".into()));
        let merging = Submitting::start(&merge, options).map_err(|cause| {
            anyhow!("{shards}, which goes ahead. But for the merge, {cause}. When no shard is left in the queue, run the same command again")
        })?;
        remember(&[array.as_ref(), Some(&merging.job)])?;
        let (job, log) = (merging.job.number, folder.join(Submission::LOG));
        writeln!(
            io::stdout(),
            "{shards}; job {job} merges them, and writes to {}.",
            log.display()
        )?;
        merging.finish().map_err(|_| anyhow!("the merge failed; {} says why", log.display()))?;
        Ok(Status::Done)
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

/// A shard that waits in the queue holds no lock, and would be submitted twice.
fn refuse_if_queued(folder: &Path) -> Result<()> {
    let path = folder.join(SLURM_JOBS);
    let jobs = if path.exists() { fs::read_to_string(&path)? } else { String::new() };
    for job in jobs.lines().filter_map(Job::parse) {
        let unknown = |cause| {
            anyhow!(
                "cannot tell whether job {} is still in the queue: {cause}. If it is not, delete {}",
                job.number,
                path.display()
            )
        };
        if job.is_queued().map_err(unknown)? {
            bail!(
                "job {} of this run is still in the queue; wait for it, or scancel it",
                job.number
            );
        }
    }
    Ok(())
}
