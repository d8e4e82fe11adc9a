//! The proved cones of triples as polygons: the period map of all large triples at once.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use rayon::prelude::*;
use sprague_certificate::{AtlasTheorem, Certificate, Cone, ConeTheorem};
use sprague_core::{Convention, Measure, Progress, SubtractionSet, Uncounted};
use sprague_prover::Prover;
use sprague_report::figure::{Axis, Chart, Figure, Ink, Mark, Series, Side};
use sprague_report::{Cell, counted};

use super::Framing;
use super::colours::SUMS;
use super::rectangle::name_of;
use crate::plots::Plot;
use crate::request::{Error, Result};
use crate::theorems::{Theorem, percent};

/// The triples at which cones are sought in a rectangle have this largest move. It is a prime, so
/// that they lie on few of the cones' faces.
const LARGEST: u64 = 1_000_000_007;
/// The most random points that the search in a rectangle tries, and the most proofs that it makes.
const MOST_POINTS: usize = 200_000;
const MOST_PROOFS: usize = 10_000;
/// This many cones are sought side by side. It is fixed, so that the figure does not depend on the
/// threads.
const BATCH: usize = 32;

type Point = (f64, f64);

/// A cone with its corners in the plane of (a/c, b/c).
struct Polygon {
    cone: Cone,
    corners: Vec<Point>,
    /// The least and the greatest a/c, which rule out most points at once.
    across: RangeInclusive<f64>,
}

impl Polygon {
    fn of(cone: Cone) -> Result<Self> {
        let point = |[a, b, c]: [i64; 3]| (a as f64 / c as f64, b as f64 / c as f64);
        let corners: Vec<_> = cone.corners()?.into_iter().map(point).collect();
        let shares = || corners.iter().map(|corner| corner.0);
        let across = shares().fold(1.0, f64::min)..=shares().fold(0.0, f64::max);
        Ok(Self { cone, corners, across })
    }

    fn holds(&self, point: Point) -> bool {
        self.across.contains(&point.0) && holds(&self.corners, point)
    }
}

/// The cones that a search has proved.
struct Found {
    polygons: Vec<Polygon>,
    /// The share of the triples that they hold, in words.
    share: String,
    /// Whether that is as much as was asked for.
    is_enough: bool,
}

fn edges(corners: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// Positive if `point` lies to the left of the line through `from` and `to`.
fn side((from, to): (Point, Point), point: Point) -> f64 {
    (to.0 - from.0) * (point.1 - from.1) - (to.1 - from.1) * (point.0 - from.0)
}

fn holds(corners: &[Point], point: Point) -> bool {
    let sides = || edges(corners).map(|edge| side(edge, point));
    sides().all(|side| side >= 0.0) || sides().all(|side| side <= 0.0)
}

/// The area of the part of a convex polygon that lies in a `frame`, whose corners run anticlockwise.
fn area_within(corners: &[Point], frame: &[Point]) -> f64 {
    let mut corners = corners.to_vec();
    for line in edges(frame) {
        let mut kept = Vec::new();
        for (from, to) in edges(&corners) {
            let (before, after) = (side(line, from), side(line, to));
            kept.extend((before >= 0.0).then_some(from));
            if (before >= 0.0) != (after >= 0.0) {
                let share = before / (before - after);
                kept.push((from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1)));
            }
        }
        corners = kept;
    }
    edges(&corners).map(|edge| side(edge, corners[0])).sum::<f64>().abs() / 2.0
}

/// Proves the cones at random points of a rectangle, until they hold the share `cover` of its triples
/// or the search ends.
fn search(
    prover: &Prover,
    [across, up]: &[RangeInclusive<f64>; 2],
    cover: f64,
    progress: &dyn Progress,
) -> Result<Found> {
    let (left, right, bottom, top) = (*across.start(), *across.end(), *up.start(), *up.end());
    let frame = [(left, bottom), (right, bottom), (right, top), (left, top)];
    let triples = area_within(&[(0.0, 0.0), (1.0, 1.0), (0.0, 1.0)], &frame);
    if left >= right || bottom >= top || triples <= 0.0 {
        return Err(Error::new(
            "the rectangle holds no triple; it is given in a/c and b/c, with 0 < a/c < b/c < 1",
        ));
    }
    let mut random = fastrand::Rng::with_seed(0);
    let mut points = (0..MOST_POINTS)
        .map(|_| (left + random.f64() * (right - left), bottom + random.f64() * (top - bottom)));
    let (mut polygons, mut known, mut area) = (Vec::<Polygon>::new(), HashSet::new(), 0.0);
    progress.start(None, "cones");
    for _ in 0..MOST_PROOFS / BATCH {
        let is_open = |&point: &Point| {
            point.0 < point.1 && !polygons.iter().any(|polygon| polygon.holds(point))
        };
        let open: Vec<_> = points.by_ref().filter(is_open).take(BATCH).collect();
        if open.is_empty() || area >= cover * triples {
            break;
        }
        let prove = |&(x, y): &Point| {
            cone_at(prover, [x, y].map(|share| (share * LARGEST as f64) as u64), progress)
        };
        for cone in open.par_iter().map(prove).collect::<Result<Vec<_>>>()?.into_iter().flatten() {
            if known.insert(cone.inequalities.clone()) {
                let polygon = Polygon::of(cone)?;
                area += area_within(&polygon.corners, &frame);
                polygons.push(polygon);
                progress.advance(1)?;
            }
        }
    }
    let share = format!("{:.1}% of the triples in view", (1000.0 * area / triples).floor() / 10.0);
    Ok(Found { polygons, share, is_enough: area >= cover * triples })
}

/// The checked cone that holds the triple with these smaller moves, if one is found.
fn cone_at(prover: &Prover, [a, b]: [u64; 2], progress: &dyn Progress) -> Result<Option<Cone>> {
    if !(0 < a && a < b && b < LARGEST) {
        return Ok(None);
    }
    let theorem =
        Theorem::of_cone(prover, &SubtractionSet::new([a, b, LARGEST])?, &Uncounted(progress))?;
    let Some(Certificate::Cone(found)) = theorem.certificate() else { return Ok(None) };
    let ConeTheorem { inequalities, preperiod, period, runs, .. } = found.clone();
    Ok(Some(Cone { inequalities, preperiod, period, runs }))
}

/// The largest cones of the whole triangle.
fn atlas(prover: &Prover, cover: f64, progress: &dyn Progress) -> Result<Found> {
    let theorem = Theorem::of_atlas(prover, cover, progress)?;
    let Some(Certificate::Atlas(AtlasTheorem { density, proof: Some(proof), .. })) =
        theorem.certificate()
    else {
        return Err(Error::new("no atlas is proved; ask for a smaller share"));
    };
    let polygons = proof.cones.iter().cloned().map(Polygon::of).collect::<Result<_>>()?;
    Ok(Found { polygons, share: format!("{}% of all triples", percent(density)), is_enough: true })
}

/// Draws cones in the plane of (a/c, b/c), each in the colour of its period.
pub(super) fn cones(
    (measure, convention): (Measure, Convention),
    framing: &Framing,
    cover: f64,
    marked: &[[u64; 3]],
    progress: &dyn Progress,
) -> Result<Plot> {
    if !(cover > 0.0 && cover < 1.0) {
        return Err(Error::new("the share to cover lies between 0 and 1").about("cover"));
    }
    let title = format!("The proved period of {{a, b, c}}, {}", convention.describe(measure));
    let prover = Prover { measure, convention, ..Prover::default() };
    let is_whole = framing.a.is_none() && framing.b.is_none();
    let rectangle = [&framing.a, &framing.b].map(|range| {
        range.as_ref().map_or(0.0..=1.0, |range| range.start().max(0.0)..=range.end().min(1.0))
    });
    let Found { polygons, share, is_enough } = if is_whole {
        atlas(&prover, cover, progress)?
    } else {
        search(&prover, &rectangle, cover, progress)?
    };
    if polygons.is_empty() {
        return Err(Error::new("no cone of this rectangle is proved").undecided());
    }
    let mut chart = Chart::new(Axis::real("a/c"), Axis::real("b/c"));
    for (sum, ink) in SUMS {
        let own = polygons.iter().filter(|polygon| polygon.cone.period == sum);
        let own: Vec<_> = own.map(|polygon| polygon.corners.clone()).collect();
        if !own.is_empty() {
            chart = chart.with(Series::polygons(own).labelled(sum).in_ink(ink));
        }
    }
    for (&set @ [a, b, c], ink) in
        marked.iter().zip([Ink::Black, Ink::Green, Ink::Purple].iter().cycle())
    {
        let point = (a as f64 / c as f64, b as f64 / c as f64);
        chart =
            chart.with(Series::new(Mark::Points, vec![point]).labelled(name_of(set)).in_ink(*ink));
    }
    let mut figure = Figure::new(title).with(chart);
    if !is_whole {
        [Side::X, Side::Y]
            .into_iter()
            .zip(rectangle)
            .try_for_each(|(side, range)| figure.restrict(side, range))?;
    }
    let count = counted(polygons.len(), "cone");
    figure.note(format!("{count}, with {share}. White in the triangle: not in this atlas."));
    let plot = Plot::new(figure, move |table| {
        table.header(&["inequalities", "preperiod", "period", "runs"])?;
        polygons.iter().try_for_each(|Polygon { cone, .. }| {
            let [preperiod, period] =
                [&cone.preperiod, &cone.period].map(|it| Cell::Formula(it.clone()));
            table.row(&[
                cone.inequalities.join(" and ").into(),
                preperiod,
                period,
                cone.runs.into(),
            ])
        })
    });
    Ok(plot.undecided_if(!is_enough))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_area_inside_the_frame_counts() {
        let triangle = [(0.0, 0.0), (0.0, 4.0), (4.0, 4.0)];
        let square = |x: f64, y: f64| [(x, y), (x + 2.0, y), (x + 2.0, y + 2.0), (x, y + 2.0)];
        let areas = [(0.0, 2.0), (1.0, 1.0), (1.0, 0.0), (2.0, -1.0)]
            .map(|(x, y)| area_within(&triangle, &square(x, y)));
        assert_eq!(areas.map(|area| (area * 1000.0).round() as i32), [4000, 2000, 500, 0]);
        assert!(holds(&triangle, (1.0, 2.0)) && !holds(&triangle, (2.0, 1.0)));
    }
}
