//! `prove`, `atlas`, and `verify` on their certificates.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::command::{pipe, run, run_in};

#[test]
fn a_family_has_its_fields() {
    let theorem = run("prove --family 2,5,c --for c=6.. --format json").json(0);
    assert_eq!(theorem["period"], json!(["c+2", "c+2", "7", "c+5", "c+2", "7", "c+5"]));
    assert_eq!((&theorem["modulus"], &theorem["from"]), (&json!(7), &json!(8)));
    assert_eq!(theorem["exceptions"], json!([{"at": 7, "preperiod": 0, "period": 22}]));
    assert!(theorem.get("proof").is_none());
}

#[test]
fn one_set_answers_as_period_does() {
    for flags in ["", "--misere", "--outcome"] {
        for format in ["json", "csv"] {
            let answer =
                |command| run(&format!("{command} 2,8,13 {flags} --format {format}")).exits(0);
            assert_eq!(answer("prove"), answer("period"));
        }
    }
}

#[test]
fn the_printed_losing_heaps_are_the_losing_heaps() {
    let text = run("prove --family 1,4,5n --for n=2..").exits(0);
    assert!(text.contains("5j, 5j+2 for j = 0..n-1; 5n+3\n"), "{text}");
    assert!(text.contains("5n+5j+6, 5n+5j+8 for j = 0..n-2; 10n+1; 10n+4\n"), "{text}");
    let for_three = run("period 1,4,15").exits(0);
    assert!(for_three.contains("0, 2, 5, 7, 10, 12, 18; from 21 on"), "{for_three}");
}

#[test]
fn latex_has_cases_and_only_plain_letters() {
    let latex = run("prove --family 2,5,big_c --for big_c=6.. --format latex").exits(0);
    assert!(latex.contains(r"n+5 & \text{if } n \equiv 3, 6 \pmod{7}"), "{latex}");
    assert!(latex.contains(r"\begin{cases}") && !latex.contains("big_c"));
}

#[test]
fn a_certificate_passes_until_it_is_changed() {
    let folder = tempfile::tempdir().unwrap();
    let (here, file) = (folder.path(), folder.path().join("proof"));
    for (command, claim, forged) in [
        ("prove 2,5,7", ":22", ":44"),
        ("prove --family 1,4,5n --for n=1..", "5n+1", "5n+2"),
        ("atlas --at 100,130,170", "2a", "3a"),
        ("atlas --cover 0.5 --misere", "a+c", "a+b"),
    ] {
        run_in(here, &format!("{command} --certificate proof")).exits(0);
        assert!(run_in(here, "verify proof").exits(0).contains("Theorem."));
        let text = fs::read_to_string(&file).unwrap();
        let resaved = format!("\u{feff}\r\n{}", text.replace(",\"", ",\r\n  \""));
        assert_eq!(pipe("verify - --format json", &resaved).json(0)["status"], "verified");
        assert!(!pipe("verify -", &text.replace(claim, forged)).exits(1).contains("Theorem"));
        pipe("verify -", &text[..text.len() - 3]).refuses("not a certificate");
    }
}

#[test]
fn the_kept_theorems_pass() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../data/theorems");
    let names = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let names: Vec<_> = names.filter(|path| path.extension().unwrap() == "json").collect();
    assert!(names.len() > 5);
    for path in names {
        run_in(&folder, &format!("verify {}", path.file_name().unwrap().display())).exits(0);
    }
}

#[test]
fn huge_rows_are_checked_by_certificates() {
    let set = "1000000001 2000000003 3000000004";
    let row = |period: u64| format!("set,preperiod,period\n{set},0,{period}\n");
    let period = 4_000_000_011_000_000_007;
    assert!(pipe("verify -", &row(period)).exits(0).contains("0 failed, 0 skipped"));
    assert!(pipe("verify -", &row(2 * period)).exits(1).contains(&period.to_string()));
}

#[test]
fn what_is_undecided_writes_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let command =
        "prove --family n,4n,12n+1,16n+1 --for n=1.. --limit 10^5 --certificate c --lean l";
    assert_eq!(
        run_in(folder.path(), &format!("{command} --format json")).json(3)["status"],
        "undecided"
    );
    run_in(folder.path(), "atlas --at 2,5,7 --certificate c").exits(3);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn lean_gets_the_statement_in_plain_terms() {
    let folder = tempfile::tempdir().unwrap();
    for (command, statement) in [
        ("prove 2,5,7", "Repeats [2, 5, 7] 0 22 :="),
        ("atlas --at 100,130,170", "(_ : 2*a ≥ c) :\n    Repeats [a, b, c] (0) (a+c) :="),
        (
            "prove --family 1,4,5n --for n=1..",
            "(_ : 2 ≤ n) :\n    Repeats [1, 4, 5*n] (5*n+6) (5*n+1) :=",
        ),
    ] {
        run_in(folder.path(), &format!("{command} --lean Proof.lean")).exits(0);
        let lean = fs::read_to_string(folder.path().join("Proof.lean")).unwrap();
        assert!(lean.contains(statement), "{statement}");
        assert!(
            ["sorry", "axiom", "import", "native_decide"].iter().all(|word| !lean.contains(word))
        );
    }
    let drifting = run_in(folder.path(), "prove --family n+1,2n+3,3n+4 --for n=1.. --lean D.lean");
    assert!(drifting.status == Some(2) && drifting.err.contains("drifts"));
}

#[test]
fn bad_questions_are_refused() {
    run("prove squares").refuses("finite subtraction sets");
    run("prove --family 1,n^2 --for n=1..").refuses("not linear");
    run("atlas --at 1,2").refuses("three moves");
    run("atlas --cover 1").refuses("at most 0.95");
    run("atlas --cover nan").refuses("above 0");
    run("prove 2,5 --certificate x --lean ./x").refuses("one file");
}

#[test]
fn the_exact_map_has_a_polygon_for_each_cone() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "plot period-map --exact --cover 0.6 --out map.svg").exits(0);
    let cones = run("atlas --cover 0.6 --format json").json(0)["cones"].as_u64().unwrap();
    let svg = fs::read_to_string(folder.path().join("map.svg")).unwrap();
    assert!(svg.matches("<polygon").count() as u64 >= cones, "{svg}");
}
