//! A row or a column, with its period.

use sprague_core::Answer;

/// The most values that are held at once, in all lines.
pub(super) const MOST_HELD: usize = 1 << 28;

/// Which lines of a board in two dimensions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// y is fixed, and x grows.
    Row,
    /// x is fixed, and y grows.
    Column,
}

/// One row or column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// The coordinate that is fixed.
    pub index: u64,
    /// The least preperiod and period, or how many cells were computed in all without a proof.
    pub answer: Answer,
    /// The values of the first period, up to 64 of them, unless there is a saltus.
    pub pattern: Vec<u16>,
    /// What each period is proved to add to the values, if they grow.
    pub saltus: Option<u128>,
}

impl Line {
    /// The last line whose period can be asked for.
    pub const MOST_INDEX: u64 = 1_000_000;
    /// Some seconds' worth of cells.
    pub const USUAL_LIMIT: u64 = 2_000_000_000;
}
