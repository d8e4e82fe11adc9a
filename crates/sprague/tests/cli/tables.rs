//! `table`, and what every command makes of tables as they are saved.

use std::fs;

use fastrand::Rng;
use serde_json::{Value, json};
use sprague::commands::prepare;
use sprague::host::NoFiles;
use sprague::request::Arguments;
use sprague::{Format, Report};
use tempfile::tempdir;

use crate::command::{pipe, run, run_in};

fn csv(flags: &str, table: &str) -> String {
    pipe(&format!("table - --format csv {flags}"), table).exits(0)
}

/// The answer of a request that has no files.
fn ask(command: &str, arguments: &Value, format: Format) -> Result<String, String> {
    let arguments = Arguments::from_json(&arguments.to_string()).unwrap();
    let reply = prepare(command, arguments).and_then(|job| job.reply(&NoFiles));
    let mut out = Vec::new();
    reply.map_err(|error| error.to_string())?.write(format, &mut out).unwrap();
    Ok(String::from_utf8(out).unwrap())
}

#[test]
fn any_table_passes_through_unchanged() {
    const NAMES: [&str; 9] =
        ["name", "x", "genus", "code", "p", "least period", "a/b", "λ", "Note"];
    #[rustfmt::skip]
    const CELLS: [&str; 30] = [
        "", "7", "-3", "+4", "007", "0.10", "4.0", "1e6", "0.3E2", "2^20", "1^031", "1/2", "-2/6",
        "1,675", "2,5", "2;5", "2 5 7", "{2, 5}", "NA", "-", "true", "Total", "fair", "#1", "a|b",
        "R&D", "say \"hi\"", "two\nlines", "misère", "123456789012345678901234567890",
    ];
    let quoted = |cell: &&str| match *cell {
        cell if cell.contains([',', '"', '\n', '#']) => {
            format!("\"{}\"", cell.replace('"', "\"\""))
        }
        cell => cell.into(),
    };
    let (mut rng, mut tables) = (Rng::with_seed(23), Vec::new());
    for _ in 0..400 {
        let mut names = NAMES.to_vec();
        rng.shuffle(&mut names);
        names.truncate(rng.usize(2..6));
        let row = |_| names.iter().map(|_| rng.choice(CELLS).unwrap()).collect::<Vec<_>>();
        let rows =
            (0..tables.len() % 6).map(row).filter(|row| row.iter().any(|cell| !cell.is_empty()));
        let line = |row: Vec<&str>| row.iter().map(quoted).collect::<Vec<_>>().join(",") + "\n";
        tables.push([names.clone()].into_iter().chain(rows).map(line).collect::<String>());
    }
    for table in &tables {
        let through = |text: &str, format| ask("table", &json!({"source": {"text": text}}), format);
        assert_eq!(through(table, Format::Csv).as_ref(), Ok(table));
        let json = through(table, Format::Json).unwrap();
        assert_eq!(through(&json, Format::Json), Ok(json));
    }
    // The command streams its rows, by other code.
    for table in &tables[..12] {
        assert_eq!(&csv("", table), table);
    }
}

#[test]
fn spragues_own_rows_read_back() {
    let games = "2,5,7\n{4}\nkayles\noctal:4.0\nallbut:1,2\nsquares\n";
    for (arguments, input) in [
        ("period --file - --limit 9999", games),
        ("sweep --max 6 --limit 20", ""),
        ("sweep --codes 0.1x --limit 99", ""),
        ("values kayles --heaps 0..9", ""),
        ("values 0.77 --genus --heaps 0..9", ""),
        ("losing 2,5,7 --heaps 0..30", ""),
        ("play 2,5,7 --heaps 9,12", ""),
        ("expansion 2,5,7", ""),
        ("prove --family 1,4,n --for n=5..", ""),
        ("fit -", "n,period\n1,-1\n2,-2\n3,-3\n4,-4\n5,-5\n"),
        ("verify -", "set,period\n2 5 7,22\n"),
        ("chance race --steps 1,2 --target 3", ""),
        ("geography -", "source,target\n#a,=b\n=b,c\n".replace("#a", "\"#a\"").as_str()),
        ("putnam 2", ""),
    ] {
        let written = pipe(&format!("{arguments} --format csv"), input);
        assert!(written.out.lines().count() > 1, "{arguments}: {}", written.err);
        assert_eq!(csv("", &written.out), written.out, "{arguments}");
    }
    let periods = |format, list| {
        pipe(&format!("period --file - --limit 9999 --format {format}"), list).exits(3)
    };
    let rows = periods("csv", games);
    for format in ["csv", "json", "latex"] {
        let written = periods(format, games);
        assert_eq!(
            pipe("period --file - --limit 9999 --format csv", &written).exits(3),
            rows,
            "{format}"
        );
        let found = pipe("verify - --format json", &written).json(3);
        assert_eq!(json!([found["checked"], found["failed"], found["skipped"]]), json!([5, 0, 1]));
    }
}

#[test]
fn a_long_table_streams_alike_on_any_number_of_threads() {
    let rows = run("sweep --max 44 --rows -").exits(0);
    assert!(rows.len() > 3 << 17);
    let mut longest: Vec<_> = rows.lines().skip(1).collect();
    longest.sort_by_key(|row| -row.split(',').nth(6).unwrap().parse::<i64>().unwrap());
    for threads in ["--threads 1", "--threads 3"] {
        assert!(csv(threads, &rows) == rows);
        let first = csv(&format!("--sort -period --head 40 {threads}"), &rows);
        assert!(first.lines().skip(1).eq(longest[..40].iter().copied()));
    }
    assert!(csv("--sort -period", &rows).lines().skip(1).eq(longest));
}

#[test]
fn ratios_are_exact_in_columns_conditions_and_orders() {
    let table = "set,period,x\n2 5 7,22,1/3\n2 4 7,3,0.25\n1 3 4,7,2\n";
    assert_eq!(
        csv("--columns 'r=period/c,y=3x' --where 'period/c > 1' --sort -r", table),
        "r,y,r_decimal\n22/7,1,3.142857142857143\n7/4,6,1.75\n"
    );
    assert_eq!(csv("--columns x --sort x", table), "x\n0.25\n1/3\n2\n");
    assert_eq!(csv("--columns x --where 'x = 1/4'", table), "x\n0.25\n");
    pipe("fit - --by period/c", table).refuses("`//`");
}

#[test]
fn a_cell_is_interpreted_only_where_it_is_used() {
    let table = "S;genus;p\n3,10;2^20;1 200\n2,5;0^120;85\n";
    assert_eq!(csv("--sort S", table), "S,genus,p\n\"2,5\",0^120,85\n\"3,10\",2^20,1 200\n");
    assert_eq!(csv("--columns set,p+0 --where 'b > 5'", table), "set,p+0\n3 10,1200\n");
    let rows = pipe("table - --format json", "code,set2\n0.10,0.50\n").exits(0);
    assert!(rows.contains(r#"{"code":"0.10","set2":0.50}"#), "{rows}");
    for cells in ["\"1,675\"\n2,9", "9\n2,\"12,008\"", "\"-1,500\"\n2,\"2,000\""] {
        pipe("table - --sort p", &format!("n,p\n1,{cells}\n")).refuses("without thousands");
    }
    pipe("table - --sort p", "n;p\n1;1.675\n").refuses("without thousands");
    pipe("table - --sort p", "n,p\n1,3\n2,many\n").refuses("line 3: `p` has both numbers and text");
}

#[test]
fn the_answer_says_how_the_file_was_read() {
    let table = "Draft\nn,period,by\n1,2,me\n2,\n3,6,you\n";
    let text = pipe("table - --where 'period > 0' -q", table).exits(0);
    let notes =
        pipe("table - --where 'period > 0' -q --format json", table).json(0)["notes"].clone();
    for (place, note) in
        ["line 1 is taken for a title", "line 4 is short", "1 row with an empty"].iter().enumerate()
    {
        assert!(
            text.contains(note) && notes[place].as_str().unwrap().contains(note),
            "{text}{notes}"
        );
    }
    assert!(pipe("table - -q --format csv", table).err.contains("line 1 is taken for a title"));
    assert_eq!(
        pipe("fit - --format json", table).json(3)["missing"][0],
        "1 row with an empty cell is left out."
    );
}

#[test]
fn unfinished_claims_are_skipped() {
    for (table, counts) in [
        ("a,b,c,period,preperiod,by\n1,2,4,3,0,me\n1,2,8\n1,3,4,6,0\n", [2, 1, 1]),
        ("set,period,preperiod\n{1,2,8}\n{1,3,4},6\n", [1, 1, 1]),
        ("set,preperiod,period\n1 2 8,-1,-1\n1 2 9,-1,3\n1 3 4,0,6.0\n", [1, 1, 2]),
        ("set,period\n\"(np.int32(1), np.int32(3), np.int32(4))\",np.int64(6)\n", [1, 1, 0]),
        ("[{\"game\": 0.07, \"period\": 34}, {\"game\": \"0.77\", \"period\": 6}]", [2, 1, 0]),
    ] {
        let found = pipe("verify - --format json", table).json(1);
        assert_eq!(
            json!([found["checked"], found["failed"], found["skipped"]]),
            json!(counts),
            "{table}"
        );
    }
}

#[test]
fn a_four_among_codes_is_the_code_or_is_refused() {
    let games = |list| pipe("period --file - --format json", list).json(0)[1]["rules"].clone();
    assert_eq!(games("code,by\n0.07,me\n4,you\n"), "octal:4.0");
    assert_eq!(games("0.07\n4.0\n"), "octal:4.0");
    for list in
        ["4\n0.77\n", "game\n.137\n4\n", "| game | by |\n|-|-|\n| 4 | me |\n| 0.07 | you |\n"]
    {
        pipe("period --file -", list).refuses("write `octal:4.0` or `{4}`");
    }
    assert_eq!(pipe("period --file - --format json", "2,5\n4\n").json(0)[1]["set"], json!([4]));
}

#[test]
fn folders_of_codes_and_files_of_json_are_tables() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments);
    run("sweep --codes 0.3x --limit 999 --out codes");
    let rows = fs::read_to_string(folder.path().join("codes/rows.csv")).unwrap();
    assert_eq!(run("table codes --format csv").exits(0), rows);
    assert!(
        run("plot scatter codes --x preperiod --out f.svg --data -").exits(0).contains("7,8\n")
    );
    run("fit codes --by preperiod").refuses("choose one row for each");

    let members: Vec<_> = (1..8).map(|n| json!({"n": n, "period": 3 * n + 2})).collect();
    fs::write(folder.path().join("rows.json"), json!(members).to_string()).unwrap();
    assert_eq!(run("fit rows.json --format json").json(0)["formulas"], json!(["3n+2"]));
}

#[test]
fn requests_take_columns_of_values_and_no_files() {
    let columns = json!({"columns": {"period": [3, 22, null], "set": [[2, 4, 7], [2, 5, 7], [1]]}});
    let asked =
        json!({"source": columns, "columns": ["set", "period/b"], "sort": "-period", "head": 1});
    assert_eq!(ask("table", &asked, Format::Text).unwrap(), "set    period/b\n2 5 7      22/5\n");
    let terms =
        json!({"source": {"columns": {"n": [1, 2, 3, 4, 5], "value": [2.0, 4, 6, 8, "10"]}}});
    assert!(ask("fit", &terms, Format::Text).unwrap().contains("value = 2n"));
    for source in [json!("Cargo.toml"), json!("."), json!({"text": "set\nset:Cargo.toml\n"})] {
        let refusal = ask("table", &json!({"source": source, "columns": "size"}), Format::Csv);
        assert!(refusal.unwrap_err().contains("file"));
    }
}

#[test]
fn a_table_for_a_paper_has_mathematics_row_numbers_and_record_holders() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments).exits(0);
    run("sweep --max 7 --out run");
    let columns =
        r#"'"$S$ at 100%"=longest_period_set,"$\pi(S)$"=longest_period,longest_period//largest'"#;
    let latex =
        run(&format!("table run --columns {columns} --sort -largest --number rank --format latex"));
    let cells = |line: &str| {
        line.split('&').map(|cell| cell.trim_matches([' ', '\\']).to_owned()).collect::<Vec<_>>()
    };
    let mut rows = latex.lines().filter(|line| line.contains('&')).map(cells);
    let floor = r"$\lfloor \text{longest\_period}/\text{largest}\rfloor $";
    assert_eq!(rows.next().unwrap(), ["rank", r"$S$ at 100\%", r"$\pi(S)$", floor]);
    assert_eq!(rows.next().unwrap(), ["1", r"$\{2,5,7\}$", "22", "3"]);
    // A name from a file is only ever text.
    assert!(
        pipe("table - --format latex", "n,$\\input{x}$\n1,2\n").exits(0).contains("textbackslash")
    );
}

#[test]
fn every_latex_table_takes_a_width() {
    // One table that is written at the end, each kind that is written row by row, and a plot's data.
    for (command, input) in [
        ("sweep --max 9", ""),
        ("table -", "preperiod,period,convention,status\n0,22,normal,proved\n"),
        ("period --file -", "2,5,7\n2,4,7\n"),
        ("geography -", "DQc\nDQo\n"),
        (
            "plot scatter - --x preperiod+preperiod+period --out f.svg --data -",
            "preperiod,period\n0,22\n",
        ),
    ] {
        let has_smaller_type = |width: &str| {
            let latex = pipe(&format!("{command} --format latex --width {width}"), input).exits(0);
            latex.contains(r"\small") || latex.contains(r"\footnotesize")
        };
        assert!(has_smaller_type("5cm") && !has_smaller_type("50cm"), "{command}");
    }
    let theorem = "prove --family 1,2k --for k=1.. --format latex";
    assert_eq!(run(&format!("{theorem} --width 8cm")).exits(0), run(theorem).exits(0));
    run("period 2,5,7 --width 8cm").refuses("needs --format latex");
}
