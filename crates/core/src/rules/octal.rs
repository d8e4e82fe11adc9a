//! Games in which a move may split a heap: octal games and Grundy's game.

use std::fmt;
use std::str::FromStr;

use sprague_text::quote;

use super::RulesError;
use super::ruleset::{Memory, Nature, Prefix, Repeat, Ruleset};
use crate::Game;

/// An octal game, such as `0.77` or `4.3`, or Grundy's game.
///
/// Digit k after the point is about taking k counters: its bit 1 allows leaving nothing, bit 2 one
/// heap, and bit 4 two heaps. A 4 before the point allows splitting without taking.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Octal {
    /// From the digit before the point to the last that is not 0.
    digits: Vec<u8>,
    equal_parts: bool,
}

impl Octal {
    /// The most digits after the point.
    pub const MOST_DIGITS: usize = 255;

    /// Grundy's game: split a heap into two unequal ones.
    pub fn grundy() -> Self {
        Self { digits: vec![4], equal_parts: false }
    }

    /// The most counters that a move takes.
    pub fn most_taken(&self) -> usize {
        self.digits.len() - 1
    }

    /// The numbers of counters that a move may take if it leaves `heaps` non-empty heaps.
    pub fn takes_leaving(&self, heaps: u32) -> impl Iterator<Item = usize> {
        (0..self.digits.len())
            .filter(move |&taken| self.digits[taken].unbounded_shr(heaps) & 1 == 1)
    }

    /// Whether the two parts of a split may be equal, as in every game but Grundy's.
    pub fn allows_equal_parts(&self) -> bool {
        self.equal_parts
    }
}

impl FromStr for Octal {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let fault =
            |cause: &str| RulesError::Octal(format!("{} is no octal code: {cause}", quote(text)));
        let Some((whole @ ("" | "0" | "4"), fraction)) = text.trim().split_once('.') else {
            return Err(fault("a code starts with `0.` or `4.`"));
        };
        if !fraction.bytes().all(|digit| matches!(digit, b'0'..=b'7')) {
            return Err(fault("its digits run from 0 to 7"));
        }
        let fraction = fraction.trim_end_matches('0').bytes().map(|digit| digit - b'0');
        let digits: Vec<_> =
            [if whole == "4" { 4 } else { 0 }].into_iter().chain(fraction).collect();
        match digits.len() - 1 {
            0 if whole != "4" => Err(fault("it allows no move")),
            ..=Self::MOST_DIGITS => Ok(Self { digits, equal_parts: true }),
            _ => Err(fault("it has more than 255 digits")),
        }
    }
}

impl Ruleset for Octal {
    const PREFIXES: &'static [Prefix] = &[];

    fn title(&self) -> String {
        if self.equal_parts {
            format!("Octal game {}", self.to_string().trim_start_matches("octal:"))
        } else {
            "Grundy's game".into()
        }
    }

    fn nature(&self) -> Nature {
        let splits = self.takes_leaving(2).next().is_some();
        Nature {
            first_heap: 0,
            most_parts: if splits { 2 } else { 1 },
            options_degree: splits.into(),
            memory: Memory::Nothing,
            repeat: if self.equal_parts {
                Repeat::GuySmith(self.most_taken())
            } else {
                Repeat::Nothing("Guy and Smith's proof does not cover splits that must be unequal")
            },
            may_rise: false,
        }
    }
}

impl Game for Octal {
    type Position = u64;

    fn options(&self, &heap: &u64, mut visit: impl FnMut(&[u64])) {
        for (taken, digit) in (0..=heap).zip(&self.digits) {
            let rest = heap - taken;
            if digit & 1 != 0 && rest == 0 {
                visit(&[]);
            }
            if digit & 2 != 0 && rest > 0 {
                visit(&[rest]);
            }
            if digit & 4 != 0 {
                let smaller = (1..=rest / 2).filter(|&part| self.equal_parts || 2 * part != rest);
                smaller.for_each(|part| visit(&[part, rest - part]));
            }
        }
    }
}

impl fmt::Display for Octal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.digits[..] {
            _ if !self.equal_parts => f.write_str("grundy"),
            // A table would read `4.0` as the move 4.
            [4] => f.write_str("octal:4.0"),
            _ => {
                write!(f, "{}.", self.digits[0])?;
                self.digits[1..].iter().try_for_each(|digit| write!(f, "{digit}"))
            }
        }
    }
}
