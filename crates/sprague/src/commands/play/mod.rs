//! `play`: who wins a sum of heaps, and with which moves.

mod report;
mod sum;

use dashu_int::UBig;
pub use report::PlayReport;
use serde::Deserialize;
use sprague_core::{Convention, Measure, Question, Rules};
use sprague_grundy::{Bound, SolveError, Solver};
pub use sum::{Heaps, Summand};

use crate::groups::{ConventionArgs, SearchArgs};
use crate::heaps::{Stop, Undecided};
use crate::request::{Error, Reply, Result};
use crate::{Host, Request};

const USUAL_MOVES: usize = 1000;

/// Say who wins a sum of heaps, and list the winning moves
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
Examples:
  sprague play 2,5,7 --heaps 10,20,7
  sprague play kayles --heaps 10^100,17 --moves 5
  sprague play kayles --heaps 4,7,9 --misere
  sprague play 1,2@4 1,3,4@8 kayles@7        a sum of different games, each RULES@HEAP")
)]
pub struct Play {
    /// The game, or each game of the sum with its heap.
    #[cfg_attr(feature = "cli", arg(help = crate::groups::RULES_HELP, num_args = 1..))]
    #[cfg_attr(feature = "cli", arg(action = clap::ArgAction::Set, allow_negative_numbers = true))]
    #[cfg_attr(feature = "cli", arg(required = true))]
    #[serde(deserialize_with = "Summand::list")]
    pub rules: Vec<Summand>,
    /// The sizes of the heaps, unless each game is written RULES@HEAP
    #[cfg_attr(feature = "cli", arg(long, value_name = "A,B,...", allow_hyphen_values = true))]
    pub heaps: Option<Vec<Heaps>>,
    /// List at most this many winning moves [default: 1000]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = sprague_text::parse_number::<usize>))]
    pub moves: Option<usize>,
    /// The convention of play, and whether outcomes will do.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub convention: ConventionArgs,
    /// The limit of the search.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub search: SearchArgs,
}

impl Request for Play {
    type Report = Reply;

    fn run(mut self, host: &dyn Host) -> Result<Reply> {
        let (convention, is_mixed) = (self.convention.convention()?, self.heaps.is_none());
        let (games, heaps) = self.take_sum(host)?;
        // Among different games, an undecided answer is about the one with the largest heap.
        let largest = (0..games.len()).max_by_key(|&place| &heaps[place]).unwrap_or(0);
        let is_misere = convention == Convention::Misere;
        let question = Question::new(games[largest].clone())
            .with_convention(convention.clone())
            .with_measure(if is_misere { Measure::Outcome } else { self.convention.measure() });
        let is_searched = is_misere && heaps.len() > 1;
        let mut solver = Solver::new(self.search.settings());
        let searched = is_searched.then(|| Bound::of_misere_search(self.search.limit));
        let admitted = match searched {
            Some(bound) => bound.check(self.search.limit),
            None if is_mixed => Ok(()),
            None => solver.check_limit(&question),
        };
        admitted.map_err(|cause| Error::from(cause).about("limit"))?;

        let most_moves = self.moves.unwrap_or(USUAL_MOVES);
        let played = if is_mixed {
            let parts: Vec<_> = games.iter().cloned().zip(heaps.iter().cloned()).collect();
            solver.play_sum(&parts, &convention, most_moves, host.progress())
        } else {
            solver.play(&question, &heaps, most_moves, host.progress())
        };
        let mut play = match played {
            Err(SolveError::BeyondLimit { position }) if is_searched || is_mixed => {
                return Ok(Reply::new(Undecided::new(
                    &question,
                    Stop::beyond(&position, searched),
                )));
            }
            Err(error) => {
                return Undecided::unless(Err::<PlayReport, _>(error), &solver, &question);
            }
            Ok(play) => play,
        };
        play.values.take_if(|_| self.convention.outcome);
        let games = is_mixed.then(|| games.iter().map(Rules::to_string).collect());
        Ok(Reply::new(PlayReport::new(question, (games, heaps), play, most_moves)))
    }
}

impl Play {
    /// One game or else one for each heap, and at least one heap.
    fn take_sum(&mut self, host: &dyn Host) -> Result<(Vec<Rules>, Vec<UBig>)> {
        let summands = std::mem::take(&mut self.rules).into_iter();
        let (games, heaps): (_, Vec<_>) = match self.heaps.take() {
            Some(_) if summands.as_slice().iter().any(|summand| summand.heap.is_some()) => {
                return Err(Error::new("each game has its own heap already").about("heaps"));
            }
            Some(heaps) => {
                let words: Vec<_> = summands.map(|summand| summand.rules).collect();
                let rules = self.convention.question(&words, host)?.rules;
                (vec![rules], heaps.into_iter().flat_map(|Heaps(heaps)| heaps).collect())
            }
            None => {
                let parts = summands.filter(|summand| !summand.is_plus());
                parts.map(|summand| summand.read(host)).collect::<Result<_>>()?
            }
        };
        if heaps.is_empty() {
            return Err(Error::new("the sum names no heap").about("heaps"));
        }
        Ok((games, heaps))
    }
}
