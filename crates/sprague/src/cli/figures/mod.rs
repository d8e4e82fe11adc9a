//! The commands that make figures, tables and formulas.

mod fit;
mod plot;
mod table;

use crate::Status;

use crate::cli::context::Context;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Fit(fit::Args),
    Plot(Box<plot::Args>),
    Table(table::Args),
}

impl Command {
    pub(crate) fn run(self, context: &Context) -> anyhow::Result<Status> {
        match self {
            Self::Fit(args) => args.run(context),
            Self::Plot(args) => args.run(context),
            Self::Table(args) => args.run(context),
        }
    }
}
