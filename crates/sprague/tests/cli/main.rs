//! The `sprague` command, run as users run it.

mod command;
mod figures;
mod games;
mod heaps;
mod inputs;
#[cfg(unix)]
mod manual;
#[cfg(unix)]
mod release;
#[cfg(unix)]
mod stopping;
mod sweeps;
mod tables;
mod theorems;
