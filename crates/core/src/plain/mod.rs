//! The plain solver: values straight from the legal moves, with no shortcut.
//!
//! It is the oracle that every fast engine is tested against, and it shares no code with them.

mod claim;
mod code;
mod cycle;
mod period;
mod search;
mod sequence;
mod sum;
mod window;

pub use claim::{Verdict, check_claim};
pub use cycle::{Cycle, cycle};
pub use period::period;
pub use search::Search;
pub use sequence::{Sequence, values};
pub use sum::Sums;

/// The least value that is not in `values`, which this reorders.
fn mex(values: &mut [u64]) -> u64 {
    values.sort_unstable();
    values.iter().fold(0, |least, &value| least + u64::from(value == least))
}
