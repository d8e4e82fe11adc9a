//! Pile races: each player adds random steps to a pile of their own, and the first to reach a
//! target wins. `docs/other-games.md` explains the methods.

mod generating;
mod pile;
mod series;
mod walk;

use dashu_ratio::RBig;
use serde::Serialize;
use sprague_core::Progress;

pub use generating::GeneratingFunction;

use crate::chance::error::{require, within};
use crate::chance::number::admit_probability;
use crate::chance::{ChanceError, Number, Precision};
use pile::Pile;

/// The largest step and the largest target.
const MOST: u64 = 10_000_000;

/// The rules of a race. The first player starts, and the second gets no turn to draw level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Race {
    /// What a turn may add to the mover's pile, each at most 10^7 in size.
    pub steps: [i64; 2],
    /// The chance of the first step.
    pub probability: RBig,
    /// What the first and the second player must reach or pass, at most 10^7.
    pub targets: [u64; 2],
    /// The size of both piles at first.
    pub start: u64,
    /// Whether a pile that would go below 0 stays at 0.
    pub floor: bool,
}

/// How a race is solved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RaceOptions {
    /// The distribution of the number of turns is given up to this many turns.
    pub turns: usize,
    /// The arithmetic. Without a floor and with a negative step, only a series exists.
    pub precision: Precision,
    /// A series stops at this error, which is relative for moments.
    pub tolerance: f64,
    /// A series also stops after this much work. A unit is one update of the chance of one pile
    /// size.
    pub limit: u64,
}

impl Default for RaceOptions {
    fn default() -> Self {
        Self { turns: 10, precision: Precision::Exact, tolerance: 1e-13, limit: 4_000_000_000 }
    }
}

/// How a race comes out.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RaceSolution {
    /// The chance that the first player wins.
    pub first_wins: Number,
    /// The chance that the second does.
    pub second_wins: Number,
    /// The chance that the race never ends.
    pub nobody_wins: Number,
    /// The turns that one pile needs: for the first target, and for the second if it differs.
    pub turns: Vec<Turns>,
}

/// The number of turns in which one pile, on its own, reaches a target.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Turns {
    /// That target.
    pub target: u64,
    /// The chance that it is ever reached.
    pub finishes: Number,
    /// The mean.
    pub mean: Number,
    /// The variance.
    pub variance: Number,
    /// The chances of 1, 2, ... turns.
    #[serde(rename = "law")]
    pub distribution: Vec<Number>,
    /// Their generating function, in exact arithmetic with a floor or a step of 0.
    pub generating_function: Option<GeneratingFunction>,
}

impl Race {
    /// The race from 0 to `target` with equally likely `steps`, and no floor.
    pub fn new(steps: [i64; 2], target: u64) -> Self {
        let probability = RBig::from_parts(1.into(), 2u8.into());
        Self { steps, probability, targets: [target; 2], start: 0, floor: false }
    }

    /// Finds each player's chance, and the distribution of the number of turns.
    pub fn solve(
        &self,
        options: &RaceOptions,
        progress: &dyn Progress,
    ) -> Result<RaceSolution, ChanceError> {
        admit_probability(&self.probability)?;
        require(
            self.steps.iter().all(|step| step.unsigned_abs() <= MOST),
            "a step is at most 10^7 in size",
        )?;
        require(self.targets.iter().all(|&target| target <= MOST), "a target is at most 10^7")?;
        require(
            self.targets.iter().all(|&target| target > self.start),
            "a target must lie above the start",
        )?;
        require(options.turns <= 1_000_000, "the distribution is given for at most 10^6 turns")?;
        let mut piles: Vec<_> =
            self.targets.iter().map(|&target| Pile::new(self, target)).collect();
        piles.dedup();
        let Pile { up, down, floor, .. } = piles[0];
        require(up > 0 || !self.floor, "with a floor, some possible step must be positive")?;
        let exact = options.precision == Precision::Exact;
        if up <= 0 {
            return Ok(endless(&piles, options.turns));
        }
        if exact && (down >= 0 || floor) {
            return self.solve_exactly(&piles, options.turns, progress);
        }
        let distributions =
            piles.iter().filter(|_| exact).map(|pile| pile.distribution(options.turns, progress));
        let distributions = distributions.collect::<Result<Vec<_>, _>>()?;
        let mut solution = series::solve(&piles, options, progress)?;
        for (turns, distribution) in solution.turns.iter_mut().zip(distributions) {
            turns.distribution = distribution.into_iter().map(Number::Exact).collect();
        }
        Ok(solution)
    }

    fn solve_exactly(
        &self,
        piles: &[Pile],
        turns: usize,
        progress: &dyn Progress,
    ) -> Result<RaceSolution, ChanceError> {
        for pile in piles.iter().filter(|pile| pile.down <= 0) {
            let works = "with a fair coin, exact answers reach the target 100, and floating point goes further";
            within(
                pile.target as f64 * pile.bits().powf(0.4),
                100.0,
                "the exact solution is too long",
                works,
            )?;
        }
        let functions = piles.iter().map(|pile| GeneratingFunction::new(pile, progress));
        let functions = functions.collect::<Result<Vec<_>, _>>()?;
        let first = functions[0].chance_to_beat(&functions[functions.len() - 1], progress)?;
        let describe = |(pile, function): (&Pile, GeneratingFunction)| {
            let (mean, variance) = function.mean_and_variance();
            Ok(Turns {
                target: pile.name,
                finishes: RBig::ONE.into(),
                mean: mean.into(),
                variance: variance.into(),
                distribution: pile
                    .distribution(turns, progress)?
                    .into_iter()
                    .map(Number::Exact)
                    .collect(),
                generating_function: (self.floor || pile.down == 0).then_some(function),
            })
        };
        Ok(RaceSolution {
            second_wins: (RBig::ONE - &first).into(),
            first_wins: first.into(),
            nobody_wins: RBig::ZERO.into(),
            turns: piles.iter().zip(functions).map(describe).collect::<Result<_, ChanceError>>()?,
        })
    }
}

/// The race in which no pile ever grows.
fn endless(piles: &[Pile], turns: usize) -> RaceSolution {
    let never = || Number::Exact(RBig::ZERO);
    let describe = |pile: &Pile| Turns {
        target: pile.name,
        finishes: never(),
        mean: Number::Infinite,
        variance: Number::Infinite,
        distribution: vec![never(); turns],
        generating_function: None,
    };
    RaceSolution {
        first_wins: never(),
        second_wins: never(),
        nobody_wins: RBig::ONE.into(),
        turns: piles.iter().map(describe).collect(),
    }
}
