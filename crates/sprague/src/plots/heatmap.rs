//! A cell for each row of a table, coloured by one of its columns.

use std::collections::BTreeMap;

use num_integer::Integer;
use sprague_core::Progress;
use sprague_report::figure::{Band, Figure, Ink, Key, Mosaic};
use sprague_report::{Cell, grouped};
use sprague_text::{Advice, Rank, Wanted, quote};

use super::Plot;
use super::RowsArgs;
use super::drawn::{Subject, admit_cells};
use super::points::{Column, spelled_out};
use crate::dataset::Dataset;
use crate::plots::FigureArgs;
use crate::request::Reply;
use crate::request::{Error, Result};
use crate::request::{Value, given, refuse_beside};
use crate::{Host, Request};
use serde::Deserialize;
use serde::Deserializer;
use sprague_core::Refusal;
use sprague_text::brackets_opened;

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
/// The class of the rows that belong to no other.
const OTHER: &str = "other";
/// That class and the undecided rows have greys, so each ink is free for a named class.
const MOST_CLASSES: usize = INKS.len();

/// A cell for each row: two columns give its place, and a third its colour
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
Examples:
  sprague plot heatmap --largest 64 --x a --y b --colour period --out periods.svg
  sprague plot heatmap rows.csv --where 'a = 1' --x c --y b --colour preperiod --out preperiods.pdf
  sprague plot heatmap --largest 64 --class 'a+b: period = a+b' --class 'a+c: period = a+c' --out sums.svg")
)]
pub struct PlotHeatmap {
    /// The horizontal axis: a column, or an expression in the columns [default: a]
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMN", allow_hyphen_values = true))]
    pub x: Option<String>,
    /// The vertical axis [default: b]
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMN", allow_hyphen_values = true))]
    pub y: Option<String>,
    /// What the colours show: numbers, or a column with a few different texts [default: period]
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "COLUMN", allow_hyphen_values = true, alias = "color")
    )]
    pub colour: Option<String>,
    /// Colour by named classes, such as 'a+b: period = a+b'. Repeat it for each class. A row gets
    /// the first class whose condition holds, or else `other`
    #[cfg_attr(
        feature = "cli",
        arg(long = "class", value_name = "NAME:CONDITION", allow_hyphen_values = true)
    )]
    #[serde(deserialize_with = "classes")]
    pub classes: Vec<Class>,
    /// Put the colours on a logarithmic scale
    #[cfg_attr(feature = "cli", arg(long))]
    pub log: bool,
    /// The rows to draw.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub rows: RowsArgs,
    /// The figure's files and its looks.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub figure: FigureArgs,
}

impl Request for PlotHeatmap {
    type Report = Reply;

    fn run(self, host: &dyn Host) -> Result<Reply> {
        if !self.classes.is_empty() {
            refuse_beside("classes", given!(self: colour, log))?;
        }
        if self.classes.len() > MOST_CLASSES {
            return Err(
                Error::new(format!("there may be at most {MOST_CLASSES} classes")).about("classes")
            );
        }
        let usual_colour = if self.classes.is_empty() { "period" } else { "class" };
        let [x, y, colour] = [(self.x, "a"), (self.y, "b"), (self.colour, usual_colour)]
            .map(|(given, usual)| given.unwrap_or_else(|| usual.into()));
        let view = HeatmapView { x, y, colour, classes: self.classes, log_colour: self.log };
        let table = self.rows.open(host)?;
        self.figure.draw(host, || heatmap(table, &view, host.progress()))
    }
}

/// A name for the rows in which a condition holds.
///
/// On the command line a class is `NAME: CONDITION`, or a condition that is its own name.
#[derive(Clone, Debug)]
pub struct Class {
    /// Its entry in the legend.
    pub name: String,
    /// An expression in the columns.
    pub condition: String,
}

impl From<&str> for Class {
    fn from(text: &str) -> Self {
        // The colon of `all(x=1..3: ...)` belongs to the condition.
        let named = text.split_once(':').filter(|(name, _)| brackets_opened(name) == 0);
        let (name, condition) = named.unwrap_or((text, text));
        Self { name: name.trim().into(), condition: condition.trim().into() }
    }
}

/// Classes are a mapping from names to conditions, or texts as on the command line.
fn classes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Class>, D::Error> {
    let named =
        |(name, condition): (String, Value)| Ok(Class { name, condition: condition.read()? });
    let classes = match Value::deserialize(deserializer)? {
        Value::Map(entries) => entries.into_iter().map(named).collect(),
        texts => texts
            .read()
            .map(|texts: Vec<String>| texts.iter().map(|text| text.as_str().into()).collect()),
    };
    classes.map_err(serde::de::Error::custom)
}

/// What a heat map shows.
struct HeatmapView {
    x: String,
    y: String,
    /// The quantity of the colours, or the word `class`.
    colour: String,
    classes: Vec<Class>,
    log_colour: bool,
}

impl HeatmapView {
    /// A row's colour, from its `cells`: the one quantity, or whether each class's condition holds.
    fn colour_of(&self, mut cells: Vec<Cell>) -> Result<Cell, String> {
        if self.classes.is_empty() {
            return Ok(cells.remove(0));
        }
        for (class, cell) in self.classes.iter().zip(cells) {
            match cell.to_string().to_lowercase().as_str() {
                // A sweep gives a condition as a number.
                "true" | "1" => return Ok(class.name.clone().into()),
                "false" | "0" => {}
                // An undecided row may belong to this class.
                "" => return Ok(Cell::Empty),
                _ => {
                    return Err(format!(
                        "the class {} is not a condition",
                        quote(&class.condition)
                    ));
                }
            }
        }
        Ok(OTHER.into())
    }
}

/// A cell for each row. Rows that share a cell must agree in their colour.
fn heatmap(table: Dataset, view: &HeatmapView, progress: &dyn Progress) -> Result<Plot> {
    if let Some(rows) =
        table.known_length(&[&view.x, &view.y]).filter(|&rows| rows > MOST_ROWS as u64)
    {
        let works = format!("a heat map takes at most {} rows", grouped(MOST_ROWS));
        return Err(
            Refusal::too_large(format!("the sweep has {} sets", grouped(rows)), works).into()
        );
    }
    let subject = Subject::of(&table);
    let (mut x, mut y, mut colours) = (Column::default(), Column::default(), Vec::new());
    let mut wanted = vec![Wanted::number(&view.x), Wanted::number(&view.y)];
    wanted.extend(view.classes.iter().map(|class| Wanted::cell(&class.condition)));
    wanted.extend(view.classes.is_empty().then(|| Wanted::cell(&view.colour)));
    let tally = table.read_rows(&wanted, progress, |_, numbers, cells| {
        colours.push(view.colour_of(cells)?);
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
    if !view.classes.is_empty() {
        let named = view.classes.iter().map(|class| class.name.clone()).zip(INKS);
        let rest = [(OTHER.into(), Ink::Pale), ("undecided".into(), Ink::Grey)];
        let key: Vec<_> = named.chain(rest).collect();
        let place = |cell: &Cell| {
            let name = cell.to_string();
            key.iter().position(|class| class.0 == name).unwrap_or(key.len() - 1) as f32
        };
        let shades = colours.iter().map(place).collect();
        return Ok((Key::Classes(key), shades));
    }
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
