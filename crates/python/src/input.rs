//! Python's values as the library's. Wherever the command takes text, that text will do too.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context as _, Result, anyhow, bail, ensure};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyByteArray, PyBytes, PyDict, PyRange, PyString};
use sprague::core::{Rules, SubtractionSet};
use sprague::text::{Source, parse_integer, parse_range, quote};

use crate::numbers::whole_of;

/// An endless generator must end in an error.
const MOST_ITEMS: usize = 1 << 27;

/// What an argument can be read as.
pub(crate) trait Input: Sized {
    fn read(value: &Bound<PyAny>) -> Result<Self>;
}

pub(crate) fn expected(what: &str, value: &Bound<PyAny>) -> anyhow::Error {
    let shown = value.repr().map_or_else(|_| String::new(), |shown| shown.to_string());
    anyhow!("expected {what}, not {}", quote(&shown))
}

/// The value, if it is a `str`.
pub(crate) fn text(value: &Bound<PyAny>) -> Option<String> {
    Some(value.cast::<PyString>().ok()?.to_string_lossy().into())
}

/// At most so many items of anything that lists them. The letters of a text are none.
pub(crate) fn items<T>(
    value: &Bound<PyAny>,
    most: usize,
    read: impl Fn(&Bound<PyAny>) -> Result<T>,
) -> Result<Vec<T>> {
    let is_no_list = value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyBytes>()
        || value.is_instance_of::<PyByteArray>()
        || value.is_instance_of::<PyDict>();
    let listed = value.try_iter().ok().filter(|_| !is_no_list);
    let mut items = Vec::new();
    for item in listed.ok_or_else(|| expected("a list", value))? {
        ensure!(items.len() < most, "this list may have at most {most} items");
        value.py().check_signals()?;
        items.push(read(&item?)?);
    }
    Ok(items)
}

impl<T: Input> Input for Vec<T> {
    fn read(value: &Bound<PyAny>) -> Result<Self> {
        items(value, MOST_ITEMS, T::read)
    }
}

impl<T: Input> Input for [T; 2] {
    fn read(value: &Bound<PyAny>) -> Result<Self> {
        items(value, 3, T::read)?.try_into().map_err(|_| expected("a pair", value))
    }
}

/// A list, or its one item.
pub(crate) struct Several<T>(pub(crate) Vec<T>);

impl<T: Input> Input for Several<T> {
    fn read(value: &Bound<PyAny>) -> Result<Self> {
        let is_one = value.is_instance_of::<PyString>() || value.try_iter().is_err();
        Ok(Self(if is_one { vec![T::read(value)?] } else { Vec::read(value)? }))
    }
}

impl Input for IBig {
    /// Takes all that has `__index__`, as the integers of numpy and Sage do. A float may have been
    /// rounded, and so is refused.
    fn read(value: &Bound<PyAny>) -> Result<Self> {
        match text(value) {
            Some(text) => Ok(parse_integer(&text)?),
            None if value.is_instance_of::<PyBool>() => Err(expected("an integer", value)),
            None => whole_of(value).map_err(|_| expected("an integer", value)),
        }
    }
}

fn narrowed<T: TryFrom<IBig>>(whole: &IBig) -> Result<T> {
    let cause = if *whole < IBig::ZERO { "negative, or too small" } else { "too large" };
    T::try_from(whole.clone()).map_err(|_| anyhow!("{} is {cause}", quote(&whole.to_string())))
}

macro_rules! whole_inputs {
    ($($whole:ty),*) => {$(
        impl Input for $whole {
            fn read(value: &Bound<PyAny>) -> Result<Self> {
                narrowed(&IBig::read(value)?)
            }
        }
    )*};
}
whole_inputs!(u32, u64, u128, usize, i64, UBig);

/// One number, or a range of them, which may hold one number too.
pub(crate) enum Span<T> {
    One(T),
    Range(RangeInclusive<T>),
}

impl<T: TryFrom<IBig>> Input for Span<T> {
    fn read(value: &Bound<PyAny>) -> Result<Self> {
        let (first, last) = if let Some(text) = text(value).filter(|text| text.contains("..")) {
            let (first, last) = parse_range::<UBig>(&text)?.into_inner();
            (first.into(), last.into())
        } else if let Some([first, end, step]) = range(value)? {
            ensure!(step.is_one() && first < end, "a range must have the step 1, and not be empty");
            (first, end - 1)
        } else {
            // Sage's `srange` and `[1..9]` are lists.
            let Several(listed) = Several::<IBig>::read(value)?;
            if value.try_iter().is_err() || value.is_instance_of::<PyString>() {
                return Ok(Self::One(narrowed(&listed[0])?));
            }
            match &listed[..] {
                [first, ..] if listed.windows(2).all(|pair| &pair[0] + 1 == pair[1]) => {
                    (first.clone(), first + listed.len() - 1)
                }
                _ => return Err(expected("a range", value)),
            }
        };
        Ok(Self::Range(narrowed(&first)?..=narrowed(&last)?))
    }
}

impl<T: TryFrom<IBig> + Clone> Input for RangeInclusive<T> {
    fn read(value: &Bound<PyAny>) -> Result<Self> {
        Ok(match Span::<T>::read(value)? {
            Span::One(only) => only.clone()..=only,
            Span::Range(range) => range,
        })
    }
}

/// The start, the stop and the step, if the value is a `range`.
pub(crate) fn range(value: &Bound<PyAny>) -> Result<Option<[IBig; 3]>> {
    if !value.is_instance_of::<PyRange>() {
        return Ok(None);
    }
    let part = |name| IBig::read(&value.getattr(name)?);
    Ok(Some([part("start")?, part("stop")?, part("step")?]))
}

impl Input for RBig {
    fn read(value: &Bound<PyAny>) -> Result<Self> {
        let fraction = || value.str().ok()?.to_string().parse().ok();
        IBig::read(value)
            .map(Self::from)
            .or_else(|_| fraction().ok_or_else(|| expected("a rational", value)))
    }
}

macro_rules! plain_inputs {
    ($($plain:ty: $what:literal),*) => {$(
        impl Input for $plain {
            fn read(value: &Bound<PyAny>) -> Result<Self> {
                value.extract().map_err(|_| expected($what, value))
            }
        }
    )*};
}
plain_inputs!(bool: "True or False", f64: "a number", String: "text", PathBuf: "a path");

impl Input for Rules {
    fn read(value: &Bound<PyAny>) -> Result<Self> {
        if let Some(text) = text(value) {
            return Ok(Self::parse_with(&text, |path| Source::open(path))?);
        }
        match range(value)? {
            // An interval is kept as its ends, however long it is.
            Some([first, end, step]) if step.is_one() && first < end => {
                Ok(format!("{first}..{}", end - 1).parse()?)
            }
            _ => {
                let moves = items(value, SubtractionSet::MOST_MOVES, u64::read);
                Ok(SubtractionSet::new(moves?)?.into())
            }
        }
    }
}

impl Input for SubtractionSet {
    fn read(value: &Bound<PyAny>) -> Result<Self> {
        Rules::read(value)?.as_set().cloned().context("this must be a finite set of moves")
    }
}

/// What a text spells.
pub(crate) fn parsed<T>(value: &Bound<PyAny>) -> Result<T>
where
    T: std::str::FromStr<Err: std::fmt::Display>,
{
    String::read(value)?.parse().map_err(|cause| anyhow!("{cause}"))
}

/// One of the words that the command takes for a `T`.
pub(crate) fn choice<T: clap::ValueEnum>(value: &Bound<PyAny>) -> Result<T> {
    if let Ok(chosen) = T::from_str(&String::read(value)?.replace('_', "-"), true) {
        return Ok(chosen);
    }
    let words = T::value_variants().iter().filter_map(T::to_possible_value);
    let words: Vec<_> = words.map(|word| word.get_name().to_owned()).collect();
    bail!(expected(&format!("one of {}", words.join(", ")), value))
}
