//! Tables in every dialect.

use fastrand::Rng;
use sprague_text::{ReadError, Records, Source, split_fields};

fn read(text: &str) -> Result<Vec<[String; 2]>, ReadError> {
    let has_columns =
        |keys: &[String]| ["set", "period"].iter().all(|k| keys.iter().any(|key| key == k));
    let mut records = Records::with_header(Source::from_bytes("f", text), has_columns)?
        .map_err(|source| source.error("no header"))?;
    let columns = [records.column("set")?.unwrap(), records.column("period")?.unwrap()];
    std::iter::from_fn(|| records.next_record().transpose())
        .map(|record| record.map(|record| columns.map(|i| record.fields[i].clone())))
        .collect()
}

#[test]
fn tables_from_many_programs_read_alike() {
    for text in [
        "set,period\n\"{2,5,7}\",22\n",
        "set,period\n{2,5,7},22\nset,period\n",
        "The period of each set\n\n Set ;PERIOD;\n;;\n{2,5,7};22;\n",
        ",set,period\n0, \"{2,5,7}\",22\n",
        "\"set\" \"period\"\n\"1\" \"{2,5,7}\" 22\n",
        "# made today\nset\tnote\tperiod\n{2,5,7}\t\"two\nlines\"\t22\n",
        "3-move sets,\nset,period\n{2,5,7},22\n",
        "set    period\n{2,5,7}    22\n",
        "\\hline set & period \\\\\n\\hline {2,5,7} & 22 \\\\\n",
        "| set | period |\n|---|--:|\n| {2,5,7} | 22 |\n",
        "\\begin{tabular}{lr}\n$set$ & period \\\\ \\hline\n{2,5,7} & 22 \\\\\n\\end{tabular}\n",
    ] {
        assert_eq!(read(text).unwrap(), [["{2,5,7}", "22"]], "{text}");
    }
}

#[test]
fn an_index_column_is_no_part_of_a_lone_column() {
    for text in [",set\n1,2 5 7\n", "\"\";\"set\"\n1;2 5 7\n"] {
        let has_set = |keys: &[String]| keys.contains(&"set".into());
        let found = Records::with_header(Source::from_bytes("f", text), has_set).unwrap();
        let row = found.ok().unwrap().next_record().unwrap().unwrap();
        assert_eq!(row.fields, ["1", "2 5 7"]);
    }
}

#[test]
fn doubtful_tables_are_refused() {
    let error = |text| read(text).unwrap_err().to_string();
    assert_eq!(
        error("set,period\n1,5,7\n"),
        "f, line 2: the row has 3 fields, but the header has 2"
    );
    assert_eq!(error("set,period\n\"2,5,7\n"), "f, line 2: a quotation mark is not closed");
    assert_eq!(error("set,period,Period\n"), "f: two columns are called `period`");
    assert_eq!(error("1,2\nset,period\n"), "f: no header");
}

#[test]
fn markup_is_no_part_of_a_cell() {
    for text in [
        "| set | period |\n|---|---|\n| `{2,5,7}` | **22** |\n",
        "# Results\n\nThe period of each set:\n\nset | period | by\n-|-|-\n{2,5,7} | *$22$* |\n\nMore soon.\n",
        "<!-- set | period -->\n| # | set | period |\n|-|-|-|\n<!--\n| 1 | {2} | 4 |\n-->\n| #2 | {2,5,7} | 22 |\n",
        "set & period \\\\ {2,5,7} & $\\mathbf{22}$ \\\\[2pt]\n% {2,4,7} & 4 \\\\\n",
        "\\begin{table}[h]\\centering\n\\begin{tabular}{@{}lp{2cm}@{}}\\toprule\n\\textbf{Set} &\n \
         \\multicolumn{1}{c}{Period}\\\\\\cmidrule(lr){1-2}\n{2,5,7} % 50\\% sure\n & {\\bf 22}\n\\\\\n\
         \\end{tabular}\n\\caption{The period of 1 set}\\label{t}\n\\end{table}\n",
    ] {
        assert_eq!(read(text).unwrap(), [["{2,5,7}", "22"]], "{text}");
    }
}

#[test]
fn the_rules_of_markup_reach_no_other_format() {
    let rows = read("set,period\n**a**,50% & \\\\ b\n% c,\\textbf{d}\n\\hline,|\n").unwrap();
    assert_eq!(rows, [["**a**", "50% & \\\\ b"], ["% c", "\\textbf{d}"], ["\\hline", "|"]]);
}

#[test]
fn a_row_is_used_or_counted_or_refused() {
    let source = Source::from_bytes("f", "My runs\nset,period\n2,4\n#3,6\n# 4,8\n");
    let log = source.log();
    let mut records = Records::with_any_header(source).unwrap().ok().unwrap();
    assert_eq!(std::iter::from_fn(|| records.next_record().unwrap()).count(), 1);
    assert_eq!(
        log.notes(),
        ["f: line 1 is taken for a title: `My runs`", "f: line 4 is taken for a comment: `#3,6`"]
    );
    for text in
        ["id,set,period\n#1,2,4\nx,3,6\n", "set,period\n1,#2\n#2,3\n", "set & period \\\\ 2 \\\\"]
    {
        assert!(read(text).is_err(), "{text}");
    }
}

#[test]
fn one_row_splits_in_each_dialect() {
    for (text, delimiter) in [
        ("\\hline {2,5} & a b \\\\", b'&'),
        ("| {2,5} | a b |", b'|'),
        (" {2,5}\t \"a b\" ", b' '),
        ("{2,5}, \"a b\"", b','),
    ] {
        assert_eq!(split_fields(text, delimiter), ["{2,5}", "a b"], "{text}");
    }
    assert_eq!(split_fields("\"(a\",\"b)\",c(,d", b','), ["(a", "b)", "c(", "d"]);
}

/// The ways in which a table is written: above the rows, a row, and below them.
fn written(rows: &[Vec<String>], dialect: usize, rng: &mut Rng) -> String {
    let joined = |row: &[String], delimiter: &str, escape: &dyn Fn(&String) -> String| {
        row.iter().map(escape).collect::<Vec<_>>().join(delimiter)
    };
    let quoted = |cell: &String| format!("\"{}\"", cell.replace('"', "\"\""));
    let escaped = |marks: &'static str| {
        move |cell: &String| {
            marks.chars().fold(cell.clone(), |cell, mark| cell.replace(mark, &format!("\\{mark}")))
        }
    };
    let mut text = String::from(*rng.choice(&["", "Some results\n", "# made today\n\n"]).unwrap());
    for (place, row) in rows.iter().enumerate() {
        let line = match dialect {
            0..=3 => joined(row, [",", ";", "\t", " "][dialect], &quoted) + "\n",
            4 => {
                let rule = if place == 0 {
                    format!("|{}\n", ":--|".repeat(row.len()))
                } else {
                    String::new()
                };
                format!("| {} |\n{rule}", joined(row, " | ", &escaped("|*_")))
            }
            _ => {
                let between = rng.choice([" & ", " &\n", "\n& "]).unwrap();
                let end = rng.choice(["\\\\\n", "\\\\ ", "\\\\ \\hline % a & b \\\\\n"]).unwrap();
                let start = if place == 0 { "\\begin{tabular}{lll}\n" } else { "" };
                format!("{start}{} {end}", joined(row, between, &escaped("&%#_")))
            }
        };
        text.push_str(&line);
    }
    text
}

#[test]
fn a_table_reads_back_from_every_dialect() {
    const CELLS: [&str; 18] = [
        "7",
        "-3",
        "0.5",
        "2 5 7",
        "{2, 5, 7}",
        "2,5,7",
        "2;5",
        "a|b",
        "R&D",
        "50%",
        "#1",
        "say \"hi\"",
        "(open",
        "shut)",
        "*star*",
        "_x_",
        "misère",
        "",
    ];
    let mut rng = Rng::with_seed(12);
    for _ in 0..300 {
        let width = rng.usize(2..6);
        let mut rows =
            vec![["n", "period", "set", "note", "by"].map(String::from)[..width].to_vec()];
        for n in 0..rng.usize(1..6) {
            let cells = (1..width).map(|_| rng.choice(CELLS).unwrap().to_owned());
            rows.push([n.to_string()].into_iter().chain(cells).collect());
        }
        for dialect in 0..6 {
            let text = written(&rows, dialect, &mut rng)
                .replace('\n', rng.choice(["\n", "\r\n"]).unwrap());
            let source = Source::from_bytes("f", text.clone());
            let found = Records::with_header(source, |keys| keys.contains(&"period".into()));
            let mut records = found.unwrap().ok().expect(&text);
            let mut back = vec![records.header().to_vec()];
            back.extend(
                std::iter::from_fn(|| records.next_record().expect(&text)).map(|row| row.fields),
            );
            assert_eq!(back, rows, "{text}");
        }
    }
}
