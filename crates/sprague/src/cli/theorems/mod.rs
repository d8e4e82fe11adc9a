//! The commands that prove theorems.

mod atlas;
mod proof;
mod prove;

use anyhow::Result;
use sprague::Status;

use crate::context::Context;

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
