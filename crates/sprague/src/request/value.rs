//! The value of an argument, before it is known what type it must have.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use dashu_int::IBig;
use serde::de::{Deserialize, DeserializeOwned, Deserializer, MapAccess, SeqAccess, Visitor};
use sprague_text::quote;

use super::Result;

/// The value of an argument, as JSON or Python gives it.
///
/// A type that accepts several shapes can deserialize a `Value` first, and then match on it.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// No value. It is the same as leaving the argument out.
    Null,
    /// True or false.
    Bool(bool),
    /// An integer of any size.
    Whole(IBig),
    /// A float. It never stands for an integer, since it may have been rounded.
    Float(f64),
    /// Text, which may also spell a number or a range as the command line does.
    Text(String),
    /// The content of a file.
    Bytes(Vec<u8>),
    /// Consecutive integers, of which there is at least one.
    Range(Box<RangeInclusive<IBig>>),
    /// A list.
    List(Vec<Self>),
    /// Values with their names, in order.
    Map(Vec<(String, Self)>),
}

impl Value {
    /// Reads the value as a `T`.
    pub fn read<T: DeserializeOwned>(self) -> Result<T> {
        Ok(T::deserialize(self)?)
    }
}

/// A short description, for a message that refuses the value.
impl Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Null => out.write_str("nothing"),
            Self::Bool(truth) => write!(out, "`{truth}`"),
            Self::Whole(whole) => out.write_str(&quote(&whole.to_string())),
            Self::Float(float) => write!(out, "the float `{float:?}`"),
            Self::Text(text) => out.write_str(&quote(text)),
            Self::Bytes(_) => out.write_str("bytes"),
            Self::Range(_) => out.write_str("a range"),
            Self::List(items) => write!(out, "a list of length {}", items.len()),
            Self::Map(_) => out.write_str("a mapping"),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue)
    }
}

struct AnyValue;

impl<'de> Visitor<'de> for AnyValue {
    type Value = Value;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Value, E> {
        Ok(Value::Bool(truth))
    }

    fn visit_i64<E>(self, whole: i64) -> Result<Value, E> {
        Ok(Value::Whole(whole.into()))
    }

    fn visit_u64<E>(self, whole: u64) -> Result<Value, E> {
        Ok(Value::Whole(whole.into()))
    }

    fn visit_f64<E>(self, float: f64) -> Result<Value, E> {
        Ok(Value::Float(float))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::Text(text.into()))
    }

    fn visit_byte_buf<E>(self, bytes: Vec<u8>) -> Result<Value, E> {
        Ok(Value::Bytes(bytes))
    }

    /// serde has no ranges or big integers, so a `Value` hands each on as a wrapped list of digits.
    fn visit_newtype_struct<D: Deserializer<'de>>(self, digits: D) -> Result<Value, D::Error> {
        let ends = Vec::<String>::deserialize(digits)?;
        let ends = ends.iter().map(|end| end.parse().map_err(serde::de::Error::custom));
        match &ends.collect::<Result<Vec<IBig>, _>>()?[..] {
            [whole] => Ok(Value::Whole(whole.clone())),
            [first, last] => Ok(Value::Range(Box::new(first.clone()..=last.clone()))),
            _ => Err(serde::de::Error::custom("expected an integer or a range")),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let items = std::iter::from_fn(|| items.next_element().transpose());
        items.collect::<Result<_, _>>().map(Value::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let entries = std::iter::from_fn(|| entries.next_entry().transpose());
        entries.collect::<Result<_, _>>().map(Value::Map)
    }
}
