//! What the commands about one-heap games share: labels, periods, growth and undecided answers.

mod block;
mod game_list;
mod growth;
pub(crate) mod label;
mod period;
mod periods;
pub(crate) mod stream;
mod undecided;

pub use game_list::GameList;
pub use growth::Growth;
pub use period::Period;
pub use periods::{ListError, Periods};
pub use sprague_core::lists::{Listed, ListedRules};
pub(crate) use undecided::Reached;
pub use undecided::{Stop, Undecided};
