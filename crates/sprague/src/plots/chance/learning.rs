//! The mean probability of each action in a simulation of learning, over time.

use sprague_report::Cell;
use sprague_report::figure::{Axis, Chart, Figure, Mark, Series};

use super::{float, rounded};
use crate::commands::chance::LearningResult;
use crate::groups::SimulationArgs;
use crate::plots::FigureArgs;
use crate::plots::Plot;
use crate::plots::trend::INKS;
use crate::request::Reply;
use crate::request::{Error, Result};
use crate::{Host, Request};
use serde::Deserialize;

const MOST_ACTIONS: usize = 20;

/// The mean probability of each action over time, in a simulation of exponential learning
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
Examples:
  sprague plot chance learning dilemma.csv --noise 2 --out learning.svg")
)]
pub struct PlotLearning {
    /// The game and the settings.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub simulation: SimulationArgs,
    /// The figure's files and its looks.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub figure: FigureArgs,
}

impl Request for PlotLearning {
    type Report = Reply;

    fn run(self, host: &dyn Host) -> Result<Reply> {
        let (game, settings) = self.simulation.read(host)?;
        self.figure.draw(host, || learning(LearningResult::new(&game, settings, host.progress())?))
    }
}

/// A marker for each action at each time, between lines two standard errors away.
fn learning(result: LearningResult) -> Result<Plot> {
    let paths: Vec<Vec<_>> =
        result.snapshots.iter().map(|snapshot| result.figures(snapshot).collect()).collect();
    if paths[0].len() > MOST_ACTIONS {
        return Err(Error::new(format!("at most {MOST_ACTIONS} actions are drawn")));
    }
    let mut chart = Chart::new(Axis::real("time"), Axis::real("mean probability"));
    for ((place, (player, action, ..)), ink) in
        paths[0].iter().enumerate().zip(INKS.into_iter().cycle())
    {
        let series = |mark, errors: f64| {
            let points = result
                .snapshots
                .iter()
                .zip(&paths)
                .map(|(at, row)| (at.time, row[place].2 + errors * row[place].3));
            Series::new(mark, points.collect()).in_ink(ink)
        };
        let means = series(Mark::Points, 0.0).labelled(format!("{player}: {action}"));
        chart = chart.with(series(Mark::Dashes, -2.0)).with(series(Mark::Dashes, 2.0)).with(means);
    }
    let largest = paths.iter().flatten().map(|figures| figures.3).fold(0.0, f64::max);
    let mut figure = Figure::new("Exponential learning with noisy payoffs").with(chart);
    figure.note(result.method());
    figure.note(format!(
        "Dashes lie two standard errors away. The largest error is {}.",
        rounded(largest)
    ));
    Ok(Plot::new(figure, move |table| {
        table.header(&["time", "player", "action", "mean", "standard_error"])?;
        result.snapshots.iter().try_for_each(|snapshot| {
            result.figures(snapshot).try_for_each(|(player, action, mean, error)| {
                table.row(&[
                    float(snapshot.time),
                    Cell::text(player),
                    Cell::text(action),
                    float(mean),
                    float(error),
                ])
            })
        })
    }))
}
