//! Places and shapes on a page. Lengths are in points, and y runs down.

use super::ink::Rgb;

/// plotters places things on whole units, so a unit is far less than can be seen.
pub(super) const UNITS_PER_POINT: f64 = 20.0;

pub(super) type Point = (f64, f64);

#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    pub(super) left: f64,
    pub(super) top: f64,
    pub(super) width: f64,
    pub(super) height: f64,
}

impl Area {
    pub(super) fn around((x, y): Point, width: f64, height: f64) -> Self {
        Self { left: x - width / 2.0, top: y - height / 2.0, width, height }
    }

    pub(super) fn bottom(self) -> f64 {
        self.top + self.height
    }

    /// The point at these shares of the width and the height, from the lower left corner.
    pub(super) fn at(self, across: f64, up: f64) -> Point {
        (self.left + across * self.width, self.bottom() - up * self.height)
    }

    pub(super) fn holds(self, (x, y): Point) -> bool {
        (self.left..=self.left + self.width).contains(&x) && (self.top..=self.bottom()).contains(&y)
    }

    pub(super) fn corners(self) -> Vec<Point> {
        vec![self.at(0.0, 0.0), self.at(1.0, 0.0), self.at(1.0, 1.0), self.at(0.0, 1.0)]
    }
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    Line { points: Vec<Point>, width: f64, colour: Rgb },
    Polygon { corners: Vec<Point>, colour: Rgb },
    Disc { centre: Point, radius: f64, colour: Rgb },
}
