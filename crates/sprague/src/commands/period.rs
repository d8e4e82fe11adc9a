//! `period`: the least preperiod and period of a game, proved.

use std::path::PathBuf;

use serde::Deserialize;
use sprague_grundy::resume_period;

use super::periods::{Games, Periods};
use crate::groups::{ConventionArgs, GameArgs, RulesArg, SearchArgs};
use crate::heaps::Period as PeriodReport;
use crate::host::Input;
use crate::request::{Reply, Result, given, refuse_beside};
use crate::{Format, Host, Request};

/// A set of a few moves up to this one is nearly always solved in microseconds.
const QUICK_MOVE: u64 = 1 << 12;
/// A longer text than this is not worth copying on the chance that its game is quick.
const QUICK_TEXT: usize = 64;

/// Prove the least preperiod and period of a game
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
Examples:
  sprague period 2,5,7
  sprague period 2,4,7 --outcome --format json
  sprague period 1,3 --sink
  sprague period kayles
  sprague period allbut:2,3
  sprague period 25,42,75,92,117 --outcome --out search
  sprague period --file sets.csv --format csv")
)]
#[cfg_attr(feature = "cli", command(mut_arg("rules", |rules| rules.required(false).required_unless_present("file"))))]
pub struct Period {
    /// The game.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub game: GameArgs,
    /// Solve each game in this file. It has one game on each line, or is a table with a column
    /// `set` or columns `s1,s2,...`. Columns `kind` and `convention` are obeyed, unless a flag says
    /// otherwise
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub file: Option<Input>,
    /// Save the search of a finite set, or the answers to a list, in this folder. Give the same
    /// command again to resume
    #[cfg_attr(feature = "cli", arg(long, value_name = "DIR"))]
    pub out: Option<PathBuf>,
    /// The convention of play, and whether outcomes will do.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub convention: ConventionArgs,
    /// The limit of the search.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub search: SearchArgs,
}

impl Request for Period {
    type Report = Reply;

    fn run(mut self, host: &dyn Host) -> Result<Reply> {
        if let Some(file) = self.file.take() {
            refuse_beside("file", given!(self: game))?;
            let Self { out, convention, search, .. } = self;
            return Periods { games: Games::File(file), out, convention, search }.run(host);
        }
        let (question, progress) =
            (self.convention.question(&self.game.rules, host)?, host.progress());
        let solver = &mut self.search.solver(&question)?;
        let answer = match &self.out {
            Some(folder) => {
                host.files()?;
                resume_period(folder, &question, solver.settings(), progress)?
            }
            None => solver.period(&question, progress)?,
        };
        // Only text shows the block, which can take as long to reach as the proof did.
        let report = if answer.proved().is_none() || host.format() == Some(Format::Text) {
            PeriodReport::from_answer(solver, &question, answer, progress)?
        } else {
            let brief = PeriodReport::brief(solver, &question, answer, progress)?;
            brief.with_block_on_demand(solver.settings())
        };
        Ok(Reply::new(report))
    }

    fn copy_if_quick(&self) -> Option<Self> {
        let is_small = match &self.game.rules[..] {
            [RulesArg::Moves(moves)] => moves.iter().all(|&taken| taken <= QUICK_MOVE),
            [RulesArg::Text(text)] if text.len() <= QUICK_TEXT => {
                let set = text.parse::<sprague_core::Rules>().ok();
                set.and_then(|set| set.largest_move()).is_some_and(|largest| largest <= QUICK_MOVE)
            }
            _ => false,
        };
        (is_small && self.file.is_none() && self.out.is_none()).then(|| self.clone())
    }
}
