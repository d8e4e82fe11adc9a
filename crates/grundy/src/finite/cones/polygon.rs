//! A convex cone of triples, which is a polygon in the triangle of the ratios (a/c, b/c).

use std::cmp::Ordering;
use std::ops::{Add, Sub};

use smallvec::{SmallVec, smallvec};

/// The linear form i a + j b + k c, as its coefficients. If they are at most 2^20, no product in
/// this file passes 63 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Form(pub [i32; 3]);

impl Add for Form {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] + other.0[i]))
    }
}

impl Sub for Form {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] - other.0[i]))
    }
}

impl Form {
    #[inline]
    pub(super) fn at(self, [a, b, c]: [i64; 3]) -> i64 {
        let [i, j, k] = self.0.map(i64::from);
        i * a + j * b + k * c
    }

    /// The line on which both forms are 0.
    fn meet(self, other: Self) -> [i64; 3] {
        let [x, y] = [self.0.map(i64::from), other.0.map(i64::from)];
        [x[1] * y[2] - x[2] * y[1], x[2] * y[0] - x[0] * y[2], x[0] * y[1] - x[1] * y[0]]
    }
}

/// A polygon of triples. Each side is a form, and the polygon holds the triples at which none of
/// them is negative.
#[derive(Clone, Debug)]
pub struct Polygon {
    /// The sides, anticlockwise.
    pub sides: SmallVec<[Form; 6]>,
    /// Corner i is where side i starts.
    pub corners: SmallVec<[[i64; 3]; 6]>,
}

impl Polygon {
    /// The triangle of all triples, 0 <= a <= b <= c.
    pub fn all_triples() -> Self {
        Self::with_sides(smallvec![Form([1, 0, 0]), Form([-1, 1, 0]), Form([0, -1, 1])])
    }

    fn with_sides(sides: SmallVec<[Form; 6]>) -> Self {
        let before = sides.iter().cycle().skip(sides.len() - 1);
        Self { corners: before.zip(&sides).map(|(x, &y)| x.meet(y)).collect(), sides }
    }

    /// The sign of `form` inside the polygon, or `None` if it takes both signs there.
    #[inline]
    pub(super) fn sign(&self, form: Form) -> Option<Ordering> {
        let (mut above, mut below) = (false, false);
        for &corner in &self.corners {
            let value = form.at(corner);
            (above, below) = (above | (value > 0), below | (value < 0));
        }
        (!(above && below)).then(|| above.cmp(&below))
    }

    /// The parts where `form`, which has both signs, is positive and where it is negative.
    pub(super) fn split(&self, form: Form) -> [Self; 2] {
        [form, Form::default() - form].map(|form| {
            let count = self.sides.len();
            let is_inside = |corner: usize| form.at(self.corners[corner % count]) > 0;
            let mut sides = SmallVec::new();
            for (place, &side) in self.sides.iter().enumerate() {
                if is_inside(place) || is_inside(place + 1) {
                    sides.push(side);
                }
                if is_inside(place) && !is_inside(place + 1) {
                    sides.push(form);
                }
            }
            Self::with_sides(sides)
        })
    }

    /// Whether the triple lies inside, or on a side.
    pub fn contains(&self, set: [u64; 3]) -> bool {
        self.sides.iter().all(|side| {
            side.0.iter().zip(set).map(|(&i, s)| i128::from(i) * i128::from(s)).sum::<i128>() >= 0
        })
    }

    /// The corners as (a/c, b/c).
    pub(super) fn ratios(&self) -> impl Iterator<Item = [f64; 2]> {
        self.corners.iter().map(|&[a, b, c]| [a as f64 / c as f64, b as f64 / c as f64])
    }

    /// About what share of all triples it holds. This only steers the search.
    pub fn share(&self) -> f64 {
        let ratios: SmallVec<[_; 6]> = self.ratios().collect();
        let [x, y] = ratios[0];
        (ratios[1..].array_windows())
            .map(|[p, q]| (p[0] - x) * (q[1] - y) - (p[1] - y) * (q[0] - x))
            .sum()
    }
}
