//! The games that are played neither on one heap nor on a graph: subtraction games in several
//! dimensions, the stone removal game, games of chance, and voting.
//!
//! `docs/other-games.md` gives their rules and explains the methods.

pub mod chance;
mod draws;
pub mod stones;
pub mod vector;
pub mod voting;
