//! The commands `sweep`, `merge` and `verify`.

mod claims;
mod codes;
mod folders;
#[cfg(unix)]
mod slurm;
mod sweep;
mod verify;
