//! `sprague chance race`.

use crate::Status;
use crate::chance::{Precision, Race, RaceOptions, parse_probability};
use crate::games::{RaceResult, RaceTable};
use crate::text::{parse_integer, parse_number, parse_range};
use anyhow::{Context as _, Result, ensure};
use dashu_ratio::RBig;

use crate::cli::context::Context;

/// Two players add random steps to their own piles, and the first to reach a target wins
#[derive(clap::Args)]
#[command(after_help = "\
Without a floor and with a negative step the answers are series, given with a true error bound.

Examples:
  sprague chance race --steps 1,2 --target 1..10
  sprague chance race --steps 1,2 --target 3,2
  sprague chance race --steps -1,1 --target 2
  sprague chance race --steps 1,-1 --probability 2/3 --target 3 --floor --start 1")]
pub(super) struct Args {
    #[command(flatten)]
    rules: RaceRules,
    /// What a pile must reach: N, or N,M for the first and the second player, or a range for a table
    #[arg(long, value_name = "N", alias = "targets")]
    target: String,
    /// Give the law of the number of turns up to this many
    #[arg(long, value_name = "K", default_value_t = RaceOptions::default().turns, value_parser = parse_number::<usize>)]
    turns: usize,
    /// Make that law the CSV or LaTeX table
    #[arg(long)]
    law: bool,
    /// The error that a series must get below [default: as low as rounding and --limit allow]
    #[arg(long, value_name = "E")]
    tolerance: Option<f64>,
    /// Stop a series after updating this many sizes of a pile
    #[arg(long, value_name = "N", default_value_t = RaceOptions::default().limit, value_parser = parse_number::<u64>)]
    limit: u64,
}

/// The rules of a race, but for its targets.
#[derive(clap::Args)]
pub(crate) struct RaceRules {
    /// The two steps, of either sign
    #[arg(long, value_name = "A,B", allow_hyphen_values = true, value_parser = parse_steps)]
    steps: [i64; 2],
    /// The chance of the step A
    #[arg(long, value_name = "P", default_value = "1/2", value_parser = parse_probability)]
    probability: RBig,
    /// Keep a pile from going below 0
    #[arg(long)]
    floor: bool,
    /// The size of both piles at first
    #[arg(long, value_name = "S", default_value = "0", value_parser = parse_number::<u64>)]
    start: u64,
}

impl RaceRules {
    pub(crate) fn race(&self, targets: [u64; 2]) -> Race {
        let Self { steps, ref probability, floor, start } = *self;
        Race { steps, probability: probability.clone(), targets, start, floor }
    }
}

fn parse_steps(text: &str) -> Result<[i64; 2]> {
    let words = text.split([',', ';', ' ', '(', ')', '{', '}']).filter(|word| !word.is_empty());
    let steps = words.map(parse_integer).collect::<Result<Vec<_>, _>>()?;
    steps.try_into().ok().context("a race has two steps, such as -1,2")
}

impl Args {
    pub(super) fn run(self, precision: Precision, context: &Context) -> Result<Status> {
        let Self { rules, target, turns, law, tolerance, limit } = self;
        ensure!(tolerance.is_none_or(|error| error > 0.0), "--tolerance must be positive");
        let mut options = RaceOptions::default();
        (options.turns, options.precision, options.limit) = (turns, precision, limit);
        let race = if target.contains("..") {
            ensure!(!law, "--law needs one race, not a range of targets");
            let (race, targets) = (rules.race([0; 2]), parse_range(&target)?);
            return context.print(
                &context
                    .watch(|meter| RaceTable::new(&race, targets, &options, tolerance, meter))?,
            );
        } else {
            let (first, second) = target.split_once(',').unwrap_or((&target, &target));
            rules.race([parse_number(first)?, parse_number(second)?])
        };
        let mut result =
            context.watch(|meter| RaceResult::new(race, &options, tolerance, meter))?;
        result.law_as_table = law;
        context.print(&result)
    }
}
