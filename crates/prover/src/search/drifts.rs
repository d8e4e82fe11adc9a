//! Spelling the whole sequence of one set, with each long drift as rounds of one pattern.

use std::ops::Range;

use sprague_certificate::{Part, Spelling};
use sprague_grundy::{Halt, Survey};

use super::words::{self, Power, Speller};

/// A drift of fewer rounds is written out.
const FEWEST_ROUNDS: i128 = 100;
/// So many of the engine's rounds are searched for a pattern, at the first and the second try.
const ROUNDS_SHOWN: [i128; 2] = [10, 90];
const MOST_PARTS: usize = 1 << 16;

/// The round j of a drift, where round 0 starts at the heap `start`.
struct Pattern {
    start: i128,
    /// Each power of round 0, and what a round adds to its exponent.
    powers: Vec<(Power, i128)>,
}

/// Stretches of `long` heaps are bands. No exponent depends on a member k.
pub(super) fn spell(survey: &Survey, long: i128) -> Result<Spelling, Halt> {
    let (q, p) = (survey.periodicity.preperiod as i128, survey.periodicity.period as i128);
    Ok(Spelling { preperiod: parts(survey, 0..q, long)?, cycle: parts(survey, q..q + p, long)? })
}

fn parts(survey: &Survey, mut heaps: Range<i128>, long: i128) -> Result<Vec<Part>, Halt> {
    let written_out = |heaps: Range<i128>| -> Result<_, Halt> {
        let powers = Speller::spell(survey, heaps, long)?.into_iter();
        Ok(powers.map(|Power { word, times }| Part::Word(digits(&word), vec![times])))
    };
    let (mut parts, mut unseen) = (Vec::new(), heaps.clone());
    while let Some((_, end)) = survey.next_drift(&unseen, FEWEST_ROUNDS, 0) {
        let mut found = None;
        for shown in ROUNDS_SHOWN {
            if let (None, Some((middle, _))) =
                (&found, survey.next_drift(&unseen, FEWEST_ROUNDS, shown))
            {
                found = Pattern::find(middle.start, &Speller::spell(survey, middle, long)?);
            }
        }
        if let Some(pattern) = found {
            let holds = |round: i128| pattern.holds(round, survey, &heaps, long);
            let rounds = -furthest(|back| holds(-back))?..furthest(holds)? + 1;
            let covered = pattern.heap(rounds.start).zip(pattern.heap(rounds.end));
            let (first, next) = covered.ok_or(Halt::GaveUp)?;
            // One drift of the engine may hold several patterns.
            parts.extend(self::parts(survey, heaps.start..first, long)?);
            parts.push(pattern.into_part(rounds));
            (heaps.start, unseen.start) = (next, next);
        } else {
            unseen.start = end;
        }
        if parts.len() > MOST_PARTS {
            return Err(Halt::GaveUp);
        }
    }
    parts.extend(written_out(heaps)?);
    Ok(parts)
}

fn digits(word: &[u8]) -> String {
    word.iter().map(|&value| char::from_digit(value.into(), 36).unwrap_or('?')).collect()
}

/// The last number at which something `holds` that holds at 0, and fails from some number on.
fn furthest(holds: impl Fn(i128) -> Result<bool, Halt>) -> Result<i128, Halt> {
    let (mut good, mut bad) = (0, 1);
    while holds(bad)? {
        (good, bad) = (bad, 2 * bad);
    }
    while bad - good > 1 {
        let middle = good.midpoint(bad);
        *if holds(middle)? { &mut good } else { &mut bad } = middle;
    }
    Ok(good)
}

impl Pattern {
    /// The shortest pattern in `powers`, which spell the heaps from `start` on.
    fn find(start: i128, powers: &[Power]) -> Option<Self> {
        // The bands at both ends are cut short, which shifts the words of some that follow.
        let bands: Vec<_> = (0..powers.len()).filter(|&place| powers[place].times > 1).collect();
        let (first, last) = (*bands.get(bands.len() / 4 + 2)?, bands[bands.len() - 2]);
        let skipped: i128 = powers[..first].iter().map(|x| x.times * x.word.len() as i128).sum();
        let powers = powers.get(first..last)?;
        let size = (1..=powers.len() / 4).find(|&size| {
            (powers.iter().zip(&powers[size..]).zip(&powers[2 * size..])).all(|((x, y), z)| {
                x.word == y.word && y.word == z.word && y.times - x.times == z.times - y.times
            })
        })?;
        let changes = powers.iter().zip(&powers[size..2 * size]);
        let powers = changes.map(|(x, y)| (x.clone(), y.times - x.times)).collect();
        Some(Self { start: start + skipped, powers })
    }

    /// Where a round starts, unless that passes 127 bits.
    fn heap(&self, round: i128) -> Option<i128> {
        let pairs = round.checked_mul(round - 1)? / 2;
        self.powers.iter().try_fold(self.start, |heap, (Power { word, times }, change)| {
            let words = times.checked_mul(round)?.checked_add(change.checked_mul(pairs)?)?;
            heap.checked_add(words.checked_mul(word.len() as i128)?)
        })
    }

    /// Whether a round lies `within` some heaps, and has the values that the pattern says.
    fn holds(
        &self,
        round: i128,
        survey: &Survey,
        within: &Range<i128>,
        long: i128,
    ) -> Result<bool, Halt> {
        let Some((start, end)) = self.heap(round).zip(self.heap(round + 1)) else {
            return Ok(false);
        };
        let exponents =
            || self.powers.iter().map(|(x, change)| (&x.word, x.times + change * round));
        if start < within.start || end > within.end || exponents().any(|(_, times)| times < 0) {
            return Ok(false);
        }
        let expected = exponents().map(|(word, times)| (&word[..], times * word.len() as i128));
        Ok(start < end && words::agree(survey, start..end, &expected.collect::<Vec<_>>(), long)?)
    }

    fn into_part(self, rounds: Range<i128>) -> Part {
        let part = |(Power { word, times }, change): (Power, i128)| {
            let first = times + change * rounds.start;
            Part::Word(
                digits(&word),
                if change == 0 { vec![first] } else { vec![first, 0, change] },
            )
        };
        Part::Rounds(vec![rounds.end - rounds.start], self.powers.into_iter().map(part).collect())
    }
}
