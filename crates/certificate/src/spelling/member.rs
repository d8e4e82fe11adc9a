//! Comparing a spelling with the sequence of one member, which is played.

use dashu_int::IBig;

use super::{Variables, lengths};
use crate::fault::{Budget, Fault};
use crate::player::Player;
use crate::rule::Rule;
use crate::{Part, Spelling};

/// Whether a spelling in one variable gives the sequence of the member `k`.
pub(crate) fn spells_member(
    spelling: &Spelling,
    k: u32,
    moves: &[u64],
    rule: Rule,
    budget: &Budget,
) -> Result<bool, Fault> {
    let mut reader = Reader { player: Player::new(moves, rule), heap: 0, budget };
    let values = [IBig::ONE, k.into()];
    let [q, p] = lengths(spelling, Variables::One)?
        .map(|length| length.numerator.at(&values[1..]) / length.denominator);
    let mut agrees = p > IBig::ZERO && reader.agrees(&spelling.preperiod, &values)?;
    let end = q + p + moves[moves.len() - 1];
    while agrees && IBig::from(reader.heap) < end {
        agrees = reader.agrees(&spelling.cycle, &values)?;
    }
    Ok(agrees)
}

struct Reader<'a> {
    player: Player,
    heap: i128,
    budget: &'a Budget<'a>,
}

impl Reader<'_> {
    /// `values` are 1, k and the rounds.
    fn agrees(&mut self, parts: &[Part], values: &[IBig]) -> Result<bool, Fault> {
        for part in parts {
            let times: IBig = part.count().iter().zip(values).map(|(&x, value)| x * value).sum();
            let Ok(times) = u64::try_from(times) else { return Ok(false) };
            for round in 0..times {
                self.budget.spend(1)?;
                let agrees = match part {
                    Part::Word(word, _) => self.plays(word)?,
                    Part::Rounds(_, body) | Part::Repeat(_, body) => {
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
