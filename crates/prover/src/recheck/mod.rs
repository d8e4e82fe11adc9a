//! Rechecking claimed preperiods and periods with the plain solver. For a set beyond its reach the
//! engines propose a certificate, and the checker decides.
//!
//! ```
//! use sprague_core::{Convention, Measure, Silent};
//! use sprague_text::Source;
//! use sprague_prover::recheck::{Claims, Verifier};
//!
//! let table = Source::from_bytes("table.csv", "set,period\n2 5 7,22\n2 4 7,4\n");
//! let claims = Claims::new(table, Convention::Normal, Measure::Nim)?;
//! let found = Verifier::default().verify(claims, &Silent)?;
//! assert_eq!((found.checked, found.failed), (2, 1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod claims;
mod judge;
mod quotient;
mod reservoir;
mod verifier;

pub use claims::{Claim, Claims};
pub use quotient::{QuotientProof, QuotientTheorem};
pub use verifier::{Problem, Verification, Verifier, VerifyError};
