//! Vector subtraction games as results: a board, one position, or the periods of some lines.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use serde::{Serialize, Serializer};
use sprague_core::games::VectorGame;
use sprague_core::{Answer, Measure, Player, Progress};
use sprague_games::vector::{
    Board, BoardError, Direction, Line, count_losing, line_periods, solve_position,
};
use sprague_report::{Cell, TableFormat, TableWriter, abridged, counted, grouped};

use crate::{Report, Status};

/// How many values of a period a sentence shows.
const PATTERN_SHOWN: usize = 40;

fn write_rules(game: &VectorGame, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "Vector subtraction game {game}, normal play.")
}

fn joined(vector: &[u64], separator: &str) -> String {
    abridged(vector, separator, vector.len())
}

/// `x`, `y`, `z`, or `x1`, `x2`, ... where those are too few, and then the `others`.
fn columns(dimensions: usize, others: &[&str]) -> Vec<String> {
    let axis = |axis: usize| {
        if dimensions <= 3 { ["x", "y", "z"][axis].into() } else { format!("x{}", axis + 1) }
    };
    (0..dimensions).map(axis).chain(others.iter().map(|&name| name.into())).collect()
}

/// The losing positions in a box, and perhaps the value of every cell.
///
/// With values, its table has a row for each cell, and its b-file goes by antidiagonals.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VectorBoard {
    /// The game.
    pub game: VectorGame,
    /// The sides of the box.
    pub size: Vec<u64>,
    /// How many of its positions the mover loses.
    pub losing: u128,
    /// What the cells hold.
    pub measure: Measure,
    /// The cells, if they were kept.
    pub board: Option<Board>,
}

impl VectorBoard {
    /// Counts the losing positions without keeping the board.
    pub fn count(
        game: VectorGame,
        size: Vec<u64>,
        progress: &dyn Progress,
    ) -> Result<Self, BoardError> {
        let losing = count_losing(&game, &size, progress)?;
        Ok(Self { game, size, losing, measure: Measure::Outcome, board: None })
    }

    /// Solves and keeps every cell.
    pub fn with_values(
        game: VectorGame,
        size: Vec<u64>,
        measure: Measure,
        progress: &dyn Progress,
    ) -> Result<Self, BoardError> {
        let board = Board::new(&game, &size, measure, progress)?;
        Ok(Self { game, size, losing: board.losing().into(), measure, board: Some(board) })
    }

    fn positions(&self) -> u128 {
        self.size.iter().map(|&side| u128::from(side)).product()
    }

    fn draw(&self, board: &Board, out: &mut dyn Write) -> io::Result<()> {
        let (width, height) = (self.size[0] as usize, self.size[1] as usize);
        let is_outcome = self.measure == Measure::Outcome;
        let shown = if is_outcome { "P marks them" } else { "Nim-values" };
        writeln!(out, "{shown}, with x to the right and y upwards:")?;
        let digits = board.values().iter().max().map_or(1, |most| most.to_string().len());
        let (room, margin) = (digits + usize::from(digits > 1), (height - 1).to_string().len());
        for (mut plane, values) in (0u64..).zip(board.values().chunks(width * height)) {
            let mut place = Vec::new();
            for side in &self.size[2..] {
                place.push(plane % side);
                plane /= side;
            }
            if !place.is_empty() {
                writeln!(out, "\n(x,y,{})", joined(&place, ","))?;
            }
            for (y, row) in values.chunks(width).enumerate().rev() {
                write!(out, "{y:margin$}  ")?;
                for &value in row {
                    if is_outcome {
                        out.write_all(if value == 0 { b"P" } else { b"." })?;
                    } else {
                        write!(out, "{value:room$}")?;
                    }
                }
                writeln!(out)?;
            }
        }
        Ok(())
    }
}

/// Values as arrays within arrays, of which the innermost runs along x.
struct Nested<'a>(&'a [u16], &'a [u64]);

impl Serialize for Nested<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.1 {
            [inner @ .., outer] if !inner.is_empty() => {
                let parts = self.0.chunks(self.0.len() / *outer as usize);
                serializer.collect_seq(parts.map(|part| Nested(part, inner)))
            }
            _ => self.0.serialize(serializer),
        }
    }
}

impl Serialize for VectorBoard {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            set: &'a VectorGame,
            size: &'a [u64],
            positions: u128,
            losing: u128,
            kind: Measure,
            #[serde(skip_serializing_if = "Option::is_none")]
            values: Option<Nested<'a>>,
        }
        let Self { game: set, size, losing, measure, board } = self;
        let values = board.as_ref().map(|board| Nested(board.values(), size));
        Fields { set, size, positions: self.positions(), losing: *losing, kind: *measure, values }
            .serialize(serializer)
    }
}

impl Report for VectorBoard {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        write_rules(&self.game, out)?;
        let (losing, all) = (grouped(self.losing), counted(self.positions(), "position"));
        writeln!(
            out,
            "On the {} board the player to move loses {losing} of {all}.",
            joined(&self.size, " x ")
        )?;
        self.board.iter().try_for_each(|board| self.draw(board, out))
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        let Some(board) = &self.board else {
            table.header(&["size", "positions", "losing"])?;
            return table.row(&[
                joined(&self.size, "x").into(),
                self.positions().into(),
                self.losing.into(),
            ]);
        };
        table.header(&columns(self.size.len(), &[self.measure.name()]))?;
        board.cells().try_for_each(|(position, value)| {
            let cells = position.into_iter().chain([value.into()]).map(Cell::from);
            table.row(&cells.collect::<Vec<_>>())
        })
    }

    fn write_bfile(&self, out: &mut dyn Write) -> io::Result<()> {
        let (Some(board), &[width, height]) = (&self.board, &self.size[..]) else {
            return Err(io::Error::new(
                io::ErrorKind::Unsupported,
                "only the values of a board in two dimensions have a b-file",
            ));
        };
        let cells = (0..width.min(height)).flat_map(|sum| (0..=sum).map(move |x| [x, sum - x]));
        let values = cells.filter_map(|cell| board.value(&cell));
        values.enumerate().try_for_each(|(index, value)| writeln!(out, "{index} {value}"))
    }
}

/// One position, and how to win it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct VectorPosition {
    /// The game.
    pub set: VectorGame,
    /// The position.
    pub position: Vec<u64>,
    /// What the value is.
    pub kind: Measure,
    /// The nim-value or the outcome.
    pub value: u16,
    /// Who wins.
    pub winner: Player,
    /// The positions that the winning moves lead to.
    pub moves: Vec<Vec<u64>>,
}

impl VectorPosition {
    /// Solves `position`.
    pub fn new(
        set: VectorGame,
        position: Vec<u64>,
        kind: Measure,
        progress: &dyn Progress,
    ) -> Result<Self, BoardError> {
        let verdict = solve_position(&set, &position, kind, progress)?;
        let (kind, value, moves) = (verdict.measure, verdict.value, verdict.winning_options);
        Ok(Self { set, position, kind, value, winner: Player::winner(value != 0), moves })
    }
}

impl Report for VectorPosition {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        write_rules(&self.set, out)?;
        let written = |position: &Vec<u64>| format!("({})", joined(position, ","));
        write!(out, "From {} the {} player wins", written(&self.position), self.winner)?;
        if !self.moves.is_empty() {
            write!(out, ", by moving to {}", abridged(self.moves.iter().map(written), " or ", 10))?;
        }
        match self.kind {
            Measure::Nim => writeln!(out, ". The nim-value is {}.", self.value),
            Measure::Outcome => writeln!(out, "."),
        }
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        table.header(&columns(self.position.len(), &[self.kind.name(), "winner"]))?;
        let numbers = self.position.iter().copied().chain([self.value.into()]).map(Cell::from);
        table.row(&numbers.chain([Cell::text(self.winner)]).collect::<Vec<_>>())
    }
}

/// The periods of some rows or columns. As a b-file it gives the periods.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VectorLines {
    /// The game.
    pub game: VectorGame,
    /// Whether they are rows or columns.
    pub direction: Direction,
    /// What repeats.
    pub measure: Measure,
    /// The lines in order.
    pub lines: Vec<Line>,
}

impl VectorLines {
    /// Proves the periods, computing at most `limit` cells.
    pub fn new(
        game: VectorGame,
        direction: Direction,
        indices: RangeInclusive<u64>,
        measure: Measure,
        limit: u64,
        progress: &dyn Progress,
    ) -> Result<Self, BoardError> {
        let lines = line_periods(&game, direction, indices, measure, limit, progress)?;
        Ok(Self { game, direction, measure, lines })
    }

    fn noun(&self) -> &'static str {
        if self.direction == Direction::Row { "row" } else { "column" }
    }
}

#[derive(Serialize)]
struct LineFields {
    index: u64,
    preperiod: Option<u128>,
    period: Option<u128>,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    saltus: Option<u128>,
}

impl From<&Line> for LineFields {
    fn from(line: &Line) -> Self {
        let (preperiod, period) =
            line.answer.proved().map(|found| (found.preperiod, found.period)).unzip();
        Self {
            index: line.index,
            preperiod,
            period,
            status: line.answer.status(),
            saltus: line.saltus,
        }
    }
}

impl Serialize for VectorLines {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            set: &'a VectorGame,
            kind: Measure,
            direction: &'static str,
            #[serde(flatten)]
            only: Option<LineFields>,
            lines: Vec<LineFields>,
        }
        let only = self.lines.first().filter(|_| self.lines.len() == 1).map(LineFields::from);
        let lines = self.lines.iter().map(LineFields::from).collect();
        Fields { set: &self.game, kind: self.measure, direction: self.noun(), only, lines }
            .serialize(serializer)
    }
}

impl Report for VectorLines {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        write_rules(&self.game, out)?;
        let [line] = &self.lines[..] else {
            return self.write_table_as(TableFormat::Text, out);
        };
        let values = if self.measure == Measure::Nim { "nim-values" } else { "outcomes" };
        write!(out, "The {values} of {} {}", self.noun(), line.index)?;
        match line.answer {
            Answer::Proved(found) => {
                writeln!(
                    out,
                    " have period {} and preperiod {}, proved.",
                    grouped(found.period),
                    grouped(found.preperiod)
                )?;
                match line.saltus {
                    Some(saltus) => writeln!(out, "Each period adds {}.", grouped(saltus)),
                    None => {
                        writeln!(out, "They repeat {}", abridged(&line.pattern, " ", PATTERN_SHOWN))
                    }
                }
            }
            Answer::Undecided { searched } => {
                writeln!(
                    out,
                    " are undecided: no period was proved in {}.",
                    counted(searched, "cell")
                )
            }
        }
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        let grows = self.measure == Measure::Nim && !self.game.rays().is_empty();
        let shown = 5 + usize::from(grows);
        table.header(&[self.noun(), "kind", "preperiod", "period", "status", "saltus"][..shown])?;
        self.lines.iter().map(LineFields::from).try_for_each(|line| {
            let cells = [
                line.index.into(),
                self.measure.name().into(),
                line.preperiod.into(),
                line.period.into(),
                line.status.into(),
                line.saltus.into(),
            ];
            table.row(&cells[..shown])
        })
    }

    fn write_bfile(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut proved =
            self.lines.iter().map_while(|line| Some((line.index, line.answer.proved()?)));
        proved.try_for_each(|(index, found)| writeln!(out, "{index} {}", found.period))
    }

    fn status(&self) -> Status {
        if self.lines.iter().all(|line| line.answer.proved().is_some()) {
            Status::Done
        } else {
            Status::Undecided
        }
    }
}
