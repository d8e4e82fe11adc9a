//! Solving one finite set, by trying the stages of its schedule in order until one proves the
//! period. A stage is an engine with a budget.

use sprague_core::{Answer, Periodicity, Progress};

use super::case::Case;
use super::checkpoint::{Checkpoint, Resumption};
use super::defects::Defects;
use super::triples::Task;
use super::{Answers, Batch, FiniteSolver, Uncounted, blocks, history, stream};
use crate::SolveError;
use crate::schedule::finite::{most_heaps, of_set};
use crate::schedule::limits::HUGE_FROM;
use crate::schedule::{Outline, Stage, Unit};

/// One search, as its stages see it.
struct Search<'a> {
    /// The game with its moves divided by their gcd, where the convention allows that.
    case: &'a Case<'a>,
    /// The most heaps of that game that may be computed onto a tape.
    limit: u64,
    /// How many of its heaps the stages so far have covered.
    covered: u128,
    is_on_tape: bool,
    resumption: Option<Resumption<'a>>,
    progress: &'a dyn Progress,
    /// Where the stages that count steps report their progress. It is shown only if the limit
    /// counts steps too.
    step_progress: &'a dyn Progress,
}

impl FiniteSolver {
    /// Answers one set without the lanes.
    pub(super) fn solve(
        &mut self,
        case: &Case,
        progress: &dyn Progress,
    ) -> Result<Answer, SolveError> {
        let outline = Outline::of_moves(case.moves, case.start.scales(), case.measure);
        let schedule = of_set(&outline, self.settings)?;
        self.run_stages(case, &outline, (&schedule.stages, schedule.bound.unit), None, progress)
    }

    /// Runs `stages` until one proves the period of `case`, whose limit counts in `unit`.
    pub(crate) fn run_stages(
        &mut self,
        case: &Case,
        outline: &Outline,
        (mut stages, unit): (&[Stage], Unit),
        resumption: Option<Resumption>,
        progress: &dyn Progress,
    ) -> Result<Answer, SolveError> {
        let limit = most_heaps(outline, self.settings);
        if let [Stage::Lanes(lanes), rest @ ..] = stages {
            let (mut batch, mut answers) = (Batch::default(), Answers::default());
            batch.push(case.moves);
            answers.reset(1);
            let (limit, progress) = (self.limits().tape_heaps(), &Uncounted(progress));
            let task = Task { start: case.start, measure: case.measure, limit, progress };
            self.run_lanes(*lanes, &batch, task, &mut answers)?;
            if !answers.is_open(0) {
                return Ok(answers.get(0));
            }
            stages = rest;
        }
        if unit == Unit::Step {
            progress.start(None, "steps");
        }
        let (uncounted, is_huge) = (Uncounted(progress), case.largest() > HUGE_FROM);
        self.with_reduced(case, |solver, case, scale| {
            let mut search = Search {
                case,
                limit,
                covered: 0,
                is_on_tape: false,
                resumption: resumption.map(Resumption::shortened),
                progress,
                step_progress: if unit == Unit::Step { progress } else { &uncounted },
            };
            for &stage in stages {
                let Some(found) = solver.run_stage(stage, &mut search)? else { continue };
                // A limit in heaps must prove the same sets whichever engine runs. So a period that
                // would need more heaps than the limit is not reported.
                let needed = found.preperiod.saturating_add(found.period);
                let is_limited = unit == Unit::Heap || matches!(stage, Stage::Stream { .. });
                if is_limited && needed.saturating_add(case.largest().into()) > limit.into() {
                    break;
                }
                return scaled(found, scale).map(Answer::Proved);
            }
            let searched = if is_huge || unit == Unit::Step {
                search.covered.saturating_mul(scale)
            } else {
                solver.limits().heaps
            };
            Ok(Answer::Undecided { searched })
        })
    }

    fn run_stage(
        &mut self,
        stage: Stage,
        search: &mut Search,
    ) -> Result<Option<Periodicity>, SolveError> {
        let (case, progress) = (search.case, search.step_progress);
        match stage {
            Stage::Intervals { runs } => {
                let intervals = case.moves.chunk_by(|low, high| low + 1 == *high);
                let ends: Vec<_> = intervals.flat_map(|run| [run[0], run[run.len() - 1]]).collect();
                Ok(self.solve_intervals(&Case { moves: &ends, ..*case }, runs, progress)?.proved())
            }
            Stage::Runs { runs } => {
                // Free the memory of an earlier long search, so that it does not add to that of
                // later stages.
                self.runs.release_if_large();
                self.runs.start(case)?;
                let found = self.runs.search(runs, progress)?;
                search.covered = if found.is_none() { self.runs.heaps() } else { 0 };
                Ok(found)
            }
            Stage::RunsWhileQuicker { first, most, run_cost, window_cost } => {
                self.runs.start(case)?;
                let mut runs = first;
                loop {
                    let found = self.runs.search(runs.min(most), progress)?;
                    if found.is_some() || runs >= most {
                        return Ok(found);
                    }
                    let heaps = self.runs.heaps();
                    let on_tape = heaps / u128::from(case.largest()) * u128::from(window_cost);
                    runs *= 2;
                    if u128::from(runs * run_cost) >= on_tape || heaps >= search.limit.into() {
                        return Ok(None);
                    }
                }
            }
            Stage::Alone { windows } => {
                let Ok(set) = case.moves.try_into() else { return Ok(None) };
                let (start, measure, limit) = (case.start, case.measure, search.limit);
                let task = Task { start, measure, limit, progress };
                self.alone.solve(self.settings.backend.level(), set, task, windows)
            }
            Stage::Blocks { steps } if search.is_on_tape => {
                blocks::search(case, steps, &Uncounted(progress))
            }
            Stage::Blocks { steps } => blocks::search(case, steps, progress),
            Stage::Defects { steps } => {
                Defects::new(case, &mut self.runs, steps, progress).search()
            }
            Stage::History { layout, heaps } | Stage::Stream { layout, heaps } => {
                let progress = search.progress;
                if !std::mem::replace(&mut search.is_on_tape, true) {
                    progress.start(None, "heaps");
                    self.generator.start(case, layout)?;
                }
                search.covered = search.covered.max(heaps.into());
                if matches!(stage, Stage::History { .. }) {
                    return history::search(&mut self.generator, case.largest(), heaps, progress);
                }
                let mut unsaved = (Checkpoint::default(), |_: &Checkpoint| {});
                let resumption = match search.resumption.take() {
                    Some(resumption) => resumption.shortened(),
                    None => Resumption { state: &mut unsaved.0, save: &mut unsaved.1 },
                };
                stream::search(&mut self.generator, case, heaps, resumption, progress)
            }
            _ => unreachable!("{stage:?} is no stage for the period of one finite set"),
        }
    }
}

fn scaled(found: Periodicity, scale: u128) -> Result<Periodicity, SolveError> {
    match (found.preperiod.checked_mul(scale), found.period.checked_mul(scale)) {
        (Some(preperiod), Some(period)) => Ok(Periodicity { preperiod, period }),
        _ => Err(SolveError::TooLarge("the period or the preperiod passes 2^128".into())),
    }
}
