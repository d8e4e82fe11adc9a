use serde_json::json;

use crate::command::{pipe, run, run_in};

#[test]
fn the_notebook_is_reproduced() {
    let found = run("putnam 4 --symmetry --centrality --format json").json(0);
    let fields =
        ["vertices", "edges", "matching", "winner", "verified", "automorphisms", "matcher"];
    let expected = json!([80, 212, 40, "second", true, 24, "petgraph"]);
    assert_eq!(json!(fields.map(|field| &found[field])), expected);
    assert_eq!(found["centrality"].as_array().unwrap().len(), 80);
}

#[test]
fn a_range_is_a_table() {
    assert_eq!(run("putnam 1..4 --format bfile").exits(0), "1 1\n2 10\n3 51\n4 212\n");
    assert!(run("putnam 1..3 --format latex").exits(0).contains("\\toprule"));
}

#[test]
fn the_winner_comes_from_the_matching() {
    assert_eq!(run("putnam 4 --start 0120 --format json").json(0)["winner"], "first");
    assert_eq!(run("putnam 2 --base 5 --format json").json(0)["winner"], "second");
}

#[test]
fn exports_read_back() {
    let folder = tempfile::tempdir().unwrap();
    for extension in ["csv", "dot", "g6", "s6", "dimacs"] {
        run_in(folder.path(), &format!("putnam 3 --export g.{extension}")).exits(0);
        let read = run_in(folder.path(), &format!("geography g.{extension} --format json")).json(0);
        assert_eq!(json!([read["vertices"], read["edges"], read["matching"]]), json!([26, 51, 13]));
    }
}

#[test]
fn bob_answers_and_explains_illegal_moves() {
    let game = pipe("putnam 1 --play", "2\n1\n").exits(0);
    assert!(game.contains("does not differ") && game.ends_with("Bob wins.\n"), "{game}");
    assert!(pipe("putnam 2 --play", "01\n").exits(0).contains("Bob plays 02."));
    // Alice wins from this start, and Bob has no pairing.
    assert!(pipe("putnam 1 --start 1 --play", "2\n").exits(0).ends_with("You win.\n"));
}

#[test]
fn impossible_sizes_are_refused_with_what_works() {
    run("putnam 30").refuses("up to 24");
    run("putnam 1..100").refuses("up to 24");
    run("putnam 16 --export g.dot").refuses("14 digits");
    run("putnam 12 --symmetry").refuses("11 digits");
    run("putnam 3 --start 013").refuses("not a string");
}
