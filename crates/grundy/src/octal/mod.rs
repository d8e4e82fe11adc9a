//! Octal games and Grundy's game, by the sparse-space method, with Guy and Smith's proof.
//!
//! A heap of n has about n/2 splits, and the work is in not looking at most of them. Splits with a
//! rare part are listed; they decide every common value. A rare value below the result is nearly
//! always reached by some split into common parts, and a vector search soon finds one.

mod rarity;

use fearless_simd::{Level, dispatch, prelude::*, u16x32};
use sprague_core::{Measure, Octal, Periodicity, Progress};

use crate::repeat::{least_preperiod, least_shift, least_within};
use crate::sequence::{Packed, Sequence};
use crate::{Backend, SolveError};
use rarity::Rarity;

/// At two bytes a heap, a gibibyte.
pub(crate) const MOST_HEAPS: u128 = 1 << 29;
/// The default limit of a search for a period, in steps: a split marked, or a vector searched.
pub(crate) const STEPS_FOR_A_PERIOD: u64 = 6_000_000_000;
/// The default limit for heaps that can be computed one by one.
pub(crate) const STEPS_FOR_VALUES: u64 = 1 << 39;
/// What starting a heap or a search costs, in steps.
const STEPS_TO_START: u64 = 16;
const STEPS_A_REPORT: u64 = 1 << 24;
/// How many splits a vector search tests at a time.
const LANES: usize = 32;
/// The searches read the small parts from a reversed copy of the first so many values.
const REVERSED: usize = 1 << 20;

/// Any value is in range.
type Seen = [bool; 1 << 16];

#[derive(Debug)]
pub(crate) struct OctalSolver {
    /// What a move may take if it leaves no heap, one heap, and two.
    takes: [Vec<usize>; 3],
    most_taken: usize,
    equal_parts: bool,
    level: Level,
    values: Vec<u16>,
    /// `values[i]` stands at `REVERSED - i`.
    reversed: Vec<u16>,
    /// A power of two above every value, and so above every XOR of two.
    width: usize,
    rarity: Rarity,
    seen: Box<Seen>,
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
            reversed: vec![0; REVERSED],
            width: 2,
            seen: Box::new([false; _]),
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
            // Each stage ends with a pass over all values, so stages grow in proportion.
            let end = (self.values.len() + self.values.len() / 8 + 32).min(heaps);
            self.values.try_reserve_exact(end - self.values.len())?;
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
            if heap <= REVERSED {
                self.reversed[REVERSED - heap] = value;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn next_value<S: Simd>(&mut self, simd: S) -> usize {
        let (values, seen, heap) = (&self.values[..], &mut *self.seen, self.values.len());
        let rests = |heaps: usize| {
            self.takes[heaps]
                .iter()
                .take_while(move |&&taken| taken + heaps <= heap)
                .map(move |taken| heap - taken)
        };
        let unequal = usize::from(!self.equal_parts);
        seen[..self.width.next_multiple_of(64)].as_chunks_mut().0.fill([false; 64]);
        let mut steps = STEPS_TO_START;
        for rest in rests(2) {
            let rare = self.rarity.below(rest);
            for &(part, value) in rare {
                seen[usize::from(value ^ values[rest - part as usize])] = true;
            }
            let sampled = ((rest - unequal) / 2).min(2 * self.width).min(REVERSED);
            let larger = &values[rest - sampled..rest];
            for (small, large) in self.reversed[REVERSED - sampled..].iter().zip(larger) {
                seen[usize::from(small ^ large)] = true;
            }
            steps += (rare.len() + sampled) as u64;
        }
        // A rare heap may have been paired with its equal. The search below looks for 0 afresh.
        seen[0] &= self.equal_parts || heap % 2 == 1;
        seen[usize::from(values[0])] |= heap <= self.most_taken && self.takes[0].contains(&heap);
        rests(1).for_each(|rest| seen[usize::from(values[rest])] = true);
        // A heap without a move has the value of the empty heap.
        seen[0] |= values[0] == 1 && !seen[..self.width].contains(&true);

        let mut result = self.width;
        'values: for value in 0..self.width {
            if seen[value] {
                continue;
            }
            if self.rarity.may_come_from_common_parts(heap, value as u16) {
                // The splits of all rests advance together, since one rest may lack the value.
                let mut parts = (1, 8 * LANES + 1);
                while 2 * parts.0 <= heap && !self.takes[2].is_empty() {
                    for rest in rests(2) {
                        let end = parts.1.min((rest - unequal) / 2 + 1);
                        steps += STEPS_TO_START + (end.saturating_sub(parts.0) / LANES) as u64;
                        if has_split(
                            simd,
                            (values, &self.reversed),
                            rest,
                            (parts.0, end),
                            value as u16,
                        ) {
                            continue 'values;
                        }
                    }
                    parts = (parts.1, 2 * parts.1 - 1);
                }
            }
            result = value;
            break;
        }
        self.steps += steps;
        result
    }

    /// Guy and Smith: with t digits, G(n + p) = G(n) for q <= n < 2q + p + t and some q >= 1 holds
    /// for ever. The argument does not carry over to splits that must be unequal.
    fn prove(&self) -> Option<Periodicity> {
        let heaps = self.values.len();
        let start = heaps.checked_sub(self.most_taken).filter(|_| self.equal_parts)? / 2;
        let term = |heap: usize| self.values[heap].into();
        let period = least_shift(term, (start, heaps), start.checked_sub(1)?)?;
        Some(least_preperiod(term, start - period, period))
    }

    pub(crate) fn cycle(&self, measure: Measure) -> Option<Periodicity> {
        let outcome = |heap: usize| u64::from(self.values[heap] != 0);
        self.cycle
            .map(|cycle| if measure == Measure::Nim { cycle } else { least_within(outcome, cycle) })
    }

    pub(crate) fn sequence(&self, measure: Measure) -> Result<Sequence, SolveError> {
        let cycle = self.cycle(measure);
        let kept = cycle.map_or(self.heaps(), |cycle| cycle.preperiod + cycle.period);
        let packed =
            Packed::from_values(&self.values[..kept as usize], |value| measure.of(value.into()))?;
        Ok(Sequence::from_packed(0, packed).repeating(cycle))
    }
}

/// Whether a split of `rest` whose smaller part is in `first..end` has the value `wanted`.
#[inline(always)]
fn has_split<S: Simd>(
    simd: S,
    (values, reversed): (&[u16], &[u16]),
    rest: usize,
    (first, end): (usize, usize),
    wanted: u16,
) -> bool {
    if first >= end {
        return false;
    }
    let larger = &values[rest + 1 - end..=rest - first];
    if end > REVERSED + 1 {
        let pairs = values[first..end].iter().zip(larger.iter().rev());
        return pairs.fold(false, |found, (small, large)| found | (small ^ large == wanted));
    }
    let smaller = &reversed[REVERSED + 1 - end..=REVERSED - first];
    let ((small_rest, small), (large_rest, large)) =
        (smaller.as_rchunks::<LANES>(), larger.as_rchunks::<LANES>());
    for (small, large) in small.iter().zip(large).rev() {
        let sums = u16x32::from_slice(simd, small) ^ u16x32::from_slice(simd, large);
        if sums.simd_eq(wanted).any_true() {
            return true;
        }
    }
    small_rest.iter().zip(large_rest).any(|(small, large)| small ^ large == wanted)
}
