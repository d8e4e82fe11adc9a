//! A quotient by generators and relations, as papers state it.

use std::collections::BTreeSet;

use super::monoid::{Class, Monoid, Sum};

/// The generators are the heaps that occur in the least sums of the classes. Each class is written as
/// its least sum, and each relation rewrites a sum as the least of its class.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Presentation {
    /// The names of the generators.
    pub generators: Vec<String>,
    /// Pairs of words that are equal in the monoid. Replacing left sides by right sides, in any
    /// order, turns every word into one of the `words`.
    pub relations: Vec<[String; 2]>,
    /// The word of each class, such as `1` or `ab^2`.
    pub words: Vec<String>,
}

impl Presentation {
    pub(super) fn new(monoid: &Monoid, classes: &[Class]) -> Self {
        let sums: Vec<_> = monoid.classes().map(|class| monoid.least_sum(class)).collect();
        let heaps: Vec<_> = sums.iter().filter(|sum| sum.len() == 1).map(|sum| sum[0]).collect();
        let generators: Vec<_> = (0..).map(name).zip(heaps.iter().copied()).collect();
        // The least sums are in ascending order. The left side of a relation is a sum that is not a
        // least sum, though every proper part of it is.
        let is_least = |sum: &Sum| sums.binary_search(sum).is_ok();
        let mut left_sides = BTreeSet::new();
        for (class, least) in monoid.classes().zip(&sums) {
            for &heap in
                heaps.iter().filter(|&heap| least.first().is_none_or(|largest| largest <= heap))
            {
                let sum = [&[heap], &least[..]].concat();
                let without = |place| [&sum[..place], &sum[place + 1..]].concat();
                if !is_least(&sum) && (0..sum.len()).all(|place| is_least(&without(place))) {
                    left_sides.insert((sum, monoid.product(class, classes[heap as usize])));
                }
            }
        }
        let words: Vec<_> = sums.iter().map(|sum| word(sum, &generators)).collect();
        let relation = |(sum, class): (Sum, Class)| {
            [word(&sum, &generators), words[usize::from(class)].clone()]
        };
        let relations = left_sides.into_iter().map(relation).collect();
        Self {
            generators: generators.into_iter().map(|(name, _)| name).collect(),
            relations,
            words,
        }
    }
}

/// `a` to `z`, and then `a1` to `z1`, and so on.
fn name(number: usize) -> String {
    let letter = char::from(b'a' + (number % 26) as u8);
    if number < 26 { letter.into() } else { format!("{letter}{}", number / 26) }
}

fn word(sum: &[u32], generators: &[(String, u32)]) -> String {
    let power =
        |(name, heap): &(String, u32)| match sum.iter().filter(|&other| other == heap).count() {
            0 => String::new(),
            1 => name.clone(),
            exponent => format!("{name}^{exponent}"),
        };
    if sum.is_empty() { "1".into() } else { generators.iter().map(power).collect() }
}
