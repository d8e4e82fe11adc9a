//! `sprague chance learning`.

use std::path::PathBuf;

use crate::Status;
use crate::chance::learning::{FiniteGame, Learning};
use crate::games::LearningResult;
use crate::text::parse_number;
use anyhow::Result;

use crate::cli::context::Context;

/// A seeded simulation of exponential learning with noisy payoffs, in a finite game
#[derive(clap::Args)]
#[group(id = "simulation")]
#[command(after_help = "\
The table has a column of actions for each player, and then a column of payoffs for each:
  row,column,row payoff,column payoff
  cooperate,cooperate,3,3
  cooperate,defect,0,4
  ...

Examples:
  sprague chance learning dilemma.csv --noise 1 --time 10 --runs 1000 --rng 1
  sprague plot chance learning dilemma.csv --out learning.svg")]
pub(crate) struct Args {
    /// The game, with a row for each choice of actions, or - for standard input
    file: PathBuf,
    /// The standard deviation that a score gains in a unit of time
    #[arg(long, default_value_t = Learning::default().noise)]
    noise: f64,
    /// The learning rate, which scales the payoffs and the noise
    #[arg(long, default_value_t = Learning::default().rate)]
    rate: f64,
    /// When a run ends
    #[arg(long, default_value_t = Learning::default().time)]
    time: f64,
    /// The longest step in time
    #[arg(long, default_value_t = Learning::default().step)]
    step: f64,
    /// How many independent runs
    #[arg(long, value_name = "N", default_value_t = Learning::default().runs, value_parser = parse_number::<u64>)]
    runs: u64,
    /// The seed
    #[arg(long, value_name = "S", default_value_t = 0, value_parser = parse_number::<u64>)]
    rng: u64,
    /// Let one population play a symmetric game against itself
    #[arg(long)]
    population: bool,
}

impl Args {
    pub(crate) fn read(&self, context: &Context) -> Result<(FiniteGame, Learning)> {
        let mut learning = Learning::default();
        (learning.noise, learning.rate, learning.time, learning.step) =
            (self.noise, self.rate, self.time, self.step);
        (learning.runs, learning.rng, learning.population) = (self.runs, self.rng, self.population);
        Ok((FiniteGame::read(context.files.open(&self.file)?)?, learning))
    }

    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let (game, learning) = self.read(context)?;
        context.print(&context.watch(|meter| LearningResult::new(&game, learning, meter))?)
    }
}
