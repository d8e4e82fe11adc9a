//! Mending a candidate that gives some sum the wrong outcome.
//!
//! First the classes are split further, by counting the copies of a few heaps in each sum. The
//! result is the *product* of the monoid with those counters, in which the wrong sum is the least
//! sum of a class of its own. Each class then gets the outcome of its least sum, and classes that
//! have the same outcome in every product are merged. Afterwards all sums up to the wrong one are
//! right.

use foldhash::{HashMap, HashMapExt};
use sprague_core::Rules;

use super::budget::{Budget, Obstacle, Stop};
use super::candidate::{Candidate, listing_cost, options_of};
use super::monoid::{Class, MOST_CLASSES, Monoid, Sum};

const MOST_COUNTERS: usize = 10;
/// The most elements of the product, at some tens of bytes each.
const MOST_ELEMENTS: usize = 1 << 22;
/// Marks an element of the product that no sum has reached.
const UNREACHED: u32 = u32::MAX;

/// Counts the copies of one heap: exactly below `exact`, and from there on modulo the `period`.
#[derive(Clone, Copy)]
struct Counter {
    heap: u32,
    exact: u16,
    period: u16,
}

impl Counter {
    /// The powers of nearly every class repeat with the period 2. If a class has another period,
    /// its count keeps being raised. So a high count is taken modulo a number with more divisors.
    fn new(heap: u32, exact: usize) -> Result<Self, Stop> {
        let period = match exact {
            ..8 => 2,
            8..16 => 4,
            16..MOST_CLASSES => 12,
            _ => return Err(Stop::At(Obstacle::Size)),
        };
        Ok(Self { heap, exact: exact as u16, period })
    }

    fn states(self) -> u16 {
        self.exact + self.period
    }

    fn add(self, a: u16, b: u16) -> u16 {
        let sum = a + b;
        if sum < self.states() { sum } else { self.exact + (sum - self.exact) % self.period }
    }
}

/// A class of the old monoid, and the state of each counter.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Element {
    class: Class,
    counts: [u16; MOST_COUNTERS],
}

/// The elements that sums of heaps reach, numbered in the order of their least sums.
struct Product<'a> {
    old: &'a Candidate,
    counters: &'a [Counter],
    elements: Vec<Element>,
    /// For each element but the first, its least sum: a smaller element's, plus this heap.
    origins: Vec<(u32, u32)>,
    /// The heaps that occur in those sums, in ascending order.
    generators: Vec<u32>,
    /// The number of each element, at its [`place`](Self::place).
    numbers: Vec<u32>,
}

impl Candidate {
    /// A candidate that is right for `failure`, the least sum for which this one is wrong.
    pub(super) fn mended(
        &self,
        rules: &Rules,
        failure: &[u32],
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let copies = |sum: &[u32], heap: u32| sum.iter().filter(|&&other| other == heap).count();
        let mut counters = Vec::new();
        loop {
            let product = Product::new(self, &counters, budget)?;
            let least = product.least_sum(product.number(product.of_sum(failure.iter().copied())));
            // Find the largest heap that occurs more often in this sum than in the least sum of its
            // class.
            let Some(&heap) =
                failure.iter().find(|&&heap| copies(&least, heap) < copies(failure, heap))
            else {
                let loses = product.outcomes(rules, budget)?;
                return product.reduced(&loses, budget);
            };
            // Counting one copy further than is needed saves about a fifth of the work on 0.07.
            counters.push(Counter::new(heap, copies(failure, heap) + 1)?);
        }
    }
}

impl<'a> Product<'a> {
    fn new(old: &'a Candidate, counters: &'a [Counter], budget: &mut Budget) -> Result<Self, Stop> {
        let states = counters.iter().map(|counter| usize::from(counter.states()));
        let size = states.fold(old.monoid.order(), usize::saturating_mul);
        if counters.len() > MOST_COUNTERS || size > MOST_ELEMENTS {
            return Err(Stop::At(Obstacle::Size));
        }
        let mut product = Self {
            old,
            counters,
            elements: vec![Element::default()],
            origins: Vec::new(),
            generators: Vec::new(),
            numbers: vec![UNREACHED; size],
        };
        product.numbers[0] = 0;
        budget.spend(size / 8 + old.classes.len())?;
        for heap in 0..old.classes.len() as u32 {
            if product.number(product.of_heap(heap)) == UNREACHED {
                product.generate(heap);
                budget.spend(4 * product.elements.len())?;
            }
        }
        Ok(product)
    }

    /// Adds the elements whose least sums have `heap` as their largest.
    fn generate(&mut self, heap: u32) {
        let (generator, mut next) = (self.of_heap(heap), 0);
        self.generators.push(heap);
        while let Some(&smaller) = self.elements.get(next) {
            let element = self.times(smaller, generator);
            let place = self.place(element);
            if self.numbers[place] == UNREACHED {
                self.numbers[place] = self.elements.len() as u32;
                self.elements.push(element);
                self.origins.push((next as u32, heap));
            }
            next += 1;
        }
    }

    fn of_heap(&self, heap: u32) -> Element {
        let mut element = Element { class: self.old.classes[heap as usize], ..Element::default() };
        for (count, counter) in element.counts.iter_mut().zip(self.counters) {
            *count = (counter.heap == heap).into();
        }
        element
    }

    fn of_sum(&self, heaps: impl Iterator<Item = u32>) -> Element {
        heaps.fold(Element::default(), |sum, heap| self.times(sum, self.of_heap(heap)))
    }

    fn times(&self, mut x: Element, y: Element) -> Element {
        x.class = self.old.monoid.product(y.class, x.class);
        for ((count, other), counter) in x.counts.iter_mut().zip(y.counts).zip(self.counters) {
            *count = counter.add(*count, other);
        }
        x
    }

    fn place(&self, element: Element) -> usize {
        (self.counters.iter().zip(element.counts))
            .fold(element.class.into(), |place, (counter, count)| {
                place * usize::from(counter.states()) + usize::from(count)
            })
    }

    fn number(&self, element: Element) -> u32 {
        self.numbers[self.place(element)]
    }

    fn least_sum(&self, number: u32) -> Sum {
        let origin = |number: u32| Some(self.origins[number.checked_sub(1)? as usize]);
        let steps = std::iter::successors(origin(number), |&(smaller, _)| origin(smaller));
        steps.map(|(_, heap)| heap).collect()
    }

    /// Whether each element loses, judged by the options of its least sum. Those are smaller sums,
    /// so their elements come earlier.
    fn outcomes(&self, rules: &Rules, budget: &mut Budget) -> Result<Vec<bool>, Stop> {
        let mut options = HashMap::new();
        for &heap in &self.generators {
            let mut listed = Vec::new();
            budget.spend(listing_cost(rules, heap))?;
            options_of(rules, heap, |parts| {
                listed.push(self.of_sum(parts.iter().map(|&part| part as u32)));
            });
            budget.spend(16 * listed.len())?;
            listed.sort_unstable();
            listed.dedup();
            options.insert(heap, listed);
        }
        let mut loses = vec![false];
        for &(smaller, largest) in &self.origins {
            // Walks down the sum, taking out one heap after another.
            let (mut above, mut below, mut heap, mut steps) =
                (Element::default(), smaller, largest, 0);
            let mut tried = None;
            let wins = loop {
                let rest = self.times(above, self.elements[below as usize]);
                let moves =
                    if tried.replace(heap) == Some(heap) { &[][..] } else { &options[&heap] };
                steps += 8 + 4 * moves.len();
                let wins =
                    moves.iter().any(|&left| loses[self.number(self.times(rest, left)) as usize]);
                if wins || below == 0 {
                    break wins;
                }
                above = self.times(above, self.of_heap(heap));
                (below, heap) = self.origins[below as usize - 1];
            };
            budget.spend(steps)?;
            loses.push(!wins);
        }
        Ok(loses)
    }

    /// Merges the elements that have the same outcome in every product, by Moore's refinement.
    fn reduced(&self, loses: &[bool], budget: &mut Budget) -> Result<Candidate, Stop> {
        let mut class_of: Vec<Class> = loses.iter().map(|&loses| loses.into()).collect();
        // The refinement ends when no generator in a whole round has split a class.
        let (mut order, mut stable) = (0, 0);
        for &heap in self.generators.iter().cycle() {
            budget.spend(8 * self.elements.len())?;
            let (generator, mut pairs) = (self.of_heap(heap), HashMap::with_capacity(order));
            // Numbering the pairs as they first occur keeps the classes in the order of their sums.
            let refine = |(&element, &class): (&Element, &Class)| {
                let image = class_of[self.number(self.times(element, generator)) as usize];
                let fresh = pairs.len() as Class;
                *pairs.entry((class, image)).or_insert(fresh)
            };
            class_of = self.elements.iter().zip(&class_of).map(refine).collect();
            if pairs.len() > MOST_CLASSES {
                return Err(Stop::At(Obstacle::Size));
            }
            stable = if pairs.len() == order { stable + 1 } else { 0 };
            order = pairs.len();
            if stable == self.generators.len() {
                break;
            }
        }
        budget.spend(2 * order * order)?;
        Ok(self.merged(&class_of, loses))
    }

    /// The candidate in which each element has the class that `class_of` gives it.
    fn merged(&self, class_of: &[Class], loses: &[bool]) -> Candidate {
        let plus_heap =
            |element, heap| class_of[self.number(self.times(element, self.of_heap(heap))) as usize];
        let mut firsts = Vec::new();
        for (number, &class) in class_of.iter().enumerate() {
            firsts.extend((usize::from(class) == firsts.len()).then_some(number));
        }
        let sums_with = |&heap| {
            (heap, firsts.iter().map(|&first| plus_heap(self.elements[first], heap)).collect())
        };
        let sums: HashMap<u32, Vec<Class>> = self.generators.iter().map(sums_with).collect();
        let origins = firsts[1..].iter().map(|first| self.origins[first - 1]);
        let origins = origins.map(|(smaller, heap)| (class_of[smaller as usize], heap)).collect();
        let loses: Vec<_> = firsts.iter().map(|&first| loses[first]).collect();
        let heaps = 0..self.old.classes.len() as u32;
        Candidate {
            monoid: Monoid::new(origins, &loses, |class, heap| sums[&heap][usize::from(class)]),
            classes: heaps.map(|heap| plus_heap(Element::default(), heap)).collect(),
        }
    }
}
