//! Markers, lines and densities from points that already have their places.

use std::collections::HashSet;

use super::canvas::{Area, Point, Shape};
use super::ink::{Palette, Rgb, WHITE};
use super::raster::Raster;
use super::scale::Scale;

const DASH: f64 = 3.5;
const DASH_GAP: f64 = 2.25;
/// Points closer than this cannot be told apart in print.
const GRAIN: f64 = 0.25;
/// However low or thin a bar is, it must not look like none.
const LEAST_BAR: f64 = 0.6;
/// The side of a bin of a density.
const BIN: f64 = 1.25;

/// Series differ in shape as well as colour, so that they survive a photocopier.
#[derive(Clone, Copy, Debug)]
pub(super) enum Marker {
    Disc,
    Square,
    Triangle,
    Diamond,
}

impl Marker {
    pub(super) fn nth(index: usize) -> Self {
        [Self::Disc, Self::Square, Self::Triangle, Self::Diamond][index % 4]
    }

    pub(super) fn at(self, centre: Point, radius: f64, colour: Rgb) -> Shape {
        let corners: &[Point] = match self {
            Self::Disc => return Shape::Disc { centre, radius, colour },
            Self::Square => &[(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
            Self::Triangle => &[(0.0, -1.3), (1.2, 0.8), (-1.2, 0.8)],
            Self::Diamond => &[(0.0, -1.25), (1.25, 0.0), (0.0, 1.25), (-1.25, 0.0)],
        };
        let place = |&(x, y): &Point| (centre.0 + radius * x, centre.1 + radius * y);
        Shape::Polygon { corners: corners.iter().map(place).collect(), colour }
    }
}

/// One of each group of points that would print as one.
pub(super) fn distinct(points: impl Iterator<Item = Point>) -> Vec<Point> {
    let mut seen = HashSet::new();
    points.filter(|&(x, y)| seen.insert(((x / GRAIN) as i32, (y / GRAIN) as i32))).collect()
}

/// A line that looks the same with fewer points: in each thin column only the first, the two
/// extremes and the last are kept.
pub(super) fn simplified(points: impl Iterator<Item = Point>) -> Vec<Point> {
    let (mut kept, mut column) = (Vec::new(), Vec::<Point>::new());
    for point in points {
        if column.first().is_some_and(|first| (point.0 - first.0).abs() >= GRAIN) {
            kept.append(&mut column);
        }
        column.push(point);
        if column.len() > 4 {
            let by_height = |&a: &usize, &b: &usize| column[a].1.total_cmp(&column[b].1);
            let extremes = [(1..4).min_by(by_height), (1..4).max_by(by_height)];
            column.remove((1..4).find(|&index| !extremes.contains(&Some(index))).unwrap_or(1));
        }
    }
    kept.append(&mut column);
    kept
}

/// Bars from their upper corners down to `floor`. Of those that would print as one, the highest.
pub(super) fn bars(
    corners: impl Iterator<Item = (Point, Point)>,
    floor: f64,
    colour: Rgb,
) -> Vec<Shape> {
    let mut corners: Vec<_> = corners.collect();
    corners.dedup_by(|next, kept| {
        let merges = (0.0..GRAIN).contains(&(next.1.0 - kept.1.0));
        if merges {
            kept.0.1 = kept.0.1.min(next.0.1);
        }
        merges
    });
    let shape = |((left, top), (right, _)): (Point, Point)| {
        let gap = if right - left < 1.5 { 0.0 } else { ((right - left) * 0.16).min(4.0) };
        let (width, height) = ((right - left - gap).max(LEAST_BAR), (floor - top).max(LEAST_BAR));
        let area = Area::around((left.midpoint(right), floor - height / 2.0), width, height);
        Shape::Polygon { corners: area.corners(), colour }
    };
    corners.into_iter().map(shape).collect()
}

pub(super) fn line(points: Vec<Point>, width: f64, dashed: bool, colour: Rgb) -> Vec<Shape> {
    let pieces = if dashed { dashes(&points) } else { vec![points] };
    pieces.into_iter().map(|points| Shape::Line { points, width, colour }).collect()
}

fn dashes(points: &[Point]) -> Vec<Vec<Point>> {
    let Some((&start, rest)) = points.split_first() else { return Vec::new() };
    // Dashes and gaps by turns.
    let (mut pieces, mut piece) = (Vec::new(), vec![start]);
    let (mut from, mut left) = (start, DASH);
    for &to in rest {
        let mut distance = (to.0 - from.0).hypot(to.1 - from.1);
        while distance > left {
            let share = left / distance;
            from = (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1));
            piece.push(from);
            pieces.push(std::mem::replace(&mut piece, vec![from]));
            distance -= left;
            left = if pieces.len() % 2 == 0 { DASH } else { DASH_GAP };
        }
        piece.push(to);
        (from, left) = (to, left - distance);
    }
    pieces.push(piece);
    pieces.into_iter().step_by(2).collect()
}

/// How many points lie in each bin of `area`, and the scale of the colours.
pub(super) fn density(
    points: impl Iterator<Item = Point>,
    area: Area,
    palette: Palette,
    raster_side: usize,
) -> (Raster, Scale) {
    let bins = |length: f64| ((length / BIN) as usize).clamp(1, raster_side);
    let (columns, rows) = (bins(area.width), bins(area.height));
    let mut counts = vec![0u64; columns * rows];
    for (x, y) in points {
        let column = (((x - area.left) / area.width * columns as f64) as usize).min(columns - 1);
        let row = (((y - area.top) / area.height * rows as f64) as usize).min(rows - 1);
        counts[row * columns + column] += 1;
    }
    let most = counts.iter().copied().fold(2, u64::max);
    let scale = Scale::new(1.0, most as f64, true, true);
    let colour = |count| if count == 0 { WHITE } else { palette.ramp(scale.share(count as f64)) };
    let repeat = (raster_side / columns.max(rows)).max(1);
    let raster = Raster { columns, pixels: counts.into_iter().map(colour).collect() };
    (raster.enlarged(repeat, repeat), scale)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_simplified_line_keeps_a_lone_spike() {
        let height = |index| if index == 54_321 { -7.0 } else { f64::from(index % 3) };
        let kept = simplified((0..100_000).map(|index| (f64::from(index) / 1e4, height(index))));
        assert!(kept.len() <= 164, "{}", kept.len());
        assert!(kept.contains(&(5.4321, -7.0)));
        assert_eq!((kept[0].0, kept[kept.len() - 1].0), (0.0, 9.9999));
    }
}
