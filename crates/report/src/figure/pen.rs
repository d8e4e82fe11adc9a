//! A back end for plotters that records what it draws. A canvas learns its height last, and LaTeX
//! wants the text apart from the drawing, so plotters cannot write the file straight away.

use std::cell::RefCell;
use std::convert::Infallible;
use std::rc::Rc;

use plotters::coord::Shift;
use plotters::prelude::{Color, DrawingArea, DrawingAreaErrorKind, RGBColor, ShapeStyle};
use plotters_backend::text_anchor::HPos;
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
};

use super::FigureError;
use super::error::encoding;
use super::ink::Rgb;
use super::shape::{Area, Point, Shape, UNITS_PER_POINT};

pub(super) type Drawn = Result<(), DrawingAreaErrorKind<Infallible>>;
type Stroke = Result<(), DrawingErrorKind<Infallible>>;

#[derive(Default)]
pub(super) struct Pen {
    pub(super) shapes: Vec<Shape>,
    /// Each text with its anchor, and whether it is centred there.
    pub(super) labels: Vec<(String, Point, bool)>,
}

/// Lets plotters draw in `area`.
pub(super) fn record(
    area: Area,
    draw: impl FnOnce(&DrawingArea<Pen, Shift>) -> Drawn,
) -> Result<Pen, FigureError> {
    let pen = Rc::new(RefCell::new(Pen::default()));
    let (corner, size) = (in_units((area.left, area.top)), in_units((area.width, area.height)));
    draw(&DrawingArea::from(&pen).shrink(corner, size)).map_err(encoding)?;
    Ok(pen.take())
}

pub(super) fn units(points: f64) -> i32 {
    (points * UNITS_PER_POINT).round() as i32
}

pub(super) fn in_units((x, y): Point) -> BackendCoord {
    (units(x), units(y))
}

pub(super) fn filled([red, green, blue]: Rgb) -> ShapeStyle {
    RGBColor(red, green, blue).filled()
}

pub(super) fn stroked(colour: Rgb, width: f64) -> ShapeStyle {
    filled(colour).stroke_width(units(width).max(1) as u32)
}

fn in_points((x, y): BackendCoord) -> Point {
    (f64::from(x) / UNITS_PER_POINT, f64::from(y) / UNITS_PER_POINT)
}

impl DrawingBackend for Pen {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        (1 << 30, 1 << 30)
    }

    fn ensure_prepared(&mut self) -> Stroke {
        Ok(())
    }

    fn present(&mut self) -> Stroke {
        Ok(())
    }

    fn draw_pixel(&mut self, point: BackendCoord, colour: BackendColor) -> Stroke {
        self.draw_circle(point, 1, &colour, true)
    }

    fn draw_line<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
    ) -> Stroke {
        self.draw_path([from, to], style)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Stroke {
        self.shapes.push(Shape::Line {
            points: path.into_iter().map(in_points).collect(),
            width: f64::from(style.stroke_width()) / UNITS_PER_POINT,
            colour: style.color().rgb.into(),
        });
        Ok(())
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        centre: BackendCoord,
        radius: u32,
        style: &S,
        _fill: bool,
    ) -> Stroke {
        self.shapes.push(Shape::Disc {
            centre: in_points(centre),
            radius: f64::from(radius) / UNITS_PER_POINT,
            colour: style.color().rgb.into(),
        });
        Ok(())
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        corners: I,
        style: &S,
    ) -> Stroke {
        let corners = corners.into_iter().map(in_points).collect();
        self.shapes.push(Shape::Polygon { corners, colour: style.color().rgb.into() });
        Ok(())
    }

    fn draw_text<S: BackendTextStyle>(
        &mut self,
        text: &str,
        style: &S,
        at: BackendCoord,
    ) -> Stroke {
        let is_centred = matches!(style.anchor().h_pos, HPos::Center);
        self.labels.push((text.into(), in_points(at), is_centred));
        Ok(())
    }
}
