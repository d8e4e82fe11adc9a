//! Comparing lengths and positions for all values of the variables at once.
//!
//! A comparison need not hold for all values of the free variables. If it holds near a *sample*, it
//! may be used, and is then recorded as a *condition*. What the checker proves, it proves for the
//! members that meet all conditions. With one free variable k, these say that k is large enough.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use dashu_int::IBig;

use crate::polynomial::{FREE, Polynomial};

/// What a comparison costs, in the steps of a budget.
pub(super) const COMPARISON: usize = 32;
/// Eliminating a round may square the number of inequalities, so it stops at this many.
const MOST_INEQUALITIES: usize = 1 << 8;

#[derive(Debug)]
struct Conditions {
    sample: [IBig; FREE],
    /// A polynomial without a constant term, and the least value that it may have.
    least: RefCell<BTreeMap<Polynomial, IBig>>,
}

/// The values of the variables for which something is claimed: those of the free variables that meet
/// the conditions, and a range of each round.
#[derive(Clone, Debug)]
pub(super) struct Region {
    /// Shared with every region that comes from this one.
    conditions: Rc<Conditions>,
    /// The first and the last value of each round, in terms of the variables before it.
    pub(super) rounds: Vec<[Polynomial; 2]>,
}

impl Region {
    pub(super) fn near(sample: [u64; FREE]) -> Self {
        let conditions = Conditions { sample: sample.map(IBig::from), least: RefCell::default() };
        Self { conditions: conditions.into(), rounds: Vec::new() }
    }

    /// The polynomials that have been taken not to be negative.
    pub(super) fn conditions(&self) -> Vec<Polynomial> {
        let least = self.conditions.least.borrow();
        least.iter().map(|(form, least)| form - &Polynomial::constant(least.clone())).collect()
    }

    pub(super) fn at_sample(&self, number: &Polynomial) -> IBig {
        number.at(&self.conditions.sample)
    }

    /// The sample, and then a value of each round that lies well inside its range. Huge numbers become
    /// 0, so no proof may rest on this point.
    pub(super) fn typical_point(&self) -> Vec<i64> {
        let mut point = self.conditions.sample.to_vec();
        for range in &self.rounds {
            // Lengths often become equal at simple fractions of a drift, and 41/97 is near none.
            let [first, last] = range.each_ref().map(|end| end.at(&point));
            point.push((first * 56 + last * 41) / 97);
        }
        point.iter().map(|value| value.try_into().unwrap_or(0)).collect()
    }

    /// The region with one more variable, and that variable.
    pub(super) fn with_round(&self, range: [Polynomial; 2]) -> (Self, Polynomial) {
        let mut wider = self.clone();
        wider.rounds.push(range);
        (wider, Polynomial::variable(FREE + self.rounds.len()))
    }

    /// Runs an `argument`. If that fails, nothing rests on its conditions, and they are dropped.
    pub(super) fn attempt_to<E>(&self, argument: impl FnOnce() -> Result<(), E>) -> Result<(), E> {
        let before = self.conditions.least.borrow().clone();
        argument().inspect_err(|_| drop(self.conditions.least.replace(before)))
    }

    /// The same for an `argument` that says whether it holds.
    pub(super) fn attempt(&self, argument: impl FnOnce() -> bool) -> bool {
        self.attempt_to(|| argument().then_some(()).ok_or(())).is_ok()
    }

    /// Whether `low <= high` throughout. Neither may hold a product of rounds.
    pub(super) fn is_at_most(&self, low: &Polynomial, high: &Polynomial) -> bool {
        if let Some(gap) = high.fixed_distance_from(low) {
            return gap >= IBig::ZERO;
        }
        let (mut gap, mut needed) = (high - low, Vec::new());
        // The gap is least at one end of each round's range.
        for (depth, [first, last]) in self.rounds.iter().enumerate().rev() {
            if !gap.has_variable(FREE + depth) {
                continue;
            }
            let (slope, rest) = gap.by_variable(FREE + depth);
            let falls = self.at_sample(&slope) < IBig::ZERO;
            gap = &rest + &(&slope * if falls { last } else { first });
            if slope.as_constant().is_none() {
                needed.push(if falls { -&slope } else { slope });
            }
        }
        if !(self.may_assume(&gap) && needed.iter().all(|slope| self.may_assume(slope))) {
            return false;
        }
        for form in needed.iter().chain([&gap]).filter(|form| !form.is_never_negative()) {
            let (constant, mut all) = (form.at_zero(), self.conditions.least.borrow_mut());
            let least =
                all.entry(form - &Polynomial::constant(constant.clone())).or_insert(-constant);
            *least = least.clone().max(-constant);
        }
        true
    }

    /// Whether `form` is not negative at the sample, nor far beyond it.
    fn may_assume(&self, form: &Polynomial) -> bool {
        form.is_never_negative()
            || !form.is_always_negative()
                && self.at_sample(form) >= IBig::ZERO
                && self.at_sample(&form.leading()) > IBig::ZERO
    }

    /// Whether `low < high` throughout.
    pub(super) fn is_below(&self, low: &Polynomial, high: &Polynomial) -> bool {
        self.is_at_most(&(low + 1), high)
    }

    /// Whether one of the `forms` is negative at each point, though perhaps not the same one.
    ///
    /// Suppose that none is. Then no sum of them with positive weights is negative either. The weights
    /// are chosen so that the rounds cancel, as in the elimination of Fourier and Motzkin.
    pub(super) fn has_negative(&self, forms: impl IntoIterator<Item = Polynomial>) -> bool {
        let mut forms: BTreeSet<_> = forms.into_iter().collect();
        for (depth, [first, last]) in self.rounds.iter().enumerate().rev() {
            let round = Polynomial::variable(FREE + depth);
            forms.extend([&round - first, last - &round]);
            let (mut rising, mut falling) = (Vec::new(), Vec::new());
            for form in std::mem::take(&mut forms).into_iter().take(MOST_INEQUALITIES) {
                let slope = form.by_variable(FREE + depth).0;
                match slope.as_constant().map(|slope| slope.cmp(&IBig::ZERO)) {
                    Some(std::cmp::Ordering::Equal) => drop(forms.insert(form)),
                    Some(std::cmp::Ordering::Greater) => rising.push((form, slope)),
                    Some(std::cmp::Ordering::Less) => falling.push((form, -&slope)),
                    None => {}
                }
            }
            for (x, rise) in &rising {
                forms.extend(falling.iter().map(|(y, fall)| &(x * fall) + &(y * rise)));
            }
        }
        forms.iter().any(Polynomial::is_always_negative)
            || forms.iter().any(|form| self.is_below(form, &Polynomial::default()))
    }
}
