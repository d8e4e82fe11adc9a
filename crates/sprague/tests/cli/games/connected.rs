use serde_json::json;

use crate::command::{pipe, run};

#[test]
fn a_graph_and_its_star_agree() {
    let claw = pipe("connected 1,2,3,4 --graph - --format json", "hub x\nhub y\nhub z\n").json(0);
    let star = run("connected 1,2,3,4 --star 1,1,1 --format json").json(0);
    assert_eq!((&claw["value"], &star["value"]), (&json!(2), &json!(2)));
    assert_eq!(
        (&claw["moves"], &star["moves"]),
        (&json!([["hub", "x", "y", "z"]]), &json!([{"path": 0}]))
    );
}

#[test]
fn a_growing_path_has_a_period() {
    let expected = "0 1\n1 2\n2 0\n3 4\n4 1\n";
    assert_eq!(
        run("connected 1,2,3 --star 2,2 --grow --terms 5 --format bfile").exits(0),
        expected
    );
    let path = "1 2\n2 3\n3 4\n4 5\n";
    assert_eq!(
        pipe("connected 1,2,3 --graph - --grow --at 3 --format json", path).json(0)["period"],
        4
    );
}

#[test]
fn bad_questions_are_refused() {
    run("connected 1,2 --star 3000,3000,3000").refuses("the limit is");
    run("connected 0 --star 1").refuses("0 is not a move");
    pipe("connected 1 --graph - --grow", "1 2\n").refuses("--at");
    pipe("connected 1 --graph - --grow --at 1", "1 2\n3 4\n").refuses("components");
}
