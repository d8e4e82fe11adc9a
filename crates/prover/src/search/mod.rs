//! Finding theorems about sets, families and regions, each with a certificate.
//!
//! The search guesses freely. Nothing leaves this module as proved until the checker of
//! [`sprague_certificate`] has accepted it. docs/certificates.md describes both.
//!
//! ```
//! use sprague_certificate::Certificate;
//! use sprague_core::Silent;
//! use sprague_prover::{Attempt, Family, Prover};
//!
//! let attempt = Prover::default().family(&Family::new("1,4,5n", "n=2..")?, &Silent)?;
//! let Attempt::Proved(Certificate::Family(theorem), _) = attempt else { panic!("undecided") };
//! assert_eq!(theorem.period, [Some("5n+1".into())]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod atlas;
mod class;
mod cover;
mod drifts;
mod family;
mod fold;
mod formulas;
mod growth;
mod guess;
mod huge;
mod law;
mod members;
mod set;
mod survey;
mod words;

use sprague_certificate::{Certificate, Fault, Findings};
use sprague_core::{Cancelled, Convention, Measure, Progress, Question, SubtractionSet};
use sprague_grundy::SolveError;
use sprague_text::Advice;

pub use family::{Family, FamilyError, LawFamily};

/// How a search for a theorem ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "a search makes only one")]
pub enum Attempt {
    /// The theorem, whose certificate has passed the checker, and what else the checker found.
    Proved(Certificate, Findings),
    /// Why there is none.
    Undecided(Reason),
}

/// Why a search found no theorem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    /// What stopped it, as a clause.
    pub cause: String,
    /// What may help, as a sentence.
    pub advice: Option<Advice>,
}

/// What theorems are about, and how long the search for one may be.
#[derive(Clone, Debug, Default)]
pub struct Prover {
    /// Nim-values or outcomes.
    pub measure: Measure,
    /// Normal or misère play.
    pub convention: Convention,
    /// The most steps of the search for a family, by default 10^9, or for a law, by default 10^8. For
    /// one set it is the solver's limit too.
    pub limit: Option<u64>,
}

/// Why a search ends early.
enum Stop {
    Undecided(Reason),
    Failed(SolveError),
}

impl Prover {
    /// Runs a search, and hands what it finds to the checker.
    fn attempt(
        &self,
        search: impl FnOnce() -> Result<Certificate, Stop>,
        progress: &dyn Progress,
    ) -> Result<Attempt, SolveError> {
        if !matches!(self.convention, Convention::Normal | Convention::Misere) {
            return Err(SolveError::Unsupported("theorems are about normal or misere play".into()));
        }
        match search().and_then(|found| Ok((found.check(progress)?, found))) {
            Ok((findings, certificate)) => Ok(Attempt::Proved(certificate, findings)),
            Err(Stop::Undecided(reason)) => Ok(Attempt::Undecided(reason)),
            Err(Stop::Failed(error)) => Err(error),
        }
    }

    fn question(&self, set: SubtractionSet) -> Question {
        Question::new(set).with_measure(self.measure).with_convention(self.convention.clone())
    }
}

impl Stop {
    /// The end of a search that had so many `steps`. `what` says how far it came.
    fn out_of_steps(what: &str, steps: u64) -> Self {
        let advice =
            Advice::new("A higher limit, such as ").setting("limit", steps.saturating_mul(10));
        Self::Undecided(Reason {
            cause: format!("{what} within the limit of {steps} steps"),
            advice: Some(advice.words(", may prove it.")),
        })
    }

    /// The end of a search that no argument would take further.
    fn undecided(cause: impl Into<String>) -> Self {
        Self::Undecided(Reason { cause: cause.into(), advice: None })
    }
}

impl From<SolveError> for Stop {
    fn from(error: SolveError) -> Self {
        Self::Failed(error)
    }
}

impl From<Cancelled> for Stop {
    fn from(cancelled: Cancelled) -> Self {
        Self::Failed(cancelled.into())
    }
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Cancelled(cancelled) => cancelled.into(),
            Fault::TooLong => Self::undecided(format!("a proof was found, but {fault}")),
            _ => Self::undecided(format!("the checker refused the best guess, as {fault}")),
        }
    }
}
