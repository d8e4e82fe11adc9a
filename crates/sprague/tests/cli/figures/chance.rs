//! The plots of games of chance.

use std::fs;

use super::drawing::{Drawing, assert_close, plot, plot_in};
use crate::command::run;

fn numbers(drawing: &Drawing, column: usize) -> Vec<f64> {
    drawing.column(column).iter().map(|number| number.parse().unwrap()).collect()
}

#[test]
fn chances_are_drawn_with_their_limits() {
    let drawing = plot("chance subtraction 3,5 --heaps 0..12 --distance");
    drawing.says(&["limits: 3/8 for even n, 5/8 for odd", "distance from the limit"]);
    let expected = [0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 0.5, 0.5, 0.0, 0.25, 0.25, 0.75, 0.625];
    assert_close(&numbers(&drawing, 1), &expected, 1e-15);
    assert_eq!(drawing.marks("circle", "0072B2").len(), 2 * 13);
    plot("chance subtraction 1,2 --heaps 0..5000 --distance")
        .says(&["limit 1/2", "Left out of the distances"]);
}

#[test]
fn a_race_is_drawn_by_target_or_by_turns() {
    let drawing = plot("chance race --steps 1,2 --target 1..4");
    assert_close(&numbers(&drawing, 2), &[0.0, 1.0 / 4.0, 3.0 / 16.0, 17.0 / 64.0], 1e-6);
    assert!(!drawing.svg.contains("nobody"));
    let endless = plot("chance race --steps -2,1 --target 1..2");
    assert_close(&numbers(endless.says(&["nobody wins"]), 3)[..1], &[0.1458980338], 1e-6);

    let turns = plot("chance race --steps -1,2 --target 1 --turns 5");
    turns.says(&["mean 3.236", "more than 5, with chance 0.1250."]);
    assert_close(&turns.bars(), &[1.0, 0.5, 0.125, 0.125], 0.002);
}

#[test]
fn a_distribution_goes_on_until_little_is_left() {
    let drawing = plot("chance dice 1 --faces 2");
    drawing.says(&["mean 2.000", "more than 10, with chance 0.0009766."]);
    assert_close(&drawing.bars()[..3], &[1.0, 0.5, 0.25], 0.002);
    plot("chance dice 6").says(&["mean 13.94"]);
    run("plot chance dice 1..6 --log-y --out -").refuses("not a range");
}

#[test]
fn elections_show_their_means_and_who_is_left() {
    let means = numbers(&plot("chance leader 2..4"), 1);
    assert_close(&means, &[8.0 / 3.0, 22.0 / 7.0, 368.0 / 105.0], 1e-12);
    let left = plot("chance leader 4 --rounds 1 --left");
    assert_close(&left.bars(), &[1.0, 4.0, 6.0, 4.0, 1.0].map(|ways| ways / 6.0), 0.002);
}

#[test]
fn burn_off_shows_the_distribution_of_the_length() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("paw.txt"), "0 1\n0 2\n1 2\n2 3\n").unwrap();
    let drawing = plot_in(folder.path(), "burn-off paw.txt", 0);
    drawing.says(&["4 vertices, 4 edges", "mean 1.000"]);
    assert_eq!(drawing.column(1), ["82", "35", "16", "15", "12"]);
    assert_close(&drawing.bars(), &[82.0, 35.0, 16.0, 15.0, 12.0].map(|games| games / 82.0), 0.002);
}
