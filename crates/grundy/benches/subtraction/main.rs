//! Finite subtraction games beside plain loops, in one run, with every answer checked.
//!
//! `cargo bench -p sprague-grundy --bench subtraction -- NAME...` runs the named parts of `PARTS`.
//! Times are CPU time on one thread unless a line says otherwise.

mod baseline;

use std::io::Write;
use std::time::Instant;

use cpu_time::ProcessTime;
use sprague_core::{Answer, Measure, Question, Silent, SubtractionSet};
use sprague_grundy::sweep::{Plan, Sample, Space, Summary, Sweep};
use sprague_grundy::{Backend, Settings, Solver};
use sprague_runs::Shard;

const PARTS: [(&str, fn()); 10] = [
    ("triples", triples),
    ("backends", backends),
    ("threads", threads),
    ("small", small),
    ("extras", extras),
    ("shards", shards),
    ("huge", huge),
    ("subsets", subsets),
    ("growth", growth),
    ("long", long),
];

fn main() {
    let names: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, part) in PARTS {
        if names.is_empty() || names.iter().any(|wanted| wanted == name) {
            pool(1).install(part);
        }
    }
}

fn pool(threads: usize) -> rayon::ThreadPool {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = ProcessTime::now();
    (work(), start.elapsed().as_secs_f64())
}

/// The least of a few tries, since other programs disturb a timing.
fn best_of<T>(tries: usize, mut work: impl FnMut() -> T) -> (T, f64) {
    (0..tries).map(|_| timed(&mut work)).min_by(|x, y| x.1.total_cmp(&y.1)).unwrap()
}

fn plan(space: Space, change: impl FnOnce(&mut Sweep)) -> Plan {
    let mut sweep = Sweep::new(space);
    change(&mut sweep);
    sweep.plan().unwrap()
}

fn run(plan: &Plan) -> Summary {
    plan.run(Settings::default(), None, &Silent).unwrap()
}

fn sums(summary: &Summary) -> baseline::Found {
    (summary.totals.sum_preperiod as u64, summary.totals.sum_period as u64)
}

fn add(sum: baseline::Found, found: baseline::Found) -> baseline::Found {
    (sum.0 + found.0, sum.1 + found.1)
}

fn compare(work: &str, sets: u64, seconds: f64, baseline_each: f64) {
    let each = seconds / sets as f64;
    let (ours, theirs, ratio) = (1e6 * each, 1e6 * baseline_each, baseline_each / each);
    println!("{work}: {ours:.4} us a set, baseline {theirs:.3} us, {ratio:.1} times as fast");
}

fn all_triples(largest: std::ops::RangeInclusive<usize>) -> impl Iterator<Item = [usize; 3]> {
    largest.flat_map(|c| (2..c).flat_map(move |b| (1..b).map(move |a| [a, b, c])))
}

/// The baseline's time for a set with this largest move, from every `stride`-th set. Its answers
/// are checked against the solver's.
fn sampled_baseline(largest: usize, stride: usize) -> f64 {
    let (sets, mut buffer) =
        (all_triples(largest..=largest).step_by(stride).collect::<Vec<_>>(), vec![]);
    let (found, seconds) = best_of(2, || {
        sets.iter().map(|&set| baseline::triple(set, &mut buffer)).collect::<Vec<_>>()
    });
    let mut solver = Solver::default();
    for (set, (preperiod, period)) in sets.iter().zip(found) {
        let question = Question::new(SubtractionSet::new(set.map(|s| s as u64)).unwrap());
        let proved = solver.period(&question, &Silent).unwrap().proved().unwrap();
        assert_eq!((proved.preperiod, proved.period), (preperiod.into(), period.into()));
    }
    seconds / sets.len() as f64
}

fn largest_4096(settings: Settings) -> Summary {
    let summary = plan(Space::sets(3, 4096..=4096), |_| {}).run(settings, None, &Silent).unwrap();
    assert_eq!(sums(&summary), (366_910_240_506, 52_731_050_930));
    summary
}

fn triples() {
    // In turns, so that a slow spell of the machine hits both alike.
    let (mut sets, mut best, mut baseline) = (0, f64::INFINITY, f64::INFINITY);
    for _ in 0..4 {
        let (summary, seconds) = timed(|| largest_4096(Settings::default()));
        (sets, best) = (summary.totals.sets, best.min(seconds));
        baseline = baseline.min(sampled_baseline(4096, 997));
    }
    compare("largest move 4096", sets, best, baseline);
}

fn backends() {
    let baseline = sampled_baseline(4096, 997);
    for backend in Backend::available() {
        let (summary, seconds) = timed(|| largest_4096(Settings::default().with_backend(backend)));
        compare(&format!("largest move 4096 on {backend}"), summary.totals.sets, seconds, baseline);
    }
}

fn threads() {
    let mut best = [f64::INFINITY; 2];
    for threads in [1, 2].repeat(4) {
        let start = Instant::now();
        pool(threads).install(|| largest_4096(Settings::default()));
        best[threads - 1] = best[threads - 1].min(start.elapsed().as_secs_f64());
    }
    let [one, two] = best;
    println!(
        "two threads: {two:.2} s of wall time against {one:.2} s, {:.2} times as fast",
        one / two
    );
}

fn small() {
    let plan = plan(Space::sets(3, 1..=256), |_| {});
    let (summary, seconds) = best_of(3, || run(&plan));
    let mut buffer = Vec::new();
    let solve =
        || all_triples(3..=256).map(|set| baseline::triple(set, &mut buffer)).fold((0, 0), add);
    let (expected, baseline) = timed(solve);
    assert_eq!(sums(&summary), expected);
    let sets = summary.totals.sets;
    compare("moves up to 256", sets, seconds, baseline / sets as f64);
}

fn extras() {
    let with = |change: fn(&mut Sweep)| plan(Space::sets(3, 1..=256), change);
    let plans = [
        ("nothing more", with(|_| {})),
        ("the check `ward`", with(|sweep| sweep.checks.push("ward".into()))),
        ("the check `preperiod < bc`", with(|sweep| sweep.checks.push("preperiod < bc".into()))),
        ("the filter `a + b > 3`", with(|sweep| sweep.filters.push("a + b > 3".into()))),
        ("rows", with(|sweep| sweep.rows = true)),
    ];
    let file = tempfile::NamedTempFile::new().unwrap();
    // In turns, so that a slow spell of the machine hits them all alike.
    let mut best = [f64::INFINITY; 5];
    for turn in 0..9 * plans.len() {
        let plan = &plans[turn % plans.len()].1;
        let mut out = file.reopen().unwrap();
        let rows = plan.sweep().rows.then_some(&mut out as &mut (dyn Write + Send));
        let (summary, seconds) = timed(|| plan.run(Settings::default(), rows, &Silent).unwrap());
        assert_eq!(summary.totals.sum_preperiod, 1_758_287_368);
        best[turn % plans.len()] = seconds.min(best[turn % plans.len()]);
    }
    assert_eq!(std::fs::read_to_string(file.path()).unwrap().lines().count(), 1 + 2_763_520);
    for ((name, _), seconds) in plans.iter().zip(best).skip(1) {
        println!("moves up to 256 with {name}: {:+.1}%", 100.0 * (seconds / best[0] - 1.0));
    }
}

fn shards() {
    let shard =
        |index| plan(Space::sets(3, 1..=1024), |_| {}).with_shard(Shard::new(index, 16).unwrap());
    let parts = (0..16).map(|index| timed(|| run(&shard(index)))).collect::<Vec<_>>();
    let last = parts.iter().filter_map(|(summary, _)| summary.by_largest.last());
    let last = last.filter(|group| group.largest == Some(1024));
    assert_eq!(last.map(|group| group.sum_preperiod).sum::<u128>(), 3_436_341_975);
    let mean = parts.iter().map(|part| part.1).sum::<f64>() / 16.0;
    let spread = parts.iter().map(|part| (part.1 / mean - 1.0).abs()).fold(0.0, f64::max);
    println!("16 shards of moves up to 1024: {mean:.2} s each, within {:.1}%", 100.0 * spread);
}

fn huge() {
    let plan = plan(Space::sets(3, 1..=10u64.pow(12)), |sweep| {
        sweep.sample = Some(Sample { count: 10_000, rng: 1 });
        sweep.checks.push("ward".into());
    });
    let (summary, seconds) = timed(|| run(&plan));
    assert_eq!(summary.checks[0].failed, 0);
    let (proved, each) = (summary.checks[0].tested as f64 / 100.0, seconds / 10.0);
    println!("random triples below 10^12: {proved:.2}% proved, {each:.2} s for 1,000");
}

fn subsets() {
    let mut buffer = Vec::new();
    for measure in [Measure::Outcome, Measure::Nim] {
        let plan = plan(Space::sets(None, 24..=24), |sweep| sweep.measure = measure);
        let (summary, seconds) = timed(|| run(&plan));
        let solve = |moves| match measure {
            Measure::Outcome => baseline::subset_outcomes(moves),
            Measure::Nim => baseline::subset_values(moves, &mut buffer),
        };
        let (expected, baseline) = timed(|| (1 << 23..1 << 24).map(solve).fold((0, 0), add));
        assert_eq!(sums(&summary), expected);
        let sets = summary.totals.sets;
        compare(
            &format!("all sets with largest move 24 ({measure})"),
            sets,
            seconds,
            baseline / sets as f64,
        );
    }
}

/// The cost of a set by its largest move, and from it the cost of whole sweeps.
fn growth() {
    let mut costs = Vec::new();
    for largest in (8..=14).map(|bits| 1u64 << bits) {
        // A power of two has more sets with a common factor than its neighbours, which are cheaper.
        let plan =
            plan(Space::sets(3, largest - 1..=largest), |sweep| sweep.checks.push("ward".into()));
        let plan =
            plan.with_shard(Shard::new(0, (largest / 2048).pow(2).max(1) as u32 | 1).unwrap());
        let (summary, seconds) = timed(|| run(&plan));
        assert_eq!((summary.checks[0].failed, summary.totals.undecided), (0, 0));
        costs.push(seconds / summary.totals.sets as f64);
        println!("largest move near {largest}: {:.3} us a set", 1e6 * costs[costs.len() - 1]);
    }
    let exponent = (costs[6] / costs[4]).log2() / 2.0;
    for largest in [16384.0f64, 32768.0] {
        // The integral of c^2 / 2 sets at a cost that grows as c^exponent.
        let seconds = costs[6] * (largest / 16384.0).powf(exponent) * largest.powi(3)
            / 2.0
            / (3.0 + exponent);
        let hours = seconds / 3600.0;
        println!(
            "estimate for all moves up to {largest}, at exponent {exponent:.2}: {hours:.0} core hours"
        );
    }
}

fn long() {
    // The register takes the same time for every heap, so a shorter period measures it.
    let ((period, steps), baseline) = timed(|| baseline::shift_register(&[18, 35, 56, 73, 91]));
    assert_eq!(period, 1_113_591_430);
    let set = SubtractionSet::new([25, 42, 75, 92, 117]).unwrap();
    let question = Question::new(set).with_measure(Measure::Outcome);
    let (answer, seconds) = timed(|| Solver::default().period(&question, &Silent));
    let Ok(Answer::Proved(found)) = answer else { panic!("{answer:?}") };
    assert_eq!(found.period, 320_442_802_924);
    let once_round = baseline / steps as f64 * found.period as f64;
    println!(
        "{{25, 42, 75, 92, 117}}: period and preperiod ({}) in {seconds:.1} s; a shift register \
         needs {once_round:.0} s to go round once, {:.1} times as long",
        found.preperiod,
        once_round / seconds
    );
}
