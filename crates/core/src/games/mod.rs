//! Games whose position is more than one heap: their rules and their legal moves.

mod connected;
mod geography;
mod kayles;
mod mex;
mod putnam;
mod ray;
mod repeating;
mod stones;
mod vector;

pub use connected::ConnectedGame;
pub use geography::{Geography, Walk};
pub use kayles::{Kayles, KaylesGame};
pub use mex::Mex;
pub use putnam::{PutnamError, PutnamGame};
pub use ray::Ray;
pub use repeating::Repeating;
pub use stones::{StoneGame, StonePile};
pub use vector::{VectorError, VectorGame};
