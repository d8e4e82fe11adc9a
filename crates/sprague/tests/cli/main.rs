//! The `sprague` command, run as users run it.

mod command;
