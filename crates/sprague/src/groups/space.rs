//! The arguments that say which sets a sweep is about.

use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::Deserialize;
use serde::de::{self, Deserializer};
use sprague_core::lists::{ListedRules, SetList};
use sprague_core::{Convention, Measure, SubtractionSet};
use sprague_grundy::sweep::{Sample, Space, Sweep};
use sprague_text::{Advice, NumberError, parse_number};

use super::{ConventionArgs, RulesArg};
use crate::Host;
use crate::host::Input;
use crate::request::{
    Error, Given, Result, Value, given, one_of, parsed, refuse_beside, refuse_without,
};

/// A space of sets: all sets of a shape, a family, a list, or one set under every seed.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(next_help_heading = "Sets", about = None, long_about = None))]
pub struct SpaceArgs {
    /// All sets whose largest move is at most N
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = parse_number::<u64>))]
    pub max: Option<u64>,
    /// All sets whose largest move is N, or in A..B
    #[cfg_attr(feature = "cli", arg(long, value_name = "N|A..B", value_parser = sprague_text::parse_range::<u64>))]
    pub largest: Option<RangeInclusive<u64>>,
    /// How many moves those sets have, or `any` [default: 3]
    #[cfg_attr(feature = "cli", arg(long, value_name = "K"))]
    #[serde(deserialize_with = "parsed")]
    pub size: Option<Size>,
    /// Only the symmetric sets: if c is the largest move and s any other, then c - s is a move too
    #[cfg_attr(feature = "cli", arg(long))]
    pub symmetric: bool,
    /// A family of sets with parameters, such as 'n,4n,12n+1,16n+1'
    #[cfg_attr(feature = "cli", arg(long, value_name = "MOVES", allow_hyphen_values = true))]
    pub family: Option<String>,
    /// The values of a parameter, such as n=1..26. Repeat it for each parameter. A range may use
    /// earlier parameters, as in 'a=5..m-1 step 2'
    #[cfg_attr(feature = "cli", arg(long = "for", value_name = "NAME=A..B"))]
    #[serde(deserialize_with = "definitions")]
    pub parameters: Vec<String>,
    /// The sets in a file: one on each line, or a table with a column `set` or columns `s1,s2,...`
    #[cfg_attr(feature = "cli", arg(long = "file", value_name = "FILE"))]
    pub sets: Option<ListedSets>,
    /// The outcomes of one set, with every possible --seed
    #[cfg_attr(feature = "cli", arg(long, value_name = "SET"))]
    pub all_seeds: Option<RulesArg>,
    /// Only N of those sets, drawn at random. A set may be drawn twice
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = parse_number::<u64>))]
    pub sample: Option<u64>,
    /// Choose the random sample; the same number always gives the same sets [default: 0]
    #[cfg_attr(feature = "cli", arg(long, value_name = "S", value_parser = parse_number::<u64>))]
    pub rng: Option<u64>,
}

impl SpaceArgs {
    /// The argument that names the space, if one was given.
    pub fn chosen(&self) -> Result<Option<&'static str>> {
        one_of(given!(self: max, largest, family, sets, all_seeds))
    }

    /// A sweep of these sets that asks only for their periods.
    pub fn sweep(self, asked: &ConventionArgs, host: &dyn Host) -> Result<Sweep> {
        let chosen = self.chosen()?.ok_or_else(no_space)?;
        if !matches!(chosen, "max" | "largest") {
            refuse_beside(chosen, given!(self: size, symmetric))?;
        }
        if self.family.is_none() {
            refuse_without("family", given!(self: parameters))?;
        } else if self.parameters.is_empty() {
            return Err(Error::missing("parameters"));
        }
        if self.sample.is_none() {
            refuse_without("sample", given!(self: rng))?;
        }
        let (convention, measure) = (asked.convention()?, asked.measure());
        let space = if let Some(moves) = self.family {
            Space::Family { moves, parameters: self.parameters }
        } else if let Some(sets) = self.sets {
            sets.read((&convention, measure), host).map_err(|error| error.about(chosen))?
        } else if let Some(set) = self.all_seeds {
            refuse_beside(chosen, given!(asked: misere, sink, seed))?;
            Space::Seeds(finite_set(set, host).map_err(|error| error.about(chosen))?)
        } else {
            let largest = self.largest.unwrap_or(1..=self.max.unwrap_or(0)).into_inner();
            let size = self.size.map_or(Some(3), |size| size.0);
            Space::Sets { size, largest, symmetric: self.symmetric }
        };
        let sample = self.sample.map(|count| Sample { count, rng: self.rng.unwrap_or(0) });
        Ok(Sweep { sample, measure, convention, ..Sweep::new(space) })
    }
}

impl Given for SpaceArgs {
    fn given(&self, _field: &'static str) -> Option<&'static str> {
        given!(self: max, largest, family, sets, all_seeds, size, symmetric, parameters, sample, rng)
            .next()
    }
}

fn no_space() -> Error {
    let start = Advice::new("say which sets are meant, with ");
    let choices = ["max", "largest", "family"].into_iter();
    let choices = choices.fold(start, |advice, name| advice.argument(name).words(", "));
    Error::from(choices.argument("sets").words(" or ").argument("all_seeds")).about("max")
}

fn finite_set(rules: RulesArg, host: &dyn Host) -> Result<SubtractionSet> {
    // The caller knows which of its arguments this is.
    let rules = RulesArg::read(&[rules], host).map_err(|error| Error::from(error.message()))?;
    let refusal = || format!("a sweep takes finite sets of at most 2^22 moves, not `{rules}`");
    rules.as_set().cloned().ok_or_else(|| Error::new(refusal()))
}

/// How many moves the sets have, or `None` for `any` number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size(pub Option<usize>);

impl FromStr for Size {
    type Err = NumberError;

    fn from_str(text: &str) -> Result<Self, NumberError> {
        Ok(Self(if text == "any" { None } else { Some(parse_number(text)?) }))
    }
}

/// Sets in a file, or given one by one.
#[derive(Clone, Debug)]
pub enum ListedSets {
    /// A list or a table.
    File(Input),
    /// The sets themselves.
    Each(Vec<RulesArg>),
}

impl ListedSets {
    fn read(self, asked: (&Convention, Measure), host: &dyn Host) -> Result<Space> {
        let source = match self {
            Self::File(input) => input.open(host)?,
            Self::Each(sets) => {
                let sets = sets.into_iter().map(|set| finite_set(set, host));
                return sets.collect::<Result<_>>().map(Space::Listed);
            }
        };
        Ok(Space::Listed(SetList::read(ListedRules::new(source)?, asked)?))
    }
}

/// The command line gives a path.
impl From<std::ffi::OsString> for ListedSets {
    fn from(path: std::ffi::OsString) -> Self {
        Self::File(path.into())
    }
}

impl<'de> Deserialize<'de> for ListedSets {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let sets = match Value::deserialize(deserializer)? {
            list @ Value::List(_) => list.read().map(Self::Each),
            file => file.read().map(Self::File),
        };
        sets.map_err(de::Error::custom)
    }
}

/// Reads texts such as `n=1..26`, which may also be given as a mapping from the names. A value there
/// is a text, a number, a range, or a list that goes up in equal steps.
pub fn definitions<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    let definition = |(name, value): (String, Value)| {
        let Value::List(_) = value else {
            return Ok(format!("{name}={}", value.read::<String>()?));
        };
        let values: Vec<i128> = value.read()?;
        let step = |pair: &[i128]| pair[1].checked_sub(pair[0]).filter(|&step| step > 0);
        let first_step = values.get(..2).map_or(Some(1), step);
        match (values.first(), values.last(), first_step) {
            (Some(first), Some(last), Some(by))
                if values.windows(2).all(|p| step(p) == Some(by)) =>
            {
                Ok(format!("{name}={first}..{last} step {by}"))
            }
            _ => Err(Error::new(format!("the values of {name} must go up in equal steps"))),
        }
    };
    let texts = match Value::deserialize(deserializer)? {
        Value::Map(entries) => entries.into_iter().map(definition).collect(),
        texts => texts.read(),
    };
    texts.map_err(de::Error::custom)
}
