//! Pieces of a family with two parameters, and the ways to split one without losing a member.

use std::array;

use crate::fault::require;
use crate::polynomial::{FREE, Polynomial};
use crate::{Fault, Split};

/// The most residues that one split may tell apart.
const LARGEST_MODULUS: u32 = 1 << 12;

/// What takes the place of each free variable.
pub type Substitution = [Polynomial; FREE];

impl Split {
    /// A substitution for each part. Each point (x, y, z) of whole numbers that are not negative
    /// comes from such a point by one of them.
    pub fn parts(self) -> Result<Vec<Substitution>, Fault> {
        let x = Polynomial::variable;
        let with = |changed: usize, value: Polynomial| {
            array::from_fn(|place| if place == changed { value.clone() } else { x(place) })
        };
        Ok(match self {
            Self::Peel(i @ ..FREE) => vec![with(i, Polynomial::default()), with(i, &x(i) + 1)],
            Self::Compare(i @ ..FREE, j @ ..FREE) if i != j => {
                let sum = &x(i) + &x(j);
                vec![with(i, sum.clone()), with(j, &sum + 1)]
            }
            Self::Residues(i @ ..FREE, modulus @ 2..=LARGEST_MODULUS) => {
                let multiple = &x(i) * i64::from(modulus);
                (0..modulus.into()).map(|residue| with(i, &multiple + residue)).collect()
            }
            _ => return Err(Fault::False(format!("{self:?} is no split"))),
        })
    }
}

/// The members (a, c) with c = k P + r, where a, k and r are linear in the free variables.
#[derive(Clone, Debug)]
pub struct Piece {
    /// The first parameter.
    pub a: Polynomial,
    /// The second parameter.
    pub c: Polynomial,
    /// The quotient of c by the divisor, wherever r is below that.
    pub k: Polynomial,
    /// The remainder.
    pub r: Polynomial,
    /// P, which is positive and linear in a.
    pub divisor: Polynomial,
}

impl Piece {
    /// All k and r, with a = `first` + `step` x. The `divisor` is a polynomial in a.
    pub fn whole(first: &Polynomial, step: i64, divisor: &Polynomial) -> Result<Self, Fault> {
        let [x, k, r] = array::from_fn(Polynomial::variable);
        let a = first + &(&x * step);
        let divisor = divisor.composed(std::slice::from_ref(&a));
        require!((&divisor - 1).is_never_negative(), "a divisor is not positive");
        Ok(Self { c: &(&k * &divisor) + &r, a, k, r, divisor })
    }

    /// The part that a substitution gives.
    #[must_use]
    pub fn part(&self, substitution: &Substitution) -> Self {
        let [a, c, k, r, divisor] =
            [&self.a, &self.c, &self.k, &self.r, &self.divisor].map(|x| x.composed(substitution));
        Self { a, c, k, r, divisor }
    }

    /// The values of a, c, k and r. The formulas of a law have them as variables, in this order.
    pub fn values(&self) -> [Polynomial; 4] {
        [&self.a, &self.c, &self.k, &self.r].map(Polynomial::clone)
    }

    /// Whether the piece has only one member.
    pub fn is_single(&self) -> bool {
        self.a.as_constant().is_some() && self.c.as_constant().is_some()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use dashu_int::IBig;

    use super::*;

    #[test]
    fn the_parts_of_a_split_hold_each_point_once() {
        let cube = |side: u8| {
            (0..side).flat_map(move |x| {
                (0..side).flat_map(move |y| (0..side).map(move |z| [x, y, z].map(IBig::from)))
            })
        };
        for split in [
            Split::Peel(0),
            Split::Peel(2),
            Split::Compare(0, 1),
            Split::Compare(2, 0),
            Split::Residues(1, 3),
        ] {
            let parts = split.parts().unwrap();
            let image = |part: &Substitution| -> BTreeSet<_> {
                cube(6).map(|point| part.each_ref().map(|x| x.at(&point))).collect()
            };
            let images: Vec<_> = parts.iter().map(image).collect();
            for point in cube(6) {
                assert_eq!(
                    images.iter().filter(|image| image.contains(&point)).count(),
                    1,
                    "{split:?}"
                );
            }
            assert!(parts.iter().flatten().all(Polynomial::is_never_negative));
        }
        for split in [
            Split::Peel(3),
            Split::Compare(1, 1),
            Split::Compare(0, 3),
            Split::Compare(3, 0),
            Split::Residues(0, 0),
            Split::Residues(3, 2),
        ] {
            assert!(split.parts().is_err());
        }
    }
}
