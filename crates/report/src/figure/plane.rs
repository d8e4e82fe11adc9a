//! Series as plotters draws them, on its coordinate ranges.

use std::collections::HashSet;

use plotters::coord::types::RangedCoordf64;
use plotters::prelude::{
    Cartesian2d, ChartBuilder, ChartContext, Circle, DashedLineSeries, EmptyElement, LineSeries,
    Polygon,
};

use super::FigureError;
use super::ink::Rgb;
use super::marks::{self, GRAIN, Marker};
use super::pen::{self, Drawn, Pen, filled, in_units, stroked, units};
use super::shape::{Area, Point, Shape};

const DASH: f64 = 3.5;
const DASH_GAP: f64 = 2.25;

type Context<'a> = ChartContext<'a, Pen, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
type Shapes = Result<Vec<Shape>, FigureError>;

/// A part of the page, with the coordinates at its ends.
#[derive(Clone, Copy)]
pub(super) struct Plane {
    pub(super) area: Area,
    pub(super) across: (f64, f64),
    pub(super) up: (f64, f64),
}

impl Plane {
    fn draw(self, draw: impl FnOnce(&mut Context) -> Drawn) -> Shapes {
        let (across, up) = (self.across.0..self.across.1, self.up.0..self.up.1);
        let pen = pen::record(self.area, |page| {
            draw(&mut ChartBuilder::on(page).build_cartesian_2d(across, up)?)
        });
        Ok(pen?.shapes)
    }

    /// Where a point lies on the page. One beyond the plane lies on its edge.
    pub(super) fn place(self, (x, y): Point) -> Point {
        let share = |at: f64, (low, high): (f64, f64)| ((at - low) / (high - low)).clamp(0.0, 1.0);
        self.area.at(share(x, self.across), share(y, self.up))
    }

    /// A marker for each group of points that would print as one.
    pub(super) fn markers(
        self,
        points: impl Iterator<Item = Point>,
        (marker, radius): (Marker, f64),
        colour: Rgb,
    ) -> Shapes {
        let mut seen = HashSet::new();
        let distinct = points.filter(|&point| {
            let (x, y) = self.place(point);
            seen.insert(((x / GRAIN) as i32, (y / GRAIN) as i32))
        });
        let corners: Vec<_> = marker.corners(radius).into_iter().map(in_units).collect();
        let polygon =
            |point| EmptyElement::at(point) + Polygon::new(corners.clone(), filled(colour));
        let disc = |point| Circle::new(point, units(radius), filled(colour));
        self.draw(|chart| {
            if corners.is_empty() {
                chart.draw_series(distinct.map(disc)).map(drop)
            } else {
                chart.draw_series(distinct.map(polygon)).map(drop)
            }
        })
    }

    pub(super) fn line(self, points: Vec<Point>, width: f64, dashed: bool, colour: Rgb) -> Shapes {
        let grain = GRAIN / self.area.width * (self.across.1 - self.across.0);
        let style = stroked(colour, width);
        self.draw(|chart| {
            for piece in self.clipped(points, false) {
                let piece = marks::simplified(piece.into_iter(), grain);
                if dashed {
                    chart.draw_series(DashedLineSeries::new(
                        piece,
                        units(DASH),
                        units(DASH_GAP),
                        style,
                    ))?;
                } else {
                    chart.draw_series(LineSeries::new(piece, style))?;
                }
            }
            Ok(())
        })
    }

    pub(super) fn polygons(
        self,
        polygons: impl Iterator<Item = Vec<Point>>,
        colour: Rgb,
    ) -> Shapes {
        let visible = polygons.flat_map(|corners| self.clipped(corners, true));
        let polygons = visible.map(|corners| Polygon::new(corners, filled(colour)));
        self.draw(|chart| chart.draw_series(polygons).map(drop))
    }

    /// The parts of a line, or of a `closed` polygon, that lie in the plane. plotters would move
    /// each point outside to the nearest edge, which changes slopes.
    fn clipped(self, points: Vec<Point>, closed: bool) -> Vec<Vec<Point>> {
        let Self { across, up, .. } = self;
        let depths: [&dyn Fn(Point) -> f64; 4] =
            [&|p| p.0 - across.0, &|p| across.1 - p.0, &|p| p.1 - up.0, &|p| up.1 - p.1];
        let mut pieces = vec![points];
        for depth in depths {
            let cut = |mut piece: Vec<Point>| {
                if !closed || piece.iter().all(|&point| depth(point) >= 0.0) {
                    return inside(&piece, depth);
                }
                piece.extend(piece.first().copied());
                vec![inside(&piece, depth).concat()]
            };
            pieces = pieces.into_iter().flat_map(cut).filter(|piece| !piece.is_empty()).collect();
        }
        pieces
    }
}

/// The pieces of a line on which `depth`, a linear function, is not negative.
fn inside(points: &[Point], depth: &dyn Fn(Point) -> f64) -> Vec<Vec<Point>> {
    let (mut pieces, mut piece) = (Vec::new(), Vec::new());
    for (index, &to) in points.iter().enumerate() {
        let from = points[index.saturating_sub(1)];
        let (before, after) = (depth(from), depth(to));
        if (before < 0.0) != (after < 0.0) {
            let share = before / (before - after);
            piece.push((from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1)));
        }
        if after >= 0.0 {
            piece.push(to);
        } else if !piece.is_empty() {
            pieces.push(std::mem::take(&mut piece));
        }
    }
    pieces.push(piece);
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clipped_line_keeps_its_slope() {
        let area = Area::around((0.0, 0.0), 10.0, 10.0);
        let plane = Plane { area, across: (0.0, 8.0), up: (0.0, 2.0) };
        let peak = vec![(0.0, 0.0), (4.0, 4.0), (8.0, 0.0)];
        let flanks = [[(0.0, 0.0), (2.0, 2.0)], [(6.0, 2.0), (8.0, 0.0)]];
        assert_eq!(plane.clipped(peak.clone(), false), flanks);
        assert_eq!(plane.clipped(peak, true)[0][..4], flanks.concat());
    }
}
