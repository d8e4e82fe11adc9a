//! Points that belong together, and how they are marked.

use super::canvas::MOST_SHAPES;
use super::ink::Ink;

/// How the points of a [`Series`] are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// A marker at each point.
    Points,
    /// Markers, or from 6001 points on the number of points in each small bin, with a colour bar.
    Cloud,
    /// A line through the points, in their order.
    Line,
    /// A dashed line, for a fit or a limit.
    Dashes,
    /// A dashed line from the bottom to the top through each point, for a mean.
    Rule,
    /// A bar for each two points in turn, which are its upper corners.
    Bars,
    /// Filled polygons, as [`Series::polygons`] makes them.
    Polygons,
}

/// Points that belong together.
#[derive(Clone, Debug)]
pub struct Series {
    pub(super) mark: Mark,
    pub(super) points: Vec<(f64, f64)>,
    /// How many of the points each polygon takes.
    pub(super) corners: Vec<usize>,
    pub(super) label: String,
    pub(super) ink: Ink,
}

impl Series {
    /// A blue series that is not in the legend.
    pub fn new(mark: Mark, points: Vec<(f64, f64)>) -> Self {
        Self { mark, points, corners: Vec::new(), label: String::new(), ink: Ink::Blue }
    }

    /// Bars, each given as `(left, right, height)`.
    pub fn bars(bars: impl IntoIterator<Item = (f64, f64, f64)>) -> Self {
        let corners = |(left, right, height)| [(left, height), (right, height)];
        Self::new(Mark::Bars, bars.into_iter().flat_map(corners).collect())
    }

    /// Filled polygons, each given by its corners in turn.
    pub fn polygons(polygons: impl IntoIterator<Item = Vec<(f64, f64)>>) -> Self {
        let mut series = Self::new(Mark::Polygons, Vec::new());
        for corners in polygons {
            series.corners.push(corners.len());
            series.points.extend(corners);
        }
        series
    }

    /// Names the series in the legend.
    #[must_use]
    pub fn labelled(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }

    /// Gives the series another colour.
    #[must_use]
    pub fn in_ink(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }

    pub(super) fn is_density(&self) -> bool {
        self.mark == Mark::Cloud && self.points.len() > MOST_SHAPES
    }

    pub(super) fn has_markers(&self) -> bool {
        matches!(self.mark, Mark::Points | Mark::Cloud)
    }

    pub(super) fn is_line(&self) -> bool {
        matches!(self.mark, Mark::Line | Mark::Dashes | Mark::Rule)
    }
}
