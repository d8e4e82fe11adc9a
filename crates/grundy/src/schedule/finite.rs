//! The stages for finite subtraction sets. See "The engines" in docs/algorithms.md.
//!
//! How many runs or windows a set needs is not known beforehand. So the engines take turns, and each
//! gets about as much time as the next one would need at the least.

use smallvec::{SmallVec, smallvec};
use sprague_core::{Measure, SubtractionSet};

use super::limits::{self, HUGE_FROM, MOST_SET_HEAPS, MOST_STEPS};
use super::tuning::{self, Layout, RUNS_A_STEP, run_cost, window_cost};
use super::{Bound, Goal, Lanes, Outline, Schedule, Stage, Stages, Unit};
use crate::{Engine, Settings, SolveError};

/// The limit of a finite set in each unit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SetLimits {
    pub(crate) heaps: u128,
    pub(crate) steps: u64,
}

impl SetLimits {
    pub(crate) fn of(settings: Settings) -> Self {
        Self {
            heaps: settings.limit.unwrap_or(limits::USUAL_SET_HEAPS),
            steps: settings.limit.unwrap_or(limits::USUAL_STEPS).min(MOST_STEPS.into()) as u64,
        }
    }

    /// The heaps that a tape may take.
    pub(crate) fn tape_heaps(self) -> u64 {
        self.heaps.min(MOST_SET_HEAPS.into()) as u64
    }
}

/// The lanes for a batch of sets, of which some may have a move as large as `largest`. What they
/// leave open goes through [`of_set`] one by one.
pub(crate) fn of_batch(are_triples: bool, largest: u64, engine: Engine) -> SmallVec<[Lanes; 3]> {
    let slices = Lanes::Slices { sparsest: tuning::SPARSEST_SLICES };
    match engine {
        Engine::Auto if are_triples => {
            smallvec![Lanes::Cones, Lanes::Triples { every_group: false }, Lanes::Windows]
        }
        // Small sets that the engine `windows` leaves open have sequences too long for `slices`
        // too.
        Engine::Auto if largest <= limits::WINDOWS_LARGEST_MOVE => smallvec![Lanes::Windows],
        Engine::Auto => smallvec![Lanes::Windows, slices],
        _ => forced_lanes(engine).into_iter().collect(),
    }
}

fn forced_lanes(engine: Engine) -> Option<Lanes> {
    match engine {
        Engine::Cones => Some(Lanes::Cones),
        Engine::Triples => Some(Lanes::Triples { every_group: true }),
        Engine::Windows => Some(Lanes::Windows),
        Engine::Slices => Some(Lanes::Slices { sparsest: usize::MAX }),
        _ => None,
    }
}

/// The whole schedule of one set, which may consist of `long_intervals`.
pub(super) fn of_question(
    set: &Outline,
    long_intervals: bool,
    goal: Goal,
    settings: Settings,
) -> Result<Schedule, SolveError> {
    let (engine, steps) = (settings.engine, SetLimits::of(settings).steps);
    let is_listable = set.size <= SubtractionSet::MOST_MOVES as u64;
    let mut stages = Stages::new();
    if engine == Engine::Intervals
        || (long_intervals && matches!(engine, Engine::Auto | Engine::Runs))
    {
        let is_dense = set.measure == Measure::Nim
            && set.smallest < tuning::DENSE_BELOW
            && set.largest <= HUGE_FROM;
        let runs = if is_dense && engine == Engine::Auto { tuning::DENSE_RUNS } else { steps };
        stages.push(Stage::Intervals { runs });
    } else if !is_listable {
        return Err(refusal(engine, "sets of at most 2^22 moves"));
    }
    let goes_on = stages.is_empty()
        || (is_listable && engine == Engine::Auto)
        || (engine == Engine::Runs && set.largest <= HUGE_FROM);
    match goal {
        Goal::Heaps(_) if goes_on => stages.push(Stage::SetValues),
        Goal::Period if goes_on => {
            stages.extend(forced_lanes(engine).map(Stage::Lanes));
            stages.extend(of_set(set, settings)?.stages);
        }
        _ => {}
    }
    Ok(Schedule { stages, bound: bound(set, settings) })
}

fn is_huge(set: &Outline) -> bool {
    set.largest * set.scale > HUGE_FROM
}

fn bound(set: &Outline, settings: Settings) -> Bound {
    let (limit, engine) = (SetLimits::of(settings), settings.engine);
    let by_tape = |unit| Bound::new(unit, Some(limit.heaps), MOST_SET_HEAPS.into());
    if engine.counts_steps() || (engine == Engine::Auto && set.largest > HUGE_FROM) {
        Bound::new(Unit::Step, Some(limit.steps.into()), MOST_STEPS.into())
    } else if engine == Engine::Auto && is_huge(set) {
        // After dividing by their gcd the moves are small. Each heap of the divided game then
        // counts as a step.
        by_tape(Unit::Step)
    } else {
        by_tape(Unit::Heap)
    }
}

/// How many heaps of the divided game a proof may take. For huge moves the limit counts work, and
/// their common factor causes no work.
pub(crate) fn most_heaps(set: &Outline, settings: Settings) -> u64 {
    let limit = SetLimits::of(settings);
    if is_huge(set) || set.scale == 1 {
        return limit.tape_heaps();
    }
    (limit.heaps / u128::from(set.scale)).min(MOST_SET_HEAPS.into()) as u64
}

/// The stages for the period of one set whose moves are listed. If an engine for batches was
/// forced, it has been tried already, and the general search follows.
pub(crate) fn of_set(set: &Outline, settings: Settings) -> Result<Schedule, SolveError> {
    let (engine, steps) = (settings.engine, SetLimits::of(settings).steps);
    check_engine(set, engine)?;
    let (heaps, mut stages) = (most_heaps(set, settings), Stages::new());
    match engine {
        Engine::Intervals => stages.push(Stage::Intervals { runs: steps }),
        Engine::PlainRuns => stages.push(Stage::Runs { runs: steps }),
        Engine::Blocks => stages.push(Stage::Blocks { steps: steps / RUNS_A_STEP }),
        Engine::Defects => stages.push(Stage::Defects { steps }),
        Engine::Runs => add_sparse(set, steps, &mut stages),
        Engine::Auto if is_huge(set) => add_sparse(set, steps, &mut stages),
        Engine::Auto if set.largest < heaps => add_quick(set, heaps, steps, &mut stages),
        Engine::Alone => {
            stages.extend(patience(set).map(|windows| Stage::Alone { windows }));
        }
        _ => {}
    }
    if !engine.counts_steps() {
        add_tape(set, heaps, engine, &mut stages);
    }
    Ok(Schedule { stages, bound: bound(set, settings) })
}

/// Adds the engines whose cost does not depend on the size of the moves. Plain runs come last and
/// get the whole limit. So with a limit of L, these stages prove every period that shows within L
/// runs.
fn add_sparse(set: &Outline, limit: u64, stages: &mut Stages) {
    stages.push(Stage::Runs { runs: limit.min(tuning::QUICK_RUNS) });
    // Blocks suit moves that nearly satisfy a small linear equation, and defects suit unrelated
    // moves. So the two take turns.
    let most_steps = limit / RUNS_A_STEP;
    for (blocks, defects) in [tuning::FIRST_TURN, (tuning::SECOND_TURN, limit)] {
        stages.push(Stage::Blocks { steps: blocks.min(most_steps) });
        stages.extend(set.usual_triple.map(|_| Stage::Defects { steps: defects.min(limit) }));
    }
    stages.extend([Stage::Blocks { steps: most_steps }, Stage::Runs { runs: limit }]);
}

/// How many windows the engine `alone` gets for a triple, if it can take the triple. Few drifts
/// last longer than b windows.
fn patience(set: &Outline) -> Option<u64> {
    let [_, middle, _] = set.usual_triple?;
    (middle >= tuning::WORD).then_some(middle + tuning::SPARE_WINDOWS)
}

/// Adds the stages that are likely to be quicker than a general search of this many `heaps`.
fn add_quick(set: &Outline, heaps: u64, steps: u64, stages: &mut Stages) {
    let (run_cost, window_cost) = (run_cost(set), window_cost(set));
    let defects_pay = set.usual_triple.is_some() && set.largest >= tuning::DEFECTS_FROM;

    // The engine for runs gets half the time that the shortest search on a tape takes.
    let first = tuning::FEWEST_WINDOWS * window_cost / (2 * run_cost);
    if first >= tuning::FEWEST_RUNS {
        let most = if defects_pay { tuning::QUICK_RUNS } else { steps.max(tuning::QUICK_RUNS) };
        stages.push(Stage::RunsWhileQuicker { first, most, run_cost, window_cost });
    }

    // With a short smallest move, `alone` gets only as many windows as the steps of `blocks` would
    // cost, and then `blocks` takes over.
    let patience = patience(set).filter(|_| !defects_pay);
    let first_try = patience.map(|windows| match set.smallest {
        tuning::VECTOR.. => windows,
        _ => windows.min(RUNS_A_STEP * tuning::QUICK_STEPS / window_cost + tuning::SPARE_WINDOWS),
    });
    stages.extend(first_try.map(|windows| Stage::Alone { windows }));

    let steps = if set.size == 3 && set.largest > tuning::LONG_DRIFTS_FROM {
        tuning::QUICK_STEPS
    } else {
        tuning::WINDOWS_FOR_BLOCKS * window_cost / (RUNS_A_STEP * run_cost)
    };
    stages.extend((steps >= tuning::FEWEST_STEPS).then_some(Stage::Blocks { steps }));

    if defects_pay {
        let steps = (heaps / tuning::HEAPS_A_DEFECT).min(tuning::MOST_DEFECTS);
        stages.push(Stage::Defects { steps });
    } else if first_try < patience {
        stages.extend(patience.map(|windows| Stage::Alone { windows }));
    }
}

/// How a tape holds this set.
pub(crate) fn layout(set: &Outline, engine: Engine) -> Layout {
    match engine {
        Engine::Planes => Layout::Planes,
        Engine::Counts => Layout::Counts,
        _ => Layout::cheapest(set),
    }
}

/// The general search, which proves every period that shows within so many `heaps`.
fn add_tape(set: &Outline, mut heaps: u64, engine: Engine, stages: &mut Stages) {
    let (layout, window) = (layout(set, engine), set.largest);
    if window > HUGE_FROM && engine != Engine::Stream {
        heaps = heaps.min(limits::HUGE_HISTORY_BITS / layout.most_planes(set));
    }
    if window >= heaps {
        return;
    }
    if engine != Engine::Stream {
        let most = tuning::HISTORY_BITS / layout.most_planes(set);
        let kept = most.min(tuning::enough_history(window)).max(tuning::HISTORY_WINDOWS * window);
        if window > HUGE_FROM || kept >= heaps {
            return stages.push(Stage::History { layout, heaps });
        }
        stages.push(Stage::History { layout, heaps: kept });
        if engine == Engine::Auto && window > tuning::LAST_BLOCKS_FROM {
            let cost =
                most.max(kept) / (tuning::WORD * tuning::LAST_BLOCKS_SHARE) * layout.word_cost(set);
            stages.push(Stage::Blocks { steps: cost / (RUNS_A_STEP * run_cost(set)) });
        }
    }
    stages.push(Stage::Stream { layout, heaps });
}

/// Refuses a set that `engine` does not take.
fn check_engine(set: &Outline, engine: Engine) -> Result<(), SolveError> {
    let (moves, largest) = match engine {
        Engine::Sieve | Engine::Convolution => {
            return Err(refusal(engine, "infinite subtraction sets only"));
        }
        Engine::Alone if patience(set).is_none() => {
            return Err(refusal(engine, "three moves a < b < c with b >= 64 and c != a + b"));
        }
        Engine::Defects if set.usual_triple.is_none() => {
            return Err(refusal(engine, "three moves a < b < c with c != a + b"));
        }
        _ if engine == Engine::Auto || engine.counts_steps() => return check_runs(set.largest),
        Engine::Cones | Engine::Triples => ("three moves", limits::TRIPLES_LARGEST_MOVE),
        Engine::Windows => ("moves", limits::WINDOWS_LARGEST_MOVE),
        Engine::Slices => ("moves", limits::SLICES_LARGEST_MOVE),
        _ => ("moves", limits::TAPE_LARGEST_MOVE),
    };
    let needs_three = matches!(engine, Engine::Cones | Engine::Triples);
    if set.largest * set.scale > largest || (needs_three && set.size != 3) {
        return Err(refusal(engine, &format!("{moves} up to {largest}")));
    }
    Ok(())
}

/// Refuses a `largest` move that runs cannot take.
pub(crate) fn check_runs(largest: u64) -> Result<(), SolveError> {
    if largest > limits::RUNS_LARGEST_MOVE {
        let reason = "moves may be at most 2^62 (4.6e18), after dividing by their gcd";
        return Err(SolveError::TooLarge(reason.into()));
    }
    Ok(())
}

pub(super) fn refusal(engine: Engine, takes: &str) -> SolveError {
    SolveError::Unsupported(format!("the engine `{engine}` takes {takes}"))
}
