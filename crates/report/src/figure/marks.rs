//! The shapes of markers, and ways to draw more points than a page can show.

use super::ink::{Palette, Rgb, WHITE};
use super::raster::Raster;
use super::scale::Scale;
use super::shape::{Area, Point, Shape};

/// Points closer than this cannot be told apart in print.
pub(super) const GRAIN: f64 = 0.25;
/// However low or thin a bar is, it must not look like none.
const LEAST_BAR: f64 = 0.6;
/// The side of a bin of a density.
const BIN: f64 = 1.25;

/// Series differ in shape as well as colour, so that they survive a photocopier.
#[derive(Clone, Copy, Debug)]
pub(super) struct Marker(pub(super) usize);

impl Marker {
    /// The corners around the centre. A disc has none.
    pub(super) fn corners(self, radius: f64) -> Vec<Point> {
        // How many corners, at which angle the first lies, and how far out the even and odd ones.
        let (count, first, reach): (usize, f64, _) = [
            (0, 0.0, [1.0; 2]),
            (4, 45.0, [1.25; 2]),
            (3, -90.0, [1.4; 2]),
            (4, 0.0, [1.25; 2]),
            (3, 90.0, [1.4; 2]),
            (10, -90.0, [1.5, 0.65]),
            (8, 45.0, [1.6, 0.55]),
            (8, 0.0, [1.6, 0.55]),
        ][self.0 % 8];
        let corner = |index: usize| {
            let (sine, cosine) =
                (first + 360.0 * index as f64 / count as f64).to_radians().sin_cos();
            (radius * reach[index % 2] * cosine, radius * reach[index % 2] * sine)
        };
        (0..count).map(corner).collect()
    }
}

/// A line that looks the same with fewer points: in each column as wide as `grain`, only the first,
/// the two extremes and the last are kept.
pub(super) fn simplified(points: impl Iterator<Item = Point>, grain: f64) -> Vec<Point> {
    let (mut kept, mut column) = (Vec::new(), Vec::<Point>::new());
    for point in points {
        if column.first().is_some_and(|first| (point.0 - first.0).abs() >= grain) {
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
        let kept =
            simplified((0..100_000).map(|index| (f64::from(index) / 1e4, height(index))), GRAIN);
        assert!(kept.len() <= 164, "{}", kept.len());
        assert!(kept.contains(&(5.4321, -7.0)));
        assert_eq!((kept[0].0, kept[kept.len() - 1].0), (0.0, 9.9999));
    }
}
