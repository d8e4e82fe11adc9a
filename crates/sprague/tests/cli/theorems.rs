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
        ("prove --family a,2a,c --for a=1.. --for c=2a+1..", "3a/2", "3a"),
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
        ("prove 2,5,7", "Least [2, 5, 7] 0 22 :="),
        ("atlas --at 100,130,170", "(_ : 2*a ≥ c) :\n    Repeats [a, b, c] (0) (a+c) :="),
        (
            "prove --family 1,4,5n --for n=1..",
            "(n : Nat) (_ : 2 ≤ n) :\n    Least [1, 4, 5*n]\n      (5*n+6)\n      (5*n+1) :=",
        ),
        (
            "prove --family n+1,2n+3,3n+4 --for n=1..",
            "Least [n+1, 2*n+3, 3*n+4]\n      (0)\n      (4*n^2+11*n+7) :=",
        ),
    ] {
        run_in(folder.path(), &format!("{command} --lean Proof.lean")).exits(0);
        let lean = fs::read_to_string(folder.path().join("Proof.lean")).unwrap();
        assert!(lean.contains(statement), "{statement}");
        assert!(
            ["sorry", "axiom", "import", "native_decide"].iter().all(|word| !lean.contains(word))
        );
    }
}

#[test]
fn bad_questions_are_refused() {
    run("prove squares").refuses("finite subtraction sets");
    run("prove --family 1,n^2 --for n=1..").refuses("not linear");
    run("prove 3..10^9").refuses("at most 2^22 moves");
    run("prove --for n=1..").refuses("--family");
    run("prove --family 1,n").refuses("--for");
    run("prove 2,5 --family 1,n --for n=1..").refuses("cannot be used with");
    run("prove --family a,c --for a=1.. --for c=1.. --for d=1..").refuses("two parameters");
    run("atlas --at 0.5,0.5,1").refuses("three moves");
    run("atlas --at 0.5,1/0,1").refuses("no positive decimal or fraction");
    run("atlas --cover 0.5 --full").refuses("cannot be used with");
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

#[test]
fn each_row_of_a_family_states_its_whole_hypothesis() {
    let rows = |arguments: &str| run(&format!("prove --family {arguments} --format csv")).exits(0);
    let rows_in_steps = rows("1,4,n --for 'n=10.. step 5'");
    assert_eq!(
        rows_in_steps.lines().skip(1).collect::<Vec<_>>(),
        [r#"5,0,10,,n+6,n+1,"1,4,n",nim,normal"#]
    );
    // The formulas go by n mod 7, and the members by n mod 2.
    let finer = rows("2,5,n --for 'n=9.. step 2' --misere --outcome");
    let finer: Vec<_> = finer.lines().skip(1).filter(|row| !row.starts_with(',')).collect();
    assert_eq!(finer.len(), 7);
    for (residue, row) in (1..).step_by(2).zip(finer) {
        assert!(
            row.starts_with(&format!("14,{residue},")) && row.ends_with("outcome,misere"),
            "{row}"
        );
    }
    let law = rows("a,c --for 'a=2.. step 2' --for c=a+1..");
    assert!(law.lines().skip(1).all(|row| row.contains("a=2.. step 2; c=a+1..")), "{law}");
    assert!(run("atlas --at 100,130,170 --misere --format csv").exits(0).ends_with("nim,misere\n"));
}

#[test]
fn a_proof_on_standard_output_stands_alone() {
    let proved = run("prove 2,5,7 --certificate -");
    assert!(proved.err.contains("Theorem."));
    assert!(pipe("verify -", &proved.exits(0)).exits(0).contains("is right"));
    assert!(run("atlas --at 100,130,170 --lean -").exits(0).ends_with("\nend\n"));
    let undecided = run("atlas --at 2,5,7 --certificate - -q");
    assert!(undecided.err.contains("c = a+b"));
    assert_eq!(undecided.exits(3), "");
    run("prove 2,5,7 --certificate - --lean -").refuses("one file");
}

#[cfg(target_os = "linux")]
#[test]
fn a_theorem_is_printed_though_its_file_fails() {
    for command in
        ["atlas --cover 0.5 --certificate", "prove 2,5,7 --certificate", "prove 2,5,7 --lean"]
    {
        let outcome = run(&format!("{command} /dev/full"));
        assert!(outcome.err.contains("/dev/full"), "{}", outcome.err);
        assert!(outcome.exits(2).starts_with("Theorem."));
    }
}

#[test]
fn a_statement_is_printed_with_all_its_moves() {
    let moves: Vec<_> = (1..=50).map(|i| (2 * i - 1).to_string()).collect();
    let certificate = run(&format!("prove {} --certificate -", moves.join(","))).exits(0);
    assert!(pipe("verify -", &certificate).exits(0).contains(&moves.join(", ")));
    assert!(
        run("prove 1..10000")
            .exits(0)
            .contains("{1..10000} have the least preperiod 0 and the least period 10,001")
    );
}

#[test]
fn what_cannot_be_checked_neither_passes_nor_fails() {
    let certificate = run("prove 1,101 --certificate -").exits(0);
    let too_long = certificate.replace("101", "2100001");
    assert_eq!(pipe("verify - --format json", &too_long).json(3)["status"], "undecided");
    for command in
        ["prove --family 1,4,5n --for n=2..", "atlas --at 100,130,170", "atlas --cover 0.3"]
    {
        pipe("verify -", &run(&format!("{command} --format json")).exits(0))
            .refuses("has no proof");
    }
}

#[test]
fn an_undecided_search_names_its_limit_and_the_flag() {
    for command in [
        "--family n,4n,12n+1,16n+1 --for n=1..",
        "50,101,151",
        "--family a,2a,c --for a=1.. --for c=1..",
    ] {
        let text = run(&format!("prove {command} --limit 100")).exits(3);
        assert!(
            text.contains("--limit")
                && (text.contains("limit of 100") || text.contains("undecided")),
            "{text}"
        );
    }
}

#[test]
fn long_sequences_are_printed_on_request() {
    let command = "prove --family n+2,3n-2,4n+2 --for n=1..";
    let short = run(command).exits(0);
    assert!(
        short.len() < 2500 && short.contains("--full") && !short.contains("for ever"),
        "{short}"
    );
    assert_eq!(run(&format!("{command} --full")).exits(0).matches("for ever").count(), 8);
}

#[test]
fn a_cone_has_its_corners_its_runs_and_its_faces() {
    let cone = run("atlas --at 100,130,170 --format json").json(0);
    assert_eq!(cone["corners"], json!([[1, 1, 2], [1, 1, 1], [1, 2, 2]]));
    assert_eq!((&cone["least"], &cone["faces"]), (&json!(true), &json!([])));
    assert!(run("atlas --at 100,130,170").exits(0).contains("for ever  0^a 1^a 2^(c-a)\n"));
    assert!(run("atlas --at 100,130,200").exits(0).contains("lies on a face, as 2a = c."));
    for (ratios, triple) in
        [("0.28,0.71,1", [28, 71, 100]), ("1/4,2/3,1", [3, 8, 12]), ("{1.5, 2, 4.50}", [3, 4, 9])]
    {
        assert_eq!(run(&format!("atlas --at {ratios} --format json")).json(0)["at"], json!(triple));
    }
}

#[test]
fn a_statement_says_nothing_twice() {
    for (format, repeated) in [("text", "b >= a"), ("latex", r"b &\ge a")] {
        let stated = |command: &str| run(&format!("{command} --format {format}")).exits(0);
        assert!(!stated("atlas --at 100,130,170").contains(repeated));
        // The classes 9k + 1 and 9k + 8 have the same word.
        assert_eq!(stated("prove --family 1,8,c --for c=9..").matches(", and for ").count(), 1);
        assert!(stated("prove --family 1,20,c --for c=21..").contains("otherwise"));
    }
}

#[test]
fn the_cases_of_a_law_are_checks_for_a_sweep() {
    let law = run("prove --family a,a+2,c --for a=1.. --for c=a+3.. --format json").json(0);
    assert_eq!((&law["status"], &law["variables"]), (&json!("proved"), &json!(["a", "c"])));
    for case in law["cases"].as_array().unwrap() {
        let [condition, q, p] =
            ["where", "preperiod", "period"].map(|name| case[name].as_str().unwrap());
        let check = format!("{condition} implies preperiod = {q} and period = {p}");
        let found =
            run(&format!("sweep --family a,a+2,c --for a=1..9 --for c=a+3..90 --check '{check}'"))
                .exits(0);
        assert!(found.contains("holds for the"), "{found}");
    }
    let latex = run("prove --family k,2k,r --for k=1.. --for r=2k+1.. --format latex").exits(0);
    assert!(latex.contains(r"Write $r = 3km + s$ with $0 \le s < 3k$."), "{latex}");
    assert!(latex.contains(r"(0,\ 3k) & \text{if } k \le s \le 2k"), "{latex}");
}

#[test]
fn a_law_claims_nothing_about_members_that_are_no_sets() {
    for range in ["'c=-3.. step 2'", "c=2a-5..", "c=9-a.."] {
        run(&format!("prove --family 2a,c --for a=1.. --for {range}")).refuses("starts below 0");
    }
    let rows = run("prove --family 2,c --for a=1.. --for c=0.. --format csv").exits(0);
    assert!(rows.lines().skip(1).all(|row| row.contains("distinct and positive")), "{rows}");
}
