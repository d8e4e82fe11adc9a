//! One claim before the plain solver or the checker, which share no code with the engines.

use std::sync::{Mutex, PoisonError};

use num_integer::Roots;
use sprague_certificate::Certificate;
use sprague_core::plain::{self, Verdict};
use sprague_core::{
    Convention, Measure, Periodicity, Progress, Question, QuestionError, Refusal, Repeat, Rules,
    SubtractionSet, Uncounted,
};

use super::Claim;
use crate::{Attempt, Prover};

/// What the plain solver holds for each heap of the largest move.
const BYTES_A_MOVE: u64 = 32;
/// Claims with a larger move than this take turns, so that memory does not grow with the threads.
const SHARED_MOVE: u64 = 1 << 21;
/// A move above this takes gigabytes, so it needs a limit of 64 times its size.
const CHEAP_MOVE: u64 = 1 << 26;
/// A set with a move above this is offered to the prover...
const CERTIFIED_FROM: u64 = 1 << 13;
/// ... if the plain solver cannot check it within this many heaps, which take about a second.
const QUICK_HEAPS: usize = 1 << 27;
/// A step of the search for a certificate takes about as long as this many plain heaps.
const HEAPS_A_STEP: usize = 8;
/// So many heaps of an octal game take a moment, and prove most periods that are known.
const QUICK_OCTAL_HEAPS: usize = 1 << 11;

pub(crate) enum Outcome {
    Right,
    Failed(String),
    /// Not decided within so many heaps, which a higher limit would raise.
    BeyondLimit(usize),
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
    match rules {
        Rules::Subtraction(set) => of_set(set, claim, period, (limit, turn), progress),
        Rules::Intervals(set) => match set.list() {
            Some(set) => of_set(&set, claim, period, (limit, turn), progress),
            None => Ok(Outcome::Skipped("the plain solver takes at most 2^22 moves")),
        },
        _ if matches!(rules.nature().repeat, Repeat::Nothing(_))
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

/// The verdict on a claim about a game with this `truth`.
fn compared(claim: &Claim, truth: Periodicity, saltus: u64) -> Outcome {
    let is_right = claim.period == Some(truth.period)
        && claim.preperiod.is_none_or(|claimed| claimed == truth.preperiod);
    if is_right { with_saltus(claim, saltus) } else { wrong(truth) }
}

fn of_set(
    set: &SubtractionSet,
    claim: &Claim,
    period: u128,
    (limit, turn): (usize, &Mutex<()>),
    progress: &dyn Progress,
) -> Result<Outcome, QuestionError> {
    let (Question { convention, measure, .. }, largest) = (&claim.question, set.largest());
    // A heap costs in proportion to the number of moves.
    let share = set.moves().len().div_ceil(32);
    let by_plain_solver = |heaps: usize| {
        if largest > CHEAP_MOVE.max(heaps as u64 / 64) {
            return Ok(None);
        }
        let _turn =
            (largest > SHARED_MOVE).then(|| turn.lock().unwrap_or_else(PoisonError::into_inner));
        if Refusal::unless_memory_for(largest.saturating_mul(BYTES_A_MOVE)).is_err() {
            return Ok(Some(Outcome::Skipped("there is not enough memory")));
        }
        let (asked, figures) = ((convention, *measure), (claim.preperiod, period));
        Ok::<_, QuestionError>(match plain::check_claim(set, asked, figures, heaps, progress)? {
            Verdict::Right => Some(with_saltus(claim, 0)),
            Verdict::Wrong(truth) => Some(wrong(truth)),
            Verdict::Breaks(heap) => {
                Some(Outcome::Failed(format!("heaps {heap} and {} differ", heap + period)))
            }
            Verdict::BeyondReach => None,
        })
    };
    let mut outcome = None;
    if largest > CERTIFIED_FROM {
        outcome = by_plain_solver(limit.min(QUICK_HEAPS) / share)?
            .or_else(|| by_certificate(set, claim, limit / share, progress));
    }
    if outcome.is_none() && (largest <= CERTIFIED_FROM || limit > QUICK_HEAPS) {
        outcome = by_plain_solver(limit / share)?;
    }
    Ok(outcome.unwrap_or(Outcome::BeyondLimit(limit / share)))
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
    // Unlike the plain solver this search keeps its steps, so it gets a smaller part of a high limit.
    prover.limit = Some((limit.min(QUICK_HEAPS).max(limit / 32) / HEAPS_A_STEP) as u64);
    let attempt = prover.set(set, &Uncounted(progress));
    let Ok(Attempt::Proved(Certificate::Set(theorem), _)) = attempt else { return None };
    let truth = Periodicity { preperiod: theorem.preperiod, period: theorem.period };
    Some(Outcome::Certified(compared(claim, truth, 0).into()))
}

/// How many heaps of a game that is no finite set take about as long as `limit` heaps of a set.
fn affordable_heaps(question: &Question, limit: usize) -> usize {
    let parts = question.rules.nature().most_parts.max(2) as usize;
    let has_quick_loops =
        question.convention == Convention::Normal && question.rules.takes_leaving().is_some();
    // Up to heap n, moves that leave k parts give about n^k options, less a large constant factor.
    match (has_quick_loops, parts) {
        (true, 2) => 16 * limit.isqrt(),
        (true, _) => 8 * limit.cbrt(),
        _ => parts * (limit / 32).nth_root(parts as u32),
    }
}

/// A claim about a code, an all-but game, a partizan game or a game with a finite memory.
fn of_other_rules(
    claim: &Claim,
    period: u128,
    limit: usize,
    progress: &dyn Progress,
) -> Result<Outcome, QuestionError> {
    let (question, nature) = (&claim.question, claim.question.rules.nature());
    let limit = affordable_heaps(question, limit);
    let may_rise = nature.has_saltus() && claim.saltus != Some(0);
    // A true claim about the nim-values of a code is proved by this many heaps, unless they rise.
    let enough = match (nature.repeat, claim.preperiod, question.measure) {
        (Repeat::GuySmith(most_taken), Some(preperiod), Measure::Nim) if !may_rise => {
            let part =
                usize::try_from(preperiod.max(1).saturating_add(period)).unwrap_or(usize::MAX);
            Some(part.saturating_mul(nature.most_parts.max(2) as usize).saturating_add(most_taken))
        }
        _ => None,
    };
    let heaps = match enough {
        Some(enough) if enough <= limit => enough.max(QUICK_OCTAL_HEAPS),
        Some(_) => QUICK_OCTAL_HEAPS,
        None => limit,
    };
    Ok(match plain::cycle(question, heaps.min(limit), progress)? {
        Some(truth) => compared(claim, truth.periodicity, truth.saltus),
        None => match enough.filter(|&enough| enough <= limit) {
            Some(enough) => Outcome::Failed(format!("it breaks within the first {enough} heaps")),
            None => Outcome::BeyondLimit(limit),
        },
    })
}
