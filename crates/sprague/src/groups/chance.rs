//! The arguments that give the rules of a game of chance.

use dashu_ratio::RBig;
use serde::Deserialize;
use serde::de::{self, Deserializer};
use sprague_games::chance::learning::{FiniteGame, Learning};
use sprague_games::chance::{Precision, Race, StepDistribution, parse_probability};
#[cfg(feature = "cli")]
use sprague_text::parse_number;

use super::Numbers;
use crate::Host;
use crate::dataset::Data;
use crate::request::{Error, Result, Value, given, one_of};

/// The probability that the `argument` spells, or a half. A float is read as it prints, so that 0.1
/// is a tenth.
fn chance_or_half(text: Option<&str>, argument: &str) -> Result<RBig> {
    parse_probability(text.unwrap_or("1/2")).map_err(|error| Error::from(error).about(argument))
}

/// Exact fractions or floating point.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
pub struct PrecisionArgs {
    /// Compute in floating point, which reaches much further than exact fractions
    #[cfg_attr(feature = "cli", arg(long = "float"))]
    pub floats: bool,
}

impl From<PrecisionArgs> for Precision {
    fn from(arguments: PrecisionArgs) -> Self {
        if arguments.floats { Self::Float } else { Self::Exact }
    }
}

/// The rules of a race, but for its targets.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
pub struct RaceArgs {
    /// The two steps, of either sign
    #[cfg_attr(feature = "cli", arg(long, value_name = "A,B", allow_hyphen_values = true))]
    pub steps: Numbers<i64>,
    /// The chance of the step A [default: 1/2]
    #[cfg_attr(feature = "cli", arg(long, value_name = "P"))]
    pub probability: Option<String>,
    /// Keep a pile from going below 0
    #[cfg_attr(feature = "cli", arg(long))]
    pub floor: bool,
    /// The size of both piles at first [default: 0]
    #[cfg_attr(feature = "cli", arg(long, value_name = "S", value_parser = parse_number::<u64>))]
    pub start: Option<u64>,
}

impl RaceArgs {
    /// The race to these `targets`, of the first and of the second player.
    pub fn race(&self, targets: [u64; 2]) -> Result<Race> {
        let steps = self.steps.0[..].try_into();
        Ok(Race {
            steps: steps
                .map_err(|_| Error::new("a race has two steps, such as -1,2").about("steps"))?,
            probability: chance_or_half(self.probability.as_deref(), "probability")?,
            targets,
            start: self.start.unwrap_or(0),
            floor: self.floor,
        })
    }
}

/// The steps of the random walk that elects a leader.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
pub struct WalkArgs {
    /// In each round, each player stays with this chance [default: 1/2]
    #[cfg_attr(feature = "cli", arg(long, value_name = "P"))]
    pub coin: Option<String>,
    /// The steps of the walk, in place of a coin: 1,2,3 for equally likely ones, or 1:1/3,2:2/3
    /// with their chances
    #[cfg_attr(feature = "cli", arg(long, value_name = "STEPS"))]
    #[serde(deserialize_with = "step_distribution")]
    pub steps: Option<StepDistribution>,
}

impl WalkArgs {
    /// The distribution of one step.
    pub fn distribution(&self) -> Result<StepDistribution> {
        one_of(given!(self: steps, coin))?;
        let geometric =
            || chance_or_half(self.coin.as_deref(), "coin").map(StepDistribution::Geometric);
        self.steps.clone().map_or_else(geometric, Ok)
    }
}

/// A distribution is its text, a list of equally likely steps, or a mapping from steps to their
/// chances.
fn step_distribution<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<StepDistribution>, D::Error> {
    let with_chance =
        |(step, chance): (String, Value)| Ok(format!("{step}:{}", chance.read::<String>()?));
    let read = |value| -> Result<StepDistribution> {
        let words: Vec<String> = match value {
            Value::Map(chances) => chances.into_iter().map(with_chance).collect::<Result<_>>()?,
            steps => steps.read()?,
        };
        Ok(words.join(",").parse()?)
    };
    Option::deserialize(deserializer)?.map(read).transpose().map_err(de::Error::custom)
}

/// A finite game, and how learning in it is simulated.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
pub struct SimulationArgs {
    /// The game, with a row for each choice of actions, or - for standard input
    #[cfg_attr(feature = "cli", arg(value_name = "FILE"))]
    pub game: Data,
    /// The standard deviation that a score gains in a unit of time [default: 1]
    #[cfg_attr(feature = "cli", arg(long))]
    pub noise: Option<f64>,
    /// The learning rate, which scales the payoffs and the noise [default: 1]
    #[cfg_attr(feature = "cli", arg(long))]
    pub rate: Option<f64>,
    /// When a run ends [default: 10]
    #[cfg_attr(feature = "cli", arg(long))]
    pub time: Option<f64>,
    /// The longest step in time [default: 0.01]
    #[cfg_attr(feature = "cli", arg(long))]
    pub step: Option<f64>,
    /// How many independent runs [default: 1000]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = parse_number::<u64>))]
    pub runs: Option<u64>,
    /// Choose the random numbers; the same number always gives the same result [default: 0]
    #[cfg_attr(feature = "cli", arg(long, value_name = "S", value_parser = parse_number::<u64>))]
    pub rng: Option<u64>,
    /// Let one population play a symmetric game against itself
    #[cfg_attr(feature = "cli", arg(long))]
    pub population: bool,
}

impl SimulationArgs {
    /// The game, and the settings of the simulation.
    pub fn read(self, host: &dyn Host) -> Result<(FiniteGame, Learning)> {
        let usual = Learning::default();
        let learning = Learning {
            noise: self.noise.unwrap_or(usual.noise),
            rate: self.rate.unwrap_or(usual.rate),
            time: self.time.unwrap_or(usual.time),
            step: self.step.unwrap_or(usual.step),
            runs: self.runs.unwrap_or(usual.runs),
            rng: self.rng.unwrap_or(usual.rng),
            population: self.population,
        };
        let game = self.game.document(host).and_then(|table| Ok(FiniteGame::read(table)?));
        Ok((game.map_err(|error| error.about("game"))?, learning))
    }
}
