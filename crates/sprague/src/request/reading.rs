//! Reading a [`Value`] as the type of a request's field.
//!
//! Wherever the command line takes text, that text will do here too: `"10^12"` is an integer, and
//! `"0..99"` a range. One item will do for a list.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use dashu_int::{IBig, UBig};
use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, Deserialize, Deserializer, IntoDeserializer, Visitor};
use sprague_text::{NumberError, parse_integer, parse_number, parse_range, quote};

use super::Value;

/// The name under which serde asks for a [`RangeInclusive`].
pub(super) const RANGE: &str = "RangeInclusive";

/// The longest range that is written out as a list.
const LONGEST_LISTED_RANGE: usize = 1 << 24;

/// Why a value does not have the type that was asked for.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct Mismatch {
    cause: String,
    pub(super) argument: Option<&'static str>,
}

impl de::Error for Mismatch {
    fn custom<T: Display>(cause: T) -> Self {
        Self { cause: cause.to_string(), argument: None }
    }

    fn unknown_variant(word: &str, words: &'static [&'static str]) -> Self {
        Self::custom(format!("expected one of {}, not {}", words.join(", "), quote(word)))
    }
}

type Result<T, E = Mismatch> = std::result::Result<T, E>;

fn mismatch(cause: impl Display) -> Mismatch {
    de::Error::custom(cause)
}

/// Reads a field of the type `Option<T>` from its text, for `#[serde(deserialize_with = "parsed")]`.
pub fn parsed<'de, T: FromStr<Err: Display>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    let text = Option::<String>::deserialize(deserializer)?;
    text.map(|text| text.parse().map_err(de::Error::custom)).transpose()
}

/// An argument that is a whole number of any size, such as `10^100`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Big(pub UBig);

impl FromStr for Big {
    type Err = NumberError;

    fn from_str(text: &str) -> Result<Self, NumberError> {
        parse_number(text).map(Self)
    }
}

impl<'de> Deserialize<'de> for Big {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Value::deserialize(deserializer)?.narrowed().map(Self).map_err(de::Error::custom)
    }
}

/// An argument for which the number `5` and the range `5..5` mean different things.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Span<T> {
    /// One number.
    One(T),
    /// A range, with both of its ends.
    Range(RangeInclusive<T>),
}

impl<T: TryFrom<UBig> + PartialOrd> FromStr for Span<T> {
    type Err = NumberError;

    fn from_str(text: &str) -> Result<Self, NumberError> {
        if text.contains("..") {
            parse_range(text).map(Self::Range)
        } else {
            parse_number(text).map(Self::One)
        }
    }
}

impl<'de, T: de::DeserializeOwned> Deserialize<'de> for Span<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let span = match Value::deserialize(deserializer)? {
            Value::Text(text) if text.contains("..") => Value::Text(text).read().map(Self::Range),
            range @ (Value::Range(_) | Value::List(_)) => range.read().map(Self::Range),
            one => one.read().map(Self::One),
        };
        span.map_err(de::Error::custom)
    }
}

impl Value {
    fn expected(&self, what: &str) -> Mismatch {
        match self {
            Self::Null => mismatch("this is needed"),
            _ => mismatch(format!("expected {what}, not {self}")),
        }
    }

    fn narrowed<T: TryFrom<IBig>>(self) -> Result<T> {
        let whole: IBig = match self {
            Self::Whole(whole) => whole,
            Self::Text(text) => parse_integer(&text).map_err(mismatch)?,
            _ => return Err(self.expected("an integer")),
        };
        let cause = if whole < IBig::ZERO { "negative, or too small" } else { "too large" };
        T::try_from(whole.clone())
            .map_err(|_| mismatch(format!("{} is {cause}", Self::Whole(whole))))
    }

    /// The ends of a range. It may be given as one number, or as a list, as Sage's `[1..9]` is.
    fn ends(self) -> Result<RangeInclusive<IBig>> {
        match self {
            Self::Range(range) => Ok(*range),
            Self::Text(text) => {
                let (first, last) = parse_range::<UBig>(&text).map_err(mismatch)?.into_inner();
                Ok(first.into()..=last.into())
            }
            Self::Whole(only) => Ok(only.clone()..=only),
            Self::List(items) => {
                let items = items.into_iter().map(Self::narrowed).collect::<Result<Vec<IBig>>>()?;
                let is_consecutive = items.windows(2).all(|pair| &pair[0] + 1 == pair[1]);
                match (items.first(), items.last()) {
                    (Some(first), Some(last)) if is_consecutive => Ok(first.clone()..=last.clone()),
                    _ => Err(mismatch("a range must have the step 1, and not be empty")),
                }
            }
            _ => Err(self.expected("a range")),
        }
    }

    fn items(self) -> Result<Vec<Self>> {
        match self {
            Self::Null => Ok(Vec::new()),
            Self::List(items) => Ok(items),
            Self::Range(range) => match usize::try_from(range.end() - range.start()) {
                Ok(last) if last < LONGEST_LISTED_RANGE => {
                    Ok((0..=last).map(|step| Self::Whole(range.start() + step)).collect())
                }
                _ => Err(mismatch("a range that stands for a list has at most 2^24 numbers")),
            },
            only => Ok(vec![only]),
        }
    }
}

impl IntoDeserializer<'_, Mismatch> for Value {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! integers {
    ($($method:ident $visit:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            visitor.$visit(self.narrowed()?)
        }
    )*};
}

impl<'de> Deserializer<'de> for Value {
    type Error = Mismatch;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self {
            Self::Null => visitor.visit_unit(),
            Self::Bool(truth) => visitor.visit_bool(truth),
            Self::Whole(whole) => match (u64::try_from(&whole), i64::try_from(&whole)) {
                (Ok(small), _) => visitor.visit_u64(small),
                (_, Ok(small)) => visitor.visit_i64(small),
                _ => visitor.visit_newtype_struct(Self::List(vec![Self::Whole(whole)])),
            },
            Self::Float(float) => visitor.visit_f64(float),
            Self::Text(text) => visitor.visit_string(text),
            Self::Bytes(bytes) => visitor.visit_byte_buf(bytes),
            Self::Range(range) => {
                let ends = <[IBig; 2]>::from(range.into_inner()).map(Self::Whole);
                visitor.visit_newtype_struct(Self::List(ends.into()))
            }
            Self::List(items) => SeqDeserializer::new(items.into_iter()).deserialize_any(visitor),
            Self::Map(entries) => {
                MapDeserializer::new(entries.into_iter()).deserialize_any(visitor)
            }
        }
    }

    integers! {
        deserialize_u8 visit_u8 deserialize_u16 visit_u16 deserialize_u32 visit_u32
        deserialize_u64 visit_u64 deserialize_u128 visit_u128
        deserialize_i8 visit_i8 deserialize_i16 visit_i16 deserialize_i32 visit_i32
        deserialize_i64 visit_i64 deserialize_i128 visit_i128
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self {
            Self::Null => visitor.visit_bool(false),
            Self::Bool(truth) => visitor.visit_bool(truth),
            _ => Err(self.expected("true or false")),
        }
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let number = match &self {
            Self::Float(float) => Some(*float),
            Self::Whole(whole) => Some(whole.to_f64().value()),
            Self::Text(text) => {
                let ratio = || Some(text.parse::<dashu_ratio::RBig>().ok()?.to_f64().value());
                text.parse().ok().or_else(ratio)
            }
            _ => None,
        };
        visitor.visit_f64(number.ok_or_else(|| self.expected("a number"))?)
    }

    /// A number stands for the text that it prints as.
    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_string(match self {
            Self::Text(text) => text,
            Self::Whole(whole) => whole.to_string(),
            Self::Float(float) => format!("{float:?}"),
            Self::Range(range) => format!("{}..{}", range.start(), range.end()),
            _ => return Err(self.expected("text")),
        })
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_string(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self == Self::Null { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        Self::List(self.items()?).deserialize_any(visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        let refusal = self.expected(&format!("a list of length {length}"));
        match self.items()? {
            items if items.len() == length => Self::List(items).deserialize_any(visitor),
            _ => Err(refusal),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        _fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        if name != RANGE {
            return self.deserialize_any(visitor);
        }
        let ends = <[IBig; 2]>::from(self.ends()?.into_inner()).map(Self::Whole);
        Self::List(ends.into()).deserialize_any(visitor)
    }

    /// A choice is its word on the command line, in either case, and with `_` or `-`.
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _name: &'static str,
        words: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let Self::Text(text) = &self else {
            return Err(self.expected(&format!("one of {}", words.join(", "))));
        };
        let plain = |word: &str| word.replace('_', "-").to_lowercase();
        let word = words.iter().find(|word| plain(word) == plain(text));
        visitor.visit_enum(word.copied().unwrap_or(text).into_deserializer())
    }

    serde::forward_to_deserialize_any! {
        f32 char bytes byte_buf unit unit_struct tuple_struct map identifier ignored_any
    }
}
