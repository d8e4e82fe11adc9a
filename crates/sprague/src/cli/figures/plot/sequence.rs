//! `sprague plot sequence`.

use std::num::NonZeroU64;
use std::ops::RangeInclusive;

use anyhow::{Context as _, Result};
use sprague::Status;
use sprague::grundy::Solver;
use sprague::plot::{self, SequenceView};
use sprague::text::{parse_number, parse_range};

use super::output::FigureArgs;
use crate::context::Context;
use crate::solving::{ConventionArgs, RULES_HELP, SearchArgs};

/// The values of a game in rows, with the preperiod set apart
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sprague plot sequence 2,5,7 --out sequence.svg
  sprague plot sequence 73,182,254 --outcome --out drift.png
  sprague plot sequence squares --heaps 0..9999 --wrap 100 --out squares.pdf")]
pub(super) struct Args {
    #[arg(help = RULES_HELP, num_args = 1.., action = clap::ArgAction::Set, required = true, allow_negative_numbers = true)]
    rules: Vec<String>,
    /// Draw these heaps and look for no period [default: the preperiod and the period]
    #[arg(long, value_name = "A..B", value_parser = parse_range::<u128>)]
    heaps: Option<RangeInclusive<u128>>,
    /// The heaps in a row [default: the period; for a long sequence, where rows are most alike]
    #[arg(long, value_name = "N", value_parser = row_length)]
    wrap: Option<NonZeroU64>,
    #[command(flatten)]
    figure: FigureArgs,
    #[command(flatten)]
    convention: ConventionArgs,
    #[command(flatten)]
    search: SearchArgs,
}

fn row_length(text: &str) -> Result<NonZeroU64> {
    NonZeroU64::new(parse_number(text)?).context("a row holds at least one heap")
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let question = self.convention.question(&self.rules, context)?;
        let solver = &mut Solver::new(self.search.settings());
        let mut view = SequenceView::default();
        (view.heaps, view.wrap) = (self.heaps, self.wrap);
        self.figure.draw(context, |meter| plot::sequence(solver, &question, &view, meter))
    }
}
