//! The walks of a file, from which its theorem follows.

use std::cell::Cell;

use sprague_core::{Convention, Measure, Progress, Question, Silent, SubtractionSet};
use sprague_grundy::{SolveError, Solver};

use super::block::{Block, Piece, Sequence, changed};
use super::form::{Form, Region, constant, listed};
use super::mark::{Marked, mark};
use super::script::Script;
use super::search::MOST_HEAPS;
use super::too_large;
use super::walk::{Flaw, Walk, Walker};

/// A step takes Lean up to about a millisecond.
const MOST_STEPS: u64 = 1_000_000;
const MOST_BYTES: usize = 2_000_000;
/// A code must fit a byte.
const MOST_MOVES: usize = 200;

/// The data of a file, as it grows.
pub(super) struct Data<'a> {
    pub(super) kind: Measure,
    pub(super) convention: Convention,
    /// Whether Lean is to see that the preperiod and the period are the least ones.
    is_least: bool,
    pub(super) script: Script,
    /// The steps of all tries.
    tried: Cell<u64>,
    /// The steps that Lean will take.
    steps: Cell<u64>,
    pub(super) progress: &'a dyn Progress,
}

/// A walk that Lean will accept.
pub(super) struct Found {
    region: Region,
    moves: Vec<Form>,
    largest: Form,
    walk: Walk,
    marked: Option<Marked>,
}

fn check_count(moves: usize) -> Result<(), SolveError> {
    if moves > MOST_MOVES { Err(too_large("moves", MOST_MOVES as u64)) } else { Ok(()) }
}

impl<'a> Data<'a> {
    pub(super) fn new(
        kind: Measure,
        convention: &Convention,
        is_least: bool,
        progress: &'a dyn Progress,
    ) -> Self {
        let (convention, script) = (convention.clone(), Script::default());
        Self { kind, convention, is_least, script, tried: 0.into(), steps: 0.into(), progress }
    }

    /// What the theorem says of the moves, the preperiod and the period.
    pub(super) fn claim(&self) -> &'static str {
        if self.is_least { "Least" } else { "Repeats" }
    }

    /// The rule of the game, in codes.
    fn rule(&self) -> impl Fn(&[u8]) -> u8 + use<> {
        let is_misere = self.convention == Convention::Misere;
        let highest = if self.kind == Measure::Nim { u8::MAX } else { 2 };
        move |options| {
            if is_misere && options.iter().all(|&code| code == 0) {
                return 2;
            }
            (1..highest).find(|code| !options.contains(code)).unwrap_or(highest)
        }
    }

    /// Cuts a sequence for Lean. At least `margin` rounds are taken off each end of a drift.
    pub(super) fn find(
        &self,
        region: Region,
        moves: Vec<Form>,
        largest: Form,
        sequence: &Sequence,
        margin: i128,
    ) -> Result<Found, Flaw> {
        check_count(moves.len()).map_err(Flaw::Fatal)?;
        if !moves.iter().all(|&s| region.is_at_most(s, largest)) {
            return Err(Flaw::Tangled);
        }
        let (rule, steps, progress) = (&self.rule(), &self.tried, self.progress);
        let walker = Walker { rule, moves: &moves, largest, margin, steps, progress };
        let walk = walker.walk(&region, sequence, self.is_least)?;
        let marked = self.is_least.then(|| mark(&walker, &region, &walk.around)).transpose()?;
        Ok(Found { region, moves, largest, walk, marked })
    }

    /// Adds a walk, and returns a proof that its claim `Holds`.
    pub(super) fn add(&mut self, found: &Found) -> Result<String, SolveError> {
        let Found { region, moves, largest, walk, marked } = found;
        let (rule, steps, progress) = (&self.rule(), &self.steps, self.progress);
        let walker = Walker { rule, moves, largest: *largest, margin: 0, steps, progress };
        let proof = self.script.walk(&walker, region, walk, marked.as_ref())?;
        if self.steps.get() > MOST_STEPS {
            return Err(too_large("steps", MOST_STEPS));
        } else if self.script.text.len() > MOST_BYTES {
            return Err(too_large("bytes", MOST_BYTES as u64));
        }
        Ok(proof)
    }

    /// Adds a lemma about one set, whose values the engines supply, and returns its name.
    pub(super) fn add_set(&mut self, moves: &[u64]) -> Result<String, SolveError> {
        let set = SubtractionSet::new(moves.iter().copied())
            .map_err(|cause| SolveError::Unsupported(cause.to_string()))?;
        check_count(moves.len())?;
        let largest = constant(set.largest().into());
        let question =
            Question::new(set).with_measure(self.kind).with_convention(self.convention.clone());
        let mut solver = Solver::default();
        let cycle = solver.period(&question, &Silent)?.proved();
        let most = MOST_HEAPS as u128 / 2;
        let cycle = cycle.filter(|x| x.preperiod.saturating_add(x.period) <= most);
        let cycle = cycle.ok_or_else(|| too_large("heaps up to the second period", most as u64))?;
        let (q, p) = (cycle.preperiod, cycle.period);
        let values = solver.sequence(&question, 0..=q + p, &Silent)?;
        let word = |heaps: std::ops::Range<u128>| {
            let codes: Vec<_> = heaps.map(|heap| values.value(heap) as u8 + 1).collect();
            let block = Block::new(&codes, constant(codes.len() as i128));
            changed(&[Piece::Block(block)], &|length| length)
        };
        let sequence = Sequence { preperiod: word(0..q), cycle: word(q..q + p) };
        let forms = moves.iter().map(|&s| constant(s.into())).collect();
        let found = self.find(Region::single(), forms, largest, &sequence, 0)?;
        let lemma = format!(
            ": {} [{}] {q} {p} :=\n  {}.at inside_single ⟨{q}, 0, 1⟩ ⟨{p}, 0, 1⟩ (by decide +kernel)\n",
            self.claim(),
            listed(moves),
            self.add(&found)?
        );
        Ok(self.script.lemma("set", &lemma))
    }
}
