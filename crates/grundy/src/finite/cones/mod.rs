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
use play::{Play, Stop};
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
    /// How many runs start before the second period does.
    pub(crate) runs: usize,
}

/// What is left of a polygon when its play ends.
pub(crate) enum Piece {
    Cone(Cone),
    /// It found no period within the limit.
    Open(Polygon),
}

/// Plays `polygon` for at most so many runs, following the parts that are `wanted`. It ends when
/// `visit` returns false.
pub(crate) fn explore(
    (polygon, most_runs): (Polygon, usize),
    asked: (Start, Measure),
    mut wanted: impl FnMut(&Polygon) -> bool,
    mut visit: impl FnMut(Piece) -> bool,
    progress: &dyn Progress,
) -> Result<(), Cancelled> {
    let (mut play, root) = Play::new(polygon, asked);
    let mut branches = vec![root];
    while let Some(mut branch) = branches.pop() {
        progress.advance(0)?;
        let piece = match play.follow(&mut branch, most_runs.min(MOST_RUNS)) {
            Stop::Period(cone) => Piece::Cone(cone),
            Stop::Limit => Piece::Open(branch.polygon),
            Stop::Split(form) => {
                for polygon in branch.polygon.split(form).into_iter().filter(&mut wanted) {
                    branch.polygon = polygon;
                    branches.push(branch.clone());
                }
                continue;
            }
        };
        if !visit(piece) {
            break;
        }
    }
    Ok(())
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
    let keep = |piece| {
        if let Piece::Cone(cone) = piece {
            cones.push(cone);
        }
        true
    };
    explore((polygon, most_runs), asked, |part| part.share() >= share, keep, progress)?;
    Ok(cones)
}
