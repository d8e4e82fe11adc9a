//! `complexity`: the linear complexity of a sequence, and its shortest recurrence.

mod field;
mod report;
mod word;

use std::ops::RangeInclusive;

pub use field::{Field, FieldError};
pub use report::ComplexityReport;
use serde::Deserialize;
use sprague_algebra::complexity::Prime;
use sprague_grundy::{SolveError, Solver};
use sprague_text::Advice;
pub use word::Word;

use crate::groups::{ConventionArgs, GameArgs, SearchArgs};
use crate::heaps::{Stop, Undecided};
use crate::host::Input;
use crate::request::{Error, Reply, Result, given, one_of, refuse_beside};
use crate::{Host, Request};

/// Find the linear complexity and the shortest recurrence of a sequence
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
Examples:
  sprague complexity --word 1101011110001
  sprague complexity --period 012 --field 3
  sprague complexity --file b000045.txt --field Q
  sprague complexity 2,4,7 --outcome")
)]
#[cfg_attr(feature = "cli", command(mut_arg("rules", |rules| rules.required(false))))]
pub struct Complexity {
    /// The game.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub game: GameArgs,
    /// A finite word: digits (0110), or numbers between commas (0,-1,1/2)
    #[cfg_attr(
        feature = "cli",
        arg(long = "word", value_name = "WORD", allow_hyphen_values = true)
    )]
    pub terms: Option<Word>,
    /// One period of an infinite sequence, written as a word
    #[cfg_attr(feature = "cli", arg(long, value_name = "WORD", allow_hyphen_values = true))]
    pub period: Option<Word>,
    /// A b-file, a list of numbers, a string of digits, or a table with a column `value`
    #[cfg_attr(feature = "cli", arg(long))]
    pub file: Option<Input>,
    /// A prime, or Q for the rationals [default: 2]
    #[cfg_attr(feature = "cli", arg(long))]
    pub field: Option<Field>,
    /// Treat the terms as one period that repeats for ever. For a game, leave out the preperiod
    #[cfg_attr(feature = "cli", arg(long))]
    pub periodic: bool,
    /// Use only these heaps of the game [default: all heaps, which needs a proved period]
    #[cfg_attr(feature = "cli", arg(long, value_name = "A..B", value_parser = sprague_text::parse_range::<u128>))]
    pub heaps: Option<RangeInclusive<u128>>,
    /// The convention of play, and whether outcomes will do.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub convention: ConventionArgs,
    /// The limit of the search.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub search: SearchArgs,
}

impl Request for Complexity {
    type Report = Reply;

    fn run(self, host: &dyn Host) -> Result<Reply> {
        let field = self.field.unwrap_or(Field::Prime(Prime::new(2)?));
        let Some(source) = one_of(given!(self: game, terms, period, file))? else {
            let advice = Advice::new("give the rules of a game, ").argument("terms");
            return Err(advice.words(" or ").argument("file").into());
        };
        if source != "rules" {
            refuse_beside(source, given!(self: heaps, convention, search))?;
        }
        let word = match (self.terms, self.period, self.file) {
            (Some(word), ..) | (_, Some(word), _) => word,
            (.., Some(file)) => Word::read(file.open(host)?)?,
            _ => {
                return Self { terms: None, period: None, file: None, ..self }.of_game(field, host);
            }
        };
        let word = if self.periodic || source == "period" { word.repeated() } else { word };
        Ok(Reply::new(ComplexityReport::find(word, field, host.progress())?))
    }
}

impl Complexity {
    fn of_game(self, field: Field, host: &dyn Host) -> Result<Reply> {
        let (question, progress) =
            (self.convention.question(&self.game.rules, host)?, host.progress());
        let solver = &mut self.search.solver(&question)?;
        let word = match self.heaps {
            Some(heaps) => {
                let heaps = question.heaps(heaps)?;
                field.admit(heaps.end() - heaps.start() + 1, self.periodic)?;
                let word = Word::of_heaps(solver, &question, heaps, progress);
                word.map(|word| Some(if self.periodic { word.repeated() } else { word }))
            }
            None => Word::of_game(solver, &question, self.periodic, progress),
        };
        let stop = match word {
            Ok(Some(word)) => {
                return Ok(Reply::new(ComplexityReport::find(word, field, progress)?));
            }
            Ok(None) => {
                let bound =
                    solver.bound(&question).filter(|_| Solver::obstacle(&question).is_none());
                let part =
                    Advice::new("The whole sequence needs a proved period, but ").argument("heaps");
                Stop::without_period(bound, None).also(part.words(" takes a part of it."))
            }
            Err(SolveError::BeyondLimit { position }) => {
                Stop::of_solver(&position, solver, &question)
            }
            Err(error) => return Err(Error::from(error)),
        };
        Ok(Reply::new(Undecided::new(&question, stop)))
    }
}
