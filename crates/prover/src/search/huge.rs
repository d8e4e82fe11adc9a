//! Guessing the spelling of a residue class from one huge member.
//!
//! In a member with n near 2^48, each exponent is a small fraction of n plus a small constant, and
//! a continued fraction tells the two apart. The denominators give the modulus of the class. The cost
//! hardly depends on that modulus, but a [survey](super::survey) must be able to solve the member.

use std::cell::Cell;

use num_integer::Integer;
use sprague_certificate::{Class, Part, Spelling};
use sprague_core::Uncounted;

use super::Stop;
use super::class::{ClassSearch, LARGEST_MODULUS, Proved, Way};
use super::drifts::Drifts;
use super::members::Members;
use super::survey::{Halt, Surveyor, Work};

/// A stretch of so many heaps is taken to grow with n.
const LONG: i128 = 1 << 18;
/// If the modulus that the exponents show is refused, it is multiplied by each of these.
const FURTHER_FACTORS: [i128; 5] = [2, 3, 4, 6, 60];

impl ClassSearch<'_> {
    fn huge_member(&self) -> i64 {
        let steepest = self.family.moves.iter().map(|&[_, a]| a).max().unwrap_or(0);
        self.member_near((1 << 60) / steepest.max(1 << 12))
    }

    /// The surveyors of the huge member, each with its place among them.
    pub(super) fn surveyors(&self) -> Vec<(usize, Surveyor)> {
        let moves = self.family.set(self.huge_member());
        moves.iter().flat_map(|moves| Surveyor::all(self.prover, moves)).enumerate().collect()
    }

    /// The class of a huge member, if the `surveyor` at a `place` solves it within so many more `steps`.
    pub(super) fn by_huge_member(
        &mut self,
        place: usize,
        surveyor: &mut Surveyor,
        steps: u64,
    ) -> Result<Option<Proved>, Stop> {
        let work = &Work { steps: Cell::new(0), progress: &Uncounted(self.progress) };
        let survey = self.members.working(work, steps, || surveyor.go_on(work));
        let Some(survey) = &unless_given_up(survey)? else { return Ok(None) };
        let way = Way::Huge(place, self.members.spent());
        let spell = |members: &mut Members, extends: bool| {
            let drifts = Drifts { survey, long: LONG, extends, work };
            unless_given_up(members.working(work, u64::MAX, || drifts.spell()))
        };
        let Some(extended) = spell(&mut self.members, true)? else { return Ok(None) };
        if let found @ Some(_) = self.class_like(&extended, &[1], way)? {
            return Ok(found);
        }
        if let Some(longer) = spell(&mut self.members, false)?.filter(|other| *other != extended)
            && let found @ Some(_) = self.class_like(&longer, &[1], way)?
        {
            return Ok(found);
        }
        self.class_like(&extended, &FURTHER_FACTORS, way)
    }

    /// A class whose members are spelled like the huge member's `sample`. Its step is the least that
    /// the exponents allow, times one of the `factors`.
    fn class_like(
        &mut self,
        sample: &Spelling,
        factors: &[i128],
        way: Way,
    ) -> Result<Option<Proved>, Stop> {
        let (family, n) = (self.family, self.huge_member());
        let Some(mut modulus) = modulus(&[&sample.preperiod[..], &sample.cycle].concat(), n.into())
        else {
            return Ok(None);
        };
        // A cycle that is the same word for all members has no slope to show its modulus.
        if let [Part::Word(word, _)] = &sample.cycle[..] {
            let slopes = family.moves.iter().fold(0, |common, [_, a]| a.gcd(&common));
            let period = word.len() as i128;
            modulus = modulus.lcm(&(period / period.gcd(&slopes.into())));
        }
        let moduli = factors.iter().map(|factor| factor * modulus.lcm(&family.step.into()));
        for step in moduli.filter(|step| step / i128::from(family.step) <= LARGEST_MODULUS) {
            let Ok(step) = u32::try_from(step) else { break };
            let general = |parts| generalise(parts, n.into(), step.into());
            let spelling =
                Spelling { preperiod: general(&sample.preperiod), cycle: general(&sample.cycle) };
            if let Some(proved) = self.check(Class { first: n, step, spelling }, way)? {
                return Ok(Some(proved));
            }
        }
        Ok(None)
    }
}

fn unless_given_up<T>(result: Result<T, Halt>) -> Result<Option<T>, Stop> {
    match result {
        Ok(found) => Ok(Some(found)),
        Err(Halt::GaveUp) => Ok(None),
        Err(Halt::Cancelled(cancelled)) => Err(cancelled.into()),
    }
}

/// The first convergent of x/n that leaves a small rest, as its numerator and denominator.
fn slope(x: i128, n: i128) -> (i128, i128) {
    let (mut older, mut newer) = ((0, 1), (1, 0));
    let (mut dividend, mut divisor) = (x, n);
    while divisor != 0 && (newer.1 == 0 || divisor > n >> 18) {
        let (quotient, rest) = dividend.div_mod_floor(&divisor);
        (older, newer) = (newer, (quotient * newer.0 + older.0, quotient * newer.1 + older.1));
        (dividend, divisor) = (divisor, rest);
    }
    newer
}

/// The least common denominator of the slopes, unless it is too large.
fn modulus(parts: &[Part], n: i128) -> Option<i128> {
    parts.iter().try_fold(1, |common: i128, part| {
        let inner = if let Part::Rounds(_, body) = part { modulus(body, n)? } else { 1 };
        Some(common.lcm(&slope(part.count()[0], n).1.lcm(&inner)))
            .filter(|&modulus| modulus <= LARGEST_MODULUS)
    })
}

/// The `parts` of the member `n`, for the members `n` + `step` k.
fn generalise(parts: &[Part], n: i128, step: i128) -> Vec<Part> {
    let general = |part: &Part| {
        let sample = part.count();
        let (numerator, denominator) = slope(sample[0], n);
        let mut count = vec![sample[0], numerator * (step / denominator)];
        count.extend(sample.iter().skip(2));
        if count[1..] == [0] {
            count.pop();
        }
        match part {
            Part::Word(word, _) => Part::Word(word.clone(), count),
            Part::Rounds(_, body) | Part::Repeat(_, body) => {
                Part::Rounds(count, generalise(body, n, step))
            }
        }
    };
    parts.iter().map(general).collect()
}
