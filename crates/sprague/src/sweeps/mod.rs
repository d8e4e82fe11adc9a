//! Saved runs, and their verification.

mod verification;

pub use sprague_grundy::resume_period;
pub use sprague_grundy::sweep::FinishedRun;
pub use sprague_prover::recheck::{Claim, Claims, Verification, Verifier, VerifyError};
