//! Octal games and Grundy's game, by the sparse-space method, with Guy and Smith's proof.
//!
//! A heap of n has about n/2 splits, and the method avoids looking at most of them. Heaps are
//! either rare or common, as `rarity.rs` explains. Only a split with a rare part can have a common
//! value, and those splits are few enough to list. That gives the least common value that is
//! missing. Each rare value below it nearly always belongs to some split into two common parts,
//! which a vector search soon finds.
//!
//! See "Octal games and Grundy's game" in docs/heap-algorithms.md.

mod rarity;
mod splits;

use fearless_simd::{Level, Simd, dispatch};
use sprague_core::{Measure, Octal, Periodicity, Progress};

use crate::repeat::{least_preperiod, least_shift, least_within};
use crate::sequence::{FirstHeaps, Packed, Sequence};
use crate::{Backend, SolveError};
use rarity::Rarity;
use splits::Splits;

/// The fixed cost of starting a heap or a search, in steps.
const STEPS_TO_START: u64 = 16;
const STEPS_A_REPORT: u64 = 1 << 24;

#[derive(Debug)]
pub(crate) struct OctalSolver {
    /// The amounts that a move may take, listed by whether it leaves no heap, one heap or two.
    takes: [Vec<usize>; 3],
    most_taken: usize,
    equal_parts: bool,
    level: Level,
    values: Vec<u16>,
    /// A power of two above every value, and so above every XOR of two.
    width: usize,
    rarity: Rarity,
    splits: Splits,
    /// A bit for each value that the current heap is known to reach.
    options: Vec<u64>,
    steps: u64,
    cycle: Option<Periodicity>,
}

impl OctalSolver {
    /// Misere play is only for games that never split a heap.
    pub(crate) fn new(game: &Octal, misere: bool, backend: Backend) -> Self {
        let takes = [0, 1, 2].map(|heaps| game.takes_leaving(heaps).collect::<Vec<_>>());
        Self {
            rarity: Rarity::new(&takes[2]),
            takes,
            most_taken: game.most_taken(),
            equal_parts: game.allows_equal_parts(),
            level: backend.level(),
            values: vec![misere.into()],
            width: 2,
            splits: Splits::new(game),
            options: Vec::new(),
            steps: 0,
            cycle: None,
        }
    }

    pub(crate) fn is_misere(&self) -> bool {
        self.values[0] == 1
    }

    pub(crate) fn heaps(&self) -> u128 {
        self.values.len() as u128
    }

    /// Computes `heaps` heaps, or fewer if they prove a period or take more than `steps` in all.
    pub(crate) fn search(
        &mut self,
        heaps: usize,
        steps: u64,
        progress: &dyn Progress,
    ) -> Result<(), SolveError> {
        progress.start(None, "heaps");
        while self.cycle.is_none() && self.values.len() < heaps && self.steps < steps {
            // Each stretch of new heaps is followed by a pass over all values so far. A stretch
            // makes the sequence an eighth longer, so that the passes take only a fixed share of
            // the time.
            let end = (self.values.len() + self.values.len() / 8 + 32).min(heaps);
            self.values.try_reserve_exact(end - self.values.len())?;
            self.splits.forget();
            self.rarity.choose(&self.values, self.width)?;
            while self.values.len() < end && self.steps < steps {
                let (before, until) = (self.values.len(), self.steps + STEPS_A_REPORT);
                dispatch!(self.level, simd => self.extend(simd, end, until))?;
                progress.advance((self.values.len() - before) as u64)?;
            }
            self.cycle = self.prove();
        }
        Ok(())
    }

    #[inline(always)]
    fn extend<S: Simd>(&mut self, simd: S, heaps: usize, steps: u64) -> Result<(), SolveError> {
        while self.values.len() < heaps && self.steps < steps {
            let heap = self.values.len();
            let value = u16::try_from(self.next_value(simd)).map_err(|_| {
                SolveError::TooLarge(format!("the nim-value of heap {heap} passes 65535"))
            })?;
            self.rarity.add(heap, value)?;
            self.values.push(value);
            self.width = self.width.max((usize::from(value) + 1).next_power_of_two());
            self.splits.add(heap, value);
        }
        Ok(())
    }

    #[inline(always)]
    fn next_value<S: Simd>(&mut self, simd: S) -> usize {
        let (values, heap) = (&self.values[..], self.values.len());
        self.steps += STEPS_TO_START;
        self.options.clear();
        self.options.resize(self.width / 64 + 1, 0);
        for rest in rests(&self.takes, heap, 2) {
            let (known, steps) = self.splits.known(simd, values, &self.rarity, rest, self.width);
            self.options.iter_mut().zip(known).for_each(|(word, known)| *word |= known);
            self.steps += steps;
        }
        let empties = heap <= self.most_taken && self.takes[0].contains(&heap);
        for left in rests(&self.takes, heap, 1).chain(empties.then_some(0)) {
            self.options[usize::from(values[left]) / 64] |= 1 << (values[left] % 64);
        }
        // A heap without a move has the value of the empty heap.
        if values[0] == 1 && self.options.iter().all(|&word| word == 0) {
            return 1;
        }
        for (index, &word) in self.options.iter().enumerate() {
            let mut missing = !word;
            while missing != 0 {
                let value = 64 * index + missing.trailing_zeros() as usize;
                if value == self.width
                    || !self.rarity.may_come_from_common_parts(heap, value as u16)
                {
                    return value;
                }
                let rests = rests(&self.takes, heap, 2);
                let (found, steps) = self.splits.search(simd, values, &rests, value as u16);
                self.steps += steps;
                if !found {
                    return value;
                }
                missing &= missing - 1;
            }
        }
        self.width
    }

    /// Proves a period by Guy and Smith's theorem. Let the code have t digits, and let q >= 1. If
    /// G(n + p) = G(n) for q <= n < 2q + p + t, then that holds for all n >= q. The theorem does
    /// not apply if the parts of a split must be unequal.
    fn prove(&self) -> Option<Periodicity> {
        let heaps = self.values.len();
        let start = heaps.checked_sub(self.most_taken).filter(|_| self.equal_parts)? / 2;
        let term = |heap: usize| self.values[heap].into();
        let period = least_shift(term, (start, heaps), start.checked_sub(1)?)?;
        Some(least_preperiod(term, start - period, period))
    }
}

impl FirstHeaps for OctalSolver {
    fn cycle(&self, measure: Measure) -> Option<Periodicity> {
        let outcome = |heap: usize| u64::from(self.values[heap] != 0);
        self.cycle
            .map(|cycle| if measure == Measure::Nim { cycle } else { least_within(outcome, cycle) })
    }

    fn sequence(&self, measure: Measure) -> Result<Sequence, SolveError> {
        let cycle = self.cycle(measure);
        let kept = cycle.map_or(self.heaps(), |cycle| cycle.preperiod + cycle.period);
        let packed =
            Packed::from_values(&self.values[..kept as usize], |value| measure.of(value.into()))?;
        Ok(Sequence::from_packed(0, packed).repeating(cycle))
    }
}

/// For each move that leaves `parts` heaps, the number of counters that it leaves of `heap`.
#[inline(always)]
fn rests(
    takes: &[Vec<usize>; 3],
    heap: usize,
    parts: usize,
) -> impl Iterator<Item = usize> + Clone {
    takes[parts]
        .iter()
        .take_while(move |&&taken| taken + parts <= heap)
        .map(move |taken| heap - taken)
}
