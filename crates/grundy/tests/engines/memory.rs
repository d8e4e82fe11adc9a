//! Games with a finite memory, whose periods are proved: bounded `take:` rules, and one pass.

use proptest::prelude::*;
use sprague_core::plain::{self, Sums};
use sprague_core::{Game, Question, Silent, State};
use sprague_grundy::Solver;

use crate::rulesets::{check_with_period, question, questions};
use crate::strategies::{decides, sets};

fn values(question: &Question, last: u128) -> Vec<u64> {
    Solver::default().sequence(question, 0..=last, &Silent).unwrap().values(0..=last).collect()
}

fn period(rules: &str) -> (u128, u128) {
    let cycle = Solver::default().period(&question(rules), &Silent).unwrap().proved().unwrap();
    (cycle.preperiod, cycle.period)
}

fn bounded_conditions() -> impl Strategy<Value = String> {
    let bound = "s <= [2-7]|s \\+ last < [5-9]|s divides 12|s\\^2 < 40|s <= min\\(last \\+ 2, 6\\)";
    let rule = "s != last|s \\+ last != [3-8]|\\(s - last\\) mod [23] = 1|s != [1-4]|s >= last - 1";
    (bound, rule).prop_map(|(bound, rule)| format!("{bound} and {rule}"))
}

fn games() -> impl Strategy<Value = String> {
    let start = "|:last=[1-9]";
    prop_oneof![
        (bounded_conditions(), start).prop_map(|(condition, start)| {
            let start = if condition.contains("last") { &start[..] } else { "" };
            format!("take:{condition}{start}")
        }),
        (sets(1..12u64, 1..=3), "|:always").prop_map(|(set, when)| format!("pass:{set}{when}")),
    ]
}

#[test]
fn periods_hold_and_the_plain_solver_proves_them_too() {
    decides((100, 95), questions(games()), |question| {
        let plain = plain::cycle(&question, 600, &Silent).unwrap();
        let found = Solver::default().period(&question, &Silent).unwrap().proved();
        prop_assert!(plain.is_none_or(|cycle| found == Some(cycle.periodicity)));
        Ok(check_with_period(&question, 300, 700)? && plain.is_some())
    });
}

/// A rule that mentions n is not known to be bounded, so it has every move tried.
#[test]
fn the_bound_on_the_moves_loses_none() {
    decides((60, 100), (bounded_conditions(), 1..9u32), |(condition, last)| {
        let [bounded, tried] = ["", " and n > 0"].map(|more| {
            let rules = question(&format!("take:{condition}{more}")).rules;
            Question::new(rules.after_move(last).unwrap_or(rules))
        });
        prop_assert_eq!(values(&bounded, 90), values(&tried, 90));
        Ok(Solver::obstacle(&bounded).is_none() && Solver::obstacle(&tried).is_some())
    });
}

#[test]
fn far_heaps_have_the_winning_moves_of_the_game_tree() {
    decides((60, 50), (games(), 200..400u64), |(rules, heap)| {
        let question = question(&rules);
        let (mut sums, mut expected) = (Sums::normal(&question.rules), Vec::new());
        question.rules.options(&heap, |parts| {
            let left = vec![State::from(parts[0]).heap.into()];
            expected.extend((sums.value(parts) == 0).then_some(left));
        });
        let found = Solver::default().play(&question, &[heap.into()], 1000, &Silent).unwrap();
        prop_assert_eq!(&found.moves.into_iter().map(|one| one.to).collect::<Vec<_>>(), &expected);
        Ok(!expected.is_empty())
    });
}

#[test]
fn one_pass_has_the_known_values() {
    for (set, cycle, first_values) in [
        ("1,2", (4, 3), "021301201201201201201201201201"),
        ("2,3", (7, 5), "002211300112001120011200112001"),
        ("1,3,4", (9, 7), "021210342101032310103231010323"),
        ("2,4,7", (16, 3), "002211342300312302102102102102"),
        ("2,5,7", (37, 22), "002211241034031021021021021021"),
    ] {
        let rules = format!("pass:{set}");
        let found: String = values(&question(&rules), 29).iter().map(u64::to_string).collect();
        assert_eq!((period(&rules), &found[..]), (cycle, first_values), "{set}");
    }
    let always = values(&question("pass:2,12,14:always"), 15);
    assert_eq!(always, [0, 1, 2, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 3, 4, 2]);
}

#[test]
fn a_pass_stands_in_no_sum() {
    let (question, mut solver) = (question("pass:1,3,4"), Solver::default());
    assert!(solver.play(&question, &[5u8.into(), 7u8.into()], 10, &Silent).is_err());
    assert!(solver.genera(&question, 0..=5, &Silent).is_err());
}

#[test]
fn the_last_move_changes_the_start() {
    assert_eq!(period("take:s <= 6 and (last = 0 or s + last != 7)"), (36, 8));
    for (rules, expected) in [
        ("take:s >= last", [3, 3, 3, 3, 2, 2, 1, 1, 1, 1, 1, 0]),
        ("take:s > last", [4, 3, 2, 2, 1, 1, 1, 1, 1, 1, 0, 0]),
        ("take:s != last", [6, 6, 6, 4, 6, 6, 3, 6, 6, 6, 6, 6]),
    ] {
        let after = |last| Question::new(question(rules).rules.after_move(last).unwrap());
        assert!((0..12).map(|last| values(&after(last), 10)[10]).eq(expected), "{rules}");
    }
}
