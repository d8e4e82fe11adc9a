//! What a sweep asks, as the user states it and as a manifest saves it.
//!
//! A saved sweep is recognised by the JSON of these types, so a field that is added later must be
//! left out of it when it has its default.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use sprague_core::lists::SetList;
use sprague_core::{Convention, Measure, SubtractionSet};

use super::{Plan, SweepError};

/// The sets of a sweep, in a fixed order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Space {
    /// All sets of a shape, in order of their largest move, then the next largest, and so on.
    Sets {
        /// How many moves, or `None` for any number.
        size: Option<usize>,
        /// The least and the greatest that the largest move may be.
        largest: (u64, u64),
        /// Only sets that hold max(S) - s for each other move s.
        symmetric: bool,
    },
    /// The members of a family, in order of its parameters.
    Family {
        /// Expressions in the parameters: `n, 4n, 12n+1, 16n+1`.
        moves: String,
        /// Each as `n=1..26` or `a=5..m-1 step 2`. Bounds may use earlier parameters.
        parameters: Vec<String>,
    },
    /// These sets.
    Listed(SetList),
    /// One set under each of its 2^max(S) seeds, the ordinary game first. It has outcomes only.
    Seeds(SubtractionSet),
}

impl Space {
    /// All sets with `size` moves (`None` for any number) whose largest move is in the range.
    pub fn sets(size: impl Into<Option<usize>>, largest: RangeInclusive<u64>) -> Self {
        Self::Sets { size: size.into(), largest: largest.into_inner(), symmetric: false }
    }
}

/// Sets drawn from a space uniformly and independently, so that one may come twice.
///
/// Draw i depends only on `rng` and i: it reads stream i of the `ChaCha8` generator with that key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sample {
    /// How many sets.
    pub count: u64,
    /// The seed of the generator.
    pub rng: u64,
}

/// A question about every set of a space. Its texts are [expressions](sprague_text::Expression).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sweep {
    /// Which sets.
    pub space: Space,
    /// Whether to draw from the space instead of going through it.
    pub sample: Option<Sample>,
    /// Nim-values or outcomes.
    #[serde(rename = "kind")]
    pub measure: Measure,
    /// How the games end.
    pub convention: Convention,
    /// Conditions that a set must meet to be counted at all.
    #[serde(rename = "where")]
    pub filters: Vec<String>,
    /// Conjectures to test.
    pub checks: Vec<String>,
    /// Numbers whose values are counted.
    pub histograms: Vec<String>,
    /// How many of the longest periods and preperiods to list.
    pub top: usize,
    /// Whether a saved sweep keeps a row for each set.
    pub rows: bool,
    /// Conditions that a set must meet to get a row.
    pub keep: Vec<String>,
    /// More columns for the rows, each as `name=expression`. Other expressions may use the names.
    pub columns: Vec<String>,
    /// A number by which the `top` sets are ranked, in place of their period.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rank: Option<String>,
    /// Further columns for [`Plan::run_rows`], as the axes of a figure need them. Unlike `columns`
    /// they may be fractions. A saved sweep does not keep them.
    #[serde(skip)]
    pub axes: Vec<String>,
}

impl Sweep {
    /// Asks for the periods of the nim-values under normal play, and nothing more.
    pub fn new(space: Space) -> Self {
        Self {
            space,
            sample: None,
            measure: Measure::Nim,
            convention: Convention::Normal,
            filters: Vec::new(),
            checks: Vec::new(),
            histograms: Vec::new(),
            top: 0,
            rows: false,
            keep: Vec::new(),
            columns: Vec::new(),
            rank: None,
            axes: Vec::new(),
        }
    }

    /// The texts that hold expressions.
    pub(super) fn texts(&self) -> impl Iterator<Item = &String> {
        let family = match &self.space {
            Space::Family { moves, parameters } => Some([moves].into_iter().chain(parameters)),
            _ => None,
        };
        let Self { filters, checks, histograms, keep, columns, rank, .. } = self;
        let lists = [filters, checks, histograms, keep, columns].into_iter().flatten();
        lists.chain(rank).chain(family.into_iter().flatten())
    }

    /// Checks the question, counts its sets and compiles its expressions.
    pub fn plan(self) -> Result<Plan, SweepError> {
        Plan::new(self)
    }
}
