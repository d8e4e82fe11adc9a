//! Dice removal and leader election: the law of the rounds, and how their mean grows.

use std::fmt::Display;
use std::ops::RangeInclusive;

use sprague_core::Progress;
use sprague_games::chance::{Number, Precision, RoundsOptions, StepLaw, elect_leader};
use sprague_report::figure::{Axis, Chart, Figure, Ink, Mark, Series};
use sprague_report::{counted, grouped};

use super::law::Law;
use super::{LawView, float};
use crate::commands::chance::{RoundsGame, RoundsResult, RoundsTable};
use crate::plots::Plot;
use crate::plots::drawn::shortened;
use crate::request::Result;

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
        RoundsGame::Leader { steps: StepLaw::Geometric(stays) } => {
            format!("Leader election: {n} players, each staying with chance {stays}")
        }
        RoundsGame::Leader { steps } => {
            format!("Leader election: {n} players, steps {}", shortened(steps))
        }
    }
}

/// The law of the rounds until none of `n` dice or players is left.
pub fn rounds_law(
    game: &RoundsGame,
    n: u64,
    view: &LawView,
    progress: &dyn Progress,
) -> Result<Plot> {
    let solve = |rounds| RoundsResult::new(game.clone(), n, &options(rounds), progress);
    let moments = solve(0)?.rounds;
    let mean = moments.mean.to_f64();
    let rounds = solve(view.terms(mean, moments.variance.to_f64()))?.rounds;
    let mut chances: Vec<_> = rounds.law.iter().map(Number::to_f64).collect();
    view.trim(&mut chances, 1.0);
    let law = Law { names: ["rounds until none is left", "rounds"], first: 1, chances, mean };
    Ok(law.plot(title(game, grouped(n)), view.log_y))
}

/// The law of how many of the `players` are left after so many `rounds` of an election.
pub fn players_left(
    steps: &StepLaw,
    players: u64,
    rounds: usize,
    log_y: bool,
    progress: &dyn Progress,
) -> Result<Plot> {
    let left = elect_leader(players, steps, &options(rounds), progress)?.left;
    let mut chances: Vec<_> = left.iter().map(Number::to_f64).collect();
    let mean = (0..).zip(&chances).map(|(left, chance)| f64::from(left) * chance).sum();
    if !log_y {
        LawView::default().trim(&mut chances, 1.0);
    }
    let game = title(&RoundsGame::Leader { steps: steps.clone() }, grouped(players));
    let law = Law { names: ["players left", "left"], first: 0, chances, mean };
    Ok(law.plot(format!("{game}, after {}", counted(rounds, "round")), log_y))
}

/// The mean and the standard deviation of the rounds, for each number of dice or players.
pub fn rounds_means(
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
