//! Burn-off chip-firing: the abelian sandpile with a sink joined to every vertex.

mod chips;
mod law;
mod multigraph;

pub use chips::{Chips, ChipsError};
pub use law::{LengthCounts, legal_configurations};
pub use multigraph::Multigraph;
