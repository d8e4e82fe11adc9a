//! `fit`, on the families of the literature and on tables as people save them.

use serde_json::{Value, json};

use crate::command::{pipe, run_in};

/// The sweep's flags, the variable, and for a column its threshold and its formula by residue.
type Family = (&'static str, &'static str, &'static [(&'static str, i64, &'static str)]);

const FAMILIES: [Family; 9] = [
    // Althöfer and Bültermann.
    ("n,4n,12n+1,16n+1 --for n=1..9 --outcome", "n", &[("period", 1, "56n^3+52n^2+9n+1")]),
    // Flammenkamp's two.
    ("2n,5n,6n+1,8n+1 --for n=1..12 --outcome", "n", &[("period", 1, "14n^3+11n+1")]),
    (
        "5n-2,5n+3,10n+2 --for n=1..12 --outcome",
        "n",
        &[("preperiod", 2, "45n^2-1"), ("period", 1, "5")],
    ),
    (
        "2,5,c --for c=8..60",
        "c",
        &[("period", 8, "c+2 c+2 7 c+5 c+2 7 c+5"), ("preperiod", 8, "c+8 0 0 0 c+3 0 0")],
    ),
    ("a,2a+1,3a --for 'a=5..25 step 2'", "a", &[("period", 5, "2"), ("preperiod", 5, "2a^2-a-1")]),
    // {1, b, c} for an odd b, for an even b, and for c = b + 1.
    ("1,3,c --for c=4..20", "c", &[("period", 4, "c+3 2"), ("preperiod", 4, "0")]),
    (
        "1,8,c --for c=10..90 --outcome",
        "c",
        &[
            ("period", 28, "c+1 9 c+1 c+8 c+1 c+8 c+1 c+8 9"),
            ("preperiod", 19, "3c+21 0 2c+11 0 c+1 0 0 0 0"),
        ],
    ),
    ("1,b,b+1 --for 'b=2..20 step 2'", "b", &[("period", 2, "2b")]),
    // Ward's formula for c = a + b, with a = 2.
    ("2,b,b+2 --for b=3..40", "b", &[("period", 3, "2b 4b+2 2b+2 2b+1")]),
];

#[test]
fn published_families_are_recovered_from_rows_and_from_runs() {
    for (family, by, columns) in FAMILIES {
        let folder = tempfile::tempdir().unwrap();
        let run = |arguments: String| run_in(folder.path(), &arguments);
        run(format!("sweep --family {family} --rows rows.csv")).exits(0);
        run(format!("sweep --family {family} --out run --rows run/rows.csv")).exits(0);
        for (column, from, formulas) in columns {
            let formulas: Vec<_> = formulas.split(' ').collect();
            for table in ["rows.csv", "run"] {
                let fit =
                    run(format!("fit {table} --column {column} --by {by} --format json")).json(0);
                assert_eq!(
                    json!([fit["status"], fit["modulus"], fit["from"], fit["formulas"]]),
                    json!(["conjecture", formulas.len(), from, formulas]),
                    "the {column} of {family} from {table}"
                );
            }
        }
    }
}

#[test]
fn a_family_is_picked_out_of_a_whole_sweep() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "sweep --max 45 --where 'b < 7' --rows rows.csv").exits(0);
    let fit = "fit rows.csv --by c --format csv";
    run_in(folder.path(), fit).refuses("choose one row for each with --where");
    let table =
        run_in(folder.path(), &format!("{fit} --where 'a = 2 and b = 5 and c > 7'")).exits(0);
    assert!(table.starts_with("modulus,residue,from,conjecture\n7,0,8,c+2\n7,1,8,c+2\n7,2,8,7\n"));
}

#[test]
fn the_text_calls_it_a_conjecture_and_lists_gaps_and_exceptions() {
    let table = "n,period\n1,9\n2,3\n3,6\n4,10\n5,\n6,21\n7,28\n8,36\n";
    assert_eq!(
        pipe("fit -", table).exits(0),
        "Fit of period by n: 7 terms, n = 1..8 with gaps\n\
         1 row with an empty cell is left out.\n\
         Conjecture, for n >= 2:\n  period = (n^2+n)/2\n\
         Determined by 3 terms and confirmed by 3 more. This is not a proof.\n\
         1 exception below n = 2:\n  n = 1: 9, where the formula gives 1\n\
         For moves A n + B, `sprague prove` looks for a proof.\n"
    );
    assert!(pipe("fit - --format latex", table).exits(0).contains("  (n^{2}+n)/2 & "));
    assert_eq!(pipe("fit - --confirm 4 --format json", table).json(3)["modulus"], Value::Null);
}

#[test]
fn nothing_fits_powers_of_two() {
    let terms: Vec<_> = (0..60).map(|n| format!("{n} {}", 1u64 << n)).collect();
    assert!(pipe("fit - --column value", &terms.join("\n")).exits(3).contains("Nothing fits"));
}

#[test]
fn saved_tables_give_the_clean_answer() {
    let layouts = [
        ("n,period", "{n},{p}"),
        ("\u{feff}Periods of my family\r\n\r\n N ;Period \r", "{n};{p},0\r\n;\r"),
        ("2024 results\nn\tperiod", "{n}\t{p}.0"),
        ("sep=;\nn;period", "{n};{p}"),
        (",n,period", "0,{n},{p}"),
        ("\"n\" \"period\"", "\"{i}\" {n} {p}"),
        ("# n period", "{n}.0e+00 {p}.0e+00"),
        ("| n | period |\n|--:|--:|", "| {n} | {p} |"),
        ("\\begin{tabular}{rr}\n$n$ & period \\\\", "\\hline ${n}$ & ${p}$ \\\\"),
        ("set,period,n", "\"[1, {n}0]\",{p},{n}"),
    ];
    for (header, row) in layouts {
        let row = |n: u32| {
            let row = row.replace("{n}", &n.to_string()).replace("{i}", &(n - 1).to_string());
            row.replace("{p}", &(n * n + 1).to_string())
        };
        let table = format!("{header}\n{}", (2..10).map(row).collect::<Vec<_>>().join("\n"));
        let fit = pipe("fit - --format json", &table).json(0);
        assert_eq!(json!([fit["terms"], fit["formulas"]]), json!([8, ["n^2+1"]]), "{table}");
    }
}

#[test]
fn doubtful_tables_are_refused_at_their_line() {
    for (table, cause) in [
        ("n,period\n1,2\n2,x\n", "line 3: in the column `period`, `x` is not a number"),
        ("n,period\n1,2.5\n", "line 2: `2.5` is not written as a whole number"),
        ("n;period\n1;1,234\n", "line 2: in the column `period`, `1,234` may be a decimal"),
        ("n,period\n1,1.23457E+11\n", "has been rounded"),
        ("n,period\n1,2\nTotal,2\n", "line 3: this row is a total or a mean"),
        ("n,length\n1,2\n", "The columns are `n`, `length`."),
        ("n,period\n", "the table has no rows"),
        ("", "it is empty"),
    ] {
        pipe("fit -", table).refuses(cause);
    }
    pipe("fit - --degree 65", "").refuses("the degree is at most 64");
    pipe("fit - --modulus 0", "").refuses("a modulus goes from 1 to 1000");
}
