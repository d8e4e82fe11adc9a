//! The generating function of the number of turns, for a pile with finitely many sizes.

use dashu_ratio::RBig;
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};
use sprague_algebra::linear::solve;
use sprague_core::{Progress, Refusal};

use super::pile::Pile;
use crate::chance::error::within;
use crate::chance::rounds::total;

/// The sum of P(k turns) x^k, as a ratio of polynomials in lowest terms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GeneratingFunction {
    /// The coefficients of the numerator, starting with the constant term.
    pub numerator: Vec<RBig>,
    /// The coefficients of the denominator, of which the first is 1.
    pub denominator: Vec<RBig>,
}

impl GeneratingFunction {
    pub(super) fn new(pile: &Pile, progress: &dyn Progress) -> Result<Self, Refusal> {
        let sizes = pile.target as usize;
        let series = |turns| {
            Ok::<_, Refusal>([vec![RBig::ZERO], pile.distribution(turns, progress)?].concat())
        };
        if pile.down > 0 {
            let turns = sizes.div_ceil(pile.down as usize);
            within(
                turns as f64,
                5000.0,
                "the race is too long to solve exactly",
                "an exact race may last at most 5000 turns, and floating point goes further",
            )?;
            return Ok(Self { numerator: trimmed(series(turns)?), denominator: vec![RBig::ONE] });
        }
        // Both degrees are at most the number of sizes of the pile, so twice as many terms
        // determine the two polynomials.
        let series = series(2 * sizes)?;
        let vanishes =
            |k: usize| (1..=sizes).map(|j| series[k - j].clone()).chain([-&series[k]]).collect();
        let equations: Vec<_> = (sizes + 1..=2 * sizes).map(vanishes).collect();
        let denominator = trimmed([vec![RBig::ONE], solved(&equations, progress)?].concat());
        let term =
            |k: usize| total(denominator.iter().zip(series[..=k].iter().rev()).map(|(q, r)| q * r));
        Ok(Self { numerator: trimmed((0..=sizes).map(term).collect()), denominator })
    }

    /// The mean and the variance, from the derivatives at x = 1. The function itself is 1 there.
    pub(super) fn mean_and_variance(&self) -> (RBig, RBig) {
        let derivatives = |polynomial: &[RBig]| {
            let weighted = |weight: fn(i64) -> i64| {
                total((0..).zip(polynomial).map(|(k, c)| c * RBig::from(weight(k))))
            };
            [weighted(|_| 1), weighted(|k| k), weighted(|k| k * (k - 1))]
        };
        let ([_, p1, p2], [q0, q1, q2]) =
            (derivatives(&self.numerator), derivatives(&self.denominator));
        let mean = (p1 - &q1) / &q0;
        let falling = (p2 - q2 - RBig::from(2) * &mean * q1) / q0;
        let variance = falling + &mean - &mean * &mean;
        (mean, variance)
    }

    /// The chance that this pile needs no more turns than `other`.
    ///
    /// Let U generate the chances that this pile finishes in the next turn, and V the chances that
    /// the other has not finished yet. The answer is the constant term of U(x) V(1/x). That product
    /// is the sum of a series in x and a series in 1/x, each over one of the two denominators.
    /// Finding them takes a linear system only as large as the degrees of the denominators.
    pub(super) fn chance_to_beat(
        &self,
        other: &Self,
        progress: &dyn Progress,
    ) -> Result<RBig, Refusal> {
        let at = |polynomial: &[RBig], k: isize| {
            usize::try_from(k).ok().and_then(|k| polynomial.get(k)).cloned().unwrap_or_default()
        };
        let u = &self.numerator[1..];
        let (mut unfinished, length) =
            (RBig::ZERO, other.numerator.len().max(other.denominator.len()));
        let v: Vec<_> = (0..length as isize - 1)
            .map(|k| {
                unfinished += at(&other.denominator, k) - at(&other.numerator, k);
                unfinished.clone()
            })
            .collect();
        let product = |power: isize| total((0..).zip(u).map(|(k, c)| c * at(&v, k - power)));
        if self.denominator.len() == 1 && other.denominator.len() == 1 {
            return Ok(product(0));
        }
        let (high, low) = (u.len().max(self.denominator.len()) as isize - 1, length as isize - 1);
        let equation = |power: isize| {
            let in_x = (0..=high).map(|k| at(&other.denominator, k - power));
            let in_inverse = (1..=low).map(|k| at(&self.denominator, k + power));
            in_x.chain(in_inverse).chain([product(power)]).collect()
        };
        let equations: Vec<_> = (-low..=high).map(equation).collect();
        Ok(solved(&equations, progress)?.swap_remove(0))
    }
}

fn solved(equations: &[Vec<RBig>], progress: &dyn Progress) -> Result<Vec<RBig>, Refusal> {
    progress.start(Some(equations.len() as u128), "unknowns");
    Ok(solve(equations, || progress.advance(1))?
        .expect("a pile with finitely many sizes has a rational function"))
}

fn trimmed(mut polynomial: Vec<RBig>) -> Vec<RBig> {
    while polynomial.pop_if(|last| last.is_zero()).is_some() {}
    polynomial
}

impl Serialize for GeneratingFunction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let written =
            |polynomial: &[RBig]| polynomial.iter().map(RBig::to_string).collect::<Vec<_>>();
        let mut fields = serializer.serialize_struct("GeneratingFunction", 2)?;
        fields.serialize_field("numerator", &written(&self.numerator))?;
        fields.serialize_field("denominator", &written(&self.denominator))?;
        fields.end()
    }
}
