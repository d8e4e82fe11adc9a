//! The colours of nim-values and outcomes. A losing position is black in every figure.

use sprague_core::Measure;
use sprague_report::figure::{Ink, Key};

const INKS: [Ink; 8] = [
    Ink::Black,
    Ink::Sky,
    Ink::Yellow,
    Ink::Vermilion,
    Ink::Green,
    Ink::Blue,
    Ink::Purple,
    Ink::Orange,
];

pub(super) fn key(measure: Measure, largest: u64) -> Key {
    let name = |value| if value == 0 { "value 0".into() } else { format!("{value}") };
    match measure {
        Measure::Outcome => Key::Classes(vec![
            ("the mover loses (0)".into(), Ink::Black),
            ("the mover wins (1)".into(), Ink::Pale),
        ]),
        Measure::Nim if largest < INKS.len() as u64 => {
            Key::Classes((0..).map(name).zip(INKS).collect())
        }
        Measure::Nim => Key::Ramp {
            name: "value".into(),
            logarithmic: false,
            apart: vec![(0.0, name(0), Ink::Black)],
        },
    }
}

/// The heading of a column of values.
pub(super) fn column(measure: Measure) -> &'static str {
    match measure {
        Measure::Nim => "value",
        Measure::Outcome => "outcome",
    }
}
