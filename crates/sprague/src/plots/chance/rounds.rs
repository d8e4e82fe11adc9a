//! Dice removal and leader election: the distribution of the rounds, and how their mean grows.

use std::fmt::Display;
use std::ops::RangeInclusive;

use sprague_core::Progress;
use sprague_games::chance::{Number, Precision, RoundsOptions, StepDistribution, elect_leader};
use sprague_report::figure::{Axis, Chart, Figure, Ink, Mark, Series};
use sprague_report::{counted, grouped};

use super::distribution::Distribution;
use super::{DistributionView, float};
use crate::commands::chance::{RoundsGame, RoundsResult, RoundsTable};
use crate::groups::WalkArgs;
use crate::plots::FigureArgs;
use crate::plots::Plot;
use crate::plots::drawn::shortened;
use crate::request::Reply;
use crate::request::Result;
use crate::request::{Span, given, refuse_without};
use crate::{Host, Request};
use serde::Deserialize;

/// The distribution of the rounds of dice removal, or for a range of dice their mean
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
Examples:
  sprague plot chance dice 6 --out dice.svg
  sprague plot chance dice 1..20 --faces 20 --out means.pdf")
)]
pub struct PlotDice {
    /// The number of dice, or a range
    #[cfg_attr(feature = "cli", arg(value_name = "N|A..B", value_parser = crate::groups::parse_span::<u64>))]
    pub n: Span<u64>,
    /// The faces of a die, at least as many as there are dice [default: 6]
    #[cfg_attr(feature = "cli", arg(long, alias = "sides", value_name = "S", value_parser = sprague_text::parse_number::<u64>))]
    pub faces: Option<u64>,
    /// How much of a distribution to draw.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub distribution: DistributionView,
    /// The figure's files and its looks.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub figure: FigureArgs,
}

impl Request for PlotDice {
    type Report = Reply;

    fn run(self, host: &dyn Host) -> Result<Reply> {
        let game = RoundsGame::Dice { faces: self.faces.unwrap_or(6) };
        self.figure.draw(host, || {
            distribution_or_means(&game, self.n, &self.distribution, host.progress())
        })
    }
}

/// The distribution of the rounds of an election, or for a range of players their mean
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
Examples:
  sprague plot chance leader 1..64 --out means.svg
  sprague plot chance leader 100 --rounds 3 --left --out left.pdf")
)]
pub struct PlotLeader {
    /// The number of players, or a range
    #[cfg_attr(feature = "cli", arg(value_name = "M|A..B", value_parser = crate::groups::parse_span::<u64>))]
    pub n: Span<u64>,
    /// The steps of the walk.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub walk: WalkArgs,
    /// Show the distribution of the number of players left after --rounds
    #[cfg_attr(feature = "cli", arg(long))]
    pub left: bool,
    /// How much of a distribution to draw.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub distribution: DistributionView,
    /// The figure's files and its looks.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub figure: FigureArgs,
}

impl Request for PlotLeader {
    type Report = Reply;

    fn run(self, host: &dyn Host) -> Result<Reply> {
        let (steps, distribution) = (self.walk.distribution()?, self.distribution);
        if distribution.rounds.is_none() {
            refuse_without("rounds", given!(self: left))?;
        }
        self.figure.draw(host, || match (self.n, distribution.rounds) {
            (Span::One(players), Some(rounds)) if self.left => {
                players_left(&steps, players, rounds, distribution.log_y, host.progress())
            }
            (players, _) => distribution_or_means(
                &RoundsGame::Leader { steps },
                players,
                &distribution,
                host.progress(),
            ),
        })
    }
}

fn distribution_or_means(
    game: &RoundsGame,
    n: Span<u64>,
    distribution: &DistributionView,
    progress: &dyn Progress,
) -> Result<Plot> {
    match n {
        Span::One(n) => rounds_distribution(game, n, distribution, progress),
        Span::Range(counts) => {
            distribution.refuse_for_range().and_then(|()| rounds_means(game, counts, progress))
        }
    }
}

fn options(rounds: usize) -> RoundsOptions {
    let mut options = RoundsOptions::default();
    (options.rounds, options.precision) = (rounds, Precision::Float);
    options
}

fn title(game: &RoundsGame, n: impl Display) -> String {
    match game {
        RoundsGame::Dice { faces } => {
            format!("Dice removal: {n} dice of {}", counted(faces, "face"))
        }
        RoundsGame::Leader { steps: StepDistribution::Geometric(stays) } => {
            format!("Leader election: {n} players, each staying with chance {stays}")
        }
        RoundsGame::Leader { steps } => {
            format!("Leader election: {n} players, steps {}", shortened(steps))
        }
    }
}

/// The distribution of the rounds until none of `n` dice or players is left.
fn rounds_distribution(
    game: &RoundsGame,
    n: u64,
    view: &DistributionView,
    progress: &dyn Progress,
) -> Result<Plot> {
    let solve = |rounds| RoundsResult::new(game.clone(), n, &options(rounds), progress);
    let moments = solve(0)?.rounds;
    let mean = moments.mean.to_f64();
    let rounds = solve(view.terms(mean, moments.variance.to_f64()))?.rounds;
    let mut chances: Vec<_> = rounds.distribution.iter().map(Number::to_f64).collect();
    view.trim(&mut chances, 1.0);
    let distribution =
        Distribution { names: ["rounds until none is left", "rounds"], first: 1, chances, mean };
    Ok(distribution.plot(title(game, grouped(n)), view.log_y))
}

/// The distribution of how many of the `players` are left after this many `rounds` of an election.
fn players_left(
    steps: &StepDistribution,
    players: u64,
    rounds: usize,
    log_y: bool,
    progress: &dyn Progress,
) -> Result<Plot> {
    let left = elect_leader(players, steps, &options(rounds), progress)?.left;
    let mut chances: Vec<_> = left.iter().map(Number::to_f64).collect();
    let mean = (0..).zip(&chances).map(|(left, chance)| f64::from(left) * chance).sum();
    if !log_y {
        DistributionView::default().trim(&mut chances, 1.0);
    }
    let game = title(&RoundsGame::Leader { steps: steps.clone() }, grouped(players));
    let distribution = Distribution { names: ["players left", "left"], first: 0, chances, mean };
    Ok(distribution.plot(format!("{game}, after {}", counted(rounds, "round")), log_y))
}

/// The mean and the standard deviation of the rounds, for each number of dice or players.
fn rounds_means(
    game: &RoundsGame,
    counts: RangeInclusive<u64>,
    progress: &dyn Progress,
) -> Result<Plot> {
    let row = |result: &RoundsResult| {
        (result.n, [result.rounds.mean.to_f64(), result.rounds.variance.to_f64().max(0.0).sqrt()])
    };
    let rows: Vec<_> =
        RoundsTable::new(game, counts, &options(0), progress)?.rows.iter().map(row).collect();
    let series = |index: usize| {
        Series::new(Mark::Points, rows.iter().map(|row| (row.0 as f64, row.1[index])).collect())
    };
    let chart = Chart::new(Axis::whole("n"), Axis::real("rounds until none is left"))
        .with(series(0).labelled("mean"))
        .with(series(1).labelled("standard deviation").in_ink(Ink::Orange));
    Ok(Plot::new(Figure::new(title(game, "n")).with(chart), move |table| {
        table.header(&["n", "mean", "standard_deviation"])?;
        rows.iter()
            .try_for_each(|&(n, [mean, spread])| table.row(&[n.into(), float(mean), float(spread)]))
    }))
}
