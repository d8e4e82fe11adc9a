use serde_json::json;

use crate::command::run;

#[test]
fn boards_are_counted_and_listed() {
    assert_eq!(run("vector '(2,1),(1,3)' --size 100 --format json").json(0)["losing"], 4425);
    let board = run("vector '(1,0),(0,2)' --size 2x3 --values --format json").json(0);
    assert_eq!(board["values"], json!([[0, 1], [0, 1], [1, 0]]));
    assert_eq!(run("vector 1,0 0,2 --size 2x3 --format bfile").exits(0), "0 0\n1 0\n2 1\n");
    assert!(
        run("vector 1,0,0 --size 2x1x2 --values --format csv").exits(0).ends_with("\n1,0,1,1\n")
    );
}

#[test]
fn positions_and_periods_are_answered() {
    let far = run("vector '(1,0),(0,1)' --position 1e18,1 --format json").json(0);
    assert_eq!(far["moves"], json!([[10u64.pow(18), 0], [10u64.pow(18) - 1, 1]]));
    assert_eq!(run("vector '(2,0),(5,0),(7,0),(0,1)' --row 0 --format json").json(0)["period"], 22);
    assert_eq!(
        run("vector '(1,2),(2,1)' --column 50 --limit 9 --format json").json(3)["status"],
        "undecided"
    );
}

#[test]
fn bad_questions_are_refused() {
    run("vector '(1,2),(0,0)'").refuses("zeros");
    run("vector '(1,2)' --size 3x4x5").refuses("2 dimensions");
    run("vector '(1,2)' --size 1e18").refuses("too large");
    run("vector '(1,2)' --size 1e5 --values").refuses("can be counted");
    run("vector '(1,2),(2,1),(3,3)' --position 1e18,1e18").refuses("more than two moves");
    run("vector '(1,2,3)' --row 1").refuses("two dimensions");
}
