//! The game of problem A3 of the 2025 Putnam competition.

use sprague_text::quote;

use super::Walk;
use crate::Game;

/// Why some parameters or a string do not fit the Putnam game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PutnamError {
    /// Strings of length 0.
    #[error("a string has at least one digit")]
    NoDigits,
    /// A base that the digits 0-9 and a-z cannot write.
    #[error("the base is {0}, but must be from 2 to 36")]
    Base(u32),
    /// More than 2^64 strings.
    #[error(
        "there are {base}^{digits} strings, too many to enumerate; in base 3 the graph is built \
         up to 14 digits, and the pairing checked up to 24"
    )]
    TooManyStrings {
        /// The base.
        base: u32,
        /// The length of a string.
        digits: u32,
    },
    /// A text that is not one of the game's strings.
    #[error("{} is not a string of {digits} digits in base {base}", quote(.text))]
    NotAString {
        /// What was typed.
        text: String,
        /// The base.
        base: u32,
        /// The length of a string.
        digits: u32,
    },
}

/// A move adds or subtracts 1 in one digit of a string, and must make a string not seen before.
///
/// A string is identified with the number that it writes in the game's base.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PutnamGame {
    digits: u32,
    base: u32,
    start: u64,
}

impl PutnamGame {
    /// The game on strings of `digits` digits from `0..base`, starting from all zeros. The
    /// competition's base is 3.
    pub fn new(digits: u32, base: u32) -> Result<Self, PutnamError> {
        if digits == 0 {
            return Err(PutnamError::NoDigits);
        }
        if !(2..=36).contains(&base) {
            return Err(PutnamError::Base(base));
        }
        match u64::from(base).checked_pow(digits) {
            Some(_) => Ok(Self { digits, base, start: 0 }),
            None => Err(PutnamError::TooManyStrings { base, digits }),
        }
    }

    /// The same game from another first string, such as `0120`.
    pub fn starting_at(self, string: &str) -> Result<Self, PutnamError> {
        let start = self.parse(string)?;
        Ok(Self { start, ..self })
    }

    /// The length of a string.
    pub fn digits(&self) -> u32 {
        self.digits
    }

    /// How many values a digit has.
    pub fn base(&self) -> u32 {
        self.base
    }

    /// The first string.
    pub fn start(&self) -> u64 {
        self.start
    }

    /// How many strings there are, the start among them.
    pub fn strings(&self) -> u64 {
        u64::from(self.base).pow(self.digits)
    }

    /// Whether this is the game as the competition set it: base 3, from all zeros.
    pub fn is_original(&self) -> bool {
        self.base == 3 && self.start == 0
    }

    /// Reads a string, which must have all its digits.
    pub fn parse(&self, text: &str) -> Result<u64, PutnamError> {
        let Self { digits, base, .. } = *self;
        let text = text.trim();
        let well_formed = text.len() == digits as usize && !text.starts_with('+');
        u64::from_str_radix(text, base)
            .ok()
            .filter(|_| well_formed)
            .ok_or_else(|| PutnamError::NotAString { text: text.into(), base, digits })
    }

    /// The digits of `string`, from the left.
    pub fn digits_of(&self, string: u64) -> impl Iterator<Item = u32> + use<> {
        let base = u64::from(self.base);
        (0..self.digits).rev().map(move |place| (string / base.pow(place) % base) as u32)
    }

    /// Writes a string with all its digits.
    pub fn label(&self, string: u64) -> String {
        self.digits_of(string).filter_map(|digit| char::from_digit(digit, self.base)).collect()
    }

    /// Calls `visit` with each string that differs from `string` by 1 in one digit.
    pub fn neighbours(&self, string: u64, mut visit: impl FnMut(u64)) {
        let base = u64::from(self.base);
        let (mut rest, mut place) = (string, 1);
        for _ in 0..self.digits {
            let digit = rest % base;
            if digit > 0 {
                visit(string - place);
            }
            if digit + 1 < base {
                visit(string + place);
            }
            (rest, place) = (rest / base, place * base);
        }
    }
}

impl Game for PutnamGame {
    type Position = Walk;

    fn options(&self, walk: &Walk, mut visit: impl FnMut(&[Walk])) {
        self.neighbours(walk.token(), |string| {
            if let Some(next) = walk.step(string) {
                visit(&[next]);
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_changes_one_digit_by_one() {
        let game = PutnamGame::new(3, 3).unwrap();
        let mut found = Vec::new();
        game.neighbours(game.parse("012").unwrap(), |next| found.push(game.label(next)));
        assert_eq!(found, ["011", "002", "022", "112"]);
    }

    #[test]
    fn only_whole_strings_are_read() {
        let game = PutnamGame::new(3, 3).unwrap();
        for text in ["12", "0120", "013", "+12", ""] {
            assert!(game.parse(text).is_err(), "{text}");
        }
    }
}
