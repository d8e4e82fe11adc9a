use serde_json::Value;

use crate::command::{pipe, run, run_in};

fn counts(report: &Value) -> [u64; 3] {
    ["checked", "failed", "skipped"].map(|field| report[field].as_u64().unwrap())
}

fn verify(flags: &str, table: &str, status: i32) -> [u64; 3] {
    counts(&pipe(&format!("verify - --format json {flags}"), table).json(status))
}

#[test]
fn rows_are_checked_under_their_own_convention() {
    for flags in ["", "--outcome", "--misere", "--sink", "--seed 010"] {
        let rows = run(&format!("sweep --max 12 --rows - {flags}")).exits(0);
        assert_eq!(verify("--sink", &rows, 0), [220, 0, 0], "{flags}");
        assert_eq!(verify("--sample 30", &rows, 0), [30, 0, 0]);
    }
}

#[test]
fn a_claim_must_be_right_and_the_least() {
    for (preperiod, period) in [(7, 3), (9, 3), (8, 6), (8, 4), (8, 0), (8, 10u64.pow(15))] {
        let table = format!("set,preperiod,period\n2 4 7,8,3\n2 4 7,{preperiod},{period}\n");
        assert_eq!(verify("", &table, 1), [2, 1, 0], "{table}");
    }
    let text = pipe("verify -", "set,preperiod,period\n2 4 7,4,3\n").exits(1);
    assert!(text.starts_with("Line 2 failed") && text.contains("the least preperiod is 8"));
}

#[test]
fn flags_stand_in_for_a_missing_kind() {
    let table = "S\tq\tp\n{2, 4, 7}\t4\t3\n";
    assert_eq!([verify("--outcome", table, 0), verify("", table, 1)], [[1, 0, 0], [1, 1, 0]]);
}

#[test]
fn a_row_out_of_reach_is_not_counted_as_checked() {
    let table = "set,preperiod,period\n2 5 7,0,22\n1000000000000,0,2000000000000\n";
    assert_eq!(pipe("verify - --format json", table).json(0)["certified"], 1);
    let table = table.replace("2 5 7,0,22\n", "");
    assert_eq!(verify("--sink", &table, 3), [0, 0, 1]);
}

#[test]
fn a_run_folder_offers_its_witnesses() {
    let root = tempfile::tempdir().unwrap();
    run_in(root.path(), "sweep --largest 7 --out run").exits(0);
    assert_eq!(counts(&run_in(root.path(), "verify run --format json").json(0)), [2, 0, 0]);
    let path = root.path().join("run/summary.json");
    let summary = std::fs::read_to_string(&path).unwrap();
    std::fs::write(path, summary.replace("\"period\":22", "\"period\":44")).unwrap();
    assert_eq!(counts(&run_in(root.path(), "verify run --format json").json(1)), [2, 1, 0]);
}

#[test]
fn several_files_get_a_verdict_each() {
    let root = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run_in(root.path(), arguments);
    run("sweep --max 7 --out run").exits(0);
    run("prove 2,5,7 --certificate proof.json").exits(0);
    std::fs::write(root.path().join("wrong.csv"), "set,preperiod,period\n2 5 7,0,44\n").unwrap();
    assert!(
        run("verify run proof.json").exits(0).ends_with("2 verified, 0 failed, 0 undecided.\n")
    );
    let all = "verify proof.json wrong.csv run/summary.json --format";
    let files = run(&format!("{all} json")).json(1)["files"].clone();
    assert_eq!([0, 1, 2].map(|at| &files[at]["status"]), ["verified", "failed", "verified"]);
    let table = run(&format!("{all} csv -q"));
    assert!(table.err.contains("wrong.csv: Line 2 failed"), "{}", table.err);
    assert!(table.exits(1).contains("\nwrong.csv,failed,1,1,0\n"));
    for flags in ["proof.json --misere", "run --outcome", "run/summary.json --sink"] {
        run(&format!("verify {flags}")).refuses("states its own kind and convention");
    }
    run("verify proof.json --sample 3").refuses("checked whole, without --sample");
}

#[test]
fn standard_input_may_hold_a_summary() {
    let summary = run("sweep --largest 7 --format json").json(0);
    for text in [summary.to_string(), format!("{summary:#}")] {
        assert_eq!(counts(&pipe("verify --format json", &text).json(0)), [2, 0, 0]);
    }
    pipe("verify", &run("sweep --codes 0.7 --format json").exits(0)).refuses("give its folder");
}

#[test]
fn the_rows_of_a_run_may_have_been_through_a_spreadsheet() {
    let root = tempfile::tempdir().unwrap();
    run_in(root.path(), "sweep --max 9 --check ward --rows --out run").exits(0);
    let path = root.path().join("run/rows.csv");
    let rows = std::fs::read_to_string(&path).unwrap();
    let saved = format!("\u{feff}{}", rows.replace(',', ";").replace("nim", "\"nim\""));
    std::fs::write(&path, saved.replace('\n', "\r\n")).unwrap();
    run_in(root.path(), "verify run").exits(0);
    std::fs::write(&path, saved.replace("2;5;7;", "2;5;8;")).unwrap();
    assert!(run_in(root.path(), "verify run").exits(1).contains("FAILED: line 29 of rows.csv"));
}

#[test]
fn a_run_of_codes_must_have_every_code() {
    let root = tempfile::tempdir().unwrap();
    run_in(root.path(), "sweep --codes 0.4x --out run").exits(0);
    assert!(run_in(root.path(), "verify run").exits(0).contains("a row for every code"));
    let path = root.path().join("run/rows.csv");
    let rows = std::fs::read_to_string(&path).unwrap();
    let kept = rows.split_inclusive('\n').filter(|row| !row.starts_with("0.45"));
    std::fs::write(&path, kept.collect::<String>()).unwrap();
    assert!(run_in(root.path(), "verify run").exits(1).contains("is not the row of 0.45"));
}

#[test]
fn a_table_without_claims_is_an_error() {
    pipe("verify -", "set,period\n").refuses("no row");
    pipe("verify -", "x,y\n1,2\n").refuses("no header");
    pipe("verify -", "set,period\n2 5 7,many\n").refuses("line 2");
}
