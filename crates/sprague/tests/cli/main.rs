//! The `sprague` command, run as users run it.

mod command;
mod figures;
mod games;
mod heaps;
#[cfg(unix)]
mod manual;
#[cfg(unix)]
mod release;
mod sweeps;
