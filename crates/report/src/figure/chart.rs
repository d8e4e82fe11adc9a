//! Series of points on two axes.

use std::ops::RangeInclusive;

use super::axes::{self, SideName};
use super::canvas::{Canvas, MARGIN, MOST_SHAPES};
use super::ink::{Ink, Palette};
use super::legend::{self, Entry, Symbol};
use super::marks::{self, Marker};
use super::plane::Plane;
use super::scale::{Scale, Span};
use super::shape::{Area, Point, Shape};
use super::words::Words;
use super::{FigureError, Mark, Series, Side, error};
use crate::counted;

/// The white space between the data and the frame, as a share of the axis.
const PADDING: f64 = 0.04;
const LINE_WIDTH: f64 = 1.0;
/// Beyond these sizes, differences and ticks would leave the range of `f64`.
const SIZES: RangeInclusive<f64> = 1e-280..=1e280;
/// A bin with a single point must show, so a density leaves out this share of the lightest colours.
const TOO_LIGHT: f64 = 0.3;

/// One axis of a [`Chart`]. Its range follows from the data.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Axis {
    name: Words,
    whole: bool,
    logarithmic: bool,
}

impl Axis {
    /// An axis of whole numbers, whose ticks are whole too.
    pub fn whole(name: impl Into<String>) -> Self {
        Self { name: Words::with_variables(&name.into()), whole: true, logarithmic: false }
    }

    /// An axis of real numbers.
    pub fn real(name: impl Into<String>) -> Self {
        Self { whole: false, ..Self::whole(name) }
    }

    /// Makes the axis logarithmic, or not. Markers at a whole 0 then get a strip of their own, and
    /// the figure says how many other points are left out.
    #[must_use]
    pub fn logarithmic(self, logarithmic: bool) -> Self {
        Self { logarithmic, ..self }
    }
}

/// Series on two axes. Later series lie over earlier ones.
#[derive(Clone, Debug)]
pub struct Chart {
    axes: [Axis; 2],
    /// The numbers that each axis is restricted to. An infinite end follows the data.
    ranges: [RangeInclusive<f64>; 2],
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
            let [x, y] = chart.scales()?;
            let ticks = y.ticks(Span::Up(height));
            scales.push(x);
            left = left.max(SideName::new(&chart.axes[1].name, height).indent(&ticks));
        }
        let alike = charts.windows(2).all(|pair| pair[0].axes[0] == pair[1].axes[0])
            && scales.iter().all(|scale| scale.strip.is_none());
        Ok(Self { left, height, x: scales.into_iter().reduce(Scale::joined).filter(|_| alike) })
    }
}

impl Chart {
    /// A chart without series.
    pub fn new(x: Axis, y: Axis) -> Self {
        let whole_line = f64::NEG_INFINITY..=f64::INFINITY;
        Self { axes: [x, y], ranges: [whole_line.clone(), whole_line], series: Vec::new() }
    }

    /// Adds a series.
    #[must_use]
    pub fn with(mut self, series: Series) -> Self {
        self.series.push(series);
        self
    }

    pub(super) fn label(&mut self, side: Side, name: Words) {
        self.axes[side as usize].name = name;
    }

    pub(super) fn restrict(
        &mut self,
        side: Side,
        range: RangeInclusive<f64>,
    ) -> Result<(), FigureError> {
        let mut ends = [*range.start(), *range.end()].into_iter().filter(|end| end.is_finite());
        if self.axes[side as usize].logarithmic && ends.clone().any(|end| end <= 0.0) {
            return Err(FigureError::Data("the range of a log axis must lie above 0".into()));
        }
        ends.try_for_each(check_size)?;
        self.ranges[side as usize] = range;
        Ok(())
    }

    /// The series that the axes must hold.
    fn data(&self) -> impl Iterator<Item = &Series> {
        self.series.iter().filter(|series| series.mark != Mark::Rule)
    }

    /// Whether an axis has a place for `value`, if only beyond its range.
    fn has_place(&self, side: usize, series: &Series, value: f64) -> bool {
        let axis = &self.axes[side];
        value > 0.0 || !axis.logarithmic || (value == 0.0 && axis.whole && series.has_markers())
    }

    fn placed<'a>(&'a self, series: &'a Series) -> impl Iterator<Item = Point> + 'a {
        let points = series.points.iter().copied();
        points.filter(|&(x, y)| self.has_place(0, series, x) && self.has_place(1, series, y))
    }

    fn shown<'a>(&'a self, series: &'a Series) -> impl Iterator<Item = Point> + 'a {
        self.placed(series)
            .filter(|(x, y)| self.ranges[0].contains(x) && self.ranges[1].contains(y))
    }

    fn scales(&self) -> Result<[Scale; 2], FigureError> {
        let mut all = self.data().flat_map(|series| &series.points);
        all.try_for_each(|&(x, y)| check_size(x).and_then(|()| check_size(y)))?;
        Ok([self.scale(0)?, self.scale(1)?])
    }

    fn scale(&self, side: usize) -> Result<Scale, FigureError> {
        let (Axis { whole, logarithmic, .. }, range) = (&self.axes[side], &self.ranges[side]);
        let (mut least, mut most, mut has_zero) = (f64::MAX, f64::MIN, false);
        // A line, a bar or a polygon may show although none of its points does.
        for series in self.data() {
            let shown = |&(x, y): &Point| {
                let (across, up) = (self.ranges[0].contains(&x), self.ranges[1].contains(&y));
                if series.has_markers() { across && up } else { across || side == 0 }
            };
            for value in self.placed(series).filter(shown).map(|point| [point.0, point.1][side]) {
                if *logarithmic && value == 0.0 {
                    has_zero = true;
                } else {
                    (least, most) = (least.min(value), most.max(value));
                }
            }
        }
        let (mut below, mut above) = (PADDING, PADDING);
        if side == 1 && least <= most && self.series.iter().any(|series| series.mark == Mark::Bars)
        {
            (least, below) = (if *logarithmic { least / 2.0 } else { 0.0 }, 0.0);
        }
        if range.start().is_finite() {
            (least, below) = (*range.start(), 0.0);
        }
        if range.end().is_finite() {
            (most, above) = (*range.end(), 0.0);
        }
        if least > most {
            if self.ranges.iter().any(|range| range.start().is_finite() || range.end().is_finite())
            {
                return Err(error::nothing_in_range());
            }
            return Err(error::nothing_to_draw(
                self.data().any(|series| !series.points.is_empty()),
            ));
        }
        Ok(Scale::new(least, most, *logarithmic, *whole).padded(below, above).with_strip(has_zero))
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, shared: &Shared) -> Result<(), FigureError> {
        let [x, y] = self.scales()?;
        let (left, height, x) = (shared.left, shared.height, shared.x.unwrap_or(x));
        let width = axes::longest_across(canvas, left, |span| x.ticks(span));
        if width < 40.0 {
            return Err(FigureError::TooNarrow);
        }
        legend::draw(canvas, &self.entries(canvas))?;
        SideName::new(&self.axes[1].name, height).draw(canvas, MARGIN, height);
        let area = Area { left, top: canvas.bottom, width, height };
        let plane = Plane { area, across: x.ends, up: y.ends };
        let coordinates = |point: Point| (x.coordinate(point.0), y.coordinate(point.1));

        let (mut density, palette) = (None, Palette { lightest: TOO_LIGHT, ..canvas.palette });
        let (mut filled, mut dashes) = (Vec::new(), Vec::new());
        for (index, series) in self.series.iter().enumerate() {
            if series.is_density() && density.is_none() {
                let points = self.shown(series).map(|point| plane.place(coordinates(point)));
                let (raster, scale) = marks::density(points, area, palette, canvas.raster_side);
                canvas.rasters.push((area, raster));
                density = Some(scale);
                continue;
            }
            // Dashes lie over the data that they describe.
            let is_dashed = matches!(series.mark, Mark::Dashes | Mark::Rule);
            let layer = if is_dashed { &mut dashes } else { &mut filled };
            layer.extend(self.shapes(index, plane, &coordinates, canvas.palette)?);
        }
        if density.is_some() && filled.len() > MOST_SHAPES {
            return Err(FigureError::TooLarge("a chart has room for one dense series".into()));
        }
        canvas.data(area, filled)?;
        canvas.shapes.extend(dashes);
        let across = x.strip.map(|end| [(end, y.ends.0), (end, y.ends.1)]);
        for [from, to] in
            across.into_iter().chain(y.strip.map(|end| [(x.ends.0, end), (x.ends.1, end)]))
        {
            canvas.hairline(plane.place(from), plane.place(to), canvas.palette.colour(Ink::Grey));
        }
        canvas.frame(area);
        axes::draw_ticks(canvas, area, Side::Y, &y.ticks(Span::Up(height)))?;
        axes::draw_below(canvas, area, &x.ticks(Span::Across(width)), &self.axes[0].name)?;
        if let Some(scale) = density {
            legend::draw_colour_bar(canvas, palette, &scale, "points in a bin")?;
        }
        canvas.notes.extend(self.left_out().into_iter().chain(self.out_of_range()));
        Ok(())
    }

    fn shapes(
        &self,
        index: usize,
        plane: Plane,
        coordinates: &impl Fn(Point) -> Point,
        palette: Palette,
    ) -> Result<Vec<Shape>, FigureError> {
        let series = &self.series[index];
        let (mut points, colour) =
            (self.placed(series).map(coordinates), palette.colour(series.ink));
        match series.mark {
            Mark::Points | Mark::Cloud => {
                let count: usize =
                    self.data().filter(|s| s.has_markers()).map(|s| s.points.len()).sum();
                let marker = (self.marker(index), (9.0 / (count as f64).powf(0.3)).clamp(0.7, 2.2));
                plane.markers(self.shown(series).map(coordinates), marker, colour)
            }
            Mark::Line | Mark::Dashes => {
                plane.line(points.collect(), LINE_WIDTH, series.mark == Mark::Dashes, colour)
            }
            Mark::Rule => {
                let places = series.points.iter().map(|&point| coordinates(point).0);
                let rule = |x| {
                    plane.line(vec![(x, plane.up.0), (x, plane.up.1)], LINE_WIDTH, true, colour)
                };
                Ok(places
                    .filter(|x| x.is_finite())
                    .map(rule)
                    .collect::<Result<Vec<_>, _>>()?
                    .concat())
            }
            Mark::Polygons => {
                let polygon = |&count: &usize| points.by_ref().take(count).collect();
                plane.polygons(series.corners.iter().map(polygon), colour)
            }
            Mark::Bars => {
                let [across, up] = &self.ranges;
                let shown = series.points.chunks_exact(2).filter(|bar| {
                    let in_range = bar[1].0 > *across.start() && bar[0].0 < *across.end();
                    in_range
                        && bar[0].1 > up.start().max(0.0)
                        && self.has_place(0, series, bar[0].0)
                });
                let on_page = |corner: Point| plane.place(coordinates(corner));
                let corners = shown.map(|bar| (on_page(bar[0]), on_page(bar[1])));
                Ok(marks::bars(corners, plane.area.bottom(), colour))
            }
        }
    }

    fn marker(&self, index: usize) -> Marker {
        Marker(self.series[..index].iter().filter(|series| !series.is_line()).count())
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
                let lost = |bar: &&[Point]| bar[0].1 > 0.0 && !self.has_place(0, series, bar[0].0);
                series.points.chunks_exact(2).filter(lost).count()
            }
            _ => series.points.len() - self.placed(series).count(),
        };
        let count: usize = self.series.iter().map(hidden).sum();
        let (points, verb) = (counted(count, "point"), if count == 1 { "is" } else { "are" });
        let hides = |&side: &usize| {
            self.data().any(|series| {
                series.points.iter().any(|p| !self.has_place(side, series, [p.0, p.1][side]))
            })
        };
        let names: Vec<_> =
            (0..2).filter(hides).map(|side| self.axes[side].name.to_string()).collect();
        (count > 0).then(|| {
            format!("{points} at or below 0 {verb} left out (log scale of {}).", names.join(", "))
        })
    }

    /// The note on the data that the ranges cut off.
    fn out_of_range(&self) -> Option<String> {
        let cut = |series: &Series| self.placed(series).count() - self.shown(series).count();
        let count: usize = self.data().filter(|series| series.has_markers()).map(cut).sum();
        if count > 0 {
            let verb = if count == 1 { "lies" } else { "lie" };
            return Some(format!("{} {verb} beyond the axes.", counted(count, "point")));
        }
        let mut others = self.data().filter(|series| series.mark != Mark::Dashes);
        others.any(|series| cut(series) > 0).then(|| "The data go on beyond the axes.".into())
    }
}

fn check_size(value: f64) -> Result<(), FigureError> {
    if value == 0.0 || SIZES.contains(&value.abs()) {
        return Ok(());
    }
    Err(FigureError::Data(format!("{value:e} cannot be drawn: sizes go from 1e-280 to 1e280")))
}
