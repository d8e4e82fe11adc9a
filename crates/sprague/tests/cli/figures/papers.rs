//! What a paper needs: series, heat maps, labels, LaTeX, `table`, and fits in several variables.

use std::fs;

use tempfile::tempdir;

use super::drawing::{BLACK, WHITE, plot, plot_in};
use crate::command::{pipe, run, run_in};

#[test]
fn each_series_has_its_colour_its_mark_and_its_fit() {
    let drawn = plot(
        "scatter --family b,c --for b=1..2 --for 'c=10..80 step 4' --x c --series b --fit formula",
    );
    drawn.says(&["{b, c} for b = 1..2", "b = 1 conjecture: c + 1", "b = 2 conjecture: 4"]);
    // One more of each is in the legend.
    assert_eq!(
        [drawn.marks("circle", "0072B2").len(), drawn.marks("polygon", "D55E00").len()],
        [19, 19]
    );
    assert!(drawn.data.starts_with("c,period,b\n10,11,1\n"));
    run("plot scatter --max 30 --series c --out -").refuses("more than 20 series");
}

#[test]
fn the_power_law_of_records_is_that_of_the_later_half() {
    let folder = tempdir().unwrap();
    let rows: String = (1..=40u64)
        .map(|n| format!("{n} {}\n", if n < 20 { 7 } else { n * n }))
        .collect::<Vec<_>>()
        .concat();
    fs::write(folder.path().join("b.txt"), rows).unwrap();
    plot_in(folder.path(), "records b.txt --x n --y value --fit power", 0)
        .says(&["exponent 2.000", "from 20 on"]);
}

#[test]
fn a_heat_map_has_a_cell_for_each_row_and_refuses_two_in_one() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("t.csv"), "x,y,who\n10,1,left\n30,1,right\n40,2,left\n").unwrap();
    let cells = plot_in(folder.path(), "heatmap t.csv --x x --y y --colour who", 0).cells(0, 4);
    let (left, right) = ([86, 180, 233], [213, 94, 0]);
    assert_eq!(cells, [[WHITE, WHITE, WHITE, left], [left, WHITE, right, WHITE]]);
    run("plot heatmap --max 9 --out -").refuses("several values at a = 1, b = 2");
}

#[test]
fn a_sequence_is_drawn_from_a_file_with_its_gaps() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("t.csv"), "heap,mine\n1,0\n2,1\n4,0\n5,1\n").unwrap();
    for source in ["--file t.csv", "--file t.csv --column 'mine^2'"] {
        let cells = plot_in(folder.path(), &format!("sequence {source} --wrap 3"), 0).cells(0, 3);
        let one = [86, 180, 233];
        assert_eq!(cells, [[WHITE, BLACK, one]; 2]);
    }
}

#[test]
fn latex_sets_typed_mathematics_and_never_the_text_of_a_file() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("t.csv"), "n,v,name\n1,2,$\\input{x}$\n9,3,50%\n").unwrap();
    let flags = r"--x n --y v --series name --title '$\lambda_1$ & co' --x-range ..5 --width 345pt --no-notes";
    let drawn = run_in(folder.path(), &format!("plot scatter t.csv {flags} --quiet --out f.tex"));
    assert_eq!(drawn.err, "note: 1 point lies beyond the axes.\n");
    let latex = fs::read_to_string(folder.path().join("f.tex")).unwrap();
    for part in [r"\(\lambda_1\) \& co", r"\$\textbackslash{}input", r"50\%", r"{picture}(343.70,"]
    {
        assert!(latex.contains(part), "{part} is not in {latex}");
    }
    assert!(!latex.contains("beyond") && !latex.contains(r"\input"));
    let drawing = fs::read(folder.path().join("f-drawing.pdf")).unwrap();
    assert!(drawing.starts_with(b"%PDF") && !String::from_utf8_lossy(&drawing).contains("DejaVu"));
    run("plot putnam 2 --out 'a%b.tex'").refuses("file name");
    run("plot putnam 2 --x-label x --out -").refuses("no axes");
    run("plot records --max 9 --log --x-range 0..5 --out -").refuses("above 0");
}

#[test]
fn the_putnam_figure_shows_the_pairing_of_the_proof() {
    let drawn = plot("putnam 4");
    drawn.says(&["start", "0000", "s answer"]);
    let rows = drawn.data.lines().filter_map(|row| row.strip_suffix(",true")?.split_once(','));
    let swaps = |(from, to): &(&str, &str)| {
        from.trim_start_matches('0').starts_with('1') && from.replacen('1', "2", 1) == *to
    };
    assert_eq!([rows.clone().count(), rows.filter(swaps).count()], [40, 40]);
    plot("putnam 4 --view centrality").says(&["1111"]);
}

#[test]
fn a_table_is_reshaped_and_keeps_its_cells() {
    let source = "set,label,chance,period\n2 5 7,007,1/3,22\n0.070,none,0.25,\n1 4 10,=x,1/2,11\n";
    let table = |flags: &str| pipe(&format!("table - {flags}"), source);
    assert_eq!(
        table("--columns 'label,chance,p=period,p > 11' --sort -p --format csv").exits(0),
        "label,chance,p,p > 11\n007,1/3,22,true\n'=x,1/2,11,false\nnone,0.25,,\n"
    );
    let json = table("--sort chance --head 2 --format json").json(0);
    assert_eq!((&json["rows"][0]["chance"], &json["rows"][1]["set"][2]), (&0.25.into(), &7.into()));
    let latex = table("--columns set,λ=period --where 'λ = 11' --format latex").exits(0);
    assert!(latex.contains(r"$\{1,4,10\}$") && latex.contains(r"\ensuremath{\lambda}"));
    assert_eq!(table("--where 'period = 0' --columns label --format csv").exits(0), "label\n");
    table("--columns perod").refuses("The columns are");
    table("--columns period,period").refuses("two columns");
    pipe("table - --sort v", "n,v\n1,2\n2,many\n").refuses("both numbers and text");
}

#[test]
fn a_bfile_has_no_gaps() {
    pipe("table - --format bfile", "n,v\n1,5\n3,6\n").refuses("3 follows 1");
    assert_eq!(pipe("table - --format bfile", "n,v\n1,5\n2,6\n").exits(0), "1 5\n2 6\n");
    let sweep = run("sweep --max 7 --where 'c != 5' --format bfile").exits(0);
    assert_eq!(sweep, "3 4\n4 7\n# after a gap: 6 11\n# after a gap: 7 22\n");
}

#[test]
fn a_long_latex_table_is_read_back_whole() {
    let sets = run("sweep --max 9 --rows -").exits(0);
    let latex = pipe("table - --columns set,preperiod,period --format latex", &sets).exits(0);
    assert_eq!(latex.matches(r"\toprule").count(), 3);
    assert_eq!(pipe("verify - --format json", &latex).json(0)["checked"], 84);
}

/// The law of the outcomes of {1, b, c} for even b, with c = k(b+1) + r and h = (b - r - 2)/2.
#[test]
fn a_fit_in_several_variables_finds_each_case_of_the_law() {
    let rows =
        run("sweep --family 1,b,c --for 'b=2..30 step 2' --for c=b+1..250 --outcome --rows -")
            .exits(0);
    let (r, k, h) = ("(c mod (b+1))", "(c//(b+1))", "((b - c mod (b+1) - 2)/2)");
    let late = format!("{r} mod 2 = 0 and {r} < b-2 and c > b+1");
    let cases = [
        (format!("{r} = 1 or {r} = b"), "b,c".into(), "b+1", "0"),
        (format!("{r} mod 2 = 1 and {r} > 1"), "b,c".into(), "b+c", "0"),
        (format!("{r} = b-2"), "b,c".into(), "c+1", "0"),
        ("c = b+1".into(), "b,c".into(), "2b", "0"),
        (format!("{late} and {k} > {h}"), format!("b,c,h={h}"), "c+1", "bh+ch-b+2h-1"),
        (format!("{late} and {k} < {h}"), format!("b,c,k={k}"), "b+c", "bk+ck-b+2k-1"),
        (format!("{late} and {k} = {h}"), format!("b,h={h},c"), "b-1", ""),
    ];
    for (case, by, period, preperiod) in cases {
        for (column, formula) in [("period", period), ("preperiod", preperiod)] {
            let fit = format!("fit - --column {column} --by '{by}' --where '{case}' --format json");
            let found = pipe(&fit, &rows).json(0);
            assert!(formula.is_empty() || found["formulas"][0] == formula, "{case}: {found}");
        }
    }
    assert_eq!(pipe("fit - --by b,c --format json", &rows).json(3)["status"], "none");
}

#[test]
fn a_fit_in_latex_has_its_exceptions_as_cases() {
    let latex = pipe("fit - --format latex", "1 9\n2 4\n3 9\n4 16\n5 25\n6 36\n7 49\n").exits(0);
    assert!(
        latex.contains("  9 & \\text{if } n = 1 \\\\\n  n^{2} & \\text{for all other } n\n"),
        "{latex}"
    );
}
