//! `sprague merge`.

use std::path::PathBuf;

use crate::Status;
use crate::grundy::sweep::{CodeSweep, Plan, merge};
use crate::runs::Submission;
use crate::sweeps::{CodeFindings, Findings};
use anyhow::{Result, bail};

use super::sweep::{RowsCopy, print_beside, report};
use crate::cli::context::Context;

/// Join the shards of a sweep into one run
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sprague sweep --max 512 --shard 0/2 --out part0
  sprague sweep --max 512 --shard 1/2 --out part1
  sprague merge part0 part1 --out whole")]
pub(crate) struct Args {
    /// The folder of each shard, or the folder of a Slurm run
    #[arg(value_name = "DIR", required = true)]
    parts: Vec<PathBuf>,
    /// The folder for the whole run
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Also copy the rows to this file
    #[arg(long, value_name = "FILE")]
    rows: Option<PathBuf>,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let parts = self
            .parts
            .iter()
            .map(|path| Submission::shards_in(path))
            .collect::<Result<Vec<_>, _>>()?
            .concat();
        let codes = parts.first().and_then(|first| CodeSweep::of_folder(first));
        if let Some(first) = parts.first().filter(|_| self.rows.is_some() && codes.is_none())
            && !Plan::of_folder(first)?.sweep().rows
        {
            bail!("the shards were run without --rows, so they have none");
        }
        let copy = RowsCopy::new(&self.out, self.rows.as_deref(), context)?;
        if let Some(sweep) = codes {
            let found = context.watch(|meter| sweep.merge(&parts, &self.out, meter))?;
            let findings = CodeFindings::new(found, 0);
            findings.publish(&self.out)?;
            copy.finish(context)?;
            return print_beside(&findings, self.rows.as_deref(), context);
        }
        let (plan, summary) = context.watch(|meter| merge(&parts, &self.out, meter))?;
        copy.finish(context)?;
        report(&Findings::new(&plan, summary), self.rows.as_deref(), context)
    }
}
