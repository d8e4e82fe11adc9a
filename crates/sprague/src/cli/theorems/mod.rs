//! The commands that prove theorems.

mod atlas;
mod proof;
mod prove;

use crate::Status;
use anyhow::Result;

use crate::cli::context::Context;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Prove(prove::Args),
    Atlas(atlas::Args),
}

impl Command {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        match self {
            Self::Prove(args) => args.run(context),
            Self::Atlas(args) => args.run(context),
        }
    }
}
