//! Misere sums, by search. Their values do not add by XOR, so every sum is a position of its own.
//!
//! See "Sums" in docs/heap-algorithms.md.

use std::collections::HashMap;
use std::rc::Rc;

use sprague_core::{Game, Measure, Progress, QuestionError, Refusal, Rules};

use crate::SolveError;
use crate::exponents::Exponents;
use crate::schedule::is_stepwise;
use crate::schedule::limits::{Reach, positions};

/// The work that each position of the limit allows. A step is writing down one heap of an option.
const STEPS_A_POSITION: u64 = 256;
/// How many steps are charged for storing a heap or an option. So the limit bounds memory as well
/// as time.
const STEPS_TO_KEEP: u64 = 16;

/// The index of a game, and a position in that game.
pub(crate) type Heap = (usize, u64);
/// The heaps that have a move, in ascending order.
type Position = Box<[Heap]>;

/// What the search finds for each position.
pub(crate) enum Valuation {
    Of(Measure),
    /// The genus, as the number of its list of exponents.
    Genus(Exponents),
}

/// What the moves from a heap leave, each once, the smallest first.
pub(crate) struct Options {
    parts: Vec<u64>,
    /// Where each option starts among the `parts`, and where the last ends.
    bounds: Vec<usize>,
}

impl Options {
    pub(crate) fn get(&self, index: usize) -> Option<&[u64]> {
        Some(&self.parts[*self.bounds.get(index)?..*self.bounds.get(index + 1)?])
    }
}

pub(crate) struct MisereSearch<'a> {
    games: Vec<&'a Rules>,
    pub(crate) valuation: Valuation,
    options: HashMap<Heap, Rc<Options>>,
    known: HashMap<Position, u32>,
    most_positions: usize,
    steps_left: u64,
    progress: &'a dyn Progress,
}

/// A position whose options are being solved. `heap` and `option` say how far that has got.
struct Frame {
    position: Position,
    heap: usize,
    option: usize,
    values: Vec<u32>,
}

/// The largest heap whose moves may be listed, when the limit is this number of `positions`.
pub(crate) fn largest_heap(rules: &Rules, positions: u64) -> u64 {
    let nature = rules.nature();
    match nature.options_degree {
        // A position with a memory has 32 bits for its heap.
        0 if is_stepwise(rules) => u32::MAX.into(),
        0 => u64::MAX,
        1 if !matches!(rules, Rules::Condition(_)) => positions,
        _ => Reach::of_degree(nature.work_degree()).usual as u64,
    }
}

impl<'a> MisereSearch<'a> {
    /// A search among some games, each with its largest heap. `None` if even listing their moves
    /// passes the limit.
    pub(crate) fn new(
        games: &[(&'a Rules, u64)],
        valuation: Valuation,
        limit: Option<u128>,
        progress: &'a dyn Progress,
    ) -> Result<Option<Self>, SolveError> {
        let limit = positions(limit);
        for &(rules, largest) in games {
            if largest > largest_heap(rules, limit) {
                return Ok(None);
            }
            rules.check_moves_to(largest).map_err(QuestionError::from)?;
        }
        progress.start(None, "positions");
        Ok(Some(Self {
            games: games.iter().map(|game| game.0).collect(),
            valuation,
            options: HashMap::new(),
            known: HashMap::new(),
            most_positions: limit as usize,
            steps_left: limit * STEPS_A_POSITION,
            progress,
        }))
    }

    pub(crate) fn options(&mut self, heap: Heap) -> Rc<Options> {
        let list = self.options.entry(heap).or_insert_with(|| {
            let mut listed = Vec::new();
            self.games[heap.0].options(&heap.1, |parts| listed.push(parts.to_vec()));
            listed.sort_unstable();
            listed.dedup();
            self.steps_left =
                self.steps_left.saturating_sub(2 * STEPS_TO_KEEP * (listed.len() as u64 + 4));
            let mut options = Options { parts: listed.concat(), bounds: vec![0] };
            options.bounds.extend(listed.iter().scan(0, |end, parts| {
                *end += parts.len();
                Some(*end)
            }));
            options.into()
        });
        list.clone()
    }

    fn has_move(&mut self, heap: Heap) -> bool {
        self.options(heap).get(0).is_some()
    }

    /// The value of a sum, or `None` past the limit.
    pub(crate) fn value(&mut self, heaps: &[Heap]) -> Result<Option<u32>, SolveError> {
        let mut next: Vec<_> = heaps.iter().copied().filter(|&heap| self.has_move(heap)).collect();
        next.sort_unstable();
        if let Some(&value) = self.known.get(&next[..]) {
            return Ok(Some(value));
        }
        // A stack of our own, since a play can be longer than the call stack is deep.
        let (mut open, mut found) = (vec![Frame::new(&next)], None);
        while let Some(mut frame) = open.pop() {
            if self.steps_left == 0 || self.known.len() + open.len() >= self.most_positions {
                return Ok(None);
            }
            frame.values.extend(found.take());
            let won = matches!(self.valuation, Valuation::Of(Measure::Outcome))
                && frame.values.last() == Some(&0);
            if won || !self.next_option(&mut frame, &mut next) {
                let value = match &mut self.valuation {
                    Valuation::Of(_) => frame.value(),
                    Valuation::Genus(exponents) => exponents.with_options(&mut frame.values),
                };
                self.known.try_reserve(1)?;
                self.known.insert(frame.position, value);
                found = Some(value);
                self.report(self.known.len())?;
                continue;
            }
            open.try_reserve(2)?;
            open.push(frame);
            found = self.known.get(&next[..]).copied();
            let cost = next.len() as u64 * if found.is_some() { 1 } else { STEPS_TO_KEEP / 2 };
            self.steps_left = self.steps_left.saturating_sub(cost + 4);
            if found.is_none() {
                open.push(Frame::new(&next));
                self.report(open.len())?;
            }
        }
        Ok(found)
    }

    /// From time to time, shows progress and checks that there is memory for the many small
    /// allocations to come.
    fn report(&self, count: usize) -> Result<(), SolveError> {
        const STRIDE: usize = 1 << 12;
        if count.is_multiple_of(STRIDE) {
            self.progress.advance(STRIDE as u64)?;
            let bytes = (1 << 24) + 128 * self.options.len() as u64;
            Refusal::unless_memory_for(bytes).map_err(|_| SolveError::OutOfMemory)?;
        }
        Ok(())
    }

    /// Writes the frame's next option into `next`, if it has one.
    fn next_option(&mut self, frame: &mut Frame, next: &mut Vec<Heap>) -> bool {
        while let Some(&heap) = frame.position.get(frame.heap) {
            let options = self.options(heap);
            let Some(parts) = options.get(frame.option) else {
                (frame.heap, frame.option) =
                    (frame.position.partition_point(|&other| other <= heap), 0);
                continue;
            };
            frame.option += 1;
            next.clear();
            next.extend_from_slice(&frame.position);
            next.remove(frame.heap);
            for part in parts.iter().map(|&part| (heap.0, part)).filter(|&part| self.has_move(part))
            {
                next.insert(next.partition_point(|&other| other < part), part);
            }
            return true;
        }
        false
    }
}

impl Frame {
    fn new(position: &[Heap]) -> Self {
        Self { position: position.into(), heap: 0, option: 0, values: Vec::new() }
    }

    /// For outcomes, the search stops at the first option of value 0, so the mex is at most 2.
    fn value(&mut self) -> u32 {
        self.values.sort_unstable();
        let start = u32::from(self.values.is_empty());
        self.values.iter().fold(start, |least, &value| least + u32::from(value == least))
    }
}
