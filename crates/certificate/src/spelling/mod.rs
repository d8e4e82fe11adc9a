//! Checking that a spelling is the sequence of a class of sets, with its least preperiod and period.

mod linear;
mod passages;
mod primitive;
mod recurrence;
#[cfg(test)]
mod tests;

use dashu_int::IBig;

use crate::fault::{Budget, Fault, require};
use crate::player::Player;
use crate::rule::{NOWHERE, Rule};
use crate::{Part, Spelling};
pub(crate) use linear::{Linear, Region};
use passages::{Passages, Role, depth, letters};

/// How many rounds at each end of a drift are checked one by one. Any number that works will do.
const MARGINS: [u64; 6] = [1, 2, 4, 8, 16, 32];

/// Proves the spelling for the `moves`, which are linear in k, and returns from which k on.
pub(crate) fn check(
    spelling: &Spelling,
    moves: &[Linear],
    rule: Rule,
    budget: &Budget,
) -> Result<u32, Fault> {
    let depth = depth(&spelling.preperiod).max(depth(&spelling.cycle));
    require!(depth <= linear::DEEPEST, "drifts are nested too deep");
    let mut fault = Fault::TooLong;
    for margin in &MARGINS[..if depth == 0 { 1 } else { MARGINS.len() }] {
        match check_with(*margin, spelling, moves, rule, budget) {
            Err(cause @ Fault::False(_)) => fault = cause,
            // What was wrong with the last margin says more.
            Err(Fault::TooLong) => break,
            result => return result,
        }
    }
    Err(fault)
}

fn check_with(
    margin: u64,
    Spelling { preperiod, cycle }: &Spelling,
    moves: &[Linear],
    rule: Rule,
    budget: &Budget,
) -> Result<u32, Fault> {
    let region = Region::default();
    let largest = largest_move(moves, &region)?;
    let start = || Passages::new(&region, margin, budget);
    let ending = |parts: &[Part]| start().with(parts, Role::Checked)?.ending();
    let (last_of_cycle, least_period) = ending(cycle)?;
    require!(
        preperiod.is_empty() || ending(preperiod)?.0 != last_of_cycle,
        "the period starts earlier than it is spelled"
    );

    // If the rule holds for max(S) heaps of the second period too, it holds for ever.
    let mut whole = start().with_block(vec![NOWHERE], largest.clone(), Role::Context)?;
    whole = whole.with(preperiod, Role::Checked)?.with(cycle, Role::Checked)?;
    let one_word = match &cycle[..] {
        [Part::Word(word, times)] if times[..] == [1] => Some(word),
        _ => None,
    };
    if let Some(word) = one_word {
        whole = whole.with_block(letters(word)?, largest.clone(), Role::Checked)?;
    } else {
        require!(
            least_period.as_constant().is_none() || largest.as_constant().is_some(),
            "a cycle of fixed length is not written as one word"
        );
        let mut past = Linear::from(0);
        while !region.is_at_most(&largest, &past) {
            whole = whole.with(cycle, Role::Checked)?;
            past = &past + &least_period;
        }
    }
    for passage in whole.into_list() {
        recurrence::check(&passage, moves, &largest, rule, budget)?;
    }
    match one_word {
        Some(word) => primitive::check_word(word)?,
        None => primitive::check(cycle, start(), budget)?,
    }
    Ok(region.threshold())
}

/// Also sees that the moves are positive and all different.
fn largest_move(moves: &[Linear], region: &Region) -> Result<Linear, Fault> {
    let mut moves = moves.to_vec();
    moves.sort_by_key(|s| (s.slopes().to_vec(), s.constant().clone()));
    moves.into_iter().try_fold(Linear::from(0), |below, s| {
        require!(region.is_below(&below, &s), "the moves are not positive and different");
        Ok(s)
    })
}

/// The lengths of the preperiod and the cycle, which are polynomials in `k` of degree at most 3.
/// The spelling must have passed its [`check`].
pub(crate) fn lengths(spelling: &Spelling, k: IBig) -> [IBig; 2] {
    fn length(parts: &[Part], values: &[IBig]) -> IBig {
        let of_part = |part: &Part| match part {
            Part::Word(word, times) => evaluate(times, values) * word.len(),
            // Newton's formula, for a body whose length has degree at most 2 in the round.
            Part::Rounds(count, body) => {
                let n = evaluate(count, values);
                let [x, y, z] = [0, 1, 2].map(|j| length(body, &[values, &[j.into()]].concat()));
                let pairs = &n * (&n - 1) / 2;
                let triples = &pairs * (&n - 2) / 3;
                n * &x + pairs * (&y - &x) + triples * (z - 2 * y + x)
            }
        };
        parts.iter().map(of_part).sum()
    }
    let values = [IBig::ONE, k];
    [length(&spelling.preperiod, &values), length(&spelling.cycle, &values)]
}

/// `values` are 1, k and the rounds.
fn evaluate(coefficients: &[i128], values: &[IBig]) -> IBig {
    coefficients.iter().zip(values).map(|(&coefficient, value)| coefficient * value).sum()
}

/// Whether a spelling gives the sequence of the member `k`, compared heap by heap.
pub(crate) fn spells_member(
    spelling: &Spelling,
    k: u32,
    moves: &[u64],
    rule: Rule,
    budget: &Budget,
) -> Result<bool, Fault> {
    let mut reader = Reader { player: Player::new(moves, rule), heap: 0, budget };
    let values = [IBig::ONE, k.into()];
    let [q, p] = lengths(spelling, k.into());
    let mut agrees = p > IBig::ZERO && reader.agrees(&spelling.preperiod, &values)?;
    let end = q + p + moves[moves.len() - 1];
    while agrees && IBig::from(reader.heap) < end {
        agrees = reader.agrees(&spelling.cycle, &values)?;
    }
    Ok(agrees)
}

struct Reader<'a> {
    player: Player<'a>,
    heap: i128,
    budget: &'a Budget<'a>,
}

impl Reader<'_> {
    fn agrees(&mut self, parts: &[Part], values: &[IBig]) -> Result<bool, Fault> {
        for part in parts {
            let (Part::Word(_, times) | Part::Rounds(times, _)) = part;
            let Ok(times) = u64::try_from(evaluate(times, values)) else { return Ok(false) };
            for round in 0..times {
                self.budget.spend(1)?;
                let agrees = match part {
                    Part::Word(word, _) => self.plays(word)?,
                    Part::Rounds(_, body) => {
                        self.agrees(body, &[values, &[round.into()]].concat())?
                    }
                };
                if !agrees {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    fn plays(&mut self, word: &str) -> Result<bool, Fault> {
        for digit in word.chars() {
            self.heap += 1;
            if Some(self.player.play_to(self.heap, self.budget)?) != digit.to_digit(36) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
