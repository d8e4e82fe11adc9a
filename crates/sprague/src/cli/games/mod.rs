//! The commands about games beyond one heap.

mod burn_off;
pub(crate) mod chance;
mod connected;
mod geography;
pub(crate) mod graph_input;
mod nimber;
mod oeis;
pub(crate) mod putnam;
mod stones;
pub(crate) mod vector;
mod voting;

use crate::Status;

use crate::cli::context::Context;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Stones(stones::Args),
    Putnam(putnam::Args),
    Geography(geography::Args),
    Vector(vector::Args),
    Connected(connected::Args),
    Nimber(nimber::Args),
    BurnOff(burn_off::Args),
    Chance(chance::Args),
    Voting(voting::Args),
    Oeis(oeis::Args),
}

impl Command {
    pub(crate) fn run(self, context: &Context) -> anyhow::Result<Status> {
        match self {
            Self::Stones(args) => args.run(context),
            Self::Putnam(args) => args.run(context),
            Self::Geography(args) => args.run(context),
            Self::Vector(args) => args.run(context),
            Self::Connected(args) => args.run(context),
            Self::Nimber(args) => args.run(context),
            Self::BurnOff(args) => args.run(context),
            Self::Chance(args) => args.run(context),
            Self::Voting(args) => args.run(context),
            Self::Oeis(args) => args.run(context),
        }
    }
}
