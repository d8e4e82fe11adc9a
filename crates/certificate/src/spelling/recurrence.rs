//! Checking that the values of a passage obey the rule of the game, which determines them.
//!
//! A heap lies in one block, and each of its options in another. Every such choice of blocks is
//! tried, unless two of them are shown to have no heap in common.

use std::collections::BTreeSet;

use dashu_base::{Gcd, RemEuclid};
use dashu_int::{IBig, UBig};

use super::linear::{Linear, Region};
use super::passages::{Passage, Role};
use crate::fault::{Budget, Fault, require};
use crate::rule::Rule;

/// What a comparison costs, in the steps of a budget.
const COMPARISON: usize = 32;
/// The most ways in which the words of some blocks may lie against each other.
const MOST_PHASES: usize = 1 << 16;

/// The heaps from which a move reaches some block.
struct Span<'a> {
    word: &'a [u32],
    start: Linear,
    end: Linear,
}

struct Checker<'a> {
    region: &'a Region,
    rule: Rule,
    budget: &'a Budget<'a>,
}

pub(super) fn check(
    Passage { region, blocks }: &Passage,
    moves: &[Linear],
    largest: &Linear,
    rule: Rule,
    budget: &Budget,
) -> Result<(), Fault> {
    let mut starts = vec![Linear::from(0)];
    for (place, block) in blocks.iter().enumerate() {
        starts.push(&starts[place] + &block.length);
    }
    let span = |place: usize, s: &Linear| Span {
        word: &blocks[place].word,
        start: &starts[place] + s,
        end: &starts[place + 1] + s,
    };
    for place in (0..blocks.len()).filter(|&place| blocks[place].role == Role::Checked) {
        let own = span(place, &Linear::from(0));
        require!(region.is_at_most(largest, &own.start), "a move reaches back past the margin");
        let mut reached = Vec::new();
        for s in moves {
            let mut spans = Vec::new();
            for other in (0..=place).rev().map(|other| span(other, s)) {
                budget.spend(2 * COMPARISON)?;
                if region.is_at_most(&other.end, &own.start) {
                    break;
                }
                if !region.is_at_most(&own.end, &other.start) {
                    spans.push(other);
                }
            }
            reached.push(spans);
        }
        Checker { region, rule, budget }.choose(&[&own], &reached)?;
    }
    Ok(())
}

impl Checker<'_> {
    /// Adds a span for each remaining move to those `chosen`, in every way that is possible.
    fn choose(&self, chosen: &[&Span], remaining: &[Vec<Span>]) -> Result<(), Fault> {
        let Some((spans, remaining)) = remaining.split_first() else {
            return self.check_overlap(chosen);
        };
        for span in spans {
            self.budget.spend(2 * COMPARISON * chosen.len())?;
            let is_apart = |other: &&Span| {
                self.region.is_at_most(&span.end, &other.start)
                    || self.region.is_at_most(&other.end, &span.start)
            };
            if !chosen.iter().any(is_apart) {
                self.choose(&[chosen, &[span]].concat(), remaining)?;
            }
        }
        Ok(())
    }

    /// Checks the heaps that lie in all `spans`, of which the first is their own block.
    fn check_overlap(&self, spans: &[&Span]) -> Result<(), Fault> {
        self.budget.spend(COMPARISON * spans.len() * spans.len())?;
        let (first, heaps) = heaps_to_check(spans);
        let heaps = usize::try_from(heaps.max(IBig::ZERO)).map_err(|_| Fault::TooLong)?;
        let mut letters = vec![0; spans.len()];
        for phase in self.phases(&first, spans)? {
            self.budget.spend(heaps.saturating_mul(spans.len()))?;
            for heap in 0..heaps {
                for (place, Span { word, .. }) in spans.iter().enumerate() {
                    letters[place] = word[(phase[place] + heap) % word.len()];
                }
                require!(
                    letters[0] == self.rule.value(&letters[1..]),
                    "a spelling breaks the rule of the game"
                );
            }
        }
        Ok(())
    }

    /// Where in its word each span stands at `heap`, for all values of the variables.
    fn phases(&self, heap: &Linear, spans: &[&Span]) -> Result<BTreeSet<Vec<usize>>, Fault> {
        let offsets: Vec<Linear> = spans.iter().map(|span| heap - &span.start).collect();
        let reduced = |number: &dyn Fn(&Linear) -> &IBig| -> Vec<usize> {
            (offsets.iter().zip(spans))
                .map(|(offset, span)| {
                    number(offset).rem_euclid(IBig::from(span.word.len())) % span.word.len()
                })
                .collect()
        };
        let turns: Vec<_> =
            (0..heap.slopes().len()).map(|i| reduced(&|offset| &offset.slopes()[i])).collect();
        let (mut phases, mut unseen) = (BTreeSet::new(), vec![reduced(&Linear::constant)]);
        while let Some(phase) = unseen.pop() {
            self.budget.spend(COMPARISON)?;
            if phases.len() > MOST_PHASES {
                return Err(Fault::TooLong);
            }
            if phases.insert(phase.clone()) {
                unseen.extend(turns.iter().map(|turn| {
                    (0..spans.len()).map(|i| (phase[i] + turn[i]) % spans[i].word.len()).collect()
                }));
            }
        }
        Ok(phases)
    }
}

/// A first heap and a number of heaps, which show all that happens where the `spans` overlap.
fn heaps_to_check(spans: &[&Span]) -> (Linear, IBig) {
    let period = spans.iter().fold(UBig::ONE, |period, span| {
        let size = UBig::from(span.word.len());
        &size / (&period).gcd(&size) * period
    });
    let distance = |from: &Linear, to: &Linear| (to - from).as_constant().cloned();
    for Span { start, .. } in spans {
        // Where an end lies a fixed distance after a start, the overlap is known exactly.
        if let Some(to) = spans.iter().filter_map(|span| distance(start, &span.end)).min() {
            let starts = spans.iter().filter_map(|span| distance(start, &span.start));
            let from = starts.max().unwrap_or_default();
            let first = start + &Linear::in_k(from.clone(), IBig::ZERO);
            return (first, (to - from).min(period.into()));
        }
    }
    (spans[0].start.clone(), period.into())
}
