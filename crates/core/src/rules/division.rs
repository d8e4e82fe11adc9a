//! Subtraction-division games.

use std::fmt;

use sprague_text::quote;

use super::ruleset::{Memory, Nature, Prefix, Repeat, Ruleset};
use super::{Rules, RulesError, SubtractionSet, subtraction::write_bare};
use crate::Game;

/// What a division does with a remainder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    /// It rounds up, and play ends at 1: Kupin's game, `subdiv:1/2`.
    Up,
    /// It rounds down, and play ends at 0: `mark:1/2`.
    Down,
    /// It is allowed only without a remainder, and play ends at 0: `imark:1/2`.
    Exact,
}

/// What a subtraction does that would pass the last heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Boundary {
    /// It is not allowed.
    Wall,
    /// It lands on that heap: `subdiv:3/2:clamp`.
    Clamp,
}

/// Subtract one of some numbers, or divide by one of some others: `subdiv:1,2/2,3`. A game may
/// have no subtractions: `mark:/2,5`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SubtractionDivision {
    subtractions: Option<SubtractionSet>,
    divisors: SubtractionSet,
    rounding: Rounding,
    boundary: Boundary,
}

impl SubtractionDivision {
    /// The most subtractions and divisors together.
    pub const MOST_MOVES: usize = 255;

    /// The game with these moves. Every divisor is at least 2.
    fn new(
        (subtractions, divisors): (Option<SubtractionSet>, SubtractionSet),
        rounding: Rounding,
        boundary: Boundary,
    ) -> Result<Self, RulesError> {
        if divisors.smallest() < 2 {
            return Err(RulesError::Division("a divisor is at least 2".into()));
        }
        let game = Self { subtractions, divisors, rounding, boundary };
        if game.subtractions().len() + game.divisors().len() > Self::MOST_MOVES {
            let cause = "a game has at most 255 subtractions and divisors together";
            return Err(RulesError::Division(cause.into()));
        }
        Ok(game)
    }

    /// Reads what follows `subdiv:`.
    fn parse(text: &str, rounding: Rounding) -> Result<Self, RulesError> {
        let text = text.trim().to_lowercase();
        let (moves, boundary) = match text.strip_suffix("clamp") {
            Some(moves) => (moves, Boundary::Clamp),
            None => (text.strip_suffix("wall").unwrap_or(&text), Boundary::Wall),
        };
        let sides = moves.trim_end_matches([':', '/', ' ']).split_once('/');
        let Some((subtractions, divisors)) = sides.filter(|sides| !sides.1.contains([':', '/']))
        else {
            let cause = format!(
                "{} is not SUBTRACTIONS/DIVISORS, perhaps with :wall or :clamp",
                quote(&text)
            );
            return Err(RulesError::Division(cause + ", as in `subdiv:1,2/2,3:clamp`"));
        };
        let divisors = divisors.parse().map_err(|cause| match cause {
            super::SetError::Zero => RulesError::Division("a divisor is at least 2".into()),
            cause => RulesError::Division(format!("among the divisors, {cause}")),
        })?;
        let subtractions = Some(subtractions.trim()).filter(|moves| !["", "{}"].contains(moves));
        Self::new((subtractions.map(str::parse).transpose()?, divisors), rounding, boundary)
    }

    /// What may be subtracted, in ascending order.
    pub fn subtractions(&self) -> &[u64] {
        self.subtractions.as_ref().map_or(&[], SubtractionSet::moves)
    }

    /// What may be divided by, in ascending order.
    pub fn divisors(&self) -> &[u64] {
        self.divisors.moves()
    }

    /// What a division does with a remainder.
    pub fn rounding(&self) -> Rounding {
        self.rounding
    }

    /// What a subtraction does that would pass the last heap.
    pub fn boundary(&self) -> Boundary {
        self.boundary
    }

    /// The heap at which play ends.
    pub fn first_heap(&self) -> u64 {
        (self.rounding == Rounding::Up).into()
    }

    /// The heaps that one move can leave of `heap`, perhaps with repeats.
    pub fn successors(&self, heap: u128) -> impl Iterator<Item = u128> {
        let end = u128::from(self.first_heap());
        let subtracted = self.subtractions().iter().filter_map(move |&s| {
            let left = heap.checked_sub(s.into()).filter(|&left| left >= end);
            left.or((self.boundary == Boundary::Clamp).then_some(end))
        });
        let divided = self.divisors().iter().filter_map(move |&d| match self.rounding {
            Rounding::Up => Some(heap.div_ceil(d.into())),
            Rounding::Down => Some(heap / u128::from(d)),
            Rounding::Exact => heap.is_multiple_of(d.into()).then(|| heap / u128::from(d)),
        });
        subtracted.chain(divided).filter(move |_| heap > end)
    }
}

impl Ruleset for SubtractionDivision {
    const PREFIXES: &'static [Prefix] = &[
        ("subdiv", |text| Self::parse(text, Rounding::Up).map(Rules::Division)),
        ("mark", |text| Self::parse(text, Rounding::Down).map(Rules::Division)),
        ("imark", |text| Self::parse(text, Rounding::Exact).map(Rules::Division)),
    ];

    fn title(&self) -> String {
        format!("Subtraction-division game {self}")
    }

    fn nature(&self) -> Nature {
        Nature {
            first_heap: self.first_heap(),
            most_parts: 1,
            options_degree: 0,
            memory: Memory::Nothing,
            repeat: Repeat::Nothing(
                "a division reaches back without bound, so a repeat proves nothing",
            ),
            may_rise: false,
        }
    }
}

impl Game for SubtractionDivision {
    type Position = u64;

    fn options(&self, &heap: &u64, mut visit: impl FnMut(&[u64])) {
        self.successors(heap.into()).for_each(|left| visit(&[left as u64]));
    }
}

impl fmt::Display for SubtractionDivision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.rounding {
            Rounding::Up => "subdiv:",
            Rounding::Down => "mark:",
            Rounding::Exact => "imark:",
        })?;
        self.subtractions.iter().try_for_each(|moves| write_bare(moves, f))?;
        f.write_str("/")?;
        write_bare(&self.divisors, f)?;
        f.write_str(if self.boundary == Boundary::Clamp { ":clamp" } else { "" })
    }
}
