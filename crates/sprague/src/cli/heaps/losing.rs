//! `sprague losing`.

use std::ops::RangeInclusive;

use crate::Status;
use crate::core::Measure;
use crate::grundy::Solver;
use crate::heaps::{Growth, Losing};
use crate::text::parse_range;
use anyhow::Result;

use crate::cli::context::Context;
use crate::cli::solving::{ConventionArgs, RULES_HELP, SearchArgs};

/// List or count the heaps from which the player to move loses
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sprague losing 2,5,7 --heaps 0..100
  sprague losing 2,5,7 --heaps 0..10^18 --count
  sprague losing squares --heaps 0..2^24 --growth")]
pub(crate) struct Args {
    #[arg(help = RULES_HELP, num_args = 1.., action = clap::ArgAction::Set, required = true, allow_negative_numbers = true)]
    rules: Vec<String>,
    /// One heap, or a range with both its ends
    #[arg(long, value_name = "A..B", default_value = "0..99", value_parser = parse_range::<u128>)]
    heaps: RangeInclusive<u128>,
    /// Give only their number
    #[arg(long)]
    count: bool,
    /// Give their number below each power of two, and fit a power law
    #[arg(long, conflicts_with = "count")]
    growth: bool,
    #[command(flatten)]
    convention: ConventionArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        let question =
            self.convention.question(&self.rules, context)?.with_measure(Measure::Outcome);
        let solver = &mut Solver::new(self.search.settings());
        if self.growth {
            let growth = context.watch(|meter| Growth::find(solver, &question, self.heaps, meter));
            return super::print(context, (&question, Some(solver)), growth);
        }
        let find = if self.count { Losing::count_only } else { Losing::find };
        let losing = context.watch(|meter| find(solver, &question, self.heaps, meter));
        super::print(context, (&question, Some(solver)), losing)
    }
}
