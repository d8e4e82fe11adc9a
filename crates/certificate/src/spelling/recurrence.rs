//! Checking that the values of a passage obey the rule of the game, which determines them.
//!
//! A heap lies in one block, and each of its options in another. Every such choice of blocks is
//! tried, unless they are shown to have no heap in common. Where a chosen block repeats a compound
//! word, the choice goes on among the blocks of that word.

use std::collections::BTreeSet;

use dashu_int::IBig;
use num_integer::Integer;

use super::passages::{Block, Passage, Role, Word};
use super::region::Region;
use crate::fault::{Budget, Fault, require};
use crate::polynomial::Polynomial;
use crate::rule::Rule;

/// What a comparison costs, in the steps of a budget.
const COMPARISON: usize = 32;
/// The most ways in which the words of some blocks may lie against each other.
const MOST_PHASES: usize = 1 << 16;
/// The most turns of a compound word that are written out for one choice of blocks.
const MOST_TURNS: i64 = 24;

/// The heaps from which a move reaches some block.
#[derive(Clone)]
struct Span<'a> {
    word: &'a Word,
    start: Polynomial,
    end: Polynomial,
}

struct Checker<'a> {
    region: &'a Region,
    rule: Rule,
    budget: &'a Budget<'a>,
}

pub(super) fn check(
    Passage { region, blocks }: &Passage,
    moves: &[Polynomial],
    largest: &Polynomial,
    rule: Rule,
    budget: &Budget,
) -> Result<(), Fault> {
    let unmoved = spans(blocks, &Polynomial::default());
    let shifted: Vec<_> = moves.iter().map(|s| spans(blocks, s)).collect();
    // For each move, the spans before this place end before the current block starts.
    let mut passed = vec![0; moves.len()];
    for (place, own) in unmoved.iter().enumerate() {
        if blocks[place].role == Role::Context {
            continue;
        }
        require!(region.is_at_most(largest, &own.start), "a move reaches back past the margin");
        let mut reached = Vec::new();
        for (spans, passed) in shifted.iter().zip(&mut passed) {
            let mut end = *passed;
            // No length is negative, so the spans after one that starts too late do so too.
            while end <= place && !region.is_at_most(&own.end, &spans[end].start) {
                budget.spend(2 * COMPARISON)?;
                if region.is_at_most(&spans[end].end, &own.start) {
                    *passed = end + 1;
                }
                end += 1;
            }
            reached.push(&spans[*passed..end]);
        }
        Checker { region, rule, budget }.choose(&[], &[own], &reached)?;
    }
    Ok(())
}

/// The spans of `blocks`, if the first begins at `start`.
fn spans<'a>(blocks: &'a [Block], start: &Polynomial) -> Vec<Span<'a>> {
    let mut end = start.clone();
    let span = |Block { word, length, .. }: &'a Block| {
        let start = end.clone();
        end = &start + length;
        Span { word, start, end: end.clone() }
    };
    blocks.iter().map(span).collect()
}

impl Checker<'_> {
    /// Adds a span from each of the `remaining` lists to those `chosen`, in every way that leaves
    /// them a common heap within all `bounds`.
    fn choose(
        &self,
        bounds: &[&Span],
        chosen: &[&Span],
        remaining: &[&[Span]],
    ) -> Result<(), Fault> {
        let Some((spans, remaining)) = remaining.split_first() else {
            return self.check_overlap(bounds, chosen);
        };
        for span in *spans {
            self.budget.spend(2 * COMPARISON * (bounds.len() + chosen.len()))?;
            let is_apart = |other: &&Span| {
                self.region.is_at_most(&span.end, &other.start)
                    || self.region.is_at_most(&other.end, &span.start)
            };
            if !bounds.iter().chain(chosen).any(is_apart) {
                self.choose(bounds, &[chosen, &[span]].concat(), remaining)?;
            }
        }
        Ok(())
    }

    /// Checks the heaps that lie in all `bounds` and all `spans`. The first span is their own block.
    fn check_overlap(&self, bounds: &[&Span], spans: &[&Span]) -> Result<(), Fault> {
        self.budget.spend(COMPARISON * spans.len() * spans.len())?;
        let all = [spans, bounds].concat();
        let letters = spans.iter().map(|span| match span.word {
            Word::Letters(letters) => Some((&letters[..], &span.start)),
            Word::Compound(..) => None,
        });
        let Some(words) = letters.collect::<Option<Vec<_>>>() else {
            return self.check_compounds(spans);
        };
        // Spans may have no common heap although no two of them are always apart.
        let room = all.iter().flat_map(|x| all.iter().map(|y| &(&x.end - &y.start) - 1));
        require!(
            self.obeys_rule(&words, &all)? || self.region.has_negative(room),
            "a spelling breaks the rule of the game"
        );
        Ok(())
    }

    /// Writes out the compound words of `spans` where these overlap, and chooses among their blocks.
    fn check_compounds(&self, spans: &[&Span]) -> Result<(), Fault> {
        let is_latest = |x: &&&Span| {
            self.region.attempt(|| spans.iter().all(|y| self.region.is_at_most(&y.start, &x.start)))
        };
        let latest = spans.iter().find(is_latest);
        let &latest = latest.ok_or(Fault::False("repeats start in no fixed order".into()))?;
        // One common period of the words shows all that happens in the overlap.
        let period = common_period(spans)
            .map(|period| Span { end: &latest.start + &period, ..latest.clone() });
        let bounds: Vec<_> = period.iter().chain(spans.iter().copied()).collect();
        let written_out: Vec<_> = spans
            .iter()
            .map(|span| self.written_out(span, &latest.start, &bounds))
            .collect::<Result<_, _>>()?;
        self.choose(&bounds, &[], &written_out.iter().map(Vec::as_slice).collect::<Vec<_>>())
    }

    /// Spans of letters with the values of `span`, from the heap `first` until one of the `bounds` ends.
    fn written_out<'s>(
        &self,
        span: &Span<'s>,
        first: &Polynomial,
        bounds: &[&Span],
    ) -> Result<Vec<Span<'s>>, Fault> {
        let Word::Compound(blocks, size) = span.word else { return Ok(vec![span.clone()]) };
        let far = || Fault::False("a repeat lies for long against a word of another length".into());
        // The word starts anew after any whole number of turns, so a poor quotient does no harm.
        let near = &span.start + &(&(first - &span.start).rough_quotient(size) * size);
        let mut starts = (-MOST_TURNS..=MOST_TURNS).rev().map(|turns| &near + &(size * turns));
        let mut start =
            starts.find(|start| self.region.is_at_most(start, first)).ok_or_else(far)?;
        let mut found = Vec::new();
        for _ in 0..MOST_TURNS {
            self.budget.spend(COMPARISON * (blocks.len() + bounds.len()))?;
            found.extend(spans(blocks, &start));
            start = &start + size;
            if bounds.iter().any(|bound| self.region.is_at_most(&bound.end, &start)) {
                return Ok(found);
            }
        }
        Err(far())
    }

    /// Whether the first of the `words` follows from the others by the rule, where `spans` overlap.
    /// Each word comes with a heap at which it starts.
    fn obeys_rule(&self, words: &[(&[u32], &Polynomial)], spans: &[&Span]) -> Result<bool, Fault> {
        // No budget lasts for a period that saturates.
        let period = words.iter().fold(1u64, |period, (word, _)| {
            let size = word.len() as u64;
            period.saturating_mul(size / size.gcd(&(period % size)))
        });
        let (first, heaps) = heaps_to_check(spans, period.into());
        let heaps = usize::try_from(heaps.max(IBig::ZERO)).map_err(|_| Fault::TooLong)?;
        let mut letters = vec![0; words.len()];
        for mut phase in self.phases(&first, words)? {
            self.budget.spend(heaps.saturating_mul(words.len()))?;
            for _ in 0..heaps {
                for ((letter, place), (word, _)) in letters.iter_mut().zip(&mut phase).zip(words) {
                    *letter = word[*place];
                    *place = if *place + 1 == word.len() { 0 } else { *place + 1 };
                }
                if letters[0] != self.rule.value(&letters[1..]) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Where in each word `heap` stands, for all values of the variables.
    fn phases(
        &self,
        heap: &Polynomial,
        words: &[(&[u32], &Polynomial)],
    ) -> Result<BTreeSet<Vec<usize>>, Fault> {
        let offset = |&(word, start): &(&[u32], _)| {
            if word.len() == 1 { Polynomial::default() } else { heap - start }
        };
        let offsets: Vec<_> = words.iter().map(offset).collect();
        let reduced = |number: &dyn Fn(&Polynomial) -> &IBig| -> Vec<usize> {
            let in_word = |(offset, (word, _)): (_, &(&[u32], _))| {
                let size = word.len() as i64;
                (number(offset) % size).rem_euclid(size) as usize
            };
            offsets.iter().zip(words).map(in_word).collect()
        };
        let turns: BTreeSet<_> = (offsets.iter().flat_map(Polynomial::slopes))
            .map(|&(monomial, _)| reduced(&|offset| offset.coefficient(monomial)))
            .collect();
        let (mut phases, mut unseen) = (BTreeSet::new(), vec![reduced(&Polynomial::at_zero)]);
        while let Some(phase) = unseen.pop() {
            self.budget.spend(COMPARISON)?;
            if phases.len() > MOST_PHASES {
                return Err(Fault::TooLong);
            }
            if phases.insert(phase.clone()) {
                unseen.extend(turns.iter().map(|turn| {
                    (0..words.len()).map(|i| (phase[i] + turn[i]) % words[i].0.len()).collect()
                }));
            }
        }
        Ok(phases)
    }
}

/// A small multiple of a compound word's length that the lengths of all words divide.
fn common_period(spans: &[&Span]) -> Option<Polynomial> {
    let compound = spans.iter().find(|span| matches!(span.word, Word::Compound(..)))?.word.size();
    let divides = |word: &Word, period: &Polynomial| match word {
        Word::Letters(letters) => period.residue(letters.len() as u32) == Some(0),
        Word::Compound(_, size) => (1..=MOST_TURNS).any(|turns| size * turns == *period),
    };
    let mut multiples = (1..=MOST_TURNS / 2).map(|turns| &compound * turns);
    multiples.find(|period| spans.iter().all(|span| divides(span.word, period)))
}

/// A first heap and a number of heaps, which show all that happens where the `spans` overlap. Their
/// words have the common `period`.
fn heaps_to_check(spans: &[&Span], period: IBig) -> (Polynomial, IBig) {
    let distance = |from: &Polynomial, to: &Polynomial| to.fixed_distance_from(from);
    for Span { start, .. } in spans {
        // Where an end lies a fixed distance after a start, the overlap is known exactly.
        if let Some(to) = spans.iter().filter_map(|span| distance(start, &span.end)).min() {
            let starts = spans.iter().filter_map(|span| distance(start, &span.start));
            let from = starts.max().unwrap_or_default();
            return (start + &Polynomial::constant(from.clone()), (to - from).min(period));
        }
    }
    (spans[0].start.clone(), period)
}
