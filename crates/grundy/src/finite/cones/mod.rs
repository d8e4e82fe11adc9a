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
pub(crate) use polygon::{Form, Polygon};

/// No coefficient of a run's start is larger than the number of runs, and a [`Form`] allows this.
pub(crate) const MOST_RUNS: usize = 1 << 20;

#[derive(Clone, Debug)]
pub(crate) struct Cone {
    pub(crate) polygon: Polygon,
    /// The least one, inside the polygon.
    pub(crate) preperiod: Form,
    /// A pair sum. Inside the polygon it is the least period, except where one of `shorter` is 0.
    pub(crate) period: Form,
    shorter: Vec<[i64; 3]>,
}

/// The cones within `polygon` that hold at least `share` of all triples.
pub(crate) fn find_large(
    polygon: Polygon,
    share: f64,
    asked: (Start, Measure),
    progress: &dyn Progress,
) -> Result<Vec<Cone>, Cancelled> {
    // Long thin strips split for ever. Hardly a cone has more runs than this.
    let most_runs = (4.0 / share.sqrt()) as usize;
    let mut cones = Vec::new();
    let (mut play, root) = Play::new(polygon, asked);
    let mut branches = vec![root];
    while let Some(mut branch) = branches.pop() {
        progress.advance(0)?;
        match play.follow(&mut branch, most_runs.min(MOST_RUNS)) {
            Stop::Period(cone) => cones.push(*cone),
            Stop::Limit => {}
            Stop::Split(form) => {
                for polygon in branch.polygon.split(form) {
                    if polygon.share() >= share {
                        branches.push(Branch { polygon, ..branch });
                    }
                }
            }
        }
    }
    Ok(cones)
}
