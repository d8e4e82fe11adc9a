//! Tables in every dialect.

use fastrand::Rng;
use sprague_text::{Header, ReadError, Source, Table, split_fields};

fn rows(mut table: Table) -> Result<Vec<Vec<String>>, ReadError> {
    let mut rows = vec![table.header().names().to_vec()];
    table.for_each_row(|row| {
        rows.push(row.cells().map(String::from).collect());
        Ok(())
    })?;
    Ok(rows)
}

/// The header and the rows that the shape of `text` gives, with `|` between the cells.
fn by_shape(text: &str) -> Vec<String> {
    let table = Table::open(Source::from_bytes("f", text)).unwrap();
    rows(table).unwrap().iter().map(|row| row.join("|")).collect()
}

/// The columns `set` and `period`.
fn read(text: &str) -> Result<Vec<[String; 2]>, ReadError> {
    let has_columns = |header: &Header| header.has("set") && header.has("period");
    let table = Table::find(Source::from_bytes("f", text), has_columns)?
        .map_err(|source| source.error("no header"))?;
    let columns =
        [table.header().column("set")?.unwrap(), table.header().column("period")?.unwrap()];
    Ok(rows(table)?[1..].iter().map(|row| columns.map(|at| row[at].clone())).collect())
}

fn notes(text: &str) -> Vec<String> {
    let source = Source::from_bytes("f", text);
    let log = source.log();
    rows(Table::open(source).unwrap()).unwrap();
    log.notes()
}

#[test]
fn the_shape_finds_the_header_whatever_the_cells_are() {
    for (text, expected) in [
        ("who,p\nAda,\nBo,3\n", &["who|p", "Ada|", "Bo|3"][..]),
        ("who,p\nAda,2/3\nBo,x\nCy,4\n", &["who|p", "Ada|2/3", "Bo|x", "Cy|4"]),
        ("Our games,,\ngame,by,class\nnim,Ada,fair\n", &["game|by|class", "nim|Ada|fair"]),
        ("who,p,\nAda,1,ok\nBo,2,no\n", &["who|p|", "Ada|1|ok", "Bo|2|no"]),
        ("S;p\n1,4;5\n2,9;11\n", &["S|p", "1,4|5", "2,9|11"]),
        ("S,p\n1;4;6,5\n2;9;11,11\n", &["S|p", "1;4;6|5", "2;9;11|11"]),
        ("Periods, final\nn;p\n1;2,5\n2;3,5\n", &["n|p", "1|2,5", "2|3,5"]),
        ("Results\nn p\n1 0,5\n2 0,7\n", &["n|p", "1|0,5", "2|0,7"]),
        ("name\nAda King\nBo Ray\n", &["name", "Ada King", "Bo Ray"]),
        ("set\n2,5,7\n1,4\n", &["set", "2,5,7", "1,4"]),
        ("2a,\"least\nperiod\"\n2,5\n", &["2a|least\nperiod", "2|5"]),
        ("|S|,p\n3,22\n", &["|S||p", "3|22"]),
        ("a,b,c\n:(,sad,:)\n{2,5,9}\n", &["a|b|c", ":(|sad|:)", "{2,5,9}||"]),
    ] {
        assert_eq!(by_shape(text), expected, "{text}");
    }
}

#[test]
fn json_rows_keep_their_order_and_their_digits() {
    let expected = ["set|p|code", "2 5 7|123456789012345678901234567890|", "||0.10"];
    let (first, second) =
        (r#"{"set": [2,5,7], "p": 123456789012345678901234567890}"#, r#"{"code":0.10,"p":null}"#);
    for text in [
        format!("{first}\n{second}\n"),
        format!("```json\n{first}\n# more\n{second}\n```\n"),
        format!("[\n {first},\n {second}\n]"),
        format!(r#"{{"columns":["set","p","code"],"rows":[{first},{second}]}}"#),
    ] {
        assert_eq!(by_shape(&text), expected, "{text}");
    }
    assert_eq!(by_shape(r#"{"columns":["n","p"],"rows":[]}"#), ["n|p"]);
    let error = |text| read(text).unwrap_err().to_string();
    assert_eq!(error("[{\"set\":1},\n7]"), "f, line 2: each row must be a JSON object");
    assert!(error("{\"set\":1}\n{\"set\":").contains("this is not JSON"));
}

#[test]
fn a_folded_table_is_read_one_part_after_another() {
    for text in [
        "n & p & n & p \\\\\n1 & 5 & 3 & 7 \\\\\n2 & 6 & & \\\\\n",
        "n,p,,n,p\n1,5,,3,7\n2,6,,,\n",
        "| n | p | n | p | n | p |\n|-|-|-|-|-|-|\n| 1 | 5 | 2 | 6 | 3 | 7 |\n",
    ] {
        assert_eq!(by_shape(text), ["n|p", "1|5", "2|6", "3|7"], "{text}");
        assert!(notes(text)[0].contains("side by side"));
    }
}

#[test]
fn a_note_gives_the_table_that_has_the_columns() {
    let (other, wanted) =
        ("| day | hours |\n|-|-|\n| 1 | 2 |\n\n", "| set | period |\n|-|-|\n| 2 | 4 |\n\n");
    assert_eq!(read(&[other, wanted, other, wanted].concat()).unwrap(), [["2", "4"], ["2", "4"]]);
    let tabular = |rows| format!("\\begin{{tabular}}{{ll}}\n{rows}\n\\end{{tabular}}\n");
    let paper =
        ["day & hours \\\\ 1 & 2", "set & period \\\\ 2 & 4", "3 & 6"].map(tabular).concat();
    assert_eq!(read(&paper).unwrap(), [["2", "4"], ["3", "6"]]);
    let rival = "| period | set |\n|-|-|\n| 6 | 3 |\n";
    assert!(read(&[wanted, rival].concat()).unwrap_err().cause.contains("a second table"));
}

#[test]
fn blocks_cut_no_row_and_count_every_line() {
    let note =
        |n: u64| if n.is_multiple_of(3) { format!("\"two\nlines, {n}\"") } else { "x".into() };
    let rows: Vec<_> = (0..40_000).map(|n| format!("{n},{}\n", note(n))).collect();
    let text = format!("n,note\n{}1,2,3\n", rows.concat());
    for threads in [1, 3] {
        let mut table = Table::open(Source::from_bytes("f", text.clone())).unwrap();
        let (mut seen, mut blocks) = (Vec::new(), 0);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let read = pool.install(|| {
            let add = |block: &mut Vec<_>, row: &sprague_text::Row| {
                block.push((row.line, row[0].parse::<u64>().unwrap(), row[1].contains('\n')));
                Ok(())
            };
            table.fold_blocks(Vec::new, add, |block| {
                blocks += 1;
                seen.extend(block);
                Ok::<_, ReadError>(())
            })
        });
        let expected = (0..40_000u64).map(|n| (2 + n + n.div_ceil(3), n, n.is_multiple_of(3)));
        assert!(blocks > 3 && seen.into_iter().eq(expected));
        assert_eq!(read.unwrap_err().line, Some(text.lines().count() as u64));
    }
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
        "Sets, by Ada, 2024\nby,set,period\nAda,{2,5,7},22\n",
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
        let table = Table::find(Source::from_bytes("f", text), |header| header.has("set"));
        let table = table.unwrap().ok().unwrap();
        assert_eq!(table.header().content(), [1]);
        assert_eq!(rows(table).unwrap()[1], ["1", "2 5 7"]);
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
    assert_eq!(
        notes("My runs\nset,period\n2,4\n#3,6\n# 4,8\n5\n6,12\nset,period\n"),
        [
            "f: line 1 is taken for a title: `My runs`",
            "f: line 4 is taken for a comment",
            "f: line 6 is short, and its last cells are taken to be empty",
            "f: line 8 is taken for a repeat of the header",
        ]
    );
    for text in [
        "id,set,period\n#1,2,4\nx,3,6\n",
        "set,period\n1,#2\n#2,3\n",
        "set q period\n{2} 0 4\n{3} 6\n",
        "set,kind,period,status\n2,nim,4,proved\n11,nim,2",
        "set & period \\\\ 2 & 4 \\\\ \\input{more}",
    ] {
        assert!(read(text).is_err(), "{text}");
    }
}

#[test]
fn one_row_splits_around_brackets_and_quotations() {
    for (text, delimiter) in [(" {2,5}\t \"a b\" ", b' '), ("{2,5}, \"a b\"", b',')] {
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
    let mut text = String::from(*rng.choice(&["", "Results\n", "# made today\n\n"]).unwrap());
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
            let back = self::rows(Table::open(source).expect(&text)).expect(&text);
            assert_eq!(back, rows, "{text}");
        }
    }
}
