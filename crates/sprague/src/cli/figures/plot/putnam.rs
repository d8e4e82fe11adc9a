//! `sprague plot putnam`.

use crate::Status;
use crate::plots::{self as plot, PutnamView};
use anyhow::Result;

use super::output::FigureArgs;
use crate::cli::context::Context;
use crate::groups::PutnamArgs;

/// The state graph of Putnam 2025 A3, with Bob's strategy or in another view
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sprague plot putnam 3 --out matching.svg
  sprague plot putnam 4 --view centrality --out centrality.pdf")]
pub(super) struct Args {
    /// The length of the strings
    #[arg(value_parser = crate::text::parse_number::<u32>, allow_negative_numbers = true)]
    n: u32,
    #[command(flatten)]
    variant: PutnamArgs,
    /// What to show
    #[arg(long, value_enum, default_value_t)]
    view: PutnamView,
    #[command(flatten)]
    figure: FigureArgs,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let game = self.variant.game(self.n)?;
        self.figure.draw(context, |meter| plot::putnam(game, self.view, meter))
    }
}
