use dashu_ratio::RBig;
use fastrand::Rng;
use sprague_core::{Silent, SubtractionSet};
use sprague_games::chance::{Limit, Number, Precision, limit_table, winning_chances};

use super::{TRIALS, assert_frequency, written};

fn chances(set: &SubtractionSet, first: u64, last: u64, precision: Precision) -> Vec<Number> {
    winning_chances(set, first..=last, precision, &Silent).unwrap().iter().collect()
}

fn alpha(moves: &str) -> String {
    Limit::new(&moves.parse().unwrap(), &Silent).unwrap().alpha.to_string()
}

#[test]
fn values_are_the_published_ones() {
    for (moves, heaps, values) in [
        ("1,2", [0, 8], "0 1 1/2 1/4 5/8 9/16 13/32 33/64 69/128"),
        ("2,3", [0, 10], "0 0 1 1 1/2 0 1/4 3/4 7/8 1/2 3/16"),
        ("1,3,4", [0, 8], "0 1 0 1 1/3 5/9 13/27 32/81 139/243"),
        ("1,2,3", [0, 7], "0 1 1/2 1/2 1/3 5/9 29/54 85/162"),
        ("3,5", [0, 12], "0 0 0 1 1 1 1/2 1/2 0 1/4 1/4 3/4 5/8"),
        ("1,2", [20, 20], "262229/524288"),
        ("2,3", [20, 20], "189/512"),
        ("1,3,4", [20, 20], "64459399/129140163"),
        ("2,6", [100, 103], "0 0 1 1"),
    ] {
        assert_eq!(
            written(chances(&moves.parse().unwrap(), heaps[0], heaps[1], Precision::Exact)),
            values
        );
    }
}

#[test]
fn limits_are_the_published_ones() {
    let sets = ["1,3", "1,3,5", "3,5", "3,5,7", "5,7,9,11", "3,7", "5,7", "3,11", "1,2"];
    assert_eq!(written(sets.map(alpha)), "-1/2 -1/2 -1/8 -2/15 -7/96 -1/5 -1/12 -1/7 0");
    let odd_pairs = (1..60).step_by(2).flat_map(|k| (k + 2..120).step_by(2).map(move |l| (k, l)));
    for (k, l) in odd_pairs.filter(|&(k, l)| num_integer::gcd(k, l) == 1).chain([(3i64, 100_001)]) {
        let fitted = RBig::from_parts((-(l / (2 * k)) - 1).into(), ((k + l) as u64).into());
        assert_eq!(alpha(&format!("{k},{l}")), fitted.to_string());
    }
}

#[test]
fn random_games_follow_the_definition_and_a_simulation() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..40 {
        let set = SubtractionSet::new((0..rng.u8(1..7)).map(|_| rng.u64(1..25))).unwrap();
        let legal = |heap: u64| &set.moves()[..set.moves().partition_point(|&taken| taken <= heap)];
        let mut plain: Vec<RBig> = Vec::new();
        for heap in 0..=70 {
            let wins = legal(heap).iter().map(|taken| RBig::ONE - &plain[(heap - taken) as usize]);
            plain.push(wins.fold(RBig::ZERO, |sum, win| sum + win / RBig::from(legal(heap).len())));
        }
        let exact = chances(&set, 0, 70, Precision::Exact);
        assert_eq!(written(&exact), written(plain), "{set}");
        let floats = winning_chances(&set, 0..=70, Precision::Float, &Silent).unwrap();
        assert!(
            floats
                .iter()
                .zip(&exact)
                .all(|(a, b)| (a.to_f64() - b.to_f64()).abs() <= floats.error())
        );
        let start = rng.u64(..50);
        let mut mover_wins = || {
            let play =
                std::iter::successors(Some(start), |&heap| Some(heap - rng.choice(legal(heap))?));
            play.count() % 2 == 0
        };
        assert_frequency(
            (0..TRIALS).filter(|_| mover_wins()).count() as u32,
            &exact[start as usize],
        );
    }
}

#[test]
fn far_heaps_are_at_their_limits() {
    let table = limit_table(7, None, &Silent).unwrap();
    assert_eq!(table.len(), 127);
    for (set, limit) in &table {
        for (heap, chance) in (20_000..).zip(chances(set, 20_000, 20_014, Precision::Float)) {
            let expected = limit.values()[(heap / limit.gcd % 2) as usize].to_f64().value();
            assert!((chance.to_f64() - expected).abs() < 1e-9, "{set}");
        }
    }
    let triples: Vec<_> = table.into_iter().filter(|(set, _)| set.moves().len() == 3).collect();
    assert_eq!(limit_table(7, Some(3), &Silent).unwrap(), triples);
}
