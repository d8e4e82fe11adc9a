//! The plots of the columns of a table.

use std::fs;

use super::drawing::{Drawing, assert_close, plot, plot_in};
use crate::command::{pipe, run, run_in};

fn of_table(kind: &str, flags: &str, table: &str, status: i32) -> Drawing {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("table.csv"), table).unwrap();
    plot_in(folder.path(), &format!("{kind} table.csv {flags}"), status)
}

#[test]
fn records_are_the_same_from_a_sweep_its_run_and_its_rows() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "sweep --max 64 --out run").exits(0);
    run_in(folder.path(), "sweep --max 64 --rows rows.csv").exits(0);
    for table in ["--max 64", "run", "rows.csv"] {
        let drawing = plot_in(folder.path(), &format!("records {table}"), 0);
        drawing.says(&["largest move", "longest period"]);
        assert!(drawing.data.ends_with("\n64,1843\n"), "{table}");
        assert_eq!(drawing.marks("circle", "0072B2").len(), 62);
    }
    run_in(folder.path(), "plot scatter run --out -").refuses("run has no rows.csv");
}

#[test]
fn a_power_law_shows_its_exponent_and_zeros_are_shown() {
    let drawing =
        of_table("scatter", "--x x --y y --log --fit power", "x,y\n0,0\n1,3\n4,24\n9,81\n", 0);
    drawing.says(&["exponent 1.500", "y 0 5 10"]);
    assert_eq!(drawing.marks("circle", "0072B2").len(), 4);
}

#[test]
fn a_formula_is_drawn_as_a_conjecture() {
    plot("scatter --family n,4n,12n+1,16n+1 --for n=1..8 --outcome --x n --fit formula").says(&[
        "conjecture: 56n³ + 52n² + 9n + 1",
        "{n, 4n, 12n+1, 16n+1} for n = 1..8, outcomes",
    ]);
    of_table("scatter", "--x x --y y --fit formula", "x,y\n1,1\n2,5\n", 3)
        .says(&["No formula fits"]);
}

#[test]
fn many_rows_become_a_density_and_keep_their_data() {
    let drawing = plot("scatter --max 40 --x period --y preperiod");
    drawing.says(&["9880 sets", "points in a bin"]);
    assert!(drawing.svg.len() < 100_000 && !drawing.svg.contains("<circle"));
    assert_eq!(drawing.column(0).len(), 9880);
}

#[test]
fn bars_are_as_high_as_their_counts() {
    let drawing = of_table("histogram", "", "period\n3\n3\n3\n3\n4\n6\n6\n", 0);
    assert_eq!(drawing.data, "from,to,count\n3,3,4\n4,4,1\n5,5,0\n6,6,2\n");
    assert_close(&drawing.bars(), &[1.0, 0.25, 0.5], 0.002);
    assert!(drawing.texts().iter().all(|text| !text.contains('.')), "a tick is not whole");
}

#[test]
fn a_histogram_loses_no_set() {
    let total = |drawing: &Drawing| -> u64 {
        drawing.column(2).iter().map(|count| count.parse::<u64>().unwrap()).sum()
    };
    assert_eq!(total(&plot("histogram --max 64")), 41_664);
    let logarithmic = plot("histogram --max 64 --x preperiod --log");
    logarithmic.says(&["27,655 sets at or below 0 are left out"]);
    assert_eq!(total(&logarithmic), 41_664 - 27_655);
}

#[test]
fn whole_numbers_keep_every_digit_and_names_stay_text() {
    let table = "=1+1,<b>\n1,123456789012345678901234567891\n2,5\n";
    let drawing = of_table("scatter", "--x =1+1 --y '<b>'", table, 0);
    assert_eq!(drawing.data, format!("'{table}"));
    drawing.says(&["&lt;b&gt;", "=1+1"]);
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    pipe("plot scatter - --x x --y y --log --out -", "x,y\n1,0\n").refuses("only values above 0");
    pipe("plot scatter - --x x --y y --out -", "x,y\n1,1e300\n").refuses("line 2");
    run("plot scatter --max 4096 --out -").refuses("draw a --sample");
    run("plot histogram --max 9 --bins 0 --out -").refuses("1 to 2000");
    run("plot records --max 9 --y perod --out -").refuses("did you mean `period`");
}
