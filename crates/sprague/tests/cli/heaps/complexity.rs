//! `sprague complexity`.

use serde_json::json;

use super::answer;
use crate::command::{pipe, run};

#[test]
fn a_recurrence_in_every_format() {
    assert_eq!(
        answer("complexity --period 1110100"),
        json!({"field": "GF(2)", "complexity": 3, "polynomial": [1, 1, 0, 1], "unique": true, "reduced": false})
    );
    let written = |format| run(&format!("complexity --period 1110100 --format {format}")).exits(0);
    assert!(written("text").contains("s(n) + s(n-1) + s(n-3) = 0 for n >= 3"));
    assert!(written("csv").ends_with("GF(2),3,1 + x + x^3\n"));
    assert!(written("latex").contains("x^{3}"));
    assert_eq!(written("bfile"), "0 1\n1 1\n2 0\n3 1\n");
}

#[test]
fn words_periods_and_games() {
    for (arguments, complexity) in [
        ("--word 0001", 4),
        ("--word 0110 --field 2", 2),
        ("--period 0110100110010110", 9),
        ("--period 012 --field 3", 2),
        ("1,2 --outcome", 2),
        ("1,3,4 --outcome", 7),
        ("2,5,7 --outcome", 21),
        ("2,4,7 --outcome", 6),
        ("2,4,7 --outcome --periodic", 2),
        ("2,4,7 --outcome --heaps 0..99", 6),
        ("nim --field Q", 2),
    ] {
        assert_eq!(
            answer(&format!("complexity {arguments}"))["complexity"],
            complexity,
            "{arguments}"
        );
    }
}

/// The word is the chance of winning the randomised game {1, 2}.
#[test]
fn rational_coefficients_are_strings() {
    let found = answer("complexity --word 0,1,1/2,1/4,5/8,9/16,13/32,33/64,69/128 --field Q");
    assert_eq!(found["polynomial"], json!(["1", "-1/2", "0", "-1/2"]));
}

#[test]
fn files_hold_terms_in_any_common_layout() {
    for file in [
        "1 1\n2 1\n3 2\n4 3\n5 5\n6 8\n7 13\n",
        "\u{feff}Fibonacci numbers\r\n\r\nn;a(n)\r\n1;1\r\n2;1\r\n3;2.0\r\n4;3\r\n5;5\r\n6;8\r\n7;13",
        "heap,Value,note\n0,1,\n1,1,\n2,2,\n3,3,\n4,5,\n5,8,\n6,13,last\n",
        "[1, 1, 2, 3, 5, 8, 13]",
        "112358\n",
    ] {
        let found = pipe("complexity --file - --field Q --format json", file).json(0);
        assert_eq!(found["polynomial"], json!(["1", "-1", "-1"]), "{file}");
    }
}

#[test]
fn a_whole_game_needs_a_proved_period() {
    assert!(run("complexity squares").exits(3).contains("no period is proved"));
}

#[test]
fn bad_words_and_fields_are_refused() {
    for (arguments, cause) in [
        ("--word 01x", "`01x` is not a whole number"),
        ("--word 1/0,1 --field Q", "1/0"),
        ("--word 1/3,1 --field 3", "has no value in GF(3)"),
        ("--word 0110 --field 4", "4 is not a prime"),
        ("--word 0110 --field R", "is not a field"),
        ("1,2 --heaps 0..10^12", "the limit is 4194304"),
        ("1,2 --heaps 1..2^30 --periodic", "2^26"),
    ] {
        run(&format!("complexity {arguments}")).refuses(cause);
    }
    pipe("complexity --file -", "1 1\n2 0\n4 1\n").refuses("line 3: the index is 4");
}
