//! Checking that a cycle is no power of a shorter word, so that its length is the least period.
//!
//! Fix a stride that the length of every repeated word divides. A *break* is a heap whose value
//! differs from the one a stride before. The *kind* of a break is its value and its distance from
//! the previous break, and perhaps the same for some breaks before it.
//!
//! If the cycle consists of e equal parts, each part has the same breaks, so the number of breaks of
//! any kind is a multiple of e. So it is enough to find kinds whose numbers have no common divisor,
//! such as one kind that occurs only once.

use std::collections::{HashMap, VecDeque};

use num_integer::Integer;

use super::passages::{Passage, Passages, Role, Word};
use super::region::Region;
use crate::Part;
use crate::fault::{Budget, Fault};
use crate::polynomial::Polynomial;

const LONGEST_STRIDE: usize = 1 << 20;
/// How many breaks make up a kind, at each try.
const KIND_SIZES: [usize; 3] = [1, 8, 256];
/// So many distances that may differ are looked at together.
const JOINT_DISTANCES: usize = 4;

/// The value at a break, and its distance from the break before it.
type Break = (u8, Polynomial);

/// The breaks of a passage.
struct Breaks<'a> {
    region: &'a Region,
    list: Vec<Break>,
    /// The places in the list of those breaks that this passage counts.
    counted: Vec<usize>,
}

/// Whether a cycle that is written out repeats a shorter word.
pub(super) fn is_power(word: &str) -> bool {
    let (letters, size) = (word.as_bytes(), word.len());
    let divisors = (1..=size.isqrt()).filter(|&low| size.is_multiple_of(low));
    let mut roots = divisors.flat_map(|low| [low, size / low]).filter(|&root| root < size);
    roots.any(|root| letters[root..] == letters[..size - root])
}

/// `passages` is empty.
pub(super) fn check(cycle: &[Part], passages: Passages, budget: &Budget) -> Result<(), Fault> {
    let cycle = &as_drifts(cycle);
    let stride = stride(cycle)?;
    // No break is seen in the first stride, and all breaks of a cycle may lie there.
    let context = passages.with(cycle, Role::Context)?.with(cycle, Role::Context)?;
    let passages = context.with(cycle, Role::Checked)?.into_list();
    let breaks: Vec<_> = passages
        .iter()
        .map(|passage| find_breaks(passage, stride, budget))
        .collect::<Result<_, _>>()?;
    let mut common = 0;
    for size in KIND_SIZES {
        let kinds = breaks.iter().flat_map(|Breaks { region, list, counted }| {
            counted
                .iter()
                .map(move |&last| (&list[(last + 1).saturating_sub(size)..=last], *region))
        });
        let kinds: Vec<_> = kinds.collect();
        budget.spend(kinds.len().saturating_mul(size))?;
        for (kind, seen) in rarest_first(&kinds) {
            // A multiple of the divisor so far could not lower it.
            if !seen.is_multiple_of(common)
                && let Some(count) = count(kind, &kinds, budget)?
            {
                common = common.gcd(&count);
            }
            if common == 1 {
                return Ok(());
            }
        }
    }
    Err(Fault::False("the cycle may repeat a shorter word".into()))
}

/// The kinds of the breaks outside the middle of drifts, each with how often it is seen there.
fn rarest_first<'a>(kinds: &[(&'a [Break], &Region)]) -> Vec<(&'a [Break], usize)> {
    let single = || kinds.iter().filter(|(_, region)| region.rounds.is_empty()).map(|kind| kind.0);
    let mut counts: HashMap<&[Break], usize> = HashMap::new();
    single().for_each(|kind| *counts.entry(kind).or_default() += 1);
    let mut different: Vec<_> = single().filter_map(|kind| counts.remove_entry(kind)).collect();
    different.sort_by_key(|&(_, count)| count);
    different
}

/// How many of `all` breaks are of one `kind`, if each of the others is of another kind for certain.
fn count(
    kind: &[Break],
    all: &[(&[Break], &Region)],
    budget: &Budget,
) -> Result<Option<usize>, Fault> {
    let (mut count, mut compared) = (0, 0);
    let is_exact = all[0].1.attempt(|| {
        all.iter().all(|&(other, region)| {
            compared += 1;
            // A break in the middle of a drift stands for many.
            let is_same = region.rounds.is_empty() && other.ends_with(kind);
            count += usize::from(is_same);
            is_same || differ(kind, other, region)
        })
    });
    budget.spend(32 * compared)?;
    Ok(is_exact.then_some(count))
}

/// Whether two lists of breaks end differently throughout the `region`.
fn differ(x: &[Break], y: &[Break], region: &Region) -> bool {
    let pairs = || x.iter().rev().zip(y.iter().rev());
    if pairs().any(|(x, y)| x.0 != y.0 || x.1 != y.1 && x.1.slopes() == y.1.slopes()) {
        return true;
    }
    let mut gaps = Vec::new();
    for gap in pairs().map(|(x, y)| &x.1 - &y.1) {
        if !gap.is_zero() && !gaps.contains(&gap) && gaps.len() < JOINT_DISTANCES {
            gaps.push(gap);
        }
    }
    let zero = &Polynomial::default();
    gaps.iter().any(|gap| region.is_below(gap, zero) || region.is_below(zero, gap))
        || region.has_negative(gaps.iter().flat_map(|gap| [gap.clone(), -gap]))
}

/// The same heaps, with each repeat as a drift whose rounds are all alike.
fn as_drifts(parts: &[Part]) -> Vec<Part> {
    let as_drift = |part: &Part| match part {
        Part::Word(..) => part.clone(),
        Part::Rounds(count, body) | Part::Repeat(count, body) => {
            Part::Rounds(count.clone(), as_drifts(body))
        }
    };
    parts.iter().map(as_drift).collect()
}

fn stride(parts: &[Part]) -> Result<usize, Fault> {
    parts.iter().try_fold(1, |common: usize, part| {
        let own = match part {
            Part::Word(_, times) if times[..] == [1] => 1,
            // No other check sees an empty word in a drift that has no rounds.
            Part::Word(word, _) => word.len().max(1),
            Part::Rounds(_, body) | Part::Repeat(_, body) => stride(body)?,
        };
        let lcm = (own / common.gcd(&own)).saturating_mul(common);
        if lcm <= LONGEST_STRIDE { Ok(lcm) } else { Err(Fault::TooLong) }
    })
}

fn find_breaks<'a>(
    Passage { region, blocks }: &'a Passage<'a>,
    stride: usize,
    budget: &Budget,
) -> Result<Breaks<'a>, Fault> {
    let unknown = || Fault::False("too little stands before a break to tell its kind".into());
    let (mut list, mut counted, mut recent) = (Vec::new(), Vec::new(), VecDeque::new());
    let (mut start, mut last_break) = (Polynomial::default(), None);
    for block in blocks {
        let Word::Letters(word) = &block.word else { return Err(unknown()) };
        // After one stride a block that repeats has no more breaks, and it ends as it began.
        let is_long = stride.is_multiple_of(word.len())
            && region.is_at_most(&Polynomial::constant(stride), &block.length);
        let whole = block.length.as_constant().and_then(|length| usize::try_from(length).ok());
        let heaps = if is_long { stride } else { whole.ok_or_else(unknown)? };
        budget.spend(heaps.saturating_mul(64))?;
        for (offset, &value) in (0..).zip(word.iter().cycle().take(heaps)) {
            let before = if recent.len() == stride { recent.pop_front() } else { None };
            recent.push_back(value);
            if before == Some(value) {
                continue;
            }
            let heap = &start + offset;
            if block.role == Role::Checked {
                last_break.as_ref().ok_or_else(unknown)?;
                counted.push(list.len());
            }
            list.extend(last_break.map(|last| (value, &heap - &last)));
            last_break = before.map(|_| heap);
        }
        if counted.len() > LONGEST_STRIDE || list.len() > 3 * LONGEST_STRIDE {
            return Err(Fault::TooLong);
        }
        start = &start + &block.length;
    }
    Ok(Breaks { region, list, counted })
}
