//! The commands about games.
