//! The moves that can be added to a finite set without changing its nim-sequence (Ho, arXiv
//! 1202.2986): those that never lead from a heap to one of the same value.
//!
//! See "Expansion" in docs/heap-algorithms.md.

use sprague_core::{Periodicity, Progress, Question, SubtractionSet};

use crate::error::grow;
use crate::finite::Uncounted;
use crate::sumset::{Moves, ones};
use crate::{SolveError, Solver};

/// The most that the preperiod and the period may add up to.
const MOST_HEAPS: u128 = 1 << 26;

/// The expansion of a set, which includes the set. It is eventually periodic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expansion {
    /// Its moves below `from`, in ascending order.
    pub moves: Vec<u64>,
    /// From this move on, whether a move belongs depends only on its residue modulo the period. It
    /// is the least positive move with that property.
    pub from: u64,
    /// The game's period.
    pub period: u64,
    /// The residues modulo `period` of its moves from `from` on, in ascending order.
    pub residues: Vec<u64>,
    /// Its least move that is not one of the set's plus a multiple of the period.
    pub first_new: Option<u64>,
}

impl Expansion {
    /// Whether adding this move leaves the nim-sequence as it is.
    pub fn contains(&self, taken: u64) -> bool {
        if taken < self.from {
            return self.moves.binary_search(&taken).is_ok();
        }
        self.residues.binary_search(&(taken % self.period)).is_ok()
    }

    /// Whether it holds a move that is not one of the set's plus a multiple of the period.
    pub fn is_expandable(&self) -> bool {
        self.first_new.is_some()
    }
}

impl Solver {
    /// The expansion of `set`, or `None` if its period is undecided.
    pub fn expansion(
        &mut self,
        set: &SubtractionSet,
        progress: &dyn Progress,
    ) -> Result<Option<Expansion>, SolveError> {
        let question = Question::new(set.clone());
        let Some(cycle) = self.period(&question, progress)?.proved() else { return Ok(None) };
        let Periodicity { preperiod, period } = cycle;
        if preperiod + period > MOST_HEAPS {
            return Err(SolveError::TooLarge(format!(
                "an expansion needs preperiod + period <= 2^26, but {set} has {preperiod} + {period}"
            )));
        }
        // If two heaps at most `span` apart have equal values, then so do two heaps equally far
        // apart of which the lower is below `span`.
        let (span, period) = ((preperiod + period) as usize, period as usize);
        let sequence =
            self.sequence_with_period(&question, 0..=span as u128 - 1, Some(cycle), progress)?;
        let mut classes: Vec<Vec<u32>> = Vec::new();
        for (heap, value) in (0..).zip(sequence.values(0..=span as u128 - 1)) {
            grow(&mut classes, value as usize + 1)?;
            classes[value as usize].try_reserve(1)?;
            classes[value as usize].push(heap);
        }
        let (mut harmless, mut mirrored) = (Vec::new(), Vec::new());
        grow(&mut harmless, span.div_ceil(64))?;
        grow(&mut mirrored, harmless.len().next_power_of_two())?;
        harmless.fill(u64::MAX);
        // The lower heaps are mirrored, which turns differences into sums. The difference d then
        // lands on bit d - 1.
        let top = 64 * mirrored.len() - 1;
        for mut class in classes {
            mirrored.fill(0);
            class
                .iter()
                .map(|&heap| top - heap as usize)
                .for_each(|bit| mirrored[bit / 64] |= 1 << (bit % 64));
            let mut next = class.partition_point(|&heap| u128::from(heap) < preperiod);
            while let Some(&heap) =
                class.get(next).filter(|&&heap| heap as usize + period < 2 * span)
            {
                class.try_reserve(1)?;
                class.push(heap + period as u32);
                next += 1;
            }
            let upper = Moves::new(class, 2 * top as u64, self.settings());
            upper.strike(&mirrored, &mut harmless, &Uncounted(progress))?;
        }
        Ok(Some(describe(set, &harmless, span as u64, period as u64)))
    }
}

/// Makes the expansion from `harmless`, which has a bit for each move in `1..=span`. The last
/// `period` of those bits repeat for ever.
fn describe(set: &SubtractionSet, harmless: &[u64], span: u64, period: u64) -> Expansion {
    let holds = |taken: u64| harmless[(taken - 1) as usize / 64] >> ((taken - 1) % 64) & 1 == 1;
    let from = (1..=span - period)
        .rfind(|&taken| holds(taken) != holds(taken + period))
        .map_or(1, |last| last + 1);
    let members =
        ones(harmless).map(|bit| bit as u64 + 1).take_while(|&taken| taken < from + period);
    let mut residues: Vec<_> =
        members.clone().filter(|&taken| taken >= from).map(|taken| taken % period).collect();
    residues.sort_unstable();
    let mut own: Vec<_> = set.moves().iter().map(|&s| (s % period, s)).collect();
    own.sort_unstable();
    let is_new = |&taken: &u64| {
        let least = own.get(own.partition_point(|&(residue, _)| residue < taken % period));
        least.is_none_or(|&(residue, s)| residue != taken % period || s > taken)
    };
    let first_new = members.clone().find(is_new);
    Expansion {
        moves: members.take_while(|&taken| taken < from).collect(),
        from,
        period,
        residues,
        first_new,
    }
}
