//! JSON with exact integers.

use std::fmt::Display;
use std::io::{self, Write};

use serde::ser::{Error, Serialize, Serializer};
use serde_json::value::RawValue;

/// Writes `value` as one line of JSON.
pub fn write_json(value: &impl Serialize, mut out: impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut out, value)?;
    writeln!(out)
}

/// An integer of any size, which goes into JSON as a number with all its digits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exact<T>(pub T);

impl<T: Display> Serialize for Exact<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RawValue::from_string(self.0.to_string()).map_err(S::Error::custom)?.serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn large_integers_keep_every_digit() {
        let mut json = Vec::new();
        write_json(&[Exact(dashu_int::UBig::from(10u8).pow(50) + 1u8)], &mut json).unwrap();
        assert_eq!(String::from_utf8(json).unwrap(), format!("[1{}1]\n", "0".repeat(49)));
    }
}
