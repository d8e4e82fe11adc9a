//! The board of a subtraction game in two dimensions.

use sprague_core::games::VectorGame;
use sprague_core::{Convention, Measure, Progress};
use sprague_games::vector::Board;
use sprague_report::figure::{Band, Figure, Mosaic};
use sprague_text::Advice;

use super::drawn::{admit_cells, shortened};
use super::{Plot, values};
use crate::groups::{Numbers, VectorArg, board_sides};
use crate::plots::FigureArgs;
use crate::request::Reply;
use crate::request::Result;
use crate::{Host, Request};
use serde::Deserialize;

/// The board of a subtraction game in two dimensions, with the losing positions black
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
Examples:
  sprague plot vector '(1,2),(2,3),(3,1)' --size 100 --outcome --out wedges.svg
  sprague plot vector '(2,1),(1,3)' --size 24x16 --out values.pdf
  sprague plot vector '(1,0,1),(0,2,1),(1,1,0)' --size 60 --slice 30 --out slice.png")
)]
pub struct PlotVector {
    /// The moves, such as '(1,2),(2,3)'
    #[cfg_attr(feature = "cli", arg(required = true))]
    pub moves: Vec<VectorArg>,
    /// Draw the coordinates 0..N-1, or a rectangle such as 24x16 [default: 100]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N|WxH"))]
    pub size: Option<Numbers<u64>>,
    /// For a game in more dimensions, the coordinates after x and y
    #[cfg_attr(feature = "cli", arg(long, value_delimiter = ',', value_name = "Z,...", value_parser = sprague_text::parse_number::<u64>))]
    pub slice: Vec<u64>,
    /// Show only who wins, not nim-values
    #[cfg_attr(feature = "cli", arg(long))]
    pub outcome: bool,
    /// The figure's files and its looks.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub figure: FigureArgs,
}

impl Request for PlotVector {
    type Report = Reply;

    fn run(self, host: &dyn Host) -> Result<Reply> {
        let game = VectorArg::read(self.moves)?;
        let further =
            Advice::new("a picture has a width and a height, and takes further coordinates by ");
        let sides =
            board_sides(self.size, 2).map_err(|error| error.advising(further.argument("slice")))?;
        let measure = if self.outcome { Measure::Outcome } else { Measure::Nim };
        self.figure.draw(host, || {
            vector(&game, [sides[0], sides[1]], &self.slice, measure, host.progress())
        })
    }
}

/// Losing positions are sparse if at most one cell in this many is one.
const SPARSE: usize = 25;

/// The positions below `size`, with x to the right and y upwards. Losing ones are black.
///
/// A game in more dimensions is cut where its further coordinates are those of `slice`.
fn vector(
    game: &VectorGame,
    size: [u64; 2],
    slice: &[u64],
    measure: Measure,
    progress: &dyn Progress,
) -> Result<Plot> {
    let dimensions = game.dimensions();
    if dimensions != 2 + slice.len() {
        let remedy = match dimensions {
            0 | 1 => Advice::new("draw it as a sequence"),
            2 => Advice::new("it has no slices"),
            _ => Advice::new(format!("give the last {} of its coordinates with ", dimensions - 2))
                .argument("slice"),
        };
        let cause = format!("a picture has two dimensions and the game {dimensions}, so ");
        return Err(Advice::new(cause).then(remedy).into());
    }
    let [width, height] = size;
    let cells = admit_cells(
        u128::from(width) * u128::from(height),
        Advice::new("take a smaller ").argument("size"),
    )?;
    let sides: Vec<_> =
        size.into_iter().chain(slice.iter().map(|at| at.saturating_add(1))).collect();
    let board = Board::new(game, &sides, measure, progress)?;
    // The further coordinates change slowest, so the slice comes last.
    let plane = board.values()[board.values().len() - cells..].to_vec();
    drop(board);

    let largest = plane.iter().copied().max().unwrap_or(0);
    let mut mosaic = Mosaic::new(width as usize, values::key(measure, largest.into()))
        .across("x", 0)
        .up("y")
        .with(Band::new(0, plane.iter().copied().map(f32::from).collect()));
    if measure == Measure::Nim {
        mosaic = mosaic.with_numerals();
    }
    // A blend would fade the lines of Wythoff's game, and would be the truer picture of a dense board.
    if plane.iter().copied().filter(|&value| value == 0).count() <= cells / SPARSE {
        mosaic = mosaic.keeping(0.0);
    }
    let further: Vec<_> = slice.iter().map(u64::to_string).collect();
    let cut = if slice.is_empty() {
        String::new()
    } else {
        format!(", at (x, y, {})", further.join(", "))
    };
    let title =
        format!("Vector game {}: {}{cut}", shortened(game), Convention::Normal.describe(measure));
    Ok(Plot::new(Figure::new(title).with(mosaic), move |table| {
        table.header(&["x", "y", values::column(measure)])?;
        (0..).zip(&plane).try_for_each(|(cell, &value): (u64, _)| {
            table.row(&[(cell % width).into(), (cell / width).into(), u64::from(value).into()])
        })
    }))
}
