//! Rechecking many claims in parallel.

use std::sync::Mutex;

use rayon::prelude::*;
use serde::Serialize;
use sprague_core::{Cancelled, Convention, Measure, Progress, QuestionError, Silent};
use sprague_grundy::sweep::{Audit, FinishedSweep, Sample};
use sprague_text::{Advice, ReadError, Source};

use super::judge::{Outcome, judge};
use super::reservoir::Reservoir;
use super::{Claim, Claims};

/// How many failed rows are named, and how many skipped ones.
const MOST_NAMED: u64 = 1000;
/// How many rows of a run are solved again, unless a sample is asked for.
const ROWS_OF_A_RUN: u64 = 10_000;
/// A claim whose preperiod, period and largest move are at most this takes microseconds to check.
const SMALL_FIGURE: u128 = 1 << 12;

/// Why claims could not be rechecked.
#[derive(Debug, thiserror::Error)]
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
pub struct Verifier {
    /// The most heaps for one claim about a finite set. A set of k > 32 moves gets 32/k of them, and
    /// other games get as many as take about the same time.
    pub limit: usize,
    /// Check only this many claims, chosen uniformly without repeats.
    pub sample: Option<Sample>,
}

impl Default for Verifier {
    fn default() -> Self {
        Self { limit: 1 << 32, sample: None }
    }
}

/// How some claims fared.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Verification {
    /// How many claims were decided, right or wrong.
    pub checked: u64,
    /// How many of those are wrong.
    pub failed: u64,
    /// How many are out of reach, or claim nothing.
    pub skipped: u64,
    /// How many of those a higher limit may decide.
    #[serde(skip)]
    pub beyond_limit: u64,
    /// The first thousand that failed, and the first thousand that were skipped.
    pub problems: Vec<Problem>,
    /// How many of those checked were beyond the plain solver, and got a certificate.
    pub certified: u64,
    /// For a run, how its files agree, and what was not checked.
    #[serde(flatten)]
    pub audit: Option<Audit>,
}

/// A claim that failed or was skipped.
#[derive(Clone, Debug, Serialize)]
pub struct Problem {
    /// The line of the table that it stands on.
    pub line: Option<u64>,
    /// The rules, as they print.
    pub rules: String,
    /// The sequence that the claim is about.
    pub kind: Measure,
    /// How the game ends.
    pub convention: Convention,
    /// The claimed preperiod.
    pub preperiod: Option<u128>,
    /// The claimed period.
    pub period: Option<u128>,
    /// `failed` or `skipped`.
    pub verdict: &'static str,
    /// Why.
    pub cause: String,
}

impl Verifier {
    /// Rechecks the witnesses of a finished sweep and a sample of its rows, and adds the `audit` of
    /// its files to the result.
    pub fn verify_sweep(
        &self,
        run: &FinishedSweep,
        mut audit: Audit,
        progress: &dyn Progress,
    ) -> Result<Verification, VerifyError> {
        let mut claims = Claim::of_witnesses(&run.summary)?;
        let mut sample = self.sample;
        if let Some(rows) = &run.rows {
            let sample = sample.take().unwrap_or(Sample { count: ROWS_OF_A_RUN, rng: 0 });
            let rows = Claims::new(Source::open(rows)?, Convention::Normal, run.summary.kind)?;
            claims.extend(choose(rows, |claim| claim.period.is_some(), sample, progress)?);
        }
        if let Some(sample) = sample {
            let mut reservoir = Reservoir::new(sample);
            for claim in claims {
                reservoir.offer(claim);
            }
            claims = reservoir.into_claims();
        }
        let solved_rows = claims.iter().filter(|claim| claim.line.is_some()).count() as u64;
        let totals = &run.summary.totals;
        if solved_rows < totals.sets.saturating_sub(totals.undecided) {
            audit
                .not_checked
                .push("the periods of the other sets, and so that no set beats a record".into());
        }
        let verification = match self.verify_all(claims, progress) {
            Err(VerifyError::Empty) if !audit.discrepancies.is_empty() => Verification::default(),
            verification => verification?,
        };
        Ok(Verification { audit: Some(audit), ..verification })
    }

    /// Rechecks that each claim's figures are right and the least, in parallel.
    pub fn verify(
        &self,
        claims: Claims,
        progress: &dyn Progress,
    ) -> Result<Verification, VerifyError> {
        if let Some(sample) = self.sample {
            return self.verify_all(choose(claims, |_| true, sample, progress)?, progress);
        }
        let mut verification = Verification::default();
        progress.start(None, "rows");
        // Most claims are small and right. The thread that reads one checks it at once, and only the
        // others are shared out.
        let sift = |(right, others): &mut (u64, Vec<Claim>), claim: Claim| {
            if self.is_plainly_right(&claim) { *right += 1 } else { others.push(claim) }
        };
        claims.fold_blocks(sift, |(right, others)| {
            verification.checked += right;
            progress.advance(right)?;
            self.add_checked(others, &mut verification, progress)
        })?;
        verification.unless_empty()
    }

    fn is_plainly_right(&self, claim: &Claim) -> bool {
        let Some((set, period)) = claim.question.rules.as_set().zip(claim.period) else {
            return false;
        };
        let figures = [claim.preperiod.unwrap_or(u128::MAX), period, set.largest().into()];
        let is_small = set.moves().len() <= 8 && figures.iter().all(|&x| x <= SMALL_FIGURE);
        is_small && matches!(judge(claim, self.limit, &Mutex::new(()), &Silent), Ok(Outcome::Right))
    }

    fn verify_all(
        &self,
        claims: Vec<Claim>,
        progress: &dyn Progress,
    ) -> Result<Verification, VerifyError> {
        let mut verification = Verification::default();
        progress.start(Some(claims.len() as u128), "rows");
        self.add_checked(claims, &mut verification, progress)?;
        verification.unless_empty()
    }

    fn add_checked(
        &self,
        claims: Vec<Claim>,
        verification: &mut Verification,
        progress: &dyn Progress,
    ) -> Result<(), VerifyError> {
        let turn = Mutex::new(());
        let check = |claim: &Claim| {
            let outcome = judge(claim, self.limit, &turn, progress)?;
            progress.advance(1)?;
            Ok(outcome)
        };
        let outcomes = claims.par_iter().map(check).collect::<Result<Vec<_>, VerifyError>>()?;
        claims
            .into_iter()
            .zip(outcomes)
            .for_each(|(claim, outcome)| verification.add(claim, outcome));
        Ok(())
    }
}

/// A uniform sample of the `claims` that are wanted, in the order of their table.
fn choose(
    claims: Claims,
    is_wanted: impl Fn(&Claim) -> bool,
    sample: Sample,
    progress: &dyn Progress,
) -> Result<Vec<Claim>, VerifyError> {
    let mut reservoir = Reservoir::new(sample);
    claims.fold_blocks(Vec::push, |some| {
        some.into_iter().filter(&is_wanted).for_each(|claim| reservoir.offer(claim));
        Ok::<_, VerifyError>(progress.advance(0)?)
    })?;
    Ok(reservoir.into_claims())
}

impl Verification {
    /// What may decide the claims that were skipped for the limit, if any was.
    pub fn advice(&self) -> Option<Advice> {
        let advice = Advice::new("A higher ").argument("limit");
        (self.beyond_limit > 0).then(|| advice.words(" may decide the rows that need more heaps."))
    }

    fn unless_empty(self) -> Result<Self, VerifyError> {
        if self.checked + self.skipped == 0 { Err(VerifyError::Empty) } else { Ok(self) }
    }

    fn add(&mut self, claim: Claim, outcome: Outcome) {
        self.checked += u64::from(matches!(outcome, Outcome::Right | Outcome::Failed(_)));
        let (count, verdict, cause) = match outcome {
            Outcome::Right => return,
            Outcome::Certified(outcome) => {
                self.certified += 1;
                return self.add(claim, *outcome);
            }
            Outcome::Failed(cause) => (&mut self.failed, "failed", cause),
            Outcome::BeyondLimit(heaps) => {
                self.beyond_limit += 1;
                let cause =
                    format!("it needs more than the {heaps} heaps that the limit allows it");
                (&mut self.skipped, "skipped", cause)
            }
            Outcome::Skipped(cause) => (&mut self.skipped, "skipped", cause.into()),
        };
        *count += 1;
        if *count <= MOST_NAMED {
            let Claim { line, question, preperiod, period, .. } = claim;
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
