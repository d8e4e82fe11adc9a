//! `sprague period`.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::grundy::Solver;
use crate::heaps::{GameList, ListedRules, Period};
use crate::sweeps::resume_period;
use crate::{Format, Status};
use anyhow::Result;

use crate::cli::context::Context;
use crate::cli::meter::BesideTheBar;
use crate::cli::solving::{ConventionArgs, RULES_HELP, SearchArgs};

/// Prove the least preperiod and period of a game
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sprague period 2,5,7
  sprague period 2,4,7 --outcome --format json
  sprague period 1,3 --sink
  sprague period kayles
  sprague period allbut:2,3
  sprague period 25,42,75,92,117 --outcome --out search
  sprague period --file sets.csv --format csv")]
pub(crate) struct Args {
    #[arg(help = RULES_HELP, num_args = 1.., action = clap::ArgAction::Set, required_unless_present = "file", allow_negative_numbers = true)]
    rules: Vec<String>,
    /// Answer each game of a list: one a line, or a table with a column `set` or `s1,s2,...`, whose
    /// columns `kind` and `convention` hold unless a flag says otherwise
    #[arg(long, value_name = "FILE", conflicts_with = "rules")]
    file: Option<PathBuf>,
    /// Keep the search of a finite set, or the answers to a list, in this folder; the same command
    /// goes on from there
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    convention: ConventionArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        if let Some(file) = &self.file {
            return self.run_list(file, context);
        }
        let question = self.convention.question(&self.rules, context)?;
        let solver = &mut Solver::new(self.search.settings());
        let period = context.watch(|meter| -> Result<_> {
            let answer = match &self.out {
                Some(folder) => resume_period(folder, &question, self.search.settings(), meter)?,
                None => solver.period(&question, meter)?,
            };
            // Only text shows the block, which can take as long to reach as the proof did.
            let brief = context.format != Format::Text && answer.proved().is_some();
            let report = if brief { Period::brief } else { Period::from_answer };
            Ok(report(solver, &question, answer, meter)?)
        });
        context.print(&period?)
    }

    fn run_list(&self, file: &Path, context: &Context) -> Result<Status> {
        let mut list = ListedRules::new(context.files.open(file)?)?;
        let asked = (&self.convention.convention(), self.convention.measure());
        let list = context.watch(|meter| GameList::read(&mut list, asked, meter))?;
        let mut out = BufWriter::with_capacity(1 << 16, BesideTheBar(io::stdout()));
        let status = context.watch(|meter| {
            list.write_answers(
                self.search.settings(),
                self.out.as_deref(),
                (context.format, &mut out),
                meter,
            )
        });
        out.flush()?;
        Ok(status?)
    }
}
