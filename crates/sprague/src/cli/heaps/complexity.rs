//! `sprague complexity`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use crate::Status;
use crate::grundy::{SolveError, Solver};
use crate::heaps::{Complexity, Field, Undecided, Word};
use crate::text::parse_range;
use anyhow::{Result, anyhow};

use crate::cli::context::Context;
use crate::cli::solving::{ConventionArgs, RULES_HELP, SearchArgs};

/// The flags that only a game has.
const OF_A_GAME: [&str; 5] = ["heaps", "outcome", "misere", "sink", "seed"];

/// Find the linear complexity and the shortest recurrence of a sequence
#[derive(clap::Args)]
#[group(skip)]
#[command(group = clap::ArgGroup::new("sequence").required(true), after_help = "\
Examples:
  sprague complexity --word 1101011110001
  sprague complexity --period 012 --field 3
  sprague complexity --file b000045.txt --field Q
  sprague complexity 2,4,7 --outcome")]
pub(crate) struct Args {
    #[arg(help = RULES_HELP, num_args = 1.., action = clap::ArgAction::Set, group = "sequence")]
    rules: Vec<String>,
    /// A finite word: digits (0110), or numbers between commas (0,-1,1/2)
    #[arg(long, group = "sequence", allow_hyphen_values = true, conflicts_with_all = OF_A_GAME)]
    word: Option<String>,
    /// One period of an infinite sequence, written as a word
    #[arg(long, group = "sequence", value_name = "WORD", allow_hyphen_values = true, conflicts_with_all = OF_A_GAME)]
    period: Option<String>,
    /// A b-file, a list of numbers, a string of digits, or a table with a column `value`
    #[arg(long, group = "sequence", conflicts_with_all = OF_A_GAME)]
    file: Option<PathBuf>,
    /// A prime, or Q for the rationals
    #[arg(long, default_value = "2")]
    field: Field,
    /// Take the terms as one period; of a game's whole sequence, drop the preperiod
    #[arg(long)]
    periodic: bool,
    /// Only these heaps of the game [default: all, through a proved period]
    #[arg(long, value_name = "A..B", value_parser = parse_range::<u128>)]
    heaps: Option<RangeInclusive<u128>>,
    #[command(flatten)]
    convention: ConventionArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        let word = match (self.word.as_ref().or(self.period.as_ref()), &self.file) {
            (Some(text), _) => Word::parse(text).map_err(|cause| anyhow!("the term {cause}"))?,
            (None, Some(file)) => Word::read(context.files.open(file)?)?,
            (None, None) => return self.run_game(context),
        };
        let word = if self.periodic || self.period.is_some() { word.repeated() } else { word };
        context.print(&context.watch(|_| Complexity::find(word, self.field))?)
    }

    fn run_game(self, context: &Context) -> Result<Status> {
        let question = self.convention.question(&self.rules, context)?;
        let solver = &mut Solver::new(self.search.settings());
        if let Some(heaps) = self.heaps.clone().and_then(|heaps| question.heaps(heaps).ok()) {
            self.field.admit((heaps.end() - heaps.start()).saturating_add(1), self.periodic)?;
        }
        let word = context.watch(|meter| match self.heaps {
            Some(heaps) => Word::of_heaps(solver, &question, heaps, meter)
                .map(|word| Some(if self.periodic { word.repeated() } else { word })),
            None => Word::of_game(solver, &question, self.periodic, meter),
        });
        match word {
            Ok(None) => {
                context.note(
                    "The whole sequence needs a proved period; --heaps A..B takes a part of it.",
                );
                context.print(&Undecided::period(&question))
            }
            Err(SolveError::BeyondLimit { position: heap }) => {
                context.print(&Undecided::heap(&question, &heap).stopped_by(solver))
            }
            Err(error) => Err(error.into()),
            Ok(Some(word)) => {
                context.print(&context.watch(|_| Complexity::find(word, self.field))?)
            }
        }
    }
}
