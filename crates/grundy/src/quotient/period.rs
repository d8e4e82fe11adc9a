//! Proving that the classes of the heaps repeat.

use sprague_core::{Periodicity, Rules};

use super::budget::{Budget, Stop};
use super::monoid::Class;

/// How far back the options of a heap lie, in a game for which a repeat of classes proves a period.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    /// A move takes at most this many counters, and may split what is left in two.
    Splitting(usize),
    /// A move takes at most this many counters.
    Taking(usize),
}

impl Reach {
    /// The reach of an octal game or a finite subtraction game.
    pub(super) fn of(rules: &Rules) -> Option<Self> {
        match rules {
            Rules::Octal(game) => {
                game.allows_equal_parts().then(|| Self::Splitting(game.most_taken()))
            }
            _ => Some(Self::Taking(usize::try_from(rules.largest_move()?).unwrap_or(usize::MAX))),
        }
    }

    /// The heap from which on everything repeats: each heap has the same class as the heap one
    /// period before it, and so have their options. The checks use nothing else about a heap, so
    /// they need only the heaps below this one.
    pub(super) fn settled(self, preperiod: usize, period: usize) -> usize {
        match self {
            Self::Splitting(taken) => 2 * (preperiod.max(1) + period) + taken,
            Self::Taking(taken) => taken.saturating_add(preperiod + period),
        }
    }

    /// The least preperiod and period, if the `classes` of the first heaps prove them.
    pub(super) fn period(
        self,
        classes: &[Class],
        budget: &mut Budget,
    ) -> Result<Option<Periodicity>, Stop> {
        for period in (1..).take_while(|&period| self.settled(0, period) <= classes.len()) {
            let pairs = classes[period..].iter().zip(classes);
            let repeating = pairs.rev().take_while(|(later, earlier)| later == earlier).count();
            budget.spend(1 + repeating)?;
            let preperiod = classes.len() - period - repeating;
            if self.settled(preperiod, period) <= classes.len() {
                return Ok(Some(Periodicity {
                    preperiod: preperiod as u128,
                    period: period as u128,
                }));
            }
        }
        Ok(None)
    }
}
