//! What the colours of a period map mean.

use sprague_report::figure::{Ink, Key};

/// The sums that a period divides, indexed by the bits a+b, a+c, b+c.
const DIVIDED: [&str; 8] =
    ["none", "a+b", "a+c", "a+b a+c", "b+c", "a+b b+c", "a+c b+c", "a+b a+c b+c"];
/// The classes of the map, which differ in lightness too. Few periods divide several sums, and in
/// four colours of their own they could not be found.
pub(super) const SUMS: [(&str, Ink); 5] = [
    ("none", Ink::Black),
    ("a+b", Ink::Sky),
    ("a+c", Ink::Yellow),
    ("b+c", Ink::Vermilion),
    ("several", Ink::Blue),
];
/// Values of a heat map that stand apart from its colour bar.
const UNDECIDED_CELL: f32 = -1.0;
const LONG_CELL: f32 = -2.0;

/// What the colours of a period map show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum MapView {
    /// Which of a+b, a+c and b+c the period divides
    #[default]
    Sums,
    /// The period, as a heat map
    Period,
    /// The preperiod, as a heat map
    Preperiod,
}

/// The index into [`DIVIDED`].
fn sums([a, b, c]: [u64; 3], period: u128) -> usize {
    let bit = |sum: u64| usize::from(u128::from(sum).is_multiple_of(period));
    4 * bit(b + c) + 2 * bit(a + c) + bit(a + b)
}

/// The sums of two moves that the `period` divides, in words.
pub(super) fn divided(set: [u64; 3], period: u128) -> &'static str {
    DIVIDED[sums(set, period)]
}

impl MapView {
    /// The name of the length that it needs of each set.
    pub fn column(self) -> &'static str {
        if self == Self::Preperiod { "preperiod" } else { "period" }
    }

    /// The value in the [`key`](Self::key) of a set with this length, or of an undecided one.
    pub fn cell(self, set: [u64; 3], length: Option<u128>) -> f32 {
        match (self, length) {
            (Self::Sums, None) => SUMS.len() as f32,
            (Self::Sums, Some(period)) => {
                [0.0, 1.0, 2.0, 4.0, 3.0, 4.0, 4.0, 4.0][sums(set, period)]
            }
            (_, None) => UNDECIDED_CELL,
            // The few periods above every sum would leave the rest one shade.
            (Self::Period, Some(period)) if period > 2 * u128::from(set[2]) => LONG_CELL,
            (_, Some(length)) => length as f32,
        }
    }

    /// The meaning of the values of its cells.
    pub fn key(self) -> Key {
        let undecided = (String::from("undecided"), Ink::Grey);
        let apart = match self {
            Self::Sums => {
                let class = |&(sums, ink): &(&str, Ink)| (sums.into(), ink);
                return Key::Classes(SUMS.iter().map(class).chain([undecided]).collect());
            }
            Self::Period => (LONG_CELL, "period above 2c".into(), Ink::Vermilion),
            Self::Preperiod => (0.0, "preperiod 0".into(), Ink::Pale),
        };
        Key::Ramp {
            name: self.column().into(),
            logarithmic: self == Self::Preperiod,
            apart: vec![apart, (UNDECIDED_CELL, undecided.0, undecided.1)],
        }
    }

    /// The start of a figure's title.
    pub(super) fn subject(self) -> &'static str {
        match self {
            Self::Sums => "The sums that the period divides",
            Self::Period => "The period",
            Self::Preperiod => "The preperiod",
        }
    }
}
