//! Finite commutative monoids with a losing part, whose elements are classes of sums of heaps.

use fixedbitset::FixedBitSet;

/// An element of a `Monoid`. The class 0 is the identity, the class of the empty sum.
pub type Class = u16;

/// The most classes of a quotient, or of a candidate for one. Its table of products then takes 32 MB.
pub(super) const MOST_CLASSES: usize = 4096;

/// A sum of heaps, with the largest first. Sums are compared as vectors, and in that order every
/// move leads to a smaller sum.
pub(super) type Sum = Vec<u32>;

/// The classes are numbered in the order of their least sums.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Monoid {
    /// The least sum of each class but the identity. It is given as a smaller class, and a heap to
    /// add to the least sum of that class.
    origins: Vec<(Class, u32)>,
    products: Vec<Vec<Class>>,
    /// For each class x, the classes z for which xz loses.
    losing_with: Vec<FixedBitSet>,
}

impl Monoid {
    /// The quotient of a game without moves. Its one class wins, as the empty sum does.
    pub(super) fn trivial() -> Self {
        Self::new(Vec::new(), &[false], |class, _| class)
    }

    /// Builds the monoid from `plus_heap`, which gives the class that results from adding one of
    /// the heaps of the `origins` to a class.
    pub(super) fn new(
        origins: Vec<(Class, u32)>,
        loses: &[bool],
        plus_heap: impl Fn(Class, u32) -> Class,
    ) -> Self {
        let mut products = vec![(0..loses.len() as Class).collect::<Vec<_>>()];
        for &(smaller, heap) in &origins {
            let row = products[usize::from(smaller)].iter().map(|&x| plus_heap(x, heap)).collect();
            products.push(row);
        }
        let losing_with = |row: &Vec<Class>| {
            let mut partners = FixedBitSet::with_capacity(row.len());
            partners.extend((0..row.len()).filter(|&z| loses[usize::from(row[z])]));
            partners
        };
        Self { origins, losing_with: products.iter().map(losing_with).collect(), products }
    }

    pub(super) fn order(&self) -> usize {
        self.products.len()
    }

    pub(super) fn classes(&self) -> std::ops::Range<Class> {
        0..self.order() as Class
    }

    /// The product of `x` with each class.
    pub(super) fn row(&self, x: Class) -> &[Class] {
        &self.products[usize::from(x)]
    }

    pub(super) fn product(&self, x: Class, y: Class) -> Class {
        self.row(x)[usize::from(y)]
    }

    /// The classes z for which the product of `x` and z loses.
    pub(super) fn losing_with(&self, x: Class) -> &FixedBitSet {
        &self.losing_with[usize::from(x)]
    }

    pub(super) fn loses(&self, x: Class) -> bool {
        self.losing_with(x).contains(0)
    }

    pub(super) fn least_sum(&self, x: Class) -> Sum {
        let origin = |x: Class| Some(self.origins[usize::from(x.checked_sub(1)?)]);
        let steps = std::iter::successors(origin(x), |&(smaller, _)| origin(smaller));
        steps.map(|(_, heap)| heap).collect()
    }
}
