//! `vector`: subtraction games in two or more dimensions.

mod report;
mod values;
mod wythoff;

use std::ops::RangeInclusive;

use serde::Deserialize;
use sprague_core::Measure;
use sprague_games::vector::{Direction, Line};
use sprague_text::Advice;
#[cfg(feature = "cli")]
use sprague_text::{parse_number, parse_range};

pub use report::{VectorBoard, VectorLines, VectorPosition};
pub use values::{BoardValues, VectorValues};
pub use wythoff::WythoffPairs;

use crate::groups::{Numbers, VectorArg, board_sides};
use crate::request::{Big, Error, Reply, Result, given, one_of, refuse_beside, refuse_without};
use crate::{Format, Host, Request};

/// Solve a subtraction game on several heaps at once, such as Wythoff's game
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
Examples:
  sprague vector '(1,2),(2,3)' --size 50000             count the losing positions
  sprague vector '(1,2),(2,3),(3,1)' --size 12x8 --values
  sprague vector '(1,0,1),(0,2,1),(1,1,0)' --size 100
  sprague vector '(1,2),(2,3),(3,1)' --row 0..20 --outcome
  sprague vector '(2,1),(1,3)' --position 1e18,7e17
  sprague vector '(k,0),(0,k),(k,2k)' --size 12 --values   k is any of 1, 2, 3, ...
  sprague vector wythoff --pairs 0..10")
)]
pub struct Vector {
    /// The moves, such as '(1,2),(2,3)'; rays, such as '(k,0),(k,k+1)'; or wythoff
    #[cfg_attr(feature = "cli", arg(required = true))]
    pub moves: Vec<VectorArg>,
    /// Solve the coordinates 0..N-1, or a board such as 12x8 or 12x8x5 [default: 100]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub size: Option<Numbers<u64>>,
    /// Give the value of every cell, up to 10^9 of them
    #[cfg_attr(feature = "cli", arg(long))]
    pub values: bool,
    /// Solve one position; with two moves it may be as large as 2^64 - 1
    #[cfg_attr(feature = "cli", arg(long, value_name = "X,Y", alias = "at"))]
    pub position: Option<Numbers<u64>>,
    /// Prove the period of the row with this y, or of a range of rows
    #[cfg_attr(feature = "cli", arg(long, value_name = "Y", value_parser = parse_range::<u64>))]
    pub row: Option<RangeInclusive<u64>>,
    /// Prove the period of the column with this x, or of a range of columns
    #[cfg_attr(feature = "cli", arg(long, value_name = "X", value_parser = parse_range::<u64>))]
    pub column: Option<RangeInclusive<u64>>,
    /// List the losing pairs of Wythoff's game with these indices, which count from 0
    #[cfg_attr(feature = "cli", arg(long = "pairs", value_name = "A..B", value_parser = big_range))]
    pub indices: Option<RangeInclusive<Big>>,
    /// List the pairs for misere play, in which the last mover loses
    #[cfg_attr(feature = "cli", arg(long))]
    pub misere: bool,
    /// Ask only who wins, not for nim-values
    #[cfg_attr(feature = "cli", arg(long))]
    pub outcome: bool,
    /// Call the period of a row or column undecided after this many cells [default: 2*10^9]
    #[cfg_attr(feature = "cli", arg(long, value_name = "CELLS", value_parser = parse_number::<u64>))]
    pub limit: Option<u64>,
}

#[cfg(feature = "cli")]
fn big_range(text: &str) -> Result<RangeInclusive<Big>, sprague_text::NumberError> {
    let (first, last) = parse_range(text)?.into_inner();
    Ok(Big(first)..=Big(last))
}

fn measure(outcome: bool) -> Measure {
    if outcome { Measure::Outcome } else { Measure::Nim }
}

impl Vector {
    fn check(&self) -> Result<()> {
        let task = one_of(given!(self: size, position, row, column, indices))?;
        if let Some(task) = task.filter(|&task| task != "size") {
            refuse_beside(task, given!(self: values))?;
        }
        if self.indices.is_none() {
            refuse_without("indices", given!(self: misere))?;
        }
        if self.row.is_none() && self.column.is_none() {
            refuse_without("row", given!(self: limit))?;
        }
        Ok(())
    }
}

impl Request for Vector {
    type Report = Reply;

    fn run(self, host: &dyn Host) -> Result<Reply> {
        self.check()?;
        let game = VectorArg::read(self.moves)?;
        let (measure, progress) = (measure(self.outcome), host.progress());
        if let Some((Big(first), Big(last))) = self.indices.map(RangeInclusive::into_inner) {
            if !game.is_wythoff() {
                let advice = Advice::default().argument("values").words(" shows any other game");
                return Err(Error::new("only Wythoff's game has a list of pairs").advising(advice));
            }
            return Ok(Reply::new(WythoffPairs::new(first..=last, self.misere)?));
        }
        if let Some(Numbers(position)) = self.position {
            game.admit(&position).map_err(|error| Error::from(error).about("position"))?;
            return Ok(Reply::new(VectorPosition::new(game, position, measure, progress)?));
        }
        let rows = self.row.map(|rows| (Direction::Row, rows));
        if let Some((direction, lines)) =
            rows.or(self.column.map(|lines| (Direction::Column, lines)))
        {
            let limit = self.limit.unwrap_or(Line::USUAL_LIMIT);
            return Ok(Reply::new(VectorLines::new(
                game, direction, lines, measure, limit, progress,
            )?));
        }
        let size = board_sides(self.size, game.dimensions())?;
        Ok(Reply::new(if self.values || host.format() == Some(Format::Bfile) {
            VectorBoard::with_values(game, size, measure, progress)?
        } else {
            VectorBoard::count(game, size, progress)?
        }))
    }
}
