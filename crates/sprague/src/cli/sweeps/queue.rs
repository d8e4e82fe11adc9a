//! Talking to Slurm through `sbatch` and `squeue`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::{env, fmt};

use crate::request::{Error, Result};

/// Variables that would change what a job is. Any other is the user's default, which the options on
/// the command line outrank.
const OVERRULING: [&str; 3] = ["SBATCH_ARRAY_INX", "SBATCH_WAIT", "SBATCH_ERROR"];

/// It prints as `sbatch --parsable` does: `number` or `number;cluster`.
pub(super) struct Job {
    pub(super) number: u64,
    cluster: Option<String>,
}

impl Job {
    pub(super) fn parse(line: &str) -> Option<Self> {
        let line = line.trim();
        // A site's wrapper may drop `--parsable`.
        let line =
            line.strip_prefix("Submitted batch job ").unwrap_or(line).replace(" on cluster ", ";");
        let (number, cluster) = line
            .split_once(';')
            .map_or((&line[..], None), |(number, name)| (number, Some(name.into())));
        Some(Self { number: number.parse().ok()?, cluster })
    }

    fn cluster_option(&self) -> Option<String> {
        self.cluster.as_ref().map(|cluster| format!("--clusters={cluster}"))
    }

    /// For a job that starts after any ending of this one, so that it never waits for ever.
    pub(super) fn options_to_follow(&self) -> impl Iterator<Item = String> {
        [format!("--dependency=afterany:{}", self.number)].into_iter().chain(self.cluster_option())
    }

    pub(super) fn is_queued(&self) -> Result<bool> {
        let mut squeue = Command::new("squeue");
        squeue
            .args(["--noheader", "--all", &format!("--jobs={}", self.number)])
            .args(self.cluster_option());
        // These would filter the answer, or ask another cluster.
        for (name, _) in env::vars_os() {
            if name.to_string_lossy().starts_with("SQUEUE_") || name == "SLURM_CLUSTERS" {
                squeue.env_remove(name);
            }
        }
        let output =
            squeue.output().map_err(|error| Error::new(format!("cannot run squeue: {error}")))?;
        let [listed, complaint] =
            [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
        // Slurm forgets a job some minutes after its end.
        let is_forgotten = complaint.contains("Invalid job id");
        if !output.status.success() && !is_forgotten {
            return Err(Error::new(format!(
                "squeue failed ({}): {}",
                output.status,
                complaint.trim()
            )));
        }
        Ok(listed.lines().any(|line| !line.trim().is_empty() && !line.starts_with("CLUSTER:")))
    }
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.number)?;
        self.cluster.iter().try_for_each(|cluster| write!(f, ";{cluster}"))
    }
}

/// An `sbatch` that has named its job. With `--wait` it goes on until the job ends.
pub(super) struct Submitting {
    pub(super) job: Job,
    sbatch: Child,
}

impl Submitting {
    /// `options` repeat those of the script, since the environment outranks a script's.
    pub(super) fn start(script: &str, options: impl IntoIterator<Item = String>) -> Result<Self> {
        let mut command = Command::new("sbatch");
        command.arg("--parsable").args(options).stdin(Stdio::piped()).stdout(Stdio::piped());
        for name in OVERRULING {
            command.env_remove(name);
        }
        let mut sbatch = command.spawn().map_err(|error| {
            Error::new(format!("cannot run sbatch: {error}; --dry-run prints the script"))
        })?;
        // If sbatch ends without reading, its status says more than the broken pipe does.
        let _ = sbatch.stdin.take().map(|mut input| input.write_all(script.as_bytes()));
        let lines = sbatch.stdout.as_mut().map(|output| BufReader::new(output).lines());
        match lines.into_iter().flatten().map_while(Result::ok).find_map(|line| Job::parse(&line)) {
            Some(job) => Ok(Self { job, sbatch }),
            None if sbatch.wait()?.success() => Err(Error::new("sbatch gave no job number")),
            None => Err(Error::new(format!("sbatch refused the job ({})", sbatch.wait()?))),
        }
    }

    pub(super) fn finish(self) -> Result<Job> {
        let status = self.sbatch.wait_with_output()?.status;
        if !status.success() {
            return Err(Error::new(format!(
                "sbatch ended with {status}, for job {}",
                self.job.number
            )));
        }
        Ok(self.job)
    }
}
