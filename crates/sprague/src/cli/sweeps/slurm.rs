//! Handing a sweep to Slurm.

use std::io::Write;
use std::path::{self, Path};
use std::process::{Command, Stdio};
use std::{env, fs, io};

use anyhow::{Result, anyhow, bail};
use sprague::Status;
use sprague::grundy::Settings;
use sprague::grundy::sweep::{CodeSweep, Plan, SweepError};
use sprague::report::counted;
use sprague::runs::Submission;
use sprague::text::{parse_number, quote, write_file};

use crate::context::Context;
use crate::files::SLURM_JOBS;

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
    /// Any other option of sbatch, in its long form: --sbatch=--mem=2G. May be repeated
    #[arg(long, value_name = "OPTION", requires = "slurm", allow_hyphen_values = true)]
    sbatch: Vec<String>,
    /// Print the scripts, and submit nothing
    #[arg(long, requires = "slurm")]
    dry_run: bool,
}

/// What a submission needs of a sweep, be it of sets or of codes.
pub(super) trait Submitted {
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

    /// Submits the sweep that `question` spells, whose rows may also be wanted in a file.
    pub(super) fn submit(
        &self,
        sweep: &impl Submitted,
        folder: &Path,
        (question, rows): (Vec<String>, Option<&Path>),
        settings: Settings,
        context: &Context,
    ) -> Result<Status> {
        let (count, folder) = (self.slurm.unwrap_or(1), path::absolute(folder)?);
        let submission =
            Submission::new(&env::current_dir()?, &folder, count, &self.options(context))?;
        let program = env::current_exe()?.display().to_string();
        let mut task = [vec![program.clone(), "sweep".into()], question].concat();
        task.extend(context.threads.map(|threads| format!("--threads={threads}")));
        let name = folder.display().to_string();
        let mut merge = vec![program, "merge".into(), name.clone(), "--out".into(), name];
        merge.extend(rows.map(|rows| format!("--rows={}", rows.display())));
        let merge = submission.merge_script(&merge)?;

        if !self.dry_run {
            refuse_if_queued(&folder)?;
        }
        let unfinished = sweep.unfinished(&folder, count, settings)?;
        let array = (!unfinished.is_empty())
            .then(|| submission.array_script(&unfinished, &task))
            .transpose()?;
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

        let _held = sweep.hold(&folder)?;
        let array = array.map(|script| sbatch(&script, None)).transpose()?;
        let remember = |jobs: &[&str]| {
            write_file(folder.join(SLURM_JOBS), (jobs.join("\n") + "\n").as_bytes())
        };
        array.iter().try_for_each(|array| remember(&[array]))?;
        // After any ending, so that a lost task is named in the log and the merge does not wait for ever.
        let merge =
            sbatch(&merge, array.as_ref().map(|job| format!("--dependency=afterany:{job}")))?;
        remember(&array.iter().chain([&merge]).map(String::as_str).collect::<Vec<_>>())?;
        let shards = array.map_or("Every shard is finished".into(), |job| {
            format!("Submitted {} of {count} as job {job}", counted(unfinished.len(), "shard"))
        });
        let log = folder.join(Submission::LOG);
        writeln!(
            io::stdout(),
            "{shards}; job {merge} merges them. Both write to {}.",
            log.display()
        )?;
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

/// Submits a script, and returns the number of its job.
fn sbatch(script: &str, option: Option<String>) -> Result<String> {
    let mut command = Command::new("sbatch");
    command.arg("--parsable").args(option).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command
        .spawn()
        .map_err(|error| anyhow!("cannot run sbatch: {error}; --dry-run prints the script"))?;
    // If sbatch ends without reading, its status says more than the broken pipe does.
    let _ = child.stdin.take().map(|mut input| input.write_all(script.as_bytes()));
    let output = child.wait_with_output()?;
    if !output.status.success() {
        bail!("sbatch refused the job ({})", output.status);
    }
    let answer = String::from_utf8_lossy(&output.stdout);
    let job =
        answer.lines().last().and_then(|line| line.split(';').next()?.split_whitespace().last());
    let job = job.filter(|job| job.parse::<u64>().is_ok());
    job.map(String::from)
        .ok_or_else(|| anyhow!("sbatch gave no job number, but {}", quote(&answer)))
}

/// A shard that waits in the queue holds no lock, and would be submitted twice.
fn refuse_if_queued(folder: &Path) -> Result<()> {
    for job in fs::read_to_string(folder.join(SLURM_JOBS)).unwrap_or_default().lines() {
        let queue = Command::new("squeue").args(["--noheader", &format!("--jobs={job}")]).output();
        if queue.is_ok_and(|queue| queue.status.success() && !queue.stdout.is_empty()) {
            bail!("job {job} of this run is still in the queue; wait for it, or scancel it");
        }
    }
    Ok(())
}
