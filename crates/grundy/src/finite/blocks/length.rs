//! The numbers in which heaps are counted: plain ones, and those that are linear in a parameter.
//!
//! The engine is written once for both. Whatever it relies on goes through [`Length::compare`] or
//! [`Length::modulo`]. So a computation with linear lengths also finds the values of the parameter
//! for which it is valid.

use std::cmp::Ordering;
use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{Add, Sub};

use num_integer::Integer;

pub(crate) trait Length:
    Copy + Debug + PartialEq + Add<Output = Self> + Sub<Output = Self>
{
    /// For which values of the parameter all comparisons so far come out the same.
    type Validity: Default;

    fn constant(heaps: i128) -> Self;

    /// The value where the parameter is 0. It may guide a choice, but proves nothing.
    fn sample(self) -> i128;

    fn times(self, factor: i128) -> Self;

    fn compare(self, other: Self, validity: &mut Self::Validity) -> Ordering;

    /// The remainder of a length that is not negative.
    fn modulo(self, period: Self, validity: &mut Self::Validity) -> Self;

    /// The least common multiple of two samples, unless it is above `most`.
    fn common_period(self, other: Self, most: i128) -> Option<Self> {
        let (this, other) = (self.sample(), other.sample());
        let factor = if this == other { 1 } else { other / this.gcd(&other) };
        (this.checked_mul(factor)? <= most).then(|| self.times(factor))
    }
}

/// A plain integer: `i64`, which is quicker and is used where no position can outgrow it, or
/// `i128`.
pub(crate) trait Plain: Length<Validity = ()> + Ord + Hash {}

macro_rules! plain {
    ($integer:ty) => {
        impl Plain for $integer {}

        #[allow(
            clippy::cast_lossless,
            clippy::unnecessary_cast,
            reason = "one of the types is i128"
        )]
        impl Length for $integer {
            type Validity = ();

            fn constant(heaps: i128) -> Self {
                heaps as Self
            }

            fn sample(self) -> i128 {
                self as i128
            }

            fn times(self, factor: i128) -> Self {
                self * factor as Self
            }

            fn compare(self, other: Self, (): &mut ()) -> Ordering {
                self.cmp(&other)
            }

            fn modulo(self, period: Self, (): &mut ()) -> Self {
                if self < period { self } else { self % period }
            }
        }
    };
}
plain!(i64);
plain!(i128);

/// `base + slope * j`, for the rounds j = 0, 1, ... of a drift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Linear {
    pub(super) base: i128,
    pub(super) slope: i128,
}

/// The rounds for which a computation with [`Linear`] lengths is valid.
#[derive(Debug)]
pub(crate) struct Rounds {
    /// It is valid from round 0 to this one.
    pub(super) last: i128,
    /// If this many rounds were treated as one, each repeat would end at the same place in its word
    /// in every round.
    pub(super) in_phase: i128,
}

impl Default for Rounds {
    fn default() -> Self {
        Self { last: i128::MAX, in_phase: 1 }
    }
}

impl Linear {
    pub(super) fn at(self, round: i128) -> i128 {
        self.base + self.slope * round
    }
}

impl Add for Linear {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { base: self.base + other.base, slope: self.slope + other.slope }
    }
}

impl Sub for Linear {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { base: self.base - other.base, slope: self.slope - other.slope }
    }
}

impl Length for Linear {
    type Validity = Rounds;

    fn constant(heaps: i128) -> Self {
        Self { base: heaps, slope: 0 }
    }

    fn sample(self) -> i128 {
        self.base
    }

    fn times(self, factor: i128) -> Self {
        Self { base: self.base * factor, slope: self.slope * factor }
    }

    #[inline]
    fn compare(self, other: Self, rounds: &mut Rounds) -> Ordering {
        let Self { base: gap, slope } = self - other;
        // The comparison keeps its result for as long as the gap keeps its sign. If the slope
        // shrinks the gap, that lasts until the gap is closed. A gap of 0 lasts past round 0 only
        // if the slope is 0.
        if slope != 0 && gap.signum() != slope.signum() {
            rounds.last = rounds.last.min((gap.abs() - 1).max(0) / slope.abs());
        }
        gap.cmp(&0)
    }

    fn modulo(self, period: Self, rounds: &mut Rounds) -> Self {
        if period.slope == 0 {
            let excess = self.slope % period.base;
            if excess == 0 {
                return Self::constant(self.base % period.base);
            }
            let turn = period.base / period.base.gcd(&excess);
            rounds.in_phase = rounds.in_phase.saturating_mul(turn / turn.gcd(&rounds.in_phase));
        }
        // Otherwise the remainder is linear only for as long as the quotient stays the same.
        let rest = self - period.times(self.base / period.base);
        rest.compare(Self::constant(-1), rounds);
        rest.compare(period, rounds);
        rest
    }
}
