//! Sweeps as [`Report`](crate::Report)s, saved runs, and their verification.
//!
//! ```
//! use sprague::core::Silent;
//! use sprague::grundy::Settings;
//! use sprague::grundy::sweep::{Space, Sweep};
//! use sprague::sweeps::Findings;
//! use sprague::{Format, Report};
//!
//! let plan = Sweep::new(Space::sets(3, 5..=7)).plan()?;
//! let summary = plan.run(Settings::default(), None, &Silent)?;
//! let mut records = Vec::new();
//! Findings::new(&plan, summary).write(Format::Bfile, &mut records)?;
//! assert_eq!(records, b"5 8\n6 11\n7 22\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod codes;
mod findings;
mod verification;
mod wording;

pub use codes::CodeFindings;
pub use findings::Findings;
pub use sprague_grundy::resume_period;
pub use sprague_grundy::sweep::FinishedRun;
pub use sprague_prover::recheck::{Claim, Claims, Verification, Verifier, VerifyError};
