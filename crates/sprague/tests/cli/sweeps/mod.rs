//! The commands `sweep`, `merge` and `verify`.

mod folders;
mod sweep;
mod verify;
