//! Infinite subtraction sets and octal games, with every answer checked.
//!
//! `cargo bench -p sprague-grundy --bench heaps -- NAME...` runs the named parts of `PARTS`. Times
//! are CPU time on one thread. The package in `scripts/peers` compares with other programs.

use cpu_time::ProcessTime;
use sprague_core::{Measure, Question, Rules, Silent};
use sprague_grundy::{Engine, Sequence, Settings, Solver};

/// The part that reports the peak of memory comes first.
const PARTS: [(&str, fn()); 6] = [
    ("squares", squares),
    ("values", values),
    ("sieve", sieve),
    ("dense", dense),
    ("methods", methods),
    ("octal", octal),
];

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().unwrap();
    let names: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let chosen = |name: &str| names.is_empty() || names.iter().any(|wanted| wanted == name);
    PARTS.iter().filter(|part| chosen(part.0)).for_each(|part| part.1());
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = ProcessTime::now();
    (work(), start.elapsed().as_secs_f64())
}

fn question(rules: &str) -> Question {
    Question::new(rules.parse::<Rules>().unwrap())
}

/// The heaps below 2^`bits`.
fn below(bits: u32) -> std::ops::RangeInclusive<u128> {
    0..=(1 << bits) - 1
}

fn solve(rules: &str, measure: Measure, bits: u32, engine: Engine) -> (Sequence, f64) {
    let question = question(rules).with_measure(measure);
    let mut solver = Solver::new(Settings::default().with_engine(engine));
    timed(|| solver.sequence(&question, below(bits), &Silent).unwrap())
}

/// Only Linux tells it this way.
fn peak_megabytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find(|line| line.starts_with("VmHWM:"))?;
    Some(line.split_whitespace().nth(1)?.parse::<u64>().ok()? * 1024 / 1_000_000)
}

fn squares() {
    let (outcomes, seconds) = solve("squares", Measure::Outcome, 30, Engine::Auto);
    assert_eq!(outcomes.count_losing(below(30)), 1_816_355);
    assert!(peak_megabytes().is_none_or(|peak| peak < 300));
    let peak = peak_megabytes().map(|peak| format!(", {peak} MB at the peak")).unwrap_or_default();
    println!("subtract-a-square, losing heaps below 2^30: {seconds:.1} s{peak}");
}

fn values() {
    let (values, seconds) = solve("squares", Measure::Nim, 24, Engine::Auto);
    assert_eq!((values.largest_value(below(24)), values.count_losing(below(24))), (450, 100_145));
    println!("subtract-a-square, nim-values below 2^24: {seconds:.1} s");
}

/// Each losing heap marks the heaps a square above it, in one array of bits.
fn unblocked_sieve(heaps: usize) -> Vec<u128> {
    let (mut winning, mut losing) = (vec![0u64; heaps / 64], Vec::new());
    for word in 0..winning.len() {
        while winning[word] != u64::MAX {
            let heap = 64 * word + winning[word].trailing_ones() as usize;
            losing.push(heap as u128);
            let (mut marked, mut step) = (heap, 1);
            while marked < heaps {
                winning[marked / 64] |= 1 << (marked % 64);
                (marked, step) = (marked + step, step + 2);
            }
        }
    }
    losing
}

fn sieve() {
    let (outcomes, seconds) = solve("squares", Measure::Outcome, 28, Engine::Auto);
    let (losing, baseline) = timed(|| unblocked_sieve(1 << 28));
    assert!(outcomes.losing(below(28)).eq(losing));
    println!(
        "subtract-a-square, losing heaps below 2^28: {seconds:.2} s, an unblocked bit sieve \
         {baseline:.2} s, {:.1} times as fast",
        baseline / seconds
    );
}

/// Checks the last heaps against their options, and so against much of what came before.
fn check_last_heaps(rules: &str, measure: Measure, sequence: &Sequence, bits: u32) {
    let Ok(Rules::Infinite(set)) = rules.parse() else { panic!("{rules} is not infinite") };
    let last = *below(bits).end();
    let losing = sequence.losing(below(bits)).last();
    for heap in (last - 3..=last).chain(losing) {
        let mut seen = vec![false; 1 << 12];
        let see = |taken| seen[sequence.value(heap - u128::from(taken)) as usize] = true;
        set.moves_to(heap as u64, see).unwrap();
        let mex = seen.iter().position(|&seen| !seen).unwrap();
        assert_eq!(sequence.value(heap), measure.of(mex as u64), "{rules}, heap {heap}");
    }
}

/// Sets that hold a fixed or slowly falling share of all numbers.
fn dense() {
    for (rules, measure) in [("primes", Measure::Outcome), ("moves:2k-1", Measure::Outcome)] {
        let [small, middle, large] = [20, 22, 24].map(|bits| {
            let (sequence, seconds) = solve(rules, measure, bits, Engine::Auto);
            check_last_heaps(rules, measure, &sequence, bits);
            seconds
        });
        println!(
            "{rules} ({measure}) below 2^20, 2^22, 2^24: {small:.2}, {middle:.2}, {large:.2} s, \
             growth like n^{:.2}",
            (large / small).log2() / 4.0
        );
    }
}

/// The choice by estimated cost, beside each method alone.
fn methods() {
    for (rules, measure, bits) in [
        ("squares", Measure::Outcome, 22),
        ("squares", Measure::Nim, 18),
        ("fibonacci", Measure::Nim, 20),
        ("primes", Measure::Outcome, 22),
        ("primes", Measure::Nim, 20),
        ("moves:2k-1", Measure::Outcome, 20),
    ] {
        let [auto, sieve, convolution] = [Engine::Auto, Engine::Sieve, Engine::Convolution]
            .map(|engine| solve(rules, measure, bits, engine));
        for other in [&sieve.0, &convolution.0] {
            assert!(auto.0.values(below(bits)).eq(other.values(below(bits))), "{rules}");
        }
        println!(
            "{rules} ({measure}) below 2^{bits}: {:.3} s; sieve {:.3} s, convolution {:.3} s",
            auto.1, sieve.1, convolution.1
        );
    }
}

/// The figures were computed by Tomek Czajka.
fn octal() {
    for (rules, expected) in [
        ("0.127", (46_578, 4)),
        ("0.16", (105_351, 149_459)),
        ("0.56", (326_640, 144)),
        ("0.376", (2_268_248, 4)),
        ("0.354", (10_061_916, 1180)),
    ] {
        let (answer, seconds) = timed(|| Solver::default().period(&question(rules), &Silent));
        let cycle = answer.unwrap().proved().unwrap();
        assert_eq!((cycle.preperiod, cycle.period), expected);
        println!("the period of {rules}: {seconds:.3} s");
    }
}
