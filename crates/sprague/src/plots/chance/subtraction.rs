//! How the mover's chance converges in a randomised subtraction game.

use std::ops::RangeInclusive;

use sprague_core::{Progress, Refusal, SubtractionSet};
use sprague_games::chance::{Limit, Precision, winning_chances};
use sprague_report::figure::{Axis, Chart, Figure, Ink, Mark, Series};

use super::{float, level};
use crate::groups::{RulesArg, finite_moves};
use crate::plots::FigureArgs;
use crate::plots::Plot;
use crate::plots::drawn::shortened;
use crate::request::Reply;
use crate::request::Result;
use crate::{Host, Request};
use serde::Deserialize;

const MOST_HEAPS: u64 = 10_000_000;
/// Up to this many heaps, the points are joined by a line. With more, the line would fill the plot.
const MOST_JOINED: usize = 200;

/// The mover's chance in a subtraction game with random moves, and its limit
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
Examples:
  sprague plot chance subtraction 3,5 --out chances.svg
  sprague plot chance subtraction 1,3,4 --heaps 0..200 --distance --out convergence.pdf")
)]
pub struct PlotSubtraction {
    /// The moves, such as 1,3,4
    #[cfg_attr(feature = "cli", arg(value_name = "SET", required = true))]
    #[serde(deserialize_with = "RulesArg::words")]
    pub moves: Vec<RulesArg>,
    /// The heaps, both ends included [default: 0..100]
    #[cfg_attr(feature = "cli", arg(long, value_name = "A..B", value_parser = sprague_text::parse_range::<u64>))]
    pub heaps: Option<RangeInclusive<u64>>,
    /// Add the distance from the limit, on a logarithmic axis
    #[cfg_attr(feature = "cli", arg(long))]
    pub distance: bool,
    /// The figure's files and its looks.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub figure: FigureArgs,
}

impl Request for PlotSubtraction {
    type Report = Reply;

    fn run(self, host: &dyn Host) -> Result<Reply> {
        let (set, heaps) = (finite_moves(&self.moves, host)?, self.heaps.unwrap_or(0..=100));
        self.figure.draw(host, || random_subtraction(&set, heaps, self.distance, host.progress()))
    }
}

/// The chance that the mover wins from each of `heaps`, with its limit or its two limits. With
/// `distance`, a second panel shows how far it is from there, on a logarithmic axis.
fn random_subtraction(
    set: &SubtractionSet,
    heaps: RangeInclusive<u64>,
    distance: bool,
    progress: &dyn Progress,
) -> Result<Plot> {
    let (first, last) = (*heaps.start(), *heaps.end());
    if last.saturating_sub(first) > MOST_HEAPS {
        return Err(Refusal::too_large("the range is too long", "10^7 heaps are drawn").into());
    }
    Refusal::unless_memory_for(64 * last.saturating_sub(first))?;
    let computed = winning_chances(set, heaps, Precision::Float, progress)?;
    let chances: Vec<_> = computed.iter().map(|chance| chance.to_f64()).collect();
    let limit = Limit::new(set, progress);
    progress.advance(0)?;

    let points = || (first..).zip(&chances).map(|(heap, &chance)| (heap as f64, chance));
    let mut chart = Chart::new(Axis::whole("heap n"), Axis::real("chance that the mover wins"));
    if chances.len() <= MOST_JOINED {
        chart = chart.with(Series::new(Mark::Line, points().collect()).in_ink(Ink::Sky));
    }
    chart = chart.with(Series::new(Mark::Points, points().collect()));
    let title = format!("Randomised subtraction game {}", shortened(set));
    let mut figure = Figure::new(title);
    match &limit {
        Ok(limit) => {
            let [even, odd] = limit.values();
            let index = if limit.gcd == 1 { "n".into() } else { format!("⌊n/{}⌋", limit.gcd) };
            let limits = [&even, &odd].map(|value| value.to_f64().value());
            let names = [&even, &odd].map(|value| match value.to_string() {
                long if long.len() > 24 => format!("{:.6}…", value.to_f64().value()),
                short => short,
            });
            let ends = (first as f64, last as f64);
            figure = figure.with(if even == odd {
                chart.with(level(limits[0], ends).labelled("limit 1/2"))
            } else {
                let label = format!("limits: {} for even {index}, {} for odd", names[0], names[1]);
                chart.with(level(limits[0], ends).labelled(label)).with(level(limits[1], ends))
            });
            if distance {
                let gap = |(heap, chance): (u64, &f64)| {
                    (heap as f64, (chance - limits[(heap / limit.gcd % 2) as usize]).abs())
                };
                figure = with_distances(figure, (first..).zip(&chances).map(gap), computed.error());
            }
        }
        Err(cause) => {
            figure = figure.with(chart);
            figure.note(format!("The limit is undecided: {cause}."));
        }
    }
    let plot = Plot::new(figure, move |table| {
        table.header(&["heap", "chance"])?;
        (first..)
            .zip(&chances)
            .try_for_each(|(heap, &chance)| table.row(&[heap.into(), float(chance)]))
    });
    Ok(plot.undecided_if(limit.is_err()))
}

/// Distances near the rounding `error` are noise, and are not drawn.
fn with_distances(
    mut figure: Figure,
    gaps: impl Iterator<Item = (f64, f64)>,
    error: f64,
) -> Figure {
    let floor = 10.0 * error.max(f64::EPSILON);
    let (clear, lost): (Vec<_>, Vec<_>) = gaps.partition(|gap| gap.1 > floor);
    if !lost.is_empty() {
        let heaps = sprague_report::counted(lost.len(), "heap");
        figure.note(format!("Left out of the distances: {heaps} within {floor:.0e} of the limit."));
    }
    if clear.is_empty() {
        return figure;
    }
    let y = Axis::real("distance from the limit").logarithmic(true);
    figure.with(Chart::new(Axis::whole("heap n"), y).with(Series::new(Mark::Points, clear)))
}
