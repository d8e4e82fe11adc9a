//! What became of the rows of a table.

use std::ops::AddAssign;

use sprague_core::Convention;
use sprague_grundy::sweep::Summary;
use sprague_report::{counted, grouped};
use sprague_text::{Gap, ReadError};

use super::DataError;

/// How many rows were used, and how many were not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// The rows that gave numbers.
    pub used: u64,
    /// The rows that fail the condition.
    pub excluded: u64,
    /// The rows in which a needed cell is empty, such as those of undecided games.
    pub empty: u64,
}

impl Counts {
    pub(crate) fn rows(self) -> u64 {
        self.used + self.excluded + self.empty
    }

    /// Counts a row by whether it is `kept`, and says whether it is. A fault is passed on.
    pub(crate) fn add(&mut self, kept: Result<bool, Gap>) -> Result<bool, String> {
        let (count, is_kept) = match kept {
            Ok(true) => (&mut self.used, true),
            Ok(false) => (&mut self.excluded, false),
            Err(Gap::Empty) => (&mut self.empty, false),
            Err(Gap::Fault(cause)) => return Err(cause),
        };
        *count += 1;
        Ok(is_kept)
    }

    /// A fit or a plot needs at least one row of `file`.
    pub(super) fn require_rows(self, file: &str) -> Result<Self, DataError> {
        let cause = match self {
            Self { used: 1.., .. } => return Ok(self),
            Self { empty: 1.., .. } => "every row that is asked for has an empty cell",
            Self { excluded: 1.., .. } => "no row satisfies the condition",
            _ => "the table has no rows",
        };
        Err(ReadError::new(file, None, cause).into())
    }
}

impl AddAssign for Counts {
    fn add_assign(&mut self, more: Self) {
        self.used += more.used;
        self.excluded += more.excluded;
        self.empty += more.empty;
    }
}

/// What became of the rows of a table, and of the sweep behind them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// The rows.
    pub counts: Counts,
    /// The sets that the sweep left undecided.
    pub undecided: u64,
    /// How many sets that sweep had, and which of their sequences it was about, in words.
    pub(crate) sweep: Option<(u64, String)>,
    pub(crate) remarks: Vec<String>,
    /// How many rows there are if the run kept one for each set.
    full_length: Option<u64>,
}

impl Tally {
    /// The tally of what comes from the sweep with this summary.
    pub(crate) fn about(summary: &Summary) -> Self {
        let values = match summary.convention.parse::<Convention>() {
            Ok(convention) => convention.describe(summary.kind),
            Err(_) => "outcomes under every seed".into(),
        };
        let shard = summary.shard.map(|shard| format!("Only shard {shard} of the sweep."));
        Self {
            sweep: Some((summary.totals.sets, values)),
            undecided: summary.totals.undecided,
            remarks: shard.into_iter().collect(),
            ..Self::default()
        }
    }

    /// As [`about`](Self::about), for the rows that a run kept.
    pub(super) fn of_rows_kept_by(summary: &Summary) -> Self {
        Self { full_length: Some(summary.totals.sets), ..Self::about(summary) }
    }

    /// The tally once all rows are read.
    pub(crate) fn with(mut self, counts: Counts) -> Self {
        if let Some(sets) = self.full_length.filter(|&sets| sets != counts.rows()) {
            let (rows, sets) = (grouped(counts.rows()), counted(sets, "set"));
            self.remarks.insert(0, format!("The run folder has rows for {rows} of its {sets}."));
        }
        Self { counts, ..self }
    }

    /// A sentence about each way in which rows are missing.
    pub fn notes(&self) -> Vec<String> {
        let sentence = |count: u64, noun: &str, which: &str, fate: &str| {
            let verb = if count == 1 { "is" } else { "are" };
            (count > 0).then(|| format!("{}{which} {verb} {fate}.", counted(count, noun)))
        };
        let undecided = sentence(self.undecided, "set", "", "undecided");
        let empty = sentence(self.counts.empty, "row", " with an empty cell", "left out");
        self.remarks.iter().cloned().chain(undecided).chain(empty).collect()
    }
}
