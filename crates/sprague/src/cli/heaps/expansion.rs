//! `sprague expansion`.

use crate::Status;
use crate::grundy::Solver;
use crate::heaps::ExpansionReport;
use anyhow::Result;

use crate::cli::context::Context;
use crate::cli::solving::SearchArgs;

/// List the moves that can be added to a set without changing its nim-sequence
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sprague expansion 3,11,15
  sprague expansion 2,5,7 --format json")]
pub(crate) struct Args {
    /// A finite set of moves, such as 2,5,7
    #[arg(required = true, allow_negative_numbers = true)]
    set: Vec<String>,
    #[command(flatten)]
    search: SearchArgs,
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        let rules = self.set.join(" ").parse()?;
        let solver = &mut Solver::new(self.search.settings());
        context.print(&context.watch(|meter| ExpansionReport::find(solver, &rules, meter))?)
    }
}
