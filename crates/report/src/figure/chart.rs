//! Series of points on two axes.

use super::axes::{self, SideName};
use super::canvas::{Area, Canvas, MARGIN, MOST_SHAPES, Point, Shape};
use super::ink::{Ink, Rgb};
use super::legend::{self, Entry, Symbol};
use super::marks::{self, Marker};
use super::scale::{Scale, Span};
use super::{FigureError, error};
use crate::counted;

/// The white space between the data and the frame, as a share of the axis.
const PADDING: f64 = 0.04;
const LINE_WIDTH: f64 = 1.0;
/// Beyond these sizes, differences and ticks would leave the range of `f64`.
const SIZES: std::ops::RangeInclusive<f64> = 1e-280..=1e280;

/// One axis of a [`Chart`]. Its range follows from the data.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Axis {
    name: String,
    whole: bool,
    logarithmic: bool,
}

impl Axis {
    /// An axis of whole numbers, whose ticks are whole too.
    pub fn whole(name: impl Into<String>) -> Self {
        Self { name: name.into(), whole: true, logarithmic: false }
    }

    /// An axis of real numbers.
    pub fn real(name: impl Into<String>) -> Self {
        Self { whole: false, ..Self::whole(name) }
    }

    /// Makes the axis logarithmic, or not. The figure says how many points that leaves out.
    #[must_use]
    pub fn logarithmic(self, logarithmic: bool) -> Self {
        Self { logarithmic, ..self }
    }

    fn shows(&self, value: f64) -> bool {
        value > 0.0 || !self.logarithmic
    }
}

/// How the points of a [`Series`] are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
    mark: Mark,
    points: Vec<(f64, f64)>,
    /// How many of the points each polygon takes.
    corners: Vec<usize>,
    label: String,
    ink: Ink,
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

    fn is_density(&self) -> bool {
        self.mark == Mark::Cloud && self.points.len() > MOST_SHAPES
    }

    fn is_line(&self) -> bool {
        matches!(self.mark, Mark::Line | Mark::Dashes | Mark::Rule)
    }
}

/// Series on two axes. Later series lie over earlier ones.
#[derive(Clone, Debug)]
pub struct Chart {
    x: Axis,
    y: Axis,
    series: Vec<Series>,
}

/// What the charts of one figure have in common, so that their frames line up.
pub(super) struct Shared {
    left: f64,
    height: f64,
    /// The scale of the horizontal axis, if every chart has the same axis.
    x: Option<Scale>,
}

impl Shared {
    pub(super) fn among(charts: &[&Chart], canvas: &Canvas) -> Result<Self, FigureError> {
        let height = (canvas.width * if charts.len() > 1 { 0.38 } else { 0.56 }).max(90.0);
        let (mut left, mut scales) = (MARGIN, Vec::new());
        for chart in charts {
            let (x, y) = chart.scales()?;
            let ticks = y.ticks(Span::Up(height));
            scales.push(x);
            left = left.max(SideName::new(&chart.y.name, height).indent(&ticks));
        }
        let alike = charts.windows(2).all(|pair| pair[0].x == pair[1].x);
        Ok(Self { left, height, x: scales.into_iter().reduce(Scale::joined).filter(|_| alike) })
    }
}

impl Chart {
    /// A chart without series.
    pub fn new(x: Axis, y: Axis) -> Self {
        Self { x, y, series: Vec::new() }
    }

    /// Adds a series.
    #[must_use]
    pub fn with(mut self, series: Series) -> Self {
        self.series.push(series);
        self
    }

    /// The points that the axes must hold.
    fn data(&self) -> impl Iterator<Item = &Point> {
        self.series.iter().filter(|series| series.mark != Mark::Rule).flat_map(|s| &s.points)
    }

    fn shown<'a>(&'a self, series: &'a Series) -> impl Iterator<Item = Point> + 'a {
        series.points.iter().copied().filter(|&(x, y)| self.x.shows(x) && self.y.shows(y))
    }

    fn scales(&self) -> Result<(Scale, Scale), FigureError> {
        let (mut least, mut most) = ((f64::MAX, f64::MAX), (f64::MIN, f64::MIN));
        for &(x, y) in self.data() {
            if let Some(odd) = [x, y].iter().find(|v| **v != 0.0 && !SIZES.contains(&v.abs())) {
                let cause = format!("{odd:e} cannot be drawn: sizes go from 1e-280 to 1e280");
                return Err(FigureError::Data(cause));
            }
            if self.x.shows(x) && self.y.shows(y) {
                (least, most) = ((least.0.min(x), least.1.min(y)), (most.0.max(x), most.1.max(y)));
            }
        }
        if least.0 > most.0 {
            return Err(error::nothing_to_draw(self.data().next().is_some()));
        }
        let mut below = PADDING;
        if self.series.iter().any(|series| series.mark == Mark::Bars) {
            (least.1, below) = (if self.y.logarithmic { least.1 / 2.0 } else { 0.0 }, 0.0);
        }
        Ok((
            Scale::new(least.0, most.0, self.x.logarithmic, self.x.whole).padded(PADDING, PADDING),
            Scale::new(least.1, most.1, self.y.logarithmic, self.y.whole).padded(below, PADDING),
        ))
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, shared: &Shared) -> Result<(), FigureError> {
        let (x, y) = self.scales()?;
        let (left, height, x) = (shared.left, shared.height, shared.x.unwrap_or(x));
        let width = axes::longest_across(canvas, left, |span| x.ticks(span));
        if width < 40.0 {
            return Err(FigureError::TooNarrow);
        }
        legend::draw(canvas, &self.entries(canvas));
        SideName::new(&self.y.name, height).draw(canvas, MARGIN, height);
        let area = Area { left, top: canvas.bottom, width, height };

        let mut densities = Vec::new();
        let (mut filled, mut lines) = (Vec::new(), Vec::new());
        for (index, series) in self.series.iter().enumerate() {
            let points =
                self.shown(series).map(|point| area.at(x.share(point.0), y.share(point.1)));
            let colour = canvas.palette.colour(series.ink);
            if series.is_density() && densities.is_empty() {
                let (raster, scale) =
                    marks::density(points, area, canvas.palette, canvas.raster_side);
                canvas.rasters.push((area, raster));
                densities.push(scale);
            } else if series.mark == Mark::Rule {
                let rules = series.points.iter().map(|point| x.share(point.0));
                for share in rules.filter(|share| (0.0..=1.0).contains(share)) {
                    let ends = vec![area.at(share, 0.0), area.at(share, 1.0)];
                    lines.extend(marks::line(ends, LINE_WIDTH, true, colour));
                }
            } else if series.is_line() {
                let dashed = series.mark == Mark::Dashes;
                // Dashes lie over the data that they describe, and a line under its markers.
                let layer = if dashed { &mut lines } else { &mut filled };
                layer.extend(marks::line(marks::simplified(points), LINE_WIDTH, dashed, colour));
            } else if series.mark == Mark::Polygons {
                let mut points = points;
                filled.extend(series.corners.iter().map(|&count| Shape::Polygon {
                    corners: points.by_ref().take(count).collect(),
                    colour,
                }));
            } else if series.mark == Mark::Bars {
                let place = |point: Point| area.at(x.share(point.0), y.share(point.1));
                filled.extend(self.bars(series, place, area.bottom(), colour));
            } else {
                let radius = (9.0 / (series.points.len() as f64).powf(0.3)).clamp(0.7, 2.2);
                let marker = self.marker(index);
                let points = marks::distinct(points).into_iter();
                filled.extend(points.map(|point| marker.at(point, radius, colour)));
            }
        }
        if !densities.is_empty() && filled.len() > MOST_SHAPES {
            return Err(FigureError::TooLarge("a chart has room for one dense series".into()));
        }
        canvas.data(area, filled)?;
        canvas.shapes.extend(lines);
        canvas.frame(area);
        axes::draw_left(canvas, area, &y.ticks(Span::Up(height)));
        axes::draw_below(canvas, area, &x.ticks(Span::Across(width)), &self.x.name);
        for scale in densities {
            legend::draw_colour_bar(canvas, &scale, "points in a bin");
        }
        canvas.notes.extend(self.left_out());
        Ok(())
    }

    fn bars(
        &self,
        series: &Series,
        place: impl Fn(Point) -> Point,
        floor: f64,
        colour: Rgb,
    ) -> Vec<Shape> {
        let bars = series.points.chunks_exact(2);
        let shown = bars.filter(|bar| bar[0].1 > 0.0 && self.x.shows(bar[0].0));
        marks::bars(shown.map(|bar| (place(bar[0]), place(bar[1]))), floor, colour)
    }

    fn marker(&self, index: usize) -> Marker {
        Marker::nth(self.series[..index].iter().filter(|series| !series.is_line()).count())
    }

    fn entries(&self, canvas: &Canvas) -> Vec<Entry> {
        let entry = |(index, series): (usize, &Series)| Entry {
            label: if series.is_density() { String::new() } else { series.label.clone() },
            colour: canvas.palette.colour(series.ink),
            symbol: match series.mark {
                Mark::Bars | Mark::Polygons => Symbol::Swatch,
                Mark::Points | Mark::Cloud => Symbol::Marker(self.marker(index)),
                mark => Symbol::Line { width: LINE_WIDTH, dashed: mark != Mark::Line },
            },
        };
        self.series.iter().enumerate().map(entry).collect()
    }

    /// The note on what the logarithmic axes cannot show. A fit or an empty bar is no datum.
    fn left_out(&self) -> Option<String> {
        let hidden = |series: &Series| match series.mark {
            Mark::Dashes | Mark::Rule => 0,
            Mark::Bars => {
                let lost = |bar: &&[Point]| bar[0].1 > 0.0 && !self.x.shows(bar[0].0);
                series.points.chunks_exact(2).filter(lost).count()
            }
            _ => series.points.len() - self.shown(series).count(),
        };
        let count: usize = self.series.iter().map(hidden).sum();
        let (points, verb) = (counted(count, "point"), if count == 1 { "is" } else { "are" });
        let hides_x = self.data().any(|point| !self.x.shows(point.0));
        let hides_y = self.data().any(|point| !self.y.shows(point.1));
        let axes = [(hides_x, self.x.name.as_str()), (hides_y, self.y.name.as_str())];
        let names: Vec<_> = axes.iter().filter(|axis| axis.0).map(|axis| axis.1).collect();
        (count > 0).then(|| {
            format!("{points} at or below 0 {verb} left out (log scale of {}).", names.join(", "))
        })
    }
}
