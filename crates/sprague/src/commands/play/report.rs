//! Who wins a sum of heaps, and how.

use std::io::{self, Write};

use dashu_int::{IBig, UBig};
use serde::{Serialize, Serializer};
use sprague_core::{Convention, Measure, Player, Question};
use sprague_grundy::Play;
use sprague_report::{Cell, Exact, TableWriter, abridged, counted};
use sprague_text::Advice;

use crate::Report;
use crate::heaps::label::{Label, kind_and_convention};

/// The winner of a sum of heaps, and the winning moves.
#[derive(Clone, Debug)]
pub struct PlayReport {
    question: Question,
    /// The rules of each heap, if the sum was given so.
    games: Option<Vec<String>>,
    heaps: Vec<UBig>,
    /// The winner and the moves.
    pub play: Play,
    /// Whether the list of moves ended at the number that was asked for.
    is_cut: bool,
}

impl PlayReport {
    pub(super) fn new(
        question: Question,
        (games, heaps): (Option<Vec<String>>, Vec<UBig>),
        play: Play,
        most_moves: usize,
    ) -> Self {
        let measure = if play.values.is_some() { Measure::Nim } else { Measure::Outcome };
        let is_cut = play.truncated && play.moves.len() == most_moves;
        Self { question: question.with_measure(measure), games, heaps, play, is_cut }
    }

    /// `7`, or `0.77@7` in a sum of different games.
    fn heap(&self, part: usize) -> String {
        let game = self.games.as_ref().map(|games| format!("{}@", games[part]));
        format!("{}{}", game.unwrap_or_default(), self.heaps[part])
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

impl Serialize for PlayReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Move<'a> {
            heap: Exact<&'a UBig>,
            to: Vec<Exact<&'a IBig>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            part: Option<usize>,
        }
        #[derive(Serialize)]
        struct Json<'a> {
            #[serde(flatten)]
            label: Label<'a>,
            #[serde(skip_serializing_if = "Option::is_none")]
            games: Option<&'a [String]>,
            heaps: Vec<Exact<&'a UBig>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            values: Option<Vec<Exact<&'a UBig>>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            nim_sum: Option<Exact<UBig>>,
            winner: Player,
            moves: Vec<Move<'a>>,
            truncated: bool,
        }
        let (label, is_mixed) = (Label::new(&self.question), self.games.is_some());
        Json {
            label: if is_mixed { label.without_rules() } else { label },
            games: self.games.as_deref(),
            heaps: exact(&self.heaps),
            values: self.play.values.as_deref().map(exact),
            nim_sum: self.nim_sum().map(Exact),
            winner: self.play.winner,
            moves: self
                .play
                .moves
                .iter()
                .map(|one| Move {
                    heap: Exact(&one.heap),
                    to: exact(&one.to),
                    part: is_mixed.then_some(one.part),
                })
                .collect(),
            truncated: self.play.truncated,
        }
        .serialize(serializer)
    }
}

impl Report for PlayReport {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let Play { winner, values, moves, truncated, .. } = &self.play;
        let heaps: Vec<_> = (0..self.heaps.len()).map(|part| self.heap(part)).collect();
        if self.games.is_some() {
            let kind = self.question.convention.describe(self.question.measure);
            writeln!(out, "A sum of games, {kind}\nHeaps:      {}", heaps.join(" + "))?;
        } else {
            writeln!(out, "{}\nHeaps:      {}", self.question, heaps.join(", "))?;
        }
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
                let bound = if self.is_cut { "more than" } else { "at least" };
                writeln!(out, ", with {bound} {}:", counted(count, "winning move"))?;
            }
        }
        moves.iter().try_for_each(|one| match &one.to[..] {
            [same] if *same == one.heap.clone().into() => writeln!(out, "  pass"),
            [] => writeln!(out, "  {} -> nothing", heaps[one.part]),
            _ => writeln!(out, "  {} -> {}", heaps[one.part], all(&one.to, " + ")),
        })
    }

    fn advice(&self) -> Option<Advice> {
        self.is_cut
            .then(|| Advice::new("A higher ").argument("moves").words(" lists more of them."))
    }

    /// A row for each winning move, or one row without a move if there is none.
    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        let columns = ["winner", "heap", "to", "truncated", "kind", "convention", "part", "set"];
        let width = columns.len() - if self.games.is_some() { 0 } else { 2 };
        table.header(&columns[..width])?;
        let Play { winner, moves, truncated, .. } = &self.play;
        for one in moves.iter().map(Some).chain(moves.is_empty().then_some(None)) {
            let [kind, convention] = kind_and_convention(&self.question);
            let game = one.zip(self.games.as_ref()).map(|(one, games)| games[one.part].clone());
            let cells = [
                Cell::text(winner),
                one.map(|one| one.heap.clone()).into(),
                one.map(|one| all(&one.to, " ")).into(),
                (*truncated).into(),
                kind,
                convention,
                one.map(|one| one.part).into(),
                game.into(),
            ];
            table.row(&cells[..width])?;
        }
        Ok(())
    }
}
