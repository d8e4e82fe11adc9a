//! Idempotent matrices of rank n - 1, which with entries 0..2 are as many as the edges of the
//! Putnam graph.

use std::io::{self, Write};

use dashu_int::IBig;
use serde::Serialize;
use sprague_core::games::PutnamGame;
use sprague_core::{Cancelled, Progress, Refusal};
use sprague_graphgame::{PairingCheck, PutnamGraph, check_pairing};
use sprague_report::{Exact, TableFormat, TableWriter};

use super::OeisError;
use super::entry::{Entry, Method};
use crate::{Report, Status};

pub(super) const ENTRIES: &[Entry] = &[
    Entry {
        offset: 0,
        ..by_formula(
            "A066524",
            "n(2^n - 1): idempotent n x n matrices with entries 0..1 and rank n-1",
            |n| {
                if n == 0 { IBig::ZERO } else { formula(n as u64, 1) }
            },
        )
    },
    by_formula(
        "A224327",
        "idempotent n x n matrices with entries 0..2 and rank n-1; edges of the Putnam graph",
        |n| formula(n as u64, 2),
    ),
    by_formula("A224328", "idempotent n x n matrices with entries 0..3 and rank n-1", |n| {
        formula(n as u64, 3)
    }),
    by_formula(
        "A224333",
        "idempotent n x n matrices with entries 0..k and rank n-1, by antidiagonals",
        table_term,
    ),
];

/// The matrices are counted up to this order, and the stored graph's edges up to that.
const MOST_MATRIX_ORDER: u32 = 9;
const MOST_STORED_DIGITS: u32 = 12;

const fn by_formula(id: &'static str, description: &'static str, term: fn(i64) -> IBig) -> Entry {
    Entry {
        id,
        description,
        offset: 1,
        usual_terms: 30,
        most_terms: 10_000_000,
        method: Method::Formula(term),
    }
}

/// n(2(k+1)^(n-1) - 1), for n >= 1.
pub(crate) fn formula(n: u64, k: u64) -> IBig {
    n * (2 * IBig::from(k + 1).pow(n as usize - 1) - 1)
}

/// T(1,1); T(1,2), T(2,1); T(1,3), ...
fn table_term(index: i64) -> IBig {
    let place = index as u64 - 1;
    let diagonal = ((8 * place + 1).isqrt() - 1) / 2;
    let along = place - diagonal * (diagonal + 1) / 2;
    formula(along + 1, diagonal - along + 1)
}

/// A search through the square matrices with entries `0..=largest`, entry by entry.
///
/// It knows only the definition: A^2 = A, where the rank is the trace. Entries are not negative,
/// so a partial matrix is given up once an entry of its square exceeds what A has, or can have.
struct MatrixSearch<'a> {
    order: usize,
    largest: u32,
    /// The diagonal, then the other places row by row.
    places: Vec<(usize, usize)>,
    /// The entries so far, with 0 in the open places.
    low: Vec<Vec<u32>>,
    /// The same with `largest` there.
    high: Vec<Vec<u32>>,
    progress: &'a dyn Progress,
}

impl MatrixSearch<'_> {
    fn count(order: usize, largest: u32, progress: &dyn Progress) -> Result<u64, Cancelled> {
        let mut places: Vec<_> = (0..order).flat_map(|i| (0..order).map(move |j| (i, j))).collect();
        places.sort_by_key(|(i, j)| i != j);
        let filled = |entry| vec![vec![entry; order]; order];
        MatrixSearch { order, largest, places, low: filled(0), high: filled(largest), progress }
            .completions(0)
    }

    fn square(&self, i: usize, j: usize) -> u32 {
        (0..self.order).map(|k| self.low[i][k] * self.low[k][j]).sum()
    }

    fn completions(&mut self, filled: usize) -> Result<u64, Cancelled> {
        let order = self.order;
        if filled == order && (0..order).map(|i| self.low[i][i]).sum::<u32>() + 1 != order as u32 {
            return Ok(0);
        }
        let Some(&(i, j)) = self.places.get(filled) else {
            self.progress.advance(0)?;
            return Ok(self
                .places
                .iter()
                .all(|&(i, j)| self.square(i, j) == self.low[i][j])
                .into());
        };
        let mut count = 0;
        for entry in 0..=self.largest {
            (self.low[i][j], self.high[i][j]) = (entry, entry);
            let fits = |i, j| self.square(i, j) <= self.high[i][j];
            if fits(i, j) && (entry == 0 || (0..order).all(|k| fits(i, k) && fits(k, j))) {
                count += self.completions(filled + 1)?;
            }
        }
        (self.low[i][j], self.high[i][j]) = (0, self.largest);
        Ok(count)
    }
}

/// A224327 three ways, side by side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Coincidence {
    /// A row for each n from 1.
    pub rows: Vec<CoincidenceRow>,
    /// Whether the counts agree in every row.
    pub verified: bool,
}

/// The counts for one n.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct CoincidenceRow {
    /// The length of a string, and the order of a matrix.
    pub n: u32,
    /// n(2*3^(n-1) - 1).
    pub formula: Exact<IBig>,
    /// The edges of the Putnam graph, by enumeration.
    pub edges: u64,
    /// The idempotent matrices of rank n - 1, by search, up to n = 9.
    pub matrices: Option<u64>,
}

impl CoincidenceRow {
    fn agrees(&self) -> bool {
        self.formula.0 == self.edges.into() && self.matrices.is_none_or(|count| count == self.edges)
    }
}

impl Coincidence {
    /// The entry that this is about.
    pub const ID: &str = "A224327";
    /// How many rows take only a moment.
    pub const USUAL_TERMS: usize = 8;

    /// Makes the counts for n = 1..=`terms`.
    pub fn new(terms: usize, progress: &dyn Progress) -> Result<Self, OeisError> {
        if terms > PairingCheck::MOST_DIGITS as usize {
            let works = format!("the edges are enumerated up to n = {}", PairingCheck::MOST_DIGITS);
            return Err(
                Refusal::too_large(format!("{terms} terms are too many to verify"), works).into()
            );
        }
        let row = |n: u32| {
            let edges = match PutnamGame::new(n, 3) {
                Ok(game) if n <= MOST_STORED_DIGITS => {
                    PutnamGraph::new(game, progress)?.graph().size() as u64
                }
                _ => check_pairing(n, progress)?.edges,
            };
            let matrices =
                (n <= MOST_MATRIX_ORDER).then(|| MatrixSearch::count(n as usize, 2, progress));
            Ok(CoincidenceRow {
                n,
                formula: Exact(formula(n.into(), 2)),
                edges,
                matrices: matrices.transpose()?,
            })
        };
        let rows = (1..=terms as u32).map(row).collect::<Result<Vec<_>, OeisError>>()?;
        Ok(Self { verified: rows.iter().all(CoincidenceRow::agrees), rows })
    }
}

impl Report for Coincidence {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(
            out,
            "A224327 three ways: the formula n(2*3^(n-1) - 1), the enumerated edges of the Putnam graph,"
        )?;
        writeln!(
            out,
            "and a count of the idempotent n x n matrices with entries 0..2 and rank n-1."
        )?;
        self.write_table_as(TableFormat::Text, out)
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        table.header(&["n", "formula", "edges", "matrices", "agree"])?;
        self.rows.iter().try_for_each(|row| {
            table.row(&[
                row.n.into(),
                row.formula.0.clone().into(),
                row.edges.into(),
                row.matrices.into(),
                row.agrees().into(),
            ])
        })
    }

    fn status(&self) -> Status {
        if self.verified { Status::Done } else { Status::Failed }
    }
}

#[cfg(test)]
mod tests {
    use sprague_core::Silent;

    use super::*;

    #[test]
    fn the_search_finds_what_trying_every_matrix_finds() {
        let count = (0..3i32.pow(9)).filter(|code| {
            let a = |i: u32, j: u32| code / 3i32.pow(3 * i + j) % 3;
            let minor = |i, j| a(i, i) * a(j, j) - a(i, j) * a(j, i);
            let idempotent = (0..9)
                .all(|p| (0..3).map(|k| a(p / 3, k) * a(k, p % 3)).sum::<i32>() == a(p / 3, p % 3));
            // The eigenvalues are 0 and 1, and their products in pairs add up to 1 only at rank 2.
            idempotent && minor(0, 1) + minor(0, 2) + minor(1, 2) == 1
        });
        assert_eq!(MatrixSearch::count(3, 2, &Silent), Ok(count.count() as u64));
    }

    #[test]
    fn the_table_counts_matrices_with_other_entries_too() {
        let places =
            (0..5).flat_map(|diagonal| (1..=diagonal + 1).map(move |n| (n, diagonal + 2 - n)));
        for (index, (n, k)) in (1..).zip(places) {
            assert_eq!(
                table_term(index),
                MatrixSearch::count(n, k as u32, &Silent).unwrap().into()
            );
        }
    }
}
