use serde_json::json;

use crate::command::pipe;

/// A triangle with a pendant vertex, whose labels do not come in order.
const PAW: &str = "2 3\n0 1\n0 2\n1 2\n";

#[test]
fn the_distribution_is_exact_and_checked() {
    let counts = pipe("burn-off - --format json", PAW).json(0);
    let fields =
        ["configurations", "lengths", "enumerated", "verified"].map(|field| &counts[field]);
    assert_eq!(json!(fields), json!([40, [82, 35, 16, 15, 12], true, true]));
    assert_eq!(counts["probabilities"][0], "41/80");
}

#[test]
fn chips_go_by_number_or_by_label() {
    for chips in ["2,2,3,1", "3=1,2=3,1=2,0=2"] {
        let played =
            pipe(&format!("burn-off - --chips {chips} --seed 0 --format json"), PAW).json(0);
        assert_eq!(played["games"][0]["chips"], json!([2, 1, 2, 0]));
    }
}

#[test]
fn parallel_edges_count_once_the_user_says_so() {
    // The determinants of L + I, by hand: a doubled edge, a tripled one, and a path with one doubled.
    for (list, with, without) in
        [("a b\nb a\n", 5, 3), ("a b\na b\na b\n", 7, 3), ("a b\nb c\nb c\n", 13, 8)]
    {
        pipe("burn-off - --count", list).refuses("--repeated-edges count");
        for (how, count) in [("count", with), ("merge", without)] {
            let counts =
                pipe(&format!("burn-off - --repeated-edges {how} --format json"), list).json(0);
            assert_eq!(
                (&counts["configurations"], &counts["verified"]),
                (&json!(count), &json!(true))
            );
        }
    }
    // An adjacency list names each edge at both ends.
    assert_eq!(pipe("burn-off - --format json", "1: 2\n2: 1\n").json(0)["configurations"], 3);
}

#[test]
fn bad_questions_are_refused() {
    pipe("burn-off - --chips 1,1", PAW).refuses("4 vertices");
    pipe("burn-off - --chips 0,0,0,2", PAW).refuses("at `3`");
    pipe("burn-off -", "p edge 40 0\n").refuses("at most 26");
    pipe("burn-off -", "?\n").refuses("no vertex");
}
