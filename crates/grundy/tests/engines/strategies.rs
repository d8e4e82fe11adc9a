//! Random questions, which are the same each time.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use sprague_core::{Convention, Measure, Question, Seed, SubtractionSet};

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2025),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Runs `check` on this many random `cases`. It says whether the case was decided, and so really
/// compared; the test fails unless at least `percent` of them were.
#[track_caller]
pub(crate) fn decides<S: Strategy>(
    (cases, percent): (u32, u32),
    strategy: S,
    check: impl Fn(S::Value) -> Result<bool, TestCaseError>,
) {
    let decided = Cell::new(0);
    let count = |case| check(case).map(|was| decided.set(decided.get() + u32::from(was)));
    TestRunner::new(seeded(cases)).run(&strategy, count).unwrap();
    let decided = decided.get();
    assert!(100 * decided >= percent * cases, "only {decided} of {cases} cases were decided");
}

/// Moves that are small, or close to where a word or a vector ends.
pub(crate) fn awkward_move() -> impl Strategy<Value = u64> + Clone {
    prop_oneof![1..8u64, 1..70u64, 61..68u64, 125..132u64, 253..260u64, 509..516u64, 1..700u64]
}

pub(crate) fn sets(
    moves: impl Strategy<Value = u64>,
    sizes: std::ops::RangeInclusive<usize>,
) -> impl Strategy<Value = SubtractionSet> {
    prop::collection::btree_set(moves, sizes).prop_map(|moves| SubtractionSet::new(moves).unwrap())
}

/// The sets under every convention and measure.
pub(crate) fn questions(
    sets: impl Strategy<Value = SubtractionSet>,
) -> impl Strategy<Value = Question> {
    let seed = prop::collection::vec(any::<bool>(), 1..150);
    (sets, 0..6, any::<bool>(), seed).prop_map(|(set, convention, outcome, mut seed)| {
        seed.truncate(set.largest() as usize);
        let measure = if outcome || convention == 2 { Measure::Outcome } else { Measure::Nim };
        Question::new(set).with_measure(measure).with_convention(match convention {
            0 => Convention::Misere,
            1 => Convention::Sink,
            2 => Convention::Seed(Seed::new(seed)),
            _ => Convention::Normal,
        })
    })
}
