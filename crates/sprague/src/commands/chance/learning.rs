//! `chance learning`: a simulation of exponential learning.

use std::io::{self, Write};

use serde::{Deserialize, Serialize, Serializer};
use sprague_core::Progress;
use sprague_games::chance::ChanceError;
use sprague_games::chance::learning::{FiniteGame, Learning, Snapshot};
use sprague_report::{Cell, TableFormat, TableWriter, counted};

use super::numbers::no_bfile;
use crate::groups::SimulationArgs;
use crate::request::Result;
use crate::{Host, Report, Request};

/// Simulate players who learn a finite game from noisy payoffs, by exponential learning
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
The table has a column of actions for each player, and then a column of payoffs for each:
  row,column,row payoff,column payoff
  cooperate,cooperate,3,3
  cooperate,defect,0,4
  ...

Examples:
  sprague chance learning dilemma.csv --noise 1 --time 10 --runs 1000 --rng 1
  sprague plot chance learning dilemma.csv --out learning.svg")
)]
pub struct ChanceLearning {
    /// The game and the settings.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub simulation: SimulationArgs,
}

impl Request for ChanceLearning {
    type Report = LearningResult;

    fn run(self, host: &dyn Host) -> Result<LearningResult> {
        let (game, learning) = self.simulation.read(host)?;
        Ok(LearningResult::new(&game, learning, host.progress())?)
    }
}

/// How the probability of each action went in a simulation.
#[derive(Clone, Debug)]
pub struct LearningResult {
    learning: Learning,
    players: Vec<String>,
    actions: Vec<Vec<String>>,
    pub(crate) snapshots: Vec<Snapshot>,
}

impl LearningResult {
    /// Runs the simulation.
    pub fn new(
        game: &FiniteGame,
        learning: Learning,
        progress: &dyn Progress,
    ) -> Result<Self, ChanceError> {
        let players =
            if learning.population { vec!["population".into()] } else { game.players().to_vec() };
        let actions = game.actions()[..players.len()].to_vec();
        Ok(Self { learning, players, actions, snapshots: learning.simulate(game, progress)? })
    }

    /// That this is a simulation, and of what.
    pub(crate) fn method(&self) -> String {
        let Learning { noise, rate, step, runs, rng, .. } = self.learning;
        format!(
            "A simulation of {} with noise {noise}, rate {rate}, steps of at most {step} and rng = {rng}.",
            counted(runs, "run")
        )
    }

    /// Each player and action, with the mean and the standard error in `snapshot`.
    pub(crate) fn figures<'a>(
        &'a self,
        snapshot: &'a Snapshot,
    ) -> impl Iterator<Item = (&'a str, &'a str, f64, f64)> {
        let names = self
            .players
            .iter()
            .zip(&self.actions)
            .flat_map(|(player, actions)| actions.iter().map(move |action| (player, action)));
        let figures =
            snapshot.means.iter().flatten().zip(snapshot.standard_errors.iter().flatten());
        names.zip(figures).map(|((player, action), (&mean, &error))| {
            (player.as_str(), action.as_str(), mean, error)
        })
    }

    fn end(&self) -> &Snapshot {
        &self.snapshots[self.snapshots.len() - 1]
    }
}

impl Serialize for LearningResult {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            method: &'static str,
            noise: f64,
            rate: f64,
            time: f64,
            step: f64,
            runs: u64,
            rng: u64,
            players: &'a [String],
            actions: &'a [Vec<String>],
            means: &'a [Vec<f64>],
            standard_errors: &'a [Vec<f64>],
        }
        let Learning { noise, rate, time, step, runs, rng, .. } = self.learning;
        let (Self { players, actions, .. }, Snapshot { means, standard_errors, .. }) =
            (self, self.end());
        Json {
            method: "simulation",
            noise,
            rate,
            time,
            step,
            runs,
            rng,
            players,
            actions,
            means,
            standard_errors,
        }
        .serialize(serializer)
    }
}

impl Report for LearningResult {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(
            out,
            "Exponential learning: the probability of each action at time {}.",
            self.learning.time
        )?;
        writeln!(out, "{}\n", self.method())?;
        self.write_table_as(TableFormat::Text, out)
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        table.header(&["player", "action", "mean", "standard_error"])?;
        self.figures(self.end()).try_for_each(|(player, action, mean, error)| {
            let [mean, error] = [mean, error].map(|figure| {
                Cell::Number(if figure == 0.0 || figure >= 1e-4 {
                    format!("{figure:.6}")
                } else {
                    format!("{figure:.2e}")
                })
            });
            table.row(&[Cell::text(player), Cell::text(action), mean, error])
        })
    }

    fn write_bfile(&self, _out: &mut dyn Write) -> io::Result<()> {
        no_bfile()
    }
}
