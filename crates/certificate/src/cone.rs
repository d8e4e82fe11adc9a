//! Checking a cone by playing all its triples at once. Every heap is a form i a + j b + k c, and a
//! linear inequality holds on a cone if it holds on the cone's edges.

use std::array;

use sprague_core::Progress;

use crate::fault::{Budget, Fault, require};
use crate::formula::in_three_moves;
use crate::rule::{NOWHERE, Rule};
use crate::{Certificate, Cone, ConeTheorem};

/// The coefficients of a form, or the moves of a triple.
pub(crate) type Vector = [i64; 3];

const MOVES: [Vector; 3] = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];
const PAIR_SUMS: [Vector; 3] = [[1, 1, 0], [1, 0, 1], [0, 1, 1]];
/// 0 <= a <= b <= c.
const ALL_TRIPLES: [Vector; 3] = [[1, 0, 0], [-1, 1, 0], [0, -1, 1]];
const MOST_SIDES: usize = 64;
const MOST_RUNS: usize = 1 << 22;

pub(crate) fn dot(x: Vector, y: Vector) -> i128 {
    (0..3).map(|i| i128::from(x[i]) * i128::from(y[i])).sum()
}

fn plus(x: Vector, y: Vector) -> Vector {
    array::from_fn(|i| x[i] + y[i])
}

fn minus(x: Vector, y: Vector) -> Vector {
    array::from_fn(|i| x[i] - y[i])
}

/// A cone, which is a convex polygon in the plane of (a/c, b/c).
pub(crate) struct Polygon {
    /// None is negative inside.
    pub(crate) sides: Vec<Vector>,
    /// A triple on each edge of the cone. Corner i is where the sides i - 1 and i meet.
    pub(crate) corners: Vec<Vector>,
}

impl Polygon {
    pub(crate) fn of(cone: &Cone) -> Result<Self, Fault> {
        let count = cone.inequalities.len();
        require!((3..=MOST_SIDES).contains(&count), "a cone has 3 to {MOST_SIDES} sides");
        let side = |text: &String| {
            let (high, low) = text.split_once(">=").unwrap_or((text, "?"));
            Ok(minus(in_three_moves(high)?, in_three_moves(low)?))
        };
        let sides = cone.inequalities.iter().map(side).collect::<Result<Vec<_>, Fault>>()?;
        let mut corners = Vec::new();
        for after in 0..count {
            let before = (after + count - 1) % count;
            let (x, y) = (sides[before], sides[after]);
            let corner =
                [x[1] * y[2] - x[2] * y[1], x[2] * y[0] - x[0] * y[2], x[0] * y[1] - x[1] * y[0]];
            let mut others = (0..count).filter(|&other| other != before && other != after);
            require!(
                others.all(|other| dot(sides[other], corner) > 0)
                    && ALL_TRIPLES.iter().all(|&side| dot(side, corner) >= 0),
                "the inequalities are not the sides of a cone of triples, anticlockwise"
            );
            corners.push(corner);
        }
        Ok(Self { sides, corners })
    }

    /// Whether `low <= high` for all triples of the cone.
    pub(crate) fn is_at_most(&self, low: Vector, high: Vector) -> bool {
        self.corners.iter().all(|&corner| dot(minus(high, low), corner) >= 0)
    }

    /// The start and the value of each run, from the heaps below 0 to a run that starts at `end` or
    /// later. On the cone's faces some runs are empty.
    fn play(&self, rule: Rule, end: Vector, budget: &Budget) -> Result<Vec<(Vector, u32)>, Fault> {
        let mut runs = vec![([0, 0, -1], NOWHERE), ([0; 3], rule.value(0))];
        let mut reached = [0; 3];
        loop {
            budget.spend(8)?;
            // Where each move comes to its next run. A move into the last run has none yet.
            let changes: [_; 3] =
                array::from_fn(|s| runs.get(reached[s] + 1).map(|run| plus(run.0, MOVES[s])));
            let all = || changes.into_iter().flatten();
            let first = all().find(|&x| all().all(|y| x == y || self.is_at_most(x, y)));
            let heap = first.ok_or(Fault::False("a cone's triples do not play alike".into()))?;
            for s in 0..3 {
                reached[s] += usize::from(changes[s] == first);
            }
            let value = rule
                .value(reached.iter().fold(0, |seen, &run| seen | 1u64.unbounded_shl(runs[run].1)));
            if value != runs[runs.len() - 1].1 {
                runs.push((heap, value));
                if self.is_at_most(end, heap) {
                    return Ok(runs);
                }
            }
            if runs.len() > MOST_RUNS {
                return Err(Fault::TooLong);
            }
        }
    }
}

impl Cone {
    /// A triple on each edge of the cone, anticlockwise.
    pub fn corners(&self) -> Result<Vec<[i64; 3]>, Fault> {
        Ok(Polygon::of(self)?.corners)
    }
}

/// The sequence of all triples in a cone. Each list holds the coefficients of a, b and c.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConeSequence {
    /// Forms that are not negative in the cone, anticlockwise.
    pub sides: Vec<[i64; 3]>,
    /// The preperiod.
    pub preperiod: [i64; 3],
    /// The period.
    pub period: [i64; 3],
    /// The start and the value of each run, until one starts after the second window.
    pub runs: Vec<([i64; 3], u32)>,
}

impl ConeTheorem {
    /// Plays the cone.
    pub fn sequence(&self, progress: &dyn Progress) -> Result<ConeSequence, Fault> {
        let (polygon, rule) = (Polygon::of(&self.cone())?, Rule::new(self.kind, &self.convention)?);
        let (preperiod, period) = (in_three_moves(&self.preperiod)?, in_three_moves(&self.period)?);
        let end = plus(plus(preperiod, period), MOVES[2]);
        let runs = polygon.play(rule, end, &Budget::new(Certificate::MOST_STEPS, progress))?;
        Ok(ConeSequence { sides: polygon.sides, preperiod, period, runs: runs[1..].into() })
    }
}

pub(crate) fn check_alone(theorem: &ConeTheorem, budget: &Budget) -> Result<bool, Fault> {
    check(&theorem.cone(), Rule::new(theorem.kind, &theorem.convention)?, budget)
}

/// Returns whether the period is the least one at every triple strictly inside the cone.
pub(crate) fn check(cone: &Cone, rule: Rule, budget: &Budget) -> Result<bool, Fault> {
    let polygon = Polygon::of(cone)?;
    let (q, p) = (in_three_moves(&cone.preperiod)?, in_three_moves(&cone.period)?);
    require!(PAIR_SUMS.contains(&p), "a cone's period is not the sum of two moves");
    require!(polygon.is_at_most([0; 3], q), "a cone's preperiod is negative");
    let runs = polygon.play(rule, plus(plus(q, p), MOVES[2]), budget)?;

    let holding = |heap: Vector| {
        (runs.array_windows())
            .rposition(|[run, next]| {
                polygon.is_at_most(run.0, heap) && polygon.is_at_most(heap, next.0)
            })
            .ok_or(Fault::False("a cone's period starts in no one run".into()))
    };
    let (early, late) = (holding(q)?, holding(plus(q, p))?);
    // The second window is the first one, moved by p.
    let repeats = runs[early].1 == runs[late].1
        && (runs[early + 1..].iter().zip(&runs[late + 1..]))
            .all(|(&(start, value), &later)| (plus(start, p), value) == later);
    require!(repeats, "a cone's period does not hold from its preperiod on");
    let is_least = is_primitive(&runs[early + 1..=late + 1], &polygon);

    // Inside the cone no run is empty, so these are the runs of the heaps q - 1 and q + p - 1.
    let before = |run: usize, heap: Vector| run - usize::from(runs[run].0 == heap);
    let (early, late) = (before(early, q), before(late, plus(q, p)));
    require!(runs[early].1 != runs[late].1, "a cone's period starts before its preperiod");
    require!(cone.runs == late, "a cone has {late} runs, not {}", cone.runs);
    Ok(is_least)
}

/// Whether no triple strictly inside has a shorter period. The `runs` are those of one period, and
/// the next one.
///
/// Strictly inside no run is empty, so the cycle has the same m runs for every triple. A shorter
/// period would move each run onto the one that is m/e places later, for some e > 1. That cannot be if
/// the two have different values, or lengths that differ at every triple strictly inside.
fn is_primitive(runs: &[(Vector, u32)], polygon: &Polygon) -> bool {
    let m = runs.len() - 1;
    let length = |run: usize| minus(runs[run + 1].0, runs[run].0);
    let differ = |x: usize, y: usize| {
        let (first, second) = (length(x), length(y));
        runs[x].1 != runs[y].1
            || first != second
                && (polygon.is_at_most(first, second) || polygon.is_at_most(second, first))
    };
    (1..m)
        .filter(|&shift| m.is_multiple_of(shift))
        .all(|shift| (shift..m).any(|run| differ(run - shift, run)))
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    /// Of these lengths only 2a and b can be equal, for a < b < c.
    #[test]
    fn a_cycle_is_primitive_exactly_if_no_triple_inside_makes_it_a_power() {
        const LENGTHS: [Vector; 4] = [[1, 0, 0], [2, 0, 0], [0, 1, 0], [0, 1, 1]];
        let corners = vec![[0, 0, 1], [1, 1, 1], [0, 1, 1]];
        let (polygon, mut rng) =
            (Polygon { sides: ALL_TRIPLES.into(), corners }, Rng::with_seed(1));
        let mut powers = 0;
        for _ in 0..500 {
            let mut cycle =
                [0, 1].map(|value| (LENGTHS[rng.usize(..4)], value)).repeat(rng.usize(1..5));
            let changed = rng.usize(..cycle.len());
            cycle[changed].0 = LENGTHS[rng.usize(..4)];
            cycle[changed].1 += 2 * u32::from(rng.u8(..4) == 0);
            let mut runs = vec![([0; 3], cycle[0].1)];
            for (place, &(length, _)) in cycle.iter().enumerate() {
                runs.push((plus(runs[place].0, length), cycle[(place + 1) % cycle.len()].1));
            }
            let seen: Vec<_> = cycle.iter().map(|&(x, value)| (dot(x, [2, 4, 5]), value)).collect();
            let is_power =
                (1..seen.len()).any(|root| seen[..root].repeat(seen.len() / root) == seen);
            assert_eq!(is_primitive(&runs, &polygon), !is_power, "{cycle:?}");
            powers += usize::from(is_power);
        }
        assert!((50..450).contains(&powers), "{powers}");
    }
}
