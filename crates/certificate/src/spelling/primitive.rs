//! Checking that a cycle is no power of a shorter word, so that its length is the least period.
//!
//! Fix a stride that every repeated word divides. A *break* is a heap whose value differs from the
//! one a stride before, and its *kind* is its value with the distance from the previous break. A
//! cycle of e equal parts has a multiple of e breaks of each kind. So it is enough to find kinds
//! whose numbers have no common divisor.

use std::collections::{HashMap, VecDeque};

use num_integer::Integer;

use super::linear::{Linear, Region};
use super::passages::{Passage, Passages, Role};
use crate::Part;
use crate::fault::{Budget, Fault, require};

const LONGEST_STRIDE: usize = 1 << 20;

type Kind = (u32, Linear);

/// For a cycle that is spelled out.
pub(super) fn check_word(word: &str) -> Result<(), Fault> {
    let twice = word.repeat(2);
    require!(twice[1..].find(word) == Some(word.len() - 1), "the cycle repeats a shorter word");
    Ok(())
}

/// `passages` is empty.
pub(super) fn check(cycle: &[Part], passages: Passages, budget: &Budget) -> Result<(), Fault> {
    let stride = stride(cycle)?;
    // No break is seen in the first stride, and all breaks of a cycle may lie there.
    let context = passages.with(cycle, Role::Context)?.with(cycle, Role::Context)?;
    let passages = context.with(cycle, Role::Checked)?.into_list();
    let mut breaks: Vec<(Kind, &Region)> = Vec::new();
    for passage in &passages {
        let kinds = find_breaks(passage, stride, budget)?;
        breaks.extend(kinds.into_iter().map(|kind| (kind, &passage.region)));
    }
    let is_single = |region: &Region| region.rounds.is_empty();
    let mut counts: HashMap<&Kind, usize> = HashMap::new();
    for (kind, _) in breaks.iter().filter(|(_, region)| is_single(region)) {
        *counts.entry(kind).or_default() += 1;
    }
    let mut rarest_first: Vec<_> =
        breaks.iter().filter_map(|(kind, _)| counts.remove_entry(kind)).collect();
    rarest_first.sort_by_key(|&(_, count)| count);

    let mut common = 0;
    for (kind @ (value, gap), count) in rarest_first {
        budget.spend(32 * breaks.len())?;
        // The count is exact if every break that it leaves out is of another kind for certain.
        let is_exact = breaks.iter().all(|(other, region)| {
            (other == kind && is_single(region))
                || other.0 != *value
                || region.is_below(&other.1, gap)
                || region.is_below(gap, &other.1)
        });
        if is_exact {
            common = common.gcd(&count);
        }
        if common == 1 {
            return Ok(());
        }
    }
    Err(Fault::False("the cycle may repeat a shorter word".into()))
}

fn stride(parts: &[Part]) -> Result<usize, Fault> {
    parts.iter().try_fold(1, |common: usize, part| {
        let own = match part {
            Part::Word(_, times) if times[..] == [1] => 1,
            Part::Word(word, _) => word.len(),
            Part::Rounds(_, body) => stride(body)?,
        };
        let lcm = (own / common.gcd(&own)).saturating_mul(common);
        if lcm <= LONGEST_STRIDE { Ok(lcm) } else { Err(Fault::TooLong) }
    })
}

/// The kinds of the breaks in the blocks that the passage checks.
fn find_breaks(passage: &Passage, stride: usize, budget: &Budget) -> Result<Vec<Kind>, Fault> {
    let unknown = || Fault::False("too little stands before a break to tell its kind".into());
    let (mut kinds, mut recent) = (Vec::new(), VecDeque::new());
    let (mut start, mut last_break) = (Linear::from(0), None);
    for block in &passage.blocks {
        // After one stride a block that repeats has no more breaks, and it ends as it began.
        let is_long = stride.is_multiple_of(block.word.len())
            && passage.region.is_at_most(&Linear::from(stride as u64), &block.length);
        let whole = block.length.as_constant().and_then(|length| usize::try_from(length).ok());
        let heaps = if is_long { stride } else { whole.ok_or_else(unknown)? };
        budget.spend(heaps.saturating_mul(64))?;
        for (offset, &value) in (0..).zip(block.word.iter().cycle().take(heaps)) {
            let before = if recent.len() == stride { recent.pop_front() } else { None };
            recent.push_back(value);
            if before == Some(value) {
                continue;
            }
            let heap = &start + &Linear::from(offset);
            if block.role == Role::Checked {
                kinds.push((value, &heap - &last_break.ok_or_else(unknown)?));
            }
            last_break = before.map(|_| heap);
        }
        if kinds.len() > LONGEST_STRIDE {
            return Err(Fault::TooLong);
        }
        start = &start + &block.length;
    }
    Ok(kinds)
}
