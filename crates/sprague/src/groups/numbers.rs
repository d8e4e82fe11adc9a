//! Arguments that are several numbers in one word, or a set of moves.

use std::str::FromStr;

use serde::de::{self, Deserialize, DeserializeOwned, Deserializer};
use sprague_core::SubtractionSet;

use super::RulesArg;
use crate::Host;
use crate::request::{Error, Result, Value};

/// A list of integers, or a text such as `1,2,3`, `(7, 12)` or `12x8`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Numbers<T>(pub Vec<T>);

impl<T: DeserializeOwned> FromStr for Numbers<T> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // Papers write a star as S(1,2,3).
        let text = text.trim().trim_start_matches("S(");
        let words = text.split(|c: char| c.is_whitespace() || ",;xX\u{d7}()[]{}".contains(c));
        let words = words.filter(|word| !word.is_empty()).map(|word| Value::Text(word.into()));
        Value::List(words.collect()).read().map(Self).map_err(|error| error.to_string())
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Numbers<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::Text(text) => text.parse().map_err(de::Error::custom),
            list => list.read().map(Self).map_err(de::Error::custom),
        }
    }
}

/// Reads a number or a range on the command line, where `5..5` is the number 5.
#[cfg(feature = "cli")]
pub(crate) fn parse_span<T: TryFrom<dashu_int::UBig> + PartialOrd>(
    text: &str,
) -> Result<crate::request::Span<T>, sprague_text::NumberError> {
    use crate::request::Span;
    let (first, last) = sprague_text::parse_range(text)?.into_inner();
    Ok(if first == last { Span::One(first) } else { Span::Range(first..=last) })
}

/// The finite set that the argument `moves` spells.
pub fn finite_moves(words: &[RulesArg], host: &dyn Host) -> Result<SubtractionSet> {
    if words.is_empty() {
        return Err(Error::missing("moves"));
    }
    let rules = RulesArg::read(words, host).map_err(|error| Error::from(error.message()));
    let set = rules.and_then(|rules| {
        let refusal = || format!("this game needs a finite set of moves, which `{rules}` is not");
        rules.as_set().cloned().ok_or_else(|| Error::new(refusal()))
    });
    set.map_err(|error| error.about("moves"))
}
