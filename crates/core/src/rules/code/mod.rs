//! Take-and-break codes with hexadecimal digits, repeating digits or marks.

mod digit;

use std::fmt;

pub use digit::Digit;
use sprague_text::quote;

use super::ruleset::{Memory, Nature, Prefix, Repeat, Ruleset};
use super::set_spelling::parse_finite;
use super::{Octal, Rules, RulesError};
use crate::Game;

/// Winning Ways raises the point.
const POINTS: [&str; 5] = [".", "·", "⋅", "•", "\\cdot"];

/// A game such as `0.3F`, `4.[3]` or `0.{2+}!`. Codes that are octal parse to an [`Octal`].
///
/// Digit j is about taking j counters, and its bit 2^i allows leaving i heaps. Braces list numbers
/// of heaps instead. The digits in square brackets repeat for ever. After a digit, `!` wants the
/// heaps all different, `=` all equal, and `?` not all equal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code {
    /// From the digit before the point on.
    opening: Vec<Digit>,
    repeating: Vec<Digit>,
}

impl Code {
    /// The digits from the one before the point on, and then those that repeat for ever.
    pub fn digits(&self) -> [&[Digit]; 2] {
        [&self.opening, &self.repeating]
    }

    /// Whether `text` has the form of a code and is no move, as `7.0` and `0.3E2` are. The one
    /// exception is 4 with a point and only zeros after it, which is always the octal game.
    pub(super) fn is_meant_by(text: &str) -> bool {
        let Some((whole, fraction)) = split_at_point(text) else { return false };
        let is_digits = |text: &str| {
            text.chars().all(|letter| letter.is_ascii_hexdigit() || "[]{,+}!=?*".contains(letter))
        };
        // `1,2.0` and `{1,2.0}` are sets.
        let is_one_digit =
            !whole.contains([',', '[', '{']) || whole.ends_with(['}', '!', '=', '?']);
        let is_spaced = text.contains('.') && text.contains(' ');
        let is_number = text.trim_end_matches('0') != "4." && parse_finite(text).is_ok();
        let is_float = text.contains('.')
            && !matches!(whole, "" | "0" | "4")
            && whole.bytes().all(|digit| digit.is_ascii_digit())
            && !fraction.contains(|digit| digit != '0');
        is_digits(whole)
            && is_digits(fraction)
            && is_one_digit
            && !is_spaced
            && !is_number
            && !is_float
    }

    /// Refuses a text that reads both as a code and as a move, such as `8.0` or `0.3E2`.
    pub(super) fn refuse_if_doubtful(text: &str) -> Result<(), RulesError> {
        match Self::read(text).ok().and_then(|_| parse_finite(text).ok()) {
            Some(set) => Err(RulesError::Octal(format!(
                "{} may be a code or a move; write code:{text} or {set}",
                quote(text)
            ))),
            None => Ok(()),
        }
    }

    pub(super) fn parse(text: &str) -> Result<Rules, RulesError> {
        let code = Self::read(text)
            .map_err(|cause| RulesError::Octal(format!("{} is no code: {cause}", quote(text))))?;
        Ok(match code.spelled().as_str() {
            "4!.0" => Rules::Octal(Octal::grundy()),
            spelled => spelled.parse().map_or(Rules::Code(code), Rules::Octal),
        })
    }

    fn read(text: &str) -> Result<Self, &'static str> {
        let digits = |mut text: &str| {
            std::iter::from_fn(|| (!text.is_empty()).then(|| Digit::read(&mut text)))
                .collect::<Result<Vec<_>, _>>()
        };
        let (whole, fraction) = split_at_point(text).ok_or("it has no point")?;
        let mut opening = digits(if whole.is_empty() { "0" } else { whole })?;
        if opening.len() > 1 || opening[0].allows(0) || opening[0].allows(1) {
            return Err(
                "a code starts with `0.`, `4.`, `8.` or `C.`, since a move that takes nothing must split",
            );
        }
        let (once, repeated) = match fraction.split_once('[') {
            Some((once, rest)) => (
                once,
                rest.strip_suffix(']').ok_or("repeating digits must come last, as in 0.1[37]")?,
            ),
            None => (fraction, ""),
        };
        opening.extend(digits(once)?);
        let (mut repeating, zero) = (digits(repeated)?, Digit::default());
        if repeating.iter().all(|digit| *digit == zero) {
            repeating.clear();
            while opening.pop_if(|digit| *digit == zero).is_some() {}
        }
        match (opening.len() + repeating.len()).checked_sub(1) {
            None => Err("it allows no move"),
            Some(..=Octal::MOST_DIGITS) => Ok(Self { opening, repeating }),
            Some(_) => Err("it has more than 255 digits"),
        }
    }

    fn spelled(&self) -> String {
        let joined = |digits: &[Digit]| digits.iter().map(Digit::to_string).collect::<String>();
        let fraction = match (joined(&self.opening[1..]), joined(&self.repeating)) {
            (once, repeated) if !repeated.is_empty() => format!("{once}[{repeated}]"),
            (once, _) if once.is_empty() => "0".into(),
            (once, _) => once,
        };
        format!("{}.{fraction}", self.opening[0])
    }
}

fn split_at_point(text: &str) -> Option<(&str, &str)> {
    let (whole, fraction) =
        POINTS.iter().find_map(|point| text.trim_matches('$').split_once(point))?;
    Some((whole.trim_end(), fraction.trim_start()))
}

impl Ruleset for Code {
    const PREFIXES: &'static [Prefix] = &[("code", Self::parse), ("octal", Self::parse)];

    fn title(&self) -> String {
        format!("Take-and-break game {}", self.spelled())
    }

    fn nature(&self) -> Nature {
        let digits = self.opening.iter().chain(&self.repeating);
        let most_parts = digits.clone().map(|digit| digit.most_parts()).fold(1, u64::max);
        let repeat = if !self.repeating.is_empty() {
            Repeat::Nothing(
                "with repeating digits moves reach back without bound, so a repeat proves nothing",
            )
        } else if !digits.clone().all(|digit| digit.is_unmarked()) {
            Repeat::Nothing(
                "Guy and Smith's proof does not cover heaps that must be equal or unequal",
            )
        } else if most_parts == u64::MAX {
            Repeat::Nothing("Guy and Smith's proof needs a bound on the heaps that a move leaves")
        } else {
            Repeat::GuySmith(self.opening.len() - 1)
        };
        let degrees = (self.opening.iter().map(|digit| digit.options_degree()))
            .chain(self.repeating.iter().map(|digit| digit.options_degree().saturating_add(1)));
        Nature {
            first_heap: 0,
            most_parts,
            options_degree: degrees.fold(0, u32::max),
            memory: Memory::Nothing,
            repeat,
            may_rise: true,
        }
    }
}

impl Game for Code {
    type Position = u64;

    fn options(&self, &heap: &u64, mut visit: impl FnMut(&[u64])) {
        let digits = self.opening.iter().chain(self.repeating.iter().cycle());
        (0..=heap).zip(digits).for_each(|(taken, digit)| digit.options(heap - taken, &mut visit));
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spelled = self.spelled();
        write!(f, "{}{spelled}", if Self::is_meant_by(&spelled) { "" } else { "code:" })
    }
}
