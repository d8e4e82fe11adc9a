//! `sprague values` and `sprague losing`.

use std::process::Stdio;

use serde_json::json;

use super::{answer, digits, numbers, squeezed, values};
use crate::command::{command, run};

#[test]
fn values_in_every_format() {
    let written = |format| run(&format!("values 2,5,7 --heaps 5..7 --format {format}")).exits(0);
    assert_eq!(
        written("text"),
        "Subtraction game {2, 5, 7}, nim-values under normal play\n5: 2 1 3\n"
    );
    assert_eq!(written("bfile"), "5 2\n6 1\n7 3\n");
    assert_eq!(
        written("csv"),
        "heap,value,kind,convention\n5,2,nim,normal\n6,1,nim,normal\n7,3,nim,normal\n"
    );
    assert!(squeezed(&written("latex")).contains("7 & 3 & nim & normal \\\\"));
    assert_eq!(
        answer("values 2,5,7 --heaps 5..7"),
        json!({"set": [2, 5, 7], "kind": "nim", "convention": "normal", "first": 5, "values": [2, 1, 3]})
    );
}

#[test]
fn losing_heaps_in_every_format() {
    let written = |format| run(&format!("losing squares --heaps 1..9 --format {format}")).exits(0);
    assert!(written("text").ends_with("3 losing heaps in 1..9:\n2 5 7\n"));
    assert_eq!(written("bfile"), "1 2\n2 5\n3 7\n");
    assert!(written("csv").starts_with("heap,kind,convention\n2,outcome,normal\n"));
    assert!(squeezed(&written("latex")).contains("7 & outcome & normal \\\\"));
    let found = answer("losing squares --heaps 1..9");
    assert_eq!([&found["count"], &found["heaps"]], [&json!(3), &json!([2, 5, 7])]);
    assert_eq!(answer("losing squares --heaps 1..9 --count").get("heaps"), None);
}

#[test]
fn each_convention() {
    assert_eq!(digits("2,3 --heaps 0..6 --misere"), "1100211");
    assert_eq!(digits("1,3 --heaps 0..4 --sink"), "01210");
    assert_eq!(digits("1,3 --heaps 0..4 --seed 011"), "10101");
    assert_eq!(digits("1,2 --heaps 0..4 --outcome"), "01101");
    assert_eq!(
        numbers(&answer("losing kayles --misere --heaps 0..21")["heaps"]),
        [1, 4, 9, 12, 20]
    );
    run("values 1,3 --sink --misere").refuses("cannot be used with");
}

#[test]
fn far_heaps_are_exact() {
    assert_eq!(
        run("values 2,4,7 --heaps 10^30 --format bfile").exits(0),
        format!("1{:030} 2\n", 0)
    );
    let counted = run("losing 1,2 --heaps 0..10^30 --count --format json").exits(0);
    assert!(counted.contains(&format!("\"count\":{}4", "3".repeat(29))), "{counted}");
    assert_eq!(values("allbut:1 --heaps 10^18"), [10u64.pow(18) / 2]);
    assert_eq!(values("kayles --heaps 10^30"), values("kayles --heaps 100"));
}

#[test]
fn kupins_games_start_at_heap_1() {
    assert_eq!(answer("values subdiv:1/2 --heaps 0..5")["first"], 1);
    run("values subdiv:1/2 --heaps 0").refuses("has no heap 0");
}

#[test]
fn heaps_beyond_the_search_are_undecided() {
    assert!(run("values 0.6 --heaps 10^9 --limit 1000").exits(3).contains("Undecided"));
    let found = run("losing 25,42,75,92,117 --heaps 10^20 --limit 1000 --format json").json(3);
    assert_eq!(found["status"], "undecided");
}

#[test]
fn blocks_reach_heaps_past_the_limit_on_heaps() {
    let question = "values 1229,2867,4096 --heaps 10^20..100000000000000009999 --format csv";
    let by_planes = run(&format!("{question} --engine planes")).exits(0);
    assert_eq!(run(&format!("{question} --limit 1000")).exits(0), by_planes);
}

#[test]
fn impossible_ranges_are_refused_at_once() {
    for (arguments, cause) in [
        ("values 2,5,7 --heaps 9..3", "ends before it starts"),
        ("values 2,5,7 --heaps 0..10^18", "at most 2^33 numbers"),
        ("losing 2,5,7 --heaps 0..10^18", "--count gives their number"),
        ("values 2,5,7 --heaps 2*10^38", "10^38"),
        ("losing squares --heaps 0..10^12", "up to 2147483647"),
        ("values grundy --heaps 10^12", "go up to 536870911"),
        ("losing moves:k --heaps 0..2^30", "at most 2^28 moves"),
        ("values nim --heaps 10^30", "pass 2^64"),
    ] {
        run(arguments).refuses(cause);
    }
}

#[test]
fn threads_and_engines_give_the_same_bytes() {
    let written = |flags| run(&format!("losing squares --heaps 0..2^20 {flags}")).exits(0);
    let expected = written("--threads 1");
    for flags in ["--threads 3", "--engine sieve", "--engine convolution"] {
        assert!(written(flags) == expected, "{flags}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut values = command(".".as_ref(), "values 2,5,7 --heaps 0..10^9");
    let mut child = values.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn a_misere_search_past_its_limit_gives_the_heaps_that_it_reached() {
    for asked in
        ["kayles --misere", "kayles --genus", "0.07 --misere", "0.3F --misere", "grundy --genus"]
    {
        let cut = run(&format!("values {asked} --heaps 2..1000 --limit 500 --format json")).json(3);
        let reached = cut["values"].as_array().unwrap().len();
        let whole = answer(&format!("values {asked} --heaps 2..{}", reached + 1));
        assert!(reached > 8, "{asked}");
        assert_eq!((&cut["kind"], &cut["values"]), (&whole["kind"], &whole["values"]));
    }
}

#[test]
fn values_are_compared_with_a_file() {
    let compare = |flags: &str, terms: &str, status| {
        let asked = format!("values {flags} --compare - --format json");
        let found = crate::command::pipe(&asked, terms).json(status);
        let figures = ["first", "agreeing", "skipped"].map(|field| found[field].as_u64().unwrap());
        (figures, found["mismatch"]["index"].as_u64())
    };
    assert_eq!(compare("kayles", "3 3\n4 1\n5 4\n", 0), ([3, 3, 0], None));
    assert_eq!(compare("kayles", "0, 1, 2, 3, 2, 4", 1), ([0, 4, 0], Some(4)));
    assert_eq!(compare("kayles --heaps 1..3", "1, 2, 3, 9", 0), ([1, 3, 1], None));
    assert_eq!(compare("subdiv:1/2", "0 7\n1 0\n2 1\n", 0), ([1, 2, 1], None));
    assert_eq!(compare("squares --limit 3", "0, 1, 0, 1, 2", 3), ([0, 3, 2], None));
    crate::command::pipe("values kayles --heaps 9 --compare -", "0 0\n1 1\n")
        .refuses("indices 0..1");
}

#[test]
fn the_last_move_is_obeyed_or_refused() {
    assert_eq!(values("'take:s > last' --last 3 --heaps 10"), [2]);
    run("values kayles --last 3").refuses("do not depend on the last move");
}

#[test]
fn long_intervals_are_written_as_intervals() {
    assert_eq!(answer("values 1..4000000 --heaps 3")["rules"], "{1..4000000}");
    assert_eq!(answer("values 1..100 --heaps 3")["set"].as_array().unwrap().len(), 100);
}
