//! Rectangles and marks on the period map, classes on a heat map, and fitted curves.

use super::drawing::{plot, plot_in};
use crate::command::{run, run_in};

/// The moves and the period in each row of a map's data.
fn periods(data: &str) -> Vec<[u64; 4]> {
    let numbers = |row: &str| row.split(',').take(4).map(|cell| cell.parse().unwrap()).collect();
    data.lines().skip(1).map(|row| <Vec<u64>>::try_into(numbers(row)).unwrap()).collect()
}

#[test]
fn a_rectangle_holds_the_sets_of_the_whole_map_that_lie_in_it() {
    let inside = |&[a, b, ..]: &[u64; 4]| (10..=30).contains(&a) && b >= 25;
    let whole = periods(&plot("period-map --largest 47").data);
    let rectangle =
        plot("period-map --largest 47 --x-range 9.5..30 --y-range 25.. --mark 12,30,47");
    assert_eq!(periods(&rectangle.data), whole.into_iter().filter(inside).collect::<Vec<_>>());
    rectangle.says(&["{12, 30, 47}"]);
    for (flags, cause) in [
        ("--x-range 50..60", "holds no set"),
        ("--x-range 30..40 --y-range 5..20", "holds no set"),
        ("--x-range 10..20 --mark 5,30,47", "not on this map"),
        ("--mark 5,30,48", "not on this map"),
        ("--resolution 0", "holds no set"),
    ] {
        run(&format!("plot period-map --largest 47 {flags} --out -")).refuses(cause);
    }
}

#[test]
fn a_huge_map_shows_one_true_set_in_each_cell() {
    let flags = "--largest 10^12 --x-range 4e11..5e11 --y-range 6e11..9e11 --resolution 3";
    let drawing = plot(&format!("period-map {flags}"));
    drawing.says(&["drawn at random"]);
    let sets = periods(&drawing.data);
    assert_eq!(sets.len(), 9);
    for [a, b, c, period] in sets {
        assert_eq!(run(&format!("period {a},{b},{c} --format json")).json(0)["period"], period);
    }
}

#[test]
fn the_cones_of_a_rectangle_cover_it() {
    let flags = "--x-range 0.2..0.24 --y-range 0.6..0.66 --mark 22,63,100";
    let drawing = plot(&format!("period-map --exact {flags}"));
    drawing.says(&["of the triples in view", "{22, 63, 100}"]);
    let cone = run("atlas --at 0.2201,0.6302,1 --format csv").exits(0);
    let sides = cone.lines().nth(1).unwrap().split(',').next().unwrap();
    assert!(drawing.data.contains(sides), "{sides} is not in {}", drawing.data);
    run("plot period-map --exact --x-range 10..20 --out -").refuses("a/c");
}

#[test]
fn a_row_of_a_heat_map_gets_the_first_class_that_holds() {
    let classes = "--class 'short: period <= a+b' --class 'period <= a+c'";
    let drawing = plot(&format!("heatmap --largest 12 {classes}"));
    drawing.says(&["55 sets of 3 moves", "short", "other"]);
    let class = |[a, b, c, period]: [u64; 4]| match period {
        _ if period <= a + b => format!("{a},{b},short"),
        _ if period <= a + c => format!("{a},{b},period <= a+c"),
        _ => format!("{a},{b},other"),
    };
    let expected: Vec<_> =
        periods(&plot("period-map --largest 12").data).into_iter().map(class).collect();
    assert_eq!(drawing.data.lines().skip(1).collect::<Vec<_>>(), expected);

    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "sweep --largest 12 --rows rows.csv").exits(0);
    assert_eq!(
        plot_in(folder.path(), &format!("heatmap rows.csv {classes}"), 0).data,
        drawing.data
    );
    run("plot heatmap --largest 12 --class 'x: period' --out -").refuses("not a condition");
    run("plot heatmap --max 1000 --out -").refuses("at most 20,000,000 rows");
}

#[test]
fn lines_and_exponentials_are_fitted() {
    let family = "scatter --family 1,n --for 'n=2..20 step 2' --x n";
    plot(&format!("{family} --fit linear")).says(&["slope 1.000, intercept 1.000"]);
    plot(&format!("{family} --y 3*2^n --fit exponential")).says(&["base 2.000", "later half"]);
}

#[test]
fn ratios_are_drawn_as_ratios() {
    let point = format!("\n{},{}\n", 2.0 / 7.0, 22.0 / 7.0);
    assert!(plot("scatter --largest 7 --x a/c --y period/c").data.contains(&point));
    let bins = plot("histogram --largest 7 --x period/c");
    assert_eq!(bins.column(2).iter().map(|count| count.parse::<u32>().unwrap()).sum::<u32>(), 15);
}

#[test]
fn rare_losing_positions_get_a_dot_where_their_cells_are_too_small() {
    let dots = |size| {
        plot(&format!("vector wythoff --outcome --size {size}")).marks("circle", "000000").len()
    };
    // Wythoff's pairs below 400 are (0, 0), and 152 others in both orders.
    assert_eq!((dots(400), dots(40)), (305, 0));
}
