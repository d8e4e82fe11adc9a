//! The commands about sweeps.

mod merge;
mod queue;
mod slurm;
mod space;
mod sweep;
mod verify;

use crate::Status;
pub(crate) use space::SpaceArgs;

use crate::cli::context::Context;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Sweep(Box<sweep::Args>),
    Merge(merge::Args),
    Verify(verify::Args),
}

impl Command {
    pub(crate) fn run(self, context: &Context) -> anyhow::Result<Status> {
        match self {
            Self::Sweep(args) => args.run(context),
            Self::Merge(args) => args.run(context),
            Self::Verify(args) => args.run(context),
        }
    }
}
