//! Extending a partial quotient by one heap after another.

use fixedbitset::FixedBitSet;
use foldhash::HashMap;
use sprague_core::Rules;

use super::budget::{Budget, Stop};
use super::candidate::{Candidate, Checked};
use super::monoid::{Class, Monoid};
use super::unanswered::Unanswered;

/// The most bytes that remembered sets of classes may take.
const MOST_REMEMBERED: usize = 1 << 24;

/// The partial quotient of the heaps so far, which has passed both checks.
pub(super) struct Search<'a> {
    pub(super) rules: &'a Rules,
    pub(super) quotient: Candidate,
    unanswered: Unanswered,
    /// The class of a heap depends only on which classes it answers, so it is remembered under that
    /// set.
    known: HashMap<FixedBitSet, Class>,
}

impl<'a> Search<'a> {
    /// Starts with heap 0, which has no move.
    pub(super) fn new(rules: &'a Rules) -> Self {
        let monoid = Monoid::trivial();
        let (unanswered, known) = (Unanswered::new(&monoid), HashMap::default());
        Self { rules, quotient: Candidate { monoid, classes: vec![0] }, unanswered, known }
    }

    /// Adds the next heap. If the search stops, the quotient stays that of the heaps before it.
    pub(super) fn add_heap(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let heap = self.quotient.classes.len() as u32;
        let class = match self.quotient.answered(self.rules, heap, budget)? {
            Some(answered) => self.old_class(heap, answered, budget)?,
            None => Some(0),
        };
        if let Some(class) = class {
            self.quotient.classes.push(class);
            return Ok(());
        }
        let mut candidate = self.quotient.clone();
        candidate.classes.push(0);
        loop {
            match candidate.check(self.rules, budget)? {
                Checked::Failed(sum) => candidate = candidate.mended(self.rules, &sum, budget)?,
                Checked::Passed(unanswered) => {
                    (self.quotient, self.unanswered) = (candidate, unanswered);
                    self.known.clear();
                    return Ok(());
                }
            }
        }
    }

    /// The class of the present monoid with which `heap` passes both checks, if there is one.
    fn old_class(
        &mut self,
        heap: u32,
        answered: FixedBitSet,
        budget: &mut Budget,
    ) -> Result<Option<Class>, Stop> {
        if let Some(&class) = self.known.get(&answered) {
            return Ok(Some(class));
        }
        let monoid = &self.quotient.monoid;
        budget.spend(monoid.order())?;
        for class in
            monoid.classes().filter(|&class| monoid.losing_with(class).is_disjoint(&answered))
        {
            if self.unanswered.add_heap(monoid, (heap, class), &answered, budget)?.is_none() {
                if self.known.len() * (64 + monoid.order() / 8) < MOST_REMEMBERED {
                    self.known.insert(answered, class);
                }
                return Ok(Some(class));
            }
        }
        Ok(None)
    }
}
