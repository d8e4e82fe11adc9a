//! Filters, checks and columns.

use sprague_core::{Measure, Question, Silent, plain};
use sprague_grundy::Settings;
use sprague_grundy::sweep::{Space, Sweep};

use crate::table::{family, parse, plan, run, run_with, sets, texts};

fn failures(space: Space, measure: Measure, check: &str) -> u64 {
    let plan = plan(space, |sweep| (sweep.measure, sweep.checks) = (measure, texts(&[check])));
    let summary = run(&plan).0;
    assert!(summary.checks[0].tested > 0);
    summary.checks[0].failed
}

#[test]
fn a_false_check_names_its_first_counterexample() {
    let plan = plan(Space::sets(3, 1..=30), |sweep| {
        (sweep.checks, sweep.keep) = (texts(&["period < 2c"]), texts(&["not period < 2c"]));
    });
    let (summary, rows) = run(&plan);
    let (check, rows) = (&summary.checks[0], parse(&rows));
    assert_eq!(
        (check.name.as_str(), check.tested, check.failed),
        ("period < 2c", 4060, rows.len() as u64)
    );
    assert_eq!(check.counterexample.as_ref().unwrap().set.moves(), [2, 5, 7]);
    assert_eq!(rows[0].0.moves(), [2, 5, 7]);
}

#[test]
fn conjectures_can_be_typed_as_they_stand() {
    let outcome = Measure::Outcome;
    assert_eq!(
        failures(family("n,4n,12n+1,16n+1", &["n=1..12"]), outcome, "period = 56n^3+52n^2+9n+1"),
        0
    );
    assert_eq!(
        failures(
            family("5n-2,5n+3,10n+2", &["n=3..20"]),
            Measure::Nim,
            "outcome_preperiod = 45n^2-1"
        ),
        0
    );
    assert_eq!(failures(Space::sets(3, 1..=60), Measure::Nim, "flammenkamp"), 0);
    assert_eq!(failures(Space::sets(3, 1..=60), outcome, "ward"), 0);
    assert_eq!(failures(Space::sets(None, 1..=12), outcome, "symmetric implies preperiod = 0"), 0);
    assert_eq!(
        failures(Space::sets(None, 9..=9), Measure::Nim, "symmetric implies preperiod = 0"),
        1
    );
    let ferguson = "all(x=a..3c: g(x) = 1 iff g(x-a) = 0)";
    assert_eq!(failures(Space::sets(3, 1..=20), Measure::Nim, ferguson), 0);
    assert_eq!(
        failures(Space::sets(3, 1..=20), Measure::Nim, "all(x=0..c-1: g(x) = g(x; a,b))"),
        0
    );
    assert!(failures(Space::sets(3, 1..=20), Measure::Nim, "g(c) = g(c; a,b)") > 0);
}

#[test]
fn columns_hold_the_plain_values() {
    let columns = [
        "top=max_value",
        "zeros=losing_per_period",
        "far=g(10^30 period + preperiod)",
        "r=c mod (a+b)",
        "twice=-2r",
        "even=bipartite",
    ];
    let (_, rows) = run(&plan(Space::sets(3, 1..=18), |sweep| sweep.columns = texts(&columns)));
    assert!(rows.lines().next().unwrap().ends_with("status,top,zeros,far,r,twice,even"));
    for (set, fields) in parse(&rows) {
        let (q, p): (usize, usize) = (fields[2].parse().unwrap(), fields[3].parse().unwrap());
        let values = plain::values(&Question::new(set.clone()), q + p).unwrap();
        let zeros = values[q..].iter().filter(|&&value| value == 0).count() as u64;
        let r = set.moves()[2] % (set.moves()[0] + set.moves()[1]);
        let mut expected =
            [*values.iter().max().unwrap(), zeros, values[q], r].map(|n| n.to_string()).to_vec();
        expected.extend([-2 * r as i64, (p == 2).into()].map(|n| n.to_string()));
        assert_eq!(fields[5..], expected, "{set}");
    }
}

#[test]
fn expandable_follows_its_definition() {
    let harmless = "all(n=0..preperiod+period: g(n+x) != g(n))";
    let own = |s| format!("(x >= {s} and period divides x-{s})");
    let own = ["a", "b", "c"].map(own).join(" or ");
    let check = format!("expandable iff any(x=1..preperiod+period+c: {harmless} and not ({own}))");
    let space = || Space::sets(3, 1..=13);
    assert_eq!(failures(space(), Measure::Nim, &check), 0);
    assert!((1..286).contains(&failures(space(), Measure::Nim, "expandable")));
}

#[test]
fn filters_before_and_after_solving() {
    let all = run(&plan(Space::sets(3, 1..=30), |_| {})).1;
    let wanted =
        parse(&all).into_iter().filter(|(set, fields)| set.smallest() % 2 == 0 && fields[2] != "0");
    let wanted: Vec<Vec<u64>> = wanted.map(|(set, _)| set.into()).collect();
    let plan = plan(Space::sets(3, 1..=30), |sweep| {
        sweep.filters = texts(&["preperiod > 0", "2 divides a"]);
    });
    assert_eq!(sets(&plan), wanted);
    assert_eq!(run(&plan).0.filtered, 4060 - wanted.len() as u64);
}

#[test]
fn an_undecided_set_is_in_neither_count() {
    let plan = plan(Space::sets(3, 1..=30), |sweep| {
        (sweep.measure, sweep.checks) = (Measure::Outcome, texts(&["ward", "a < 0"]));
    });
    let (summary, rows) = run_with(&plan, Settings::default().with_limit(100));
    let undecided = rows.lines().filter(|row| row.ends_with(",,,undecided")).count() as u64;
    assert!(
        undecided > 100
            && undecided == summary.totals.undecided
            && summary.undecided_sets.len() == 100
    );
    assert_eq!(
        (summary.checks[1].tested, summary.checks[1].failed),
        (4060 - undecided, 4060 - undecided)
    );
}

#[test]
fn an_error_names_the_first_set_that_has_one() {
    for (check, message) in [
        (
            "period / (c - 40) < 10^9",
            "division by zero in `period/(c - 40) < 10^9`, for {1, 2, 40}",
        ),
        ("2^(3c) > 0", "for {1, 2, 43}"),
        ("g(20 - b) < 9", "there is no heap -1"),
    ] {
        let plan = plan(Space::sets(3, 1..=80), |sweep| sweep.checks.push(check.into()));
        let error = plan.run(Settings::default(), None, &Silent).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    let mut sweep = Sweep::new(Space::sets(4, 1..=9));
    sweep.checks.push("ward".into());
    assert!(sweep.plan().unwrap_err().to_string().contains("three moves"));
}
