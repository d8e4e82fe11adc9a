//! `sprague plot chance`.

use std::ops::RangeInclusive;

use crate::Status;
use crate::commands::chance::{LearningResult, RoundsGame};
use crate::plots::{self as plot, LawView};
use crate::text::{parse_number, parse_range};
use anyhow::{Result, ensure};

use super::output::FigureArgs;
use crate::cli::context::Context;
use crate::groups::{RaceArgs, SimulationArgs, WalkArgs};

/// Games of chance: convergence to the limit, or the law of a game's length
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sprague plot chance subtraction 3,5 --out chances.svg
  sprague plot chance race --steps 1,2 --target 1..30 --out race.svg
  sprague plot chance dice 6 --out dice.pdf
  sprague plot chance leader 1..64 --out leader.png")]
pub(super) struct Args {
    #[command(subcommand)]
    game: Game,
    /// Taken as by `chance`. A figure is always computed in floating point
    #[arg(long, global = true, hide = true)]
    float: bool,
}

#[derive(clap::Subcommand)]
enum Game {
    Subtraction(Subtraction),
    Race(Race),
    Dice(Dice),
    Leader(Leader),
    Learning(Learning),
}

/// The mean probability of each action over time, in a simulation of exponential learning
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  sprague plot chance learning dilemma.csv --noise 2 --out learning.svg"
)]
struct Learning {
    #[command(flatten)]
    simulation: SimulationArgs,
    #[command(flatten)]
    figure: FigureArgs,
}

/// The mover's chance in a subtraction game with random moves, and its limit
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sprague plot chance subtraction 3,5 --out chances.svg
  sprague plot chance subtraction 1,3,4 --heaps 0..200 --distance --out convergence.pdf")]
struct Subtraction {
    /// The moves, such as 1,3,4
    #[arg(required = true)]
    set: Vec<String>,
    /// The heaps, both ends included
    #[arg(long, value_name = "A..B", default_value = "0..100", value_parser = parse_range::<u64>)]
    heaps: RangeInclusive<u64>,
    /// Add the distance from the limit, on a logarithmic axis
    #[arg(long)]
    distance: bool,
    #[command(flatten)]
    figure: FigureArgs,
}

/// Each player's chance for a range of targets, or for one target the law of the turns
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sprague plot chance race --steps 1,2 --target 1..30 --out race.svg
  sprague plot chance race --steps 2,-1 --target 10 --floor --out turns.pdf")]
struct Race {
    #[command(flatten)]
    rules: RaceArgs,
    /// What a pile must reach, or a range
    #[arg(long, value_name = "N|A..B", alias = "targets", value_parser = parse_range::<u64>)]
    target: RangeInclusive<u64>,
    /// Stop a series after updating this many sizes of a pile
    #[arg(long, value_name = "N", value_parser = parse_number::<u64>)]
    limit: Option<u64>,
    #[command(flatten)]
    law: LawArgs,
    #[command(flatten)]
    figure: FigureArgs,
}

/// The law of the rounds of dice removal, or for a range of dice their mean
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sprague plot chance dice 6 --out dice.svg
  sprague plot chance dice 1..20 --faces 20 --out means.pdf")]
struct Dice {
    /// The number of dice, or a range
    #[arg(value_name = "N|A..B", value_parser = parse_range::<u64>)]
    count: RangeInclusive<u64>,
    /// The faces of a die, at least as many as there are dice
    #[arg(long, value_name = "S", alias = "sides", default_value = "6", value_parser = parse_number::<u64>)]
    faces: u64,
    #[command(flatten)]
    law: LawArgs,
    #[command(flatten)]
    figure: FigureArgs,
}

/// The law of the rounds of an election, or for a range of players their mean
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sprague plot chance leader 1..64 --out means.svg
  sprague plot chance leader 100 --rounds 3 --left --out left.pdf")]
struct Leader {
    /// The number of players, or a range
    #[arg(value_name = "M|A..B", value_parser = parse_range::<u64>)]
    players: RangeInclusive<u64>,
    #[command(flatten)]
    walk: WalkArgs,
    /// Show the law of the number of players left after --rounds
    #[arg(long, requires = "rounds")]
    left: bool,
    #[command(flatten)]
    law: LawArgs,
    #[command(flatten)]
    figure: FigureArgs,
}

#[derive(clap::Args)]
struct LawArgs {
    /// Draw a law up to this many rounds or turns [default: until a thousandth is left]
    #[arg(long, visible_alias = "turns", value_name = "K", value_parser = parse_number::<usize>)]
    rounds: Option<usize>,
    /// Put the chances of a law on a logarithmic axis
    #[arg(long)]
    log_y: bool,
}

impl LawArgs {
    /// The view of a law, if `range` is a single number.
    fn view(&self, range: &RangeInclusive<u64>) -> Result<Option<LawView>> {
        let single = range.start() == range.end();
        ensure!(
            single || (self.rounds.is_none() && !self.log_y),
            "--rounds, --turns, --left and --log-y are about the law of one game, not a range"
        );
        let mut view = LawView::default();
        (view.until, view.log_y) = (self.rounds, self.log_y);
        Ok(single.then_some(view))
    }

    fn draw_rounds(
        &self,
        game: &RoundsGame,
        counts: RangeInclusive<u64>,
        figure: &FigureArgs,
        context: &Context,
    ) -> Result<Status> {
        let view = self.view(&counts)?;
        figure.draw(context, |meter| match view {
            Some(view) => plot::rounds_law(game, *counts.start(), &view, meter),
            None => plot::rounds_means(game, counts, meter),
        })
    }
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        match self.game {
            Game::Subtraction(Subtraction { set, heaps, distance, figure }) => {
                let set = set.join(" ").parse()?;
                figure.draw(context, |meter| plot::random_subtraction(&set, heaps, distance, meter))
            }
            Game::Race(Race { rules, target, limit, law, figure }) => {
                let (race, view) = (rules.race([*target.start(); 2])?, law.view(&target)?);
                figure.draw(context, |meter| match view {
                    Some(view) => plot::race_turns(&race, &view, limit, meter),
                    None => plot::race_chances(&race, target, limit, meter),
                })
            }
            Game::Learning(Learning { simulation, figure }) => {
                let (game, learning) = context.host(|host| simulation.read(host))?;
                figure.draw(context, |meter| {
                    plot::learning(LearningResult::new(&game, learning, meter)?)
                })
            }
            Game::Dice(Dice { count, faces, law, figure }) => {
                law.draw_rounds(&RoundsGame::Dice { faces }, count, &figure, context)
            }
            Game::Leader(Leader { players, walk, left, law, figure }) => {
                match law.view(&players)? {
                    Some(LawView { until: Some(rounds), log_y, .. }) if left => {
                        figure.draw(context, |meter| {
                            plot::players_left(&walk.law()?, *players.start(), rounds, log_y, meter)
                        })
                    }
                    _ => law.draw_rounds(
                        &RoundsGame::Leader { steps: walk.law()? },
                        players,
                        &figure,
                        context,
                    ),
                }
            }
        }
    }
}
