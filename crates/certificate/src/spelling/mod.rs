//! Checking that a spelling is the sequence of infinitely many sets, with its least preperiod and
//! period. One set, a class of a family, and a piece of a law all come here.

mod choices;
mod linear;
mod member;
mod overlap;
mod passages;
mod primitive;
mod recurrence;
mod region;
#[cfg(test)]
mod tests;
mod walk;

use crate::fault::{Budget, Fault, require};
use crate::formula::Formula;
use crate::polynomial::{DEEPEST, FREE, Polynomial};
use crate::rule::Rule;
use crate::{Part, Spelling};
pub(crate) use member::spells_member;
use passages::{Margin, NOWHERE, Passages, Role, Word, letters};
use region::Region;

/// The context and the edge of each margin that is tried.
const MARGINS: [[i64; 2]; 7] = [[1, 0], [1, 1], [2, 2], [4, 4], [8, 8], [16, 16], [32, 32]];
/// The sample of one free variable. The members before a threshold are played one by one, so a
/// condition that fails here would be of no use.
const LARGEST_THRESHOLD: u64 = 1 << 20;
/// Summing over a round divides by 6 at most, so this many times a length has whole coefficients.
const SCALE: i64 = 6i64.pow(DEEPEST as u32);

/// Gives empty passages, with one margin.
type Start<'f, 'a> = dyn Fn() -> Passages<'a> + 'f;

/// How many free variables the exponents of a spelling list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Variables {
    One,
    Three,
}

impl Variables {
    /// 1, and then the variables.
    fn values(self) -> Vec<Polynomial> {
        let count = if self == Self::One { 1 } else { FREE };
        [Polynomial::constant(1)].into_iter().chain((0..count).map(Polynomial::variable)).collect()
    }
}

/// Proves the spelling for `moves` that are linear in k, and returns from which k on.
pub(crate) fn threshold(
    spelling: &Spelling,
    moves: &[Polynomial],
    rule: Rule,
    budget: &Budget,
) -> Result<u32, Fault> {
    let argument = Argument::new(spelling, Variables::One, [LARGEST_THRESHOLD, 0, 0], budget)?;
    argument.for_values(moves, rule)?;
    let values_from = first_to_meet(&argument.region.conditions())?;
    argument.for_least_period()?;
    // The second argument often needs a much larger k. Before that, short cycles are written out.
    let threshold = first_to_meet(&argument.region.conditions())?;
    member::primitive_from(spelling, values_from..threshold, budget)
}

/// The k from which on all `conditions` hold. Each is linear and holds at the sample, so it rises.
fn first_to_meet(conditions: &[Polynomial]) -> Result<u32, Fault> {
    conditions.iter().try_fold(0, |threshold: u32, condition| {
        let slope = &condition.slopes()[0].1;
        let from = u32::try_from((slope - 1 - condition.at_zero()) / slope);
        Ok(threshold.max(from.map_err(|_| Fault::TooLong)?))
    })
}

/// Proves the spelling for the members near a `sample`. Returns conditions, which are polynomials
/// in the free variables. The spelling is right wherever none of them is negative.
pub(crate) fn check<'a>(
    spelling: &'a Spelling,
    moves: &[Polynomial],
    sample: [u64; FREE],
    rule: Rule,
    budget: &'a Budget<'a>,
) -> Result<Vec<Polynomial>, Fault> {
    let argument = Argument::new(spelling, Variables::Three, sample, budget)?;
    argument.for_values(moves, rule)?;
    argument.for_least_period()?;
    Ok(argument.region.conditions())
}

/// The argument for one spelling. Its region gathers the conditions.
struct Argument<'a> {
    spelling: &'a Spelling,
    variables: Variables,
    /// Those that are worth a try.
    margins: &'static [[i64; 2]],
    region: Region,
    budget: &'a Budget<'a>,
}

impl<'a> Argument<'a> {
    fn new(
        spelling: &'a Spelling,
        variables: Variables,
        sample: [u64; FREE],
        budget: &'a Budget<'a>,
    ) -> Result<Self, Fault> {
        let both = [&spelling.preperiod, &spelling.cycle];
        let depth = both.map(|parts| depth(parts)).into_iter().max().unwrap_or(0);
        require!(depth <= DEEPEST, "drifts are nested too deep");
        require!(
            variables == Variables::Three || !both.iter().any(|parts| has_repeat(parts)),
            "only a law may have repeats"
        );
        let margins = &MARGINS[..if depth == 0 { 1 } else { MARGINS.len() }];
        Ok(Self { spelling, variables, margins, region: Region::near(sample), budget })
    }

    fn for_values(&self, moves: &[Polynomial], rule: Rule) -> Result<(), Fault> {
        let Self { spelling, region, budget, .. } = self;
        self.with_some_margin(|start| check_values(start, region, spelling, moves, rule, budget))
    }

    fn for_least_period(&self) -> Result<(), Fault> {
        let cycle = &self.spelling.cycle;
        let Some(word) = one_word(cycle) else {
            return self.with_some_margin(|start| primitive::check(cycle, start(), self.budget));
        };
        require!(!primitive::is_power(word), "the cycle repeats a shorter word");
        Ok(())
    }

    fn with_some_margin(
        &self,
        step: impl Fn(&Start<'_, 'a>) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let (region, mut fault) = (&self.region, Fault::TooLong);
        for &[context, edge] in self.margins {
            let start =
                || Passages::new(region, self.variables, Margin { context, edge }, self.budget);
            match region.attempt_to(|| step(&start)) {
                Err(cause @ Fault::False(_)) => fault = cause,
                // A wider margin costs more, so what was wrong with the last one stands.
                Err(Fault::TooLong) if self.budget.left() > 0 => break,
                result => return result,
            }
        }
        Err(fault)
    }
}

/// The letters of a cycle that is the same for all members.
fn one_word(cycle: &[Part]) -> Option<&str> {
    match cycle {
        [Part::Word(word, times)] if times[..] == [1] => Some(word),
        _ => None,
    }
}

/// Sees that the spelling obeys the rule, and that its period starts no earlier than it says.
fn check_values<'a>(
    start: &Start<'_, 'a>,
    region: &Region,
    Spelling { preperiod, cycle }: &'a Spelling,
    moves: &[Polynomial],
    rule: Rule,
    budget: &Budget,
) -> Result<(), Fault> {
    let largest = largest_move(moves, region)?;
    let ending = |parts: &'a [Part]| start().with(parts, Role::Checked)?.ending();
    let (last_of_cycle, least_period) = ending(cycle)?;
    let is_written = |part: &Part| part.count().iter().any(|&coefficient| coefficient != 0);
    let last_part = preperiod.iter().rposition(is_written).unwrap_or(0);
    require!(
        preperiod.is_empty() || ending(&preperiod[last_part..])?.0 != last_of_cycle,
        "the period starts earlier than it is spelled"
    );

    // If the rule holds for max(S) heaps of the second period too, it holds for ever.
    let mut whole = start().with_block(Word::Letters(NOWHERE), largest.clone(), Role::Context)?;
    whole = whole.with(preperiod, Role::Checked)?.with(cycle, Role::Checked)?;
    let is_outgrown =
        largest.slopes().iter().any(|term| least_period.coefficient(term.0).is_zero());
    if let Some(word) = one_word(cycle) {
        whole = whole.with_block(Word::Letters(letters(word)?), largest.clone(), Role::Checked)?;
    } else if is_outgrown {
        // No fixed number of cycles is as long as the largest move.
        require!(
            least_period.as_constant().is_none(),
            "a cycle of fixed length is not written as one word"
        );
        whole = whole.with_cycles(cycle, largest.clone())?;
    } else {
        let mut past = Polynomial::default();
        while !region.is_at_most(&largest, &past) {
            whole = whole.with(cycle, Role::Checked)?;
            past = &past + &least_period;
        }
    }
    whole
        .into_list()
        .iter()
        .try_for_each(|passage| recurrence::check(passage, moves, &largest, rule, budget))
}

/// Also sees that the moves are positive and all different.
fn largest_move(moves: &[Polynomial], region: &Region) -> Result<Polynomial, Fault> {
    let mut moves = moves.to_vec();
    moves.sort_by_key(|s| region.at_sample(s));
    moves.into_iter().try_fold(Polynomial::default(), |below, s| {
        require!(region.is_below(&below, &s), "the moves are not positive and different");
        Ok(s)
    })
}

/// How many drifts and repeats stand inside one another.
fn depth(parts: &[Part]) -> usize {
    let of_part = |part: &Part| match part {
        Part::Word(..) => 0,
        Part::Rounds(_, body) | Part::Repeat(_, body) => 1 + depth(body),
    };
    parts.iter().map(of_part).max().unwrap_or(0)
}

/// Whether drifts stand inside drifts, and no deeper than they may.
pub(crate) fn is_nested(spelling: &Spelling) -> bool {
    depth(&spelling.preperiod).max(depth(&spelling.cycle)) == DEEPEST
}

fn has_repeat(parts: &[Part]) -> bool {
    parts.iter().any(|part| match part {
        Part::Word(..) => false,
        Part::Rounds(_, body) => has_repeat(body),
        Part::Repeat(..) => true,
    })
}

/// An exponent. `values` stand for 1, the free variables, and the rounds.
fn evaluate(coefficients: &[i128], values: &[Polynomial]) -> Result<Polynomial, Fault> {
    require!(coefficients.len() <= values.len(), "an exponent has too many coefficients");
    let mut sum = Polynomial::default();
    for (value, &coefficient) in values.iter().zip(coefficients).filter(|term| *term.1 != 0) {
        sum.add_multiple(value, &coefficient.into());
    }
    Ok(sum)
}

/// The lengths of the preperiod and the cycle, which have degree 3 at most. The spelling must have
/// passed its [`check`].
pub(crate) fn lengths(spelling: &Spelling, variables: Variables) -> Result<[Formula; 2], Fault> {
    /// The length, times `scale`.
    fn length(parts: &[Part], values: &[Polynomial], scale: i64) -> Result<Polynomial, Fault> {
        parts.iter().try_fold(Polynomial::default(), |sum, part| {
            let n = evaluate(part.count(), values)?;
            let own = match part {
                Part::Word(word, _) => &n * (scale * word.len() as i64),
                Part::Repeat(_, body) => &n * &length(body, values, scale)?,
                // Newton's formula, for a body whose length has degree at most 2 in the round.
                Part::Rounds(_, body) => {
                    let round = |j: i64| {
                        length(body, &[values, &[Polynomial::constant(j)]].concat(), scale / 6)
                    };
                    let (x, y, z) = (round(0)?, round(1)?, round(2)?);
                    let (first, second) = (&y - &x, &(&z + &x) - &(&y * 2));
                    let later = &(&n - 1) * &(&(&first * 3) + &(&(&n - 2) * &second));
                    &n * &(&(&x * 6) + &later)
                }
            };
            Ok(&sum + &own)
        })
    }
    let of = |parts| {
        Ok::<_, Fault>(Formula {
            numerator: length(parts, &variables.values(), SCALE)?,
            denominator: SCALE.into(),
        })
    };
    Ok([of(&spelling.preperiod)?, of(&spelling.cycle)?])
}
