//! Files of games and files of moves.

use super::{numbers, values};
use crate::command::{Output, pipe, run_in, run_with};

const ROWS: &str = "set,kind,convention,preperiod,period,status\n\
    2 5 7,nim,normal,0,22,proved\n2 4 7,nim,normal,8,3,proved\n";

fn periods(file: &str) -> Output {
    pipe("period --file - --format csv", file)
}

#[test]
fn lists_as_people_save_them() {
    for file in [
        "2,5,7\n2,4,7\n",
        ",\"2\",\"5\",\"7\"\n,\"2,4,7\",, # a note\n",
        "set,kind\n2 5 7,additive\n2 4 7,other\n",
        "\u{feff}# mine\r\n{2, 5, 7}\r\n\r\nS(7,4,2)",
        "sets = [(2, 5, 7),\n        (2, 4, 7)]\n",
        "{{2, 5, 7}, {2, 4, 7}}",
        "The set of each game\nS(2,5,7)\nS(2,4,7)\n",
        "[[np.int64(2), np.int64(5), np.int64(7)], [np.int64(2), np.int64(4), np.int64(7)]]",
        "$\\{2,5,7\\}$ \\\\\n$\\{2,4,7\\}$ \\\\\n",
        "My games\n\nNote; Set \nfirst;2 5 7\n;\nsecond;2,4,7\n",
        ",a,b,c\n0,2.0,5.0,7.0\n1,2.0,4.0,7.0\n",
        "\"\",\"s1\",\"s2\",\"s3\",\"s4\"\n\"1\",2,5,7,NA\n\"2\",2,4,7,NA\n",
        ROWS,
    ] {
        assert_eq!(periods(file).exits(0), ROWS, "{file}");
    }
    let utf16: Vec<_> = "\u{feff}a\tb\tc\r\n2\t5\t7\r\n2\t4\t7\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(run_with(".".as_ref(), "period --file - --format csv", &utf16).exits(0), ROWS);
}

#[test]
fn doubtful_lists_name_the_line_and_the_cause() {
    for (file, cause) in [
        ("2,5,7\n2,x\n", "line 2: the move `x`"),
        ("2,5,7\nsqares\n", "did you mean `squares`?"),
        ("sqares\n2,5,7\n", "did you mean `squares`?"),
        ("x,y,z\n2,5,7\n", "names no column of moves"),
        ("a,b,c\n2,,7\n", "line 2: a move is missing"),
        ("3,1,024\n", "thousands separator"),
        ("[(2, 5, 7),\n(2, 4, 7)\n", "not closed"),
        ("3,11,\"1,500\"\n", "do not enclose single moves"),
        ("2,5,#N/A\n", "the move `#N/A`"),
        ("2,,7\n", "a move is missing"),
        (",5,7\n2,4,7\n", "a move may be missing"),
        ("set,convention\n2 5,misre\n", "line 2: `misre` is not a convention"),
        ("# nothing\n", "lists no game"),
    ] {
        periods(file).refuses(cause);
    }
}

#[test]
fn a_list_may_mix_rulesets_and_undecided_games() {
    assert_eq!(
        periods("kayles\nsquares\nallbut:1\n").exits(3),
        "set,kind,convention,preperiod,period,status,saltus\n0.77,nim,normal,71,12,proved,\n\
         squares,nim,normal,,,undecided,\nallbut:1,nim,normal,0,2,proved,1\n"
    );
    assert_eq!(pipe("period --file - --format json", "1\n1,2\n").json(0)[1]["period"], 3);
}

#[test]
fn batches_give_the_answers_of_single_searches() {
    // The limit leaves some sets to single searches, and the other games never go into a batch.
    let sets = |flags: &str| run_in(".".as_ref(), &format!("sweep {flags} --rows - -q")).exits(0);
    let game = |row: &str| {
        let cells: Vec<_> = row.split(',').collect();
        let (moves, question) = cells[..cells.len() - 3].split_at(cells.len() - 5);
        format!("{},{}\n", moves.join(" "), question.join(","))
    };
    let parts = ["--max 24", "--size 4 --max 9 --misere", "--max 9 --sink --outcome"].map(sets);
    let games: Vec<_> = parts.iter().flat_map(|rows| rows.lines().skip(1).map(game)).collect();
    let list =
        format!("set,kind,convention\nallbut:1,,\n{}1 3,,seed:010\n1..99,,\n", games.concat());
    let folder = tempfile::tempdir().unwrap();
    for format in ["csv", "json"] {
        let periods = |flags: &str| {
            let arguments = format!("period --file - --limit 150 --format {format} {flags}");
            run_with(folder.path(), &arguments, list.as_bytes()).exits(3)
        };
        // With a folder, each game is searched alone.
        let single = periods(&format!("--out {format}"));
        assert!(single.matches("proved").count() > 2100 && single.contains("undecided"));
        assert!(periods("--threads 1") == single && periods("--threads 3") == single);
    }
}

#[test]
fn long_intervals_are_never_listed() {
    let rows = periods(&"1..4000000\n".repeat(200)).exits(0);
    assert_eq!(rows.matches(",0,4000001,proved\n").count(), 200);
    assert!(rows.len() < 20_000);
}

#[test]
fn a_file_of_moves_decides_the_heaps_that_it_reaches() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments| run_in(folder.path(), arguments);
    for file in
        ["1\n4\n9\n16\n25\n", "# squares\n0 0\n1 1\n2 4\n3 9\n4 16\n5 25\n", "{1, 4, 9, 16, 25}"]
    {
        std::fs::write(folder.path().join("moves.txt"), file).unwrap();
        let found = run("values file:moves.txt --heaps 0..25 --format json").json(0);
        assert_eq!(numbers(&found["values"]), values("squares --heaps 0..25"));
        run("values file:moves.txt --heaps 0..26").refuses("heap 26 is not determined");
        assert_eq!(run("period file:moves.txt --format json").json(3)["status"], "undecided");
        let finite = run("period set:moves.txt --format json").json(0);
        assert_eq!(numbers(&finite["set"]), [1, 4, 9, 16, 25]);
    }
}

#[test]
fn a_row_is_answered_under_its_own_convention_unless_a_flag_is_given() {
    let rows = "set,kind,convention,preperiod,period,status\n\
        2 4 7,outcome,normal,4,3,proved\n1 3,nim,sink,3,2,proved\n";
    assert_eq!(periods(rows).exits(0), rows);
    let flagged = pipe("period --file - --misere --outcome --format csv", rows).exits(0);
    assert_eq!(flagged.matches("outcome,misere").count(), 2);
}
