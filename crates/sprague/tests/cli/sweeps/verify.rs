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
fn a_table_without_claims_is_an_error() {
    pipe("verify -", "set,period\n").refuses("no row");
    pipe("verify -", "x,y\n1,2\n").refuses("no header");
    pipe("verify -", "set,period\n2 5 7,many\n").refuses("line 2");
}
