//! Sums under misere play, by multiplying in the game's quotient.

use dashu_int::UBig;
use sprague_core::{Game, Progress, Rules};

use super::{Part, Winning, distinct};
use crate::SolveError;
use crate::quotient::{Class, Quotient};

/// Whether the mover wins a sum of heaps of one game. `None` if the `quotient` misses one of them.
pub(super) fn mover_wins(
    rules: &Rules,
    quotient: &Quotient,
    heaps: &[Part],
    found: &mut Winning,
    progress: &dyn Progress,
) -> Result<Option<bool>, SolveError> {
    let stand_ins: Option<Vec<_>> = heaps.iter().map(|part| quotient.stand_in(part.1)).collect();
    let Some(stand_ins) = stand_ins else { return Ok(None) };
    let class = |&heap: &u64| quotient.class(heap).unwrap_or_default();
    // We need the class of all heaps but one, and a monoid has no division. So we multiply the
    // class of the heaps before that one by the class of those after it.
    let running = |heaps: &mut dyn Iterator<Item = &u64>| {
        let mut products: Vec<Class> = vec![0];
        heaps.for_each(|heap| {
            products.push(quotient.product([products[products.len() - 1], class(heap)]));
        });
        products
    };
    let (before, after) = (running(&mut stand_ins.iter()), running(&mut stand_ins.iter().rev()));
    if quotient.loses(before[heaps.len()]) {
        return Ok(Some(false));
    }
    for (place, (_, heap)) in distinct(heaps) {
        if found.is_full() {
            break;
        }
        let rest = quotient.product([before[place], after[heaps.len() - 1 - place]]);
        let mut options = Vec::new();
        rules.options(&stand_ins[place], |parts| {
            if quotient.loses(quotient.product(parts.iter().map(class).chain([rest]))) {
                options.push(parts.to_vec());
            }
        });
        options.sort_unstable();
        options.dedup();
        found.part = place;
        add_moves(quotient, heap, stand_ins[place], &options, found)?;
        progress.advance(0)?;
    }
    Ok(Some(true))
}

/// Adds the winning moves of `heap` in ascending order. They are made from the winning `options` of
/// its *stand-in*, a small heap that plays alike.
fn add_moves(
    quotient: &Quotient,
    heap: &UBig,
    stand_in: u64,
    options: &[Vec<u64>],
    found: &mut Winning,
) -> Result<(), SolveError> {
    let extra = heap - stand_in;
    let Some(cycle) = quotient.periodicity().filter(|_| !extra.is_zero()) else {
        return options.iter().try_for_each(|parts| found.add(heap, parts.iter().copied()));
    };
    // The extra counters go into the larger part. A split whose smaller part is past the preperiod
    // still wins when a period moves from the larger part to the smaller.
    let (start, period) = (cycle.preperiod.max(1) as u64, cycle.period as u64);
    let is_split = |parts: &&Vec<u64>| parts.len() == 2 && parts[0] < start + period;
    let mut splits: Vec<_> =
        options.iter().filter(is_split).map(|parts| (parts[0], &extra + parts[1])).collect();
    while !splits.is_empty() && !found.is_full() {
        for (smaller, larger) in &splits {
            found.add(heap, [UBig::from(*smaller), larger.clone()])?;
        }
        splits.retain(|(smaller, larger)| {
            *smaller >= start && *larger >= UBig::from(smaller + 2 * period)
        });
        for (smaller, larger) in &mut splits {
            *smaller += period;
            *larger -= period;
        }
    }
    let mut whole = options.iter().filter(|parts| parts.len() == 1);
    whole.try_for_each(|parts| found.add(heap, [&extra + parts[0]]))
}
