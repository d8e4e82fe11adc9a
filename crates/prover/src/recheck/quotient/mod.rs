//! Certificates for misere quotients. docs/quotients.md has the format and the argument.
//!
//! A certificate is the statement alone: generators, relations, the losing classes and the class of
//! each heap. The checker builds the monoid from the relations, and lists the moves from the rules.

mod budget;
mod monoid;
mod outcomes;

use serde::{Deserialize, Serialize};
use sprague_certificate::{Fault, Status};
use sprague_core::{Memory, Progress, Rules};

use budget::{Budget, require};
use monoid::Monoid;

/// What the `proof` of a quotient's certificate says that it is `of`.
const SUBJECT: &str = "quotient";
const FORMAT: u32 = 1;

/// The misere quotient of a game, or the partial quotient of its first heaps.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct QuotientTheorem {
    /// The game, as the command line spells it.
    pub rules: String,
    /// Proved.
    pub status: Status,
    /// The number of classes.
    pub order: usize,
    /// How many of them lose.
    pub losing: usize,
    /// The last heap of a partial quotient, and `None` for the whole game's.
    pub heaps: Option<usize>,
    /// The least preperiod of the heaps' classes, in the whole game's quotient.
    pub preperiod: Option<usize>,
    /// Their least period.
    pub period: Option<usize>,
    /// Names such as `a` and `b1`: a letter, and perhaps digits.
    pub generators: Vec<String>,
    /// Equations such as `bc = ab^2`. Where the two sides last differ, the left has the higher power.
    pub relations: Vec<String>,
    /// The words of the losing classes.
    pub losing_classes: Vec<String>,
    /// The word of each heap from 0: to the last heap, or to the end of the first period.
    pub classes: Vec<String>,
    /// Left out where only the statement is wanted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<QuotientProof>,
}

/// Marks a statement as a certificate. The checker needs nothing more.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct QuotientProof {
    format: u32,
    of: String,
}

impl Default for QuotientProof {
    fn default() -> Self {
        Self { format: FORMAT, of: SUBJECT.into() }
    }
}

impl QuotientTheorem {
    /// Checks every claim.
    pub fn check(&self, progress: &dyn Progress) -> Result<(), Fault> {
        let budget = &Budget::new(progress);
        require!(
            self.proof == Some(QuotientProof::default()),
            "the proof is not one for a quotient"
        );
        require!(self.status == Status::Proved, "a quotient is proved whole or not at all");
        let rules: Rules = self.rules.parse().map_err(|cause| Fault::False(format!("{cause}")))?;
        require!(
            rules.nature().memory == Memory::Nothing,
            "the moves depend on more than the heap"
        );

        let monoid = Monoid::new(&self.generators, &self.relations, budget)?;
        require!(monoid.order() == self.order, "the relations give {} classes", monoid.order());
        let mut loses = vec![false; self.order];
        for word in &self.losing_classes {
            let is_repeated = std::mem::replace(&mut loses[monoid.class(word, budget)?], true);
            require!(!is_repeated, "a losing class is listed twice");
        }
        require!(self.losing == self.losing_classes.len(), "the losing classes are miscounted");

        let listed = self.classes.iter().map(|word| monoid.class(word, budget));
        let classes = self.deciding_heaps(&rules, listed.collect::<Result<_, _>>()?, budget)?;
        for generator in &self.generators {
            let class = monoid.class(generator, budget)?;
            budget.spend(classes.len())?;
            require!(classes.contains(&class), "no heap has the class {generator}");
        }
        outcomes::check(&rules, &monoid, &loses, &classes, budget)
    }

    /// The classes of the heaps whose checks cover the whole statement.
    fn deciding_heaps(
        &self,
        rules: &Rules,
        mut classes: Vec<usize>,
        budget: &Budget,
    ) -> Result<Vec<usize>, Fault> {
        let (preperiod, period) = match (self.heaps, self.preperiod, self.period) {
            (Some(last), None, None) => {
                require!(classes.len().checked_sub(1) == Some(last), "each heap needs one class");
                budget.spend(outcomes::listing_cost(rules, last).saturating_mul(last))?;
                rules
                    .check_moves_to(last as u64)
                    .map_err(|cause| Fault::False(cause.to_string()))?;
                return Ok(classes);
            }
            (None, Some(preperiod), Some(period @ 1..)) => (preperiod, period),
            _ => return Err(Fault::False("it needs either a last heap or a period".into())),
        };
        require!(
            preperiod.checked_add(period) == Some(classes.len()),
            "the classes must go to the end of the first period"
        );
        let (before, cycle) = classes.split_at(preperiod);
        require!(before.last() != cycle.last(), "the preperiod is not the least");
        for shorter in (1..period).filter(|&shorter| period.is_multiple_of(shorter)) {
            budget.spend(period)?;
            require!(cycle[shorter..] != cycle[..period - shorter], "the period is not the least");
        }
        // From here on, each heap has options of the same classes as the heap one period before it.
        let needed = match (rules, rules.largest_move()) {
            (Rules::Octal(game), _) if game.allows_equal_parts() => {
                2 * (preperiod.max(1) + period) + game.most_taken()
            }
            (_, Some(largest)) => usize::try_from(largest)
                .map_or(usize::MAX, |largest| largest.saturating_add(classes.len())),
            _ => {
                return Err(Fault::False(
                    "no repeat of classes proves a period of this game".into(),
                ));
            }
        };
        budget.spend(needed.saturating_mul(32))?;
        for heap in classes.len()..needed {
            classes.push(classes[heap - period]);
        }
        Ok(classes)
    }
}
