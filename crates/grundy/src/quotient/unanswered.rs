//! The search for a sum that a candidate calls winning, though no move leads to a losing class.
//!
//! Call a class z *unanswered* for a sum X if the class of X times z wins, but no move within X makes
//! it lose. Then z is unanswered for X + h exactly when z times the class of h is unanswered for X,
//! and z times the class of X is unanswered for h. So it is enough to know the pairs of a class and a
//! z that is unanswered for some sum of that class, and these can be found heap by heap. The candidate
//! fails if the identity is unanswered for a sum that is not empty.

use fixedbitset::FixedBitSet;

use super::budget::{Budget, Stop};
use super::monoid::{Class, Monoid, Sum};

/// A class and one of its unanswered classes, with the least sum that shows it.
#[derive(Clone, Copy)]
struct Pair {
    class: Class,
    unanswered: Class,
    /// The sum is that of this earlier pair, plus the `heap`. The empty sum has none.
    smaller: Option<u32>,
    heap: u32,
}

/// The pairs of all sums of the heaps so far.
pub(super) struct Unanswered {
    /// In the order of their sums.
    pairs: Vec<Pair>,
    by_class: Vec<FixedBitSet>,
}

impl Unanswered {
    /// Starts with the empty sum, which has no move and so answers nothing.
    pub(super) fn new(monoid: &Monoid) -> Self {
        let mut by_class = vec![FixedBitSet::with_capacity(monoid.order()); monoid.order()];
        by_class[0].insert_range(..);
        let pair = |unanswered| Pair { class: 0, unanswered, smaller: None, heap: 0 };
        Self { pairs: monoid.classes().map(pair).collect(), by_class }
    }

    /// Adds the sums whose largest heap is the new `heap`. A class is `answered` if, added to some
    /// option of that heap, it gives a losing class. If one of the new sums fails, nothing is
    /// added, and the least such sum is returned.
    pub(super) fn add_heap(
        &mut self,
        monoid: &Monoid,
        (heap, class): (u32, Class),
        answered: &FixedBitSet,
        budget: &mut Budget,
    ) -> Result<Option<Sum>, Stop> {
        let mut open = answered | monoid.losing_with(class);
        open.toggle_range(..);
        if open.contains(0) {
            return Ok(Some(vec![heap]));
        }
        // Then a smaller sum can stand in for the heap, wherever it occurs.
        if open.is_subset(&self.by_class[usize::from(class)]) {
            return Ok(None);
        }
        let mut divided = vec![Vec::new(); monoid.order()];
        monoid.classes().for_each(|z| divided[usize::from(monoid.product(class, z))].push(z));
        budget.spend(8 * monoid.order())?;
        let (before, mut next) = (self.pairs.len(), 0);
        while let Some(&pair) = self.pairs.get(next) {
            let (row, rests) = (monoid.row(pair.class), &divided[usize::from(pair.unanswered)]);
            budget.spend(1 + rests.len())?;
            let class = row[usize::from(class)];
            for &unanswered in rests.iter().filter(|&&z| open.contains(row[usize::from(z)].into()))
            {
                let found = Pair { class, unanswered, smaller: Some(next as u32), heap };
                if unanswered == 0 {
                    let failure = self.sum(found);
                    self.forget_from(before);
                    return Ok(Some(failure));
                }
                if !self.by_class[usize::from(class)].put(unanswered.into()) {
                    self.pairs.push(found);
                }
            }
            next += 1;
        }
        Ok(None)
    }

    fn sum(&self, pair: Pair) -> Sum {
        let smaller = |pair: &Pair| Some(self.pairs[pair.smaller? as usize]);
        let steps = std::iter::successors(Some(pair), smaller);
        steps.filter(|pair| pair.smaller.is_some()).map(|pair| pair.heap).collect()
    }

    fn forget_from(&mut self, first: usize) {
        for pair in self.pairs.drain(first..) {
            self.by_class[usize::from(pair.class)].remove(pair.unanswered.into());
        }
    }
}
