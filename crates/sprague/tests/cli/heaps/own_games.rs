//! Games that users define.

use std::collections::BTreeMap;

use serde_json::json;

use crate::command::{pipe, run};

#[test]
fn a_condition_is_a_game_whose_period_is_only_apparent() {
    let found = run("period 'take:s = 1 or is_prime(s)' --limit 500 --format json").json(3);
    assert_eq!(found["period"], json!(null));
    assert_eq!(found["apparent_unproved"], json!({"preperiod": 0, "period": 4}));
    let grundy = |rules| run(&format!("values {rules} --heaps 0..60 --format bfile")).exits(0);
    assert_eq!(grundy("'split:x + y = n and x > y and y > 0'"), grundy("grundy"));
    assert_eq!(grundy("'4!.0'"), grundy("grundy"));
}

#[test]
fn faulty_rules_are_refused_with_the_cause() {
    run("values wibble").refuses("take:");
    run("values 'take:n/(s-3) > 1'").refuses("n = 3, s = 3");
    run("values 'take:x < n'").refuses("column 1");
    run("values 0.3E2").refuses("code:0.3E2");
    run("play partizan:1/2 --heaps 3,4").refuses("partizan");
    assert!(run("period 8.0").err.contains("code:8.0"));
}

#[test]
fn searches_past_their_limits_end_at_once() {
    for command in [
        "values 'take:s < n' --heaps 10^6",
        "values 'take:s != last' --heaps 10^4",
        "values 'split:x > y' --heaps 10^4",
    ] {
        run(command).refuses("up to");
    }
    assert!(run("values 0.77 --genus --heaps 1..60 --limit 1000").exits(3).contains("Undecided"));
}

#[test]
fn partizan_games_fall_into_the_published_classes() {
    let pairs = || (1..=8).flat_map(|b| (1..b).map(move |a| format!("{a},{b}")));
    let games =
        pairs().flat_map(|left| pairs().map(move |right| format!("partizan:{left}/{right}")));
    let found =
        pipe("period --file - --format json", &games.collect::<Vec<_>>().join("\n")).json(0);
    let (mut classes, mut sums) = (BTreeMap::new(), [0; 2]);
    for game in found.as_array().unwrap() {
        *classes.entry(game["class"].as_str().unwrap()).or_insert(0) += 1;
        sums[0] += game["preperiod"].as_u64().unwrap();
        sums[1] += game["period"].as_u64().unwrap();
    }
    // Fair; strongly dominated by each; ultimately impartial; weakly dominated by each.
    assert_eq!(classes.into_values().collect::<Vec<_>>(), [20, 297, 297, 42, 64, 64]);
    assert_eq!(sums, [12_492, 2168]);
}

#[test]
fn misere_nim_is_played_at_any_size() {
    let found = run("play nim --misere --heaps 120,240,310 --format json").json(0);
    assert_eq!(
        (&found["moves"][0]["heap"], &found["moves"][0]["to"]),
        (&json!(310), &json!([136]))
    );
    assert!(run("play nim --misere --heaps 1,1,10^40").exits(0).ends_with("0 -> 1\n"));
}

#[test]
fn a_far_heap_of_a_periodic_code_is_played_through_its_period() {
    let found = run("play 0.F3@1000000000002 1,2@1 --moves 1 --format json").json(0);
    assert_eq!(found["values"], json!([2, 1]));
    let left: Vec<_> = found["moves"][0]["to"]
        .as_array()
        .unwrap()
        .iter()
        .map(|part| part.as_u64().unwrap())
        .collect();
    assert!([1, 2].contains(&(1_000_000_000_002 - left.iter().sum::<u64>())));
    assert_eq!(left.iter().fold(0, |sum, part| sum ^ (part % 4)), 1);
}
