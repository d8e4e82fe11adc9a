//! A race as a series over the turns, with a bound on all that the sum leaves out.

use std::cmp::Ordering;
use std::f64::consts::{PI, SQRT_2};

use dashu_ratio::RBig;
use sprague_core::{Progress, Refusal};

use super::pile::Pile;
use super::walk::{ROUNDING, Walk};
use super::{RaceOptions, RaceSolution, Turns};
use crate::chance::Number;
use crate::chance::error::within;
use crate::chance::rounds::Scalar;
use crate::chance::sum::Sum;

/// The fixed cost of a turn, in updates of one pile size.
const TURN_OVERHEAD: u64 = 64;

pub(super) fn solve(
    piles: &[Pile],
    options: &RaceOptions,
    progress: &dyn Progress,
) -> Result<RaceSolution, Refusal> {
    let walks =
        |start: fn(&Pile) -> i64| piles.iter().map(|pile| Walk::new(pile, start(pile))).collect();
    let mut series = Series {
        walks: walks(|pile| pile.start),
        from_floor: if piles[0].start > 0 { walks(|_| 0) } else { Vec::new() },
        wins: [Sum::default(); 2],
        drift: piles[0].drift().cmp(&RBig::ZERO),
    };
    let widest = piles.iter().filter(|pile| pile.floor).map(|pile| pile.target).sum::<i64>() as f64;
    within(
        widest * options.turns as f64,
        1e11,
        "the distribution is too long",
        "the number of turns times the target may be at most 10^11",
    )?;
    Refusal::unless_memory_for(64 * widest as u64)?;
    let (mut distributions, mut work, mut next_check) =
        (vec![Vec::new(); piles.len()], 0, options.turns.max(1));
    progress.start(None, "turns");
    for turn in 1.. {
        let chances = series.step();
        if turn <= options.turns {
            distributions
                .iter_mut()
                .zip(chances)
                .for_each(|(distribution, chance)| distribution.push(Number::Float(chance)));
        }
        work += series
            .walks
            .iter()
            .chain(&series.from_floor)
            .map(|walk| walk.width() as u64 + TURN_OVERHEAD)
            .sum::<u64>();
        if turn % 16 == 0 {
            progress.advance(16)?;
        }
        if turn >= options.turns && work >= options.limit {
            break;
        }
        if turn == next_check {
            next_check += turn / 8 + 1;
            if series.is_settled(options.tolerance) {
                break;
            }
        }
    }
    Ok(series.solution(distributions))
}

/// An interval that holds a true value, once it is widened by `rounding`.
#[derive(Clone, Copy)]
struct Interval {
    low: f64,
    width: f64,
    rounding: f64,
}

impl Interval {
    fn is_settled(self, tolerance: f64) -> bool {
        self.width <= self.rounding.max(2.0 * (tolerance * self.low.max(1.0) - self.rounding))
    }

    fn number(self) -> Number {
        let error = self.width / 2.0 + self.rounding;
        Number::Bounded {
            value: if error.is_finite() { self.low + self.width / 2.0 } else { self.low },
            error,
        }
    }
}

struct Series<'a> {
    /// The first player's pile, and the second's if it differs.
    walks: Vec<Walk<'a>>,
    /// For piles that start above the floor, the same piles started at the floor. No pile is slower
    /// than those.
    from_floor: Vec<Walk<'a>>,
    wins: [Sum; 2],
    drift: Ordering,
}

impl<'a> Series<'a> {
    fn players(&self) -> [&Walk<'a>; 2] {
        [&self.walks[0], &self.walks[self.walks.len() - 1]]
    }

    fn always_ends(&self) -> bool {
        self.drift.is_ge() || self.walks[0].pile.floor
    }

    /// Plays a turn for each, and returns their chances of finishing in it.
    fn step(&mut self) -> [f64; 2] {
        let second_waits = 1.0 - self.players()[1].finished();
        let first = self.walks[0].step();
        let second = self.walks.get_mut(1).map_or(first, Walk::step);
        for walk in &mut self.from_floor {
            walk.step();
        }
        self.wins[0].add(first * second_waits);
        self.wins[1].add(second * (1.0 - self.walks[0].finished()));
        [first, second]
    }

    /// The chances of the first player, of the second, and that the race never ends.
    fn outcomes(&self) -> [Interval; 3] {
        let players = self.players();
        let [open1, open2] = players.map(Walk::unfinished);
        let open = open1 * open2;
        let slack = |walk: &&Walk| {
            walk.distribution_error + 4.0 * walk.dropped + 4.0 * walk.relative_error * open
        };
        let rounding = players.iter().map(slack).sum::<f64>() + 16.0 * ROUNDING;
        let [first, second] = self.wins.map(Sum::value);
        let ends = if self.always_ends() {
            let [least, most] = first_share(players, [open1, open2]);
            let width = open * (most - least);
            [(first + open * least, width), (second + open * (1.0 - most), width), (0.0, 0.0)]
        } else {
            let [late1, late2] = players.map(finishing_later);
            let never = (open1 - late1).max(0.0) * (open2 - late2).max(0.0);
            [(first, late1 * open2), (second, late2 * open1), (never, open - never)]
        };
        ends.map(|(low, width)| Interval { low, width, rounding })
    }

    /// The chance that a pile finishes, unless that is certain.
    fn finishes(&self, walk: &Walk) -> Option<Interval> {
        (!self.always_ends()).then(|| {
            let width = finishing_later(walk);
            let rounding = walk.distribution_error
                + walk.dropped
                + width * walk.relative_error
                + 4.0 * ROUNDING * walk.finished();
            Interval { low: walk.finished(), width, rounding }
        })
    }

    /// The mean and the variance of a pile's turns, unless they are infinite.
    fn moments(&self, index: usize) -> Option<[Interval; 2]> {
        let walk = &self.walks[index];
        let (pile, turn) = (walk.pile, walk.turn as f64);
        // A bound on the root mean square of the turns to come, from wherever the pile is.
        let to_come = if pile.floor {
            // Cut the future into stretches as long as the play so far. In each, the pile finishes
            // with at least this chance.
            SQRT_2 * turn / self.from_floor.get(index).unwrap_or(walk).finished()
        } else if self.drift.is_gt() {
            // Wald's identities.
            let drift = f64::of(&pile.drift());
            let distance = (pile.target + pile.up) as f64 - pile.down.min(0) as f64 * turn;
            (distance + (pile.up - pile.down) as f64 * (distance / drift).sqrt()) / drift
        } else {
            return None;
        };
        // Doubled, which covers the rounding in the bounds themselves.
        let (open, latest) = (2.0 * (walk.unfinished() + walk.dropped), turn + to_come);
        let [_, mean, square] = walk.moments.map(Sum::value);
        let (more_mean, relative) = (open * latest, walk.relative_error + 8.0 * ROUNDING);
        let low = (square - (mean + more_mean).powi(2)).max(0.0);
        let high = square + open * latest * latest - mean * mean;
        Some([
            Interval { low: mean, width: more_mean, rounding: mean * relative },
            Interval { low, width: (high - low).max(0.0), rounding: 3.0 * square * relative },
        ])
    }

    fn is_settled(&self, tolerance: f64) -> bool {
        let finishes = self.walks.iter().filter_map(|walk| self.finishes(walk));
        let moments = (0..self.walks.len()).filter_map(|index| self.moments(index)).flatten();
        let mut wanted = self.outcomes().into_iter().chain(finishes).chain(moments);
        self.walks.iter().all(|walk| walk.width() == 0)
            || wanted.all(|interval| interval.is_settled(tolerance))
    }

    fn solution(&self, distributions: Vec<Vec<Number>>) -> RaceSolution {
        let describe = |(index, distribution)| {
            let walk: &Walk = &self.walks[index];
            let infinite = [Number::Infinite, Number::Infinite];
            let [mean, variance] =
                self.moments(index).map_or(infinite, |moments| moments.map(Interval::number));
            let finishes = self.finishes(walk).map_or(RBig::ONE.into(), Interval::number);
            Turns {
                target: walk.pile.name,
                finishes,
                mean,
                variance,
                distribution,
                generating_function: None,
            }
        };
        let [first_wins, second_wins, nobody] = self.outcomes().map(Interval::number);
        RaceSolution {
            first_wins,
            second_wins,
            nobody_wins: if self.always_ends() { RBig::ZERO.into() } else { nobody },
            turns: distributions.into_iter().enumerate().map(describe).collect(),
        }
    }
}

/// Bounds on the first player's chance, given that neither pile has finished yet.
///
/// If the two piles' distances from their targets had the same distribution, the chance would be
/// 1/2, plus half the chance of a tie. A nearer pile is never slower. So different distributions
/// change that by at most the largest gap between their distribution functions.
fn first_share(players: [&Walk; 2], open: [f64; 2]) -> [f64; 2] {
    let (first, pile) = (players[0], players[0].pile);
    if pile.floor || pile.down >= 0 || open.contains(&0.0) {
        return [0.0, 1.0];
    }
    let mut steps: Vec<_> =
        first.distances().map(|(distance, chance)| (distance, chance / open[0])).collect();
    steps.extend(players[1].distances().map(|(distance, chance)| (distance, -chance / open[1])));
    steps.sort_by_key(|&(distance, _)| distance);
    let (mut difference, mut gap) = (Sum::default(), 0.0f64);
    for level in steps.chunk_by(|a, b| a.0 == b.0) {
        for &(_, chance) in level {
            difference.add(chance);
        }
        gap = gap.max(difference.value().abs());
    }
    // By the cycle lemma a pile finishes in turn k at size m with at most m/k times the chance of
    // being there, and no binomial chance is more than sqrt(pi / 8kpq).
    let turn = first.turn as f64;
    let likeliest = (pile.target + pile.up - 1) as f64 / turn
        * (PI / (8.0 * turn * first.rises * first.falls)).sqrt();
    [(0.5 - gap).max(0.0), (0.5 + gap + 0.501 * likeliest / open[0]).min(1.0)]
}

/// A bound on the chance that a falling pile finishes in a later turn (Lundberg's inequality).
fn finishing_later(walk: &Walk) -> f64 {
    // Any rate at which the mean of exp(rate * step) is at most 1 will do.
    let (mut rate, mut too_high) = (0.0, 50.0);
    for _ in 0..100 {
        let middle = f64::midpoint(rate, too_high);
        let gain = walk.rises * (middle * walk.pile.up as f64).exp_m1();
        let loss = -walk.falls * (middle * walk.pile.down as f64).exp_m1();
        if gain < loss * (1.0 - 1e-12) { rate = middle } else { too_high = middle }
    }
    let each = walk.distances().map(|(distance, chance)| chance * (-rate * distance as f64).exp());
    each.sum::<f64>() * (1.0 + 1e-9)
}
