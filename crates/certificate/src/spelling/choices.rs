//! Checking the rule of the game on a block, without knowing in what order its moves reach others.
//!
//! A heap lies in one block, and each of its options in another. Every such choice of blocks is
//! tried, unless they are shown to have no heap in common. Where a chosen block repeats a compound
//! word, the choice goes on among the blocks of that word.

use dashu_int::IBig;

use super::overlap::Overlap;
use super::passages::{Block, Passage, Word};
use super::region::{COMPARISON, Region};
use crate::fault::{Budget, Fault, require};
use crate::polynomial::Polynomial;
use crate::rule::Rule;

/// The most turns of a compound word that are written out for one choice of blocks.
const MOST_TURNS: i64 = 24;

/// The heaps of a block, or those from which a move reaches it.
#[derive(Clone)]
struct Span<'a> {
    word: &'a Word<'a>,
    start: Polynomial,
    end: Polynomial,
}

pub(super) struct Chooser<'a> {
    region: &'a Region,
    unmoved: Vec<Span<'a>>,
    moves: &'a [Polynomial],
    rule: Rule,
    budget: &'a Budget<'a>,
}

/// The spans of `blocks`, if the first begins at `start`.
fn spans<'a>(blocks: &'a [Block<'a>], start: &Polynomial) -> Vec<Span<'a>> {
    let mut end = start.clone();
    let span = |Block { word, length, .. }: &'a Block| {
        let start = end.clone();
        end = &start + length;
        Span { word, start, end: end.clone() }
    };
    blocks.iter().map(span).collect()
}

impl<'a> Chooser<'a> {
    pub(super) fn new(
        Passage { region, blocks }: &'a Passage,
        moves: &'a [Polynomial],
        rule: Rule,
        budget: &'a Budget,
    ) -> Self {
        Self { region, unmoved: spans(blocks, &Polynomial::default()), moves, rule, budget }
    }

    /// Checks the block at a `place`. `hints` has for each move a block from which to look for those
    /// that it reaches. They are brought up to date.
    pub(super) fn check(&self, place: usize, hints: &mut [usize]) -> Result<(), Fault> {
        let (region, own, mut reached) = (self.region, &self.unmoved[place], Vec::new());
        let is_early = |span: &Span| region.is_at_most(&span.end, &own.start);
        let is_late = |span: &Span| region.is_at_most(&own.end, &span.start);
        for (s, hint) in self.moves.iter().zip(hints) {
            let moved = |x: &Span<'a>| Span { word: x.word, start: &x.start + s, end: &x.end + s };
            let (before, after) = self.unmoved[..=place].split_at(*hint);
            // No length is negative. So the spans before an early one are early too, and those after a
            // late one are late.
            let mut spans: Vec<_> = after.iter().map(moved).take_while(|x| !is_late(x)).collect();
            if let Some(last) = spans.iter().rposition(is_early) {
                *hint += last + 1;
                spans.drain(..=last);
            } else {
                spans.extend(before.iter().rev().map(moved).take_while(|x| !is_early(x)));
            }
            self.budget.spend(2 * COMPARISON * (1 + spans.len()))?;
            reached.push(spans);
        }
        self.choose(&[], &[own], &reached.iter().map(Vec::as_slice).collect::<Vec<_>>())
    }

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
        let Some(words) = spans.iter().map(|span| span.word.letters()).collect() else {
            return self.check_compounds(spans);
        };
        // Spans may have no common heap although no two of them are always apart.
        let room = all.iter().flat_map(|x| all.iter().map(|y| &(&x.end - &y.start) - 1));
        require!(
            self.obeys_rule(&Overlap { words }, &all)? || self.region.has_negative(room),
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

    /// Whether the words of the first `spans` obey the rule where all of them overlap.
    fn obeys_rule(&self, overlap: &Overlap, spans: &[&Span]) -> Result<bool, Fault> {
        let (first, heaps) = heaps_to_check(spans);
        let offset = |(word, span): (&&[u8], &&Span)| {
            if word.len() == 1 { Polynomial::default() } else { &first - &span.start }
        };
        let offsets: Vec<_> = overlap.words.iter().zip(spans).map(offset).collect();
        for phase in overlap.phases(&offsets, self.budget)? {
            if !overlap.obeys(self.rule, &phase, heaps, self.budget)? {
                return Ok(false);
            }
        }
        Ok(true)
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

/// A first heap, and a number of heaps, which hold the overlap of the `spans`.
fn heaps_to_check(spans: &[&Span]) -> (Polynomial, usize) {
    let distance = |from: &Polynomial, to: &Polynomial| to.fixed_distance_from(from);
    for Span { start, .. } in spans {
        // Where an end lies a fixed distance after a start, the overlap is known exactly.
        if let Some(to) = spans.iter().filter_map(|span| distance(start, &span.end)).min() {
            let starts = spans.iter().filter_map(|span| distance(start, &span.start));
            let from = starts.max().unwrap_or_default();
            let heaps = usize::try_from((to - &from).max(IBig::ZERO)).unwrap_or(usize::MAX);
            return (start + &Polynomial::constant(from), heaps);
        }
    }
    (spans[0].start.clone(), usize::MAX)
}
