//! A research toolkit for impartial games.
//!
//! This crate joins the others, which it re-exports, and turns their results into text, tables
//! and figures. Whatever the `sprague` command does, a program can do from here.

mod output;

pub use output::{Format, Report, Status};
pub use {sprague_core as core, sprague_report as report, sprague_text as text};
