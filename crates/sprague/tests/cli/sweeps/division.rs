//! `/` is exact and `//` rounds down, also in folders from when `/` did.

use std::fs;
use std::path::Path;

use serde_json::json;

use super::folders::copy_folder;
use crate::command::{pipe, run, run_in};

#[test]
fn checks_filters_and_ranks_take_ratios() {
    let found = run("sweep --max 9 --check 'period/c <= 3' --check 'period//c <= 3' --format json");
    let checks = &found.json(1)["checks"];
    assert_eq!(checks[0]["counterexample"]["set"], json!([2, 5, 7]));
    assert_eq!([&checks[0]["failed"], &checks[1]["failed"]], [1, 0]);
    assert_eq!(run("sweep --max 9 --where 'a/c = 1/3' --format json").json(0)["sets"], 9);
    let top = run("sweep --max 10 --top 2 --by period/c --format json").json(0)["top"].clone();
    assert_eq!([&top[0]["value"], &top[1]["value"]], ["9/2", "22/7"]);
    let whole = run("sweep --max 9 --top 1 --by '2^70*period/2' --format json").exits(0);
    assert!(whole.contains(r#""value":12986507827891524337664"#), "{whole}");
}

#[test]
fn tables_figures_and_fits_take_ratios() {
    let rows = "c,period\n10,35\n7,22\n5,15\n";
    let table = pipe("table - --columns 'c,r=period/c,14r' --where 'r >= 3' --sort r", rows);
    let cells = table.exits(0).split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(cells, "c r 14r 5 3 42 7 22/7 44 10 7/2 49");
    assert!(
        run("plot scatter --max 4 --x a/c --y b/c --out f.svg --data -")
            .exits(0)
            .contains("0.25,0.75")
    );
    let steps: String = (0..70).flat_map(|c| [format!("{c},{}\n", 3 * (c / 7))]).collect();
    let fit =
        |by: &str| pipe(&format!("fit - --by {by} --format latex"), &format!("c,period\n{steps}"));
    assert!(fit("k=c//7").exits(0).contains(r"\lfloor c/7\rfloor"));
    fit("k=c/7").refuses("`//`");
}

#[test]
fn a_fraction_is_refused_where_a_whole_number_is_needed() {
    for command in [
        "sweep --max 9 --column r=period/c --rows rows.csv",
        "sweep --max 9 --column r=period/c --check 'r < 9'",
        "sweep --max 9 --histogram period/c",
        "sweep --family 1,n/2,n --for n=4..9",
        "sweep --family 1,m,n --for n=5..9 --for m=2..n/2",
        "values moves:3k/2",
        "values 'take:s divides n/2'",
        "values 'split:(x+y)/2 mod 2 = 0'",
    ] {
        run(command).refuses("`//`");
    }
    let values = |rules: &str| run(&format!("values {rules} --format bfile")).exits(0);
    assert_eq!(values("'moves:k(k+1)/2'"), values("triangular"));
    assert_eq!(values("'take:s = n/2'"), values("'take:2s = n'"));
    assert_ne!(values("'take:s = n/2'"), values("'take:s = n//2'"));
}

/// The last release wrote `tests/format-1-division` with this command, with `/` for each `//`, and
/// with `--shard 0/2 --limit 60`.
const RELEASED: &str = "sweep --family 1,n//2,n --for n=4..61//2 --check 'period//n < 1' \
                        --histogram period//10 --column r=n//4 --top 2 --by period//3 --rows";

#[test]
fn a_released_folder_still_rounds_down() {
    let root = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run_in(root.path(), arguments);
    for name in ["typed", "saved", "damaged"] {
        copy_folder(Path::new("tests/format-1-division"), &root.path().join(name));
    }
    run("verify typed").exits(0);
    run(&format!("{} --shard 0/2 --out typed", RELEASED.replace("//n", "/n"))).refuses("as `//`");

    fs::write(root.path().join("damaged/manifest.json"), "{").unwrap();
    let exact = RELEASED.replace("//", "/").replace("61/2", "30");
    run(&format!("{exact} --shard 0/2 --out damaged")).refuses("no work on this question");
    let afresh = run(&format!("{RELEASED} --shard 0/2 --out new --format json")).json(1);
    for resume in [
        "sweep --saved saved".into(),
        format!("{RELEASED} --shard 0/2 --out typed"),
        format!("{RELEASED} --shard 0/2 --out damaged"),
    ] {
        assert_eq!(run(&format!("{resume} --format json")).json(1), afresh, "{resume}");
    }
    run("verify saved").exits(0);

    run(&format!("{RELEASED} --shard 1/2 --out other")).exits(0);
    let whole = run(RELEASED.trim_end_matches("--rows")).exits(1);
    assert_eq!(run("merge saved other --out merged").exits(1), whole);
    assert_eq!(run("merge other saved --out merged").exits(1), whole);
}

#[test]
fn a_released_summary_is_read_with_floors() {
    let json = fs::read("tests/format-1-division/summary.json").unwrap();
    let summary = sprague::grundy::sweep::Summary::from_json(&json).unwrap();
    assert_eq!(
        [&summary.checks[0].name, &summary.histograms[2].of],
        ["period//n < 1", "period//10"]
    );
}

/// The last release wrote `tests/format-1-list` for these games, with `/` for `//`.
#[test]
fn a_released_list_still_rounds_down() {
    let root = tempfile::tempdir().unwrap();
    copy_folder(Path::new("tests/format-1-list"), &root.path().join("old"));
    let period = |rule: &str| {
        fs::write(root.path().join("games"), format!("2,5,7\nsubdiv:1/2\n{rule}\n")).unwrap();
        run_in(root.path(), "period --file games --limit 5 --out old --format csv")
    };
    period("take:s = n/2").refuses("as `//`");
    // Five heaps prove nothing, so this answer comes from the folder.
    assert!(period("take:s = n//2").exits(3).contains(",0,22,proved"));
}
