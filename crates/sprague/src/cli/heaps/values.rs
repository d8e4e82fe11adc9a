//! `sprague values`.

use std::ops::RangeInclusive;

use crate::Status;
use crate::grundy::{SolveError, Solver};
use crate::heaps::{Genera, Growth, Undecided, Values};
use crate::text::parse_range;
use anyhow::{Result, bail};

use crate::cli::context::Context;
use crate::cli::signals;
use crate::cli::solving::{ConventionArgs, RULES_HELP, SearchArgs};

/// List the nim-values or outcomes of a range of heaps
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sprague values 2,5,7 --heaps 0..43
  sprague values 2,5,7 --heaps 10^30
  sprague values 1,3,4 --misere --outcome --format bfile
  sprague values squares --heaps 0..2^20 --growth
  sprague values 'take:s divides n and s < n'
  sprague values kayles --genus
  sprague values subdiv:1/2 --heaps 10^18")]
pub(crate) struct Args {
    #[arg(help = RULES_HELP, num_args = 1.., action = clap::ArgAction::Set, required = true, allow_negative_numbers = true)]
    rules: Vec<String>,
    /// One heap, or a range with both its ends
    #[arg(long, value_name = "A..B", default_value = "0..99", default_value_if("genus", "true", "0..19"), value_parser = parse_range::<u128>)]
    heaps: RangeInclusive<u128>,
    /// Give the largest value below each power of two, and fit a power law
    #[arg(long, conflicts_with_all = ["outcome", "seed"])]
    growth: bool,
    /// Give the misere genus of each heap, by default of 0..19
    #[arg(long, conflicts_with_all = ["outcome", "sink", "seed", "growth"])]
    genus: bool,
    #[command(flatten)]
    convention: ConventionArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        let question = self.convention.question(&self.rules, context)?;
        let solver = &mut Solver::new(self.search.settings());
        if self.genus {
            let genera = context.watch(|meter| Genera::find(solver, &question, self.heaps, meter));
            return super::print(context, (&question, None), genera);
        }
        if self.growth {
            let growth = context.watch(|meter| Growth::find(solver, &question, self.heaps, meter));
            return super::print(context, (&question, Some(solver)), growth);
        }
        match context.watch(|meter| Values::reach(solver, &question, self.heaps, meter)) {
            Ok(values) => context.print(&values),
            Err((SolveError::BeyondLimit { position: heap }, reached)) => {
                let reached = reached.map(|reached| *reached);
                context.print(&Undecided::heap(&question, &heap).stopped_by(solver).after(reached))
            }
            Err((SolveError::Cancelled(_), Some(reached))) => {
                signals::finish_printing();
                context.print(&*reached)?;
                bail!("interrupted; the heaps up to {} are printed", reached.heaps().end())
            }
            Err((error, _)) => Err(error.into()),
        }
    }
}
