//! The quick way to check the rule of the game on a block.
//!
//! Cut the block wherever a move from it reaches the end of a block. Mostly these cuts have the same
//! order for all values of the variables. Then it is enough to walk from cut to cut, since between two
//! of them each move reaches just one block.

use std::collections::BTreeMap;

use super::linear::Linear;
use super::overlap::{Overlap, Phase};
use super::passages::Passage;
use super::region::{COMPARISON, Region};
use crate::fault::{Budget, Fault};
use crate::polynomial::Polynomial;
use crate::rule::Rule;

/// A position, and its value at the region's typical point. That only suggests an order to prove.
#[derive(Clone, Copy)]
struct Position {
    exact: Linear,
    typical: i128,
}

pub(super) struct Walker<'a> {
    region: &'a Region,
    rule: Rule,
    words: Vec<&'a [u8]>,
    /// Where each block starts, and where the last one ends.
    starts: Vec<Position>,
    /// First 0, which stays at the heap itself, and then the moves.
    shifts: Vec<Position>,
    /// For some slopes, a constant with which they are proved not to be negative.
    proved: BTreeMap<[i64; 3], i64>,
}

impl<'a> Walker<'a> {
    /// Nothing, unless all words are letters, and all lengths and moves are [`Linear`].
    pub(super) fn new(passage: &'a Passage, moves: &[Polynomial], rule: Rule) -> Option<Self> {
        let Passage { region, blocks } = passage;
        let point = region.typical_point();
        let position = |exact: Linear| Position { exact, typical: exact.at(&point) };
        let zero = position(Linear::default());
        let (mut words, mut starts, mut shifts) = (Vec::new(), vec![zero], vec![zero]);
        for s in moves {
            shifts.push(position(Linear::new(s)?));
        }
        for (place, block) in blocks.iter().enumerate() {
            words.push(block.word.letters()?);
            starts.push(position(starts[place].exact + Linear::new(&block.length)?));
        }
        Some(Self { region, rule, words, starts, shifts, proved: BTreeMap::new() })
    }

    /// Whether the walk proves the rule for the block at a `place`. `reached` has for each move a block
    /// from which to look for the first that it reaches. They are brought up to date.
    pub(super) fn passes(
        &mut self,
        place: usize,
        reached: &mut [usize],
        budget: &Budget,
    ) -> Result<bool, Fault> {
        for (reached, s) in reached.iter_mut().zip(&self.shifts[1..]) {
            let option = self.starts[place].typical.saturating_sub(s.typical);
            while *reached < place && self.starts[*reached + 1].typical <= option {
                *reached += 1;
            }
        }
        let mut places: Phase = [place].into_iter().chain(reached.iter().copied()).collect();
        let mut cut = self.starts[place].exact;
        if !(1..places.len()).all(|i| self.is_at_most(self.start(i, places[i]), cut)) {
            return Ok(false);
        }
        loop {
            budget.spend(COMPARISON)?;
            let typical_end = |&i: &usize| {
                self.starts[places[i] + 1].typical.saturating_add(self.shifts[i].typical)
            };
            let ending = (0..places.len()).min_by_key(typical_end).unwrap_or(0);
            let next = self.start(ending, places[ending] + 1);
            if !(self.is_at_most(cut, next) && self.obeys_between([cut, next], &places, budget)?) {
                return Ok(false);
            }
            if ending == 0 {
                // The blocks that have not ended must have lasted until here.
                return Ok(
                    (1..places.len()).all(|i| self.is_at_most(next, self.start(i, places[i] + 1)))
                );
            }
            (cut, places[ending]) = (next, places[ending] + 1);
            if places[ending] > place {
                return Ok(false);
            }
        }
    }

    /// The first heap from which one of the shifts reaches the block at a `place`.
    fn start(&self, shift: usize, place: usize) -> Linear {
        self.starts[place].exact + self.shifts[shift].exact
    }

    /// Whether `low <= high` throughout the region.
    fn is_at_most(&mut self, low: Linear, high: Linear) -> bool {
        let gap = high - low;
        if let Some(gap) = gap.as_constant() {
            return gap >= 0;
        }
        if self.proved.get(&gap.slopes).is_some_and(|&constant| constant <= gap.constant) {
            return true;
        }
        let holds = self.region.is_at_most(&Polynomial::default(), &gap.polynomial());
        if holds {
            self.proved.insert(gap.slopes, gap.constant);
        }
        holds
    }

    /// Whether the rule holds between two cuts, where the shifts reach the blocks at these `places`.
    fn obeys_between(
        &self,
        [cut, next]: [Linear; 2],
        places: &[usize],
        budget: &Budget,
    ) -> Result<bool, Fault> {
        if cut == next {
            return Ok(true);
        }
        let (mut overlap, mut phase) = (Overlap::default(), Phase::new());
        for (shift, &place) in places.iter().enumerate() {
            let word = self.words[place];
            let offset = cut - self.start(shift, place);
            let Some(letter) = (if word.len() == 1 { Some(0) } else { offset.residue(word.len()) })
            else {
                return Ok(false);
            };
            overlap.words.push(word);
            phase.push(letter);
        }
        let heaps = (next - cut).as_constant().map_or(usize::MAX, |heaps| heaps as usize);
        overlap.obeys(self.rule, &phase, heaps, budget)
    }
}
