//! Named values, from which a request is filled.

use serde::de::{DeserializeOwned, DeserializeSeed, Deserializer, SeqAccess, Visitor};
use sprague_text::quote;

use super::reading::{Mismatch, RANGE};
use super::{Error, Result, Value};

/// The arguments of one request, by name.
///
/// They are flat, as flags and keywords are: an argument in a group of the request is given by its
/// own name, without the group's.
#[derive(Clone, Debug, Default)]
pub struct Arguments(Vec<(String, Value)>);

impl Arguments {
    /// Reads a JSON object. An integer of more than 64 bits must be written as a string.
    pub fn from_json(json: &str) -> Result<Self> {
        match serde_json::from_str(json)? {
            Value::Map(entries) => Ok(entries.into_iter().collect()),
            other => Err(Error::new(format!("the arguments must be an object, not {other}"))),
        }
    }

    /// The names of the arguments.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    /// Removes one argument. If it was not given, the value is [`Value::Null`].
    pub fn take(&mut self, name: &str) -> Value {
        let place = self.names().position(|given| given == name);
        place.map_or(Value::Null, |place| self.0.remove(place).1)
    }

    /// Fills a request, or a group of arguments. An argument that it has no field for is an error.
    pub fn read<R: DeserializeOwned>(mut self) -> Result<R> {
        let request = R::deserialize(Field { arguments: &mut self, name: "" });
        let request = request.map_err(|mismatch| match mismatch.argument {
            Some(name) => Error::from(mismatch).about(name),
            None => mismatch.into(),
        })?;
        match self.names().next() {
            Some(name) => {
                Err(Error::new(format!("{} has no meaning here", quote(name))).about(name))
            }
            None => Ok(request),
        }
    }
}

impl FromIterator<(String, Value)> for Arguments {
    fn from_iter<I: IntoIterator<Item = (String, Value)>>(entries: I) -> Self {
        Self(entries.into_iter().filter(|(_, value)| *value != Value::Null).collect())
    }
}

/// One field of a request: the argument of this name, or a group that takes arguments of its own.
struct Field<'a> {
    arguments: &'a mut Arguments,
    name: &'static str,
}

/// Every field of a struct in turn, whether it was given or not.
struct Fields<'a> {
    arguments: &'a mut Arguments,
    names: std::slice::Iter<'static, &'static str>,
}

impl<'de> SeqAccess<'de> for Fields<'_> {
    type Error = Mismatch;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Mismatch> {
        let Some(&name) = self.names.next() else { return Ok(None) };
        let field = seed.deserialize(Field { arguments: self.arguments, name });
        field.map(Some).map_err(|mut mismatch| {
            mismatch.argument.get_or_insert(name);
            mismatch
        })
    }
}

macro_rules! of_the_value {
    ($($method:ident($($parameter:ident: $type:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $($parameter: $type,)* visitor: V) -> Result<V::Value, Mismatch> {
            self.arguments.take(self.name).$method($($parameter,)* visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for Field<'_> {
    type Error = Mismatch;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        type_name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        if type_name == RANGE {
            return self.arguments.take(self.name).deserialize_struct(type_name, fields, visitor);
        }
        visitor.visit_seq(Fields { arguments: self.arguments, names: fields.iter() })
    }

    of_the_value! {
        deserialize_any() deserialize_bool() deserialize_char() deserialize_f32() deserialize_f64()
        deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64() deserialize_u128()
        deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64() deserialize_i128()
        deserialize_str() deserialize_string() deserialize_bytes() deserialize_byte_buf()
        deserialize_option() deserialize_unit() deserialize_seq() deserialize_map()
        deserialize_identifier() deserialize_ignored_any()
        deserialize_unit_struct(name: &'static str)
        deserialize_newtype_struct(name: &'static str)
        deserialize_tuple(length: usize)
        deserialize_tuple_struct(name: &'static str, length: usize)
        deserialize_enum(name: &'static str, words: &'static [&'static str])
    }
}

#[cfg(test)]
mod tests {
    use std::ops::RangeInclusive;

    use serde::Deserialize;

    use super::*;
    use crate::request::Big;

    #[derive(Debug, Default, Deserialize, PartialEq)]
    struct Group {
        misere: bool,
        limit: Option<u128>,
    }

    #[derive(Debug, Deserialize, PartialEq)]
    enum View {
        PairSums,
    }

    #[derive(Debug, Default, Deserialize, PartialEq)]
    struct Sample {
        n: u32,
        group: Group,
        heaps: Option<RangeInclusive<u64>>,
        r#where: Vec<String>,
        view: Option<View>,
        big: Vec<Big>,
    }

    fn read(json: &str) -> Result<Sample> {
        Arguments::from_json(json)?.read()
    }

    #[test]
    fn groups_are_flat_and_text_spells_numbers() {
        assert_eq!(
            read(r#"{"n": 3, "heaps": null}"#).unwrap(),
            Sample { n: 3, ..Sample::default() }
        );
        let json = r#"{"n": "2^4", "misere": true, "limit": "10^30", "heaps": "0..1e3",
                       "where": "a<b", "view": "PAIRSUMS", "big": [7, "10^50"]}"#;
        let expected = Sample {
            n: 16,
            group: Group { misere: true, limit: Some(10u128.pow(30)) },
            heaps: Some(0..=1000),
            r#where: vec!["a<b".into()],
            view: Some(View::PairSums),
            big: vec![Big(7u8.into()), Big(dashu_int::UBig::from(10u8).pow(50))],
        };
        assert_eq!(read(json).unwrap(), expected);
        assert_eq!(read(r#"{"n": 1, "heaps": [4, 5, 6]}"#).unwrap().heaps, Some(4..=6));
    }

    #[test]
    fn a_refusal_names_its_argument() {
        for (json, argument, cause) in [
            ("{}", "n", "this is needed"),
            (r#"{"n": -1}"#, "n", "negative"),
            (r#"{"n": 4294967296}"#, "n", "too large"),
            (r#"{"n": 1, "n": 2}"#, "n", "no meaning"),
            (r#"{"n": 1, "limit": 100000000000000000000001}"#, "limit", "not the float"),
            (r#"{"n": 1, "misere": 1}"#, "misere", "true or false"),
            (r#"{"n": 1, "heaps": [4, 6]}"#, "heaps", "step 1"),
            (r#"{"n": 1, "view": "map"}"#, "view", "one of PairSums"),
            (r#"{"n": 1, "group": {}}"#, "group", "no meaning"),
        ] {
            let error = read(json).unwrap_err();
            assert_eq!(error.argument(), Some(argument), "{json}");
            assert!(error.to_string().contains(cause), "{json}: {error}");
        }
    }

    #[test]
    fn a_value_passes_through_serde_unchanged() {
        let huge = dashu_int::IBig::from(-7).pow(99);
        let range = Value::Range(Box::new(huge.clone()..=5.into()));
        let list = Value::List(vec![Value::Whole(huge), range, Value::Bytes(vec![255])]);
        let value = Value::Map(vec![("a".into(), list), ("b".into(), Value::Float(0.5))]);
        assert_eq!(value.clone().read::<Value>().unwrap(), value);
    }
}
