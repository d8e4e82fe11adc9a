//! Cones of triples that have one list of runs, each starting at some i a + j b + k c.
//!
//! The game is played on a whole polygon of triples, which is cut in two wherever the order of two
//! heaps depends on the triple. So no two cones overlap. See "Cones" in docs/algorithms.md.

mod chart;
mod play;
mod polygon;

use sprague_core::{Cancelled, Measure, Progress};

use super::case::Start;
pub(crate) use chart::Chart;
use play::{Branch, Play, Stop};
pub use polygon::{Form, Polygon};

/// The most runs that are computed. No coefficient of a run's start exceeds the number of runs, so
/// this keeps the coefficients within what a [`Form`] allows.
pub const MOST_RUNS: usize = 1 << 20;

/// The triples that have one list of runs.
#[derive(Clone, Debug)]
pub struct Cone {
    /// Where they lie.
    pub polygon: Polygon,
    /// The least preperiod of the triples strictly inside the polygon.
    pub preperiod: Form,
    /// A pair sum. Inside the polygon it is the least period, except where one of `shorter` is 0.
    pub period: Form,
    shorter: Vec<[i64; 3]>,
    /// How many runs start before the second period does.
    pub runs: usize,
}

/// Computes the sequence for all triples of `polygon`, up to the given number of runs. Where the
/// polygon is cut in two, it goes on only with the parts that are `wanted`.
pub fn explore(
    polygon: Polygon,
    most_runs: usize,
    asked: (Start, Measure),
    mut wanted: impl FnMut(&Polygon) -> bool,
    progress: &dyn Progress,
) -> Result<Vec<Cone>, Cancelled> {
    let (mut play, root) = Play::new(polygon, asked);
    let (mut branches, mut cones) = (vec![root], Vec::new());
    while let Some(mut branch) = branches.pop() {
        progress.advance(0)?;
        match play.follow(&mut branch, most_runs.min(MOST_RUNS)) {
            Stop::Period(cone) => cones.push(*cone),
            Stop::Limit => {}
            Stop::Split(form) => {
                let parts = branch.polygon.split(form).into_iter().filter(&mut wanted);
                branches.extend(parts.map(|polygon| Branch { polygon, ..branch }));
            }
        }
    }
    Ok(cones)
}

/// How many runs to allow for a cone that holds this share of all triples. Hardly any such cone has
/// more, and without a bound, long thin polygons would be split for ever.
pub fn most_runs(share: f64) -> usize {
    (4.0 / share.sqrt()) as usize
}
