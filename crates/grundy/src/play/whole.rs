//! Play in games where a heap has about as many moves as counters, so that all heaps are needed.

use dashu_base::DivRem;
use dashu_int::UBig;
use sprague_core::{AllBut, Octal, Periodicity, Progress, Question, QuestionError, Rules};

use super::{Valuer, Winning};
use crate::{Sequence, SolveError, Solver};

/// No sequence reaches this heap except through a period.
const FAR: u64 = 1 << 62;

pub(super) struct Whole<'a> {
    rules: &'a Rules,
    sequence: Sequence,
}

impl<'a> Whole<'a> {
    pub(super) fn new(
        solver: &mut Solver,
        question: &'a Question,
        largest: &UBig,
        progress: &dyn Progress,
    ) -> Result<Self, SolveError> {
        Ok(Self {
            rules: &question.rules,
            sequence: solver.sequence(question, 0..=capped(largest), progress)?,
        })
    }

    /// A heap at the same place in the cycle.
    fn reduce(&self, heap: &UBig) -> u128 {
        match self.sequence.periodicity() {
            Some(Periodicity { preperiod, period }) if *heap >= preperiod.into() => {
                preperiod + (heap - preperiod) % period
            }
            _ => capped(heap),
        }
    }

    /// A value occurs at most once in each residue class, since each period raises the values.
    fn all_but(
        &self,
        game: &AllBut,
        heap: &UBig,
        wanted: &UBig,
        found: &mut Winning,
    ) -> Result<(), SolveError> {
        let (cycle, saltus) = (self.sequence.periodicity(), self.sequence.saltus());
        let stored =
            cycle.map_or(u128::MAX, |cycle| cycle.preperiod + cycle.period).min(capped(heap));
        let mut options = Vec::new();
        for near in 0..stored {
            let value = UBig::from(self.sequence.value(near));
            match cycle.filter(|cycle| near >= cycle.preperiod && saltus > 0 && value <= *wanted) {
                Some(cycle) => {
                    let (periods, rest) = (wanted - value).div_rem(saltus);
                    options.extend((rest == 0).then(|| periods * cycle.period + near));
                }
                None => options.extend((value == *wanted).then(|| near.into())),
            }
        }
        options.retain(|left| {
            left < heap && u64::try_from(heap - left).ok().is_none_or(|taken| game.allows(taken))
        });
        options.sort_by(|a, b| b.cmp(a));
        options.into_iter().try_for_each(|left| found.add(heap, [left]))
    }

    fn octal(
        &self,
        game: &Octal,
        heap: &UBig,
        wanted: u64,
        found: &mut Winning,
    ) -> Result<(), SolveError> {
        let rests = |heaps: u32| {
            let legal = move |&taken: &usize| UBig::from(taken + heaps as usize) <= *heap;
            game.takes_leaving(heaps).filter(legal).map(|taken| heap - taken)
        };
        if self.sequence.value(0) == wanted && rests(0).any(|rest| rest.is_zero()) {
            found.add(heap, [0u8; 0])?;
        }
        for rest in rests(1).filter(|rest| self.sequence.far_value(rest) == wanted.into()) {
            found.add(heap, [rest])?;
        }
        rests(2).try_for_each(|rest| self.splits(game, heap, &rest, wanted, found))
    }

    /// Once both parts are past the preperiod, the good splits repeat with the period.
    fn splits(
        &self,
        game: &Octal,
        heap: &UBig,
        rest: &UBig,
        wanted: u64,
        found: &mut Winning,
    ) -> Result<(), SolveError> {
        let cycle = self.sequence.periodicity();
        let near = match cycle {
            Some(cycle) if capped(rest) == FAR.into() => {
                self.reduce(rest) + u128::from(FAR).next_multiple_of(cycle.period)
            }
            _ => capped(rest),
        };
        let most = (near - u128::from(!game.allows_equal_parts())) / 2;
        let (settled, period) =
            cycle.map_or((most + 1, 0), |cycle| (cycle.preperiod.max(1), cycle.period));
        let is_good =
            |&part: &u128| self.sequence.value(part) ^ self.sequence.value(near - part) == wanted;
        let mut repeating = std::collections::VecDeque::new();
        let mut scanned = (1..=most.min(settled + period - 1)).filter(is_good);
        while !found.is_full() {
            let Some(part) = scanned.next().or_else(|| repeating.pop_front()) else { break };
            found.add(heap, [part.into(), rest - part])?;
            if part >= settled && part + period <= most {
                repeating.push_back(part + period);
            }
        }
        Ok(())
    }
}

fn capped(heap: &UBig) -> u128 {
    u64::try_from(heap).map_or(FAR, |heap| heap.min(FAR)).into()
}

impl Valuer for Whole<'_> {
    fn value(&mut self, heap: &UBig) -> Result<UBig, SolveError> {
        Ok(self.sequence.far_value(heap))
    }

    fn moves_to(
        &mut self,
        heap: &UBig,
        value: &UBig,
        found: &mut Winning,
    ) -> Result<(), SolveError> {
        match (self.rules, u64::try_from(value)) {
            (Rules::AllBut(game), _) => self.all_but(game, heap, value, found),
            (Rules::Octal(game), Ok(wanted)) => self.octal(game, heap, wanted, found),
            (Rules::Infinite(set), Ok(wanted)) => {
                let (size, mut added) = (capped(heap) as u64, Ok(()));
                let try_move = |taken: u64| {
                    if added.is_ok() && self.sequence.value((size - taken).into()) == wanted {
                        added = found.add(heap, [size - taken]);
                    }
                };
                set.moves_to(size, try_move).map_err(QuestionError::from)?;
                added
            }
            _ => Err(crate::solver::no_engine()),
        }
    }
}
