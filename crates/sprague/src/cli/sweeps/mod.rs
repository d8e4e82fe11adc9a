//! The commands about sweeps.

mod queue;
mod slurm;
mod space;
mod sweep;

use crate::Status;
pub(crate) use space::SpaceArgs;

use crate::cli::context::Context;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Sweep(Box<sweep::Args>),
}

impl Command {
    pub(crate) fn run(self, context: &Context) -> anyhow::Result<Status> {
        match self {
            Self::Sweep(args) => Ok(args.run(context)?),
        }
    }
}
