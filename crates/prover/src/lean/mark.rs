//! What Lean needs to see that a period is the least one.
//!
//! A period shifts every heap of the cycle to one that has the same values before it. So it is enough
//! to find one heap, and a few heaps up to it, the *anchors*, whose values occur in that pattern
//! nowhere else in the cycle. The anchors are added one by one, each against heaps that the earlier
//! ones allow.

use std::cmp::Reverse;

use super::block::{Block, total};
use super::form::{Form, ONE, Region, ZERO, constant};
use super::search::{Failure, Search, View, Witness};
use super::walk::{Flaw, Leg, Origin, Passage, Walker, Window};

/// Each anchor adds to the work for each block.
const MOST_ANCHORS: usize = 48;
/// So many anchors may be added although they rule out nothing by themselves.
const MOST_GUESSES: usize = 8;
/// So many heaps are tried as the marked one.
const MOST_PLACES: usize = 6;
/// An anchor is at most so far from an end of its block, unless its word is longer.
const MOST_NEAR: i128 = 64;
/// The best of so many candidates becomes an anchor, unless none of them helps.
const COMPARED: usize = 256;

/// The heap so far back has this code.
pub(super) type Anchor = (Form, u8);

/// The legs around a cycle, with one heap that is marked.
pub(super) struct Marked {
    pub(super) anchors: Vec<Anchor>,
    pub(super) before: Vec<Leg>,
    /// It holds the marked heap alone.
    pub(super) step: Leg,
    pub(super) after: Vec<Leg>,
}

/// Marks the first heap of some passage of the legs `around` a cycle.
pub(super) fn mark(walker: &Walker, region: &Region, around: &[Leg]) -> Result<Marked, Flaw> {
    let mut places: Vec<_> = (around.iter().enumerate())
        .filter_map(|(place, leg)| match leg {
            Leg::Passage(passage) => Some((place, passage)),
            Leg::Drift(..) => None,
        })
        .filter(|(_, x)| x.blocks.first().is_some_and(|first| region.is_at_most(ONE, first.length)))
        .collect();
    // A window of many blocks is the least likely to have its anchors in common with another.
    places.sort_by_key(|(_, passage)| Reverse(passage.source.blocks.len()));
    let mut flaw = Flaw::Tangled;
    for (place, passage) in places.into_iter().take(MOST_PLACES) {
        match mark_at(walker, region, &around[..place], passage, &around[place + 1..]) {
            Err(Flaw::Tangled) => {}
            Err(phase @ Flaw::Phase(..)) => flaw = phase,
            result => return result,
        }
    }
    Err(flaw)
}

fn mark_at(
    walker: &Walker,
    region: &Region,
    before: &[Leg],
    Passage { source, blocks, target }: &Passage,
    after: &[Leg],
) -> Result<Marked, Flaw> {
    let [first, rest] = blocks[0].split_first();
    let next =
        Window::new(&[&source.blocks[..], std::slice::from_ref(&first)].concat(), Origin::Listed);
    let step = walker.passage(region, source.clone(), &[first], next.clone())?;
    let rest = [rest].into_iter().filter(|rest| rest.length != ZERO).chain(blocks[1..].to_vec());
    let rest = walker.passage(region, next.clone(), &rest.collect::<Vec<_>>(), target.clone())?;
    let after = [&[rest], after].concat();
    let before = match before {
        [] => vec![walker.passage(region, source.clone(), &[], source.clone())?],
        _ => before.to_vec(),
    };

    let candidates = candidates(region, &next.blocks, walker.largest);
    let mut finder = Finder {
        walker,
        region,
        window: &next.blocks,
        candidates,
        anchors: Vec::new(),
        guesses: 0,
    };
    let nearest = finder.candidates.iter().copied().find(|&anchor| finder.is_shown(anchor));
    finder.anchors.push(nearest.ok_or(Flaw::Tangled)?);
    // A new anchor changes the search, so the passages that were clear are looked at again.
    loop {
        let known = finder.anchors.len();
        finder.clear(region, &after)?;
        finder.clear(region, &before)?;
        if finder.anchors.len() == known {
            return Ok(Marked { anchors: finder.anchors, before, step, after });
        }
    }
}

/// Heaps near the ends of the blocks of a window. Those beside a change of the value come first.
fn candidates(region: &Region, window: &[Block], largest: Form) -> Vec<Anchor> {
    let (mut all, mut end) = (Vec::new(), constant(-1));
    let longest = window.iter().map(Block::size).max().unwrap_or(1);
    for block in window.iter().rev() {
        let length = block.length.as_constant();
        // Anchors inside a run tell it from the words beside it.
        let near = (2 * longest).min(block.size().max(MOST_NEAR));
        let near =
            length.into_iter().chain(largest.as_constant().map(|x| x + 1)).fold(near, i128::min);
        all.extend((1..=near).map(|x| (end + constant(x), block.code(block.length.0[0] - x))));
        end = end + block.length;
        let from_start = (0..near).rev().map(|x| (end - constant(x), block.code(x)));
        all.extend(from_start.filter(|_| length != Some(near)));
    }
    all.retain(|&(back, _)| region.is_at_most(ZERO, back) && region.is_at_most(back, largest));
    let is_flat = |place: usize| {
        all[place.saturating_sub(1)..all.len().min(place + 2)].iter().all(|x| x.1 == all[place].1)
    };
    let mut places: Vec<_> = (0..all.len()).collect();
    places.sort_by_key(|&place| is_flat(place));
    places.into_iter().map(|place| all[place]).collect()
}

/// Sees that no heap of a passage shows all the `anchors`.
pub(super) fn check(
    walker: &Walker,
    region: &Region,
    passage: &Passage,
    anchors: &[Anchor],
) -> Result<(), Failure> {
    let all = passage.known();
    let known = View::after(&passage.source.blocks, &all);
    let views: Vec<_> = anchors.iter().map(|&(back, code)| known.back(back, Some(code))).collect();
    Search { region, test: &|_| false, steps: walker.steps }.always(ZERO, &passage.blocks, &views)
}

struct Finder<'a> {
    walker: &'a Walker<'a>,
    region: &'a Region,
    /// It ends with the marked heap.
    window: &'a [Block],
    candidates: Vec<Anchor>,
    anchors: Vec<Anchor>,
    guesses: usize,
}

impl Finder<'_> {
    /// Whether Lean will see that the window has this anchor.
    fn is_shown(&self, (back, code): Anchor) -> bool {
        let search =
            Search { region: self.region, test: &|x| x == [code], steps: self.walker.steps };
        let view = View::new(back + ONE - total(self.window), self.window);
        search.always(ZERO, &[Block::letter(0)], &[view]).is_ok()
    }

    /// Adds anchors until no heap of the legs shows them all.
    fn clear(&mut self, region: &Region, legs: &[Leg]) -> Result<(), Flaw> {
        for leg in legs {
            match leg {
                Leg::Drift(count, _, round) => self.clear(&region.inner(*count), round)?,
                Leg::Passage(passage) => {
                    while let Err(failure) = check(self.walker, region, passage, &self.anchors) {
                        self.walker.go_on()?;
                        match self.against(region, passage, &failure.witnesses) {
                            Some(anchor) if self.anchors.len() < MOST_ANCHORS => {
                                self.anchors.push(anchor);
                            }
                            _ => return Err(failure.into()),
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// A new anchor, which rules out as many `witnesses` as may be. Where it takes several anchors to
    /// rule out one witness, any is a start.
    fn against(
        &mut self,
        region: &Region,
        passage: &Passage,
        witnesses: &[Witness],
    ) -> Option<Anchor> {
        let all = passage.known();
        let known = View::after(&passage.source.blocks, &all);
        let search = Search { region, test: &|_| false, steps: self.walker.steps };
        // A witness that passes although no code is ruled out has no heaps.
        let witnesses: Vec<_> = witnesses.iter().filter(|x| !search.holds_at(x, known)).collect();
        let ruled_out = |&(back, code): &Anchor| {
            let is_out = |x: &&&Witness| search.holds_at(x, known.back(back, Some(code)));
            witnesses.iter().filter(is_out).count()
        };
        let new =
            || self.candidates.iter().copied().filter(|anchor| !self.anchors.contains(anchor));
        let mut best: Vec<_> = new().take(COMPARED).collect();
        best.sort_by_cached_key(|anchor| Reverse(ruled_out(anchor)));
        let helpful = best.into_iter().take_while(|anchor| ruled_out(anchor) > 0);
        let later = new().skip(COMPARED).filter(|anchor| ruled_out(anchor) > 0);
        if let Some(anchor) = helpful.chain(later).find(|&anchor| self.is_shown(anchor)) {
            return Some(anchor);
        }
        let guess = new().find(|&anchor| self.is_shown(anchor));
        self.guesses += 1;
        guess.filter(|_| self.guesses <= MOST_GUESSES)
    }
}
