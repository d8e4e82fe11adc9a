//! What became of the rows of a table.

use sprague_core::Convention;
use sprague_grundy::sweep::Summary;
use sprague_report::{counted, grouped};

/// What became of the rows of a table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// The rows that gave numbers.
    pub used: u64,
    /// The rows that fail the condition.
    pub excluded: u64,
    /// The rows in which a needed cell is empty, such as those of undecided games.
    pub empty: u64,
    /// The sets that the sweep behind the rows left undecided.
    pub undecided: u64,
    /// How many sets that sweep had, and which of their sequences it was about, in words.
    pub(crate) sweep: Option<(u64, String)>,
    pub(crate) remarks: Vec<String>,
}

impl Tally {
    pub(super) fn rows(&self) -> u64 {
        self.used + self.excluded + self.empty
    }

    /// The tally of rows that come from the sweep with this summary.
    pub(crate) fn about(mut self, summary: &Summary) -> Self {
        let values = match summary.convention.parse::<Convention>() {
            Ok(convention) => convention.describe(summary.kind),
            Err(_) => "outcomes under every seed".into(),
        };
        self.sweep = Some((summary.totals.sets, values));
        self.undecided = summary.totals.undecided;
        self.remarks.extend(summary.shard.map(|shard| format!("Only shard {shard} of the sweep.")));
        self
    }

    /// As [`about`](Self::about), for the rows that a run kept.
    pub(super) fn kept_of(mut self, summary: &Summary) -> Self {
        if self.rows() != summary.totals.sets {
            let (rows, sets) = (grouped(self.rows()), counted(summary.totals.sets, "set"));
            self.remarks.push(format!("The run kept rows for {rows} of its {sets}."));
        }
        self.about(summary)
    }

    /// A sentence about each way in which rows are missing.
    pub fn notes(&self) -> Vec<String> {
        let sentence = |count: u64, noun: &str, which: &str, fate: &str| {
            let verb = if count == 1 { "is" } else { "are" };
            (count > 0).then(|| format!("{}{which} {verb} {fate}.", counted(count, noun)))
        };
        let undecided = sentence(self.undecided, "set", "", "undecided");
        let empty = sentence(self.empty, "row", " with an empty cell", "left out");
        self.remarks.iter().cloned().chain(undecided).chain(empty).collect()
    }
}
