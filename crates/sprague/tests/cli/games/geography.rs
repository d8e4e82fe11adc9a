use serde_json::json;
use sprague::commands::prepare;
use sprague::host::NoFiles;
use sprague::request::Arguments;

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
fn the_answer_says_how_the_file_was_read() {
    let list = "1 2\n2 1\n2 2\n2 5\n";
    let text = pipe("geography - -q", list).exits(0);
    for sentence in ["Read as a list of edges. There is no header", "such as 3,", "dropped 1 loop"]
    {
        assert!(text.contains(sentence), "{text}");
    }
    let found = pipe("geography - -q --format json", list).json(0);
    let fields =
        ["format", "dropped_loops", "dropped_repeats"].map(|field| &found["reading"][field]);
    assert_eq!(json!(fields), json!(["edges", 1, 1]));
    assert_eq!(found["notes"], json!(["dropped 1 loop", "dropped 1 repeated edge"]));
    assert!(pipe("geography - -q --format csv", list).err.contains("dropped 1 loop"));
}

#[test]
fn a_stream_says_what_each_graph_lost() {
    let stream = format!("A_\n{}", ":CcN\n".repeat(12));
    let text = pipe("geography - -q", &stream).exits(0);
    assert!(text.contains("graph 2: dropped 1 loop") && text.contains("2 more graphs"), "{text}");
    assert!(pipe("geography - -q --format csv", &stream).err.contains("graph 2: dropped 1 loop"));
    let found = pipe("geography - --format json", &stream).json(0);
    assert_eq!(
        (&found[0]["notes"], &found[12]["notes"]),
        (&json!(null), &json!(["dropped 1 loop"]))
    );
}

#[test]
fn a_layout_without_a_mark_needs_its_flag() {
    let sides = "2 2 3\n1 1\n1 2\n2 2\n";
    pipe("geography -", sides).refuses("--input-format");
    let found = pipe("geography - --input-format bipartite --format json", sides).json(0);
    assert_eq!(found["matched_pairs"], json!([["L1", "R1"], ["L2", "R2"]]));
}

#[test]
fn a_graph_may_come_without_a_file() {
    let ask = |graph: &str| {
        let arguments = Arguments::from_json(&format!(r#"{{"graph": {graph}, "start": 2}}"#))?;
        prepare("geography", arguments)?.reply(&NoFiles)
    };
    for graph in [r#"{"text": "1 2\n2 c\n"}"#, r#"{"edges": [[1, 2], [2, "c"]]}"#] {
        let found = serde_json::to_value(ask(graph).unwrap()).unwrap();
        assert_eq!((&found["winning_starts"], &found["winner"]), (&json!(["2"]), &json!("first")));
    }
    for (graph, cause) in [
        (r#""Cargo.toml""#, "no file can be read"),
        (r#"{"edges": [[1, 2]], "directed": true}"#, "`undirected`"),
        (r#"{"vertices": [2, 2]}"#, "two vertices"),
        (r#"{"edge": []}"#, "no meaning"),
    ] {
        let refusal = ask(graph).err().unwrap().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn faults_are_named() {
    pipe("geography -", "DQc\nDQ\n").refuses("line 2");
    pipe("geography - --start x", "1 2\n").refuses("no vertex `x`");
    pipe("geography -", "").refuses("no graph");
}
