//! Elimination in integers of any size.

use dashu_int::IBig;
use dashu_ratio::RBig;

/// A matrix in row echelon form, each entry of which is a minor of the original.
pub(super) struct Echelon {
    rows: Vec<Vec<IBig>>,
    unknowns: usize,
    /// The column of each row's first entry.
    pivots: Vec<usize>,
    last_pivot: IBig,
    odd_swaps: bool,
}

impl Echelon {
    /// Eliminates in the first `unknowns` columns, from the left.
    pub(super) fn new<E>(
        mut rows: Vec<Vec<IBig>>,
        unknowns: usize,
        mut tick: impl FnMut() -> Result<(), E>,
    ) -> Result<Self, E> {
        let (mut pivots, mut last_pivot, mut odd_swaps) = (Vec::new(), IBig::ONE, false);
        for column in 0..unknowns {
            tick()?;
            let rank = pivots.len();
            let Some(found) = (rank..rows.len()).find(|&row| !rows[row][column].is_zero()) else {
                continue;
            };
            rows.swap(rank, found);
            odd_swaps ^= found != rank;
            let (above, below) = rows.split_at_mut(rank + 1);
            let top = &above[rank];
            for row in below {
                let lead = std::mem::take(&mut row[column]);
                for (entry, over) in row.iter_mut().zip(top).skip(column + 1) {
                    *entry = (&*entry * &top[column] - &lead * over) / &last_pivot;
                }
            }
            last_pivot.clone_from(&top[column]);
            pivots.push(column);
        }
        Ok(Self { rows, unknowns, pivots, last_pivot, odd_swaps })
    }

    pub(super) fn determinant(self) -> IBig {
        match (self.pivots.len() == self.unknowns, self.odd_swaps) {
            (false, _) => IBig::ZERO,
            (true, false) => self.last_pivot,
            (true, true) => -self.last_pivot,
        }
    }

    /// The solution for the right sides in the last column, with every free unknown at 0.
    pub(super) fn solution(self) -> Option<Vec<RBig>> {
        if self.rows[self.pivots.len()..].iter().any(|row| !row[self.unknowns].is_zero()) {
            return None;
        }
        // By Cramer's rule each unknown is an integer over the last pivot.
        let mut numerators = vec![IBig::ZERO; self.unknowns];
        for (row, &column) in self.rows.iter().zip(&self.pivots).rev() {
            let known: IBig =
                row.iter().zip(&numerators).skip(column + 1).map(|(a, x)| a * x).sum();
            numerators[column] = (&row[self.unknowns] * &self.last_pivot - known) / &row[column];
        }
        let fraction = |numerator| RBig::from_parts_signed(numerator, self.last_pivot.clone());
        Some(numerators.into_iter().map(fraction).collect())
    }
}
