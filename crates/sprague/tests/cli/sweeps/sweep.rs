use serde_json::json;
use sprague::grundy::Backend;

use crate::command::{pipe, run};

#[test]
fn the_summary_has_its_documented_fields() {
    let summary = run("sweep --max 64 --check ward --format json").json(0);
    for (field, value) in [
        ("kind", json!("nim")),
        ("convention", json!("normal")),
        ("sets", json!(41_664)),
        ("undecided", json!(0)),
        ("purely_periodic", json!(27_655)),
        ("sum_preperiod", json!(2_800_878)),
        ("sum_period", json!(2_928_973)),
        ("longest_period", json!({"set": [19, 45, 64], "preperiod": 0, "period": 1843})),
        (
            "checks",
            json!([{"name": "ward", "tested": 41_664, "failed": 0, "counterexample": null, "hypothesis_met": 41_664}]),
        ),
    ] {
        assert_eq!(summary[field], value, "{field}");
    }
    let groups = summary["by_largest"].as_array().unwrap();
    assert_eq!((groups.len(), &groups[4]["largest"]), (62, &json!(7)));
    assert_eq!(groups[4]["longest_period"]["set"], json!([2, 5, 7]));
}

#[test]
fn a_failed_check_names_the_first_counterexample() {
    let text = run("sweep --max 20 --check 'period<2c' --check ward").exits(1);
    assert!(text.contains("Check period < 2*c: FAILS"), "{text}");
    assert!(text.contains("First counterexample: {2, 5, 7}, with preperiod 0 and period 22."));
    assert!(text.contains("Check ward: holds for the 1140 sets tested."));
}

#[test]
fn an_undecided_set_is_in_neither_count_and_a_failure_outranks_it() {
    let summary = run("sweep --largest 7 --limit 28 --check ward --format json").json(3);
    let undecided = summary["undecided"].as_u64().unwrap();
    assert!(undecided > 0);
    assert_eq!(summary["checks"][0]["tested"], 15 - undecided);
    let rows = run("sweep --largest 7 --limit 28 --check 'period > 2' --rows -").exits(1);
    assert!(rows.contains("\n2,5,7,nim,normal,,,undecided\n"), "{rows}");
}

#[test]
fn a_table_comes_with_what_it_has_no_place_for() {
    for format in ["csv", "latex", "bfile"] {
        let flags = "--check 'period<2c' --check ward --check 'a > 9 implies b < 0' -q --format";
        let output = run(&format!("sweep --max 9 {flags} {format}"));
        let said = ["FAILS", "NOT TESTED", "ward"].map(|words| output.err.contains(words));
        assert_eq!((said, output.status), ([true, true, false], Some(1)), "{}", output.err);
    }
    assert!(run("sweep --max 9 --shard 1/2 -q --format csv").err.contains("only shard 1/2"));
}

#[test]
fn threads_and_back_ends_give_the_same_bytes() {
    let sweep = |flags: &str| {
        let output = run(&format!("sweep --largest 130 --top 9 --rows - -q --format json {flags}"));
        (output.err.clone(), output.exits(0))
    };
    let expected = sweep("--threads 1");
    assert_eq!(expected.1.lines().count(), 1 + 129 * 128 / 2);
    for backend in Backend::available() {
        assert!(sweep(&format!("--threads 2 --backend {backend}")) == expected, "{backend}");
    }
}

#[test]
fn rows_of_a_family_have_parameters_and_columns() {
    let output = run("sweep --family 'n,4n,12n+1,16n+1' --for n=0..3 --outcome --rows - \
         --column 'r=period mod 10' --keep 'n != 2' --check 'period = 56n^3+52n^2+9n+1'");
    assert!(output.err.contains("3 sets solved, 1 skipped"), "{}", output.err);
    let rows = output.exits(0);
    let rows = rows.lines().collect::<Vec<_>>();
    assert_eq!(rows[0], "n,s1,s2,s3,s4,kind,convention,preperiod,period,status,r");
    assert!(
        rows[1].starts_with("1,1,4,13,17,outcome,normal,") && rows[1].ends_with(",118,proved,8")
    );
    assert!(rows.len() == 3 && rows[2].ends_with(",2008,proved,8"));
}

#[test]
fn listed_sets_keep_their_order() {
    let rows = pipe("sweep --file - --rows -", "{2, 5, 7}\n1\n[7;4;2]\n").exits(0);
    let expected = "set,kind,convention,preperiod,period,status\n2 5 7,nim,normal,0,22,proved\n\
                    1,nim,normal,0,2,proved\n2 4 7,nim,normal,8,3,proved\n";
    assert_eq!(rows, expected);
}

#[test]
fn a_sweep_says_when_it_overrules_a_row() {
    let table = "set,kind,convention\n2 5 7,nim,normal\n1 3,nim,sink\n";
    assert!(pipe("sweep --file - -q", table).exits(0).contains("another kind or convention"));
    assert!(!pipe("sweep --file - --sink", table).exits(0).contains("another kind"));
}

/// The terms are those of the OEIS.
#[test]
fn longest_periods_as_a_b_file() {
    let terms = run("sweep --size any --max 8 --outcome --format bfile").exits(0);
    assert_eq!(terms, "1 2\n2 4\n3 6\n4 8\n5 10\n6 12\n7 22\n8 25\n");
}

#[test]
fn bad_questions_name_their_cause() {
    for (arguments, cause) in [
        ("--max 9 --check 'period <'", "period <\n"),
        ("--max 9 --check 'perod < 9'", "did you mean `period`"),
        ("--max 9 --check 'c / (a - 1) > 0'", "{1, 2, 3}"),
        ("--max 9 --check 'c^200 > 0'", "{1, 2, 3}"),
        ("--max 9 --size 4 --check ward", "three moves"),
        ("--max 10^12", "--sample"),
        ("--check ward", "--max, --largest, --family, --file or --all-seeds"),
        ("--max 9 --largest 9", "--largest cannot be used with --max"),
        ("--max 9 --for n=1..3", "--for has no meaning without --family"),
        ("--max 9 --top 0 --by a", "--by has no meaning without --top"),
        ("--all-seeds 1,4 --misere", "--misere cannot be used with --all-seeds"),
        ("--saved run --where 'a>1'", "--where cannot be used with --saved"),
        ("--max 9 --slurm 2", "--out is needed"),
        ("--max 9 --out run --slurm 2 --undecided list", "--undecided cannot be used with --slurm"),
        ("--max 9 --shard 4/4", "from 0 to 3"),
        ("--max 9 --seed 01 --check ward", "outcomes only"),
        ("--family 1,size --for size=1..4", "has a meaning already"),
        ("--family m,n --for m=1..10^9 --for n=1..9", "put the longest range last"),
        ("--max 9 --rows missing/rows.csv", "missing/rows.csv"),
    ] {
        run(&format!("sweep {arguments}")).refuses(cause);
    }
}

#[test]
fn a_dry_run_prints_the_script_and_makes_no_folder() {
    let folder = tempfile::tempdir().unwrap();
    let arguments =
        "sweep --max 50 --check 'period > 0' --out 'my run' --slurm 8 --time 5 --dry-run";
    let script = crate::command::run_in(folder.path(), arguments).exits(0);
    for part in ["#SBATCH --array=0-7\n", "#SBATCH --time=5\n", "period > 0"] {
        assert!(script.contains(part), "{part} is not in {script}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
