//! Fast nim-sequences, proved periods, and parallel sweeps over many games.
//!
//! ```
//! use sprague_core::{Periodicity, Question, Rules, Silent};
//! use sprague_grundy::Solver;
//!
//! let question = Question::new("2,4,7".parse::<Rules>()?);
//! let mut solver = Solver::default();
//! let answer = solver.period(&question, &Silent)?;
//! assert_eq!(answer.proved(), Some(Periodicity { preperiod: 8, period: 3 }));
//!
//! let far = 10u128.pow(30);
//! assert_eq!(solver.sequence(&question, far..=far, &Silent)?.value(far), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod backend;
mod error;
mod finite;
mod sequence;
mod settings;
mod solver;
pub mod sweep;
pub mod vector;

pub use backend::Backend;
pub use error::SolveError;
pub use finite::Checkpoint;
pub use sequence::Sequence;
pub use settings::{Engine, Settings};
pub use solver::Solver;
