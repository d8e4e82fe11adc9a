//! `sprague chance`.

pub(crate) mod learning;
pub(crate) mod race;
pub(crate) mod rounds;
mod subtraction;

use crate::Status;
use crate::chance::Precision;
use anyhow::Result;

use crate::cli::context::Context;

/// Exact probabilities in games of chance, and a simulation of learning
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sprague chance subtraction 1,2 --heaps 0..20
  sprague chance race --steps 1,-1 --target 3 --floor
  sprague chance dice 6
  sprague chance leader 10")]
pub(crate) struct Args {
    #[command(subcommand)]
    game: Game,
    /// Compute in floating point, which reaches much further than exact fractions
    #[arg(long, global = true)]
    float: bool,
}

#[derive(clap::Subcommand)]
enum Game {
    Subtraction(subtraction::Args),
    Race(race::Args),
    Dice(rounds::Dice),
    Leader(rounds::Leader),
    Learning(learning::Args),
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        let precision = if self.float { Precision::Float } else { Precision::Exact };
        match self.game {
            Game::Subtraction(args) => args.run(precision, context),
            Game::Race(args) => args.run(precision, context),
            Game::Dice(args) => args.run(precision, context),
            Game::Leader(args) => args.run(precision, context),
            Game::Learning(args) => args.run(context),
        }
    }
}
