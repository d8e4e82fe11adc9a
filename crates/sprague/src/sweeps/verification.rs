//! Rechecking claims with the plain solver, which shares no code with the engines.

use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use rayon::prelude::*;
use serde::Serialize;
use sprague_core::plain::{self, Verdict};
use sprague_core::{
    Cancelled, Convention, Measure, Periodicity, Progress, Question, QuestionError, SubtractionSet,
};
use sprague_grundy::sweep::Sample;
use sprague_report::{Cell, TableWriter, counted, grouped};
use sprague_text::ReadError;

use super::Claim;
use crate::{Report, Status};

/// How many failed rows are named, and how many skipped ones.
const MOST_NAMED: u64 = 1000;
const ROWS_AT_ONCE: usize = 4096;
/// Claims that need more heaps than this take turns, so that memory does not grow with the threads.
const SHARED_HEAPS: u128 = 1 << 23;
/// Up to this largest move the plain search for an unknown period is quick.
const SEARCHABLE_MOVE: u64 = 1 << 13;

/// Why claims could not be rechecked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum VerifyError {
    /// The table has a fault.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// A claim's question has no meaning.
    #[error(transparent)]
    Question(#[from] QuestionError),
    /// There is no claim at all.
    #[error("there is no row to verify")]
    Empty,
    /// The user stopped the work.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// How far to go in rechecking.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Verifier {
    /// The most heaps for one claim, at 8 bytes each. A set of k > 32 moves gets 32/k of them.
    pub limit: usize,
    /// Check only this many claims, chosen uniformly without repeats.
    pub sample: Option<Sample>,
}

impl Default for Verifier {
    fn default() -> Self {
        Self { limit: 1 << 27, sample: None }
    }
}

/// How some claims fared.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// How many claims were decided, right or wrong.
    pub checked: u64,
    /// How many of those are wrong.
    pub failed: u64,
    /// How many are beyond the plain solver's reach, or claim nothing.
    pub skipped: u64,
    problems: Vec<Problem>,
}

#[derive(Clone, Debug, Serialize)]
struct Problem {
    line: Option<u64>,
    rules: String,
    kind: Measure,
    convention: Convention,
    preperiod: Option<u128>,
    period: Option<u128>,
    verdict: &'static str,
    cause: String,
}

enum Outcome {
    Right,
    Failed(String),
    Skipped(&'static str),
}

impl Verifier {
    /// Rechecks that each claim's figures are right and the least, in parallel.
    pub fn verify(
        &self,
        mut claims: impl Iterator<Item = Result<Claim, ReadError>>,
        progress: &dyn Progress,
    ) -> Result<Verification, VerifyError> {
        let (mut verification, turn) = (Verification::default(), Mutex::new(()));
        let mut check_all = |claims: Vec<Claim>| -> Result<(), VerifyError> {
            let check = |claim: &Claim| {
                progress.advance(1)?;
                Ok(self.check(claim, &turn)?)
            };
            let outcomes = claims.par_iter().map(check).collect::<Result<Vec<_>, VerifyError>>()?;
            claims
                .into_iter()
                .zip(outcomes)
                .for_each(|(claim, outcome)| verification.add(claim, outcome));
            Ok(())
        };
        if let Some(sample) = self.sample {
            let chosen = choose(claims, sample, progress)?;
            progress.start(Some(chosen.len() as u128), "rows");
            check_all(chosen)?;
        } else {
            progress.start(None, "rows");
            while let some = claims.by_ref().take(ROWS_AT_ONCE).collect::<Result<Vec<_>, _>>()?
                && !some.is_empty()
            {
                check_all(some)?;
            }
        }
        if verification.checked + verification.skipped == 0 {
            Err(VerifyError::Empty)
        } else {
            Ok(verification)
        }
    }

    fn check(&self, claim: &Claim, turn: &Mutex<()>) -> Result<Outcome, QuestionError> {
        let Some(set) = claim.question.rules.as_set() else {
            return Ok(Outcome::Skipped("only finite subtraction sets are rechecked"));
        };
        let Some(period) = claim.period else {
            return Ok(Outcome::Skipped("the row claims no period"));
        };
        let limit = self.limit / set.moves().len().div_ceil(32);
        let needed = [claim.preperiod.unwrap_or(0), period, set.largest().into()];
        let needed = needed.into_iter().fold(0, u128::saturating_add);
        let is_large = (SHARED_HEAPS..=limit as u128).contains(&needed);
        let _turn = is_large.then(|| turn.lock().unwrap_or_else(PoisonError::into_inner));
        // The plain solver's memory doubles as it grows, and it has no way to fail.
        if is_large
            && Vec::<u64>::new().try_reserve_exact((needed as usize).saturating_mul(3)).is_err()
        {
            return Ok(Outcome::Skipped("there is not enough memory"));
        }
        let verdict = judge(set, &claim.question, (claim.preperiod, period), limit)?;
        let truly = |truth: Periodicity| {
            let (preperiod, period) = (truth.preperiod, truth.period);
            Outcome::Failed(format!(
                "the least preperiod is {preperiod} and the least period {period}"
            ))
        };
        // A mistyped figure can be out of reach although the true one is not.
        let truth = || match set.largest() {
            ..=SEARCHABLE_MOVE => plain::period(
                set,
                &claim.question.convention,
                claim.question.measure,
                limit.min(1 << 19),
            )
            .map(|answer| answer.proved().map(truly)),
            _ => Ok(None),
        };
        Ok(match verdict {
            Verdict::Right => Outcome::Right,
            Verdict::Wrong(truth) => truly(truth),
            Verdict::Breaks(heap) => truth()?.unwrap_or_else(|| {
                Outcome::Failed(format!("heaps {heap} and {} differ", heap + period))
            }),
            Verdict::BeyondReach => {
                truth()?.unwrap_or(Outcome::Skipped("it needs more heaps than the limit"))
            }
        })
    }
}

fn judge(
    set: &SubtractionSet,
    Question { convention, measure, .. }: &Question,
    (preperiod, period): (Option<u128>, u128),
    limit: usize,
) -> Result<Verdict, QuestionError> {
    let check =
        |preperiod| plain::check_claim(set, convention, *measure, (preperiod, period), limit);
    match preperiod {
        _ if period == 0 => return Ok(Verdict::BeyondReach),
        None if set.largest() > SEARCHABLE_MOVE => {}
        _ => return check(preperiod),
    }
    // Without a preperiod, try the period further and further out.
    let mut start = u128::from(set.largest());
    loop {
        match check(Some(start))? {
            Verdict::Breaks(_) => start *= 4,
            Verdict::Wrong(truth) if truth.period == period => return Ok(Verdict::Right),
            verdict => return Ok(verdict),
        }
    }
}

/// A uniform sample in the order of the table, in one pass.
fn choose(
    claims: impl Iterator<Item = Result<Claim, ReadError>>,
    Sample { count, rng }: Sample,
    progress: &dyn Progress,
) -> Result<Vec<Claim>, VerifyError> {
    let (mut generator, mut chosen) = (ChaCha8Rng::seed_from_u64(rng), Vec::new());
    for (seen, claim) in (1u64..).zip(claims) {
        progress.advance(0)?;
        let (claim, place) = (claim?, (u128::from(generator.next_u64()) * u128::from(seen)) >> 64);
        if seen <= count {
            chosen.push((seen, claim));
        } else if place < count.into() {
            chosen[place as usize] = (seen, claim);
        }
    }
    chosen.sort_by_key(|(seen, _)| *seen);
    Ok(chosen.into_iter().map(|(_, claim)| claim).collect())
}

impl Verification {
    fn add(&mut self, claim: Claim, outcome: Outcome) {
        self.checked += u64::from(!matches!(outcome, Outcome::Skipped(_)));
        let (count, verdict, cause) = match outcome {
            Outcome::Right => return,
            Outcome::Failed(cause) => (&mut self.failed, "failed", cause),
            Outcome::Skipped(cause) => (&mut self.skipped, "skipped", cause.into()),
        };
        *count += 1;
        if *count <= MOST_NAMED {
            let Claim { line, question, preperiod, period } = claim;
            let (rules, kind, convention) =
                (question.rules.to_string(), question.measure, question.convention);
            self.problems.push(Problem {
                line,
                rules,
                kind,
                convention,
                preperiod,
                period,
                verdict,
                cause,
            });
        }
    }
}

impl Report for Verification {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        for Problem { line, rules, kind, convention, preperiod, period, verdict, cause } in
            &self.problems
        {
            let place = line.map_or("Witness".into(), |line| format!("Line {line}"));
            write!(out, "{place} {verdict}: {rules}, {}", convention.describe(*kind))?;
            preperiod.iter().try_for_each(|preperiod| write!(out, ", preperiod {preperiod}"))?;
            period.iter().try_for_each(|period| write!(out, ", period {period}"))?;
            writeln!(out, ": {cause}.")?;
        }
        let unnamed = self.failed + self.skipped - self.problems.len() as u64;
        if unnamed > 0 {
            writeln!(out, "... and {} more.", grouped(unnamed))?;
        }
        let [failed, skipped] = [self.failed, self.skipped].map(grouped);
        writeln!(
            out,
            "{} checked with the plain solver: {failed} failed, {skipped} skipped.",
            counted(self.checked, "row")
        )
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        table.header(&["checked", "failed", "skipped"])?;
        table.row(&[self.checked, self.failed, self.skipped].map(Cell::from))
    }

    fn status(&self) -> Status {
        match (self.failed, self.skipped) {
            (1.., _) => Status::Failed,
            (_, 1..) => Status::Undecided,
            _ => Status::Done,
        }
    }
}
