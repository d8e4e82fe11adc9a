//! The certificate of one set.

use std::cell::Cell;

use sprague_certificate::{Certificate, Fault, Proof, SetTheorem, Status, Subject};
use sprague_core::{Periodicity, Progress, SubtractionSet, Uncounted};
use sprague_grundy::{Settings, SolveError, Solver};
use sprague_text::Advice;

use super::drifts::Drifts;
use super::survey::{Surveyor, Work};
use super::{Attempt, Prover, Reason, Stop};

/// An eighth of the steps goes to each try at a spelling.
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
        let spelled = |mut surveyor: Surveyor| {
            let steps = Cell::new(self.limit.unwrap_or(DEFAULT_STEPS) / 8);
            let work = &Work { steps, progress: &Uncounted(progress) };
            let survey = &surveyor.go_on(work).ok()?;
            let certificate =
                with(Some(Drifts { survey, long: LONG, extends: true, work }.spell().ok()?));
            certificate.check(progress).is_ok().then_some(certificate)
        };
        // The longer play is the last resort.
        Surveyor::all(self, set.moves()).into_iter().find_map(spelled).unwrap_or(played)
    }
}
