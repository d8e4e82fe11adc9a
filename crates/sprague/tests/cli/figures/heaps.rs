//! The plots of one-heap games.

use super::drawing::{BLACK, WHITE, plot, plot_in};
use crate::command::{run, run_in};

#[test]
fn a_sequence_is_wrapped_at_its_period_below_its_preperiod() {
    let drawing = plot("sequence 2,4,7");
    drawing.says(&[
        "{2, 4, 7}",
        "Preperiod 8: heaps 0 to 7",
        "Period 3: heaps 8 to 16",
        "heap mod 3",
    ]);
    assert_eq!(drawing.column(1).concat(), "00112203102102102");
    let picture = |band| {
        let symbol = |&cell| match cell {
            BLACK => '0',
            WHITE => ' ',
            _ => '+',
        };
        let rows = drawing.cells(band, 3);
        rows.iter().map(|row| row.iter().map(symbol).collect()).collect::<Vec<String>>()
    };
    assert_eq!(picture(0), ["00+", "+++", "0+ "]);
    assert_eq!(picture(1), ["  +", "0++", "0++", "0+ "]);
}

#[test]
fn a_chosen_range_starts_in_its_own_column() {
    let drawing = plot("sequence 1,2 --outcome --heaps 13..30 --wrap 5");
    drawing.says(&["the mover loses", "heap mod 5"]);
    for (heap, cell) in (10..=30).zip(drawing.cells(0, 5).concat()) {
        assert_eq!((cell == WHITE, cell == BLACK), (heap < 13, heap >= 13 && heap % 3 == 0));
    }
}

#[test]
fn an_undecided_sequence_says_so() {
    let folder = tempfile::tempdir().unwrap();
    plot_in(folder.path(), "sequence 73,182,254 --limit 1000", 3).says(&["Undecided"]);
}

#[test]
fn the_map_colours_each_set_by_the_sums_that_its_period_divides() {
    let drawing = plot("period-map --largest 24");
    drawing.says(&["c = 24", "smallest move a", "middle move b", "a+b", "a+c", "b+c"]);
    let cells = drawing.cells(0, 23);
    let mut colours = std::collections::BTreeMap::new();
    for row in run("sweep --largest 24 --rows -").exits(0).lines().skip(1) {
        let numbers: Vec<usize> = row.split(',').filter_map(|field| field.parse().ok()).collect();
        let [a, b, c, _, period] = numbers[..] else { panic!("{row}") };
        let divides = [a + b, a + c, b + c].map(|sum| sum % period == 0);
        let colour = cells[23 - b][a - 1];
        assert_eq!(*colours.entry(divides).or_insert(colour), colour, "{row}");
    }
    let distinct: std::collections::BTreeSet<_> = colours.values().collect();
    assert!(distinct.len() == colours.len() && distinct.len() >= 5);
    assert_eq!(cells.concat().into_iter().filter(|&cell| cell != WHITE).count(), 253);
    assert!(drawing.data.starts_with("a,b,c,period,divides\n1,2,24,25,a+c\n"));
}

#[test]
fn a_saved_map_is_the_computed_one() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "sweep --max 20 --out run --rows run/rows.csv").exits(0);
    for view in ["sums", "period", "preperiod"] {
        let flags = format!("--largest 19 --view {view}");
        let saved = plot_in(folder.path(), &format!("period-map run {flags}"), 0);
        let computed = plot(&format!("period-map {flags} --threads 1"));
        assert_eq!(saved.data, computed.data);
        assert!(saved.svg == computed.svg);
    }
    run_in(folder.path(), "plot period-map run --out -").refuses("choose one with --largest");
}

#[test]
fn pictures_past_their_limits_are_refused() {
    run("plot period-map --largest 8193 --out -").refuses("3 to 8192");
    run("plot sequence 1,2 --heaps 0..1e15 --out -").refuses("choose a range with --heaps");
    run("plot sequence 1,2 --wrap 2^63 --out -").refuses("choose a smaller --wrap");
}
