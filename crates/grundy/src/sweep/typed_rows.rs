//! A sweep's rows as numbers, for programs.

use sprague_core::{Answer, Periodicity, Seed};
use sprague_text::Ratio;

use super::members::Members;
use crate::finite::Scratch;

/// Some consecutive rows of a sweep. Each list holds the entries of one row after another.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rows {
    /// The values of a family's parameters.
    pub parameters: Vec<i128>,
    /// The moves, ascending in each row.
    pub moves: Vec<u64>,
    /// How many moves each row has.
    pub sizes: Vec<usize>,
    /// The seeds, in a space of seeds.
    pub seeds: Vec<Seed>,
    /// The least preperiod and period, unless they are undecided.
    pub answers: Vec<Option<Periodicity>>,
    /// The values of the further [columns](super::Sweep::columns), unless they are undecided.
    pub columns: Vec<Option<i128>>,
    /// Likewise for the [axes](super::Sweep::axes).
    pub axes: Vec<Option<Ratio>>,
}

impl Rows {
    #[inline]
    pub(super) fn push(
        &mut self,
        (members, row): (&Members, usize),
        answer: Answer,
        columns: impl Iterator<Item = Option<i128>>,
        scratch: &mut Scratch,
    ) {
        let moves = members.batch.moves(row, scratch);
        self.parameters.extend(members.parameters(row));
        self.moves.extend(moves);
        self.sizes.push(moves.len());
        self.seeds.extend(members.seed(row));
        self.answers.push(answer.proved());
        self.columns.extend(columns);
    }

    /// Roughly the memory that this takes.
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.parameters[..])
            + size_of_val(&self.moves[..])
            + size_of_val(&self.answers[..])
            + size_of_val(&self.columns[..])
            + size_of_val(&self.axes[..])
    }
}
