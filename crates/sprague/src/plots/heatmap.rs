//! A cell for each row of a table, coloured by one of its columns.

use std::collections::BTreeMap;

use num_integer::Integer;
use sprague_core::Progress;
use sprague_report::figure::{Band, Figure, Ink, Key, Mosaic};
use sprague_report::{Cell, grouped};
use sprague_text::{Advice, Rank, Wanted, quote};

use super::Plot;
use super::drawn::{Subject, admit_cells};
use super::points::{Column, spelled_out};
use crate::dataset::Dataset;
use crate::request::{Error, Result};

const MOST_ROWS: usize = 20_000_000;
/// For a column of text. Neighbours differ in lightness.
const INKS: [Ink; 8] = [
    Ink::Sky,
    Ink::Vermilion,
    Ink::Yellow,
    Ink::Blue,
    Ink::Orange,
    Ink::Green,
    Ink::Black,
    Ink::Purple,
];
/// Cells that stand apart from the colours.
const MISSING: f32 = f32::MIN;
const NOT_POSITIVE: f32 = 0.0;

/// What a [`heatmap`] shows. Each is a [quantity](Dataset).
#[derive(Clone, Debug)]
pub struct HeatmapView {
    /// The horizontal axis.
    pub x: String,
    /// The vertical axis.
    pub y: String,
    /// The colour, which may be a column of text.
    pub colour: String,
    /// Whether the colours are on a logarithmic scale.
    pub log_colour: bool,
}

impl HeatmapView {
    /// `colour` over `x` and `y`, on a linear scale.
    pub fn new(x: impl Into<String>, y: impl Into<String>, colour: impl Into<String>) -> Self {
        Self { x: x.into(), y: y.into(), colour: colour.into(), log_colour: false }
    }
}

/// A cell for each row. Rows that share a cell must agree in their colour.
pub fn heatmap(table: Dataset, view: &HeatmapView, progress: &dyn Progress) -> Result<Plot> {
    let subject = Subject::of(&table);
    let (mut x, mut y, mut colours) = (Column::default(), Column::default(), Vec::new());
    let wanted = [Wanted::number(&view.x), Wanted::number(&view.y), Wanted::cell(&view.colour)];
    let tally = table.read_rows(&wanted, progress, |_, numbers, cells| {
        colours.extend(cells);
        if colours.len() > MOST_ROWS {
            return Err(format!("a heat map takes at most {} rows", grouped(MOST_ROWS)));
        }
        y.push(numbers.remove(1)).and_then(|()| x.push(numbers.remove(0)))
    })?;

    let ((columns, even_x), (rows, even_y)) = (places(&x), places(&y));
    let count =
        admit_cells(columns.len() as u128 * rows.len() as u128, Advice::new("choose fewer rows"))?;
    let (key, shades) = shades(&colours, view)?;
    // For each cell, the row that it shows, counted from 1.
    let mut shown = vec![0u32; count];
    for row in 0..colours.len() {
        let place =
            |places: &[f64], of: &Column| places.partition_point(|&at| at < of.values()[row]);
        let cell = &mut shown[place(&rows, &y) * columns.len() + place(&columns, &x)];
        if *cell > 0 && Rank::from(&colours[*cell as usize - 1]) != Rank::from(&colours[row]) {
            return Err(Advice::new(format!(
                "{} has several values at {} = {}, {} = {}; choose one row for each with ",
                quote(&view.colour),
                view.x,
                x.cell(row),
                view.y,
                y.cell(row)
            ))
            .argument("where")
            .into());
        }
        *cell = row as u32 + 1;
    }
    let cells =
        shown.into_iter().map(|row| if row == 0 { f32::NAN } else { shades[row as usize - 1] });
    let mosaic = Mosaic::new(columns.len(), key)
        .across(spelled_out(&view.x), 0)
        .up(spelled_out(&view.y))
        .at_places(columns, rows)
        .with(Band::new(0, cells.collect()));
    let mut figure = Figure::new("").with(mosaic);
    for (name, _) in [(&view.x, even_x), (&view.y, even_y)].into_iter().filter(|axis| !axis.1) {
        figure.note(format!("The values of {name} stand side by side, not to scale."));
    }
    let header = [view.x.clone(), view.y.clone(), view.colour.clone()];
    let plot = Plot::new(figure, move |table| {
        table.header(&header)?;
        let mut rows = colours.iter().enumerate();
        rows.try_for_each(|(row, colour)| table.row(&[x.cell(row), y.cell(row), colour.clone()]))
    });
    Ok(plot.of_rows(&tally, subject))
}

/// The values along an axis, and whether they are evenly spaced. A few gaps between whole numbers
/// are filled, so that they show.
fn places(column: &Column) -> (Vec<f64>, bool) {
    let mut places = column.values().to_vec();
    places.sort_by(f64::total_cmp);
    places.dedup();
    let (first, last) = (places[0], places[places.len() - 1]);
    if column.is_whole() && first.abs().max(last.abs()) < 1e15 {
        let step =
            places.iter().fold(0, |step: u64, place| step.gcd(&((place - first) as u64))).max(1);
        let steps = (last - first) as u64 / step;
        if steps <= 4 * places.len() as u64 + 64 {
            return ((0..=steps).map(|index| first + (index * step) as f64).collect(), true);
        }
    }
    let step = (last - first) / (places.len() - 1).max(1) as f64;
    let is_even = places.windows(2).all(|pair| (pair[1] - pair[0] - step).abs() < step * 1e-6);
    (places, is_even)
}

/// The key, and each row's value in it.
fn shades(colours: &[Cell], view: &HeatmapView) -> Result<(Key, Vec<f32>)> {
    let shade = |cell: &Cell| match Rank::from(cell) {
        Rank::Number(number) if view.log_colour => Some((number.to_f64() as f32).max(NOT_POSITIVE)),
        Rank::Number(number) => Some(number.to_f64() as f32),
        Rank::Missing => Some(MISSING),
        _ => None,
    };
    if let Some(shades) = colours.iter().map(shade).collect() {
        let mut apart = vec![(MISSING, "no value".into(), Ink::Grey)];
        apart.extend(view.log_colour.then(|| (NOT_POSITIVE, "0 or less".into(), Ink::Pale)));
        let name = spelled_out(&view.colour).into();
        return Ok((Key::Ramp { name, logarithmic: view.log_colour, apart }, shades));
    }
    let classes: BTreeMap<_, _> =
        colours.iter().map(|cell| (Rank::from(cell), cell.to_string())).collect();
    if classes.len() > INKS.len() {
        let cause = format!(
            "{} holds text, with more than {} different values",
            quote(&view.colour),
            INKS.len()
        );
        return Err(Error::new(cause));
    }
    let shades =
        colours.iter().map(|cell| classes.range(..Rank::from(cell)).count() as f32).collect();
    let name = |name: String| if name.is_empty() { "no value".into() } else { name };
    Ok((Key::Classes(classes.into_values().map(name).zip(INKS).collect()), shades))
}
