//! Patterns of take-and-break codes, such as `0.xxx`.

use sprague_core::Rules;
use sprague_text::quote;

use crate::sweep::SweepError;
use crate::sweep::error::invalid;

const MOST_CODES: u64 = 1 << 20;

/// A code in which `x` stands for any octal digit, and `h` for any hexadecimal one.
#[derive(Clone, Debug)]
pub(in crate::sweep) struct Pattern {
    /// The letters that each place may hold.
    places: Vec<Vec<char>>,
    length: u64,
}

impl Pattern {
    /// The normal form of a pattern, by which a run folder recognises it.
    pub(super) fn normalised(text: &str) -> String {
        let text = text.trim().trim_start_matches("code:").replace(['·', '⋅', '•'], ".");
        let text = text.to_uppercase().replace('X', "x").replace('H', "h");
        if text.starts_with('.') { format!("0{text}") } else { text }
    }

    pub(super) fn new(normalised: &str) -> Result<Self, SweepError> {
        let point = normalised.find('.').unwrap_or(0);
        let letters = |(place, letter): (usize, char)| match (letter, place < point) {
            // A move that takes nothing must split.
            ('x', true) => "04".chars().collect(),
            ('h', true) => "048C".chars().collect(),
            ('x', false) => ('0'..='7').collect(),
            ('h', false) => ('0'..='9').chain('A'..='F').collect(),
            _ => vec![letter],
        };
        let places: Vec<Vec<_>> = normalised.char_indices().map(letters).collect();
        let length = places.iter().fold(1u64, |all, place| all.saturating_mul(place.len() as u64));
        if length > MOST_CODES {
            return invalid(format!("{} has more than 2^20 codes", quote(normalised)));
        }
        let pattern = Self { places, length };
        // The last code allows the most, so it is a game if any is.
        match pattern.spelled(length - 1).parse::<Rules>() {
            Ok(_) => Ok(pattern),
            Err(error) => {
                invalid(format!("{} is no pattern such as 0.xxx: {error}", quote(normalised)))
            }
        }
    }

    /// How many codes it has.
    pub(super) fn length(&self) -> u64 {
        self.length
    }

    /// The game with this `index` in the order of the digits, unless its code is no game, as `0.00`.
    pub(in crate::sweep) fn game(&self, index: u64) -> Option<Rules> {
        self.spelled(index).parse().ok()
    }

    fn spelled(&self, index: u64) -> String {
        let mut weight = self.length;
        let letters = self.places.iter().map(|place| {
            weight /= place.len() as u64;
            place[(index / weight) as usize % place.len()]
        });
        "code:".chars().chain(letters).collect()
    }
}
