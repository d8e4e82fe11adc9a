//! `sprague chance dice` and `sprague chance leader`.

use std::ops::RangeInclusive;

use crate::Status;
use crate::chance::{Precision, RoundsOptions, StepLaw, parse_probability};
use crate::games::{RoundsGame, RoundsResult, RoundsTable};
use crate::text::{parse_number, parse_range};
use anyhow::{Result, ensure};
use dashu_ratio::RBig;

use crate::cli::context::Context;

/// Roll the k dice that remain and remove those that show k: the rounds until none is left
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sprague chance dice 6
  sprague chance dice 1..20 --faces 20 --moments 4 --format csv
  sprague chance dice 1e5 --faces 1e5 --float")]
pub(super) struct Dice {
    /// The number of dice, or a range for a table of moments
    #[arg(value_name = "N", value_parser = parse_range::<u64>)]
    counts: RangeInclusive<u64>,
    /// The faces of a die, at least as many as there are dice
    #[arg(long, value_name = "S", alias = "sides", default_value = "6", value_parser = parse_number::<u64>)]
    faces: u64,
    #[command(flatten)]
    wanted: Wanted,
}

/// The players that a random walk visits stay: the rounds until nobody is left
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sprague chance leader 4                          each player tosses a fair coin
  sprague chance leader 10 --steps 1:1/3,2:2/3
  sprague chance leader 10 --rounds 3 --left       how many are left after 3 rounds
  sprague chance leader 5000 --coin 0.9 --float")]
pub(super) struct Leader {
    /// The number of players, or a range for a table of moments
    #[arg(value_name = "M", value_parser = parse_range::<u64>)]
    players: RangeInclusive<u64>,
    #[command(flatten)]
    walk: Walk,
    /// Show the law of the number of players left after --rounds
    #[arg(long)]
    left: bool,
    #[command(flatten)]
    wanted: Wanted,
}

/// The steps of the walk that elects.
#[derive(clap::Args)]
pub(crate) struct Walk {
    /// Geometric steps: each player stays with this chance
    #[arg(long, value_name = "P", default_value = "1/2", value_parser = parse_probability)]
    coin: RBig,
    /// Other steps: 1,2,3 equally likely, or each with its chance as in 1:1/3,2:2/3
    #[arg(long, value_name = "LAW", conflicts_with = "coin")]
    steps: Option<StepLaw>,
}

impl Walk {
    pub(crate) fn law(&self) -> StepLaw {
        self.steps.clone().unwrap_or_else(|| StepLaw::Geometric(self.coin.clone()))
    }
}

#[derive(clap::Args)]
struct Wanted {
    /// Give the law up to this many rounds
    #[arg(long, value_name = "T", default_value_t = RoundsOptions::default().rounds, value_parser = parse_number::<usize>)]
    rounds: usize,
    /// Give the moments up to this power, from 2 to 12
    #[arg(long, value_name = "K", default_value_t = RoundsOptions::default().moments)]
    moments: usize,
}

impl Wanted {
    fn options(&self, precision: Precision) -> RoundsOptions {
        let mut options = RoundsOptions::default();
        (options.rounds, options.moments, options.precision) =
            (self.rounds, self.moments, precision);
        options
    }
}

impl Dice {
    pub(super) fn run(self, precision: Precision, context: &Context) -> Result<Status> {
        solve(
            RoundsGame::Dice { faces: self.faces },
            self.counts,
            &self.wanted.options(precision),
            false,
            context,
        )
    }
}

impl Leader {
    pub(super) fn run(self, precision: Precision, context: &Context) -> Result<Status> {
        let steps = self.walk.law();
        solve(
            RoundsGame::Leader { steps },
            self.players,
            &self.wanted.options(precision),
            self.left,
            context,
        )
    }
}

fn solve(
    game: RoundsGame,
    counts: RangeInclusive<u64>,
    options: &RoundsOptions,
    left: bool,
    context: &Context,
) -> Result<Status> {
    if counts.start() < counts.end() {
        ensure!(!left, "--left needs one number of players, not a range");
        return context
            .print(&context.watch(|meter| RoundsTable::new(&game, counts, options, meter))?);
    }
    let mut result =
        context.watch(|meter| RoundsResult::new(game, *counts.start(), options, meter))?;
    result.shows_left = left;
    context.print(&result)
}
