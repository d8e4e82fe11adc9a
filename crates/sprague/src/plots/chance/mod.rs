//! Games of chance: how a chance converges, and the distribution of a game's length.

mod burn_off;
mod distribution;
mod learning;
mod race;
mod rounds;
mod subtraction;

pub use burn_off::PlotBurnOff;
pub use distribution::DistributionView;
pub use learning::PlotLearning;
pub use race::PlotRace;
pub use rounds::{PlotDice, PlotLeader};
pub use subtraction::PlotSubtraction;

use sprague_games::chance::Number;
use sprague_report::Cell;
use sprague_report::figure::{Ink, Mark, Series};

/// A dashed line at the height `limit`, from one abscissa to another.
fn level(limit: f64, (first, last): (f64, f64)) -> Series {
    Series::new(Mark::Dashes, vec![(first, limit), (last, limit)]).in_ink(Ink::Black)
}

/// A value as it is drawn.
fn float(value: f64) -> Cell {
    Cell::number(Number::Float(value))
}

/// Four significant digits, for a label.
fn rounded(value: f64) -> String {
    let places = (3.0 - value.abs().log10().floor()).clamp(0.0, 12.0) as usize;
    if value != 0.0 && value.abs() < 1e-4 {
        format!("{value:.3e}")
    } else {
        format!("{value:.places$}")
    }
}
