//! How a solver goes about its work.

use std::fmt;
use std::str::FromStr;

use sprague_text::quote;

use crate::{Backend, SolveError};

/// A method of solving. Forcing one is for tests and benchmarks: proved answers never differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Engine {
    /// Choose for each question, and switch when a search grows.
    #[default]
    Auto,
    /// One finite set, with a bit plane for each value.
    Planes,
    /// One finite set, heap by heap, counting the options of each value. For many moves.
    Counts,
    /// One finite set in constant memory from the start. For long periods.
    Stream,
    /// One finite set, as runs and repeated blocks, with jumps over drift. For huge moves.
    Runs,
    /// Many three-move sets side by side.
    Triples,
    /// Many sets with moves up to 32 side by side.
    Windows,
    /// An infinite set, by cache-blocked sieves.
    Sieve,
    /// An infinite set, by exact convolution.
    Convolution,
    /// Many sets with moves up to 256 side by side, one in each bit.
    Slices,
}

const NAMES: [(Engine, &str); 10] = [
    (Engine::Auto, "auto"),
    (Engine::Planes, "planes"),
    (Engine::Counts, "counts"),
    (Engine::Stream, "stream"),
    (Engine::Runs, "runs"),
    (Engine::Triples, "triples"),
    (Engine::Windows, "windows"),
    (Engine::Sieve, "sieve"),
    (Engine::Convolution, "convolution"),
    (Engine::Slices, "slices"),
];

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES[*self as usize].1)
    }
}

impl FromStr for Engine {
    type Err = SolveError;

    fn from_str(name: &str) -> Result<Self, SolveError> {
        NAMES.iter().find(|entry| entry.1 == name).map(|entry| entry.0).ok_or_else(|| {
            let names = NAMES.map(|entry| entry.1).join(", ");
            SolveError::Unsupported(format!("{} is not an engine; they are {names}", quote(name)))
        })
    }
}

/// The limit of a search, and what it runs on. The default suits almost every use.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    /// The most work for one game: heaps, or steps when the largest move is above 2^20. A step is
    /// one run, or as much other work.
    ///
    /// The default is 10^12 heaps or 10^7 steps for a finite set, and a few seconds' worth for the
    /// period of any other game. A misere search counts positions.
    pub limit: Option<u128>,
    /// The method.
    pub engine: Engine,
    /// The vector instructions.
    pub backend: Backend,
}

impl Settings {
    /// The same settings with another limit.
    #[must_use]
    pub fn with_limit(self, limit: impl Into<Option<u128>>) -> Self {
        Self { limit: limit.into(), ..self }
    }

    /// The same settings with another engine.
    #[must_use]
    pub fn with_engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// The same settings with another back end.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }
}
