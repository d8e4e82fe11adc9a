//! Impartial games: their rules, their legal moves, and the [`plain`] solver that follows from
//! those moves alone. Every fast engine of sprague is tested against that solver.
//!
//! ```
//! use sprague_core::{Question, plain};
//!
//! let question = Question::new("{2, 5, 7}".parse::<sprague_core::Rules>()?);
//! assert_eq!(plain::values(&question, 8)?, [0, 0, 1, 1, 0, 2, 1, 3]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod game;
pub mod games;
pub mod lists;
pub mod plain;
mod progress;
mod question;
mod refusal;
mod rules;

pub use answer::{Answer, Periodicity, Player};
pub use game::Game;
pub use progress::{Cancelled, Progress, Silent, Uncounted};
pub use question::{Convention, Measure, Question, QuestionError, Seed};
pub use refusal::Refusal;
pub use rules::{
    AllBut, Boundary, Code, Condition, Digit, InfiniteSet, IntervalSet, Memory, Nature, Octal,
    Partizan, Pass, Repeat, Rounding, Rules, RulesError, SetError, Shape, State,
    SubtractionDivision, SubtractionSet,
};
