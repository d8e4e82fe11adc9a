//! How the losing heaps and the largest value grow, as in Eppstein's plots of subtract-a-square.

use std::ops::RangeInclusive;

use sprague_core::{Measure, Progress, Question};
use sprague_grundy::Solver;
use sprague_report::figure::{Axis, Chart, Figure, Mark, Series};
use sprague_report::{Cell, grouped};

use super::drawn::shortened;
use super::{Plot, trend};
use crate::groups::{ConventionArgs, GameArgs, SearchArgs};
use crate::plots::FigureArgs;
use crate::request::Reply;
use crate::request::Span;
use crate::request::{Error, Result};
use crate::{Host, Request};
use serde::Deserialize;

const USUAL_HEAPS: u128 = 1 << 16;

/// How the number of losing heaps and the largest value grow with the heap size
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
Examples:
  sprague plot growth squares --heaps 2^20 --out growth.svg
  sprague plot growth primes --outcome --heaps 100..10^7 --out primes.pdf")
)]
pub struct PlotGrowth {
    /// The game.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub game: GameArgs,
    /// The largest heap to draw, or a range of heaps. Counting always starts at heap 0 [default:
    /// 2^16]
    #[cfg_attr(feature = "cli", arg(long, value_name = "B|A..B"))]
    pub heaps: Option<Span<u128>>,
    /// The figure's files and its looks.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub figure: FigureArgs,
    /// What is asked about the game.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub convention: ConventionArgs,
    /// The limit of the search.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub search: SearchArgs,
}

impl Request for PlotGrowth {
    type Report = Reply;

    fn run(self, host: &dyn Host) -> Result<Reply> {
        let question = self.convention.question(&self.game.rules, host)?;
        let solver = &mut self.search.solver(&question)?;
        let heaps = match self.heaps.unwrap_or(Span::One(USUAL_HEAPS)) {
            Span::One(last) => 0..=last,
            Span::Range(heaps) => heaps,
        };
        self.figure.draw(host, || growth(solver, &question, heaps, host.progress()))
    }
}

/// For n in `heaps`, the number of losing heaps among 0..n and their largest nim-value, on
/// logarithmic axes. A power law is fitted to the later half of the points.
fn growth(
    solver: &mut Solver,
    question: &Question,
    heaps: RangeInclusive<u128>,
    progress: &dyn Progress,
) -> Result<Plot> {
    let (first, last) = ((*heaps.start()).max(1), *heaps.end());
    if first >= last {
        return Err(Error::new("a plot of growth needs at least two heaps above 0"));
    }
    question.check_impartial().map_err(sprague_grundy::SolveError::from)?;
    let origin = u128::from(question.rules.first_heap());
    let sequence = solver.sequence(question, origin..=last, progress)?;
    let mut rows: Vec<[u128; 3]> = Vec::new();
    for n in samples(first, last) {
        let (from, [_, losing, largest]) =
            rows.last().map_or((origin, [0; 3]), |row| (row[0] + 1, *row));
        let largest = largest.max(sequence.largest_value(from..=n).into());
        rows.push([n, losing + sequence.count_losing(from..=n), largest]);
    }

    let columns = if question.measure == Measure::Nim { 3 } else { 2 };
    let later = rows.len().saturating_sub(1) / 2;
    let mut figure = Figure::new(shortened(question));
    for (column, name) in
        [(1, "losing heaps up to n"), (2, "largest value up to n")].into_iter().take(columns - 1)
    {
        let points: Vec<_> = rows.iter().map(|row| (row[0] as f64, row[column] as f64)).collect();
        let fit = trend::power_law(&points[later..]).labelled();
        let y = Axis::whole(name).logarithmic(points.iter().any(|point| point.1 > 0.0));
        let chart = Chart::new(Axis::whole("heap n").logarithmic(true), y)
            .with(Series::new(Mark::Points, points));
        figure = figure.with(fit.fold(chart, Chart::with));
    }
    figure.note(format!(
        "Exponents are least-squares estimates from n = {} on.",
        grouped(rows[later][0])
    ));
    Ok(Plot::new(figure, move |table| {
        table.header(&["n", "losing", "largest_value"][..columns])?;
        rows.iter().try_for_each(|row| table.row(&row.map(Cell::from)[..columns]))
    }))
}

/// Both ends, and between them four heaps to each doubling, the powers of two among them.
fn samples(first: u128, last: u128) -> impl Iterator<Item = u128> {
    let next = move |&n: &u128| {
        let step = 1 << n.ilog2().saturating_sub(2);
        (n < last).then(|| (n - n % step).saturating_add(step).min(last))
    };
    std::iter::successors(Some(first), next)
}
