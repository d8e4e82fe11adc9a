//! Files that read in more than one way, and outputs that would destroy an input.

use std::fs;

use serde_json::json;
use tempfile::tempdir;

use crate::command::{pipe, run, run_in};

fn verified(table: &str, status: i32) -> serde_json::Value {
    let found = pipe("verify - --format json", table).json(status);
    json!([found["checked"], found["failed"], found["skipped"]])
}

fn listed(list: &str) -> Vec<String> {
    let rows = pipe("period --file - --format csv", list).exits(0);
    rows.lines().skip(1).map(|row| row.split(',').next().unwrap().into()).collect()
}

#[test]
fn every_row_of_a_paper_is_checked() {
    let two_rows = "set & q & p \\\\\n$\\{2,5,7\\}$ & 0 & 22 \\\\ $\\{2,4,7\\}$ & 8 & 4 \\\\\n";
    assert_eq!(verified(two_rows, 1), json!([2, 1, 0]));
    for table in [
        "| set | period |\n|---|---|\n| {2,3} | **5** |\n",
        "| Game | Least period $p$ |\n|---|---|\n| {2,3} | 5 |\n",
        "game | period | found by\n--- | --- | ---\n{2,3} | 5 |\n",
        "set & q & p \\\\\n$\\{2,5,7\\}$ & 0 & 22 \\\\\n% $\\{2,4,7\\}$ & 8 & 4 \\\\\n",
        "# s1 s2 period\n2 3 5\n",
        "      set  period\n0  (2, 3)       5\n",
        "$$\n\\begin{aligned} g &= 0 \\end{aligned}\n$$\n1. Run it, then check.\n\n\
         | $S$ | period |\n|--|--|\n| {2,3} | 5[^1] |\n\nHere |S| = 2.\n3 hours, on a laptop.\n",
        "The game\n$\\{2,3\\}$ is odd.\n\\begin{tabular}{lll}\nSubtraction set $S$ & $|S|$ & \
         $\\operatorname{per}(S)$\\\\\n\\{2,3\\} & 2 & $\\phantom{0}5^\\dagger$\\\\\n\\end{tabular}\n\
         \\begin{align}\nx &= 1\n\\end{align}\n",
    ] {
        assert_eq!(verified(table, 0), json!([1, 0, 0]), "{table}");
    }
    for (table, cause) in [
        ("set,nim_preperiod,period\n2 3,9,5\n", "would go unchecked"),
        ("set,period,set.1,period.1\n2 3,5,2 4 7,4\n", "two columns are called"),
        ("set & period\\\\\n\\{2,3\\} & 5\\\\\n\\row{2,4,7}{4}\n", "line 3"),
        ("$|S|$ & Extremal set & period\\\\\n3 & $\\{2,5,7\\}$ & 6\\\\\n", "no header"),
    ] {
        pipe("verify -", table).refuses(cause);
    }
}

#[test]
fn octal_and_all_but_rows_are_checked() {
    assert_eq!(verified("game,preperiod,period\n.07,53,34\n.15,1,11\n", 1), json!([2, 1, 0]));
    // Nobody knows a period of 0.007, but this one breaks.
    assert_eq!(
        verified("game,q,p\n0.007,3,5\n0.354,10061916,1180\ngrundy,0,1\n", 1),
        json!([1, 1, 2])
    );
    assert_eq!(verified("game,period,saltus\n\"allbut:2,3\",4,2\nnim,1,2\n", 1), json!([2, 1, 0]));
    let games = "kayles\n0.137\n4.3\n0.33\n0.3033\nnim\nallbut:1\nallbut:2,4,7\nallbut:1,2,9,12\n";
    for flags in ["", "--outcome"] {
        let rows = pipe(&format!("period --file - --format csv {flags}"), games).exits(0);
        assert_eq!(verified(&rows, 0), json!([9, 0, 0]), "{rows}");
    }
    let rows =
        pipe("period --file - --format csv --misere", "0.3033\nnim\nallbut:1,2,5\n").exits(0);
    assert_eq!(verified(&rows, 0), json!([3, 0, 0]), "{rows}");
}

#[test]
fn a_list_gives_the_sets_that_it_shows() {
    for list in [
        "s0,s1,s2\n2,5,7\n",
        "1. 2,5,7\n",
        "1) 2 5 7\n",
        "- {2, 5, 7}\n",
        "2. 5. 7.\n",
        "# s1 s2 s3 period\n2 5 7 22\n",
        "# three move sets\n2 5 7\n",
        "a,b,d,set\n1,2,4,2 5 7\n",
        "size,a,b,c\n3,2,5,7\n",
        "s0,s1,s2,s3,kind,convention,preperiod,period,status,s5\n1,2,5,7,nim,normal,0,22,proved,9\n",
        "\\begin{itemize}\n\\item $\\{2,5,7\\}$ % first\n\\end{itemize}\n",
    ] {
        assert_eq!(listed(list), ["2 5 7"], "{list}");
    }
    assert_eq!(listed("game | x\n--|--\n.31 | a\n4.0 | b\n"), ["0.31", "octal:4.0"]);
    assert_eq!(listed("set\n3.0\n4.0\n"), ["3", "4"]);
}

#[test]
fn a_list_with_two_readings_is_refused() {
    for (list, cause) in [
        ("s1,s2,s4\n2,5,7\n", "without a gap"),
        ("a,b,d\n2,5,7\n", "`d` may or may not be a move"),
        ("a,b,a+b\n2,5,7\n", "`a+b` may or may not be a move"),
        ("largest,top_period,a,b\n9,28,2,3\n", "`largest` contradicts"),
        ("game,a,b\n2 3 5,2,3\n", "the columns of moves say {2, 3}"),
        ("set,s1,s2\n1,2,3\n", "the columns of moves say {2, 3}"),
        ("s1,s2,s3\n2,5,#N/A\n", "the move `#N/A`"),
        ("# x y z period\n2 5 7 22\n", "names no column of moves"),
        ("2,5,7\t22\n", "mixes separators"),
        ("{1, 8, 1,200}\n", "thousands"),
        ("Game,S\n1,2 5 7\n", "may both hold the game"),
        ("a,b,2b\n2,5,10\n", "`2b` may or may not be a move"),
        ("{1,2,3} - {2}\n", "do not enclose one set"),
        ("{2,5,7} (22)\n", "do not enclose one set"),
        ("set\n4.0\n", "may be an octal code"),
    ] {
        pipe("period --file -", list).refuses(cause);
        pipe("sweep --file -", list).refuses(cause);
    }
    pipe("fit - --by b --column size", "largest,a,b\n9,2,3\n").refuses("`largest` contradicts");
}

#[test]
fn a_stray_argument_is_no_move() {
    for arguments in ["play 1,2 --heaps 4 1,3,4 --heaps 8", "values 2 5 --heaps 3 7"] {
        run(arguments).refuses("cannot be used multiple times");
    }
    run("period 1,2 1,3,4").refuses("mixes separators");
}

#[test]
fn terms_are_read_in_any_form() {
    for terms in
        ["0\n1\n0\n1\n2\n", "%I A014586\n%S A014586 0,1,0,\n%T A014586 1,2\n%O A014586 0,5\n"]
    {
        assert_eq!(pipe("oeis A014586 --compare - --format json", terms).json(0)["agreeing"], 5);
    }
    let values: Vec<_> = (0..30).map(|n| format!("{n} {}\n", n % 3)).collect();
    assert_eq!(
        pipe("fit - --format json", &values.concat()).json(0)["formulas"],
        json!(["0", "1", "2"])
    );
}

#[test]
fn a_users_name_hides_a_column_of_the_summary() {
    let folder = tempdir().unwrap();
    let family = "--family sets --for sets=2..9";
    run_in(folder.path(), &format!("sweep {family} --out run --rows")).exits(0);
    let fit = run_in(folder.path(), "fit run --by sets --format json").json(0);
    assert_eq!(fit["formulas"], json!(["2n"]));
    let plot = format!("plot scatter {family} --x sets --y period --out f.svg --data -");
    assert!(run_in(folder.path(), &plot).exits(0).ends_with("\n9,18\n"));
}

#[test]
fn no_output_replaces_an_input_or_a_file_of_a_run() {
    let folder = tempdir().unwrap();
    let (path, run) =
        (|name| folder.path().join(name), |arguments: &str| run_in(folder.path(), arguments));
    fs::write(path("moves"), "2\n5\n").unwrap();
    fs::write(path("list"), "set:moves\n").unwrap();
    run("sweep --max 5 --rows --out run").exits(0);
    let before =
        ["moves", "list", "run/journal", "run/rows.csv"].map(|name| fs::read(path(name)).unwrap());
    for (arguments, cause) in [
        ("sweep --file list --rows ./list", "is the input"),
        ("sweep --file list --rows moves", "is the input"),
        ("sweep --file list --out new --rows list", "is the input"),
        ("sweep --file list --out new --slurm 2 --dry-run --rows list", "is the input"),
        ("plot histogram --file list --out f.svg --data list", "is the input"),
        ("plot sequence set:moves --out f.svg --data moves", "is the input"),
        ("sweep --max 5 --out run --rows run/journal", "own file"),
        ("sweep --max 5 --out new --rows new/../new/manifest.json", "own file"),
        ("sweep --max 5 --out new --rows new/shards/0/x", "own file"),
        ("sweep --max 6 --rows run/rows.csv", "own file"),
        ("merge run --out new --rows run/journal", "own file"),
        ("putnam 2 --export run/rows.csv", "own file"),
    ] {
        run(arguments).refuses(cause);
    }
    assert_eq!(
        before,
        ["moves", "list", "run/journal", "run/rows.csv"].map(|name| fs::read(path(name)).unwrap())
    );
    assert!(!path("new").exists());
}

#[test]
fn a_cell_names_only_a_regular_file_and_never_shows_it() {
    let folder = tempdir().unwrap();
    let period = |cell: &str| {
        fs::write(folder.path().join("list"), format!("set\n{cell}\n")).unwrap();
        run_in(folder.path(), "period --file list")
    };
    fs::write(folder.path().join("moves"), "The password\n2\n5\n7\n").unwrap();
    let read = period("set:moves");
    assert!(read.err.contains("read the moves in moves") && !read.err.contains("password"));
    assert!(read.exits(0).contains("22"));
    fs::write(folder.path().join("secret"), "1\nswordfish\n").unwrap();
    let refused = period("file:secret");
    assert!(!refused.err.contains("swordfish"));
    refused.refuses("secret is no list of moves");
    for cell in ["set:-", "set:."] {
        period(cell).refuses("only a regular file");
    }
    #[cfg(unix)]
    period("set:/dev/stdin").refuses("only a regular file");
}
