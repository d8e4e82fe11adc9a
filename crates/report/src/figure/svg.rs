//! A canvas as SVG, through plotters.

use std::fmt::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use plotters::prelude::{DrawingBackend, FontTransform, IntoFont, SVGBackend, TextStyle};
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::FigureError;
use super::canvas::{Align, Canvas, Text};
use super::error::encoding;
use super::font::{CAP_HEIGHT, FAMILY};
use super::pen::{filled, in_units, stroked, units};
use super::shape::{Shape, UNITS_PER_POINT};

/// plotters sets a text in one face. These stand around italics until it has escaped the text.
const ITALICS: [char; 2] = ['\u{1}', '\u{2}'];
/// plotters divides font sizes by this.
const FONT_DIVISOR: f64 = 1.24;
/// plotters puts the baseline this many ems below a text's top.
const ASCENT: f64 = 0.76;

pub(super) fn write(canvas: &Canvas) -> Result<String, FigureError> {
    let (width, height) = in_units((canvas.width, canvas.bottom));
    let mut drawn = String::new();
    {
        let mut backend = SVGBackend::with_string(&mut drawn, (width as u32, height as u32));
        for shape in &canvas.shapes {
            draw_shape(&mut backend, shape)?;
        }
        for text in &canvas.texts {
            draw_text(&mut backend, text)?;
        }
        backend.present().map_err(encoding)?;
    }
    // plotters knows neither a size on paper nor a raster that is scaled, so the opening is ours.
    let on_paper = |units: i32| f64::from(units) / UNITS_PER_POINT;
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         width=\"{}pt\" height=\"{}pt\" viewBox=\"0 0 {width} {height}\" \
         stroke-linejoin=\"round\">\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#FFFFFF\"/>\n",
        on_paper(width),
        on_paper(height),
    );
    for (area, raster) in &canvas.rasters {
        let ((x, y), (width, height)) =
            (in_units((area.left, area.top)), in_units((area.width, area.height)));
        writeln!(
            svg,
            "<image x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" \
             preserveAspectRatio=\"none\" image-rendering=\"optimizeSpeed\" \
             xlink:href=\"data:image/png;base64,{}\"/>",
            BASE64_STANDARD.encode(raster.png(None)?)
        )
        .map_err(encoding)?;
    }
    let drawn =
        drawn.replace(ITALICS[0], "<tspan font-style=\"italic\">").replace(ITALICS[1], "</tspan>");
    svg.extend(drawn.split_inclusive('\n').skip(1));
    Ok(svg)
}

fn draw_shape(backend: &mut SVGBackend, shape: &Shape) -> Result<(), FigureError> {
    match shape {
        Shape::Line { points, width, colour } => {
            backend.draw_path(points.iter().copied().map(in_units), &stroked(*colour, *width))
        }
        Shape::Polygon { corners, colour } => {
            backend.fill_polygon(corners.iter().copied().map(in_units), &filled(*colour))
        }
        Shape::Disc { centre, radius, colour } => {
            let radius = units(*radius).max(1) as u32;
            backend.draw_circle(in_units(*centre), radius, &filled(*colour), true)
        }
    }
    .map_err(encoding)
}

fn draw_text(backend: &mut SVGBackend, text: &Text) -> Result<(), FigureError> {
    let family = format!("{FAMILY}, Verdana, sans-serif");
    let font = (family.as_str(), f64::from(units(text.size)) * FONT_DIVISOR).into_font();
    let ((x, y), rise) = (text.at, text.size * (ASCENT - CAP_HEIGHT / 2.0));
    let (anchor, turn, top) = match text.align {
        Align::Left => (HPos::Left, FontTransform::None, (x, y - rise)),
        Align::Centre => (HPos::Center, FontTransform::None, (x, y - rise)),
        Align::Right => (HPos::Right, FontTransform::None, (x, y - rise)),
        Align::Upright => (HPos::Center, FontTransform::Rotate270, (x - rise, y)),
    };
    let colour = filled(text.colour).color;
    let style = TextStyle::from(font).color(&colour).transform(turn);
    let mut marked = String::new();
    for (letter, is_italic) in text.words.letters() {
        if is_italic {
            marked.extend([ITALICS[0], letter, ITALICS[1]]);
        } else {
            marked.push(letter);
        }
    }
    backend
        .draw_text(&marked, &style.pos(Pos::new(anchor, VPos::Top)), in_units(top))
        .map_err(encoding)
}
