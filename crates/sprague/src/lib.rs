//! A research toolkit for impartial games.
//!
//! Each command is a [`Request`], which runs against a [`Host`] and gives a [`Report`].
//! [`commands::prepare`] fills one by its name; docs/architecture.md has an example. The other crates
//! are re-exported, since requests and reports are made of their types.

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

/// Has the manual's Rust example compiled and run.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/architecture.md")]
struct Architecture;

pub use host::Host;
pub use output::{Format, Report, Status};
pub use request::Request;
pub use {
    sprague_algebra as algebra, sprague_certificate as certificate, sprague_core as core,
    sprague_games as games, sprague_graphgame as graphgame, sprague_grundy as grundy,
    sprague_prover as prover, sprague_report as report, sprague_runs as runs, sprague_text as text,
};
