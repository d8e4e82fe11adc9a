//! How a solver goes about its work.

use std::fmt;
use std::str::FromStr;

use sprague_text::quote;

use crate::{Backend, SolveError};

/// A method of solving. All engines prove the same answers, so forcing one is only for tests and
/// benchmarks.
///
/// If one of the five after `Auto` leaves a set unanswered, the general search takes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Engine {
    /// Choose for each question, and switch when a search grows.
    #[default]
    Auto,
    /// Many three-move sets, by formulas that are proved for whole cones of them.
    Cones,
    /// Many three-move sets side by side.
    Triples,
    /// Many sets with moves up to 32 side by side.
    Windows,
    /// Many sets with moves up to 256 side by side, one in each bit.
    Slices,
    /// One three-move set, with consecutive words of its sequence in the lanes of a vector.
    Alone,
    /// One finite set, with a bit plane for each value.
    Planes,
    /// One finite set, heap by heap, counting the options of each value. For many moves.
    Counts,
    /// One finite set in constant memory from the start. For long periods.
    Stream,
    /// One finite set with huge moves. It tries the next four engines in turn.
    Runs,
    /// One finite set, as runs of equal values with two cursors for each interval of moves.
    Intervals,
    /// One finite set, as runs of equal values with one cursor for each move.
    PlainRuns,
    /// One finite set, as repeated blocks with jumps over drift.
    Blocks,
    /// One three-move set, by the heaps at which it departs from a short period.
    Defects,
    /// An infinite set, by cache-blocked sieves.
    Sieve,
    /// An infinite set, by exact convolution.
    Convolution,
}

/// In the order of the variants.
const NAMES: [(Engine, &str); 16] = [
    (Engine::Auto, "auto"),
    (Engine::Cones, "cones"),
    (Engine::Triples, "triples"),
    (Engine::Windows, "windows"),
    (Engine::Slices, "slices"),
    (Engine::Alone, "alone"),
    (Engine::Planes, "planes"),
    (Engine::Counts, "counts"),
    (Engine::Stream, "stream"),
    (Engine::Runs, "runs"),
    (Engine::Intervals, "intervals"),
    (Engine::PlainRuns, "plain-runs"),
    (Engine::Blocks, "blocks"),
    (Engine::Defects, "defects"),
    (Engine::Sieve, "sieve"),
    (Engine::Convolution, "convolution"),
];

impl Engine {
    /// Whether the limit counts steps under this engine, whatever the size of the moves.
    pub(crate) fn counts_steps(self) -> bool {
        matches!(
            self,
            Self::Runs | Self::Intervals | Self::PlainRuns | Self::Blocks | Self::Defects
        )
    }
}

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
    /// The most work for one game, in the [`Unit`](crate::Unit) that the game has.
    ///
    /// The default is 10^12 heaps or 10^7 steps for a finite set, and a few seconds' worth for the
    /// period of any other game.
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
