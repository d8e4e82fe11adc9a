//! `sprague sweep --codes`.

use std::fs;

use serde_json::json;

use crate::command::{pipe, run, run_in};

#[test]
fn rows_are_those_of_period_and_pass_verify() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments| run_in(folder.path(), arguments);
    let summary = run("sweep --codes x.xx --limit 1500 --out all --format json").json(3);
    assert_eq!((&summary["sets"], &summary["skipped"]), (&json!(127), &json!(1)));
    let rows = fs::read_to_string(folder.path().join("all/rows.csv")).unwrap();
    for row in [
        "0.77,nim,normal,71,12,proved",
        "0.45,nim,normal,498,20,proved",
        "0.6,nim,normal,,,undecided",
    ] {
        assert!(rows.lines().any(|line| line == row), "{row}");
    }
    assert_eq!(pipe("period --file - --limit 1500 --format csv", &rows).exits(3), rows);
    assert!(run("verify all").out.contains(": 0 failed"));
}

#[test]
fn a_thousand_heaps_prove_the_periods_of_22_hexadecimal_games() {
    let plain_periods = |pattern: &str| {
        let rows = run(&format!("sweep --codes {pattern} --limit 1001 --format csv")).exits(3);
        rows.lines().filter(|row| row.ends_with(",proved") || row.ends_with(",proved,0")).count()
    };
    assert_eq!(plain_periods("0.hh") - plain_periods("0.xx"), 22);
}

#[test]
fn shards_and_a_raised_limit_give_the_files_of_one_run() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments);
    let files = |name| {
        ["rows.csv", "summary.json"]
            .map(|file| fs::read(folder.path().join(name).join(file)).unwrap())
    };
    run("sweep --codes 0.4x --limit 2000 --out whole").exits(0);
    run("sweep --codes .4X --limit 100 --out raised").exits(3);
    run("sweep --codes 0.4x --limit 2000 --out raised").exits(0);
    for shard in 0..3 {
        run(&format!("sweep --codes 0.4x --limit 2000 --shard {shard}/3 --out part{shard}"))
            .exits(0);
    }
    run("merge part0 part2 --out merged").refuses("missing shards: 1/3");
    run("merge part0 part1 part2 --out merged").exits(0);
    assert_eq!([files("raised"), files("merged")], [files("whole"), files("whole")]);
    run("sweep --codes 0.5x --out whole").exits(2);
    let script = run("sweep --codes 0.4x --out cluster --slurm 2 --dry-run").exits(0);
    assert!(script.contains("0.4x"), "{script}");
}

#[test]
fn a_period_comes_with_its_saltus() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments| run_in(folder.path(), arguments);
    let rows = run("sweep --codes 0.28 --out run --format csv").exits(0);
    assert!(rows.ends_with("status,saltus\n0.28,nim,normal,1,53,proved,16\n"), "{rows}");
    assert_eq!(fs::read_to_string(folder.path().join("run/rows.csv")).unwrap(), rows);
    fs::remove_file(folder.path().join("run/journal")).unwrap();
    assert!(run("sweep --saved run").exits(0).contains("period 53, and saltus 16"));
    run("verify run").exits(0);
}

#[test]
fn a_merge_lists_as_many_records_as_its_shards() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), &format!("{arguments} --format json"));
    for shard in 0..2 {
        run(&format!("sweep --codes 0.4x --top 3 --shard {shard}/2 --out {shard}")).exits(0);
    }
    assert_eq!(run("merge 0 1 --out all").json(0), run("sweep --codes 0.4x --top 3").json(0));
}

#[test]
fn other_questions_and_patterns_are_refused() {
    run("sweep --codes 0.xx --misere").refuses("--misere");
    run("sweep --codes 0.xx --check ward").refuses("--check");
    run("sweep --codes 0.hh --limit 10^12").refuses("at most");
    run("sweep --codes 1.xx").refuses("no pattern");
    run("sweep --codes 0.xxxxxxx").refuses("2^20");
}
