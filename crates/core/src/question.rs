//! A question: rules, a convention and a measure.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sprague_text::quote;

use crate::{Memory, Rules, RulesError};

/// Why a question has no meaning.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum QuestionError {
    /// A seed that is not a word of zeros and ones.
    #[error("a seed is a word of 0s and 1s, not {}", quote(.0))]
    SeedDigits(String),
    /// A seed that reaches further back than any move.
    #[error("the seed has {bits} bits, but the largest move is only {largest}")]
    SeedTooLong {
        /// The length of the seed.
        bits: usize,
        /// The largest move.
        largest: u64,
    },
    /// A seed with nim-values.
    #[error("a seed defines outcomes only, not nim-values")]
    SeedNeedsOutcomes,
    /// A sink or a seed, for rules that have no largest move.
    #[error(
        "a {0} gives values to the heaps that a move can reach below 0, so it needs a finite subtraction set"
    )]
    NeedsFiniteSet(&'static str),
    /// Rules that do not say which moves a heap has.
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// Heaps that the game does not have, or that pass 10^38.
    #[error("{0}")]
    Heaps(&'static str),
    /// A word that names no convention.
    #[error("{} is not a convention: use normal, misere, sink or seed:BITS", quote(.0))]
    UnknownConvention(String),
    /// A word that names no measure.
    #[error("{} is not a kind of sequence: use nim or outcome", quote(.0))]
    UnknownMeasure(String),
    /// A partizan game, where values must be numbers or must add.
    #[error(
        "the outcomes of a partizan game are letters, which `values`, `losing` and `period` give; they do not add"
    )]
    Partizan,
    /// A game with a pass, beside other heaps.
    #[error(
        "the one pass would be shared by all heaps of a sum, so a game with a pass has one heap"
    )]
    Pass,
}

/// Which sequence of a game is meant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Measure {
    /// Nim-values: the least value that no option has.
    #[default]
    Nim,
    /// Outcomes: 1 if the player to move wins, 0 otherwise.
    Outcome,
}

impl Measure {
    /// `nim` or `outcome`, as saved results spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Nim => "nim",
            Self::Outcome => "outcome",
        }
    }

    /// This measure of a position with the given nim-value.
    pub fn of(self, nim_value: u64) -> u64 {
        match self {
            Self::Nim => nim_value,
            Self::Outcome => nim_value.min(1),
        }
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Measure {
    type Err = QuestionError;

    fn from_str(text: &str) -> Result<Self, QuestionError> {
        match text.trim().to_lowercase().as_str() {
            "nim" | "nim-value" | "nim-values" | "grundy" => Ok(Self::Nim),
            "outcome" | "outcomes" => Ok(Self::Outcome),
            _ => Err(QuestionError::UnknownMeasure(text.into())),
        }
    }
}

/// The outcomes of the heaps below 0, from left to right, ending with heap -1. A 0 is a loss, and
/// the heaps further left are wins.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Seed {
    wins: Vec<bool>,
}

impl Seed {
    /// The seed with these outcomes, `true` for a win.
    pub fn new(wins: impl IntoIterator<Item = bool>) -> Self {
        Self { wins: wins.into_iter().collect() }
    }

    /// The outcomes that were given, ending with heap -1.
    pub fn wins(&self) -> &[bool] {
        &self.wins
    }
}

impl FromStr for Seed {
    type Err = QuestionError;

    fn from_str(text: &str) -> Result<Self, QuestionError> {
        let bits = text.trim();
        if bits.is_empty() || !bits.bytes().all(|bit| matches!(bit, b'0' | b'1')) {
            return Err(QuestionError::SeedDigits(text.into()));
        }
        Ok(Self::new(bits.bytes().map(|bit| bit == b'1')))
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.wins.is_empty() {
            return f.write_str("1");
        }
        self.wins.iter().try_for_each(|&win| f.write_str(if win { "1" } else { "0" }))
    }
}

/// How a game ends. It prints, parses and is saved as `normal`, `misere`, `sink` or `seed:BITS`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Convention {
    /// A player without a move loses.
    #[default]
    Normal,
    /// A player without a move wins. Such a heap has value 1; these values do not add by XOR.
    Misere,
    /// A move may pass below 0, and every heap up to 0 ends the game with value 0.
    Sink,
    /// Every move is legal, and the heaps below 0 have given outcomes.
    Seed(Seed),
}

impl fmt::Display for Convention {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Normal => f.write_str("normal"),
            Self::Misere => f.write_str("misere"),
            Self::Sink => f.write_str("sink"),
            Self::Seed(seed) => write!(f, "seed:{seed}"),
        }
    }
}

impl FromStr for Convention {
    type Err = QuestionError;

    fn from_str(text: &str) -> Result<Self, QuestionError> {
        match text.trim().to_lowercase().as_str() {
            "normal" => Ok(Self::Normal),
            "misere" | "misère" => Ok(Self::Misere),
            "sink" => Ok(Self::Sink),
            other => match other.strip_prefix("seed:") {
                Some(bits) => bits.parse().map(Self::Seed),
                None => Err(QuestionError::UnknownConvention(text.into())),
            },
        }
    }
}

impl From<Convention> for String {
    fn from(convention: Convention) -> Self {
        convention.to_string()
    }
}

impl TryFrom<String> for Convention {
    type Error = QuestionError;

    fn try_from(text: String) -> Result<Self, QuestionError> {
        text.parse()
    }
}

impl Convention {
    /// Checks that this convention defines `measure` for a subtraction set with this largest move.
    pub fn check(&self, measure: Measure, largest: u64) -> Result<(), QuestionError> {
        match self {
            Self::Seed(_) if measure == Measure::Nim => Err(QuestionError::SeedNeedsOutcomes),
            Self::Seed(seed) if seed.wins.len() as u64 > largest => {
                Err(QuestionError::SeedTooLong { bits: seed.wins.len(), largest })
            }
            _ => Ok(()),
        }
    }

    /// The measure under this convention, in words: `nim-values under normal play`.
    pub fn describe(&self, measure: Measure) -> String {
        let values = match (measure, self) {
            (Measure::Outcome, _) => "outcomes",
            (Measure::Nim, Self::Misere) => "misere values",
            (Measure::Nim, _) => "nim-values",
        };
        match self {
            Self::Normal | Self::Misere => format!("{values} under {self} play"),
            Self::Sink => format!("{values} with a sink"),
            Self::Seed(seed) => format!("{values} from the seed {seed}"),
        }
    }
}

/// Which sequence of which game is asked about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    /// The legal moves.
    pub rules: Rules,
    /// How the game ends.
    pub convention: Convention,
    /// Nim-values or outcomes.
    pub measure: Measure,
}

impl Question {
    /// Asks for nim-values under normal play. A partizan game has only outcomes.
    pub fn new(rules: impl Into<Rules>) -> Self {
        Self { rules: rules.into(), convention: Convention::Normal, measure: Measure::Nim }
            .with_measure(Measure::Nim)
    }

    /// Asks for another measure.
    #[must_use]
    pub fn with_measure(self, measure: Measure) -> Self {
        Self { measure: if self.rules.is_partizan() { Measure::Outcome } else { measure }, ..self }
    }

    /// Asks under another convention.
    #[must_use]
    pub fn with_convention(self, convention: Convention) -> Self {
        Self { convention, ..self }
    }

    /// Those of `heaps` that the game has. Heaps go up to 10^38, so that counts never overflow.
    pub fn heaps(
        &self,
        heaps: RangeInclusive<u128>,
    ) -> Result<RangeInclusive<u128>, QuestionError> {
        match heaps.into_inner() {
            (first, last) if first > last => {
                Err(QuestionError::Heaps("the range of heaps is empty"))
            }
            (_, last) if last > 10u128.pow(38) => {
                Err(QuestionError::Heaps("heaps go up to 10^38 here; `play` takes larger ones"))
            }
            (_, last) if last < self.rules.first_heap().into() => {
                Err(QuestionError::Heaps("this game ends at heap 1, so it has no heap 0"))
            }
            (first, last) => Ok(first.max(self.rules.first_heap().into())..=last),
        }
    }

    /// Refuses a partizan game, for a use that needs values that are numbers.
    pub fn check_impartial(&self) -> Result<(), QuestionError> {
        if self.rules.is_partizan() { Err(QuestionError::Partizan) } else { Ok(()) }
    }

    /// Refuses a game whose heap cannot stand in a sum with others.
    pub fn check_adds(&self) -> Result<(), QuestionError> {
        self.check_impartial()?;
        if self.rules.nature().memory == Memory::Pass { Err(QuestionError::Pass) } else { Ok(()) }
    }

    /// Checks that the rules, the convention and the measure go together. Solvers do this first.
    pub fn check(&self) -> Result<(), QuestionError> {
        match (self.rules.largest_move(), &self.convention) {
            (Some(largest), convention) => convention.check(self.measure, largest),
            (None, Convention::Normal | Convention::Misere) => Ok(()),
            (None, Convention::Sink) => Err(QuestionError::NeedsFiniteSet("sink")),
            (None, Convention::Seed(_)) => Err(QuestionError::NeedsFiniteSet("seed")),
        }
    }
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}", self.rules.title(), self.convention.describe(self.measure))
    }
}
