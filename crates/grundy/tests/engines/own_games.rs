//! Games that users define: conditions, take-and-break codes and partizan games.

use proptest::prelude::*;
use sprague_core::plain::{self, Sums};
use sprague_core::{Convention, Game, Rules, Silent, State};
use sprague_grundy::{Settings, Solver};

use crate::rulesets::{check_with_period, question, questions};
use crate::strategies::{seeded, sets};

const FIBONACCI_NIM: &str = "take:if(last = 0, s < n, s <= 2last)";

fn values(rules: &str, last: u128) -> Vec<u64> {
    let sequence = Solver::default().sequence(&question(rules), 0..=last, &Silent).unwrap();
    sequence.values(0..=last).collect()
}

/// Conditions on the `moved` variables, which use every operator and function.
fn conditions(moved: &'static str) -> impl Strategy<Value = String> {
    let number =
        (moved, "n|[1-6]", 0..9u8).prop_map(|(x, y, form): (String, String, u8)| match form {
            0 => format!("xor({x}, {y})"),
            1 => format!("gcd({x}, {y})"),
            2 => format!("isqrt({x} + {y})"),
            3 => format!("({x} - {y}) mod 4"),
            4 => format!("if({x} = 0, 1, {y} // {x})"),
            5 => format!("prime({x} + 1) - {y}"),
            6 => format!("2*{x}"),
            _ => x,
        });
    let test =
        (number, "n|[0-4]", 0..6u8).prop_map(|(x, y, form): (String, String, u8)| match form {
            0 => format!("is_prime({x})"),
            1 => format!("is_square({x})"),
            2 => format!("{x} divides n"),
            3 => format!("{x} = {y}"),
            _ => format!("{x} <= {y}"),
        });
    test.prop_recursive(2, 4, 2, |inner| {
        (inner.clone(), "and|or|or not|implies", inner)
            .prop_map(|(x, word, y)| format!("({x}) {word} ({y})"))
    })
}

pub(crate) fn take_games() -> impl Strategy<Value = String> {
    conditions("s").prop_map(|condition| format!("take:{condition}"))
}

pub(crate) fn split_games() -> impl Strategy<Value = String> {
    conditions("x|y").prop_map(|condition| format!("split:x + y + 3 > n and ({condition})"))
}

fn games_with_a_memory() -> impl Strategy<Value = String> {
    prop_oneof![
        conditions("s|last").prop_map(|condition| format!("take:s != last and ({condition})")),
        conditions("x|y|last")
            .prop_map(|condition| format!("split:n-x-y != last and ({condition})")),
    ]
}

/// Codes whose moves leave at most three heaps.
pub(crate) fn codes() -> impl Strategy<Value = String> {
    prop_oneof![
        3 => "code:[0048C]\\.[0-9A-F]{0,2}[89A-F]",
        2 => "code:[04]\\.[0-9A-F]{0,2}\\[[0-7]{0,2}[1-9A-F]\\]",
        2 => "code:(0|4!|8=)\\.([0-3]|[4-9A-F][!=]?){0,2}([4-9A-F][!=]|[48C]\\?)",
    ]
}

fn partizan_games() -> impl Strategy<Value = String> {
    let side = || sets(prop_oneof![1..9u64, 1..70u64], 1..=3);
    (side(), side()).prop_map(|(left, right)| format!("partizan:{left}/{right}"))
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn take_games_match_the_plain_solver(question in questions(take_games()), heaps in prop_oneof![9 => 1..80usize, 1 => 520..560usize]) {
        check_with_period(&question, 50, heaps)?;
    }

    #[test]
    fn split_games_and_memories_match_the_plain_solver(question in questions(prop_oneof![split_games(), games_with_a_memory()])) {
        check_with_period(&question, 10, if question.rules.nature().work_degree() > 3 { 12 } else { 60 })?;
    }

    #[test]
    fn codes_and_their_periods(question in questions(codes())) {
        check_with_period(&question, 40, 80)?;
    }

    #[test]
    fn turn_games_match_the_plain_solver(condition in conditions("x|y")) {
        check_with_period(&question(&format!("turn:{condition}")), 10, 50)?;
    }

    #[test]
    fn codes_with_any_number_of_parts(rules in "code:(0|\\{[2-4]\\+\\}|\\{2,5\\})\\.[0-7]?\\{([0-2],)?[3-5]\\+?\\}[!=]?") {
        check_with_period(&question(&rules), 10, 20)?;
    }

    #[test]
    fn partizan_games_have_proved_periods(rules in partizan_games()) {
        let question = question(&rules);
        let cycle = Solver::default().period(&question, &Silent).unwrap().proved().unwrap();
        let heaps = cycle.preperiod + 3 * cycle.period + 100;
        check_with_period(&question, 4 * heaps, heaps as usize)?;
    }

    #[test]
    fn printed_rules_parse_back(rules in prop_oneof![codes(), take_games(), games_with_a_memory(), partizan_games()]) {
        let rules: Rules = rules.parse().unwrap();
        prop_assert_eq!(rules.to_string().parse::<Rules>().unwrap(), rules);
    }

    #[test]
    fn moves_that_remember_the_last_are_legal_and_win(rules in games_with_a_memory(), heap in 1..14u64) {
        let question = question(&rules);
        let (mut sums, mut expected) = (Sums::normal(&question.rules), Vec::new());
        question.rules.options(&heap, |parts| {
            let heaps = parts.iter().map(|&part| State::from(part).heap.into());
            expected.extend((sums.value(parts) == 0).then(|| heaps.collect::<Vec<_>>()));
        });
        let found = Solver::default().play(&question, &[heap.into()], 1000, &Silent).unwrap();
        prop_assert_eq!(found.moves.into_iter().map(|one| one.to).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn values_past_one_word_match_the_plain_solver() {
    for code in ["0.F8", "4.[3]", "0.3E"] {
        let expected = plain::values(&question(code), 220).unwrap();
        assert!(expected.iter().any(|&value| value > 128), "{code}");
        assert_eq!(values(code, 219), expected, "{code}");
    }
}

#[test]
fn codes_have_the_published_periods() {
    // The code; preperiod, period and saltus; the sum of the values to heap 1000.
    for (code, expected, sum) in [
        ("0.B", Some((0, 2, 0)), 500),
        ("0.F1", Some((3, 2, 0)), 502),
        ("0.F3", Some((0, 4, 0)), 1500),
        ("0.3F", Some((0, 6, 3)), 250_000),
        ("0.8", Some((1, 3, 1)), 166_167),
        ("0.F8", Some((7, 6, 4)), 331_176),
        ("0.8B", Some((7, 7, 4)), 285_003),
        ("0.28", Some((1, 53, 16)), 150_321),
        ("0.209", Some((1, 9, 3)), 166_167),
        ("code:8.0", Some((1, 2, 1)), 249_500),
        ("4.[3]", Some((1, 4, 4)), 500_500),
        ("0.[37]", Some((0, 1, 1)), 500_500),
        ("0.[03]", Some((0, 2, 1)), 250_000),
        ("0.2048", None, 151_421),
        ("0.3E", None, 329_498),
        ("0.123456789", None, 249_486),
    ] {
        let (question, mut solver) =
            (question(code), Solver::new(Settings::default().with_limit(1001)));
        let proved = solver.period(&question, &Silent).unwrap().proved();
        let rise = solver.appearance(&question, &Silent).unwrap().rise;
        let saltus = solver.sequence(&question, 0..=0, &Silent).unwrap().saltus();
        let found = (proved.map(|cycle| (cycle.preperiod, cycle.period, saltus)))
            .or(rise.map(|rise| (rise.preperiod, rise.period, rise.saltus)));
        assert_eq!((found, values(code, 1000).iter().sum::<u64>()), (expected, sum), "{code}");
    }
}

#[test]
fn games_with_a_memory_have_the_published_values() {
    let fibonacci = values(FIBONACCI_NIM, 1000);
    assert_eq!(fibonacci[1..=14], [0, 0, 0, 3, 0, 4, 4, 0, 5, 5, 5, 6, 0, 6]);
    assert_eq!((fibonacci[100], fibonacci[1000]), (12, 22));
    let schwenk = values("take:if(last = 0, s < n, 2s <= 5last)", 50);
    assert!((1..=50).filter(|&heap| schwenk[heap] == 0).eq([1, 2, 3, 5, 7, 10, 15, 22, 32, 47]));
    assert_eq!(values("take:s >= last", 15), [0, 1, 2, 1, 2, 3, 4, 3, 2, 4, 3, 5, 4, 5, 6, 3]);
    assert_eq!(values("take:s > last", 15), [0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 4, 5]);
    assert_eq!(values("take:s != last", 15), [0, 1, 1, 2, 3, 3, 2, 4, 5, 5, 6, 7, 7, 6, 4, 8]);
}

#[test]
fn turning_up_to_three_coins_gives_the_odious_numbers() {
    assert_eq!(values("turn:x >= 0", 10)[1..], [1, 2, 4, 7, 8, 11, 13, 14, 16, 19]);
}

#[test]
fn a_misere_search_keeps_the_heaps_that_it_reached() {
    let question = question("kayles").with_convention(Convention::Misere);
    let mut solver = Solver::new(Settings::default().with_limit(300));
    for last in [100, 10u128.pow(20)] {
        assert!(solver.sequence(&question, 2..=last, &Silent).is_err());
        let end = solver.heaps_held(&question);
        let held = solver.sequence(&question, 2..=end - 1, &Silent).unwrap();
        let expected = plain::values(&question, end as usize).unwrap();
        assert!(end > 10 && held.values(2..=end - 1).eq(expected[2..].iter().copied()));

        let (_, genera) = solver.genera(&question, 2..=last, &Silent).unwrap_err();
        assert_eq!(Ok(genera), Solver::default().genera(&question, 2..=end - 1, &Silent));
    }
}

#[test]
fn genera_are_the_published_ones() {
    for (code, genera) in [
        (
            "0.77",
            "1^031 2^20 3^31 1^031 4^146 3^31 2^20 1^13 4^046 2^20 6^46 4^046 1^13 2^20 7^57 1^13",
        ),
        (
            "0.07",
            "0^120 1^031 1^031 2^20 0^120 3^31 1^031 1^031 0^120 3^1431 3^31 2^0520 2^20 4^146 0^120 5^057",
        ),
        (
            "0.123",
            "1^031 0^120 2^20 2^20 1^031 0^02 0^120 2^1420 1^20 1^031 0^02 0^120 2^1420 1^20 1^031 0^02",
        ),
    ] {
        let found = Solver::default().genera(&question(code), 1..=16, &Silent).unwrap();
        assert_eq!(found.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "), genera);
    }
}
