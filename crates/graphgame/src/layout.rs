//! Places for the vertices of a small graph, by stress majorisation.
//!
//! Distances on the page are made to match distances in the graph. Only arithmetic and square
//! roots are used, which every processor rounds alike, so a graph always gets the same picture.

use sprague_core::Refusal;

use crate::{Graph, Vertex};

const MOST_VERTICES: usize = 1000;
const SWEEPS: usize = 150;
/// A small graph is laid out from several starts. The number of starts times the number of pairs of
/// vertices is at most this.
const PAIRS_IN_ALL_STARTS: usize = 200_000;
const MOST_STARTS: usize = 24;

/// A place on the page: x to the right and y upwards.
pub type Point = [f64; 2];

/// A place for each vertex of a graph with at most 1000. The picture lies in the unit square,
/// touching its left and bottom sides, and is at least as wide as it is high.
pub fn layout(graph: &Graph) -> Result<Vec<Point>, Refusal> {
    graph.at_most(MOST_VERTICES, "a layout is made")?;
    let distances = distances(graph);
    let starts = (PAIRS_IN_ALL_STARTS / graph.order().pow(2).max(1)).clamp(1, MOST_STARTS);
    let mut best = (f64::INFINITY, Vec::new());
    for start in 0..starts {
        let mut points = first_guess(&distances, start);
        (0..SWEEPS).for_each(|_| relax(&mut points, &distances));
        let stress = stress(&points, &distances);
        if stress < best.0 {
            best = (stress, points);
        }
    }
    Ok(into_unit_square(levelled(&best.1)))
}

/// All distances, with other components a little beyond the farthest vertex.
fn distances(graph: &Graph) -> Vec<Vec<f64>> {
    let from = |source: Vertex| {
        let mut row = vec![None; graph.order()];
        let mut queue = std::collections::VecDeque::from([(source, 0u32)]);
        row[source as usize] = Some(0);
        while let Some((v, distance)) = queue.pop_front() {
            for &w in graph.neighbours(v) {
                if row[w as usize].is_none() {
                    row[w as usize] = Some(distance + 1);
                    queue.push_back((w, distance + 1));
                }
            }
        }
        row
    };
    let rows: Vec<_> = graph.vertices().map(from).collect();
    let apart =
        f64::from(rows.iter().flatten().flatten().fold(1, |far, &d| d.max(far))) * 0.75 + 1.0;
    rows.iter().map(|row| row.iter().map(|d| d.map_or(apart, f64::from)).collect()).collect()
}

/// First coordinates, from the distances to two pairs of far-apart vertices. The points are moved a
/// little at random, so that no two coincide.
fn first_guess(distances: &[Vec<f64>], start: usize) -> Vec<Point> {
    let order = distances.len();
    let farthest = |from: &[usize]| {
        let nearest =
            |v: usize| from.iter().map(|&u| distances[u][v]).fold(f64::INFINITY, f64::min);
        (0..order).max_by(|&u, &v| nearest(u).total_cmp(&nearest(v))).unwrap_or(0)
    };
    let a = farthest(&[start % order.max(1)]);
    let b = farthest(&[a]);
    let c = farthest(&[a, b]);
    let d = farthest(&[a, b, c]);
    // Each further start moves the points by more.
    let shake = |v: usize, step: f64| {
        (((v + 1) * (v + 1 + start)) as f64 * step).fract() * (0.1 + start as f64)
    };
    (0..order)
        .map(|v| {
            [
                distances[a][v] - distances[b][v] + shake(v, 0.754877666246693),
                distances[c][v] - distances[d][v] + shake(v, 0.569840290998053),
            ]
        })
        .collect()
}

fn length(from: Point, to: Point) -> f64 {
    let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
    (dx * dx + dy * dy).sqrt()
}

/// Moves each point to a weighted mean of the places that would give it the right distance from
/// each other point.
fn relax(points: &mut [Point], distances: &[Vec<f64>]) {
    for (v, row) in distances.iter().enumerate() {
        let (here, mut sum, mut weights) = (points[v], [0.0; 2], 0.0);
        for (&other, &distance) in points.iter().zip(row).filter(|&(_, &distance)| distance > 0.0) {
            let weight = 1.0 / (distance * distance);
            let stretch = distance / length(other, here).max(1e-9);
            for axis in 0..2 {
                sum[axis] += weight * (other[axis] + stretch * (here[axis] - other[axis]));
            }
            weights += weight;
        }
        if weights > 0.0 {
            points[v] = sum.map(|coordinate| coordinate / weights);
        }
    }
}

fn stress(points: &[Point], distances: &[Vec<f64>]) -> f64 {
    let pairs = (0..points.len()).flat_map(|u| (0..u).map(move |v| (u, v)));
    let errors = pairs.map(|(u, v)| length(points[u], points[v]) / distances[u][v] - 1.0);
    errors.map(|error| error * error).sum()
}

/// Turns the picture so that its two farthest points are level.
fn levelled(points: &[Point]) -> Vec<Point> {
    let pairs = points
        .iter()
        .enumerate()
        .flat_map(|(v, &to)| points[..v].iter().map(move |&from| (from, to)));
    let Some((from, to)) = pairs.max_by(|a, b| length(a.0, a.1).total_cmp(&length(b.0, b.1)))
    else {
        return points.to_vec();
    };
    let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
    points.iter().map(|[x, y]| [x * dx + y * dy, y * dx - x * dy]).collect()
}

/// Moves and scales a picture into the unit square, keeping its shape.
pub(crate) fn into_unit_square(mut points: Vec<Point>) -> Vec<Point> {
    let least = [0, 1].map(|axis| points.iter().map(|p| p[axis]).fold(f64::INFINITY, f64::min));
    let extents = points.iter().flat_map(|p| [p[0] - least[0], p[1] - least[1]]);
    let side = extents.fold(f64::MIN_POSITIVE, f64::max);
    for point in &mut points {
        *point = [0, 1].map(|axis| (point[axis] - least[axis]) / side);
    }
    points
}
