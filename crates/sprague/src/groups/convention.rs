//! The arguments that say what is asked about a one-heap game.

use serde::Deserialize;
use serde::de::{self, Deserializer};
use sprague_core::{Convention, Measure, Question, Seed};

use super::RulesArg;
use crate::Host;
use crate::request::{Error, Given, Result, Value, given, one_of};

/// The convention of play, and whether nim-values or outcomes are wanted.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(next_help_heading = "Convention", about = None, long_about = None))]
pub struct ConventionArgs {
    /// Give outcomes in place of nim-values: 1 if the player to move wins, and 0 if not
    #[cfg_attr(feature = "cli", arg(long))]
    pub outcome: bool,
    /// A player without a move wins
    #[cfg_attr(feature = "cli", arg(long))]
    pub misere: bool,
    /// A move may take more counters than there are, which ends the game
    #[cfg_attr(feature = "cli", arg(long))]
    pub sink: bool,
    /// Let moves go below 0, to heaps with these outcomes: 011 gives those of the heaps -3, -2 and
    /// -1. Implies --outcome
    #[cfg_attr(feature = "cli", arg(long, value_name = "BITS"))]
    #[serde(deserialize_with = "seed")]
    pub seed: Option<Seed>,
}

impl ConventionArgs {
    /// The question about these `rules`.
    pub fn question(&self, rules: &[RulesArg], host: &dyn Host) -> Result<Question> {
        let question = Question::new(RulesArg::read(rules, host)?)
            .with_convention(self.convention()?)
            .with_measure(self.measure());
        question.check()?;
        Ok(question)
    }

    /// The convention. At most one may be given.
    pub fn convention(&self) -> Result<Convention> {
        one_of(given!(self: seed, misere, sink))?;
        Ok(match &self.seed {
            Some(seed) => Convention::Seed(seed.clone()),
            None if self.misere => Convention::Misere,
            None if self.sink => Convention::Sink,
            None => Convention::Normal,
        })
    }

    /// Nim-values or outcomes.
    pub fn measure(&self) -> Measure {
        if self.outcome || self.seed.is_some() { Measure::Outcome } else { Measure::Nim }
    }
}

impl Given for ConventionArgs {
    fn given(&self, _field: &'static str) -> Option<&'static str> {
        given!(self: outcome, misere, sink, seed).next()
    }
}

/// A seed is a text such as `011`, or a list of its bits.
fn seed<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Seed>, D::Error> {
    let bit = |bit| match bit {
        Value::Bool(truth) => Ok(truth),
        Value::Whole(bit) if bit.is_zero() || bit.is_one() => Ok(bit.is_one()),
        other => Err(Error::new(format!("expected 0 or 1, not {other}"))),
    };
    let read = |value| match value {
        Value::Text(text) => Ok(text.parse()?),
        Value::Whole(_) => Err(Error::new("a seed is a text such as \"011\", or a list of bits")),
        bits => bits
            .read::<Vec<Value>>()?
            .into_iter()
            .map(bit)
            .collect::<Result<Vec<_>>>()
            .map(Seed::new),
    };
    Option::deserialize(deserializer)?.map(read).transpose().map_err(de::Error::custom)
}
