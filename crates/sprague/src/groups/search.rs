//! The arguments that say how a one-heap game is solved.

use serde::Deserialize;
use sprague_core::Question;
use sprague_grundy::{Backend, Engine, Settings, Solver};

use crate::request::{Error, Given, Result, given, parsed};

/// The limit of a search, and what it runs on.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(next_help_heading = "Search", about = None, long_about = None))]
pub struct SearchArgs {
    /// Give up on a game after this much work. It counts heaps, or steps if a move is above 2^20,
    /// or positions in a misere sum [default: 10^12 heaps or 10^7 steps for a finite set, and
    /// otherwise as much as takes a few seconds]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = sprague_text::parse_number::<u128>))]
    pub limit: Option<u128>,
    /// Force one method, for tests and benchmarks [default: chosen for each game]
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    #[serde(deserialize_with = "parsed")]
    pub engine: Option<Engine>,
    /// Force one kind of vector instructions [default: the processor's best]
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    #[serde(deserialize_with = "parsed")]
    pub backend: Option<Backend>,
}

impl SearchArgs {
    /// A solver for this one game. A limit that is higher than its search can go is refused.
    pub fn solver(&self, question: &Question) -> Result<Solver> {
        let solver = Solver::new(self.settings());
        solver.check_limit(question).map_err(|cause| Error::from(cause).about("limit"))?;
        Ok(solver)
    }

    /// The settings of a solver.
    pub fn settings(&self) -> Settings {
        Settings {
            limit: self.limit,
            engine: self.engine.unwrap_or_default(),
            backend: self.backend.unwrap_or_default(),
        }
    }
}

impl Given for SearchArgs {
    fn given(&self, _field: &'static str) -> Option<&'static str> {
        given!(self: limit, engine, backend).next()
    }
}
