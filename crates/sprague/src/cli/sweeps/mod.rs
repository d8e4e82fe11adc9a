//! `sprague sweep`, which may hand its request to Slurm.

mod queue;
mod slurm;

use std::time::Instant;

use crate::Status;
use crate::cli::context::Context;
use crate::commands::sweep::{AFTER_HELP, Sweep};
use crate::report::counted;
use crate::request::{Reply, Result, given, refuse_beside};
use slurm::SlurmArgs;

/// Solve many subtraction sets in parallel, and test conjectures on them
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Args {
    #[command(flatten)]
    request: Sweep,
    #[command(flatten)]
    slurm: SlurmArgs,
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        let (Self { request, slurm }, started) = (self, Instant::now());
        if slurm.is_wanted() {
            refuse_beside("slurm", given!(request: undecided, shard))?;
        }
        let search = request.search;
        let sweep = context.host(|host| request.prepare(host))?;
        if slurm.is_wanted() && slurm.submit(&sweep, search, context)? {
            context.files.notes().iter().for_each(|note| Context::warn(format!("note: {note}")));
            return Ok(Status::Done);
        }
        let swept = context.host(|host| sweep.solve(host))?;
        let status = context.answer(&Reply::new(swept).noting(context.files.notes()));
        let threads = counted(rayon::current_num_threads(), "thread");
        context.note(format!("{:.2} s on {threads}", started.elapsed().as_secs_f64()));
        status
    }
}
