//! The search of `Search.lean`, step for step, which tells the writer what Lean will accept and at
//! what cost. Lean trusts none of this.

use std::cell::Cell;

use num_integer::Integer;

use super::block::Block;
use super::form::{Form, Region, ZERO, constant};

/// Lean would take too long over masks of more bits.
pub(super) const MOST_HEAPS: i128 = 1 << 21;
/// An operation on so many bits costs Lean about as much as a step.
const BITS_OF_A_STEP: u64 = 1 << 15;
/// So many heaps that fail a test are reported.
const MOST_WITNESSES: usize = 16;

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
pub(super) struct Bounds {
    pub(super) lows: Vec<Form>,
    pub(super) highs: Vec<Form>,
}

/// Why a search has failed.
pub(super) enum Failure {
    /// The test may fail at these heaps.
    Witnesses(Vec<Bounds>),
    /// Words lie against each other in a way that depends on the variable at a place, modulo a number.
    Phase(usize, i128),
    /// The blocks do not reach far enough, or their words have no short common period.
    Tangled,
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
    pub(super) fn between(low: Form, high: Form) -> Self {
        Self { lows: vec![low], highs: vec![high] }
    }

    /// Only one of the heaps.
    pub(super) fn narrowed(&self, heap: Form) -> Self {
        let with = |bounds: &[Form], bound| [&[bound], bounds].concat();
        Self { lows: with(&self.lows, heap), highs: with(&self.highs, heap + constant(1)) }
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
            return Err(Failure::Tangled);
        }
        let mut views = views.to_vec();
        for stretch in stretches {
            let high = low + stretch.length;
            self.within(&Bounds::between(low, high), &mut views)?;
            low = high;
        }
        Ok(())
    }

    /// Sees that the test holds within the `bounds`. The views drop the blocks that lie before.
    pub(super) fn within(&self, bounds: &Bounds, views: &mut [View]) -> Result<(), Failure> {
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
            return Err(failure.unwrap_or(Failure::Tangled));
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
                let lows = bound(|x, y| le(y, x), start, &bounds.lows);
                let bounds = Bounds { lows, highs: bound(le, stop, &bounds.highs) };
                chosen.push(Span { start, block, wanted: *wanted });
                self.choose_blocks(high, later, &bounds, chosen)?;
                chosen.pop();
            }
            if le(high, stop) {
                return Ok(());
            }
            start = stop;
        }
        if le(high, start) { Ok(()) } else { Err(Failure::Tangled) }
    }

    /// Tests the heaps from `low` on, for one common period of the words at most.
    fn read_words(&self, low: Form, bounds: &Bounds, chosen: &[Span]) -> Result<(), Failure> {
        let period = (chosen.iter())
            .fold(1, |period: i128, span| period.lcm(&span.block.size()).min(i64::MAX.into()));
        let gaps = bounds.highs.iter().filter_map(|&high| (high - low).as_constant());
        let count = gaps.fold(period, i128::min).max(1);
        if count > MOST_HEAPS {
            return Err(Failure::Tangled);
        }
        // Lean goes through the spans from the last one, and needs the phase of those that it reaches.
        let offsets: Vec<_> = chosen.iter().map(|span| low - span.start).collect();
        let varying: Vec<_> =
            chosen.iter().zip(&offsets).map(|(span, x)| x.varying(span.block.size())).collect();
        let (mut codes, mut failed) = (vec![0; chosen.len()], Vec::new());
        'heaps: for heap in 0..count {
            for (place, Span { block, wanted, .. }) in chosen.iter().enumerate().rev() {
                if let Some((variable, modulus)) = varying[place] {
                    // A word that stands once has no phase to get right. It must be kept apart.
                    return Err(if block.length.as_constant().is_some_and(|x| x <= block.size()) {
                        Failure::Witnesses(vec![bounds.clone()])
                    } else {
                        Failure::Phase(variable, modulus)
                    });
                }
                codes[place] = block.code(offsets[place].0[0] + heap);
                if wanted.is_some_and(|code| code != codes[place]) {
                    continue 'heaps;
                }
            }
            if !(self.test)(&codes) {
                failed.push(heap);
            }
        }
        self.spend(cost_of_words(chosen, count as u64));
        if failed.is_empty() {
            return Ok(());
        }
        let spread = failed.iter().step_by(failed.len().div_ceil(MOST_WITNESSES));
        let single = spread.map(|&heap| bounds.narrowed(low + constant(heap)));
        Err(Failure::Witnesses(single.chain((period == 1).then(|| bounds.clone())).collect()))
    }
}

/// At most so many steps, as Lean reads each word once for each choice of codes from those before.
fn cost_of_words(chosen: &[Span], heaps: u64) -> u64 {
    let (mut choices, mut steps) = (1, 0);
    for span in chosen.iter().rev().filter(|span| span.block.codes > 1) {
        steps += choices * span.block.codes as u64;
        if span.wanted.is_none() {
            choices = heaps.min(choices * span.block.codes as u64);
        }
    }
    choices + steps * (1 + heaps / BITS_OF_A_STEP)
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
