//! A research toolkit for impartial games.
//!
//! This crate joins the others, which it re-exports, and turns their results into text, tables
//! and figures. Whatever the `sprague` command does, a program can do from here.

mod cases;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod commands;
pub mod dataset;
#[cfg(feature = "cli")]
mod explorer;
pub mod graphs;
pub mod groups;
pub mod heaps;
pub mod host;
pub mod oeis;
mod output;
pub mod plots;
mod pool;
pub mod request;
mod streamed;
pub mod theorems;

pub use host::Host;
pub use output::{Format, Report, Status};
pub use request::Request;
pub use {
    sprague_algebra as algebra, sprague_certificate as certificate, sprague_core as core,
    sprague_games as games, sprague_graphgame as graphgame, sprague_grundy as grundy,
    sprague_prover as prover, sprague_report as report, sprague_runs as runs, sprague_text as text,
};
