//! Figures as SVG, PDF, PNG and LaTeX, the same bytes on every run and with no system font.
//!
//! A [`Figure`] is a column of panels. Legends stand outside the data, text is measured before
//! it is placed, and whatever a panel bins or leaves out is said in a note on the figure itself.
//!
//! ```
//! use sprague_report::figure::{Axis, Chart, Figure, ImageFormat, Mark, Series, Style};
//!
//! let squares = (0..=10).map(|n| (f64::from(n), f64::from(n * n))).collect();
//! let chart = Chart::new(Axis::whole("n"), Axis::real("square").logarithmic(true))
//!     .with(Series::new(Mark::Points, squares));
//! let svg = Figure::new("Squares").with(chart).render(ImageFormat::Svg, &Style::default())?;
//! assert!(String::from_utf8(svg)?.contains("1 point at or below 0 is left out"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod axes;
mod canvas;
mod chart;
mod convert;
mod error;
mod font;
mod ink;
mod key;
mod legend;
mod marks;
mod mosaic;
mod network;
mod pen;
mod picture;
mod plane;
mod raster;
mod routes;
mod scale;
mod series;
mod shape;
mod style;
mod svg;
mod words;

use std::ops::RangeInclusive;

pub use chart::{Axis, Chart};
pub use error::FigureError;
pub use font::{FONT_NOTICE, superscript};
pub use ink::{Ink, ramp};
pub use key::Key;
pub use mosaic::{Band, Mosaic};
pub use network::{Edge, Network, Vertex};
pub use series::{Mark, Series};
pub use style::{ImageFormat, Style, Width};

use canvas::{Canvas, MARGIN};
use words::Words;

/// Every figure is smaller than this many bytes.
const LARGEST_FILE: usize = 1_000_000;
/// The longest side of an embedded raster, in pixels. Each is tried until the file is small enough.
const RASTER_SIDES: [usize; 7] = [1400, 1024, 820, 683, 512, 342, 256];

/// One picture of a [`Figure`].
#[derive(Clone, Debug)]
pub enum Panel {
    /// Series on two axes.
    Chart(Chart),
    /// A grid of coloured cells.
    Mosaic(Mosaic),
    /// A graph whose vertices have places.
    Network(Network),
}

/// One of the two axes of a panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The horizontal one.
    X,
    /// The vertical one.
    Y,
}

/// A figure as files, with all that there is to say about it.
#[derive(Clone, Debug)]
pub struct Rendering {
    /// The image. For LaTeX, a PDF of everything but the text.
    pub image: Vec<u8>,
    /// For LaTeX, a `picture` that includes the image and sets the text.
    pub latex: Option<String>,
    /// The figure's own notes, and those on what was binned or left out.
    pub notes: Vec<String>,
}

/// A title, panels one below the other, and notes.
#[derive(Clone, Debug)]
pub struct Figure {
    title: Words,
    panels: Vec<Panel>,
    notes: Vec<String>,
}

impl Figure {
    /// A figure without panels. An empty title takes no room.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: Words::with_variables(&title.into()), panels: Vec::new(), notes: Vec::new() }
    }

    /// Adds a panel below the others.
    #[must_use]
    pub fn with(mut self, panel: impl Into<Panel>) -> Self {
        self.panels.push(panel.into());
        self
    }

    /// Adds a sentence at the foot.
    pub fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    /// The sentences that were added. Rendering may add its own, about binning and log axes.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Replaces the title.
    pub fn set_title(&mut self, title: impl Into<String>) {
        self.title = Words::with_variables(&title.into());
    }

    /// Replaces the title by one that a person typed, with LaTeX's mathematics between dollars.
    pub fn set_typed_title(&mut self, title: &str) {
        self.title = Words::typed(title);
    }

    /// Renames an axis, with mathematics as in a [typed title](Self::set_typed_title). Panels
    /// share their horizontal axis, and the vertical one is the first panel's.
    pub fn label(&mut self, side: Side, name: &str) -> Result<(), FigureError> {
        for panel in self.panels_along(side) {
            match panel {
                Panel::Chart(chart) => chart.label(side, Words::typed(name)),
                Panel::Mosaic(mosaic) => mosaic.label(side, Words::typed(name)),
                Panel::Network(_) => return Err(no_axes()),
            }
        }
        Ok(())
    }

    /// Shows only `range` of an axis. An infinite end follows the data.
    pub fn restrict(&mut self, side: Side, range: RangeInclusive<f64>) -> Result<(), FigureError> {
        if range.is_empty() {
            return Err(error::nothing_in_range());
        }
        self.panels_along(side).try_for_each(|panel| match panel {
            Panel::Chart(chart) => chart.restrict(side, range.clone()),
            Panel::Mosaic(mosaic) => mosaic.restrict(side, &range),
            Panel::Network(_) => Err(no_axes()),
        })
    }

    fn panels_along(&mut self, side: Side) -> impl Iterator<Item = &mut Panel> {
        self.panels.iter_mut().take(if side == Side::X { usize::MAX } else { 1 })
    }

    /// The whole file, which is under 1 MB: dense data is binned as coarsely as that takes.
    pub fn render(&self, format: ImageFormat, style: &Style) -> Result<Vec<u8>, FigureError> {
        Ok(self.render_with_notes(format, style)?.image)
    }

    /// As [`render`](Self::render), with the notes for a caption.
    pub fn render_with_notes(
        &self,
        format: ImageFormat,
        style: &Style,
    ) -> Result<Rendering, FigureError> {
        self.fit_in_a_file(format, style, None)
    }

    /// A figure whose text LaTeX sets. The image must be saved beside it, under the name `drawing`.
    pub fn render_for_latex(&self, drawing: &str, style: &Style) -> Result<Rendering, FigureError> {
        picture::check_name(drawing)?;
        self.fit_in_a_file(ImageFormat::Pdf, style, Some(drawing))
    }

    fn fit_in_a_file(
        &self,
        format: ImageFormat,
        style: &Style,
        drawing: Option<&str>,
    ) -> Result<Rendering, FigureError> {
        for raster_side in RASTER_SIDES {
            let mut canvas = self.draw(style, raster_side)?;
            let latex = drawing.map(|drawing| {
                let texts = std::mem::take(&mut canvas.texts);
                picture::write(&canvas, &texts, drawing)
            });
            let image = convert::encode(&canvas, format, raster_side)?;
            if image.len() < LARGEST_FILE {
                return Ok(Rendering { image, latex, notes: canvas.notes });
            }
        }
        Err(FigureError::TooLarge("the figure does not fit in 1 MB".into()))
    }

    fn draw(&self, style: &Style, raster_side: usize) -> Result<Canvas, FigureError> {
        let mut canvas = Canvas::new(style, raster_side);
        canvas.notes.clone_from(&self.notes);
        canvas.heading(&self.title);
        let charts: Vec<_> = self.panels.iter().filter_map(Panel::as_chart).collect();
        let shared = chart::Shared::among(&charts, &canvas)?;
        for panel in &self.panels {
            match panel {
                Panel::Chart(chart) => chart.draw(&mut canvas, &shared)?,
                Panel::Mosaic(mosaic) => mosaic.draw(&mut canvas)?,
                Panel::Network(network) => network.draw(&mut canvas)?,
            }
            canvas.bottom += MARGIN;
        }
        canvas.footnotes(!style.without_notes);
        canvas.check()?;
        Ok(canvas)
    }
}

fn no_axes() -> FigureError {
    FigureError::Data("the drawing of a graph has no axes".into())
}

impl Panel {
    fn as_chart(&self) -> Option<&Chart> {
        if let Self::Chart(chart) = self { Some(chart) } else { None }
    }
}

impl From<Chart> for Panel {
    fn from(chart: Chart) -> Self {
        Self::Chart(chart)
    }
}

impl From<Mosaic> for Panel {
    fn from(mosaic: Mosaic) -> Self {
        Self::Mosaic(mosaic)
    }
}

impl From<Network> for Panel {
    fn from(network: Network) -> Self {
        Self::Network(network)
    }
}
