//! Finds theorems about subtraction games, writes them for Lean, and rechecks the claims of others.

mod lean;
pub mod recheck;
mod search;

pub use lean::Lean;
pub use search::{Attempt, Family, FamilyError, LawFamily, Prover, Reason};
