//! `sprague completions`.

use std::io::{self, Write};

use crate::Status;
use crate::request::Result;

/// Print the script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sprague completions bash > ~/.local/share/bash-completion/completions/sprague
  sprague completions zsh > ~/.zfunc/_sprague
  sprague completions fish > ~/.config/fish/completions/sprague.fish")]
pub(crate) struct Args {
    /// The shell
    shell: clap_complete::Shell,
}

impl Args {
    pub(crate) fn run(self) -> Result<Status> {
        // The generator panics when a write fails, so it gets memory to write to.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut crate::cli::command(), "sprague", &mut script);
        io::stdout().write_all(&script)?;
        Ok(Status::Done)
    }
}
