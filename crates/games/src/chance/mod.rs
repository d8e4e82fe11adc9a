//! Probabilities in games of chance: exact as big rationals, or in floating point on request.
//!
//! ```
//! use sprague_games::chance::{Precision, Race, RaceOptions, winning_chances};
//! use sprague_core::Silent;
//!
//! let chances = winning_chances(&"1,2".parse()?, 0..=8, Precision::Exact, &Silent)?;
//! assert_eq!(chances.iter().last().unwrap().to_string(), "69/128");
//!
//! let race = Race { floor: true, ..Race::new([1, -1], 2) };
//! assert_eq!(race.solve(&RaceOptions::default(), &Silent)?.first_wins.to_string(), "14/25");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod dice;
pub(crate) mod error;
mod leader;
pub mod learning;
mod number;
mod race;
mod rounds;
mod subtraction;
mod sum;

pub use dice::dice_rounds;
pub use error::ChanceError;
pub use leader::{Election, StepDistribution, elect_leader};
pub use number::{Number, Precision, parse_probability};
pub use race::{GeneratingFunction, Race, RaceOptions, RaceSolution, Turns};
pub use rounds::{Rounds, RoundsOptions};
pub use subtraction::{Limit, WinningChances, limit_table, winning_chances};
