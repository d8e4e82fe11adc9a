//! Which engines search one set, and for how long: by what each is estimated to cost.
//!
//! Costs are in nanoseconds on a processor with wide vectors. They affect speed alone.
//!
//! See "The engines" in docs/algorithms.md.

use sprague_core::{Answer, Periodicity, Progress};

use super::case::Case;
use super::checkpoint::{Checkpoint, Resumption};
use super::defects::Defects;
use super::generator::Method;
use super::triples::Task;
use super::{FiniteSolver, HUGE_FROM, MOST_HEAPS, Uncounted, blocks, history, runs, stream};
use crate::{Engine, SolveError};

/// How many bits of history the search keeps before it goes on in constant memory.
const HISTORY_BITS: u64 = 1 << 27;
/// How many it may keep for huge moves, whose windows are too long to go on that way.
const HUGE_HISTORY_BITS: u64 = 1 << 30;
/// No search on a tape is over in fewer windows than this.
const FEWEST_WINDOWS: u64 = 3;
/// From this largest move on, following defects beats computing every heap of a triple.
const DEFECTS_FROM: u64 = 1 << 19;
/// Nine in ten triples are over within so many runs, before any other engine would pay.
const QUICK_RUNS: u64 = 1 << 13;
/// A drift of a few blocks is jumped within so many steps.
const QUICK_STEPS: u64 = 1 << 13;
/// What a step of blocks costs, in runs.
const RUNS_A_STEP: u64 = 4;

/// What one run costs, with the search for a period.
fn run_cost(case: &Case) -> u64 {
    // Each move's cursor passes each run, and every step looks at all cursors.
    let moves = case.moves.len() as u64;
    if moves == 3 { 12 } else { 8 + moves * moves.min(4 + moves / 2) }
}

/// Whether the lanes' pair sums are likely to prove the period of this set.
fn has_pair_sums(case: &Case) -> Option<[u64; 3]> {
    case.moves.try_into().ok().filter(|&[a, b, c]: &[u64; 3]| a + b != c)
}

/// What a window costs where every heap is computed.
fn window_cost(case: &Case) -> u64 {
    match has_pair_sums(case) {
        Some([(512..), ..]) => case.largest() / 64,
        Some([_, (64..), _]) => case.largest() / 10,
        _ => Method::cheapest(case).word_cost(case).saturating_mul(case.largest() / 64 + 1),
    }
}

impl FiniteSolver {
    /// A proved answer is that of the reduced game, but `searched` counts the original's heaps.
    pub(super) fn search_reduced(
        &mut self,
        case: &Case,
        scale: u128,
        resumption: Option<Resumption>,
        progress: &dyn Progress,
    ) -> Result<Answer, SolveError> {
        let (engine, window) = (self.settings.engine, case.largest());
        let huge = u128::from(window) * scale > HUGE_FROM.into();
        let mut searched = 0;
        if engine == Engine::Runs || (huge && engine == Engine::Auto) {
            progress.start(None, "steps");
            if let Some(found) = self.search_sparse(case, self.run_limit(), progress)? {
                return Ok(Answer::Proved(found));
            }
            searched = self.runs.heaps().saturating_mul(scale);
            if engine == Engine::Runs {
                return Ok(Answer::Undecided { searched });
            }
        }
        // The limit on huge moves is one of work, and the scale costs none.
        let heap_limit = if huge { self.heap_limit() } else { self.heap_limit() / scale };
        let mut limit = heap_limit.min(MOST_HEAPS.into()) as u64;
        if window > HUGE_FROM && engine != Engine::Stream {
            limit = limit.min(HUGE_HISTORY_BITS / self.method(case).most_planes(case));
        }
        if window >= limit {
            return Ok(Answer::Undecided {
                searched: if huge { searched } else { self.heap_limit() },
            });
        }
        let mut found = None;
        if engine == Engine::Auto && !huge {
            found = self.search_quickly(case, limit, &Uncounted(progress))?;
        }
        if found.is_none() {
            found = self.search_tape(case, limit, resumption, progress)?;
        }
        Ok(
            match found
                .filter(|found| found.preperiod + found.period + u128::from(window) <= limit.into())
            {
                Some(found) => Answer::Proved(found),
                None if huge => {
                    Answer::Undecided { searched: searched.max(u128::from(limit) * scale) }
                }
                None => Answer::Undecided { searched: self.heap_limit() },
            },
        )
    }

    /// The engines whose cost does not depend on the size of the moves. It proves all that `limit`
    /// runs do, and much more.
    fn search_sparse(
        &mut self,
        case: &Case,
        limit: u64,
        progress: &dyn Progress,
    ) -> Result<Option<Periodicity>, SolveError> {
        runs::admit(case)?;
        // The memory of an earlier long search must not stand beside that of the defects.
        self.runs.release_if_large();
        self.runs.start(case)?;
        if let found @ Some(_) = self.runs.search(limit.min(QUICK_RUNS), progress)? {
            return Ok(found);
        }
        // Blocks suit moves with a near relation, and defects unrelated ones, so they take turns.
        let most_steps = limit / RUNS_A_STEP;
        for (steps, defect_steps) in
            [(QUICK_STEPS / 4, 1 << 16), (QUICK_STEPS << 3, limit), (most_steps, 0)]
        {
            if let found @ Some(_) = blocks::search(case, steps.min(most_steps), progress)? {
                return Ok(found);
            }
            if has_pair_sums(case).is_some()
                && let found @ Some(_) =
                    Defects::new(case, &mut self.runs, limit.min(defect_steps), progress)
                        .search()?
            {
                return Ok(found);
            }
        }
        self.runs.start(case)?;
        self.runs.search(limit, progress)
    }

    /// What is likely to beat the general search of `limit` heaps.
    fn search_quickly(
        &mut self,
        case: &Case,
        limit: u64,
        progress: &dyn Progress,
    ) -> Result<Option<Periodicity>, SolveError> {
        let (window_cost, triple) = (window_cost(case), has_pair_sums(case));
        let defects_pay = triple.is_some() && case.largest() >= DEFECTS_FROM;
        // Runs get what the shortest search on a tape costs, and go on while they are the quicker.
        let most_runs = if defects_pay { QUICK_RUNS } else { self.run_limit().max(QUICK_RUNS) };
        let mut runs = FEWEST_WINDOWS * window_cost / (2 * run_cost(case));
        if runs >= 32 {
            self.runs.start(case)?;
        }
        while runs >= 32 {
            if let found @ Some(_) = self.runs.search(runs.min(most_runs), progress)? {
                return Ok(found);
            }
            let windows = self.runs.heaps() / u128::from(case.largest());
            let is_quicker =
                u128::from(2 * runs * run_cost(case)) < windows * u128::from(window_cost);
            runs = if is_quicker && runs < most_runs && self.runs.heaps() < limit.into() {
                2 * runs
            } else {
                0
            };
        }
        let task = Task { start: case.start, measure: case.measure, limit, progress };
        let mut alone = |windows| match triple {
            Some(set @ [_, (64..), _]) if !defects_pay => {
                self.alone.solve(self.settings.backend.level(), set, task, windows)
            }
            _ => Ok(None),
        };
        // A short smallest move makes every heap dear, and its drifts simple.
        let patience = case.moves[case.moves.len() / 2] + 9;
        let first_try = if case.smallest() < 512 {
            RUNS_A_STEP * QUICK_STEPS / window_cost + 8
        } else {
            patience
        };
        if let found @ Some(_) = alone(first_try.min(patience))? {
            return Ok(found);
        }
        let affordable = 8 * window_cost / (RUNS_A_STEP * run_cost(case));
        let steps = if case.moves.len() == 3 && case.largest() > 1 << 10 {
            QUICK_STEPS
        } else {
            affordable
        };
        if steps >= 64
            && let found @ Some(_) = blocks::search(case, steps, progress)?
        {
            return Ok(found);
        }
        if defects_pay {
            return Defects::new(case, &mut self.runs, (limit >> 12).min(1 << 24), progress)
                .search();
        }
        if first_try < patience { alone(patience) } else { Ok(None) }
    }

    fn search_tape(
        &mut self,
        case: &Case,
        limit: u64,
        resumption: Option<Resumption>,
        progress: &dyn Progress,
    ) -> Result<Option<Periodicity>, SolveError> {
        let (engine, method, window) = (self.settings.engine, self.method(case), case.largest());
        progress.start(None, "heaps");
        self.generator.start(case, method)?;
        if engine != Engine::Stream {
            let kept = (HISTORY_BITS / method.most_planes(case)).max(8 * window);
            let kept = if window > HUGE_FROM { limit } else { kept.min(limit) };
            let found = history::search(&mut self.generator, window, kept, progress)?;
            if found.is_some() || kept == limit {
                return Ok(found);
            }
            // Before a search that may be long, blocks get a quarter of what has been spent.
            let steps = kept / 256 * method.word_cost(case) / (RUNS_A_STEP * run_cost(case));
            if engine == Engine::Auto
                && window > 1 << 8
                && let found @ Some(_) = blocks::search(case, steps, &Uncounted(progress))?
            {
                return Ok(found);
            }
        }
        let mut unsaved = (Checkpoint::default(), |_: &Checkpoint| {});
        let resumption = match resumption {
            Some(Resumption { state, save }) => Resumption { state, save },
            None => Resumption { state: &mut unsaved.0, save: &mut unsaved.1 },
        };
        stream::search(&mut self.generator, case, limit, resumption, progress)
    }
}
