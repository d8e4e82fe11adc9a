//! Play in any game, by going through the options of a heap.

use dashu_int::UBig;
use sprague_core::{Game, Memory, Periodicity, Progress, Question, Repeat};

use super::code::CodeMoves;
use super::{Valuer, Winning, heap_of};
use crate::solver::no_engine;
use crate::stepwise::Stepwise;
use crate::{Sequence, SolveError, Solver};

/// The largest heap whose options are listed. Entry d is for games in which heap n has about n^d
/// options.
const MOST_LISTED: [u64; 7] = [u64::MAX, 1 << 28, 1 << 16, 1 << 11, 1 << 9, 1 << 8, 72];

const OPTIONS_A_REPORT: u32 = 1 << 16;
/// No sequence reaches this heap except through a period, and its values still fit in 64 bits.
const FAR: u64 = 1 << 40;

pub(super) struct Listed<'a> {
    question: &'a Question,
    solver: &'a Stepwise,
    sequence: Sequence,
    progress: &'a dyn Progress,
}

impl<'a> Listed<'a> {
    pub(super) fn new(
        solver: &'a mut Solver,
        question: &'a Question,
        largest: &UBig,
        progress: &'a dyn Progress,
    ) -> Result<Self, SolveError> {
        let last = u128::from(u64::try_from(largest).map_or(FAR, |heap| heap.min(FAR)));
        let sequence = solver.sequence(question, 0..=last, progress)?;
        Ok(Self { question, solver: solver.stepwise().ok_or_else(no_engine)?, sequence, progress })
    }

    /// A smaller heap that stands in for `heap`, and has few enough options to list. Giving the
    /// extra counters to the largest part of one of its options makes an option of `heap` with the
    /// same value, by the argument that proves the period.
    fn stand_in(&self, heap: &UBig) -> Result<u64, SolveError> {
        let nature = self.question.rules.nature();
        let most = MOST_LISTED[(nature.options_degree as usize).min(MOST_LISTED.len() - 1)];
        let near = match (self.solver.whole_cycle(), nature.repeat) {
            (Some(Periodicity { preperiod, period }), Repeat::Window(window))
                if *heap > (preperiod + u128::from(window)).into() =>
            {
                let settled = preperiod + u128::from(window);
                u64::try_from(settled + (heap - settled) % period).ok()
            }
            _ if *heap <= most.into() => heap.try_into().ok(),
            (Some(Periodicity { preperiod, period }), Repeat::GuySmith(most_taken)) => {
                let settled = u128::from(nature.most_parts) * preperiod.max(1) + most_taken as u128;
                // Any heap of this residue past `settled` will do. We stay well below the limit,
                // where listing the options would take half a minute.
                let top = u64::try_from(settled + period).ok().filter(|&top| top <= most);
                let top = top.map(|top| top.max(most / 16));
                top.map(|top| top - period as u64 + ((heap - top) % period) as u64)
            }
            _ => None,
        };
        near.ok_or_else(|| {
            SolveError::TooLarge(format!(
                "the moves of this game are listed for heaps up to {most}"
            ))
        })
    }
}

impl Valuer for Listed<'_> {
    fn value(&mut self, heap: &UBig) -> Result<UBig, SolveError> {
        Ok(self.sequence.far_value(heap))
    }

    fn moves_to(
        &mut self,
        heap: &UBig,
        value: &UBig,
        found: &mut Winning,
    ) -> Result<(), SolveError> {
        let (rules, sequence, progress) = (&self.question.rules, &self.sequence, self.progress);
        let code = rules.takes_leaving().map(|takes| CodeMoves { takes, sequence, progress });
        if let Some((code, proved)) = code.as_ref().zip(self.solver.saltus())
            && *heap > MOST_LISTED[2].into()
        {
            return code.add_rising(proved, (heap, value), found);
        }
        let Ok(wanted) = u64::try_from(value) else { return Ok(()) };
        let near = self.stand_in(heap)?;
        if let Some(code) = code {
            return code.add_like((heap, near as usize), wanted, |part| part as u64, found);
        }
        let remembers = rules.nature().memory != Memory::Nothing;
        let value_of = |&part: &u64| {
            if remembers {
                self.question.measure.of(self.solver.value(part.into()))
            } else {
                self.sequence.value(part.into())
            }
        };
        let (surplus, mut added) = (heap - near, Ok(()));
        let mut options = 0u32;
        rules.options(&near, |parts| {
            options = options.wrapping_add(1);
            if added.is_ok() && options.is_multiple_of(OPTIONS_A_REPORT) {
                added = progress.advance(0).map_err(SolveError::from);
            }
            if added.is_err() || found.is_full() {
                return;
            }
            let value = parts.iter().map(value_of).reduce(|x, y| x ^ y);
            if value.unwrap_or_else(|| value_of(&0)) == wanted {
                let mut left: Vec<UBig> =
                    parts.iter().map(|&part| heap_of(rules, part).into()).collect();
                left.last_mut().into_iter().for_each(|largest| *largest += &surplus);
                found.is_partial |= !surplus.is_zero() && parts.len() > 1;
                added = found.add(heap, left);
            }
        });
        added
    }
}
