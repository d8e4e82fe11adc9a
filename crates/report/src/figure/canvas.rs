//! A page that grows downwards, with the shapes and the text on it.

use super::font::{CAP_HEIGHT, LEADING};
use super::ink::{BLACK, Palette, Rgb, legible_on};
use super::raster::Raster;
use super::shape::{Area, Point, Shape, UNITS_PER_POINT};
use super::words::Words;
use super::{FigureError, Style};

/// The white space around the figure.
pub(super) const MARGIN: f64 = 4.0;
pub(super) const TITLE_SIZE: f64 = 9.0;
pub(super) const LABEL_SIZE: f64 = 8.0;
pub(super) const SMALL_SIZE: f64 = 7.0;
/// The width of frames and ticks.
pub(super) const HAIRLINE: f64 = 0.5;
/// Data with more shapes than this becomes a raster: a shape takes about 100 bytes of SVG.
pub(super) const MOST_SHAPES: usize = 6000;
/// About 1.8 m, which only text of absurd length reaches.
const TALLEST: f64 = 5000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Align {
    Left,
    Centre,
    Right,
    /// Centred, and reading upwards.
    Upright,
}

#[derive(Clone, Debug)]
pub(super) struct Text {
    pub(super) words: Words,
    /// Where the text is aligned, at half the height of its capitals.
    pub(super) at: Point,
    pub(super) size: f64,
    pub(super) align: Align,
    pub(super) colour: Rgb,
}

/// Rasters lie under shapes, and shapes under text.
#[derive(Debug)]
pub(super) struct Canvas {
    pub(super) width: f64,
    /// How far down the page is filled.
    pub(super) bottom: f64,
    pub(super) palette: Palette,
    /// The most pixels along a side of a raster.
    pub(super) raster_side: usize,
    pub(super) rasters: Vec<(Area, Raster)>,
    pub(super) shapes: Vec<Shape>,
    pub(super) texts: Vec<Text>,
    /// Sentences for the foot of the page.
    pub(super) notes: Vec<String>,
}

impl Canvas {
    pub(super) fn new(style: &Style, raster_side: usize) -> Self {
        Self {
            // Rounding up would make the figure too wide for its column.
            width: (style.width.points() * UNITS_PER_POINT + 1e-6).floor() / UNITS_PER_POINT,
            bottom: MARGIN,
            palette: Palette { greyscale: style.greyscale, lightest: 0.0 },
            raster_side,
            rasters: Vec::new(),
            shapes: Vec::new(),
            texts: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// The width between the margins.
    pub(super) fn room(&self) -> f64 {
        self.width - 2.0 * MARGIN
    }

    pub(super) fn text(&mut self, words: Words, at: Point, size: f64, align: Align) {
        self.texts.push(Text { words, at, size, align, colour: BLACK });
    }

    /// Writes a label from the data on a `background`.
    pub(super) fn inscribe(&mut self, label: &str, at: Point, size: f64, background: Rgb) {
        let (words, colour) = (Words::plain(label), legible_on(background));
        self.texts.push(Text { words, at, size, align: Align::Centre, colour });
    }

    /// Adds lines of text at the bottom, each as near to being aligned at `x` as the page allows.
    pub(super) fn paragraph(&mut self, words: &Words, x: f64, size: f64, align: Align) {
        for line in words.wrap(size, self.room()) {
            let width = line.width(size);
            let before = if align == Align::Centre { width / 2.0 } else { 0.0 };
            let left = (x - before).min(self.width - MARGIN - width).max(MARGIN);
            self.text(line, (left + before, self.bottom + size * CAP_HEIGHT * 0.8), size, align);
            self.bottom += size * LEADING;
        }
    }

    pub(super) fn heading(&mut self, title: &Words) {
        if !title.is_blank() {
            self.paragraph(title, self.width / 2.0, TITLE_SIZE, Align::Centre);
            self.bottom += MARGIN;
        }
    }

    /// Drops repeated notes, and sets the others if they are to be `shown`.
    pub(super) fn footnotes(&mut self, shown: bool) {
        for note in std::mem::take(&mut self.notes) {
            if !self.notes.contains(&note) {
                if shown {
                    self.paragraph(&Words::with_variables(&note), MARGIN, SMALL_SIZE, Align::Left);
                }
                self.notes.push(note);
            }
        }
        self.bottom += MARGIN / 2.0;
    }

    pub(super) fn hairline(&mut self, from: Point, to: Point, colour: Rgb) {
        self.shapes.push(Shape::Line { points: vec![from, to], width: HAIRLINE, colour });
    }

    pub(super) fn frame(&mut self, area: Area) {
        let mut points = area.corners();
        points.push(points[0]);
        self.shapes.push(Shape::Line { points, width: HAIRLINE, colour: BLACK });
    }

    /// Adds the shapes that show data inside `area`, as a raster if they are too many.
    pub(super) fn data(&mut self, area: Area, shapes: Vec<Shape>) -> Result<(), FigureError> {
        if shapes.len() <= MOST_SHAPES {
            self.shapes.extend(shapes);
        } else {
            self.rasters.push((area, Raster::of_shapes(&shapes, area, self.raster_side)?));
        }
        Ok(())
    }

    pub(super) fn check(&self) -> Result<(), FigureError> {
        if self.bottom > TALLEST {
            return Err(FigureError::TooLarge("the figure's text is too long for a page".into()));
        }
        Ok(())
    }
}
