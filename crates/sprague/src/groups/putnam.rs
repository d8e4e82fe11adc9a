//! The arguments that choose a variant of the Putnam game.

use serde::Deserialize;
use sprague_core::games::PutnamGame;

use crate::request::{Error, Result};

/// The digits and the first string.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
pub struct PutnamArgs {
    /// Use the digits 0..K-1, for K from 2 to 36 [default: 3]
    #[cfg_attr(feature = "cli", arg(long, value_name = "K", value_parser = sprague_text::parse_number::<u32>))]
    pub base: Option<u32>,
    /// The first string [default: all zeros]
    #[cfg_attr(feature = "cli", arg(long, value_name = "S"))]
    pub start: Option<String>,
}

impl PutnamArgs {
    /// The game on strings of this many `digits`.
    pub fn game(&self, digits: u32) -> Result<PutnamGame> {
        let game = PutnamGame::new(digits, self.base.unwrap_or(3))?;
        let started = self.start.as_ref().map_or(Ok(game), |start| game.starting_at(start));
        started.map_err(|error| Error::from(error).about("start"))
    }
}
