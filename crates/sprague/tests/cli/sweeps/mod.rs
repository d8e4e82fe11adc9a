//! The commands `sweep`, `merge` and `verify`.

mod codes;
mod folders;
mod sweep;
mod verify;
