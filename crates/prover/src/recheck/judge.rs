//! One claim before the plain solver or the checker, which share no code with the engines.

use std::sync::{Mutex, PoisonError};

use sprague_certificate::Certificate;
use sprague_core::plain::{self, Verdict};
use sprague_core::{
    Convention, Measure, Periodicity, Progress, Question, QuestionError, Repeat, Rules,
    SubtractionSet, Uncounted,
};

use super::Claim;
use crate::{Attempt, Prover};

/// Claims that need more heaps than this take turns, so that memory does not grow with the threads.
const SHARED_HEAPS: u128 = 1 << 23;
/// Up to this largest move the plain search for an unknown period is quick.
const SEARCHABLE_MOVE: u64 = 1 << 13;
/// So many heaps of an octal game take a moment, and prove most periods that are known.
const QUICK_OCTAL_HEAPS: usize = 1 << 11;
/// A step of the search for a certificate takes about as long as this many plain heaps.
const HEAPS_A_STEP: u64 = 8;
const BEYOND_LIMIT: Outcome = Outcome::Skipped("it needs more heaps than the limit");

pub(crate) enum Outcome {
    Right,
    Failed(String),
    Skipped(&'static str),
    /// One of the first two, which rests on a certificate.
    Certified(Box<Self>),
}

pub(crate) fn judge(
    claim: &Claim,
    limit: usize,
    turn: &Mutex<()>,
    progress: &dyn Progress,
) -> Result<Outcome, QuestionError> {
    let Question { rules, convention, .. } = &claim.question;
    let Some(period) = claim.period else {
        return Ok(Outcome::Skipped("the row claims no period"));
    };
    match (rules, rules.nature().repeat) {
        (Rules::Subtraction(set), _) => of_set(set, claim, period, (limit, turn), progress),
        (Rules::Intervals(_), _) => Ok(BEYOND_LIMIT),
        (_, repeat)
            if matches!(repeat, Repeat::Nothing(_))
                || (*convention == Convention::Misere && rules.splits()) =>
        {
            Ok(Outcome::Skipped("no repeat proves a period of this game"))
        }
        _ => of_other_rules(claim, period, limit, progress),
    }
}

fn wrong(Periodicity { preperiod, period }: Periodicity) -> Outcome {
    Outcome::Failed(format!("the least preperiod is {preperiod} and the least period {period}"))
}

/// The verdict on a claim whose preperiod and period are right.
fn with_saltus(claim: &Claim, saltus: u64) -> Outcome {
    match claim.saltus {
        Some(claimed) if claimed != saltus.into() => {
            Outcome::Failed(format!("the saltus is {saltus}, not {claimed}"))
        }
        _ => Outcome::Right,
    }
}

fn of_set(
    set: &SubtractionSet,
    claim: &Claim,
    period: u128,
    (limit, turn): (usize, &Mutex<()>),
    progress: &dyn Progress,
) -> Result<Outcome, QuestionError> {
    let Question { convention, measure, .. } = &claim.question;
    let limit = limit / set.moves().len().div_ceil(32);
    let needed = [claim.preperiod.unwrap_or(0), period, set.largest().into()];
    let needed = needed.into_iter().fold(0, u128::saturating_add);
    let is_large = (SHARED_HEAPS..=limit as u128).contains(&needed);
    let _turn = is_large.then(|| turn.lock().unwrap_or_else(PoisonError::into_inner));
    // The plain solver's memory doubles as it grows, and it has no way to fail.
    if is_large && Vec::<u64>::new().try_reserve_exact((needed as usize).saturating_mul(3)).is_err()
    {
        return Ok(Outcome::Skipped("there is not enough memory"));
    }
    let verdict = match period {
        0 => Verdict::BeyondReach,
        _ => plain::check_claim(set, convention, *measure, (claim.preperiod, period), limit)?,
    };
    // A mistyped figure can be out of reach although the true one is not.
    let truth = || match set.largest() {
        ..=SEARCHABLE_MOVE => plain::period(set, convention, *measure, limit.min(1 << 19))
            .map(|answer| answer.proved().map(wrong)),
        _ => Ok(None),
    };
    Ok(match verdict {
        Verdict::Right => with_saltus(claim, 0),
        Verdict::Wrong(truth) => wrong(truth),
        Verdict::Breaks(heap) => truth()?.unwrap_or_else(|| {
            Outcome::Failed(format!("heaps {heap} and {} differ", heap + period))
        }),
        Verdict::BeyondReach => {
            truth()?.or_else(|| by_certificate(set, claim, limit, progress)).unwrap_or(BEYOND_LIMIT)
        }
    })
}

/// The verdict on a set with huge moves. The engines only propose; the checker decides.
fn by_certificate(
    set: &SubtractionSet,
    claim: &Claim,
    limit: usize,
    progress: &dyn Progress,
) -> Option<Outcome> {
    let mut prover = Prover::default();
    (prover.measure, prover.convention) =
        (claim.question.measure, claim.question.convention.clone());
    prover.limit = Some(limit as u64 / HEAPS_A_STEP);
    let attempt = (set.largest() > SEARCHABLE_MOVE).then(|| prover.set(set, &Uncounted(progress)));
    let Some(Ok(Attempt::Proved(Certificate::Set(theorem)))) = attempt else { return None };
    let is_right = claim.period == Some(theorem.period)
        && claim.preperiod.is_none_or(|claimed| claimed == theorem.preperiod);
    let truth = Periodicity { preperiod: theorem.preperiod, period: theorem.period };
    Some(Outcome::Certified(if is_right { with_saltus(claim, 0) } else { wrong(truth) }.into()))
}

/// A claim about a code, an all-but game or a partizan game.
fn of_other_rules(
    claim: &Claim,
    period: u128,
    limit: usize,
    progress: &dyn Progress,
) -> Result<Outcome, QuestionError> {
    let (question, nature) = (&claim.question, claim.question.rules.nature());
    // With k parts a move, so many heaps have about as many options as `limit` heaps of a set.
    let parts = nature.most_parts.max(2) as usize;
    let limit = parts * num_integer::Roots::nth_root(&limit, parts as u32);
    // A true claim about the nim-values of a code is proved by this many heaps.
    let enough = match (nature.repeat, claim.preperiod, question.measure) {
        (Repeat::GuySmith(most_taken), Some(preperiod), Measure::Nim) => {
            let part =
                usize::try_from(preperiod.max(1).saturating_add(period)).unwrap_or(usize::MAX);
            Some(part.saturating_mul(parts).saturating_add(most_taken))
        }
        _ => None,
    };
    let heaps = match enough {
        Some(enough) if enough <= limit => enough.max(QUICK_OCTAL_HEAPS),
        Some(_) => QUICK_OCTAL_HEAPS,
        None => limit,
    };
    Ok(match plain::cycle(question, heaps.min(limit), progress)? {
        Some(truth)
            if truth.periodicity.period == period
                && claim.preperiod.is_none_or(|claimed| claimed == truth.periodicity.preperiod) =>
        {
            with_saltus(claim, truth.saltus)
        }
        Some(truth) => wrong(truth.periodicity),
        None => match enough.filter(|&enough| enough <= limit) {
            Some(enough) => Outcome::Failed(format!("it breaks within the first {enough} heaps")),
            None => BEYOND_LIMIT,
        },
    })
}
