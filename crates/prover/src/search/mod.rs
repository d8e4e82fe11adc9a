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
//! let Attempt::Proved(Certificate::Family(theorem)) = attempt else { panic!("undecided") };
//! assert_eq!(theorem.period, [Some("5n+1".into())]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod atlas;
mod class;
mod drifts;
mod family;
mod formulas;
mod set;
mod words;

use sprague_certificate::{Certificate, Fault};
use sprague_core::{Cancelled, Convention, Measure, Progress};

use sprague_grundy::{Case, Halt, SolveError, Start};

pub use family::{Family, FamilyError};

const DEFAULT_STEPS: u64 = 100_000_000;

/// How a search for a theorem ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "a search makes only one")]
pub enum Attempt {
    /// The theorem, whose certificate has passed the checker.
    Proved(Certificate),
    /// Why there is none.
    Undecided(String),
}

/// What theorems are about, and how long the search for one may be.
#[derive(Clone, Debug, Default)]
pub struct Prover {
    /// Nim-values or outcomes.
    pub measure: Measure,
    /// Normal or misère play.
    pub convention: Convention,
    /// The most steps of the search for a set or a family. The default is 10^8.
    pub limit: Option<u64>,
}

/// Why a search ends early.
enum Stop {
    Undecided(String),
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
        let checked = search().and_then(|found| Ok(found.check(progress).map(|()| found)?));
        match checked {
            Ok(certificate) => Ok(Attempt::Proved(certificate)),
            Err(Stop::Undecided(reason)) => Ok(Attempt::Undecided(reason)),
            Err(Stop::Failed(error)) => Err(error),
        }
    }

    fn steps(&self) -> u64 {
        self.limit.unwrap_or(DEFAULT_STEPS)
    }

    fn case<'a>(&'a self, moves: &'a [u64]) -> Case<'a> {
        Case { moves, start: Start::from(&self.convention), measure: self.measure }
    }
}

impl Stop {
    /// Gives the reason for a search that gave up.
    fn because(reason: impl Into<String>) -> impl FnOnce(Halt) -> Self {
        |halt| match halt {
            Halt::GaveUp => Self::Undecided(reason.into()),
            Halt::Failed(error) => Self::Failed(error),
        }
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
            _ => Self::Undecided(format!("the checker refused the best guess, as {fault}")),
        }
    }
}
