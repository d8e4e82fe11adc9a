//! Checking that a monoid gives every sum of heaps its misere outcome, and has no class to spare.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use sprague_certificate::Fault;
use sprague_core::{Game, Rules};

use super::budget::{Budget, require};
use super::monoid::Monoid;

/// A bound on the moves that the rules try for one heap, where they may try more than they list.
pub(super) fn listing_cost(rules: &Rules, heap: usize) -> usize {
    let lists_all = matches!(rules, Rules::Octal(_)) || rules.largest_move().is_some();
    if lists_all { 0 } else { heap.saturating_pow(rules.nature().options_degree.clamp(1, 2)) }
}

/// If a sum without a move wins, no losing sum moves to a losing one, and every other winning sum
/// does, then by induction the outcomes are the true ones. If also any two classes differ in the
/// outcome of some product, the monoid is the quotient.
pub(super) fn check(
    rules: &Rules,
    monoid: &Monoid,
    loses: &[bool],
    classes: &[usize],
    budget: &Budget,
) -> Result<(), Fault> {
    let all = || 0..monoid.order();
    let loses_with = |x: usize, z: usize| loses[monoid.product(x, z)];
    require!(!loses[0], "the empty sum wins in misere play");
    let rows: HashSet<Vec<_>> = all().map(|x| all().map(|z| loses_with(x, z)).collect()).collect();
    require!(rows.len() == monoid.order(), "two classes have the same outcome in every sum");

    // For the class of a heap: the classes z that leave some such heap without a winning move.
    let mut unanswered = BTreeMap::<usize, Vec<bool>>::new();
    let mut seen = HashSet::new();
    for (heap, &class) in classes.iter().enumerate() {
        let options = option_classes(rules, monoid, classes, heap, budget)?;
        if options.is_empty() {
            require!(class == 0, "heap {heap} has no move, so its class is 1");
        } else if seen.insert((class, options.clone())) {
            budget.spend(options.len() * (monoid.order() + 64))?;
            let row = unanswered.entry(class).or_insert_with(|| vec![false; monoid.order()]);
            for z in all() {
                let is_answered = options.iter().any(|&option| loses_with(option.into(), z));
                require!(
                    !(is_answered && loses_with(class, z)),
                    "a move in heap {heap} leads from one losing class to another"
                );
                row[z] |= !is_answered && !loses_with(class, z);
            }
        }
    }
    require!(
        !has_stuck_sum(monoid, &unanswered, budget)?,
        "some winning sum has no move to a losing class"
    );
    Ok(())
}

fn option_classes(
    rules: &Rules,
    monoid: &Monoid,
    classes: &[usize],
    heap: usize,
    budget: &Budget,
) -> Result<Vec<u16>, Fault> {
    let (mut options, mut steps) = (vec![false; monoid.order()], 1 + monoid.order() / 16);
    if heap as u64 >= rules.first_heap() {
        rules.options(&(heap as u64), |parts| {
            options
                [parts.iter().fold(0, |sum, &part| monoid.product(sum, classes[part as usize]))] =
                true;
            steps += 1 + parts.len();
        });
    }
    budget.spend(steps)?;
    Ok((0..).zip(options).filter(|&(_, is_option)| is_option).map(|(class, _)| class).collect())
}

/// Whether some sum of heaps with moves has each heap unanswered beside the class of all the others.
///
/// Such a sum is built up heap by heap. A state is the class of the heaps so far and the class of
/// those still to come, which is all that the next heap's condition depends on. It starts with no
/// heap so far, and is complete when those to come have the class of the empty sum.
fn has_stuck_sum(
    monoid: &Monoid,
    unanswered: &BTreeMap<usize, Vec<bool>>,
    budget: &Budget,
) -> Result<bool, Fault> {
    let order = monoid.order();
    let mut is_reached = vec![false; order * order];
    is_reached[..order].fill(true);
    // The classes so far that have gained a state since they were last extended.
    let mut open = BTreeSet::from([0]);
    while let Some(so_far) = open.pop_first() {
        for (&class, is_unanswered) in unanswered {
            budget.spend(order)?;
            let next = monoid.product(so_far, class);
            for rest in 0..order {
                if is_reached[so_far * order + monoid.product(class, rest)]
                    && is_unanswered[monoid.product(so_far, rest)]
                {
                    if rest == 0 {
                        return Ok(true);
                    }
                    if !std::mem::replace(&mut is_reached[next * order + rest], true) {
                        open.insert(next);
                    }
                }
            }
        }
    }
    Ok(false)
}
