//! The choice of engine against each forced one, on a grid of samples.

use cpu_time::ProcessTime;
use sprague_core::{Cancelled, Measure, Progress, SubtractionSet};
use sprague_grundy::sweep::{Space, Sweep, Totals};
use sprague_grundy::{Engine, Settings};

const FORCED: [Engine; 7] = [
    Engine::Planes,
    Engine::Counts,
    Engine::Stream,
    Engine::Runs,
    Engine::Triples,
    Engine::Windows,
    Engine::Slices,
];

/// Stops an engine that has lost already.
struct Deadline(ProcessTime, f64);

impl Progress for Deadline {
    fn advance(&self, _work: u64) -> Result<(), Cancelled> {
        if self.0.elapsed().as_secs_f64() > self.1 { Err(Cancelled) } else { Ok(()) }
    }
}

/// The totals and the seconds, unless the engine refuses the sets or takes longer than `most`.
fn timed(sweep: &Sweep, engine: Engine, limit: Option<u128>, most: f64) -> Option<(Totals, f64)> {
    let (plan, settings) =
        (sweep.clone().plan().unwrap(), Settings::default().with_engine(engine).with_limit(limit));
    let deadline = Deadline(ProcessTime::now(), most);
    let summary = plan.run(settings, None, &deadline).ok()?;
    Some((summary.totals, deadline.0.elapsed().as_secs_f64()))
}

/// Times the sets that a search of some windows decides, and returns the choice's time over the best.
fn compare(mut sets: Vec<SubtractionSet>, largest: u64, measure: Measure, name: &str) -> f64 {
    let mut solver =
        sprague_grundy::Solver::new(Settings::default().with_limit(u128::from(largest) * 200));
    sets.retain(|set| {
        let question = sprague_core::Question::new(set.clone()).with_measure(measure);
        let answer = solver.period(&question, &Deadline(ProcessTime::now(), 0.1));
        answer.is_ok_and(|answer| answer.proved().is_some())
    });
    if sets.is_empty() {
        return 0.0;
    }
    let mut sweep = Sweep::new(Space::Listed(sets.into_iter().collect()));
    sweep.measure = measure;
    let tries = (0..2).filter_map(|_| timed(&sweep, Engine::Auto, None, f64::INFINITY));
    let (expected, chosen) = tries.min_by(|x, y| x.1.total_cmp(&y.1)).unwrap();
    let mut best = (Engine::Auto, chosen);
    for engine in FORCED {
        if let Some((totals, seconds)) =
            timed(&sweep, engine, None, best.1).filter(|(totals, _)| totals.undecided == 0)
        {
            assert_eq!(
                (totals.sum_preperiod, totals.sum_period),
                (expected.sum_preperiod, expected.sum_period)
            );
            best = if seconds < best.1 { (engine, seconds) } else { best };
        }
    }
    let ratio = chosen / best.1;
    println!(
        "{name} to {largest}, {measure}: {:.1} us a set, {ratio:.1} times `{}`",
        1e6 * chosen / expected.sets as f64,
        best.0
    );
    ratio
}

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().unwrap();
    let (mut rng, mut worst) = (fastrand::Rng::with_seed(1), 0f64);
    for (largest, count) in [(30, 3000), (200, 2000), (3000, 100), (50_000, 30), (1_000_000, 8)] {
        // So many intervals, each of up to so many moves.
        for (intervals, length) in [
            (2, 1),
            (3, 1),
            (4, 1),
            (6, 1),
            (20, 1),
            (1, largest),
            (3, largest / 8),
            (12, largest / 30),
        ] {
            let mut interval = || {
                let first = rng.u64(1..=largest);
                first..=(first + rng.u64(..length)).min(largest)
            };
            let sets: Vec<_> = (0..count)
                .map(|_| SubtractionSet::new((0..intervals).flat_map(|_| interval())).unwrap())
                .collect();
            for measure in [Measure::Nim, Measure::Outcome] {
                worst = worst.max(compare(
                    sets.clone(),
                    largest,
                    measure,
                    &format!("{intervals} x {length} moves"),
                ));
            }
        }
    }
    println!("At worst the choice takes {worst:.1} times as long as the best engine.");
}
