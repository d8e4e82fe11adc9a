//! The commands about heaps.

use sprague::Status;

use crate::context::Context;

#[derive(clap::Subcommand)]
pub(crate) enum Command {}

impl Command {
    pub(crate) fn run(self, _context: &Context) -> anyhow::Result<Status> {
        match self {}
    }
}
