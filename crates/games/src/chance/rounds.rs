//! The number of rounds that a game lasts.

use std::ops::{Add, Div, Mul, Sub};

use dashu_ratio::RBig;
use num_integer::binomial;
use serde::Serialize;

use crate::chance::error::require;
use crate::chance::{ChanceError, Number, Precision};

/// How much of the distribution of the rounds is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoundsOptions {
    /// The distribution is given up to this many rounds, at most 10^6.
    pub rounds: usize,
    /// The highest moment, from 2 to 12.
    pub moments: usize,
    /// The arithmetic.
    pub precision: Precision,
}

impl Default for RoundsOptions {
    fn default() -> Self {
        Self { rounds: 10, moments: 2, precision: Precision::Exact }
    }
}

impl RoundsOptions {
    pub(crate) fn admit(&self) -> Result<(), ChanceError> {
        require(self.rounds <= 1_000_000, "the distribution is given for at most 10^6 rounds")?;
        require((2..=12).contains(&self.moments), "the highest moment is from 2 to 12")
    }
}

/// The distribution and the moments of the number of rounds Y.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Rounds {
    /// The mean of Y.
    pub mean: Number,
    /// Its variance.
    pub variance: Number,
    /// The means of Y, Y^2, ...
    pub moments: Vec<Number>,
    /// The chances that Y is 1, 2, ...
    #[serde(rename = "law")]
    pub distribution: Vec<Number>,
    /// The chance that it is more.
    pub beyond: Number,
}

impl Rounds {
    /// Builds the answer from its parts. There must be at least two moments.
    pub(crate) fn new<T: Scalar>(moments: Vec<T>, distribution: Vec<T>, beyond: T) -> Self {
        let mean = moments[0].clone();
        Self {
            variance: (moments[1].clone() - mean.clone() * mean.clone()).into(),
            mean: mean.into(),
            moments: moments.into_iter().map(Into::into).collect(),
            distribution: distribution.into_iter().map(Into::into).collect(),
            beyond: beyond.into(),
        }
    }
}

/// Big rationals or floats.
pub(crate) trait Scalar:
    Clone
    + From<u32>
    + Into<Number>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
{
    fn of(exact: &RBig) -> Self;
}

impl Scalar for RBig {
    fn of(exact: &Self) -> Self {
        exact.clone()
    }
}

impl Scalar for f64 {
    fn of(exact: &RBig) -> Self {
        exact.to_f64().value()
    }
}

pub(crate) fn total<T: Scalar>(terms: impl IntoIterator<Item = T>) -> T {
    terms.into_iter().fold(0.into(), T::add)
}

/// The mean of (1 + Y)^`power`, from the means of 1, Y, Y^2, ... Any term whose mean is not given
/// is left out.
pub(crate) fn one_round_later<T: Scalar>(moments: &[T], power: usize) -> T {
    let terms = (0..=power as u32).zip(moments);
    total(terms.map(|(i, moment)| T::from(binomial(power as u32, i)) * moment.clone()))
}
