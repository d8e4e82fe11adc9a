//! A simulation of exponential learning with noisy payoffs (Mertikopoulos and Moustakas, arXiv
//! 0906.2094).
//!
//! Each player keeps a score U for each action, and plays it with a probability proportional to
//! exp(U). A score grows by dU = u dt + noise dW, where u is the action's expected payoff against
//! the others' present mixtures. Each time step changes the scores, and the probabilities are
//! computed from them, so they always lie between 0 and 1.

mod game;

pub use game::FiniteGame;
use rayon::prelude::*;
use sprague_core::{Cancelled, Progress};

use crate::chance::ChanceError;
use crate::chance::error::{require, within};
use crate::draws::Draws;

/// How many stretches of time a path is recorded in.
const STRETCHES: u64 = 50;
/// Runs are summed in groups of this many, so that no sum depends on the threads.
const RUNS_A_GROUP: u64 = 16;
const MOST_WORK: f64 = 1e11;

/// What to simulate. All scores start equal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Learning {
    /// The standard deviation that a score gains in a unit of time.
    pub noise: f64,
    /// The learning rate, which scales the payoffs and the noise.
    pub rate: f64,
    /// When a run ends.
    pub time: f64,
    /// The longest step in time.
    pub step: f64,
    /// How many independent runs there are.
    pub runs: u64,
    /// Chooses the random numbers. The same number gives the same result.
    pub rng: u64,
    /// Whether the players of a symmetric game are one population, with one score for each action.
    pub population: bool,
}

impl Default for Learning {
    fn default() -> Self {
        Self {
            noise: 1.0,
            rate: 1.0,
            time: 10.0,
            step: 0.01,
            runs: 1000,
            rng: 0,
            population: false,
        }
    }
}

/// The probability of each action at one time, over all runs. Both lists go by player, and then by
/// action; a population is one player.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    /// The time.
    pub time: f64,
    /// The mean of each probability.
    pub means: Vec<Vec<f64>>,
    /// The standard error of each mean.
    pub standard_errors: Vec<Vec<f64>>,
}

/// One run.
struct Play<'a> {
    game: &'a FiniteGame,
    scores: Vec<Vec<f64>>,
    mixtures: Vec<Vec<f64>>,
    draws: Draws,
}

impl<'a> Play<'a> {
    fn new(game: &'a FiniteGame, learning: &Learning, run: u64) -> Self {
        let learners = game.actions().iter().take(if learning.population { 1 } else { usize::MAX });
        let mixtures = learners
            .clone()
            .map(|actions| vec![1.0 / actions.len() as f64; actions.len()])
            .collect();
        let scores = learners.map(|actions| vec![0.0; actions.len()]).collect();
        Self { game, scores, mixtures, draws: Draws::new(learning.rng, run) }
    }

    fn step(&mut self, Learning { noise, rate, .. }: &Learning, time: f64) {
        let learners = self.scores.len();
        for (actions, payoffs) in &self.game.rows {
            for (player, scores) in self.scores.iter_mut().enumerate() {
                let others = actions.iter().enumerate().filter(|(other, _)| *other != player);
                let chance: f64 = others
                    .map(|(other, &action)| self.mixtures[other % learners][action])
                    .product();
                scores[actions[player]] += rate * time * chance * payoffs[player];
            }
        }
        for (scores, mixture) in self.scores.iter_mut().zip(&mut self.mixtures) {
            for score in scores.iter_mut() {
                *score += rate * noise * time.sqrt() * self.draws.normal();
            }
            let best = scores.iter().copied().fold(f64::MIN, f64::max);
            for (score, weight) in scores.iter_mut().zip(mixture.iter_mut()) {
                *score -= best;
                *weight = libm::exp(*score);
            }
            let total: f64 = mixture.iter().sum();
            for weight in mixture {
                *weight /= total;
            }
        }
    }
}

impl Learning {
    /// Simulates the runs in parallel. The snapshots go from time 0 to the end.
    pub fn simulate(
        &self,
        game: &FiniteGame,
        progress: &dyn Progress,
    ) -> Result<Vec<Snapshot>, ChanceError> {
        let is_positive = |value: &f64| (1e-12..=1e12).contains(value);
        require(
            [self.rate, self.time, self.step].iter().all(is_positive),
            "the rate, the time and the step go from 1e-12 to 1e12",
        )?;
        require((0.0..=1e12).contains(&self.noise), "the noise goes from 0 to 1e12")?;
        require(self.runs >= 2, "there must be at least two runs, to give a standard error")?;
        require(
            !self.population || game.is_symmetric(),
            "one population needs a symmetric game, with the actions in one order",
        )?;
        let steps = (self.time / self.step / STRETCHES as f64).ceil();
        let actions: usize = game.actions().iter().map(Vec::len).sum();
        let work = (game.rows.len() * game.players().len().pow(2) + 20 * actions) as f64;
        within(
            work * steps * (STRETCHES as f64 * self.runs as f64),
            MOST_WORK,
            "the simulation is too long",
            "take fewer runs, less time or a longer step",
        )?;

        // We sum the differences from the first run, so that a tiny variance is not lost to
        // rounding.
        let path = |run| self.path(game, run, steps as u64, progress);
        progress.start(Some(self.runs.into()), "runs");
        let first = path(0)?;
        let add = |mut sums: Vec<[f64; 2]>, more: Vec<[f64; 2]>| {
            sums.iter_mut()
                .zip(more)
                .for_each(|(sum, more)| *sum = [sum[0] + more[0], sum[1] + more[1]]);
            sums
        };
        let zeros = || vec![[0.0; 2]; first.len()];
        let group = |start: u64| {
            (start..self.runs.min(start + RUNS_A_GROUP)).try_fold(zeros(), |sums, run| {
                let gaps = path(run)?
                    .into_iter()
                    .zip(&first)
                    .map(|(x, first)| [x - first, (x - first).powi(2)]);
                Ok::<_, Cancelled>(add(sums, gaps.collect()))
            })
        };
        let (mut sums, mut starts) = (zeros(), (1..self.runs).step_by(RUNS_A_GROUP as usize));
        while let some = starts.by_ref().take(256).collect::<Vec<_>>()
            && !some.is_empty()
        {
            sums = some
                .into_par_iter()
                .map(group)
                .collect::<Result<Vec<_>, _>>()?
                .into_iter()
                .fold(sums, add);
        }

        let runs = self.runs as f64;
        let mut figures = sums.into_iter().zip(&first).map(|([sum, squares], first)| {
            (
                first + sum / runs,
                ((squares - sum * sum / runs).max(0.0) / (runs - 1.0) / runs).sqrt(),
            )
        });
        let shape = Play::new(game, self, 0).mixtures;
        let snapshot = |stretch: u64| {
            let (means, standard_errors) =
                shape.iter().map(|actions| figures.by_ref().take(actions.len()).unzip()).unzip();
            Snapshot { time: self.time * stretch as f64 / STRETCHES as f64, means, standard_errors }
        };
        Ok((0..=STRETCHES).map(snapshot).collect())
    }

    /// All probabilities of one run, at the start and after each stretch of this many `steps`.
    fn path(
        &self,
        game: &FiniteGame,
        run: u64,
        steps: u64,
        progress: &dyn Progress,
    ) -> Result<Vec<f64>, Cancelled> {
        let mut play = Play::new(game, self, run);
        let mut path = play.mixtures.concat();
        for step in 1..=steps * STRETCHES {
            play.step(self, self.time / (steps * STRETCHES) as f64);
            if step % steps == 0 {
                path.extend(play.mixtures.iter().flatten());
            }
            if step % 256 == 0 {
                progress.advance(0)?;
            }
        }
        progress.advance(1).map(|()| path)
    }
}

#[cfg(test)]
mod tests {
    use sprague_core::Silent;
    use sprague_text::Source;

    use super::*;

    fn game(table: &'static str) -> FiniteGame {
        FiniteGame::read(
            sprague_text::Document::read(Source::from_bytes("game.csv", table)).unwrap(),
        )
        .unwrap()
    }

    /// The difference of the scores is normal, with mean -t and variance 2 t noise^2.
    #[test]
    fn a_dominated_action_dies_out_by_its_exact_distribution() {
        let game = game("me,payoff\nbetter,1\nworse,0\n");
        for (noise, expected) in [(1.0, 0.886586), (2.0, 0.727173)] {
            let learning = Learning { noise, ..Learning::default() };
            let is_rare =
                |&run: &u64| learning.path(&game, run, 1, &Silent).unwrap()[2 * 50 + 1] < 0.01;
            let share = (0..10_000).filter(is_rare).count() as f64 / 1e4;
            assert!((share - expected).abs() < 0.015, "{share}");
        }
        let quiet = Learning { noise: 0.0, runs: 2, time: 1.0, ..Learning::default() };
        let end = quiet.simulate(&game, &Silent).unwrap().pop().unwrap();
        assert!(
            (end.means[0][1] - 1.0 / (1.0 + 1f64.exp())).abs() < 1e-12
                && end.standard_errors[0][1] == 0.0
        );
    }

    /// The share on one road tends to the distribution Beta(a, a) with a = 1 / noise^2.
    #[test]
    fn a_population_on_two_roads_has_its_exact_variance() {
        let roads = game("one,other,cost,other cost\nA,A,-1,-1\nA,B,0,0\nB,A,0,0\nB,B,-1,-1\n");
        for (noise, variance) in [(1.0, 1.0 / 12.0), (0.5, 1.0 / 36.0)] {
            let learning = Learning {
                noise,
                time: 30.0,
                step: 0.05,
                runs: 3000,
                population: true,
                ..Learning::default()
            };
            let end = learning.simulate(&roads, &Silent).unwrap().pop().unwrap();
            let error = end.standard_errors[0][0];
            assert!((end.means[0][0] - 0.5).abs() < 4.0 * error);
            assert!((error * error * 3000.0 / variance - 1.0).abs() < 0.08, "{error}");
        }
    }
}
