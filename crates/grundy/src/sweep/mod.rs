//! Sweeps: one question about many subtraction sets, answered in parallel and in bounded memory.
//!
//! A [`Sweep`] states the question and compiles to a [`Plan`], which runs it. The [`Summary`] is
//! the same for any number of threads, any back end and any sharding.
//!
//! The sets of a sweep are its *space*, and a *place* is an index into that space. A thread solves
//! a *batch* of sets at a time, and hands on the results of consecutive places as a *piece*.
//!
//! ```
//! use sprague_core::Silent;
//! use sprague_grundy::Settings;
//! use sprague_grundy::sweep::{Space, Sweep};
//!
//! let mut sweep = Sweep::new(Space::sets(3, 1..=64));
//! sweep.checks.push("ward".into());
//! let summary = sweep.plan()?.run(Settings::default(), None, &Silent)?;
//! assert_eq!((summary.totals.sets, summary.checks[0].failed), (41_664, 0));
//! assert_eq!(summary.totals.longest_period.unwrap().set.moves(), [19, 45, 64]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod any;
mod audit;
mod codes;
mod collect;
mod comparison;
mod conjectures;
mod error;
mod facts;
mod members;
mod names;
mod piece;
mod plan;
mod question;
mod rows;
mod saved;
mod schedule;
mod space;
mod summary;
mod sums;
mod tally;
mod typed_rows;
mod worker;

pub use any::{AnySweep, Found};
pub use audit::Audit;
pub use codes::{Classified, CodeAnswer, CodeSweep, ProvedCode};
pub use error::SweepError;
pub use plan::Plan;
pub use question::{Sample, Space, Sweep};
pub use saved::{FinishedSweep, SavedSweep, Standing, merge};
pub use summary::{
    Bin, Case, CheckResult, Division, Histogram, PairSums, Summary, Totals, Witness,
};
pub use typed_rows::Rows;
