//! The board of a subtraction game in two dimensions.

use sprague_core::games::VectorGame;
use sprague_core::{Convention, Measure, Progress};
use sprague_games::vector::Board;
use sprague_report::figure::{Band, Figure, Mosaic};
use sprague_text::Advice;

use super::drawn::{admit_cells, shortened};
use super::{Plot, values};
use crate::request::Result;

/// Losing positions are sparse if at most one cell in this many is one.
const SPARSE: usize = 25;

/// The positions below `size`, with x to the right and y upwards. Losing ones are black.
///
/// A game in more dimensions is cut where its further coordinates are those of `slice`.
pub fn vector(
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
