use serde_json::json;

use crate::command::pipe;

#[test]
fn labels_are_kept() {
    let found = pipe("geography - --start '=b c' --format json", "a,=b c\n=b c,d\n").json(0);
    assert_eq!((&found["winning_starts"], &found["winner"]), (&json!(["=b c"]), &json!("first")));
    let table = pipe("geography - --by-vertex --format csv", "a,=b c\n=b c,d\n").exits(0);
    assert!(table.contains("1,'=b c,first,"), "{table}");
}

#[test]
fn a_stream_keeps_its_order_on_any_number_of_threads() {
    let stream = "DQc\n:CcJ\nA_\n".repeat(10_000);
    let table = pipe("geography - --format csv --threads 3", &stream).exits(0);
    assert_eq!(table, pipe("geography - --format csv --threads 1", &stream).exits(0));
    assert_eq!(table.lines().last(), Some("30000,2,1,1,0 1,true"));
    assert_eq!(pipe("geography - --format json", "DQc\nA_\n").json(0)[1]["matching"], 1);
}

#[test]
fn faults_are_named() {
    pipe("geography -", "DQc\nDQ\n").refuses("line 2");
    pipe("geography - --start x", "1 2\n").refuses("no vertex `x`");
    pipe("geography -", "").refuses("no graph");
}
