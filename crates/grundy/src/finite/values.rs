//! The values of a finite subtraction game over a range of heaps.

use std::ops::RangeInclusive;

use sprague_core::{Answer, Periodicity, Progress};

use super::case::{Case, Start};
use super::defects::Defects;
use super::{FiniteSolver, Uncounted, blocks};
use crate::schedule::finite::layout;
use crate::schedule::limits::{HUGE_FROM, RUNS_LARGEST_MOVE, TAPE_LARGEST_MOVE};
use crate::schedule::tuning::{DIRECT_HEAPS, FAR_HEAPS, JUMP_STEPS};
use crate::sequence::{BlockList, Packed, Sequence};
use crate::{Engine, SolveError};

/// What the caller of a sequence knows of the game's period.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Period {
    Unknown,
    Proved(Periodicity),
    /// It is too long to help with the heaps that are asked for.
    Unneeded,
}

impl From<Option<Periodicity>> for Period {
    fn from(proved: Option<Periodicity>) -> Self {
        proved.map_or(Self::Unknown, Self::Proved)
    }
}

impl FiniteSolver {
    /// A sequence that covers `heaps`.
    pub(crate) fn sequence(
        &mut self,
        case: &Case,
        heaps: RangeInclusive<u128>,
        period: Period,
        progress: &dyn Progress,
    ) -> Result<Sequence, SolveError> {
        let (mut first, mut last) = heaps.into_inner();
        let beyond_limit = SolveError::beyond(last);
        let known = match period {
            Period::Proved(cycle) => Some(cycle),
            Period::Unknown if last > DIRECT_HEAPS.max(case.largest().into()) => {
                self.period_before(case, last, progress)?
            }
            _ => None,
        };
        // With a known period, skip the whole periods before the range, and compute at most one
        // more.
        if let Some(cycle) = known {
            let (reduced, cycle_end) = (cycle.reduce(first), cycle.preperiod + cycle.period);
            (first, last) = match reduced + (last - first) {
                end if end < cycle_end => (reduced, end),
                // A few heaps around the end of a long cycle are easier to reach than all of it.
                end if last - first < cycle.period / 64
                    && cycle.period / 64 >= Packed::MOST_HEAPS.max(case.largest().into()) =>
                {
                    let blocks =
                        self.block_list(case, reduced..=end, self.limits().steps, progress)?;
                    let blocks = blocks.ok_or(beyond_limit)?.later((first - reduced) as i128);
                    return Ok(Sequence::from_blocks(blocks));
                }
                _ => (reduced.min(cycle.preperiod), cycle_end - 1),
            };
        }
        // All moves that are longer than the heaps and the seed together have the same effect, so
        // it is enough to keep one of them.
        let seed = if let Start::Seed(wins) = case.start { wins.len() as u128 } else { 0 };
        let far = u64::try_from(last.saturating_add(seed + 1)).unwrap_or(u64::MAX);
        let mut moves: Vec<_> = case.moves.iter().map(|&s| s.min(far)).collect();
        moves.dedup();
        let case = &Case { moves: &moves, ..*case };

        let engine = self.settings.engine;
        let sparse = case.largest() > HUGE_FROM || last - first >= Packed::MOST_HEAPS;
        let is_thorough = engine.counts_steps() || (engine == Engine::Auto && sparse);
        if is_thorough || (engine == Engine::Auto && first >= FAR_HEAPS) {
            let limit = if is_thorough { self.limits().steps } else { 0 };
            if let Some(blocks) = self.block_list(case, first..=last, limit, progress)? {
                return Ok(Sequence::from_blocks(blocks).repeating(known));
            }
        }
        let within_limit = last < self.limits().tape_heaps().into();
        if !within_limit || case.largest() > TAPE_LARGEST_MOVE {
            return Err(beyond_limit);
        }
        Packed::check_length(last - first, 1)?;
        progress.start(Some(last + 1), "heaps");
        let packed = self.packed(case, first as u64, last as u64, progress)?;
        Ok(Sequence::from_packed(first, packed).repeating(known))
    }

    /// The period, if proving it takes no more work than computing the values up to `heap` would.
    fn period_before(
        &mut self,
        case: &Case,
        heap: u128,
        progress: &dyn Progress,
    ) -> Result<Option<Periodicity>, SolveError> {
        let settings = self.settings;
        if case.largest() <= HUGE_FROM {
            self.settings.limit = Some(self.limits().heaps.min(heap));
        }
        let answer = self.solve(case, progress);
        self.settings = settings;
        answer.map(|answer: Answer| answer.proved())
    }

    /// The values of `heaps` as blocks, if those heaps are reached within a few steps, or within as
    /// much work as `limit` runs would take.
    fn block_list(
        &mut self,
        case: &Case,
        heaps: RangeInclusive<u128>,
        limit: u64,
        progress: &dyn Progress,
    ) -> Result<Option<BlockList>, SolveError> {
        let progress = &Uncounted(progress);
        self.with_reduced(case, |solver, case, scale| {
            if case.largest() > RUNS_LARGEST_MOVE {
                return Ok(None);
            }
            let heaps = (heaps.start() / scale) as i128..(heaps.end() / scale + 1) as i128;
            let mut window = case.first_window();
            let mut found = blocks::values(case, &window, heaps.clone(), JUMP_STEPS, progress)?;
            if found.is_none() && limit > 0 {
                if case.moves.len() == 3 {
                    window = Defects::new(case, &mut solver.runs, limit, progress)
                        .window_before(heaps.start)?;
                }
                // Each move takes up to two steps for each run, and failed proofs of drift a few more.
                let steps = limit.saturating_mul(2 * case.moves.len() as u64 + 1);
                found = blocks::values(case, &window, heaps, steps, progress)?;
            }
            Ok(found.map(|blocks| blocks.scaled(scale as i128)))
        })
    }

    fn packed(
        &mut self,
        case: &Case,
        first: u64,
        last: u64,
        progress: &dyn Progress,
    ) -> Result<Packed, SolveError> {
        let generator = &mut self.generator;
        generator.start(case, layout(&case.outline(), self.settings.engine))?;
        generator.skip_to(first, progress)?;
        let mut packed = Packed::with_length(last - first + 1)?;
        let stride = generator.stride();
        for start in (first..=last).step_by(stride as usize) {
            let end = (start + stride).min(last + 1);
            generator.extend_to(end, progress)?;
            for digit in 0..generator.digits() {
                let words = &mut packed.digit_mut(digit)?[((start - first) / 64) as usize..];
                for (word, heap) in words.iter_mut().zip((start..end).step_by(64)) {
                    *word = generator.digit(digit, heap);
                }
            }
            generator.forget(0);
        }
        Ok(packed)
    }
}
