//! `sprague verify`.

use std::path::PathBuf;

use crate::Status;
use crate::grundy::sweep::{AnySweep, Sample, SavedRun};
use crate::sweeps::{Claims, FinishedRun, Verifier};
use crate::text::parse_number;
use crate::theorems::{Checked, read_certificate};
use anyhow::{Result, ensure};

use crate::cli::context::Context;
use crate::cli::solving::ConventionArgs;

/// Recheck a certificate, or claimed preperiods and periods, without trusting the engines
#[derive(clap::Args)]
#[command(after_help = "\
A table has a column `set` (or s1, s2, ...) and `period`, and may have `preperiod`, `saltus`, `kind`
and `convention`. The flags for the convention apply to the rows that do not state their own. It may
hold finite sets, octal games and all-but games. The plain solver checks the rows; a set beyond its
reach gets a certificate, and that is checked.

Examples:
  sprague verify rows.csv --sample 1000
  sprague verify table-from-a-paper.tex --outcome
  sprague verify proof.json
  sprague verify ward-run")]
pub(crate) struct Args {
    /// A table; a certificate; a run folder; or a summary.json, for the witnesses there
    #[arg(value_name = "FILE|DIR")]
    path: PathBuf,
    /// Check only N rows, chosen at random [default: all of a table, 10,000 of a run]
    #[arg(long, value_name = "N", value_parser = parse_number::<u64>)]
    sample: Option<u64>,
    /// The seed of the sample [default: 0]
    #[arg(long, value_name = "S", requires = "sample", value_parser = parse_number::<u64>)]
    rng: Option<u64>,
    /// The most heaps for one row, at 8 bytes each [default: 2^27]
    #[arg(long, value_name = "N", value_parser = parse_number::<usize>)]
    limit: Option<usize>,
    #[command(flatten)]
    convention: ConventionArgs,
}

impl Args {
    pub(super) fn run(mut self, context: &Context) -> Result<Status> {
        if AnySweep::holds_codes(&self.path) {
            self.path.push(SavedRun::ROWS);
            Context::warn(
                "Of a sweep of codes only the rows are checked, not that they cover the pattern.",
            );
        }
        let mut verifier = Verifier::default();
        verifier.limit = self.limit.unwrap_or(verifier.limit);
        verifier.sample = self.sample.map(|count| Sample { count, rng: self.rng.unwrap_or(0) });
        let mut source =
            (!self.path.is_dir()).then(|| context.files.open(&self.path)).transpose()?;
        if let Some(certificate) = source.as_mut().map(read_certificate).transpose()?.flatten() {
            ensure!(
                self.sample.is_none() && self.limit.is_none(),
                "a certificate is checked whole, without --sample or --limit"
            );
            return context.print(&context.watch(|meter| Checked::of(&certificate, meter))?);
        }
        let verification = if let Some(table) =
            source.filter(|_| !FinishedRun::is_named_by(&self.path))
        {
            let (convention, measure) = (self.convention.convention(), self.convention.measure());
            let claims = Claims::new(table, convention, measure)?;
            context.watch(|meter| verifier.verify(claims, meter))
        } else {
            context.watch(|meter| verifier.verify_run(&self.path, meter))
        };
        context.print(&verification?)
    }
}
