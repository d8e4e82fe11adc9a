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

mod all_but;
mod apparent;
mod backend;
mod division;
mod error;
mod expansion;
mod exponents;
mod finite;
mod genus;
mod infinite;
mod many;
mod misere;
mod misere_heaps;
mod octal;
mod play;
pub mod quotient;
mod repeat;
mod saved;
mod schedule;
mod sequence;
mod settings;
mod solver;
mod stepwise;
mod sumset;
pub mod sweep;

pub use apparent::{Appearance, Rise};
pub use backend::Backend;
pub use error::SolveError;
pub use expansion::Expansion;
pub use finite::{Checkpoint, Start, cones};
pub use genus::Genus;
pub use many::BatchSolver;
pub use play::{Move, Play};
pub use saved::{SavedAnswers, resume_period};
pub use schedule::{Bound, Unit};
pub use sequence::Sequence;
pub use settings::{Engine, Settings};
pub use solver::Solver;
