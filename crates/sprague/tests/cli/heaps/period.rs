//! `sprague period`.

use serde_json::json;

use super::{answer, cycle, squeezed};
use crate::command::{run, run_in};

#[test]
fn text_shows_the_block_and_the_losing_classes() {
    assert_eq!(
        run("period 2,4,7").exits(0),
        "Subtraction game {2, 4, 7}, nim-values under normal play\n\
         Preperiod 8, period 3 (proved).\n\
         Before the period: 0 0 1 1 2 2 0 3\n\
         Repeating block:   1 0 2\n\
         Losing heaps:      0, 1, 6; from 8 on, n = 0 (mod 3)\n"
    );
    let long = run("period 1229,2867,4096").exits(0);
    assert!(long.contains("period 7549747") && long.contains("...") && long.len() < 2000, "{long}");
}

#[test]
fn every_format() {
    assert_eq!(
        answer("period 2,4,7 --outcome"),
        json!({"set": [2, 4, 7], "kind": "outcome", "convention": "normal", "preperiod": 4,
            "period": 3, "status": "proved", "bipartite": false})
    );
    assert_eq!(
        run("period 2,5,7 --format csv").exits(0),
        "set,kind,convention,preperiod,period,status\n2 5 7,nim,normal,0,22,proved\n"
    );
    assert!(
        squeezed(&run("period 2,5,7 --format latex").exits(0)).contains("& 0 & 22 & proved \\\\")
    );
    run("period 2,5,7 --format bfile").refuses("not a sequence");
}

#[test]
fn every_spelling_is_the_same_set() {
    for set in ["2 5 7", "'{2, 5, 7}'", "'S(2,5,7)'", "'[7;5;2]'", "7,2,2,5", "2..2,5,7.0"] {
        assert_eq!(answer(&format!("period {set}"))["set"], json!([2, 5, 7]), "{set}");
    }
}

#[test]
fn bad_rules_get_one_line_that_names_the_cause() {
    for (rules, cause) in [
        ("0,2", "at least one"),
        ("{}", "empty"),
        ("2,-3", "`-3` is negative"),
        ("2 -3", "`-3` is negative"),
        ("2,x", "`x` is not a whole number"),
        ("2,99999999999999999999999", "too large"),
        ("sqares", "did you mean `squares`?"),
        ("kales", "did you mean `kayles`?"),
        ("allbutt:2", "did you mean `allbut:`?"),
        ("2.77", "a code starts with"),
        ("moves:10-k", "must increase"),
        ("file:missing.txt", "missing.txt"),
        ("squares --sink", "needs a finite subtraction set"),
        ("1,3 --seed 0101", "the largest move is only 3"),
        ("kayles --engine runs", "takes finite subtraction sets only"),
    ] {
        let output = run(&format!("period {rules}"));
        assert_eq!(output.err.lines().count(), 1, "{}", output.err);
        output.refuses(cause);
    }
}

#[test]
fn past_the_limit_nothing_is_guessed() {
    for rules in ["1229,2867,4096", "0.16", "allbut:1,8,9,700"] {
        let found = run(&format!("period {rules} --limit 500 --format json")).json(3);
        assert_eq!([&found["status"], &found["period"]], [&json!("undecided"), &json!(null)]);
    }
    assert!(run("period 0.16 --limit 500").exits(3).contains("limit of 500 heaps"));
}

#[test]
fn an_apparent_period_is_called_unproved() {
    let found = run("period factorials --limit 5050 --format json").json(3);
    assert_eq!([&found["status"], &found["period"]], [&json!("undecided"), &json!(null)]);
    assert!(found["apparent_unproved"]["period"].is_u64());
    assert!(run("period factorials --limit 5050").exits(3).contains("Unproved: "));
    assert!(run("period factorials --limit 5051").exits(3).contains("No repeat"));
    for rules in ["fox", "grundy", "subdiv:1/2", "kayles --misere"] {
        let found = run(&format!("period {rules} --limit 2000 --format json")).json(3);
        assert!(found["reason"].is_string() && found["period"].is_null(), "{rules}");
    }
}

#[test]
fn all_but_games_have_a_saltus() {
    assert_eq!(
        run("period allbut:2 --format csv").exits(0),
        "set,kind,convention,preperiod,period,status,saltus\nallbut:2,nim,normal,0,4,proved,2\n"
    );
    assert_eq!(answer("period nim")["saltus"], 1);
    // The outcomes are settled long before the nim-values are.
    assert_eq!(cycle("allbut:1,8,9,700 --outcome --limit 701"), [10, 1]);
}

#[test]
fn bipartite_games_are_named() {
    assert!(run("period 5,11,15").exits(0).contains("ultimately bipartite"));
    assert!(!run("period 2").exits(0).contains("bipartite"));
    assert_eq!(answer("period 0.31")["bipartite"], true);
    assert_eq!(answer("period 0.75")["bipartite"], false);
}

#[test]
fn a_search_goes_on_in_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    let search = |more: &str| {
        let arguments = format!("period 11,51,111,122 --outcome --out run --format json {more}");
        run_in(folder.path(), &arguments)
    };
    assert_eq!(search("--limit 1e8").json(3)["status"], "undecided");
    assert_eq!(search("").json(0)["period"], 225217076);
    // The proof is kept, so no search is needed.
    assert_eq!(search("--limit 1").json(0)["period"], 225217076);
    assert_eq!(run_in(folder.path(), "period 2,5,7 --out run").exits(2), "");
    run("period kayles --out run").refuses("only the search of a finite set");
}
