//! `sprague stones`.

use std::num::NonZeroU64;
use std::ops::RangeInclusive;

use crate::core::games::StoneGame;
use crate::games::{StonePlay, StoneTable};
use crate::text::{parse_number, parse_range};
use crate::{Format, Status};
use anyhow::{Context as _, Result};

use crate::cli::context::Context;

/// Who wins the stone removal game, in which each move takes less than the last
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sprague stones 30                        walk through the moves
  sprague stones 1..60 --format csv        a table
  sprague stones 1e18 --first 3e9 --step 2")]
pub(crate) struct Args {
    /// The size of the pile, or a range of sizes
    #[arg(value_name = "N", value_parser = parse_range::<u64>, allow_negative_numbers = true)]
    stones: RangeInclusive<u64>,
    /// The size of the first move
    #[arg(long, value_name = "K", default_value = "10", value_parser = parse_number::<u64>, allow_negative_numbers = true)]
    first: u64,
    /// By how much each move is smaller than the one before
    #[arg(long, value_name = "D", default_value = "1", value_parser = parse_number::<u64>, allow_negative_numbers = true)]
    step: u64,
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        let first =
            NonZeroU64::new(self.first).context("the first move must take at least one stone")?;
        let game = StoneGame { first, step: self.step };
        if self.stones.start() == self.stones.end() && context.format != Format::Bfile {
            context.print(&StonePlay::new(game, *self.stones.start()))
        } else {
            context.print(&StoneTable::new(game, self.stones)?)
        }
    }
}
