//! The commands about games beyond one heap.

mod geography;
pub(crate) mod graph_input;
mod oeis;
pub(crate) mod putnam;
mod stones;

use sprague::Status;

use crate::context::Context;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Stones(stones::Args),
    Putnam(putnam::Args),
    Geography(geography::Args),
    Oeis(oeis::Args),
}

impl Command {
    pub(crate) fn run(self, context: &Context) -> anyhow::Result<Status> {
        match self {
            Self::Stones(args) => args.run(context),
            Self::Putnam(args) => args.run(context),
            Self::Geography(args) => args.run(context),
            Self::Oeis(args) => args.run(context),
        }
    }
}
