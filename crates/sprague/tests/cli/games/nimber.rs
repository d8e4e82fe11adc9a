//! `sprague nimber`.

use serde_json::json;

use crate::command::{pipe, run};

const DAG: &str = "digraph { a -> b; a -> c; b -> c; c -> d }";

#[test]
fn a_token_has_a_value_on_every_vertex() {
    let found = pipe("nimber - --game token --format json", DAG).json(0);
    assert_eq!(found["values"], json!({"a": 2, "b": 0, "c": 1, "d": 0}));
    assert_eq!((&found["value"], &found["moves"]), (&json!(2), &json!([["b"]])));
    assert_eq!(pipe("nimber - --game token --start c --format json", DAG).json(0)["value"], 1);
    let two_sources = pipe("nimber - --game token --format json", "a c\nb c\n");
    assert!(two_sources.out.contains("from its first vertex to its second"));
    assert_eq!(two_sources.json(0)["value"], json!(null));
}

#[test]
fn several_tokens_are_a_sum() {
    let ask = |flags: &str| pipe(&format!("nimber - --game token {flags}"), DAG);
    let found = ask("--start a --start c --format json").json(0);
    assert_eq!((&found["value"], &found["moves"]), (&json!(3), &json!([["a", "c"]])));
    assert_eq!(ask("--start c --start c --format json").json(0)["winner"], "second");
    assert!(ask("--start a --start c").exits(0).contains("From a + c the nim-value is 3"));
    assert_eq!(
        ask("--start a --start c --format csv").exits(0),
        "graph,start,value,winner,move\n1,a c,3,first,a c\n"
    );
    ask("--limit 9").refuses("--limit");
}

#[test]
fn a_stream_has_a_row_for_each_graph() {
    assert_eq!(
        pipe("nimber - --game arc-kayles --format csv", "Bw\nCh\nC~\n").exits(0),
        "graph,vertices,edges,value,winner,move\n1,3,3,1,first,0 1\n2,4,3,2,first,1 2\n3,4,6,0,second,\n"
    );
}

#[test]
fn what_has_no_value_is_refused_with_the_cause() {
    pipe("nimber - --game token", "a -> b\nb -> a\n").refuses("`a` -> `b` -> `a`");
    pipe("nimber - --game token", "graph { a -- b }").refuses("undirected");
    pipe("nimber - --game node-kayles", DAG).refuses("--undirected");
    run("nimber --grid 3x3 --game token").refuses("no arcs");
    run("nimber --grid 0x3 --game cram").refuses("0 x 3");
    run("nimber --grid 40x40 --game cram").refuses("1024");
    run("nimber --grid 9x9 --game node-kayles --limit 1e5").refuses("100000 steps");
}
