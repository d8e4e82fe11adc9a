//! The checker gives up in bounded time and memory, and never by passing something.

use serde_json::json;
use sprague_certificate::{Certificate, Class, Fault};
use sprague_core::{Cancelled, Convention, Measure, Progress, Silent};

use crate::families::one_move;
use crate::forgeries::set;
use crate::{check, check_within, refused, with};

const NIM: (Measure, &Convention) = (Measure::Nim, &Convention::Normal);

#[test]
fn the_steps_run_out() {
    let late = set(&[1], NIM, [10_000, 2]);
    assert_eq!(check_within(9_000, &late), Err(Fault::TooLong));
    refused(&late, "starts before");
    assert_eq!(check_within(9_000, &set(&[1], NIM, [u64::MAX.into(), 2])), Err(Fault::TooLong));
}

#[test]
fn the_classes_of_a_family_share_its_steps() {
    let family = |classes: i64| {
        one_move([1, 1, 1], &(1..=classes).map(|first| [first, classes]).collect::<Vec<_>>())
    };
    let enough =
        (5..25).map(|bits| 1 << bits).find(|&steps| check_within(steps, &family(1)).is_ok());
    assert_eq!(check_within(4 * enough.unwrap(), &family(20)), Err(Fault::TooLong));
    assert_eq!(check_within(40 * enough.unwrap(), &family(20)), Ok(()));
}

#[test]
fn only_a_long_check_asks_whether_it_is_cancelled() {
    struct Stop;
    impl Progress for Stop {
        fn advance(&self, _work: u64) -> Result<(), Cancelled> {
            Err(Cancelled)
        }
    }
    let stopped = |q| {
        let certificate = Certificate::from_json(&set(&[1], NIM, [q, 2]).to_string()).unwrap();
        certificate.check_within((1 << 20) + 999, &Stop).map(drop)
    };
    assert_eq!([stopped(0), stopped(9_999)], [Ok(()), Err(Cancelled.into())]);
}

#[test]
fn a_window_of_too_many_runs_is_not_kept() {
    assert_eq!(check(&set(&[1, 2_100_001], NIM, [0, 2])), Err(Fault::TooLong));
    assert_eq!(check(&set(&[1, 100_001], NIM, [0, 2])), Ok(()));
}

#[test]
fn a_class_may_not_start_or_stride_too_far() {
    for class in [[1 << 22, 2], [9, 1 << 22]] {
        assert_eq!(check(&one_move([1, 1, 1], &[class])), Err(Fault::TooLong));
    }
    refused(&one_move([1, 1, 1], &[[3000, 3000]]), "leave members out");
}

#[test]
fn a_spelling_may_not_be_too_deep_or_too_large() {
    let threshold = |cycle| {
        let spelling = json!({"preperiod": [], "cycle": cycle});
        let class: Class =
            serde_json::from_value(json!({"first": 1, "step": 1, "spelling": spelling})).unwrap();
        class.threshold(&[[0, 1]], NIM, &mut (1 << 30), &Silent).unwrap_err()
    };
    let nested = |depth, word: &str| {
        (0..depth).fold(json!([{"word": [word, [1]]}]), |body, _| json!([{"rounds": [[99], body]}]))
    };
    assert!(threshold(nested(3, "0")).to_string().contains("too deep"));
    assert!(threshold(nested(2, "0")).to_string().contains("not written as one word"));
    assert_eq!(threshold(nested(2, &"0".repeat(1 << 21))), Fault::TooLong);
    let many = with(
        nested(2, "0"),
        &[("/0/rounds/1/0/rounds/1", vec![nested(0, "0")[0].clone(); 20_000].into())],
    );
    assert_eq!(threshold(many), Fault::TooLong);
}

#[test]
fn a_long_interval_of_moves_costs_a_step_a_run() {
    let moves: Vec<_> = (1..=10_000).collect();
    assert_eq!(check_within(200_000, &set(&moves, NIM, [0, 10_001])), Ok(()));
    refused(&set(&moves, NIM, [0, 10_000]), "no period");
}
