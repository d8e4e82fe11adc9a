//! The sequences whose linear complexity can be asked for: typed, in a file, or of a game.

use std::ops::RangeInclusive;
use std::str::FromStr;

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use serde::de::{self, Deserialize, Deserializer};
use sprague_core::{Periodicity, Progress, Question};
use sprague_grundy::{SolveError, Solver};
use sprague_report::counted;
use sprague_text::{NumberError, ReadError, Source, parse_integer, parse_number, read_terms};

use crate::request::{Error, Value};

/// No field takes more terms.
const MOST_TERMS: u128 = 1 << 26;

/// The terms of a finite word, or of one period of an infinite sequence.
#[derive(Clone, Debug)]
pub struct Word {
    pub(super) terms: Letters,
    pub(super) extent: Extent,
    pub(super) title: String,
    pub(super) question: Option<Question>,
}

#[derive(Clone, Debug)]
pub(super) enum Letters {
    Small(Vec<u32>),
    Fractions(Vec<RBig>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Extent {
    Word,
    Period,
    /// Enough first terms of an infinite sequence to decide its recurrence.
    Whole,
}

impl Letters {
    pub(super) fn len(&self) -> usize {
        match self {
            Self::Small(terms) => terms.len(),
            Self::Fractions(terms) => terms.len(),
        }
    }

    fn digits(text: &str) -> Option<Self> {
        text.chars().map(|digit| digit.to_digit(10)).collect::<Option<_>>().map(Self::Small)
    }
}

fn parse_fraction(text: &str) -> Result<RBig, NumberError> {
    let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
    match (parse_integer::<IBig>(numerator)?, parse_number::<UBig>(denominator)?) {
        (_, denominator) if denominator.is_zero() => Err(NumberError::NotWhole(text.into())),
        (numerator, denominator) => Ok(RBig::from_parts(numerator, denominator)),
    }
}

impl Word {
    fn new(terms: Letters, title: &str) -> Self {
        Self {
            title: format!("{title} of {}", counted(terms.len(), "term")),
            terms,
            extent: Extent::Word,
            question: None,
        }
    }

    /// Reads digits, one a term, such as `0110`; or separated numbers, such as `0, -1, 1/2`.
    fn parse(text: &str) -> Result<Self, NumberError> {
        let text = text.trim().trim_matches(['[', ']', '{', '}', '(', ')']);
        let words = text.split([',', ';', ' ']).filter(|word| !word.is_empty());
        let terms = match Letters::digits(text) {
            Some(digits) => digits,
            None => Letters::Fractions(words.map(parse_fraction).collect::<Result<_, _>>()?),
        };
        if terms.len() == 0 {
            return Err(NumberError::NotWhole(text.into()));
        }
        Ok(Self::new(terms, "Word"))
    }

    /// Reads a b-file, a table with a column `value`, a list of numbers, or a string of digits. A
    /// string of bits may be broken into lines of 16 or more.
    pub fn read(source: Source) -> Result<Self, ReadError> {
        let title = format!("{}, a word", source.name());
        let is_bits = |text: &str| text.bytes().all(|digit| matches!(digit, b'0' | b'1'));
        let texts = read_terms(source, |text| {
            if is_bits(text) {
                Ok(text.into())
            } else {
                parse_fraction(text).map(|_| Box::<str>::from(text))
            }
        })?;
        let is_string = texts.len() == 1
            || (texts.iter().all(|text| is_bits(text))
                && (texts[0].len() >= 16 || texts.iter().all(|text| text.len() == 1)));
        let terms = match is_string.then(|| Letters::digits(&texts.concat())).flatten() {
            Some(digits) => digits,
            None => Letters::Fractions(
                (texts.iter().map(|text| parse_fraction(text)).collect::<Result<_, _>>())
                    .map_err(|cause| ReadError::new(&title, None, cause))?,
            ),
        };
        Ok(Self::new(terms, &title))
    }

    /// The same terms, as one period of an infinite sequence.
    pub(super) fn repeated(self) -> Self {
        Self { extent: Extent::Period, title: format!("{}, repeated for ever", self.title), ..self }
    }

    /// The values of some heaps of a game.
    pub(super) fn of_heaps(
        solver: &mut Solver,
        question: &Question,
        heaps: RangeInclusive<u128>,
        progress: &dyn Progress,
    ) -> Result<Self, SolveError> {
        question.check_impartial()?;
        let (first, last) = question.heaps(heaps)?.into_inner();
        if last - first >= MOST_TERMS {
            let cause =
                format!("this takes {} terms; no field takes more than 2^26", last - first + 1);
            return Err(SolveError::TooLarge(cause));
        }
        let sequence = solver.sequence(question, first..=last, progress)?;
        let mut values = Vec::new();
        values.try_reserve_exact((last - first + 1) as usize)?;
        for value in sequence.values(first..=last) {
            let too_large = |_| SolveError::TooLarge("these nim-values pass 2^32".into());
            values.push(u32::try_from(value).map_err(too_large)?);
        }
        let title = format!("{question}, heaps {first}..{last}");
        Ok(Self {
            terms: Letters::Small(values),
            extent: Extent::Word,
            title,
            question: Some(question.clone()),
        })
    }

    /// The whole infinite sequence of a game, or with `settled` that after its preperiod. `None` if
    /// its period is undecided.
    pub(super) fn of_game(
        solver: &mut Solver,
        question: &Question,
        settled: bool,
        progress: &dyn Progress,
    ) -> Result<Option<Self>, SolveError> {
        question.check_impartial()?;
        let Some(cycle) = solver.period(question, progress)?.proved() else { return Ok(None) };
        let Periodicity { preperiod, period } = cycle;
        let rises =
            solver.sequence_with_period(question, 0..=0, Some(cycle), progress)?.saltus() > 0;
        let first = if settled { preperiod } else { 0 };
        // The complexity is at most the number of terms before the first repeat, plus one for a saltus.
        let (extent, terms) = match preperiod - first {
            0 if !rises => (Extent::Period, period),
            opening => (
                Extent::Whole,
                opening.saturating_add(period + u128::from(rises)).saturating_mul(2),
            ),
        };
        let word =
            Self::of_heaps(solver, question, first..=first.saturating_add(terms - 1), progress)?;
        Ok(Some(Self { extent, title: format!("{question}, all heaps from {first} on"), ..word }))
    }
}

impl FromStr for Word {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::parse(text).map_err(|cause| format!("the term {cause}"))
    }
}

/// A word is a text, or a list of whole numbers and fractions.
impl<'de> Deserialize<'de> for Word {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let term = |term| match term {
            Value::Whole(whole) => Ok(whole.into()),
            Value::Bool(truth) => Ok(u8::from(truth).into()),
            Value::Text(text) => Ok(parse_fraction(&text)?),
            other => Err(Error::new(format!("expected an integer or a fraction, not {other}"))),
        };
        let terms = match Value::deserialize(deserializer)? {
            Value::Text(text) => return text.parse().map_err(de::Error::custom),
            list => list.read::<Vec<Value>>(),
        };
        let terms =
            terms.and_then(|terms| terms.into_iter().map(term).collect::<Result<Vec<_>, _>>());
        match terms.map_err(de::Error::custom)? {
            terms if terms.is_empty() => Err(de::Error::custom("there are no terms")),
            terms => Ok(Self::new(Letters::Fractions(terms), "Word")),
        }
    }
}
