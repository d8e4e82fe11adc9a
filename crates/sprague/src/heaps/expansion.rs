//! The moves that can be added to a set without changing its nim-sequence.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use sprague_core::{Progress, Question, Rules};
use sprague_grundy::{Expansion, SolveError, Solver};
use sprague_report::{Cell, TableWriter, abridged};

use super::label::Label;
use super::stream::write_terms;
use crate::{Report, Status};

const SHOWN_MOVES: usize = 200;
/// A b-file has at least this many terms of the infinite sequence.
const BFILE_TERMS: usize = 1000;

/// The expansion of a finite set, unless its period is undecided.
#[derive(Clone, Debug)]
pub struct ExpansionReport {
    question: Question,
    expansion: Option<Expansion>,
}

impl ExpansionReport {
    /// Finds the expansion. The rules must be those of a finite subtraction game.
    pub fn find(
        solver: &mut Solver,
        rules: &Rules,
        progress: &dyn Progress,
    ) -> Result<Self, SolveError> {
        let set = rules.as_set().ok_or_else(|| {
            SolveError::Unsupported(format!(
                "an expansion adds moves to a finite subtraction set of at most 2^22 moves, which `{rules}` is not"
            ))
        })?;
        Ok(Self {
            question: Question::new(set.clone()),
            expansion: solver.expansion(set, progress)?,
        })
    }

    /// The expansion, if the period was proved.
    pub fn expansion(&self) -> Option<&Expansion> {
        self.expansion.as_ref()
    }
}

/// The moves of the first period from `from` on, in ascending order.
fn first_period(expansion: &Expansion) -> Vec<u64> {
    let Expansion { from, period, .. } = *expansion;
    let least = |residue: &u64| from + (residue + period - from % period) % period;
    let mut moves: Vec<_> = expansion.residues.iter().map(least).collect();
    moves.sort_unstable();
    moves
}

impl Serialize for ExpansionReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            #[serde(flatten)]
            label: Label<'a>,
            moves: Option<&'a [u64]>,
            from: Option<u64>,
            period: Option<u64>,
            residues: Option<&'a [u64]>,
            expandable: Option<bool>,
            status: &'static str,
        }
        let found = self.expansion();
        Json {
            label: Label::new(&self.question),
            moves: found.map(|found| &found.moves[..]),
            from: found.map(|found| found.from),
            period: found.map(|found| found.period),
            residues: found.map(|found| &found.residues[..]),
            expandable: found.map(Expansion::is_expandable),
            status: if found.is_some() { "proved" } else { "undecided" },
        }
        .serialize(serializer)
    }
}

impl Report for ExpansionReport {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", self.question)?;
        let Some(Expansion { moves, from, period, residues, first_new, .. }) = &self.expansion
        else {
            return writeln!(
                out,
                "Undecided: no period is proved; `sprague period` says what stops the search."
            );
        };
        let list = |numbers: &[u64]| abridged(numbers, ", ", SHOWN_MOVES);
        writeln!(out, "These moves leave the sequence unchanged:")?;
        if !moves.is_empty() {
            writeln!(out, "  {}", list(moves))?;
        }
        match (&residues[..], from) {
            ([], _) => {}
            (_, 1) => writeln!(out, "  s = {} (mod {period})", list(residues))?,
            _ => writeln!(out, "  from {from} on, s = {} (mod {period})", list(residues))?,
        }
        match first_new {
            Some(new) => writeln!(
                out,
                "Expandable: {new} is not a move of the set plus a multiple of the period {period}."
            ),
            None => writeln!(
                out,
                "Not expandable: each is a move of the set plus a multiple of the period {period}."
            ),
        }
    }

    /// A row for each move, with the step by which it repeats if it does.
    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        table.header(&["move", "repeats_every", "status"])?;
        let Some(expansion) = &self.expansion else {
            return table.row(&[Cell::Empty, Cell::Empty, "undecided".into()]);
        };
        let single = expansion.moves.iter().map(|&taken| (taken, None));
        let repeating =
            first_period(expansion).into_iter().map(|taken| (taken, Some(expansion.period)));
        single
            .chain(repeating)
            .try_for_each(|(taken, step)| table.row(&[taken.into(), step.into(), "proved".into()]))
    }

    fn write_bfile(&self, out: &mut dyn Write) -> io::Result<()> {
        let Some(expansion) = &self.expansion else { return writeln!(out, "# undecided") };
        let first = first_period(expansion);
        let terms = BFILE_TERMS.max(expansion.moves.len() + first.len());
        let rest = (0..BFILE_TERMS as u64)
            .flat_map(|k| first.iter().map(move |taken| taken + k * expansion.period));
        write_terms(1, expansion.moves.iter().copied().chain(rest).take(terms), out)
    }

    fn status(&self) -> Status {
        if self.expansion.is_some() { Status::Done } else { Status::Undecided }
    }
}
