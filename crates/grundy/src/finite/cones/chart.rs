//! Answering many triples of a sweep at once, by the formulas of the largest cones.
//!
//! A *line* is a stretch of triples with the same b and c, and consecutive a. A cone meets a line
//! in one interval of a.
//!
//! See "Cones" in docs/algorithms.md.

use std::ops::Range;

use sprague_core::{Cancelled, Measure};

use super::{Cone, Form, Polygon, explore, most_runs};
use crate::finite::batch::Answers;
use crate::finite::case::Start;
use crate::finite::triples::Task;
use crate::schedule::limits::TRIPLES_LARGEST_MOVE;

/// The range of the ratio b/c is cut into this many strips. Each strip lists the cones that it
/// meets.
const STRIPS: usize = 1024;
/// A line with fewer sets than this is quicker to solve than to look up in its strip.
const SHORTEST_LINE: usize = 48;
/// Finding all cones that hold at least a share s of the triples costs in proportion to s^(-4/3).
/// This constant turns the work done so far into the share that can be afforded.
const WORK_FOR_ONE_CONE: f64 = 2e3;

/// The cones found so far. They are kept from one batch to the next, and more are found as the
/// sweep goes on.
#[derive(Debug, Default)]
pub(crate) struct Chart {
    /// Whether play is misère, and what is measured.
    asked: Option<(bool, Measure)>,
    cones: Vec<Cone>,
    strips: Vec<Vec<u32>>,
    /// The work so far, as the sum of the sets' largest moves: now, and when the cones were last
    /// found.
    work: u64,
    charted_work: u64,
}

impl Chart {
    /// Answers the sets that stand in lines with the same b and c, and lie inside a large cone.
    pub(crate) fn solve(
        &mut self,
        sets: &[[u64; 3]],
        task: Task,
        answers: &mut Answers,
    ) -> Result<(), Cancelled> {
        if !task.start.scales() {
            return Ok(());
        }
        let asked = Some((task.start == Start::Misere, task.measure));
        if self.asked != asked {
            *self = Self { asked, ..Self::default() };
        }
        let mut lines = Vec::new();
        let mut first = 0;
        for line in sets.chunk_by(|&[a, b, c], &next| next == [a + 1, b, c]) {
            if line.len() >= SHORTEST_LINE && line[0][2] <= TRIPLES_LARGEST_MOVE {
                lines.push(first..first + line.len());
                self.work = self.work.saturating_add(line.len() as u64 * line[0][2]);
            }
            first += line.len();
        }
        if let Some(line) = lines.first().filter(|_| self.work / 4 > self.charted_work) {
            self.refine(sets[line.start][2], task)?;
        }
        for line in lines {
            self.solve_line(sets[line.start], line, task.limit, answers);
        }
        Ok(())
    }

    /// Finds as many cones as can be found in a few percent of the time that the sweep has taken.
    fn refine(&mut self, c: u64, task: Task) -> Result<(), Cancelled> {
        let affordable = (WORK_FOR_ONE_CONE / self.work as f64).powf(0.75);
        // A smaller cone holds too few of the sets with this largest move.
        let share = affordable.max(16.0 / (c * c) as f64).clamp(1e-6, 1e-2);
        let (asked, is_large) =
            ((task.start, task.measure), |part: &Polygon| part.share() >= share);
        self.cones =
            explore(Polygon::all_triples(), most_runs(share), asked, is_large, task.progress)?;
        self.strips = vec![Vec::new(); STRIPS + 1];
        for (index, cone) in (0..).zip(&self.cones) {
            let strips = || cone.polygon.ratios().map(|[_, b]| (b * STRIPS as f64) as usize);
            for strip in strips().min().unwrap_or(0)..=strips().max().unwrap_or(0) {
                self.strips[strip].push(index);
            }
        }
        self.charted_work = self.work;
        Ok(())
    }

    fn solve_line(&self, set: [u64; 3], line: Range<usize>, limit: u64, answers: &mut Answers) {
        let [first, b, c] = set.map(|s| s as i64);
        for &index in &self.strips[STRIPS * b as usize / c as usize] {
            let cone = &self.cones[index as usize];
            let mut inside = first..first + line.len() as i64;
            for &side in &cone.polygon.sides {
                narrow(&mut inside, side, [b, c]);
            }
            for a in inside {
                let [q, p] = [cone.preperiod, cone.period].map(|form| form.at([a, b, c]) as u64);
                if q + p + c as u64 <= limit
                    && cone.shorter.iter().all(|[i, j, k]| i * a + j * b + k * c != 0)
                {
                    answers.prove(line.start + (a - first) as usize, q, p);
                }
            }
        }
    }
}

/// Narrows the range `smallest` of the moves a to those for which `side` is positive.
fn narrow(smallest: &mut Range<i64>, side: Form, [b, c]: [i64; 2]) {
    let (slope, rest) = (i64::from(side.0[0]), side.at([0, b, c]));
    match slope {
        1.. => smallest.start = smallest.start.max((-rest).div_euclid(slope) + 1),
        0 if rest > 0 => {}
        0 => smallest.end = 0,
        _ => smallest.end = smallest.end.min((rest - 1).div_euclid(-slope) + 1),
    }
}
