//! Figures as SVG, PDF and PNG, the same bytes on every run and with no system font.
//!
//! A [`Figure`] is a column of panels. Legends stand outside the data, text is measured before
//! it is placed, and whatever a panel bins or leaves out is said in a note on the figure itself.
//!
//! ```
//! use sprague_report::figure::{Axis, Chart, Figure, ImageFormat, Mark, Series, Style};
//!
//! let squares = (0..=10).map(|n| (f64::from(n), f64::from(n * n))).collect();
//! let chart = Chart::new(Axis::whole("n"), Axis::whole("square").logarithmic(true))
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
mod legend;
mod marks;
mod mosaic;
mod network;
mod raster;
mod routes;
mod scale;
mod style;
mod svg;

pub use chart::{Axis, Chart, Mark, Series};
pub use error::FigureError;
pub use font::{FONT_NOTICE, superscript};
pub use ink::Ink;
pub use mosaic::{Band, Key, Mosaic};
pub use network::{Edge, Network, Vertex};
pub use style::{ImageFormat, Style, Width};

use canvas::{Canvas, MARGIN};

/// Every figure is smaller than this many bytes.
const LARGEST_FILE: usize = 1_000_000;
/// The longest side of an embedded raster, in pixels. Each is tried until the file is small enough.
const RASTER_SIDES: [usize; 7] = [1400, 1024, 820, 683, 512, 342, 256];

/// One picture of a [`Figure`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Panel {
    /// Series on two axes.
    Chart(Chart),
    /// A grid of coloured cells.
    Mosaic(Mosaic),
    /// A graph whose vertices have places.
    Network(Network),
}

/// A title, panels one below the other, and notes.
#[derive(Clone, Debug)]
pub struct Figure {
    title: String,
    panels: Vec<Panel>,
    notes: Vec<String>,
}

impl Figure {
    /// A figure without panels. An empty title takes no room.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), panels: Vec::new(), notes: Vec::new() }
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
        self.title = title.into();
    }

    /// The whole file, which is under 1 MB: dense data is binned as coarsely as that takes.
    pub fn render(&self, format: ImageFormat, style: &Style) -> Result<Vec<u8>, FigureError> {
        for raster_side in RASTER_SIDES {
            let canvas = self.draw(style, raster_side)?;
            let bytes = convert::encode(&canvas, format, raster_side)?;
            if bytes.len() < LARGEST_FILE {
                return Ok(bytes);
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
        canvas.footnotes();
        canvas.check()?;
        Ok(canvas)
    }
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
