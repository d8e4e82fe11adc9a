//! The commands that make figures, tables and formulas.

mod plot;

use crate::Status;

use crate::cli::context::Context;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Plot(Box<plot::Args>),
}

impl Command {
    pub(crate) fn run(self, context: &Context) -> anyhow::Result<Status> {
        match self {
            Self::Plot(args) => args.run(context),
        }
    }
}
