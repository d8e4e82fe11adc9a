//! The values of a finite subtraction game over a range of heaps.

use std::ops::RangeInclusive;

use sprague_core::{Answer, Periodicity, Progress};

use super::case::{Case, Start};
use super::generator::Method;
use super::{FiniteSolver, HUGE_FROM, MOST_HEAPS, TAPE_LARGEST_MOVE, Uncounted, runs};
use crate::sequence::{Packed, RunList, Sequence};
use crate::{Engine, SolveError};

/// Up to here it is quicker to compute every heap than to look for a period first.
const DIRECT_HEAPS: u128 = 1 << 16;

impl FiniteSolver {
    /// A sequence that covers `heaps`. `known` is the game's period, if that is proved already.
    pub(crate) fn sequence(
        &mut self,
        case: &Case,
        heaps: RangeInclusive<u128>,
        mut known: Option<Periodicity>,
        progress: &dyn Progress,
    ) -> Result<Sequence, SolveError> {
        let (mut first, mut last) = heaps.into_inner();
        let beyond_limit = SolveError::BeyondLimit { heap: last.to_string() };
        if known.is_none() && last > DIRECT_HEAPS.max(case.largest().into()) {
            known = self.period_before(case, last, progress)?;
        }
        // Whole periods can be skipped, and one period stands for any number of them.
        if let Some(cycle) = known {
            let (reduced, cycle_end) = (cycle.reduce(first), cycle.preperiod + cycle.period);
            (first, last) = match reduced + (last - first) {
                end if end < cycle_end => (reduced, end),
                _ => (reduced.min(cycle.preperiod), cycle_end - 1),
            };
        }
        // No heap in range can tell one move that passes it, and its seed, from another.
        let seed = if let Start::Seed(wins) = case.start { wins.len() as u128 } else { 0 };
        let far = u64::try_from(last.saturating_add(seed + 1)).unwrap_or(u64::MAX);
        let mut moves: Vec<_> = case.moves.iter().map(|&s| s.min(far)).collect();
        moves.dedup();
        let case = &Case { moves: &moves, ..*case };

        let engine = self.settings.engine;
        let sparse = case.largest() > HUGE_FROM || last - first >= Packed::MOST_HEAPS;
        if engine == Engine::Runs || (engine == Engine::Auto && sparse) {
            let limit = self.run_limit();
            let runs = self.with_reduced(case, |solver, case, scale| {
                solver.run_list(case, scale, last, limit, progress)
            })?;
            if let Some(runs) = runs {
                return Ok(Sequence::from_runs(runs).repeating(known));
            }
        }
        let within_limit = last < self.heap_limit().min(MOST_HEAPS.into());
        if !within_limit || case.largest() > TAPE_LARGEST_MOVE {
            return Err(beyond_limit);
        }
        Packed::check_length(last - first, 1)?;
        progress.start(Some(last + 1), "heaps");
        let packed = self.packed(case, first as u64, last as u64, progress)?;
        Ok(Sequence::from_packed(first, packed).repeating(known))
    }

    /// The period, if proving it takes no more than computing up to `heap` would.
    fn period_before(
        &mut self,
        case: &Case,
        heap: u128,
        progress: &dyn Progress,
    ) -> Result<Option<Periodicity>, SolveError> {
        let settings = self.settings;
        if case.largest() <= HUGE_FROM {
            self.settings.limit = Some(self.heap_limit().min(heap));
        }
        let answer = self.solve(case, None, progress);
        self.settings = settings;
        answer.map(|answer: Answer| answer.proved())
    }

    fn run_list(
        &mut self,
        case: &Case,
        scale: u128,
        last: u128,
        limit: u64,
        progress: &dyn Progress,
    ) -> Result<Option<RunList>, SolveError> {
        if case.largest() > runs::LARGEST_MOVE {
            return Ok(None);
        }
        self.runs.start(case)?;
        let mut runs = 8;
        while self.runs.heaps() <= last / scale {
            if runs == limit {
                return Ok(None);
            }
            runs = (2 * runs).min(limit);
            self.runs.extend_to(runs as usize, &Uncounted(progress))?;
        }
        RunList::new(self.runs.ends().map(|(end, value)| (end.saturating_mul(scale), value)))
            .map(Some)
    }

    fn packed(
        &mut self,
        case: &Case,
        first: u64,
        last: u64,
        progress: &dyn Progress,
    ) -> Result<Packed, SolveError> {
        let method: Method = self.method(case);
        let generator = &mut self.generator;
        generator.start(case, method)?;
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
