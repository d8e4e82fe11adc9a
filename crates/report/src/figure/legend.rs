//! Legends and colour bars. They take rows of their own, and so never cover data.

use super::canvas::{Align, Canvas, MARGIN, SMALL_SIZE};
use super::font::LEADING;
use super::ink::{BLACK, Palette, Rgb};
use super::marks::Marker;
use super::plane::Plane;
use super::raster::Raster;
use super::scale::{Scale, Span};
use super::shape::{Area, Point, Shape};
use super::words::Words;
use super::{FigureError, axes};

const ROW: f64 = SMALL_SIZE * LEADING + 2.0;
const BETWEEN_ENTRIES: f64 = 10.0;
const AFTER_SYMBOL: f64 = 3.0;

#[derive(Clone, Copy, Debug)]
pub(super) enum Symbol {
    Swatch,
    Line { width: f64, dashed: bool },
    Marker(Marker),
    Vertex { radius: f64 },
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) label: String,
    pub(super) symbol: Symbol,
    pub(super) colour: Rgb,
}

impl Symbol {
    fn width(self) -> f64 {
        match self {
            Self::Line { .. } => 15.0,
            Self::Vertex { radius } => (2.0 * radius).max(7.0),
            Self::Swatch | Self::Marker(_) => 7.0,
        }
    }

    fn height(self) -> f64 {
        if let Self::Vertex { radius } = self { ROW.max(2.0 * radius + 2.0) } else { ROW }
    }

    fn draw(self, canvas: &mut Canvas, centre: Point, colour: Rgb) -> Result<(), FigureError> {
        let area = Area::around(centre, self.width(), 7.0);
        let plane = Plane { area, across: (-1.0, 1.0), up: (-1.0, 1.0) };
        canvas.shapes.extend(match self {
            Self::Swatch => vec![Shape::Polygon { corners: area.corners(), colour }],
            Self::Line { width, dashed } => {
                plane.line(vec![(-1.0, 0.0), (1.0, 0.0)], width, dashed, colour)?
            }
            Self::Marker(marker) => {
                plane.markers([(0.0, 0.0)].into_iter(), (marker, 2.2), colour)?
            }
            Self::Vertex { radius } => outlined(centre, radius, colour).into(),
        });
        if matches!(self, Self::Swatch) {
            canvas.frame(area);
        }
        Ok(())
    }
}

/// A disc with a black rim inside `radius`.
pub(super) fn outlined(centre: Point, radius: f64, colour: Rgb) -> [Shape; 2] {
    let inner = radius - (radius / 5.0).min(0.5);
    [Shape::Disc { centre, radius, colour: BLACK }, Shape::Disc { centre, radius: inner, colour }]
}

/// Sets the entries that have a label in centred rows at the bottom of the canvas.
pub(super) fn draw(canvas: &mut Canvas, entries: &[Entry]) -> Result<(), FigureError> {
    let measured = entries.iter().filter(|entry| !entry.label.is_empty()).map(|entry| {
        let indent = entry.symbol.width() + AFTER_SYMBOL;
        let lines = Words::with_variables(&entry.label).wrap(SMALL_SIZE, canvas.room() - indent);
        let widths = lines.iter().map(|line| line.width(SMALL_SIZE));
        let width = indent + widths.fold(0.0, f64::max);
        (entry, lines, width)
    });
    let measured: Vec<_> = measured.collect();
    // A dashed line is a fit, and stays in the row of the series before it.
    let is_fit = |entry: &Entry| matches!(entry.symbol, Symbol::Line { dashed: true, .. });
    let mut rows: Vec<(f64, Vec<_>)> = Vec::new();
    for group in measured.chunk_by(|_, next| is_fit(next.0)) {
        let together: f64 = group.iter().map(|entry| BETWEEN_ENTRIES + entry.2).sum();
        for (index, entry) in group.iter().cloned().enumerate() {
            let needed = if index == 0 { together } else { BETWEEN_ENTRIES + entry.2 };
            match rows.last_mut() {
                Some((filled, row)) if *filled + needed <= canvas.room() => {
                    *filled += BETWEEN_ENTRIES + entry.2;
                    row.push(entry);
                }
                _ => rows.push((entry.2, vec![entry])),
            }
        }
    }
    for (filled, row) in rows {
        let height = row.iter().map(|(entry, ..)| entry.symbol.height()).fold(0.0, f64::max);
        let (mut x, y) = ((canvas.width - filled) / 2.0, canvas.bottom + height / 2.0);
        for (entry, lines, width) in row {
            let symbol = entry.symbol.width();
            entry.symbol.draw(canvas, (x + symbol / 2.0, y), entry.colour)?;
            for (index, line) in lines.into_iter().enumerate() {
                let y = y + index as f64 * SMALL_SIZE * LEADING;
                canvas.text(line, (x + symbol + AFTER_SYMBOL, y), SMALL_SIZE, Align::Left);
                canvas.bottom = canvas.bottom.max(y + height / 2.0);
            }
            x += width + BETWEEN_ENTRIES;
        }
    }
    Ok(())
}

/// A horizontal bar of the palette's ramp along `scale`, at the bottom of the canvas.
pub(super) fn draw_colour_bar(
    canvas: &mut Canvas,
    palette: Palette,
    scale: &Scale,
    name: &str,
) -> Result<(), FigureError> {
    let width = (canvas.room() * 0.7).min(220.0);
    let area = Area {
        left: (canvas.width - width) / 2.0,
        top: canvas.bottom + MARGIN,
        width,
        height: 6.0,
    };
    let pixels = (0..=255).map(|level| palette.ramp(f64::from(level) / 255.0)).collect();
    canvas.rasters.push((area, Raster { columns: 256, pixels }.enlarged(1, 8)));
    canvas.frame(area);
    axes::draw_below(canvas, area, &scale.ticks(Span::Across(width)), &Words::with_variables(name))
}
