//! Theorems with two parameters: their pieces, their cases, and what they leave out.

use serde_json::{Value, json};

use crate::forgeries::harmless_changes;
use crate::{check, kept, refused, with};

const R: &str = "(c mod (2a))";

/// The law of {a, c}, whose first case is r < a or r > a, and whose second is r = a.
fn forged(changes: &[(&str, Value)]) -> Value {
    with(kept("law-a-c"), changes)
}

#[test]
fn no_single_change_makes_a_false_law_pass() {
    for name in ["law-a-c", "law-a-2a-c"] {
        // A sample is only a hint, and a later start or a longer step of c gives a weaker theorem.
        let is_true = |change: &String| {
            ["/spell/sample/", "/start/1", "/step/1 = 2"].iter().any(|place| change.contains(place))
        };
        let passed: Vec<_> =
            harmless_changes(name).into_iter().filter(|change| !is_true(change)).collect();
        assert_eq!(passed, [""; 0], "{name}");
    }
}

#[test]
fn exactly_one_case_must_hold() {
    let first = |condition: String| forged(&[("/cases/0/where", condition.into())]);
    assert_eq!(check(&first(format!("a > {R} or a+1 <= {R}"))), Ok(()));
    assert_eq!(check(&first(format!("{R} <= a-1 and c > 0 or 2{R} >= 2a+1"))), Ok(()));
    refused(&first(format!("{R} < a")), "no case holds");
    refused(&first(format!("{R} <= a or {R} > a")), "overlaps");
    refused(&first(format!("{R} < a or {R} > a+1")), "only a part");
    refused(&first(format!("{R} < a or {R} > a and a mod 2 = 0")), "only a part");
    refused(&first(format!("{R} < a or {R} > a and (2a+1) mod 2 = 0")), "no case holds");
    assert_eq!(check(&first(format!("{R} < a or {R} > a and (2a-1) mod 2 = 1"))), Ok(()));
    for unreadable in [
        "(c mod (3a)) < a",
        "c mod (2a) < a",
        "a+c mod 2 = 0",
        "a mod 0 = 0",
        "not a < 0",
        "\u{2} < a",
        "a != 0",
    ] {
        assert!(
            check(&first(format!("{unreadable} or {R} < a or {R} > a"))).is_err(),
            "{unreadable}"
        );
    }
    let law = kept("law-a-c");
    let cases = law["cases"].as_array().unwrap();
    refused(&forged(&[("/cases", cases[..1].into())]), "no case holds");
    let idle = json!({"where": "a < 0", "preperiod": "0", "period": "1"});
    refused(&forged(&[("/cases", [&cases[..], &[idle]].concat().into())]), "for no member");
}

#[test]
fn a_formula_must_give_the_lengths() {
    let period = |formula: &str| forged(&[("/cases/1/period", formula.into())]);
    for same in [format!("a+{R}"), "4a/2".into(), format!("(2c-4a*(c//(2a))+2{R})/2")] {
        assert_eq!(check(&period(&same)), Ok(()), "{same}");
    }
    for other in ["a+c", "4a", "a", "2a/3", "2a^2"] {
        refused(&period(other), "not proved");
    }
    refused(&period("2a^2*c^2"), "cannot be read");
}

#[test]
fn no_member_may_be_left_out_in_silence() {
    let law = kept("law-a-2a-c");
    let steps = law["proof"]["steps"].as_array().unwrap();
    for place in (0..steps.len()).filter(|&place| steps[place] == "proved") {
        let pointer = format!("/proof/steps/{place}");
        for (step, cause) in
            [("outside", "lying outside"), ("no_set", "no sets"), ("open", "not proved fall under")]
        {
            refused(&with(law.clone(), &[(&pointer, step.into())]), cause);
        }
    }
    for place in (0..steps.len()).filter(|&place| steps[place].get("spell").is_some()) {
        let without = [&steps[..place], &steps[place + 1..]].concat();
        refused(&with(law.clone(), &[("/proof/steps", without.into())]), "not proved");
    }
    refused(
        &with(law.clone(), &[("/proof/steps", [&steps[..], &["outside".into()]].concat().into())]),
        "after its last",
    );
    refused(&with(law.clone(), &[("/start/1", "a+1".into())]), "lying outside");
    refused(&with(law.clone(), &[("/status", "partial".into())]), "the status must say");
    refused(&with(law.clone(), &[("/proof/format", 1.into())]), "not one for this kind");
    refused(&with(law.clone(), &[("/proof/divisors/0", "3a-3".into())]), "cannot be read");
    refused(&with(law.clone(), &[("/variables/1", "a".into())]), "two names");
    refused(&with(law, &[("/step/1", 0.into())]), "must be positive");
}

/// The law of {a, c} with the divisor 2, whose proof has these `steps`, about the member {1, 2} alone.
fn of_one_member(steps: &Value, changes: &[(&str, Value)]) -> Value {
    let law = json!({"status": "partial", "family": "a,c", "kind": "nim", "convention": "normal",
        "variables": ["a", "c"], "start": ["1", "1"], "step": [1, 1], "skipped": true,
        "cases": [{"where": "a = 1 and c = 2", "preperiod": "0", "period": "3"}],
        "undecided": "a > 1 or c > 2",
        "proof": {"format": 2, "of": "law", "divisors": ["2"], "steps": steps}});
    with(law, changes)
}

#[test]
fn a_partial_law_plays_single_members_and_names_the_rest() {
    let peel = |place: u8| json!({"split": {"peel": place}});
    // With a = 1: k = 0 and r = 0, 1, more; k = 1 and r = 0, more; k > 1. Then a > 1.
    let steps = json!([
        peel(0),
        peel(1),
        peel(2),
        "outside",
        peel(2),
        "no_set",
        "outside",
        peel(1),
        peel(2),
        "proved",
        "open",
        "open",
        "open"
    ]);
    let law = |changes: &[(&str, Value)]| of_one_member(&steps, changes);
    assert_eq!(check(&law(&[])), Ok(()));
    refused(&law(&[("/cases/0/period", "6".into())]), "for the moves [1, 2]");
    refused(&law(&[("/cases/0/period", "7/2".into())]), "not proved");
    refused(&law(&[("/undecided", "a > 1".into())]), "not named as undecided");
    refused(&law(&[("/cases/0/where", "a = 1 and c >= 2".into())]), "fall under a case");
    refused(&law(&[("/status", "proved".into())]), "the status must say");
    refused(&law(&[("/skipped", false.into())]), "`skipped` must say");
    refused(&law(&[("/proof/divisors/0", "2-2a".into())]), "not positive");
    refused(
        &law(&[("/proof/steps/5", "proved".into()), ("/cases/0/where", "a = 1 and c <= 2".into())]),
        "not proved",
    );
    refused(
        &law(&[
            ("/proof/steps/10", "proved".into()),
            ("/cases/0/where", "a = 1 and c >= 2".into()),
        ]),
        "not proved",
    );
    let from_zero = [("/start/1", "0".into()), ("/proof/steps/3", "no_set".into())];
    assert_eq!(check(&law(&from_zero)), Ok(()));
    // Only even c are members now.
    let even = [
        ("/start/1", "2".into()),
        ("/step/1", 2.into()),
        ("/skipped", false.into()),
        ("/proof/steps/5", "outside".into()),
    ];
    assert_eq!(check(&law(&even)), Ok(()));
    let odd = [("/step/1", 2.into()), ("/proof/steps/9", "outside".into())];
    refused(&law(&odd), "a case holds for no member");
}

#[test]
fn a_family_with_one_parameter_has_no_repeats() {
    let repeat = json!([{"repeat": [[1], [{"word": ["01", [1]]}]]}]);
    refused(&with(kept("1-4-5n"), &[("/proof/classes/0/spelling/cycle", repeat)]), "only a law");
}

/// The pieces prove the period 6c + 10 of {3, 6c+7} for c >= 0. At c = -1 the set {1, 3} has the period 2.
#[test]
fn a_range_may_not_start_below_the_pieces() {
    let law = |start: &str, drift: Vec<Value>| {
        let words = vec![json!({"word": ["000111", [1, 0, 1]]}), json!({"word": ["0221", [1]]})];
        let cycle = [drift, words].concat();
        let spell =
            json!({"sample": [1000, 1000, 1000], "spelling": {"preperiod": [], "cycle": cycle}});
        let peel = |variable| json!({"split": {"peel": variable}});
        json!({"status": "proved", "family": "3,6c+7", "kind": "nim", "convention": "normal",
            "variables": ["a", "c"], "start": ["1", start], "step": [1, 1], "skipped": false,
            "cases": [{"where": "a >= 1", "preperiod": "0", "period": "6c+10"}],
            "proof": {"format": 2, "of": "law", "divisors": ["1"], "steps": [peel(2), {"spell": spell},
                peel(1), "proved", peel(1), "proved", "proved", "outside"]}})
    };
    assert_eq!(check(&law("0", vec![])), Ok(()));
    assert_eq!(check(&law("a-1", vec![])), Ok(()));
    for start in ["-1", "a-2", "-a+5"] {
        refused(&law(start, vec![]), "start below 0");
    }
    // Empty words in a drift without rounds add nothing to the cycle.
    let empty = json!({"rounds": [[0], [{"word": ["", [2]]}, {"word": ["", [2]]}]]});
    assert_eq!(check(&law("0", vec![empty])), Ok(()));
}

#[test]
fn the_values_of_a_take_the_divisors_in_turn() {
    let open = |undecided: &str| {
        let changes = [
            ("/cases", json!([])),
            ("/skipped", false.into()),
            ("/proof/divisors", json!(["2", "3"])),
            ("/undecided", undecided.into()),
        ];
        of_one_member(&json!(["open", "open"]), &changes)
    };
    assert_eq!(check(&open("a mod 2 = 1 and a >= 1 or a mod 2 = 0 and a >= 2")), Ok(()));
    for too_few in ["a <= 2", "a mod 2 = 1", "a mod 2 = 1 or a >= 4"] {
        refused(&open(too_few), "not named as undecided");
    }
}
