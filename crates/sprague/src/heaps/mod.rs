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
//! let mut bfile = Vec::new();
//! losing.write(Format::Bfile, &mut bfile)?;
//! assert_eq!(bfile, b"1 0\n2 1\n3 4\n4 10\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod block;
mod complexity;
mod game_list;
mod genera;
mod growth;
pub(crate) mod label;
mod losing;
mod period;
mod periods;
mod play;
pub(crate) mod stream;
mod undecided;
mod values;
mod word;

pub use complexity::{Complexity, Field, FieldError};
pub use game_list::GameList;
pub use genera::Genera;
pub use growth::Growth;
pub use losing::Losing;
pub use period::Period;
pub use periods::{ListError, Periods};
pub use play::Analysis;
pub use sprague_core::lists::{Listed, ListedRules};
pub use undecided::Undecided;
pub use values::Values;
pub use word::Word;
