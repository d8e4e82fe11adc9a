//! The search of `Search.lean`, which tells the writer what Lean will accept and at what cost. It may
//! refuse a little more than Lean does, but never less. Lean trusts none of this.

use std::cell::Cell;
use std::collections::BTreeSet;

use num_integer::Integer;

use super::block::Block;
use super::form::{Form, ONE, Region, ZERO, constant};

/// Lean would take too long over masks of more bits.
pub(super) const MOST_HEAPS: i128 = 1 << 21;
/// An operation on so many bits costs Lean about as much as a step.
const BITS_OF_A_STEP: u64 = 1 << 15;
/// So many heaps that fail a test are reported.
const MOST_WITNESSES: usize = 8;
/// With a longer period of the words, only single heaps are.
const LONGEST_WITNESS: i128 = 1024;

/// Blocks that are laid out from an origin.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub(super) origin: Form,
    pub(super) blocks: &'a [Block],
    /// If there is one, nothing is claimed about the heaps with other codes.
    pub(super) wanted: Option<u8>,
}

/// The heaps that are at least all `lows` and below all `highs`. Neither list is empty.
#[derive(Clone)]
struct Bounds {
    lows: Vec<Form>,
    highs: Vec<Form>,
}

/// Some heaps, within bounds, at which a test may fail: either one, or one in each period of the words.
pub(super) struct Witness {
    bounds: Bounds,
    first: Form,
    /// From the `first` heap on, it has the code 1 for them.
    marks: [Block; 1],
}

/// Why a search has failed.
#[derive(Default)]
pub(super) struct Failure {
    /// The test may fail at these heaps. There are none if the blocks do not reach far enough, or if
    /// their words have no short common period.
    pub(super) witnesses: Vec<Witness>,
    /// Words lie against each other in a way that depends on the variable at a place, modulo a number.
    pub(super) phase: Option<(usize, i128)>,
}

/// A block of a view, in its place.
struct Span<'a> {
    start: Form,
    block: &'a Block,
    wanted: Option<u8>,
}

pub(super) struct Search<'a> {
    pub(super) region: &'a Region,
    /// It gets a code from each view.
    pub(super) test: &'a dyn Fn(&[u8]) -> bool,
    /// Counts the work that Lean will do.
    pub(super) steps: &'a Cell<u64>,
}

impl Bounds {
    fn between(low: Form, high: Form) -> Self {
        Self { lows: vec![low], highs: vec![high] }
    }

    /// Those of the heaps that lie from `low` on and below `high`.
    fn narrowed(&self, region: &Region, low: Form, high: Form) -> Self {
        let le = |low, high| region.is_at_most(low, high);
        Self { lows: bound(|x, y| le(y, x), low, &self.lows), highs: bound(le, high, &self.highs) }
    }
}

/// Adds a bound to others, and keeps only those that no other one implies.
fn bound(implies: impl Fn(Form, Form) -> bool, new: Form, old: &[Form]) -> Vec<Form> {
    if old.iter().any(|&other| implies(other, new)) {
        return old.to_vec();
    }
    [new].into_iter().chain(old.iter().copied().filter(|&other| !implies(new, other))).collect()
}

impl Search<'_> {
    /// Sees that the test holds at all heaps of the `stretches`, which start at `low`.
    pub(super) fn always(
        &self,
        mut low: Form,
        stretches: &[Block],
        views: &[View],
    ) -> Result<(), Failure> {
        if !views.iter().all(|view| self.region.is_at_most(view.origin, low)) {
            return Err(Failure::default());
        }
        let mut views = views.to_vec();
        for stretch in stretches {
            let high = low + stretch.length;
            self.within(&Bounds::between(low, high), &mut views)?;
            low = high;
        }
        Ok(())
    }

    /// Whether the test holds wherever the heaps of a `witness` have the code that the `view` wants.
    pub(super) fn holds_at(&self, witness: &Witness, view: View) -> bool {
        let marks = View { origin: witness.first, blocks: &witness.marks, wanted: Some(1) };
        self.within(&witness.bounds, &mut [marks, view]).is_ok()
    }

    /// Sees that the test holds within the `bounds`. The views drop the blocks that lie before.
    fn within(&self, bounds: &Bounds, views: &mut [View]) -> Result<(), Failure> {
        for view in views.iter_mut() {
            while let [first, rest @ ..] = view.blocks
                && self.region.is_at_most(view.origin + first.length, bounds.lows[0])
            {
                self.spend(1);
                (view.origin, view.blocks) = (view.origin + first.length, rest);
            }
        }
        self.choose_blocks(bounds.highs[0], views, bounds, &mut Vec::new())
    }

    fn spend(&self, steps: u64) {
        self.steps.set(self.steps.get().saturating_add(steps));
    }

    fn choose_blocks<'b>(
        &self,
        high: Form,
        views: &[View<'b>],
        bounds: &Bounds,
        chosen: &mut Vec<Span<'b>>,
    ) -> Result<(), Failure> {
        let [View { origin, blocks, wanted }, later @ ..] = views else {
            let mut failure = None;
            for &low in &bounds.lows {
                let Err(cause) = self.read_words(low, bounds, chosen) else { return Ok(()) };
                failure.get_or_insert(cause);
            }
            return Err(failure.unwrap_or_default());
        };
        let le = |low, high| self.region.is_at_most(low, high);
        let mut start = *origin;
        for block in *blocks {
            self.spend(1);
            let stop = start + block.length;
            let is_out = block.codes <= 1 && wanted.is_some_and(|code| code != block.word[0])
                || bounds.lows.iter().any(|&low| le(stop, low))
                || bounds.highs.iter().any(|&high| le(high, start))
                || le(stop, start);
            if !is_out {
                let bounds = bounds.narrowed(self.region, start, stop);
                chosen.push(Span { start, block, wanted: *wanted });
                self.choose_blocks(high, later, &bounds, chosen)?;
                chosen.pop();
            }
            if le(high, stop) {
                return Ok(());
            }
            start = stop;
        }
        if le(high, start) { Ok(()) } else { Err(Failure::default()) }
    }

    /// Tests the heaps from `low` on, for one common period of the words at most.
    fn read_words(&self, low: Form, bounds: &Bounds, chosen: &[Span]) -> Result<(), Failure> {
        // Lean goes through the spans from the last one. It learns nothing from a word whose phase
        // varies. A word that stands once has no phase to get right, and must be kept apart instead.
        let (mut spans, mut phase) = (Vec::new(), None);
        for span in chosen.iter().rev() {
            let (offset, size) = (low - span.start, span.block.size());
            let Some(varying) = offset.varying(size) else {
                spans.push((span, offset.0[0]));
                continue;
            };
            if span.block.length.as_constant().is_none_or(|length| length > size) {
                phase = Some(varying);
            }
            if span.wanted.is_none() {
                return Err(Failure { witnesses: Vec::new(), phase });
            }
        }
        let period = (spans.iter())
            .fold(1, |period: i128, (span, _)| period.lcm(&span.block.size()).min(i64::MAX.into()));
        let gaps = bounds.highs.iter().filter_map(|&high| (high - low).as_constant());
        let count = gaps.fold(period, i128::min).max(1);
        if count > MOST_HEAPS {
            return Err(Failure::default());
        }
        let (mut codes, mut failed, mut choices) = (Vec::new(), Vec::new(), BTreeSet::new());
        for heap in 0..count {
            codes.clear();
            let is_wanted = spans.iter().all(|&(span, offset)| {
                let code = span.block.code(offset + heap);
                codes.push(code);
                span.wanted.is_none_or(|wanted| wanted == code)
            });
            if !choices.contains(&codes) {
                choices.insert(codes.clone());
            }
            codes.reverse();
            if is_wanted && (spans.len() < chosen.len() || !(self.test)(&codes)) {
                failed.push(heap);
            }
        }
        self.spend(cost_of_words(&spans, &choices, count as u64));
        if failed.is_empty() {
            return Ok(());
        }
        // Heaps from the middle and the end show whether an anchor rules out more than the first few.
        let turns = Form((bounds.highs[0] - ONE - low).0.map(|x| x.div_euclid(period)));
        let half = Form(turns.0.map(|x| x / 2));
        let mut later = vec![ZERO, half, turns - half, turns - ONE];
        later.truncate(if count < period { 1 } else { 4 });
        later.dedup();
        let mut witnesses = Vec::new();
        for &heap in failed.iter().step_by(failed.len().div_ceil(MOST_WITNESSES)) {
            for &turns in &later {
                let first = low + constant(heap) + turns * period;
                let bounds = bounds.narrowed(self.region, first, first + ONE);
                witnesses.push(Witness { bounds, first, marks: [Block::letter(1)] });
            }
            if count == period && period <= LONGEST_WITNESS {
                let word: Vec<_> = (0..period).map(|place| u8::from(place == heap)).collect();
                let marks = [Block::new(&word, bounds.highs[0] - low)];
                witnesses.push(Witness { bounds: bounds.clone(), first: low, marks });
            }
        }
        Err(Failure { witnesses, phase })
    }
}

/// The steps for some `choices` of codes from the `spans`. Lean reads a word once for
/// each choice from the words before, and halves its codes until one is left.
fn cost_of_words(spans: &[(&Span, i128)], choices: &BTreeSet<Vec<u8>>, heaps: u64) -> u64 {
    let (mut masks, mut last) = (0, &[][..]);
    for choice in choices {
        let shared = choice.iter().zip(last).take_while(|(x, y)| x == y).count();
        let spans = spans[shared..choice.len()].iter();
        masks += spans
            .map(|(span, _)| u64::from(span.block.codes.next_power_of_two().ilog2()))
            .sum::<u64>();
        last = choice;
    }
    choices.len() as u64 + masks * (1 + heaps / BITS_OF_A_STEP)
}

impl<'a> View<'a> {
    /// A view in which every code is wanted.
    pub(super) fn new(origin: Form, blocks: &'a [Block]) -> Self {
        Self { origin, blocks, wanted: None }
    }

    /// The view that shows at each heap what this one shows so far `back`.
    pub(super) fn back(self, back: Form, wanted: Option<u8>) -> Self {
        Self { origin: self.origin + back, wanted, ..self }
    }

    /// Some `blocks`, of which the `window` ends just before the heap 0.
    pub(super) fn after(window: &[Block], blocks: &'a [Block]) -> Self {
        Self::new(ZERO - super::block::total(window), blocks)
    }
}
