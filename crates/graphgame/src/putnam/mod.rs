//! The Putnam game: its state graph, and Bob's strategy.

mod graph;
mod pairing;
mod solution;

pub use graph::PutnamGraph;
pub use pairing::{PairingCheck, check_pairing, pairing_partner};
pub use solution::{Matcher, PutnamSolution};
