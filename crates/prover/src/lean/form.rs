//! Linear forms, and the regions on which they are compared, as in `Forms.lean`.

use std::array;
use std::ops::{Add, Mul, Sub};

/// A constant, and the coefficients of three variables. In a family they are k and the counters of
/// the drifts, the outermost first. In a cone they are c, b and a.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Form(pub(super) [i128; 4]);

pub(super) const ZERO: Form = constant(0);
pub(super) const ONE: Form = constant(1);

pub(super) const fn constant(number: i128) -> Form {
    Form([number, 0, 0, 0])
}

/// The places of the variables are counted from 1.
pub(super) fn variable(place: usize) -> Form {
    Form(array::from_fn(|other| (other == place).into()))
}

impl Add for Form {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(array::from_fn(|place| self.0[place] + other.0[place]))
    }
}

impl Sub for Form {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|place| self.0[place] - other.0[place]))
    }
}

impl Mul<i128> for Form {
    type Output = Self;
    fn mul(self, factor: i128) -> Self {
        Self(self.0.map(|coefficient| coefficient * factor))
    }
}

impl Form {
    pub(super) fn as_constant(self) -> Option<i128> {
        (self.0[1..] == [0; 3]).then_some(self.0[0])
    }

    /// The form with `value` for the variable at `place`.
    pub(super) fn with(self, place: usize, value: Self) -> Self {
        self + (value - variable(place)) * self.0[place]
    }

    /// Likewise, but the variable is gone, and the later ones move up. `value` has only earlier ones.
    pub(super) fn put(self, place: usize, value: Self) -> Self {
        let Self(mut coefficients) = self.with(place, value);
        coefficients[place..].rotate_left(1);
        Self(coefficients)
    }

    /// The last variable on which the remainder of the form modulo `size` depends, and the modulus of
    /// that variable that would fix it.
    pub(super) fn varying(self, size: i128) -> Option<(usize, i128)> {
        let place = (1..4).rfind(|&place| self.0[place] % size != 0)?;
        Some((place, size / num_integer::gcd(size, self.0[place])))
    }

    fn on(self, corner: [i128; 4]) -> i128 {
        let [c, x, y, z] = self.0;
        c * corner[0] + x * corner[1] + y * corner[2] + z * corner[3]
    }
}

/// A convex set of values of the variables.
#[derive(Clone)]
pub(super) struct Region {
    /// How many variables there are.
    pub(super) variables: usize,
    /// Points, which start with 1, and directions, which start with 0.
    corners: Vec<[i128; 4]>,
    /// The region as Lean knows it.
    pub(super) name: String,
}

impl Region {
    /// For one set.
    pub(super) fn single() -> Self {
        Self { variables: 0, corners: vec![ONE.0], name: "single".into() }
    }

    /// For every k from 0.
    pub(super) fn ray() -> Self {
        Self { variables: 1, corners: vec![ONE.0, variable(1).0], name: "ray".into() }
    }

    /// For the triples between some `edges`.
    pub(super) fn cone(edges: &[[i64; 3]]) -> Self {
        let directions = edges.iter().map(|&[a, b, c]| [0, c, b, a].map(i128::from));
        let name = listed(edges.iter().map(|[a, b, c]| format!("({a}, {b}, {c})")));
        let corners = directions.chain([ONE.0]).collect();
        Self { variables: 3, corners, name: format!("(cone [{name}])") }
    }

    /// The region inside a drift of `count` rounds. At most two variables may be in use.
    pub(super) fn inner(&self, count: Form) -> Self {
        let variables = self.variables + 1;
        let mut corners = Vec::new();
        for &corner in &self.corners {
            let mut last = corner;
            last[variables] = (count - ONE).on(corner);
            corners.extend([corner, last]);
        }
        corners.dedup();
        let name = format!("(Region.inner {} {})", self.written(count), self.name);
        Self { variables, corners, name }
    }

    /// Whether `low <= high` throughout.
    pub(super) fn is_at_most(&self, low: Form, high: Form) -> bool {
        let gap = high - low;
        self.corners.iter().all(|&corner| gap.on(corner) >= 0)
    }

    /// A form for Lean, which lists the last variable first.
    pub(super) fn written(&self, Form(form): Form) -> String {
        let slopes = form[1..=self.variables].iter().skip_while(|&&slope| slope == 0);
        format!("⟨{}, [{}]⟩", form[0], listed(slopes.collect::<Vec<_>>().into_iter().rev()))
    }
}

/// As `2, 5, 7`.
pub(super) fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}
