//! Spelling the whole sequence of one set, with each long drift as rounds of one pattern.

use std::ops::{Range, RangeInclusive};

use sprague_certificate::{Part, Spelling};

use super::survey::{Halt, Survey, Work};
use super::words::{self, Power, Speller};

/// A drift of fewer rounds is written out.
const FEWEST_ROUNDS: i128 = 100;
/// So many of the survey's rounds are searched for a pattern at first, and then twice as many each time.
const FEWEST_SHOWN: i128 = 6;
const MOST_SHOWN: i128 = 96;
const MOST_PARTS: usize = 1 << 16;

/// The round j of a drift, where round 0 starts at the heap `start`.
struct Pattern {
    start: i128,
    /// Each power of round 0, and what a round adds to its exponent.
    powers: Vec<(Power, i128)>,
    /// The heaps of round 0, and what a round adds to them.
    heaps: [i128; 2],
    /// The rounds in which no exponent is negative.
    possible: RangeInclusive<i128>,
}

/// Spells the sequence of a survey.
pub(super) struct Drifts<'a> {
    pub(super) survey: &'a Survey,
    /// Stretches of so many heaps are bands.
    pub(super) long: i128,
    /// Whether a pattern goes on past the ends of the survey's drifts, for as long as it holds. That
    /// gives far fewer parts. But a survey ends a drift where two of its stretches pass each other at
    /// the distance of a move, and the checker cannot always see that this changes nothing.
    pub(super) extends: bool,
    pub(super) work: &'a Work<'a>,
}

impl Drifts<'_> {
    /// The whole sequence. No exponent depends on a member k.
    pub(super) fn spell(&self) -> Result<Spelling, Halt> {
        let (q, p) = (self.survey.preperiod, self.survey.period);
        Ok(Spelling { preperiod: self.parts(0..q)?, cycle: self.parts(q..q + p)? })
    }

    fn parts(&self, mut heaps: Range<i128>) -> Result<Vec<Part>, Halt> {
        let Self { survey, long, extends, work } = *self;
        let (mut parts, mut unseen) = (Vec::new(), heaps.clone());
        while let Some([_, drift]) = survey.next_drift(&unseen, FEWEST_ROUNDS, 0) {
            let Some(pattern) = self.pattern(&unseen)? else {
                unseen.start = drift.end;
                continue;
            };
            let room = if extends { &heaps } else { &drift };
            let holds = |round: i128| pattern.holds(round, survey, room, work);
            // A pattern mostly ends near where the survey's drift does.
            let may_hold = |round: i128| Ok(pattern.heaps(round, &drift).is_some());
            let before = furthest(furthest(0, |back| may_hold(-back))?, |back| holds(-back))?;
            let rounds = -before..furthest(furthest(0, may_hold)?, holds)? + 1;
            let (first, next) =
                pattern.heap(rounds.start).zip(pattern.heap(rounds.end)).ok_or(Halt::GaveUp)?;
            // One drift of the survey may hold several patterns.
            parts.extend(self.parts(heaps.start..first)?);
            parts.push(pattern.into_part(rounds));
            (heaps.start, unseen.start) = (next, next);
            if parts.len() > MOST_PARTS {
                return Err(Halt::GaveUp);
            }
        }
        let powers = Speller::spell(survey, heaps, long, work)?.into_iter();
        parts.extend(powers.map(|Power { word, times }| Part::Word(digits(&word), vec![times])));
        Ok(parts)
    }

    /// The pattern in the middle of the first drift within `heaps`.
    fn pattern(&self, heaps: &Range<i128>) -> Result<Option<Pattern>, Halt> {
        let mut shown = FEWEST_SHOWN;
        while shown <= MOST_SHOWN
            && let Some([middle, _]) =
                self.survey.next_drift(heaps, FEWEST_ROUNDS.max(shown), shown)
        {
            let found = Pattern::find(
                middle.start,
                &Speller::spell(self.survey, middle, self.long, self.work)?,
            );
            if found.is_some() {
                return Ok(found);
            }
            shown *= 2;
        }
        Ok(None)
    }
}

fn digits(word: &[u8]) -> String {
    let digit = |&value: &u8| value + if value < 10 { b'0' } else { b'a' - 10 };
    String::from_utf8(word.iter().map(digit).collect()).unwrap_or_default()
}

/// The last number at which something `holds` that holds at 0, and fails from some number on. The
/// search starts at a `guess`.
fn furthest(guess: i128, holds: impl Fn(i128) -> Result<bool, Halt>) -> Result<i128, Halt> {
    let (mut good, mut bad, mut stride) = (guess, guess + 1, 1);
    while good > 0 && !holds(good)? {
        (good, bad, stride) = ((good - stride).max(0), good, 4 * stride);
    }
    while good >= guess && holds(bad)? {
        (good, bad, stride) = (bad, bad + stride, 4 * stride);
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
        let size = (1..=powers.len() / 3).find(|&size| {
            (powers.iter().zip(&powers[size..]).zip(&powers[2 * size..])).all(|((x, y), z)| {
                x.word == y.word && y.word == z.word && y.times - x.times == z.times - y.times
            })
        })?;
        let changes = powers.iter().zip(&powers[size..2 * size]);
        let powers = changes.map(|(x, y)| (x.clone(), y.times - x.times)).collect();
        Some(Self::new(start + skipped, powers))
    }

    fn new(start: i128, powers: Vec<(Power, i128)>) -> Self {
        let (mut heaps, mut first, mut last) = ([0; 2], i128::MIN, i128::MAX);
        for (Power { word, times }, change) in &powers {
            let size = word.len() as i128;
            heaps = [heaps[0] + times * size, heaps[1] + change * size];
            match change.signum() {
                1 => first = first.max(-(times / change)),
                -1 => last = last.min(times / -change),
                _ => {}
            }
        }
        Self { start, powers, heaps, possible: first..=last }
    }

    /// Where a round starts, unless that passes 127 bits.
    fn heap(&self, round: i128) -> Option<i128> {
        let pairs = round.checked_mul(round - 1)? / 2;
        let [heaps, change] = self.heaps;
        self.start.checked_add(heaps.checked_mul(round)?)?.checked_add(change.checked_mul(pairs)?)
    }

    /// The heaps of a round, if it lies `within` some others and none of its exponents is negative.
    fn heaps(&self, round: i128, within: &Range<i128>) -> Option<Range<i128>> {
        let (start, end) = (self.heap(round)?, self.heap(round + 1)?);
        let is_within = within.start <= start && start < end && end <= within.end;
        (is_within && self.possible.contains(&round)).then_some(start..end)
    }

    /// Whether a round lies `within` some heaps, and has the values that the pattern says.
    fn holds(
        &self,
        round: i128,
        survey: &Survey,
        within: &Range<i128>,
        work: &Work,
    ) -> Result<bool, Halt> {
        let Some(heaps) = self.heaps(round, within) else { return Ok(false) };
        let expected = (self.powers.iter()).map(|(Power { word, times }, change)| {
            (&word[..], (times + change * round) * word.len() as i128)
        });
        words::agree(survey, heaps, &expected.collect::<Vec<_>>(), work)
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
