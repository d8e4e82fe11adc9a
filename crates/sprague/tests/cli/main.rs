//! The `sprague` command, run as users run it.

mod command;
mod figures;
mod games;
mod heaps;
mod sweeps;
