//! `sprague vector`.

use std::ops::RangeInclusive;

use crate::core::Measure;
use crate::core::games::VectorGame;
use crate::games::{VectorBoard, VectorLines, VectorPosition, WythoffPairs};
use crate::text::{parse_number, parse_range};
use crate::vector::{Direction, Line};
use crate::{Format, Status};
use anyhow::{Result, ensure};
use dashu_int::UBig;

use crate::cli::context::Context;

/// Subtraction games in two or more dimensions: boards, positions, periods of rows and columns
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("task").args(["size", "position", "row", "column", "pairs"]),
    after_help = "\
Examples:
  sprague vector '(1,2),(2,3)' --size 50000             count the losing positions
  sprague vector '(1,2),(2,3),(3,1)' --size 12x8 --values
  sprague vector '(1,0,1),(0,2,1),(1,1,0)' --size 100
  sprague vector '(1,2),(2,3),(3,1)' --row 0..20 --outcome
  sprague vector '(2,1),(1,3)' --position 1e18,7e17
  sprague vector '(k,0),(0,k),(k,2k)' --size 12 --values   k is any of 1, 2, 3, ...
  sprague vector wythoff --pairs 0..10"
)]
pub(crate) struct Args {
    /// The moves, such as '(1,2),(2,3)'; rays, such as '(k,0),(k,k+1)'; or wythoff
    #[arg(required = true)]
    moves: Vec<String>,
    /// Solve the coordinates 0..N-1, or a board such as 12x8 or 12x8x5
    #[arg(long, value_name = "N", default_value = "100")]
    size: String,
    /// Give the value of every cell, up to 10^9 of them
    #[arg(long, conflicts_with_all = ["position", "row", "column", "pairs"])]
    values: bool,
    /// Solve one position; with two moves it may be as large as 2^64 - 1
    #[arg(long, value_name = "X,Y", alias = "at")]
    position: Option<String>,
    /// Prove the period of the row with this y, or of a range of rows
    #[arg(long, value_name = "Y", value_parser = parse_range::<u64>)]
    row: Option<RangeInclusive<u64>>,
    /// Prove the period of the column with this x, or of a range of columns
    #[arg(long, value_name = "X", value_parser = parse_range::<u64>)]
    column: Option<RangeInclusive<u64>>,
    /// List the losing pairs of Wythoff's game with these indices, which count from 0
    #[arg(long, value_name = "A..B", value_parser = parse_range::<UBig>)]
    pairs: Option<RangeInclusive<UBig>>,
    /// List the pairs for misere play, in which the last mover loses
    #[arg(long, requires = "pairs", conflicts_with_all = ["size", "position", "row", "column"])]
    misere: bool,
    /// Ask for win or loss only, not nim-values
    #[arg(long)]
    outcome: bool,
    /// Call a period undecided after computing this many cells
    #[arg(long, value_name = "CELLS", default_value_t = Line::USUAL_LIMIT, value_parser = parse_number::<u64>)]
    limit: u64,
}

/// Reads `N` for every side, or `WxH`.
pub(crate) fn parse_size(text: &str, game: &VectorGame) -> Result<Vec<u64>> {
    let sides =
        text.split(['x', 'X', '\u{d7}', ',']).map(parse_number).collect::<Result<Vec<_>, _>>()?;
    let dimensions = game.dimensions();
    let given = sides.len();
    ensure!(
        [1, dimensions].contains(&given),
        "the game has {dimensions} dimensions, but --size has {given}"
    );
    Ok(sides.repeat(dimensions / given))
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        let game: VectorGame = self.moves.join(" ").parse()?;
        if let Some(indices) = self.pairs {
            ensure!(game.is_wythoff(), "--pairs is for Wythoff's game; --values shows any other");
            return context.print(&WythoffPairs::new(indices, self.misere)?);
        }
        let measure = if self.outcome { Measure::Outcome } else { Measure::Nim };
        if let Some(position) = &self.position {
            let position = game.position(position)?;
            return context.print(
                &context.watch(|meter| VectorPosition::new(game, position, measure, meter))?,
            );
        }
        let rows = self.row.map(|rows| (Direction::Row, rows));
        if let Some((direction, lines)) =
            rows.or(self.column.map(|columns| (Direction::Column, columns)))
        {
            return context.print(&context.watch(|meter| {
                VectorLines::new(game, direction, lines, measure, self.limit, meter)
            })?);
        }
        let size = parse_size(&self.size, &game)?;
        context.print(&context.watch(|meter| {
            if self.values || context.format == Format::Bfile {
                VectorBoard::with_values(game, size, measure, meter)
            } else {
                VectorBoard::count(game, size, meter)
            }
        })?)
    }
}
