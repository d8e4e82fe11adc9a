//! Pixels for data that is too dense for shapes.

use std::collections::HashMap;

use resvg::tiny_skia::{self, FillRule, LineJoin, Paint, PathBuilder, Pixmap, Stroke, Transform};

use super::FigureError;
use super::error::encoding;
use super::ink::Rgb;
use super::shape::{Area, Shape};

/// Opaque pixels, row by row from the top.
#[derive(Clone, Debug)]
pub(super) struct Raster {
    pub(super) columns: usize,
    pub(super) pixels: Vec<Rgb>,
}

impl Raster {
    pub(super) fn rows(&self) -> usize {
        self.pixels.len() / self.columns
    }

    pub(super) fn of_pixmap(pixmap: &Pixmap) -> Self {
        let pixels = pixmap.pixels().iter().map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]);
        Self { columns: pixmap.width() as usize, pixels: pixels.collect() }
    }

    /// Paints the part of `shapes` inside `area`, with `side` pixels along its longer side.
    pub(super) fn of_shapes(
        shapes: &[Shape],
        area: Area,
        side: usize,
    ) -> Result<Self, FigureError> {
        let scale = side as f64 / area.width.max(area.height);
        let mut pixmap = white_pixmap(area.width * scale, area.height * scale)?;
        let place = Transform::from_translate(-area.left as f32, -area.top as f32).post_scale(
            pixmap.width() as f32 / area.width as f32,
            pixmap.height() as f32 / area.height as f32,
        );
        for shape in shapes {
            paint(&mut pixmap, shape, place);
        }
        Ok(Self::of_pixmap(&pixmap))
    }

    /// The same picture with each pixel repeated, so that viewers that smooth an enlarged image
    /// still show sharp cells.
    pub(super) fn enlarged(self, across: usize, down: usize) -> Self {
        let rows = self.pixels.chunks(self.columns).flat_map(|row| std::iter::repeat_n(row, down));
        let pixels = rows.flatten().flat_map(|&pixel| std::iter::repeat_n(pixel, across));
        Self { columns: self.columns * across, pixels: pixels.collect() }
    }

    /// A PNG file, which says how many pixels make an inch if `dpi` is given.
    pub(super) fn png(&self, dpi: Option<f64>) -> Result<Vec<u8>, FigureError> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.columns as u32, self.rows() as u32);
        encoder.set_pixel_dims(dpi.map(|dpi| {
            let per_metre = (dpi / 0.0254).round() as u32;
            png::PixelDimensions { xppu: per_metre, yppu: per_metre, unit: png::Unit::Meter }
        }));
        // Flat colours compress best as they are.
        encoder.set_filter(png::Filter::NoFilter);
        let data = if let Some((palette, indices)) = self.indexed() {
            encoder.set_color(png::ColorType::Indexed);
            encoder.set_palette(palette);
            indices
        } else {
            encoder.set_color(png::ColorType::Rgb);
            self.pixels.as_flattened().to_vec()
        };
        let mut writer = encoder.write_header().map_err(encoding)?;
        writer.write_image_data(&data).and_then(|()| writer.finish()).map_err(encoding)?;
        Ok(file)
    }

    /// A palette and a byte for each pixel, if there are at most 256 colours.
    fn indexed(&self) -> Option<(Vec<u8>, Vec<u8>)> {
        let (mut palette, mut known) = (Vec::new(), HashMap::new());
        let mut indices = Vec::with_capacity(self.pixels.len());
        for run in self.pixels.chunk_by(|a, b| a == b) {
            let fresh = known.len();
            let index = *known.entry(run[0]).or_insert_with(|| {
                palette.extend(run[0]);
                fresh
            });
            indices.resize(indices.len() + run.len(), u8::try_from(index).ok()?);
        }
        Some((palette, indices))
    }
}

pub(super) fn white_pixmap(width: f64, height: f64) -> Result<Pixmap, FigureError> {
    let mut pixmap = Pixmap::new(width.round().max(1.0) as u32, height.round().max(1.0) as u32)
        .ok_or_else(|| encoding("the picture is too large"))?;
    pixmap.fill(tiny_skia::Color::WHITE);
    Ok(pixmap)
}

fn paint(pixmap: &mut Pixmap, shape: &Shape, place: Transform) {
    let mut path = PathBuilder::new();
    let [red, green, blue] = match shape {
        Shape::Disc { centre, radius, colour } => {
            path.push_circle(centre.0 as f32, centre.1 as f32, *radius as f32);
            *colour
        }
        Shape::Line { points, colour, .. } | Shape::Polygon { corners: points, colour } => {
            for &(x, y) in points {
                let add = if path.is_empty() { PathBuilder::move_to } else { PathBuilder::line_to };
                add(&mut path, x as f32, y as f32);
            }
            *colour
        }
    };
    // A line of one point has no path, and shows as little in an SVG.
    let Some(path) = path.finish() else { return };
    let mut ink = Paint::default();
    ink.set_color_rgba8(red, green, blue, u8::MAX);
    if let Shape::Line { width, .. } = shape {
        let pen = Stroke { width: *width as f32, line_join: LineJoin::Round, ..Stroke::default() };
        pixmap.stroke_path(&path, &ink, &pen, place, None);
    } else {
        pixmap.fill_path(&path, &ink, FillRule::Winding, place, None);
    }
}
