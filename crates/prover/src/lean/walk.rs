//! Cutting a sequence into passages and drifts that lead from window to window, as in `Passages.lean`.

use std::cell::Cell;
use std::collections::VecDeque;
use std::rc::Rc;

use sprague_core::Progress;
use sprague_grundy::SolveError;

use super::block::{Block, Drift, Piece, Sequence, changed, total};
use super::form::{Form, ONE, Region, ZERO, constant, variable};
use super::search::{Failure, Search, View};
use super::too_large;

/// How many rounds are taken off the start and the end of a drift, at each try.
const MARGINS: [[i128; 2]; 12] = [
    [0, 0],
    [1, 0],
    [0, 1],
    [1, 1],
    [2, 1],
    [2, 2],
    [3, 3],
    [4, 4],
    [6, 6],
    [10, 10],
    [20, 20],
    [64, 32],
];
/// A window reaches through at most so many rounds of a drift, and so many are joined into one.
const MOST_ROUNDS: i128 = 32;
const MOST_WINDOW_BLOCKS: usize = 4096;
/// Lean's kernel keeps all that it computes for a passage, so a longer one is cut.
const PASSAGE_BLOCKS: usize = 100;
/// All tries together may take so many steps.
const MOST_TRIED_STEPS: u64 = 1 << 26;

/// Why Lean would not accept a sequence as it is cut.
pub(super) enum Flaw {
    /// Words lie against each other in a way that depends on the variable at a place, modulo a number.
    Phase(usize, i128),
    /// Some comparison does not hold throughout its region.
    Tangled,
    /// No other try will help.
    Fatal(SolveError),
}

impl From<Failure> for Flaw {
    fn from(failure: Failure) -> Self {
        failure.phase.map_or(Self::Tangled, |(place, modulus)| Self::Phase(place, modulus))
    }
}

/// The blocks that the last heaps spell.
#[derive(Clone)]
pub(super) struct Window {
    pub(super) blocks: Rc<[Block]>,
    pub(super) origin: Origin,
}

/// How Lean knows a window.
#[derive(Clone)]
pub(super) enum Origin {
    /// By the list of its blocks.
    Listed,
    /// It holds the heaps below 0.
    Nowhere,
    /// Its first block is one heap, and the others are listed.
    Letter,
    /// It is the window of a drift in the given round.
    Round(Form, Rc<[Block]>),
    /// It is the window of a drift in the next round.
    Later(Rc<[Block]>),
}

impl Window {
    pub(super) fn new(blocks: &[Block], origin: Origin) -> Self {
        Self { blocks: blocks.into(), origin }
    }
}

/// Blocks that obey the rule after one window, and end in another.
#[derive(Clone)]
pub(super) struct Passage {
    pub(super) source: Window,
    pub(super) blocks: Vec<Block>,
    pub(super) target: Window,
}

impl Passage {
    /// The source and the blocks.
    pub(super) fn known(&self) -> Vec<Block> {
        [&self.source.blocks[..], &self.blocks].concat()
    }
}

#[derive(Clone)]
pub(super) enum Leg {
    Passage(Passage),
    /// So many rounds, each of which leads from its window to that of the next.
    Drift(Form, Rc<[Block]>, Vec<Leg>),
}

/// The legs from heap 0 to the first window of the cycle, and from there once around.
pub(super) struct Walk {
    pub(super) lead: Vec<Leg>,
    pub(super) around: Vec<Leg>,
    /// The length of that window.
    pub(super) width: Form,
}

pub(super) struct Walker<'a> {
    /// Gives a code from those of the options.
    pub(super) rule: &'a dyn Fn(&[u8]) -> u8,
    pub(super) moves: &'a [Form],
    pub(super) largest: Form,
    /// At least so many rounds are taken off each end of a drift.
    pub(super) margin: i128,
    pub(super) steps: &'a Cell<u64>,
    pub(super) progress: &'a dyn Progress,
}

impl Walker<'_> {
    /// With `is_least`, each of the two windows starts with the heap before it.
    pub(super) fn walk(
        &self,
        region: &Region,
        sequence: &Sequence,
        is_least: bool,
    ) -> Result<Walk, Flaw> {
        let (blocks, cycle) = self.rotated(region, &sequence.cycle)?;
        let window = |before: &[Piece]| {
            if !is_least {
                return Ok(Window::new(&blocks, Origin::Listed));
            }
            let mut last = Vec::new();
            gather(region, region.variables + 1, before, ONE, &mut last)?;
            let code = last.first().map_or(0, |last| last.code(last.length.0[0] - 1));
            Ok::<_, Flaw>(Window::new(
                &[&[Block::letter(code)], &blocks[..]].concat(),
                Origin::Letter,
            ))
        };
        let (first, second) = (window(&sequence.preperiod)?, window(&sequence.cycle)?);
        let nowhere = Window::new(&[Block::new(&[0], self.largest)], Origin::Nowhere);
        let lead =
            sequence.preperiod.iter().cloned().chain(blocks.iter().cloned().map(Piece::Block));
        Ok(Walk {
            lead: self.legs(region, nowhere, lead.collect(), &first)?,
            around: self.legs(region, first, cycle, &second)?,
            width: total(&blocks),
        })
    }

    /// The first window of a cycle, and the cycle as it goes on from there.
    fn rotated(
        &self,
        region: &Region,
        cycle: &[Piece],
    ) -> Result<(Vec<Block>, VecDeque<Piece>), Flaw> {
        let mut cycle = VecDeque::from(cycle.to_vec());
        if let [Piece::Block(only)] = cycle.make_contiguous() {
            let size = only.size();
            let length = Form(self.largest.0.map(|x| (x + size - 1).div_euclid(size) * size));
            return Ok((vec![only.changed(&|_| length)], cycle));
        }
        let (mut window, place) = (Vec::new(), region.variables + 1);
        for _ in 0..MOST_WINDOW_BLOCKS {
            if region.is_at_most(self.largest, total(&window)) {
                return Ok((window, cycle));
            }
            match cycle.pop_front().ok_or(Flaw::Tangled)? {
                Piece::Block(block) => {
                    window.push(block.clone());
                    cycle.push_back(Piece::Block(block));
                }
                Piece::Drift(drift) => {
                    let body = changed(&drift.body, &|x| x.with(place, variable(place) + ONE));
                    if drift.count != ONE {
                        cycle.push_front(Piece::Drift(Drift { count: drift.count - ONE, body }));
                    }
                    prepend(drift.rounds(place, ZERO, 1), &mut cycle);
                }
            }
        }
        Err(Flaw::Tangled)
    }

    /// Legs that lead through the `pieces`. There is at least one.
    fn legs(
        &self,
        region: &Region,
        mut source: Window,
        mut pieces: VecDeque<Piece>,
        target: &Window,
    ) -> Result<Vec<Leg>, Flaw> {
        let (mut legs, mut blocks) = (Vec::new(), Vec::new());
        while let Some(piece) = pieces.pop_front() {
            match piece {
                Piece::Block(block) => blocks.push(block),
                Piece::Drift(drift) => {
                    let later = if let Some(few @ 0..=4) = drift.count.as_constant() {
                        drift.rounds(region.variables + 1, ZERO, few)
                    } else {
                        let later;
                        (source, later) = self.drift(region, &source, &blocks, drift, &mut legs)?;
                        blocks.clear();
                        later
                    };
                    prepend(later, &mut pieces);
                }
            }
        }
        let mut blocks = &blocks[..];
        while blocks.len() > PASSAGE_BLOCKS + target.blocks.len() {
            let (first, rest) = blocks.split_at(PASSAGE_BLOCKS);
            let known = [&source.blocks[..], first].concat().into_iter().map(Piece::Block);
            let mut last = Vec::new();
            gather(region, 0, &known.collect::<Vec<_>>(), self.largest, &mut last)?;
            last.reverse();
            let target = Window::new(&last, Origin::Listed);
            legs.push(self.passage(region, source, first, target.clone())?);
            (source, blocks) = (target, rest);
        }
        legs.push(self.passage(region, source, blocks, target.clone())?);
        Ok(legs)
    }

    /// Adds the legs through some `blocks` and a drift after them, but for its last rounds. Returns
    /// the window after those legs, and those rounds.
    fn drift(
        &self,
        region: &Region,
        source: &Window,
        blocks: &[Block],
        mut drift: Drift,
        legs: &mut Vec<Leg>,
    ) -> Result<(Window, Vec<Piece>), Flaw> {
        let place = region.variables + 1;
        let (mut left_over, mut joined) = (Vec::new(), 1);
        loop {
            let mut flaw = Flaw::Tangled;
            for [head, tail] in MARGINS.into_iter().filter(|x| x[0].min(x[1]) >= self.margin) {
                let count = drift.count - constant(head + tail);
                if !region.is_at_most(ZERO, count) {
                    continue;
                }
                let body =
                    changed(&drift.body, &|x| x.with(place, variable(place) + constant(head)));
                let tried = self.round(&region.inner(count), body).and_then(|(window, round)| {
                    let before = blocks.iter().cloned().map(Piece::Block);
                    let before = before.chain(drift.rounds(place, ZERO, head)).collect();
                    let first = in_round(&window, place, ZERO);
                    Ok((self.legs(region, source.clone(), before, &first)?, window, round))
                });
                match tried {
                    Ok((before, window, round)) => {
                        let last = in_round(&window, place, count);
                        legs.extend(before);
                        legs.push(Leg::Drift(count, window, round));
                        let later = drift.rounds(place, drift.count - constant(tail), tail);
                        return Ok((last, [later, left_over].concat()));
                    }
                    Err(Flaw::Tangled) => {}
                    Err(fatal @ Flaw::Fatal(_)) => return Err(fatal),
                    Err(phase) => flaw = phase,
                }
            }
            // Several rounds are joined into one, so that the words lie alike in all.
            let times = match flaw {
                Flaw::Phase(counter, times) if counter == place => times,
                flaw => return Err(flaw),
            };
            joined *= times;
            if joined > MOST_ROUNDS {
                return Err(Flaw::Tangled);
            }
            if let Some((outer, modulus)) = drift.count.varying(times) {
                return Err(Flaw::Phase(outer, modulus));
            }
            let count = Form(drift.count.0.map(|x| x.div_euclid(times)));
            let spare = drift.count.0[0].rem_euclid(times);
            left_over = [drift.rounds(place, count * times, spare), left_over].concat();
            let round =
                |j| changed(&drift.body, &|x| x.with(place, variable(place) * times + constant(j)));
            drift = Drift { count, body: (0..times).flat_map(round).collect() };
        }
    }

    /// The window before a round, which the earlier rounds spell, and the legs through the round.
    fn round(&self, inner: &Region, body: Vec<Piece>) -> Result<(Rc<[Block]>, Vec<Leg>), Flaw> {
        let place = inner.variables;
        let shifted = |form: Form, by| form.with(place, variable(place) + constant(by));
        let mut window = Vec::new();
        for back in 1.. {
            let earlier = changed(&body, &|form| shifted(form, -back));
            if gather(inner, place + 1, &earlier, self.largest, &mut window)? {
                break;
            } else if back == MOST_ROUNDS {
                return Err(Flaw::Tangled);
            }
        }
        window.reverse();
        let source = Window::new(&window, Origin::Listed);
        let window = source.blocks.clone();
        let blocks = window.iter().map(|block| block.changed(&|form| shifted(form, 1))).collect();
        let target = Window { blocks, origin: Origin::Later(window.clone()) };
        Ok((window, self.legs(inner, source, body.into(), &target)?))
    }

    /// A passage that Lean will accept, unless it holds a mark.
    pub(super) fn passage(
        &self,
        region: &Region,
        source: Window,
        blocks: &[Block],
        target: Window,
    ) -> Result<Leg, Flaw> {
        let passage = Passage { source, blocks: blocks.into(), target };
        self.check(region, &passage)?;
        Ok(Leg::Passage(passage))
    }

    /// Sees that a passage obeys the rule, and ends in its target.
    pub(super) fn check(&self, region: &Region, passage: &Passage) -> Result<(), Flaw> {
        self.go_on()?;
        let (all, length) = (passage.known(), total(&passage.blocks));
        if !region.is_at_most(ZERO, length) {
            return Err(Flaw::Tangled);
        }
        let known = View::after(&passage.source.blocks, &all);
        let options = self.moves.iter().map(|&s| known.back(s, None));
        let views: Vec<_> = [known].into_iter().chain(options).collect();
        let search = |test| Search { region, test, steps: self.steps };
        let obeys = |codes: &[u8]| codes[0] == (self.rule)(&codes[1..]);
        search(&obeys).always(ZERO, &passage.blocks, &views)?;
        let target = &passage.target.blocks;
        let last = length - total(target);
        let agree = |codes: &[u8]| codes[0] == codes[1];
        Ok(search(&agree).always(last, target, &[View::new(last, target), known])?)
    }

    /// Fails if the user has asked to stop, or the tries have taken too long.
    pub(super) fn go_on(&self) -> Result<(), Flaw> {
        self.progress.advance(0).map_err(|stop| Flaw::Fatal(stop.into()))?;
        if self.steps.get() > MOST_TRIED_STEPS {
            return Err(Flaw::Fatal(too_large("steps to find", MOST_TRIED_STEPS)));
        }
        Ok(())
    }
}

fn prepend(first: Vec<Piece>, pieces: &mut VecDeque<Piece>) {
    first.into_iter().rev().for_each(|piece| pieces.push_front(piece));
}

/// The `window` of a drift, with `round` for its counter, which is the variable at `place`.
pub(super) fn in_round(window: &Rc<[Block]>, place: usize, round: Form) -> Window {
    let blocks = window.iter().map(|block| block.changed(&|form| form.put(place, round))).collect();
    Window { blocks, origin: Origin::Round(round, window.clone()) }
}

/// Adds the blocks of `pieces` to `window`, from the last one back, until it is as long as `needed`.
/// Returns whether it is. The counter of a drift among the pieces is the variable at `place`.
fn gather(
    region: &Region,
    place: usize,
    pieces: &[Piece],
    needed: Form,
    window: &mut Vec<Block>,
) -> Result<bool, Flaw> {
    for piece in pieces.iter().rev() {
        match piece {
            Piece::Block(block) => {
                window.push(block.clone());
                if region.is_at_most(needed, total(window)) {
                    return Ok(true);
                } else if window.len() > MOST_WINDOW_BLOCKS {
                    return Err(Flaw::Tangled);
                }
            }
            Piece::Drift(drift) => {
                let few = drift.count.as_constant().filter(|&count| count <= MOST_ROUNDS);
                for back in 1..=few.unwrap_or(MOST_ROUNDS) {
                    let round = drift.rounds(place, drift.count - constant(back), 1);
                    if gather(region, place, &round, needed, window)? {
                        return Ok(true);
                    }
                }
                few.ok_or(Flaw::Tangled)?;
            }
        }
    }
    Ok(false)
}
