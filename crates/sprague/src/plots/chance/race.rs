//! Pile races: the chances by target, and the distribution of the number of turns.

use std::ops::RangeInclusive;

use sprague_core::Progress;
use sprague_games::chance::{Number, Precision, Race, RaceOptions};
use sprague_report::figure::{Axis, Chart, Figure, Ink, Mark, Series};

use super::distribution::Distribution;
use super::{DistributionView, float, level};
use crate::commands::chance::{RaceResult, RaceTable};
use crate::groups::RaceArgs;
use crate::plots::FigureArgs;
use crate::plots::Plot;
use crate::request::Reply;
use crate::request::Result;
use crate::request::Span;
use crate::{Host, Request};
use crate::{Report, Status};
use serde::Deserialize;

/// Far less than shows in a figure.
const TOLERANCE: f64 = 1e-6;

/// Each player's chance for a range of targets, or for one target the distribution of the turns
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
Examples:
  sprague plot chance race --steps 1,2 --target 1..30 --out race.svg
  sprague plot chance race --steps 2,-1 --target 10 --floor --out turns.pdf")
)]
pub struct PlotRace {
    /// The steps of the piles.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub rules: RaceArgs,
    /// What a pile must reach, or a range
    #[cfg_attr(feature = "cli", arg(long, alias = "targets", value_name = "N|A..B", value_parser = crate::groups::parse_span::<u64>))]
    pub target: Span<u64>,
    /// Stop a series after this much work. A unit is one update of the chance of one pile size
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = sprague_text::parse_number::<u64>))]
    pub limit: Option<u64>,
    /// How much of a distribution to draw.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub distribution: DistributionView,
    /// The figure's files and its looks.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub figure: FigureArgs,
}

impl Request for PlotRace {
    type Report = Reply;

    fn run(self, host: &dyn Host) -> Result<Reply> {
        self.figure.draw(host, || match self.target {
            Span::One(target) => race_turns(
                &self.rules.race([target; 2])?,
                &self.distribution,
                self.limit,
                host.progress(),
            ),
            Span::Range(targets) => {
                self.distribution.refuse_for_range()?;
                race_chances(
                    &self.rules.race([*targets.start(); 2])?,
                    targets,
                    self.limit,
                    host.progress(),
                )
            }
        })
    }
}

fn options(turns: usize, limit: Option<u64>) -> RaceOptions {
    let mut options = RaceOptions::default();
    (options.turns, options.precision) = (turns, Precision::Float);
    options.limit = limit.unwrap_or(options.limit);
    options
}

fn title(race: &Race) -> String {
    let [a, b] = race.steps.map(|step| step.to_string().replace('-', "−"));
    let floor = if race.floor { ", floor at 0" } else { "" };
    let start = if race.start > 0 { format!(", from {}", race.start) } else { String::new() };
    format!("Pile race: step {a} with chance {}, else {b}{floor}{start}", race.probability)
}

fn noting_undecided(mut plot: Plot, status: Status) -> Plot {
    if status == Status::Undecided {
        plot.figure.note("Undecided: a series stopped with an error above 10⁻⁶.");
    }
    plot.undecided_if(status == Status::Undecided)
}

/// Each player's chance in `race`, for each of `targets` in place of its own. `limit` is that of
/// [`RaceOptions`].
fn race_chances(
    race: &Race,
    targets: RangeInclusive<u64>,
    limit: Option<u64>,
    progress: &dyn Progress,
) -> Result<Plot> {
    let ends = (*targets.start() as f64, *targets.end() as f64);
    let races = RaceTable::new(race, targets, &options(0, limit), Some(TOLERANCE), progress)?;
    let row = |result: &RaceResult| {
        let all = &result.solution;
        (
            result.race.targets[0],
            [&all.first_wins, &all.second_wins, &all.nobody_wins].map(Number::to_f64),
        )
    };
    let rows: Vec<_> = races.rows.iter().map(row).collect();
    let may_go_on = rows.iter().any(|row| row.1[2] > TOLERANCE);
    let mut chart = Chart::new(Axis::whole("target"), Axis::real("chance"));
    let outcomes = [
        ("first player wins", Ink::Blue),
        ("second player wins", Ink::Orange),
        ("nobody wins", Ink::Green),
    ];
    for (index, (name, ink)) in outcomes.into_iter().enumerate().take(2 + usize::from(may_go_on)) {
        // Far less than the error of a series is 0 to the eye, and to the axis.
        let point = |row: &(u64, [f64; 3])| {
            (row.0 as f64, if row.1[index] < 1e-100 { 0.0 } else { row.1[index] })
        };
        chart = chart.with(
            Series::new(Mark::Points, rows.iter().map(point).collect()).labelled(name).in_ink(ink),
        );
    }
    if !may_go_on {
        chart = chart.with(level(0.5, ends).labelled("1/2"));
    }
    let plot = Plot::new(Figure::new(title(race)).with(chart), move |table| {
        table.header(&["target", "first_wins", "second_wins", "nobody_wins"])?;
        rows.iter().try_for_each(|&(target, [first, second, nobody])| {
            table.row(&[target.into(), float(first), float(second), float(nobody)])
        })
    });
    Ok(noting_undecided(plot, races.status()))
}

/// The distribution of the turns that one pile needs to reach the first player's target. `limit` is
/// that of [`RaceOptions`].
fn race_turns(
    race: &Race,
    view: &DistributionView,
    limit: Option<u64>,
    progress: &dyn Progress,
) -> Result<Plot> {
    let alone = Race { targets: [race.targets[0]; 2], ..race.clone() };
    let solve =
        |turns| RaceResult::new(alone.clone(), &options(turns, limit), Some(TOLERANCE), progress);
    let moments = solve(0)?.solution.turns.swap_remove(0);
    let mean = moments.mean.to_f64();
    let result = solve(view.terms(mean, moments.variance.to_f64()))?;
    let mut chances: Vec<_> =
        result.solution.turns[0].distribution.iter().map(Number::to_f64).collect();
    view.trim(&mut chances, moments.finishes.to_f64());
    let distribution =
        Distribution { names: ["turns that one pile needs", "turns"], first: 1, chances, mean };
    let plot =
        distribution.plot(format!("{}, target {}", title(race), race.targets[0]), view.log_y);
    Ok(noting_undecided(plot, result.status()))
}
