//! Who wins a sum of heaps, and how.

use std::io::{self, Write};

use dashu::integer::{IBig, UBig};
use serde::{Serialize, Serializer};
use sprague_core::{Convention, Measure, Player, Progress, Question};
use sprague_grundy::{Play, SolveError, Solver};
use sprague_report::{Cell, Exact, TableWriter, abridged, counted};

use super::label::{Label, kind_and_convention};
use crate::Report;

/// The winner of a sum of heaps, and the winning moves.
#[derive(Clone, Debug)]
pub struct Analysis {
    question: Question,
    heaps: Vec<UBig>,
    play: Play,
}

impl Analysis {
    /// Analyses the sum of `heaps`, listing up to `most_moves` winning moves.
    pub fn find(
        solver: &mut Solver,
        question: &Question,
        heaps: Vec<UBig>,
        most_moves: usize,
        progress: &dyn Progress,
    ) -> Result<Self, SolveError> {
        let play = solver.play(question, &heaps, most_moves, progress)?;
        let measure = if play.values.is_some() { Measure::Nim } else { Measure::Outcome };
        Ok(Self { question: question.clone().with_measure(measure), heaps, play })
    }

    /// The winner and the moves.
    pub fn play(&self) -> &Play {
        &self.play
    }

    fn nim_sum(&self) -> Option<UBig> {
        self.play
            .values
            .as_ref()
            .map(|values| values.iter().fold(UBig::ZERO, |sum, value| sum ^ value))
    }
}

fn exact<T>(numbers: &[T]) -> Vec<Exact<&T>> {
    numbers.iter().map(Exact).collect()
}

fn all(numbers: &[impl std::fmt::Display], separator: &str) -> String {
    abridged(numbers, separator, usize::MAX)
}

impl Serialize for Analysis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Move<'a> {
            heap: Exact<&'a UBig>,
            to: Vec<Exact<&'a IBig>>,
        }
        #[derive(Serialize)]
        struct Json<'a> {
            #[serde(flatten)]
            label: Label<'a>,
            heaps: Vec<Exact<&'a UBig>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            values: Option<Vec<Exact<&'a UBig>>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            nim_sum: Option<Exact<UBig>>,
            winner: Player,
            moves: Vec<Move<'a>>,
            truncated: bool,
        }
        Json {
            label: Label::new(&self.question),
            heaps: exact(&self.heaps),
            values: self.play.values.as_deref().map(exact),
            nim_sum: self.nim_sum().map(Exact),
            winner: self.play.winner,
            moves: self
                .play
                .moves
                .iter()
                .map(|one| Move { heap: Exact(&one.heap), to: exact(&one.to) })
                .collect(),
            truncated: self.play.truncated,
        }
        .serialize(serializer)
    }
}

impl Report for Analysis {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let Play { winner, values, moves, truncated, .. } = &self.play;
        writeln!(out, "{}\nHeaps:      {}", self.question, all(&self.heaps, ", "))?;
        if let Some((values, sum)) = values.as_ref().zip(self.nim_sum()) {
            let sum =
                if values.len() > 1 { format!(", with the nim-sum {sum}") } else { String::new() };
            writeln!(out, "Nim-values: {}{sum}", all(values, ", "))?;
        }
        write!(out, "The {winner} player wins")?;
        match (moves.len(), truncated) {
            (0, false)
                if *winner == Player::First && self.question.convention == Convention::Misere =>
            {
                writeln!(out, ", having no move.")?;
            }
            (0, _) => writeln!(out, ".")?,
            (count, false) => writeln!(out, ", with {}:", counted(count, "winning move"))?,
            (count, true) => {
                writeln!(
                    out,
                    ", with more than {} (see --moves):",
                    counted(count, "winning move")
                )?;
            }
        }
        moves.iter().try_for_each(|one| match one.to[..] {
            [] => writeln!(out, "  {} -> nothing", one.heap),
            _ => writeln!(out, "  {} -> {}", one.heap, all(&one.to, " + ")),
        })
    }

    /// A row for each winning move, or one row without a move if there is none.
    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        table.header(&["winner", "heap", "to", "truncated", "kind", "convention"])?;
        let mut row = |heap: Cell, to: Cell| {
            let [kind, convention] = kind_and_convention(&self.question);
            table.row(&[
                Cell::text(self.play.winner),
                heap,
                to,
                self.play.truncated.into(),
                kind,
                convention,
            ])
        };
        if self.play.moves.is_empty() {
            return row(Cell::Empty, Cell::Empty);
        }
        self.play
            .moves
            .iter()
            .try_for_each(|one| row(one.heap.clone().into(), all(&one.to, " ").into()))
    }
}
