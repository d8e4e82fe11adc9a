//! The arguments that name a one-heap game and its heaps.

use std::convert::Infallible;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::Deserialize;
use serde::de::{self, Deserializer};
use sprague_core::{Rules, SubtractionSet};

use crate::Host;
use crate::request::{Error, Given, Result, Value};

#[cfg(feature = "cli")]
pub(crate) const RULES_HELP: &str = "\
The game, in one of these forms:
  2,5,7   1..4,9   set:FILE        take a number from a finite set
  squares   cubes   primes   fox   take a number from an infinite set
  fibonacci   triangular
  factorials   practical
  moves:k^2+1   file:FILE          the same, from a formula or a file
  allbut:2,3   nim                 take any number except these
  subdiv:1,2/2,3                   subtract 1 or 2, or divide by 2 or 3
                                   and round up; with :clamp at the end,
                                   a subtraction that is too large is legal
  mark:1/2   imark:1/2   mark:/2   round down; divide exactly; only divide
  0.77   kayles   dawson           follow an octal code
  0.3F   4.[3]   grundy   lasker   follow another take-and-break code
  partizan:1,2/1,3                 take from Left's or Right's own set
  pass:1,3,4                       take from the set, or use the one pass
  'take:2s <= n'                   take s from n, where this holds
  'split:x + y = n and x > y'      leave the heaps x and y
  'turn:x > y'                     the same, as in turning coins
In take: and split:, `last` is the previous move. docs/games.md has all forms.";

/// The game that a request is about. A command that can do without it says so with `mut_arg`.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(about = None, long_about = None))]
pub struct GameArgs {
    /// The words that name the game.
    #[cfg_attr(feature = "cli", arg(help = RULES_HELP, required = true, num_args = 1..))]
    #[cfg_attr(feature = "cli", arg(action = clap::ArgAction::Set, allow_negative_numbers = true))]
    #[serde(deserialize_with = "RulesArg::words")]
    pub rules: Vec<RulesArg>,
}

impl Given for GameArgs {
    fn given(&self, _field: &'static str) -> Option<&'static str> {
        self.rules.given("rules")
    }
}

/// The heaps that `values` and `losing` go through.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(about = None, long_about = None))]
pub struct HeapRangeArgs {
    /// One heap, or a range that includes both its ends [default: 0..99]
    #[cfg_attr(feature = "cli", arg(long, value_name = "A..B", value_parser = sprague_text::parse_range::<u128>))]
    pub heaps: Option<RangeInclusive<u128>>,
}

impl HeapRangeArgs {
    /// The heaps that were asked for, or else the first hundred.
    pub fn or_usual(&self) -> RangeInclusive<u128> {
        self.heaps.clone().unwrap_or(0..=99)
    }
}

/// The rules of a game as the user gave them. They may name a file, which only a host can open.
///
/// A request holds a `Vec` of these, because a shell turns `{2,5,7}` into three words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RulesArg {
    /// Any spelling of the manual, or one word of it.
    Text(String),
    /// The moves of a subtraction game.
    Moves(Vec<u64>),
}

impl RulesArg {
    /// The rules that the `words` spell together.
    pub fn read(words: &[Self], host: &dyn Host) -> Result<Rules> {
        let rules = match words {
            [] => Err(Error::missing("rules")),
            [Self::Moves(moves)] => {
                SubtractionSet::new(moves.clone()).map(Rules::from).map_err(Error::from)
            }
            _ => {
                let text = words.iter().map(Self::text).collect::<Vec<_>>().join(" ");
                Rules::parse_with(&text, |path| host.open(path.as_ref())).map_err(Error::from)
            }
        };
        rules.map_err(|error| error.about("rules"))
    }

    /// Reads one value as all the words, for `#[serde(deserialize_with = "RulesArg::words")]`.
    pub fn words<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Self>, D::Error> {
        Ok(Option::<Self>::deserialize(deserializer)?.into_iter().collect())
    }

    fn text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Moves(moves) => moves.iter().map(u64::to_string).collect::<Vec<_>>().join(","),
        }
    }
}

impl FromStr for RulesArg {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self::Text(text.into()))
    }
}

impl<'de> Deserialize<'de> for RulesArg {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let rules = match Value::deserialize(deserializer)? {
            // An interval is kept as its ends, however long it is.
            text @ (Value::Text(_) | Value::Range(_)) => text.read().map(Self::Text),
            list @ Value::List(_) => list.read().map(Self::Moves),
            other => Err(Error::new(format!("expected a list of moves or a text, not {other}"))),
        };
        rules.map_err(de::Error::custom)
    }
}
