//! What the commands about games on graphs share.

mod answer;
mod stream;
pub(crate) mod words;

pub use answer::OnGraph;
pub(crate) use stream::{SolvedGraph, solve_each};
