//! Numbers that are linear in the member k and in the rounds of drifts, and comparing them.

use std::array;
use std::cell::Cell;
use std::ops::{Add, Mul, Sub};
use std::rc::Rc;

use dashu_int::IBig;

/// Drifts may stand inside drifts, but no deeper.
pub(super) const DEEPEST: usize = 2;
/// The members below a threshold are played one by one, so a larger one is of no use.
const LARGEST_THRESHOLD: u32 = 1 << 20;

/// The constant, and then the coefficients of k and of each round.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Linear([IBig; 2 + DEEPEST]);

impl Linear {
    pub(crate) fn in_k(constant: IBig, slope: IBig) -> Self {
        Self([constant, slope, IBig::ZERO, IBig::ZERO])
    }

    /// 1, k, or the round of a drift: those at `place` 0, 1, and from 2 on.
    pub(super) fn unit(place: usize) -> Self {
        Self(array::from_fn(|other| (other == place).into()))
    }

    pub(super) fn constant(&self) -> &IBig {
        &self.0[0]
    }

    pub(super) fn slopes(&self) -> &[IBig] {
        &self.0[1..]
    }

    pub(super) fn as_constant(&self) -> Option<&IBig> {
        self.slopes().iter().all(IBig::is_zero).then(|| self.constant())
    }
}

impl From<u64> for Linear {
    fn from(constant: u64) -> Self {
        Self::in_k(constant.into(), IBig::ZERO)
    }
}

impl Add for &Linear {
    type Output = Linear;

    fn add(self, other: Self) -> Linear {
        Linear(array::from_fn(|place| &self.0[place] + &other.0[place]))
    }
}

impl Sub for &Linear {
    type Output = Linear;

    fn sub(self, other: Self) -> Linear {
        Linear(array::from_fn(|place| &self.0[place] - &other.0[place]))
    }
}

impl Mul<&IBig> for &Linear {
    type Output = Linear;

    fn mul(self, factor: &IBig) -> Linear {
        Linear(array::from_fn(|place| &self.0[place] * factor))
    }
}

/// The values of the variables for which something is claimed: all k from a threshold on, and a
/// range of each round. A comparison that holds only for larger k raises the threshold.
#[derive(Clone, Debug, Default)]
pub(crate) struct Region {
    /// Shared with every region that comes from this one.
    threshold: Rc<Cell<u32>>,
    /// The first and the last value of each round, in terms of the variables before it.
    pub(super) rounds: Vec<[Linear; 2]>,
}

impl Region {
    pub(super) fn threshold(&self) -> u32 {
        self.threshold.get()
    }

    /// The region with one more variable, and that variable.
    pub(super) fn with_round(&self, range: [Linear; 2]) -> (Self, Linear) {
        let mut wider = self.clone();
        wider.rounds.push(range);
        (wider, Linear::unit(2 + self.rounds.len()))
    }

    /// Whether `low <= high` throughout.
    pub(super) fn is_at_most(&self, low: &Linear, high: &Linear) -> bool {
        let mut gap = high - low;
        // The gap is least at one end of each round's range.
        for (depth, [first, last]) in self.rounds.iter().enumerate().rev() {
            let slope = std::mem::take(&mut gap.0[2 + depth]);
            gap = &gap + &(if slope < IBig::ZERO { last } else { first } * &slope);
        }
        let [constant, slope, ..] = gap.0;
        if slope <= IBig::ZERO || constant >= IBig::ZERO {
            return slope >= IBig::ZERO && constant >= IBig::ZERO;
        }
        match u32::try_from((&slope - 1 - constant) / slope) {
            Ok(from @ ..=LARGEST_THRESHOLD) => {
                self.threshold.set(self.threshold().max(from));
                true
            }
            _ => false,
        }
    }

    /// Whether `low < high` throughout.
    pub(super) fn is_below(&self, low: &Linear, high: &Linear) -> bool {
        self.is_at_most(&(low + &Linear::from(1)), high)
    }
}
