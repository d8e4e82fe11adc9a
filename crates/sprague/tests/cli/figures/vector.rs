//! The boards of vector games.

use super::drawing::{BLACK, Drawing, plot};
use crate::command::run;

fn losing(drawing: &Drawing, columns: usize) -> Vec<String> {
    let letter = |&cell| if cell == BLACK { 'P' } else { '.' };
    drawing.cells(0, columns).iter().map(|row| row.iter().map(letter).collect()).collect()
}

#[test]
fn the_origin_is_at_the_lower_left_and_losing_positions_are_black() {
    let expected = ["P..PPPPP", "P.......", "PP..PPPP", "PP......", "PPPPPPPP"];
    for flag in ["", "--outcome"] {
        let drawing = plot(&format!("vector (2,1),(1,3) --size 8x5 {flag}"));
        assert_eq!(losing(&drawing, 8), expected);
        assert_eq!(drawing.data.matches(",0\n").count(), 23);
    }
    let drawing = plot("vector (1,2),(2,3),(3,1) --size 100 --outcome");
    assert_eq!(losing(&drawing, 100).concat().matches('P').count(), 2816);
}

#[test]
fn a_slice_fixes_the_further_coordinates() {
    let slice = |z| plot(&format!("vector (1,0,1) --size 4x2 --slice {z}"));
    assert_eq!(losing(&slice(1), 4), ["P...", "P..."]);
    assert_eq!(losing(slice(2).says(&["at (x, y, 2)"]), 4), ["P.PP", "P.PP"]);
    run("plot vector (1,0,1) --out -").refuses("--slice");
    run("plot vector (1,1) --size 1e18 --out -").refuses("take a smaller --size");
    run("plot vector (1,1) --size 0 --out -").refuses("at least 1");
}
