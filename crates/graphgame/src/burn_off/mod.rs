//! Burn-off chip-firing: the abelian sandpile with a sink joined to every vertex.

mod chips;
mod lengths;
mod multigraph;

pub use chips::{Chips, ChipsError};
pub use lengths::{LengthCounts, legal_configurations};
pub use multigraph::Multigraph;
