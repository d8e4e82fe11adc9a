//! From one huge member of a family to its whole residue class.
//!
//! In a member with n near 2^48, each exponent is a small fraction of n plus a small constant, and
//! a continued fraction tells the two apart. The denominators give the modulus of the class.

use num_integer::Integer;
use sprague_certificate::{Class, Fault, Part, Spelling};
use sprague_core::{Progress, Uncounted};
use sprague_grundy::Survey;

use super::{Family, Prover, Stop, drifts};

/// The most residues that a theorem may tell apart.
pub(super) const LARGEST_MODULUS: i128 = 1 << 14;
/// A stretch of so many heaps is taken to grow with n.
const LONG: i128 = 1 << 18;
/// Where a class fails, so many times its modulus may still work.
const REFINEMENTS: [i128; 6] = [1, 2, 3, 4, 6, 60];

/// A class that has passed the checker.
pub(super) struct Proved {
    pub(super) class: Class,
    /// The first member from which on it has the least preperiod and period.
    pub(super) least_from: i64,
}

impl Prover {
    /// A class of `family` that holds the members `residue` + `turn` t for some huge t. The search
    /// takes from the `steps` that are left.
    pub(super) fn class(
        &self,
        family: &Family,
        (residue, turn): (u64, u64),
        steps: &mut u64,
        progress: &dyn Progress,
    ) -> Result<Proved, Stop> {
        let steepest = family.moves.iter().map(|&[_, a]| a as u64).max().unwrap_or(0);
        let size = (1 << 60) / steepest.max(1 << 12);
        let n = family.member(size / u64::from(family.step) / turn * turn + residue);
        let member = format!("the member {} = {n}", family.variable);
        let moves = family.set(n).ok_or_else(|| Stop::Undecided(format!("{member} is no set")))?;

        let (case, quiet) = (self.case(&moves), Uncounted(progress));
        let survey = Survey::new(&case, *steps / 8, &quiet)
            .map_err(Stop::because(format!("{member} shows no period within the limit")))?;
        let sample = drifts::spell(&survey, LONG)
            .map_err(Stop::because(format!("the sequence of {member} has no short spelling")))?;
        *steps -= *steps / 8 - survey.steps_left();

        let not_linear =
            || format!("the exponents in {member} are not linear, by any small modulus");
        let modulus = modulus(&[&sample.preperiod[..], &sample.cycle].concat(), n.into());
        let modulus = modulus.map(|own| own.lcm(&family.step.into()));
        let mut failure = Stop::Undecided(not_linear());
        // A cycle that is the same word for all members has no slope to show its modulus.
        let modulus = modulus.map(|own| match &sample.cycle[..] {
            [Part::Word(word, _)] => {
                let slopes = family.moves.iter().fold(0, |common, [_, a]| a.gcd(&common));
                let period = word.len() as i128;
                own.lcm(&(period / period.gcd(&slopes.into())))
            }
            _ => own,
        });
        let steps = REFINEMENTS.iter().filter_map(|factor| Some(factor * modulus?));
        for step in steps.filter(|step| step / i128::from(family.step) <= LARGEST_MODULUS) {
            match self.lowest_class(family, &sample, n, step as i64, progress) {
                Ok(proved) => return Ok(proved),
                Err(fault @ Fault::False(_)) => failure = fault.into(),
                Err(fault) => return Err(fault.into()),
            }
        }
        Err(failure)
    }

    /// The class of the member `n` modulo `step`, from the first member on that it spells.
    fn lowest_class(
        &self,
        family: &Family,
        sample: &Spelling,
        n: i64,
        step: i64,
        progress: &dyn Progress,
    ) -> Result<Proved, Fault> {
        let mut first = family.start + (n - family.start) % step;
        loop {
            let general = |parts| generalise(parts, n.into(), first.into(), step.into());
            let spelling =
                Spelling { preperiod: general(&sample.preperiod), cycle: general(&sample.cycle) };
            let class =
                Class { first, step: step.try_into().map_err(|_| Fault::TooLong)?, spelling };
            match class.check(&family.moves, (self.measure, &self.convention), progress) {
                Ok(k) => return Ok(Proved { class, least_from: first + step * i64::from(k) }),
                Err(Fault::Misspelled(member)) => first = member + step,
                Err(fault) => return Err(fault),
            }
        }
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
        let own = match part {
            Part::Word(_, times) => slope(times[0], n).1,
            Part::Rounds(count, body) => slope(count[0], n).1.lcm(&modulus(body, n)?),
        };
        Some(common.lcm(&own)).filter(|&modulus| modulus <= LARGEST_MODULUS)
    })
}

/// The `parts` of the member `n`, for the members `first` + `step` k.
fn generalise(parts: &[Part], n: i128, first: i128, step: i128) -> Vec<Part> {
    let in_k = |sample: &[i128]| {
        let (numerator, denominator) = slope(sample[0], n);
        let slope = numerator * (step / denominator);
        let mut general = vec![sample[0] - slope * ((n - first) / step), slope];
        general.extend(sample.iter().skip(2));
        if general[1..] == [0] {
            general.pop();
        }
        general
    };
    let general = |part: &Part| match part {
        Part::Word(word, times) => Part::Word(word.clone(), in_k(times)),
        Part::Rounds(count, body) => Part::Rounds(in_k(count), generalise(body, n, first, step)),
    };
    parts.iter().map(general).collect()
}
