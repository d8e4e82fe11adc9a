//! Which sets a space holds, and in which order.

use std::collections::BTreeMap;

use sprague_grundy::sweep::{Sample, Space, Sweep};
use sprague_runs::Shard;

use crate::table::{family, plan, run, sets};

/// Counting in binary gives the order by largest move, then the next largest.
fn by_definition(size: Option<usize>, (low, high): (u64, u64), symmetric: bool) -> Vec<Vec<u64>> {
    let all = (1u64 << (low - 1)..1 << high)
        .map(|bits| (1..=high).filter(move |s| bits >> (s - 1) & 1 == 1));
    let fits = |set: &Vec<u64>| {
        let (largest, others) = set.split_last().unwrap();
        size.is_none_or(|size| size == set.len())
            && (!symmetric || others.iter().all(|s| set.contains(&(largest - s))))
    };
    all.map(Vec::from_iter).filter(fits).collect()
}

fn shapes() -> impl Iterator<Item = (Option<usize>, bool)> {
    (1..=6).map(Some).chain([None]).flat_map(|size| [(size, false), (size, true)])
}

#[test]
fn shapes_hold_their_sets_in_order() {
    for (size, symmetric) in shapes() {
        for largest in [(1, 12), (7, 11), (10, 10)] {
            let plan = plan(Space::Sets { size, largest, symmetric }, |_| {});
            assert_eq!(
                sets(&plan),
                by_definition(size, largest, symmetric),
                "{size:?} {symmetric}"
            );
        }
    }
}

#[test]
fn shards_share_out_the_sets() {
    let space = || Space::sets(4, 1..=22);
    let shard = |index| plan(space(), |_| {}).with_shard(Shard::new(index, 5).unwrap());
    let mut all: Vec<_> = (0..5).flat_map(|index| sets(&shard(index))).collect();
    all.sort_by_key(|set| set.iter().rev().copied().collect::<Vec<_>>());
    assert_eq!(all, sets(&plan(space(), |_| {})));
}

#[test]
fn samples_are_uniform() {
    for (size, symmetric) in shapes() {
        let largest = if symmetric { (5, 11) } else { (4, 7) };
        let expected = by_definition(size, largest, symmetric);
        let count = 100 * expected.len() as u64;
        let space = Space::Sets { size, largest, symmetric };
        let mut seen = BTreeMap::<_, f64>::new();
        for set in sets(&plan(space, |sweep| sweep.sample = Some(Sample { count, rng: 3 }))) {
            *seen.entry(set).or_default() += 1.0;
        }
        assert!(seen.len() == expected.len() && expected.iter().all(|set| seen.contains_key(set)));
        let chi_squared: f64 = seen.values().map(|count| (count - 100.0).powi(2) / 100.0).sum();
        let freedom = expected.len() as f64;
        assert!(chi_squared < freedom + 5.0 * (2.0 * freedom).sqrt(), "{size:?} {symmetric}");
    }
}

#[test]
fn a_draw_depends_only_on_the_seed_and_its_number() {
    let sample = |count, rng| {
        sets(&plan(Space::sets(3, 1..=1000), |sweep| sweep.sample = Some(Sample { count, rng })))
    };
    assert_eq!(sample(50, 7)[..2], sample(2, 7));
    assert_ne!(sample(2, 7), sample(2, 8));
    // Published seeds must keep their sets.
    assert_eq!(sample(2, 7), [[449, 462, 630], [56, 434, 655]]);
}

#[test]
fn families_follow_their_parameters() {
    let space = family("a, m - k, 2a + 1", &["m=1..90", "k=0..m//30 - 1", "a=k..m-1 step 2 + k"]);
    let (mut expected, mut skipped) = (Vec::new(), 0);
    for (m, k) in (1..=90usize).flat_map(|m| (0..m / 30).map(move |k| (m, k))) {
        for a in (k..m).step_by(2 + k) {
            let mut set = [a, m - k, 2 * a + 1];
            set.sort_unstable();
            match set {
                [x, y, z] if 0 < x && x < y && y < z => {
                    expected.push(format!("{m},{k},{a},{x},{y},{z},"));
                }
                _ => skipped += 1,
            }
        }
    }
    let (summary, rows) = run(&plan(space, |_| {}));
    assert!(rows.starts_with("m,k,a,s1,s2,s3,kind,convention,preperiod,period,status\n"));
    assert_eq!(
        rows.lines().skip(1).map(|row| row.split_once("nim").unwrap().0).collect::<Vec<_>>(),
        expected
    );
    assert_eq!((summary.skipped, summary.totals.sets), (skipped, expected.len() as u64));
}

#[test]
fn senseless_spaces_are_refused() {
    for (space, cause) in [
        (Space::sets(3, 1..=2), "holds no set"),
        (Space::sets(0, 1..=9), "at least one move"),
        (Space::sets(None, 1..=65), "more than 2^64 sets"),
        (Space::sets(3, 1..=u64::MAX), "more than 2^64 sets"),
        (Space::Sets { size: Some(4), largest: (9, 9), symmetric: true }, "holds no set"),
        (family("n", &["n=1..2^100"]), "more than 2^64 members"),
        (family("n", &["n=1..5 step 0"]), "not positive"),
        (family("n", &["n=1..5", "n=1..5"]), "has a meaning already"),
        (family("n", &["1..5"]), "needs a name"),
        (family("n, m", &["n=1..5"]), "unknown name"),
    ] {
        let error = Sweep::new(space).plan().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
