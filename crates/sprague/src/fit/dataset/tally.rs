//! What became of the rows of a table.

use sprague_report::counted;

/// What became of the rows of a table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The rows that gave numbers.
    pub used: u64,
    /// The rows that fail the condition.
    pub excluded: u64,
    /// The rows in which a needed cell is empty, such as those of undecided games.
    pub empty: u64,
    /// The sets that the sweep behind the rows left undecided.
    pub undecided: u64,
    /// What that sweep was about, or nothing.
    pub(crate) subject: String,
    pub(crate) remarks: Vec<String>,
}

impl Tally {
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
