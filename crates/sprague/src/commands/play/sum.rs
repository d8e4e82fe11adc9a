//! The arguments that state a sum of heaps.

use std::convert::Infallible;
use std::str::FromStr;

use dashu_int::UBig;
use serde::de::{self, Deserialize, Deserializer};
use sprague_core::Rules;
use sprague_text::{Advice, parse_number, quote};

use crate::Host;
use crate::groups::RulesArg;
use crate::request::{Big, Error, Result, Value};

/// A word of the rules, or one game of a sum with its heap. As text, the latter is `RULES@HEAP`.
#[derive(Clone, Debug)]
pub struct Summand {
    /// The rules, or a word of them.
    pub rules: RulesArg,
    /// The heap, if it was given apart from the text.
    pub heap: Option<UBig>,
}

impl Summand {
    /// Reads the rules of one game, or a list of pairs `(rules, heap)`.
    pub(super) fn list<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Self>, D::Error> {
        let pair = |pair: Value| match pair {
            Value::List(pair) if pair.len() == 2 => {
                let Big(heap) = pair[1].clone().read()?;
                Ok(Self { rules: pair[0].clone().read()?, heap: Some(heap) })
            }
            other => Err(Error::new(format!("expected a pair (rules, heap), not {other}"))),
        };
        let summands = match Value::deserialize(deserializer)? {
            Value::Null => Ok(Vec::new()),
            Value::List(pairs) if matches!(pairs.first(), Some(Value::List(_))) => {
                pairs.into_iter().map(pair).collect()
            }
            rules => rules.read().map(|rules| vec![Self { rules, heap: None }]),
        };
        summands.map_err(de::Error::custom)
    }

    /// Whether this is a `+` between two games.
    pub(super) fn is_plus(&self) -> bool {
        matches!(&self.rules, RulesArg::Text(text) if text == "+")
    }

    /// The game and its heap.
    pub(super) fn read(self, host: &dyn Host) -> Result<(Rules, UBig)> {
        let no_heap = |what: &str| {
            let advice = Advice::new("give ").argument("heaps");
            let advice = advice.words(", or give each game its own heap, as in RULES@HEAP");
            Error::new(format!("{what} names no heap")).advising(advice).about("rules")
        };
        let (rules, heap) = match (self.rules, self.heap) {
            (rules, Some(heap)) => (rules, heap),
            (RulesArg::Moves(_), None) => return Err(no_heap("a list of moves")),
            (RulesArg::Text(text), None) => {
                let (rules, heap) = text.rsplit_once('@').ok_or_else(|| no_heap(&quote(&text)))?;
                (RulesArg::Text(rules.into()), parse_heap(heap).map_err(Error::new)?)
            }
        };
        Ok((RulesArg::read(&[rules], host)?, heap))
    }
}

impl FromStr for Summand {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self { rules: text.parse()?, heap: None })
    }
}

fn parse_heap(text: &str) -> Result<UBig, String> {
    parse_number(text).map_err(|cause| format!("the heap {cause}"))
}

/// The size of a heap, or a text with several: `10,20,7`.
#[derive(Clone, Debug)]
pub struct Heaps(pub Vec<UBig>);

impl FromStr for Heaps {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let words = text.trim().trim_matches(['{', '}', '[', ']', '(', ')']).split([',', ';', ' ']);
        let parse = |word: &str| {
            if word.len() == 3 && word.starts_with('0') {
                let text = quote(text);
                return Err(format!(
                    "commas separate heaps, so {text} is unclear; write 1000 or 1_000"
                ));
            }
            parse_heap(word)
        };
        words.filter(|word| !word.is_empty()).map(parse).collect::<Result<_, _>>().map(Self)
    }
}

impl<'de> Deserialize<'de> for Heaps {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::Text(text) => text.parse().map_err(de::Error::custom),
            heap => heap.read().map(|Big(heap)| Self(vec![heap])).map_err(de::Error::custom),
        }
    }
}
