//! Misere quotients, after Plambeck and Siegel.
//!
//! Two sums of heaps are in one class if, whatever further heaps are added to both, the same player
//! wins them under misere play. The classes form a commutative monoid. Its losing classes and the class
//! of each heap decide every sum. docs/quotients.md explains the search.
//!
//! ```
//! use sprague_core::Silent;
//! use sprague_grundy::quotient::Quotient;
//!
//! let kayles = Quotient::search(&"0.77".parse()?, None, Quotient::USUAL_LIMIT, &Silent)?;
//! assert_eq!((kayles.order(), kayles.losing().count()), (40, 9));
//! assert_eq!(kayles.periodicity().map(|cycle| cycle.period), Some(12));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod budget;
mod candidate;
mod enlarge;
mod monoid;
mod period;
mod presentation;
mod search;
mod unanswered;

use dashu_int::UBig;
use sprague_core::{Memory, Periodicity, Progress, QuestionError, Rules};

pub use budget::Obstacle;
pub use monoid::Class;
pub use presentation::Presentation;

use crate::SolveError;
use budget::{Budget, Stop};
use candidate::Candidate;
use period::Reach;
use search::Search;

/// The size of the partial quotients from one heap on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct PartialQuotient {
    /// The heap that made the quotient grow to this size.
    pub heap: u32,
    /// The number of classes.
    pub order: usize,
    /// How many of them lose.
    pub losing: usize,
}

/// The misere quotient of a game, or the partial quotient of its first heaps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quotient {
    found: Candidate,
    /// The period of the classes, and the heap from which the classes of options repeat too.
    cycle: Option<(Periodicity, usize)>,
    partial: Vec<PartialQuotient>,
    obstacle: Option<Obstacle>,
}

impl Quotient {
    /// The default limit, in steps: about ten seconds' worth.
    pub const USUAL_LIMIT: u64 = 2_000_000_000;
    /// The most classes that a quotient may have.
    pub const MOST_CLASSES: usize = monoid::MOST_CLASSES;
    /// The largest heap whose class is searched for.
    pub const MOST_HEAPS: u32 = 1 << 24;

    /// Refuses a game whose positions are more than sums of heaps.
    pub fn admit(rules: &Rules) -> Result<(), SolveError> {
        if rules.nature().memory == Memory::Nothing {
            return Ok(());
        }
        let cause = "a quotient needs an impartial game whose moves depend on the heap alone";
        Err(SolveError::Unsupported(cause.into()))
    }

    /// Whether a repeat of the classes proves a period, as it does in octal games and in finite
    /// subtraction games. Of any other game only partial quotients are found.
    pub fn may_repeat(rules: &Rules) -> bool {
        Reach::of(rules).is_some()
    }

    /// Adds heap after heap, until a period is proved, or the `last` heap is reached, or an
    /// [obstacle](Self::obstacle) stops the search. It takes at most `limit` steps.
    pub fn search(
        rules: &Rules,
        last: Option<u32>,
        limit: u64,
        progress: &dyn Progress,
    ) -> Result<Self, SolveError> {
        Self::admit(rules)?;
        let (mut search, mut partial) = (Search::new(rules), Vec::new());
        let ending = extend(&mut search, last, &mut partial, &mut Budget::new(limit, progress));
        let (cycle, obstacle) = match ending {
            Ok(cycle) => (cycle, None),
            Err(Stop::At(obstacle)) => (None, Some(obstacle)),
            Err(Stop::Failed(error)) => return Err(error),
        };
        Ok(Self { found: search.quotient, cycle, partial, obstacle })
    }

    /// What stopped the search, if anything did. This is then the partial quotient to the
    /// [last heap](Self::last_heap).
    pub fn obstacle(&self) -> Option<Obstacle> {
        self.obstacle
    }

    /// The last heap that the search solved.
    pub fn last_heap(&self) -> u32 {
        self.found.classes.len() as u32 - 1
    }

    /// The least preperiod and period of the heaps' classes. If they are proved, this is the
    /// quotient of the whole game.
    pub fn periodicity(&self) -> Option<Periodicity> {
        self.cycle.map(|(cycle, _)| cycle)
    }

    /// The size of each partial quotient that is larger than the one before.
    pub fn partial_quotients(&self) -> &[PartialQuotient] {
        &self.partial
    }

    /// The number of classes.
    pub fn order(&self) -> usize {
        self.found.monoid.order()
    }

    /// The classes whose sums the mover loses.
    pub fn losing(&self) -> impl Iterator<Item = Class> {
        self.found.monoid.classes().filter(|&class| self.loses(class))
    }

    /// Whether the mover loses the sums of this class.
    pub fn loses(&self, class: Class) -> bool {
        self.found.monoid.loses(class)
    }

    /// The class of a sum whose parts have these `classes`.
    pub fn product(&self, classes: impl IntoIterator<Item = Class>) -> Class {
        classes.into_iter().fold(0, |product, class| self.found.monoid.product(product, class))
    }

    /// The class of one heap, if the search or its period reaches that far.
    pub fn class(&self, heap: u64) -> Option<Class> {
        let place = match self.periodicity() {
            Some(Periodicity { preperiod, period }) if u128::from(heap) >= preperiod => {
                preperiod + (u128::from(heap) - preperiod) % period
            }
            _ => heap.into(),
        };
        self.found.classes.get(usize::try_from(place).ok()?).copied()
    }

    /// A small heap with the class of `heap`, and with options of the same classes. It is `heap`
    /// itself, or lies whole periods below it.
    pub(crate) fn stand_in(&self, heap: &UBig) -> Option<u64> {
        match self.cycle {
            Some((cycle, settled)) if *heap > UBig::from(settled) => {
                Some(settled as u64 + ((heap - settled) % cycle.period) as u64)
            }
            Some(_) => heap.try_into().ok(),
            None => heap.try_into().ok().filter(|&heap: &u64| heap <= self.last_heap().into()),
        }
    }

    /// Generators, relations, and a word for each class.
    pub fn presentation(&self) -> Presentation {
        Presentation::new(&self.found.monoid, &self.found.classes)
    }
}

/// Adds heaps to the `search`, and records each growth in `partial`.
fn extend(
    search: &mut Search,
    last: Option<u32>,
    partial: &mut Vec<PartialQuotient>,
    budget: &mut Budget,
) -> Result<Option<(Periodicity, usize)>, Stop> {
    let (reach, mut next_test) = (Reach::of(search.rules), 0);
    for heap in 1..=last.unwrap_or(u32::MAX) {
        if heap > Quotient::MOST_HEAPS {
            return Err(Stop::At(Obstacle::Heaps));
        }
        // This check may try every move of every heap. So it is made ahead of the search, each time
        // for twice as many heaps.
        if heap.is_power_of_two() {
            let known = search.rules.check_moves_to(last.unwrap_or(u32::MAX).min(2 * heap).into());
            known.map_err(|cause| Stop::Failed(QuestionError::from(cause).into()))?;
        }
        search.add_heap(budget)?;
        let Candidate { monoid, classes } = &search.quotient;
        if monoid.order() > partial.last().map_or(1, |before| before.order) {
            let losing = monoid.classes().filter(|&class| monoid.loses(class)).count();
            partial.push(PartialQuotient { heap, order: monoid.order(), losing });
        }
        // A test for a period reads all classes. So test again only when there are 1/32 more heaps.
        if let Some(reach) = reach.filter(|_| heap >= next_test) {
            next_test = heap + heap / 32;
            if let Some(cycle) = reach.period(classes, budget)? {
                return Ok(Some((
                    cycle,
                    reach.settled(cycle.preperiod as usize, cycle.period as usize),
                )));
            }
        }
    }
    Ok(None)
}
