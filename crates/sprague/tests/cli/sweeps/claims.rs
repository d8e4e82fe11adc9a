//! A sweep says no more than it checked, and `verify` no more than it confirmed.

use std::fs;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::command::{run, run_in};

#[test]
fn a_check_counts_the_sets_that_meet_its_hypothesis() {
    let vacuous = "sweep --max 20 --check 'a > 100 implies period = 0'";
    assert!(run(vacuous).exits(0).contains("NOT TESTED, since none of the 1140 sets meets"));
    let checks = [
        "a > 100 implies period = 0",
        "a = 1 implies b = 2 implies period > 0",
        "all(x=1..3: a = x + 16 implies period > 0)",
        "all(x=a..2: period > x - 1)",
        "flammenkamp",
        "ward",
    ];
    let flags = checks.map(|check| format!("--check '{check}'")).join(" ");
    let summary = run(&format!("sweep --max 20 {flags} --format json")).json(0);
    let met: Vec<_> =
        (0..6).map(|check| summary["checks"][check]["hypothesis_met"].clone()).collect();
    assert_eq!(met, [0, 18, 3 + 1, 171 + 153, 1140 - 90, 1140]);
}

#[test]
fn a_failed_all_names_its_variable() {
    let sweep = "sweep --largest 3 --check 'all(x=0..9: all(y=x..9: x + y < 12)) or a > 5'";
    assert!(run(sweep).exits(1).contains("at x = 3, at y = 9."));
    let summary = run(&format!("{sweep} --format json")).json(1);
    assert_eq!(summary["checks"][0]["counterexample"]["at"], json!({"x": 3, "y": 9}));
}

#[test]
fn manabes_conjecture_holds_on_its_domain() {
    let summary = run("sweep --max 64 --check manabe --format json").json(0);
    assert_eq!(summary["checks"][0]["hypothesis_met"], 32_683);
}

#[test]
fn the_top_sets_are_ranked_by_an_expression() {
    let summary = run("sweep --max 12 --top 2 --by 'a - period' --format json").json(0);
    let rows = run("sweep --max 12 --column 'v=a - period' --rows -").exits(0);
    let mut values: Vec<i64> =
        rows.lines().skip(1).map(|row| row.rsplit(',').next().unwrap().parse().unwrap()).collect();
    values.sort_by_key(|value| -value);
    assert_eq!(
        [&summary["top"][0]["value"], &summary["top"][1]["value"]],
        [values[0], values[1]].map(Value::from).each_ref()
    );
    assert_eq!(
        summary["longest_period"],
        run("sweep --max 12 --format json").json(0)["longest_period"]
    );
}

#[test]
fn every_undecided_set_is_listed_and_can_be_tried_again() {
    let root = tempdir().unwrap();
    let run = |arguments: &str| run_in(root.path(), arguments);
    let summary = run("sweep --max 40 --limit 200 --undecided open.csv --format json").json(3);
    run("sweep --max 40 --limit 200 --out run").exits(3);
    let listed = run("sweep --saved run --limit 200 --undecided -").exits(3);
    assert_eq!(listed, fs::read_to_string(root.path().join("open.csv")).unwrap());
    assert_eq!((listed.matches(",undecided\n").count(), &summary["undecided"]), (784, &784.into()));
    assert_eq!(run("sweep --file open.csv --format json").json(0)["sets"], 784);
    assert_eq!(run("sweep --saved run --format json").json(0)["sets"], 9880);
}

#[test]
fn an_edited_run_does_not_pass() {
    for (flags, removed) in
        [("", ""), ("--rows", ""), ("--rows", "journal"), ("--keep 'period > 9'", "journal")]
    {
        let root = tempdir().unwrap();
        let run = |arguments: &str| run_in(root.path(), arguments);
        let folder = root.path().join("run");
        run(&format!("sweep --max 20 --check 'period < c' --out run {flags}")).exits(1);
        let _ = fs::remove_file(folder.join(removed));
        let honest = run("verify run --format json").json(0);
        assert!(honest["confirmed"][0].is_string(), "{honest}");
        assert_eq!(honest["not_checked"][0].is_null(), flags == "--rows", "{honest}");

        let summary = fs::read_to_string(folder.join("summary.json")).unwrap();
        let mut forged: Value = serde_json::from_str(&summary).unwrap();
        forged["checks"][0]["failed"] = 0.into();
        forged["checks"][0]["counterexample"] = Value::Null;
        fs::write(folder.join("summary.json"), forged.to_string()).unwrap();
        assert!(run("verify run").exits(1).contains("FAILED"), "{flags}");
        fs::write(folder.join("summary.json"), summary).unwrap();

        let Ok(rows) = fs::read_to_string(folder.join("rows.csv")) else { continue };
        let mut edits = vec![rows.replace("2,5,7,nim,normal,0,22", "2,5,7,nim,normal,0,44")];
        if flags == "--rows" {
            edits.push(rows.replace("1,2,9,", "1,2,12,"));
            edits.push(rows[..=rows.trim_end().rfind('\n').unwrap()].into());
            edits.push(rows.clone() + "2,5,7,nim,normal,0,22,proved\n");
        }
        for edited in edits {
            fs::write(folder.join("rows.csv"), edited).unwrap();
            run("verify run").exits(1);
        }
    }
}

#[test]
fn a_journal_must_cover_the_space() {
    let root = tempdir().unwrap();
    run_in(root.path(), "sweep --max 30 --out run").exits(0);
    let journal = root.path().join("run/journal");
    let bytes = fs::read(&journal).unwrap();
    fs::write(journal, &bytes[..bytes.len() - 1]).unwrap();
    assert!(run_in(root.path(), "verify run").exits(1).contains("the journal lacks"));
    assert!(
        run_in(root.path(), "verify run/summary.json").exits(0).contains("Not checked: the counts")
    );
}

#[test]
fn the_manifest_names_the_build_that_the_version_does() {
    let root = tempdir().unwrap();
    run_in(root.path(), "sweep --max 5 --out run").exits(0);
    let manifest: Value =
        serde_json::from_slice(&fs::read(root.path().join("run/manifest.json")).unwrap()).unwrap();
    let build = manifest["build"].as_str().map(|build| format!(" ({build})")).unwrap_or_default();
    assert_eq!(
        run("--version").exits(0),
        format!("{}{build}\n", manifest["program"].as_str().unwrap())
    );
}
