//! The requests that the page may make, with the arguments that it may give them.

use std::ops::RangeInclusive;

use serde::Deserialize;
use sprague_text::quote;

use super::answer::{Answer, Form};
use super::{board, tile, turn};
use crate::Host;
use crate::commands::prepare;
use crate::request::{Arguments, Error, Result, Value};

/// Each command with its arguments, besides those of [`CONVENTION`]. The first three commands are
/// the explorer's own.
const PERMITTED: &[(&str, &[&str])] = &[
    ("tile", &["largest", "a", "b", "step", "view", "limit"]),
    ("turn", &["rules", "position"]),
    ("board", &["n", "moves"]),
    ("period", &["rules"]),
    ("losing", &["rules", "heaps"]),
    ("atlas", &["at"]),
    ("prove", &["family", "parameters"]),
    ("putnam", &["n"]),
    ("oeis", &["entry", "count"]),
    ("plot sequence", &["rules", "heaps"]),
    ("plot scatter", &["family", "parameters", "x", "y", "series"]),
    ("plot period-map", &["largest", "view", "x_range", "y_range", "resolution", "limit", "mark"]),
    ("plot putnam", &["n", "view"]),
];
const CONVENTION: [&str; 3] = ["outcome", "misere", "sink"];

/// The largest values of the arguments with which memory grows.
const LARGEST: [(&str, u128); 5] =
    [("heaps", 1_000_000), ("n", 6), ("count", 100), ("resolution", 1024), ("limit", 1 << 30)];

/// What the page asks for: a request, and the form in which it wants the answer.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Order {
    command: String,
    arguments: Value,
    #[serde(default)]
    form: Form,
}

impl Order {
    /// Reads an order, and refuses one that the page has no need of.
    pub(super) fn read(json: &[u8]) -> Result<Self> {
        let order: Self = serde_json::from_slice(json)?;
        let (_, names) = (PERMITTED.iter().find(|(command, _)| *command == order.command))
            .ok_or_else(|| {
                Error::new(format!("the explorer cannot run {}", quote(&order.command)))
            })?;
        for (name, value) in order.entries()? {
            if !names.iter().chain(&CONVENTION).any(|known| known == name) {
                let cause = format!("the explorer does not take {}", quote(name));
                return Err(Error::new(cause).about(name));
            }
            if let Some((_, largest)) = LARGEST.iter().find(|(bounded, _)| bounded == name) {
                let range = value.clone().read::<RangeInclusive<u128>>();
                if range.map_err(|error| error.about(name))?.end() > largest {
                    let cause =
                        format!("the explorer goes up to {largest} here; the command goes further");
                    return Err(Error::new(cause).about(name));
                }
            }
        }
        Ok(order)
    }

    fn entries(&self) -> Result<&[(String, Value)]> {
        match &self.arguments {
            Value::Map(entries) => Ok(entries),
            other => Err(Error::new(format!("the arguments must be an object, not {other}"))),
        }
    }

    /// Does the work.
    pub(super) fn fulfil(self, host: &dyn Host) -> Result<Answer> {
        let arguments: Arguments = self.entries()?.iter().cloned().collect();
        match self.command.as_str() {
            "tile" => Answer::json(&tile::solve(&arguments.read()?, host)?),
            "turn" => Answer::json(&turn::analyse(&arguments.read()?, host)?),
            "board" => Answer::json(&board::replay(&arguments.read()?, host)?),
            command => Answer::of(&prepare(command, arguments)?.reply(host)?, self.form),
        }
    }
}
