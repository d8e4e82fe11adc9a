//! Games whose position is more than one heap: their rules and their legal moves.

mod geography;
mod putnam;
mod stones;

pub use geography::{Geography, Walk};
pub use putnam::{PutnamError, PutnamGame};
pub use stones::{StoneGame, StonePile};
