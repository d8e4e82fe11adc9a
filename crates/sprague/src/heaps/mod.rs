//! Questions about one-heap games, answered as [`Report`](crate::Report)s.
//!
//! ```
//! use sprague::core::{Question, Rules, Silent};
//! use sprague::grundy::Solver;
//! use sprague::heaps::Losing;
//! use sprague::{Format, Report};
//!
//! let question = Question::new("2,5,7".parse::<Rules>()?);
//! let losing = Losing::find(&mut Solver::default(), &question, 0..=10, &Silent)?;
//! let mut csv = Vec::new();
//! losing.write(Format::Bfile, &mut csv)?;
//! assert_eq!(csv, b"1 0\n2 1\n3 4\n4 10\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod block;
mod label;
mod listed;
mod losing;
mod pasted;
mod period;
mod periods;
mod stream;
mod undecided;
mod values;

pub(crate) use listed::RulesColumns;
pub use listed::{Listed, ListedRules};
pub use losing::Losing;
pub use period::Period;
pub use periods::{ListError, Periods};
pub use undecided::Undecided;
pub use values::Values;
