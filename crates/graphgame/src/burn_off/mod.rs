//! Burn-off chip-firing: the abelian sandpile with a sink joined to every vertex.

mod chips;
mod law;

pub use chips::{Chips, ChipsError};
pub use law::{LengthCounts, legal_configurations};
