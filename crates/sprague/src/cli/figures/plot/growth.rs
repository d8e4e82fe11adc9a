//! `sprague plot growth`.

use std::ops::RangeInclusive;

use crate::grundy::Solver;
use crate::text::{NumberError, parse_range};
use crate::{Status, plots as plot};
use anyhow::Result;

use super::output::FigureArgs;
use crate::cli::context::Context;
use crate::cli::solving::{ConventionArgs, RULES_HELP, SearchArgs};

/// The number of losing heaps and the largest value against n, with their exponents
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sprague plot growth squares --heaps 2^20 --out growth.svg
  sprague plot growth primes --outcome --heaps 100..10^7 --out primes.pdf")]
pub(super) struct Args {
    #[arg(help = RULES_HELP, num_args = 1.., action = clap::ArgAction::Set, required = true, allow_negative_numbers = true)]
    rules: Vec<String>,
    /// The last n, or the range of n; the counts always start at heap 0
    #[arg(long, value_name = "B|A..B", default_value = "2^16", value_parser = up_to)]
    heaps: RangeInclusive<u128>,
    #[command(flatten)]
    figure: FigureArgs,
    #[command(flatten)]
    convention: ConventionArgs,
    #[command(flatten)]
    search: SearchArgs,
}

fn up_to(text: &str) -> Result<RangeInclusive<u128>, NumberError> {
    let range = parse_range(text)?;
    Ok(if text.contains("..") { range } else { 0..=*range.end() })
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let question = self.convention.question(&self.rules, context)?;
        let solver = &mut Solver::new(self.search.settings());
        self.figure.draw(context, |meter| plot::growth(solver, &question, self.heaps, meter))
    }
}
