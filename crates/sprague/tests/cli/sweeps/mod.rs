//! The commands `sweep`, `merge` and `verify`.

mod claims;
mod codes;
mod division;
mod folders;
#[cfg(unix)]
mod slurm;
mod sweep;
mod verify;
