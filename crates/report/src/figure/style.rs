//! The choices that apply to every figure.

use std::path::Path;
use std::str::FromStr;

use super::FigureError;

const POINTS_PER_CM: f64 = 72.0 / 2.54;
/// An inch has 72.27 of TeX's `pt`, and 72 of the points of a PDF, which TeX calls `bp`.
const UNITS: [(&str, f64); 5] = [
    ("cm", POINTS_PER_CM),
    ("mm", POINTS_PER_CM / 10.0),
    ("in", 72.0),
    ("pt", 72.0 / 72.27),
    ("bp", 1.0),
];

/// The kinds of file that a figure can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageFormat {
    /// Vector graphics whose text stays text.
    Svg,
    /// One page of the figure's size, with the font embedded.
    Pdf,
    /// Pixels at 300 to the inch, or fewer where the file would pass 1 MB.
    Png,
}

impl ImageFormat {
    /// The format that a file's extension names, in either letter case.
    pub fn of(path: impl AsRef<Path>) -> Result<Self, FigureError> {
        let extension = path.as_ref().extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("svg") => Ok(Self::Svg),
            Some("pdf") => Ok(Self::Pdf),
            Some("png") => Ok(Self::Png),
            _ => Err(FigureError::Extension),
        }
    }
}

/// The width of a figure on paper, from 5 cm to 50 cm. It parses from `8.5cm`, `85mm`, `3.4in` or
/// `240pt` (in the points of TeX), and is 12 cm by default.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Width(f64);

impl Width {
    /// The width in points, of which an inch has 72.
    pub fn points(self) -> f64 {
        self.0
    }
}

impl Default for Width {
    fn default() -> Self {
        Self(12.0 * POINTS_PER_CM)
    }
}

impl FromStr for Width {
    type Err = FigureError;

    fn from_str(text: &str) -> Result<Self, FigureError> {
        let text = text.trim().to_lowercase();
        let in_points = |&(unit, points): &(&str, f64)| {
            Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? * points)
        };
        UNITS
            .iter()
            .find_map(in_points)
            .filter(|points| (4.999..=50.001).contains(&(points / POINTS_PER_CM)))
            .map(Self)
            .ok_or(FigureError::Width)
    }
}

/// How a figure is to be printed. Text keeps its point size at every width.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Style {
    /// The width of the whole figure. Its height follows.
    pub width: Width,
    /// Whether to use greys alone.
    pub greyscale: bool,
    /// Whether to leave the notes off the figure, for its caption to give them.
    pub without_notes: bool,
}
