//! Work that is kept in a run folder: the search for one period, and the answers to a list.
//!
//! Saved sweeps are in `sweep::saved`. All of them follow the rule in [`knowledge`].

pub(crate) mod knowledge;
mod list;
pub(crate) mod released;
mod search;

pub use list::SavedAnswers;
pub use search::resume_period;
