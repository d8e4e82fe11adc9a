//! The `sprague` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    sprague::cli::main(&std::env::args_os().collect::<Vec<_>>(), None).into()
}
