//! `sprague play` and `sprague expansion`.

use serde_json::json;

use super::{answer, squeezed};
use crate::command::run;

#[test]
fn a_sum_in_every_format() {
    let written = |format| run(&format!("play nim --heaps 3,4,5 --format {format}")).exits(0);
    assert!(written("text").ends_with("The first player wins, with 1 winning move:\n  3 -> 1\n"));
    assert_eq!(
        written("csv"),
        "winner,heap,to,truncated,kind,convention\nfirst,3,1,false,nim,normal\n"
    );
    assert!(squeezed(&written("latex")).contains("first & 3 & 1 &"));
    assert_eq!(
        answer("play nim --heaps 3,4,5"),
        json!({"rules": "nim", "kind": "nim", "convention": "normal", "heaps": [3, 4, 5],
            "values": [3, 4, 5], "nim_sum": 2, "winner": "first", "moves": [{"heap": 3, "to": [1]}],
            "truncated": false})
    );
    run("play nim --heaps 3 --format bfile").refuses("not a sequence");
}

#[test]
fn moves_may_split_a_heap_or_leave_nothing() {
    assert_eq!(answer("play kayles --heaps 3")["moves"], json!([{"heap": 3, "to": [1, 1]}]));
    assert_eq!(answer("play kayles --heaps 1")["moves"], json!([{"heap": 1, "to": []}]));
}

#[test]
fn misere_sums_are_not_found_by_xor() {
    let winner = |arguments| answer(&format!("play nim --heaps {arguments}"))["winner"].clone();
    assert_eq!([winner("1,1"), winner("1,1 --misere")], ["second", "first"]);
    assert_eq!([winner("2,2"), winner("2,2 --misere")], ["second", "second"]);
    let found = run("play 0.07 --heaps 90,91 --misere --limit 1000 --format json").json(3);
    assert_eq!((&found["status"], found.get("winner")), (&json!("undecided"), None));
}

#[test]
fn huge_heaps_keep_every_digit() {
    let written = run("play 1,2 --heaps 10^100 --format json").exits(0);
    assert!(
        written.contains(&format!("\"heap\":1{:0100},\"to\":[{}]", 0, "9".repeat(100))),
        "{written}"
    );
    let capped = answer("play kayles --heaps 10^100 --moves 3");
    assert_eq!(
        (capped["moves"].as_array().unwrap().len(), &capped["truncated"]),
        (3, &json!(true))
    );
}

#[test]
fn bad_sums_are_refused() {
    for (arguments, cause) in [
        ("2,5,7 --heaps 3,-1", "`-1` is negative"),
        ("2,5,7 --heaps 3,x", "`x` is not a whole number"),
        ("2,5,7 --heaps 1,000", "commas separate heaps"),
        ("2,5,7 --heaps ,", "names no heap"),
        ("1,3 --heaps 4,5 --seed 01", "do not decide a sum"),
        ("squares --heaps 10^100", "no proved period"),
    ] {
        run(&format!("play {arguments}")).refuses(cause);
    }
}

#[test]
fn an_expansion_in_every_format() {
    assert_eq!(
        answer("expansion 1,2"),
        json!({"set": [1, 2], "kind": "nim", "convention": "normal", "moves": [], "from": 1,
            "period": 3, "residues": [1, 2], "expandable": false, "status": "proved"})
    );
    let written = |format| run(&format!("expansion 1,2 --format {format}")).exits(0);
    assert!(written("text").contains("s = 1, 2 (mod 3)"));
    assert_eq!(written("csv"), "move,repeats_every,status\n1,3,proved\n2,3,proved\n");
    assert!(squeezed(&written("latex")).contains("2 & 3 & proved"));
    assert!(written("bfile").starts_with("1 1\n2 2\n3 4\n4 5\n"));
}

#[test]
fn an_expansion_needs_the_proved_period_of_a_finite_set() {
    run("expansion squares").refuses("finite subtraction set");
    assert!(run("expansion 19,45,64 --limit 100").exits(3).contains("Undecided"));
}

#[test]
fn no_single_heap_is_blamed_for_a_misere_sum() {
    for sum in ["grundy --heaps 100,97,95", "0.007@100 1,2@4 grundy@97"] {
        let text = run(&format!("play {sum} --misere --limit 1000")).exits(3);
        assert!(text.contains("the sum of 3 heaps lies beyond the search"), "{text}");
        assert!(text.contains("at the limit of 1000 positions"), "{text}");
    }
}
