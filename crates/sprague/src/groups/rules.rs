//! The argument that names a one-heap game.

use std::convert::Infallible;
use std::str::FromStr;

use serde::de::{self, Deserialize, Deserializer};
use sprague_core::{Rules, SubtractionSet};

use crate::Host;
use crate::request::{Error, Result, Value};

#[cfg(feature = "cli")]
pub(crate) const RULES_HELP: &str = "The game: a finite set (2,5,7 or 1..4,9 or set:FILE); an infinite one (squares, cubes, \
    primes, fibonacci, triangular, factorials, fox, practical, moves:k^2+1, file:FILE); allbut:2,3 \
    or nim; subdiv:1,2/2,3 (add :clamp for the other boundary), mark:1/2, imark:1/2, mark:/2,5; an octal game \
    (0.77, kayles, dawson) or other code (0.3F, 4.[3], grundy, lasker); partizan:1,2/1,3; pass:1,3,4; or \
    your own rule: 'take:2s <= n' or 'split:x + y = n and x > y', which may use the `last` move, or \
    'turn:x > y'";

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
