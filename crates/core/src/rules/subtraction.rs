//! Finite subtraction sets.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sprague_text::{NumberError, parse_range, quote};

use crate::Game;

/// Why some moves are not a subtraction set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetError {
    /// No moves.
    #[error("the set is empty; a game needs at least one move")]
    Empty,
    /// A move that takes nothing.
    #[error("0 is not a move; a move takes at least one counter")]
    Zero,
    /// A move above 2^64 - 1.
    #[error("the move {} is too large; the largest is {}", quote(.0), u64::MAX)]
    TooLarge(String),
    /// More than [`SubtractionSet::MOST_MOVES`].
    #[error("the set has more than {} moves", SubtractionSet::MOST_MOVES)]
    TooMany,
    /// Brackets that do not enclose the whole set as a pair.
    #[error("the brackets in {} do not enclose one set", quote(.0))]
    Brackets(String),
    /// Quotes around something other than one move, as a spreadsheet puts around `1,500`.
    #[error("the quotes in {} do not enclose single moves; write \"1,500\" as 1500", quote(.0))]
    Quotes(String),
    /// A separator that may stand between thousands or between moves.
    #[error("{} seems to have a thousands separator; write 1024 or 1_024", quote(.0))]
    Thousands(String),
    /// A move that is not a positive whole number.
    #[error("the move {0}")]
    Move(NumberError),
    /// A range of moves that is malformed.
    #[error(transparent)]
    Range(NumberError),
}

/// A finite, non-empty set of positive moves.
///
/// It parses from `2,5,7`, `2 5 7`, `{2, 5, 7}`, `S(2,5,7)`, `[7;5;2]` or `1..4,9`, and from the
/// ways in which Python, R and LaTeX write a set. Order and repeats do not matter.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Vec<u64>", try_from = "Vec<u64>")]
pub struct SubtractionSet {
    moves: Vec<u64>,
}

impl SubtractionSet {
    /// The most moves that a set may have.
    pub const MOST_MOVES: usize = 1 << 22;

    /// The set of these moves, in any order.
    pub fn new(moves: impl IntoIterator<Item = u64>) -> Result<Self, SetError> {
        let mut moves: Vec<_> = moves.into_iter().take(Self::MOST_MOVES + 1).collect();
        if moves.len() > Self::MOST_MOVES {
            return Err(SetError::TooMany);
        }
        moves.sort_unstable();
        moves.dedup();
        match moves.first() {
            None => Err(SetError::Empty),
            Some(0) => Err(SetError::Zero),
            Some(_) => Ok(Self { moves }),
        }
    }

    /// The moves in ascending order.
    pub fn moves(&self) -> &[u64] {
        &self.moves
    }

    /// The smallest move.
    pub fn smallest(&self) -> u64 {
        self.moves[0]
    }

    /// The largest move.
    pub fn largest(&self) -> u64 {
        self.moves[self.moves.len() - 1]
    }

    /// The moves separated by spaces, as a table's `set` column has them.
    pub fn spaced(&self) -> String {
        self.moves.iter().map(u64::to_string).collect::<Vec<_>>().join(" ")
    }
}

impl Game for SubtractionSet {
    type Position = u64;

    fn options(&self, &heap: &u64, mut visit: impl FnMut(&[u64])) {
        for &taken in self.moves.iter().take_while(|&&taken| taken <= heap) {
            visit(&[heap - taken]);
        }
    }
}

impl FromStr for SubtractionSet {
    type Err = SetError;

    fn from_str(text: &str) -> Result<Self, SetError> {
        let plain = without_latex(text);
        let inner = without_brackets(&plain).ok_or_else(|| SetError::Brackets(text.into()))?;
        if has_thousands(inner) {
            return Err(SetError::Thousands(text.into()));
        }
        // Spaces separate moves, except around the `..` of a range.
        let inner = inner.split("..").map(str::trim).collect::<Vec<_>>().join("..");
        let words = inner.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
        let ranges = words.filter(|word| !word.is_empty()).map(|word| {
            let word =
                word.strip_prefix('"').and_then(|word| word.strip_suffix('"')).unwrap_or(word);
            if word.contains('"') {
                return Err(SetError::Quotes(text.into()));
            }
            parse_range::<u64>(word).map_err(|error| match error {
                NumberError::TooLarge(number) => SetError::TooLarge(number),
                NumberError::Backwards(_) | NumberError::OpenEnded(_) => SetError::Range(error),
                _ => SetError::Move(error),
            })
        });
        Self::new(ranges.collect::<Result<Vec<_>, _>>()?.into_iter().flatten())
    }
}

/// Whether some digits look like the thousands of the number before them: three that start with 0,
/// or three after a space of the kind that typesetters put there.
fn has_thousands(text: &str) -> bool {
    let pieces = text.split_inclusive(|c: char| !c.is_ascii_digit());
    pieces.clone().zip(pieces.skip(1)).any(|(before, piece)| {
        let digits = piece.trim_end_matches(|c: char| !c.is_ascii_digit());
        let marks: &[char] = if digits.starts_with('0') { &[',', ' '] } else { &[] };
        before.starts_with(|c: char| c.is_ascii_digit())
            && digits.len() == 3
            && (before.ends_with(marks) || before.ends_with(['\u{a0}', '\u{2009}', '\u{202f}']))
    })
}

fn without_latex(text: &str) -> String {
    const MARKUP: [(&str, &str); 8] = [
        ("$", ""),
        ("\\left", ""),
        ("\\right", ""),
        ("\\{", "{"),
        ("\\}", "}"),
        ("\\,", " "),
        ("\\;", " "),
        ("\\ ", " "),
    ];
    if !text.contains(['$', '\\']) {
        return text.into();
    }
    MARKUP.iter().fold(text.into(), |text, (markup, plain)| text.replace(markup, plain))
}

/// Peels off wrappers such as `S = {...}` and `frozenset({...})`.
fn without_brackets(text: &str) -> Option<&str> {
    const NAMES: [&str; 8] = ["", "S", "s", "c", "set", "frozenset", "List", "array"];
    let text = text.trim().trim_end_matches([',', ';']);
    // Quotes within belong to single moves, and then so do those at the ends.
    let unquoted = text.trim_matches(['"', '\'']);
    let mut text = if unquoted.contains('"') { text } else { unquoted };
    if let Some(("S" | "s", set)) = text.split_once('=').map(|(name, set)| (name.trim(), set)) {
        text = set;
    }
    while let Some(open) = text.find(['{', '[', '(']) {
        let close = match text.as_bytes()[open] {
            b'{' => '}',
            b'[' => ']',
            _ => ')',
        };
        NAMES.contains(&text[..open].trim()).then_some(())?;
        text = text[open + 1..].trim_end().strip_suffix(close)?;
    }
    (!text.contains(['}', ']', ')'])).then_some(text)
}

/// Prints `{2, 5, 7}`, with five or more consecutive moves as a range.
impl fmt::Display for SubtractionSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = Vec::new();
        for run in self.moves.chunk_by(|low, high| low + 1 == *high) {
            match run {
                [first, _, _, _, .., last] => parts.push(format!("{first}..{last}")),
                _ => parts.extend(run.iter().map(u64::to_string)),
            }
        }
        write!(f, "{{{}}}", parts.join(", "))
    }
}

/// Writes `2,5,7`, as part of a longer spelling.
pub(super) fn write_bare(set: &SubtractionSet, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_str(&set.to_string().replace(['{', ' ', '}'], ""))
}

impl From<SubtractionSet> for Vec<u64> {
    fn from(set: SubtractionSet) -> Self {
        set.moves
    }
}

impl TryFrom<Vec<u64>> for SubtractionSet {
    type Error = SetError;

    fn try_from(moves: Vec<u64>) -> Result<Self, SetError> {
        Self::new(moves)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_same_set() {
        for text in [
            "2,5,7",
            "2 5 7",
            "{2, 5, 7}",
            "S(2,5,7)",
            "[7;5;2]",
            "7,2,5,2",
            r#""2","5","7""#,
            "(2.0, 5.0, 7.0),",
            "frozenset({2, 5, 7})",
            "$S = \\left\\{2,\\,5,\\,7\\right\\}$",
        ] {
            assert_eq!(text.parse::<SubtractionSet>().unwrap().moves(), [2, 5, 7], "{text}");
        }
    }

    #[test]
    fn sets_print_as_they_parse() {
        for (text, printed) in [("1 .. 4,9", "{1, 2, 3, 4, 9}"), ("1e3,1..5", "{1..5, 1000}")] {
            let set: SubtractionSet = text.parse().unwrap();
            assert_eq!(set.to_string(), printed);
            assert_eq!(printed.parse(), Ok(set));
        }
    }

    #[test]
    fn errors_name_their_cause() {
        for (text, message) in [
            ("0,2", "0 is not a move; a move takes at least one counter"),
            ("{}", "the set is empty; a game needs at least one move"),
            ("2,-3", "the move `-3` is negative"),
            ("2,x", "the move `x` is not a whole number"),
            ("2,2^64", "the move `2^64` is too large; the largest is 18446744073709551615"),
            ("1..1e18", "the set has more than 4194304 moves"),
            ("7,1,024", "`7,1,024` seems to have a thousands separator; write 1024 or 1_024"),
            (
                r#"3,"1,500""#,
                r#"the quotes in `3,"1,500"` do not enclose single moves; write "1,500" as 1500"#,
            ),
            ("4..1", "the range `4..1` ends before it starts"),
            ("{1,2},{3}", "the brackets in `{1,2},{3}` do not enclose one set"),
        ] {
            assert_eq!(text.parse::<SubtractionSet>().unwrap_err().to_string(), message);
        }
    }
}
