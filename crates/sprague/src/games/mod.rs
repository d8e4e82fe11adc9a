//! Vector games, stone removal, games of chance and voting.

pub(crate) mod streamed;

pub use sprague_games::{chance, stones, vector, voting};
