//! Figures from the literature, and figures that independent programs found by brute force.

use super::{answer, cycle, digits, numbers, values};
use crate::command::run;

fn losing(arguments: &str) -> u64 {
    answer(&format!("losing {arguments} --count"))["count"].as_u64().unwrap()
}

#[test]
fn nim_values_and_outcomes_repeat_differently() {
    assert_eq!([cycle("2,4,7"), cycle("2,4,7 --outcome")], [[8, 3], [4, 3]]);
    assert_eq!(cycle("4,6,11,14")[1], 2 * cycle("4,6,11,14 --outcome")[1]);
    assert_eq!([cycle("2,3,6,7,9")[0], cycle("2,3,6,7,9 --outcome")[0]], [12, 0]);
}

#[test]
fn a_sink_does_not_scale() {
    assert_eq!([cycle("1,3 --sink")[0], cycle("2,6 --sink")[0]], [3, 5]);
}

/// Miklos and Post, arXiv 2312.02426.
#[test]
fn seeds_give_superpolynomial_periods() {
    for (n, period) in (1..).zip([7, 870, 208035, 83287204]) {
        let b = 4 * n - 1;
        let seed: String = (1..n).flat_map(|j| ["0".repeat(j), "1".repeat(4 * n - j)]).collect();
        assert_eq!(cycle(&format!("{n},{},{} --seed 1{seed}", n * b, n * b + n))[1], period);
    }
}

/// Ho, arXiv 1202.2986.
#[test]
fn nine_is_in_the_expansion_of_3_11_15() {
    assert!(run("expansion 3,11,15 --format csv").exits(0).contains("\n9,"));

    assert_eq!(values("3,9,11,15"), values("3,11,15"));
}

/// Eppstein, arXiv 1804.06515. The benchmark `heaps` goes on to 2^30.
#[test]
fn subtract_a_square() {
    let growth = answer("losing squares --heaps 0..2^20 --growth");
    assert_eq!(growth["rows"][19], serde_json::json!({"below": 1 << 20, "figure": 14421}));
    assert!((growth["conjectured_exponent"].as_f64().unwrap() - 0.7).abs() < 0.02);
    assert_eq!(answer("values squares --heaps 0..2^16 --growth")["rows"][15]["figure"], 63);
}

/// The rules are Kupin's, arXiv 1201.0171.
#[test]
fn subtraction_division_games() {
    for (rules, start, count, value) in [
        ("1/2", "0102120102012102120121020102120102012102", 334, 2),
        ("1/3", "0120201012120101210201210201010201012120", 374, 1),
        ("1/4", "0121020201010202121201012121010121210202", 323, 1),
        ("2/2", "0120011221002200110011220011221100221122", 335, 1),
        ("3/2:wall", "0102210001222111220001110002220001112221", 332, 2),
        ("3/2:clamp", "0122000111222100022200011100211122000111", 336, 0),
        ("1,2/2,3", "0120341301230210210230123140231401201230", 251, 0),
    ] {
        assert_eq!(digits(&format!("subdiv:{rules} --heaps 1..40")), start);
        assert_eq!(losing(&format!("subdiv:{rules} --heaps 1..1000")), count);
        assert_eq!(values(&format!("subdiv:{rules} --heaps 100000")), [value]);
    }
    assert_eq!(answer("play subdiv:1/2 --heaps 2305843009213693953")["winner"], "second");
    assert_eq!(answer("play subdiv:1/2 --heaps 1000000000000000001")["winner"], "first");
}

#[test]
fn kupins_values_become_constant_on_blocks() {
    for (a, rest, end) in [
        (2, "2", 10),
        (8, "2", 184),
        (8, "2:clamp", 184),
        (4, "4", 36),
        (4, "6", 60),
        (6, "6:clamp", 78),
        (4, "2:wall", 8),
        (4, "2:clamp", 44),
    ] {
        let found = values(&format!("subdiv:{a}/{rest} --heaps 1..12000"));
        let last = found.chunks(a).rposition(|block| block.iter().any(|&value| value != block[0]));
        assert_eq!(last.map(|block| a * (block + 1)), Some(end), "{a}/{rest}");
    }
}

/// Fox, arXiv 1407.2823.
#[test]
fn foxs_aperiodic_game() {
    let word = digits("fox --heaps 0..100000");
    assert!(word.starts_with("010120101201201012010120120101201201012010120120101201012012"));
    let counts = |heaps: usize| ['0', '1', '2'].map(|value| word[..heaps].matches(value).count());
    assert_eq!([counts(1000), counts(100_000)], [[382, 382, 236], [38197, 38197, 23606]]);
    assert_eq!([&word[1000..=1000], &word[100_000..]], ["0", "2"]);

    let twos = word[..3000].match_indices('2').map(|(heap, _)| format!(",{heap}"));
    assert_eq!(digits(&format!("1{} --heaps 0..2999", twos.collect::<String>())), word[..3000]);

    let moves = ["1", "4", "12", "33", "88", "232", "609"];
    for (kept, period) in (1..).zip([2, 5, 13, 34, 89, 233]) {
        let (set, next) = (moves[..kept].join(","), moves[kept].parse().unwrap());
        assert_eq!(cycle(&set), [0, period]);
        let truncated = digits(&format!("{set} --heaps 0..{next}"));
        assert!(truncated[..next] == word[..next] && truncated != word[..=next]);
    }
    assert_eq!(numbers(&answer("losing fox --heaps 0..10")["heaps"]), [0, 2, 5, 7, 10]);
}
