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
fn every_kind_of_rules_has_a_sequence() {
    plot("sequence kayles").says(&["Preperiod 71", "Period 12", "heap mod 12"]);
    plot("sequence allbut:2,3").says(&["saltus"]);
    let squares = plot("sequence squares");
    assert_eq!(squares.column(1)[..11].concat(), "01012010120");
    assert!(squares.column(1).len() == 4096 && !squares.svg.contains("eriod"));
    assert!(plot("sequence subdiv:1/2").data.starts_with("heap,value\n1,0\n2,1\n3,0\n4,2\n"));
    assert_eq!(plot("sequence kayles --misere").column(0).len(), 32);
    run("plot sequence nim --heaps 1000000000..1000000009 --out -").refuses("up to 2^24");
}

#[test]
fn growth_counts_from_the_first_heap_and_fits_exponents() {
    let squares = plot("growth squares --heaps 65535");
    squares.says(&["losing heaps up to n", "largest value up to n", "exponent 0.6"]);
    assert!(squares.data.starts_with("n,losing,largest_value\n1,1,1\n2,2,1\n3,2,1\n4,2,2\n"));
    assert!(squares.data.ends_with(",63\n"));
    assert_eq!(squares.marks("circle", "0072B2").len(), 2 * squares.column(0).len());
    assert!(plot("growth squares --outcome --heaps 1048575").data.ends_with("\n1048575,14421\n"));
    assert!(plot("growth subdiv:1/2 --heaps 100..1000").data.ends_with("\n1000,334,2\n"));
    plot("growth 1,2 --heaps 10^30").says(&["exponent 1.000", "exponent 0.000"]);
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
        let divides =
            if divides.iter().filter(|&&sum| sum).count() > 1 { [true; 3] } else { divides };
        let colour = cells[23 - b][a - 1];
        assert_eq!(*colours.entry(divides).or_insert(colour), colour, "{row}");
    }
    let distinct: std::collections::BTreeSet<_> = colours.values().collect();
    assert!(distinct.len() == colours.len() && distinct.len() == 5);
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
    run_in(folder.path(), "plot period-map run --out -").refuses("differ in their largest move");
}

#[test]
fn pictures_past_their_limits_are_refused() {
    run("plot period-map --largest 2^54 --out -").refuses("3 to 2^53");
    run("plot period-map --largest 10^6 --resolution 10^5 --out -").refuses("cells");
    run("plot sequence 1,2 --heaps 0..1e15 --out -").refuses("choose a range with --heaps");
    run("plot sequence 1,2 --wrap 2^63 --out -").refuses("choose a smaller --wrap");
}
