//! A batch of sets from a space, each with its place in the space and its parameters.

use std::fmt::Write;

use sprague_core::{Seed, SubtractionSet};

use crate::finite::{Batch, Scratch};

#[derive(Debug, Default)]
pub(super) struct Members {
    pub(super) batch: Batch,
    /// Each set's place in the space.
    pub(super) indices: Vec<u64>,
    /// Each set's parameters, one set after another.
    pub(super) parameters: Vec<i128>,
    /// How many places were skipped, because a move was below 1 or two moves were equal.
    pub(super) skipped: u64,
}

impl Members {
    pub(super) fn clear(&mut self) {
        self.batch.clear();
        self.indices.clear();
        self.parameters.clear();
        self.skipped = 0;
    }

    pub(super) fn len(&self) -> usize {
        self.indices.len()
    }

    #[inline]
    pub(super) fn parameters(&self, row: usize) -> &[i128] {
        if self.parameters.is_empty() {
            return &[];
        }
        let count = self.parameters.len() / self.len();
        &self.parameters[row * count..][..count]
    }

    /// Replaces these members by the rows `chosen` of `other`.
    pub(super) fn select(&mut self, other: &Self, chosen: &[usize]) {
        self.clear();
        self.batch.select(&other.batch, chosen);
        self.indices.extend(chosen.iter().map(|&row| other.indices[row]));
        if !other.parameters.is_empty() {
            self.parameters.extend(chosen.iter().flat_map(|&row| other.parameters(row)));
        }
    }

    pub(super) fn set(&self, row: usize) -> SubtractionSet {
        let moves = self.batch.moves(row, &mut Scratch::default()).to_vec();
        SubtractionSet::new(moves).expect("a space holds only sets")
    }

    /// The set's own seed, in a space of seeds.
    pub(super) fn seed(&self, row: usize) -> Option<Seed> {
        let losses = self.batch.seed(row)?;
        Some(Seed::new((0..self.batch.largest(row)).rev().map(|back| losses >> back & 1 == 0)))
    }

    /// The set for a message: `{3, 12, 37} (n = 3)`.
    pub(super) fn describe(&self, row: usize, parameter_names: &[String]) -> String {
        let mut text = self.set(row).to_string();
        if !parameter_names.is_empty() {
            let _ = write!(text, " ({})", assignments(parameter_names, self.parameters(row)));
        }
        if let Some(seed) = self.seed(row) {
            let _ = write!(text, " with the seed {seed}");
        }
        text
    }
}

/// `m = 7, a = 5`, as far as there are values.
pub(super) fn assignments(names: &[String], values: &[i128]) -> String {
    let pairs = names.iter().zip(values).map(|(name, value)| format!("{name} = {value}"));
    pairs.collect::<Vec<_>>().join(", ")
}
