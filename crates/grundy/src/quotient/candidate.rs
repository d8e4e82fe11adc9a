//! A monoid with a class for each heap, and the two checks that make it the quotient.

use fixedbitset::FixedBitSet;
use sprague_core::{Game, Rules};

use super::budget::{Budget, Stop};
use super::monoid::{Class, Monoid, Sum};
use super::unanswered::Unanswered;

/// A guess at the quotient of the heaps so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Candidate {
    pub(super) monoid: Monoid,
    /// The class of each heap, from 0.
    pub(super) classes: Vec<Class>,
}

/// How a candidate came out of the checks.
pub(super) enum Checked {
    /// It gives every sum its true outcome. Further heaps are checked against these pairs.
    Passed(Unanswered),
    /// This is the least sum to which it gives the wrong outcome.
    Failed(Sum),
}

impl Candidate {
    /// The classes z that `heap` *answers*: those for which z times the class of some option is a
    /// losing class. `None` if the heap has no option.
    pub(super) fn answered(
        &self,
        rules: &Rules,
        heap: u32,
        budget: &mut Budget,
    ) -> Result<Option<FixedBitSet>, Stop> {
        let none = || FixedBitSet::with_capacity(self.monoid.order());
        let (mut options, mut steps) = (none(), 16);
        budget.spend(listing_cost(rules, heap))?;
        options_of(rules, heap, |parts| {
            let classes = parts.iter().map(|&part| self.classes[part as usize]);
            options.insert(classes.fold(0, |x, y| self.monoid.product(x, y)).into());
            steps += 1 + parts.len();
        });
        let mut answered = none();
        options.ones().for_each(|option| answered |= self.monoid.losing_with(option as Class));
        budget.spend(steps + options.count_ones(..) * (1 + self.monoid.order() / 256))?;
        Ok((!options.is_clear()).then_some(answered))
    }

    /// Checks that no losing class has a move to a losing class, and that every winning sum has
    /// one.
    ///
    /// Take the least sum that fails a check. By induction, the candidate gives all smaller sums
    /// their true outcomes, and so all options of this sum. Hence the outcome that it gives this
    /// sum is wrong.
    pub(super) fn check(&self, rules: &Rules, budget: &mut Budget) -> Result<Checked, Stop> {
        let (mut unanswered, mut failures) = (Unanswered::new(&self.monoid), Vec::new());
        let mut has_answers = true;
        for (heap, &class) in (0..).zip(&self.classes) {
            let Some(answered) = self.answered(rules, heap, budget)? else { continue };
            if let Some(rest) = answered.intersection(self.monoid.losing_with(class)).next() {
                let mut sum = self.monoid.least_sum(rest as Class);
                sum.insert(sum.partition_point(|&other| other > heap), heap);
                failures.push(sum);
            }
            if has_answers
                && let Some(sum) =
                    unanswered.add_heap(&self.monoid, (heap, class), &answered, budget)?
            {
                failures.push(sum);
                has_answers = false;
            }
        }
        Ok(failures.into_iter().min().map_or(Checked::Passed(unanswered), Checked::Failed))
    }
}

/// The steps that listing the options of `heap` may take, beyond one for each option. A rule that the
/// user wrote, or a test for primes, tries many moves that it does not list.
pub(super) fn listing_cost(rules: &Rules, heap: u32) -> usize {
    if matches!(rules, Rules::Octal(_)) || rules.largest_move().is_some() {
        return 0;
    }
    (heap as usize).saturating_pow(rules.nature().options_degree.clamp(1, 2)).saturating_mul(8)
}

/// Visits what each move from `heap` leaves. The heaps below a game's first have no move.
pub(super) fn options_of(rules: &Rules, heap: u32, visit: impl FnMut(&[u64])) {
    if u64::from(heap) >= rules.first_heap() {
        rules.options(&heap.into(), visit);
    }
}
