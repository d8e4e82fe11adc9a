//! The ways of edges. One that ran straight through a third vertex would read as two edges.

use super::shape::{Area, Point};

/// Larger graphs are too dense for single edges to be followed, and are drawn straight.
const MOST_PAIRS: usize = 400_000;
const SEGMENTS: u32 = 12;
/// How far the middle of an edge may be moved aside, in radii of a vertex.
const BENDS: [f64; 6] = [0.5, 1.0, 1.5, 2.0, 3.0, 4.0];
/// The white space between an edge and a vertex that it passes.
const CLEARANCE: f64 = 0.6;

pub(super) struct Router<'a> {
    places: &'a [Point],
    radius: f64,
    area: Area,
    bends: bool,
}

impl<'a> Router<'a> {
    pub(super) fn new(places: &'a [Point], radius: f64, edges: usize, area: Area) -> Self {
        Self { places, radius, area, bends: places.len().saturating_mul(edges) <= MOST_PAIRS }
    }

    pub(super) fn is_blocked(&self, ends: (usize, usize)) -> bool {
        self.bends && !self.is_clear(&[self.places[ends.0], self.places[ends.1]], ends, CLEARANCE)
    }

    /// The straight line, or else the flattest arc that meets no other vertex, if there is one.
    pub(super) fn route(&self, ends: (usize, usize)) -> Vec<Point> {
        let (from, to) = (self.places[ends.0], self.places[ends.1]);
        let passing = |clearance| {
            let sides = BENDS.into_iter().flat_map(|bend| [bend, -bend]);
            sides.map(|bend| arc(from, to, bend * self.radius)).find(|arc| {
                arc.iter().all(|&at| self.area.holds(at)) && self.is_clear(arc, ends, clearance)
            })
        };
        // A wide berth is plainer to see.
        let mut berths =
            [self.radius * 0.9, CLEARANCE].into_iter().filter(|_| self.is_blocked(ends));
        berths.find_map(passing).unwrap_or_else(|| vec![from, to])
    }

    fn is_clear(&self, path: &[Point], ends: (usize, usize), clearance: f64) -> bool {
        let others = self.places.iter().enumerate().filter(|(v, _)| ![ends.0, ends.1].contains(v));
        let least = self.radius + clearance;
        others.map(|other| *other.1).all(|at| path.windows(2).all(|s| gap(at, s[0], s[1]) > least))
    }
}

/// A parabola whose middle lies `aside` from the straight line.
fn arc(from: Point, to: Point, aside: f64) -> Vec<Point> {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let length = (dx * dx + dy * dy).sqrt().max(f64::EPSILON);
    let point = |step| {
        let share = f64::from(step) / f64::from(SEGMENTS);
        let bulge = 4.0 * share * (1.0 - share) * aside / length;
        (from.0 + share * dx - bulge * dy, from.1 + share * dy + bulge * dx)
    };
    (0..=SEGMENTS).map(point).collect()
}

/// The distance from `point` to a segment.
fn gap(point: Point, from: Point, to: Point) -> f64 {
    let ((dx, dy), (x, y)) = ((to.0 - from.0, to.1 - from.1), (point.0 - from.0, point.1 - from.1));
    let share = ((x * dx + y * dy) / (dx * dx + dy * dy).max(f64::EPSILON)).clamp(0.0, 1.0);
    ((x - share * dx).powi(2) + (y - share * dy).powi(2)).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edge_goes_round_a_vertex_in_its_way() {
        let places = [(0.0, 0.0), (50.0, 0.0), (100.0, 0.0)];
        let router = Router::new(&places, 5.0, 2, Area::around((50.0, 0.0), 120.0, 40.0));
        assert_eq!(router.route((0, 1)), places[..2]);
        let around = router.route((0, 2));
        assert_eq!((around[0], around[6], around[12]), (places[0], (50.0, 10.0), places[2]));
    }
}
