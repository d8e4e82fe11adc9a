//! `sprague explore`.

use std::io::{self, Write};

use crate::Status;
use crate::cli::context::Context;
use crate::cli::meter;
use crate::request::Result;

/// Open a page in the browser: zoom the map of periods, play a game, prove a family
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sprague explore
  sprague explore --port 8765 --no-open

The page is served to this machine alone, until Ctrl-C.")]
pub(crate) struct Args {
    /// The port to listen on [default: a free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address, and start no browser
    #[arg(long)]
    no_open: bool,
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        if context.format != crate::Format::Text {
            return Err(crate::request::Error::new(
                "the explorer prints only its address, so it has no --format",
            ));
        }
        meter::clear();
        let (address, server) = crate::explorer::serve(self.port)?;
        writeln!(io::stdout(), "{address}")?;
        io::stdout().flush()?;
        if !self.no_open && open::that_detached(&address).is_err() {
            context.note("note: no browser could be started; open the address above in one");
        }
        server.join()?;
        Ok(Status::Done)
    }
}
