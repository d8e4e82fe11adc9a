//! Computing the sequence of all triples of a polygon at once, run by run. Where the order of two
//! heaps depends on the triple, the computation splits into two *branches*.

use std::cmp::Ordering;

use sprague_core::Measure;

use super::Cone;
use super::polygon::{Form, Polygon};
use crate::finite::case::Start;

const MOVES: [Form; 3] = [Form([1, 0, 0]), Form([0, 1, 0]), Form([0, 0, 1])];
const PAIR_SUMS: [Form; 3] = [Form([1, 1, 0]), Form([1, 0, 1]), Form([0, 1, 1])];
/// The value of the heaps below 0, which changes no mex.
const NOWHERE: u8 = 4;

/// The state of one branch, apart from its runs.
#[derive(Clone, Debug)]
pub(super) struct Branch {
    pub(super) polygon: Polygon,
    pub(super) runs: usize,
    /// For each move, the run after the one that it reaches.
    pub(super) next: [usize; 3],
    /// The number of runs at which to look for a period again.
    pub(super) next_look: usize,
}

/// Why a play stops.
pub(super) enum Stop {
    Period(Box<Cone>),
    /// What comes next depends on the sign of this form.
    Split(Form),
    Limit,
}

/// The runs of the current branch. Those from before a split stay in place for the other branch.
pub(super) struct Play {
    starts: Vec<Form>,
    values: Vec<u8>,
    top_value: u8,
}

impl Play {
    /// Normal or misère play, and the branch of `polygon` at heap 0.
    pub(super) fn new(polygon: Polygon, (start, measure): (Start, Measure)) -> (Self, Branch) {
        let play = Self {
            starts: vec![Form::default() - MOVES[2], Form::default()],
            values: vec![NOWHERE, u8::from(start == Start::Misere)],
            top_value: if measure == Measure::Nim { 3 } else { 1 },
        };
        (play, Branch { polygon, runs: 2, next: [1; 3], next_look: 8 })
    }

    pub(super) fn follow(&mut self, branch: &mut Branch, most_runs: usize) -> Stop {
        self.starts.truncate(branch.runs);
        self.values.truncate(branch.runs);
        while branch.runs < most_runs {
            if branch.runs >= branch.next_look {
                if let Some(stop) = self.find_period(branch) {
                    return stop;
                }
                branch.next_look += branch.runs / 4 + 4;
            }
            if let Err(form) = self.pass_change(branch) {
                return Stop::Split(form);
            }
        }
        Stop::Limit
    }

    /// Goes on to the next heap at which an option changes.
    #[inline]
    fn pass_change(&mut self, branch: &mut Branch) -> Result<(), Form> {
        let (mut heap, mut changed) = (Form::default(), 0);
        for s in (0..3).filter(|&s| branch.next[s] < branch.runs) {
            let change = self.starts[branch.next[s]] + MOVES[s];
            let order = match changed {
                0 => Ordering::Less,
                _ => branch.polygon.sign(change - heap).ok_or(change - heap)?,
            };
            match order {
                Ordering::Less => (heap, changed) = (change, 1 << s),
                Ordering::Equal => changed |= 1 << s,
                Ordering::Greater => {}
            }
        }
        let mut options = 0u8;
        for (s, next) in branch.next.iter_mut().enumerate() {
            *next += changed >> s & 1;
            options |= 1 << self.values[*next - 1];
        }
        let value = (options.trailing_ones() as u8).min(self.top_value);
        if value != self.values[branch.runs - 1] {
            self.starts.push(heap);
            self.values.push(value);
            branch.runs += 1;
        }
        Ok(())
    }

    /// Looks for the last window a pair sum earlier. The last run must have just started.
    fn find_period(&self, branch: &Branch) -> Option<Stop> {
        let (starts, values) = (&self.starts, &self.values);
        let (first, last) = (branch.next[2] - 1, branch.runs - 1);
        (1..first).find_map(|lag| {
            let period =
                Some(starts[last] - starts[last - lag]).filter(|d| PAIR_SUMS.contains(d))?;
            let differs = |&run: &usize| {
                values[run] != values[run - lag] || starts[run] - starts[run - lag] != period
            };
            // The run of the heaps below 0 equals no other, so there is always one.
            let run = (lag..=last).rev().find(differs).filter(|&run| run < first)?;
            let (early, late) = (starts[run - lag], starts[run] - period);
            let preperiod = if values[run] == values[run - lag] {
                match branch.polygon.sign(early - late) {
                    None => return Some(Stop::Split(early - late)),
                    Some(Ordering::Less) => late,
                    Some(_) => early,
                }
            } else {
                starts[run - lag + 1]
            };
            Some(Stop::Period(Box::new(Cone {
                polygon: branch.polygon.clone(),
                preperiod,
                period,
                runs: run - usize::from(preperiod == late),
                shorter: self.planes_of_shorter_periods(last - lag, lag),
            })))
        })
    }

    /// A triple can have a shorter period only if it satisfies one of these linear equations. Such
    /// a period shifts the cycle of `runs` runs by `runs / e` runs, for some prime e. Those runs
    /// must then hold exactly 1/e of the cycle's heaps.
    fn planes_of_shorter_periods(&self, first: usize, runs: usize) -> Vec<[i64; 3]> {
        let (starts, values) = (&self.starts[first..], &self.values[first..=first + runs]);
        let is_prime = |n: usize| (2..=n.isqrt()).all(|d| !n.is_multiple_of(d));
        (2..=runs / 2)
            .filter(|&parts| runs.is_multiple_of(parts) && is_prime(parts))
            .filter(|&parts| values[runs / parts..] == values[..=runs - runs / parts])
            .map(|parts| {
                let (part, whole) = (starts[runs / parts] - starts[0], starts[runs] - starts[0]);
                [0, 1, 2].map(|s| i64::from(part.0[s]) * parts as i64 - i64::from(whole.0[s]))
            })
            .collect()
    }
}
