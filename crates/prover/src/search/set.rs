//! The certificate of one set.

use sprague_certificate::{Certificate, Fault, Proof, SetTheorem, Status, Subject};
use sprague_core::{Periodicity, Progress, SubtractionSet, Uncounted};
use sprague_grundy::{Settings, SolveError, Solver, Survey};
use sprague_text::Advice;

use super::drifts::Drifts;
use super::{Attempt, Prover, Reason, Stop};

/// An eighth of the steps goes to finding a spelling.
const DEFAULT_STEPS: u64 = 100_000_000;
/// A set that the checker plays in so many steps needs no spelling.
const QUICK_STEPS: u64 = 1 << 24;
/// From so many heaps on, a stretch that repeats is written as a power.
const LONG: i128 = 1 << 10;
const MOST_SPELLED_MOVES: usize = 35;

impl Prover {
    /// The least preperiod and period of one set.
    pub fn set(
        &self,
        set: &SubtractionSet,
        progress: &dyn Progress,
    ) -> Result<Attempt, SolveError> {
        let search = || {
            let settings = Settings::default().with_limit(self.limit.map(u128::from));
            let answer = Solver::new(settings).period(&self.question(set.clone()), progress)?;
            let reason = || {
                let limit =
                    self.limit.map_or("default limit".into(), |limit| format!("limit of {limit}"));
                let advice = Advice::new("A higher ")
                    .argument("limit")
                    .words(" may prove it; ")
                    .command("period");
                Stop::Undecided(Reason {
                    cause: format!("no period is proved within the {limit}"),
                    advice: Some(advice.words(" says what the limit counts for this set.")),
                })
            };
            Ok(self.certify(set, answer.proved().ok_or_else(reason)?, progress))
        };
        self.attempt(search, progress)
    }

    fn certify(
        &self,
        set: &SubtractionSet,
        Periodicity { preperiod, period }: Periodicity,
        progress: &dyn Progress,
    ) -> Certificate {
        let with = |spelling| {
            let mut proof = Proof::of(Subject::Set);
            proof.spelling = spelling;
            Certificate::Set(SetTheorem {
                set: set.moves().into(),
                kind: self.measure,
                convention: self.convention.clone(),
                preperiod,
                period,
                status: Status::Proved,
                bipartite: period == 2,
                proof: Some(proof),
            })
        };
        let played = with(None);
        if played.check_within(QUICK_STEPS, progress) != Err(Fault::TooLong)
            || set.moves().len() > MOST_SPELLED_MOVES
        {
            return played;
        }
        let (case, quiet) = (self.case(set.moves()), Uncounted(progress));
        let survey = Survey::new(&case, self.limit.unwrap_or(DEFAULT_STEPS) / 8, &quiet);
        let spelled = survey
            .and_then(|survey| Drifts::new(&survey, LONG, &[]).spell())
            .ok()
            .map(Some)
            .map(with);
        // The longer play is the last resort.
        spelled.filter(|spelled| spelled.check(progress).is_ok()).unwrap_or(played)
    }
}
