//! One column of a table against another: every row, or the records.

mod column;
mod records;

use std::collections::BTreeMap;

pub(super) use column::Column;
use dashu_int::IBig;
pub use records::records;
use sprague_algebra::fit::{FitError, Search};
use sprague_core::{Progress, Refusal};
use sprague_report::figure::{Axis, Chart, Figure, Mark, Series};
use sprague_report::{Cell, grouped};
use sprague_text::{Advice, Number, Rank, Wanted, quote};

use super::drawn::Subject;
use super::trend::{self, Curves, INKS};
use super::{Plot, Trend};
use crate::dataset::{Dataset, Tally};
use crate::request::{Error, Result};

/// No reader could tell more series apart.
const MOST_SERIES: usize = 20;

/// For each value of the series, or just once, what was gathered from its rows.
type Groups<T> = Vec<(Option<Cell>, T)>;

/// What to put on the two axes.
#[derive(Clone, Debug)]
pub struct PointsView {
    /// The [quantity](Dataset) along the horizontal axis.
    pub x: String,
    /// The quantity along the vertical axis.
    pub y: String,
    /// Whether the horizontal axis is logarithmic.
    pub log_x: bool,
    /// Whether the vertical axis is logarithmic.
    pub log_y: bool,
    /// A curve to fit.
    pub trend: Option<Trend>,
    /// A quantity or a column of text, each of whose values gets a colour and a mark.
    pub series: Option<String>,
}

impl PointsView {
    /// `y` against `x` on linear axes.
    pub fn new(x: impl Into<String>, y: impl Into<String>) -> Self {
        Self { x: x.into(), y: y.into(), log_x: false, log_y: false, trend: None, series: None }
    }
}

/// A point for each row. Many points are drawn as their density.
pub fn scatter(table: Dataset, view: &PointsView, progress: &dyn Progress) -> Result<Plot> {
    if let Some(rows) = table.known_length(&[&view.x, &view.y]).filter(|&rows| rows > Column::MOST)
    {
        let works = format!("a scatter takes {}", grouped(Column::MOST));
        let refusal = Refusal::too_large(format!("the sweep has {} sets", grouped(rows)), works);
        return Err(Error::from(refusal).advising(Advice::new("draw a ").argument("sample")));
    }
    let subject = Subject::of(&table);
    let (groups, tally) = read(table, view, progress, Points::push)?;
    let mark = if view.series.is_some() { Mark::Points } else { Mark::Cloud };
    Ok(plot(groups, view, &view.y, mark, progress)?.of_rows(&tally, subject))
}

/// Has each row's x and y added to its group.
fn read<T: Default>(
    table: Dataset,
    view: &PointsView,
    progress: &dyn Progress,
    add: impl Fn(&mut T, Number, Number) -> Result<(), String>,
) -> Result<(Groups<T>, Tally)> {
    let mut wanted = vec![Wanted::number(&view.x), Wanted::number(&view.y)];
    wanted.extend(view.series.as_deref().map(Wanted::cell));
    let mut groups = BTreeMap::new();
    let tally = table.read_rows(&wanted, progress, |_, numbers, mut cells| {
        let (y, x, value) = (numbers.remove(1), numbers.remove(0), cells.pop());
        let group =
            groups.entry(value.as_ref().map(Rank::from)).or_insert_with(|| (value, T::default()));
        add(&mut group.1, x, y)?;
        if groups.len() > MOST_SERIES {
            return Err(format!(
                "there are more than {MOST_SERIES} series; draw a heat map, or choose rows"
            ));
        }
        Ok(())
    })?;
    Ok((groups.into_values().collect(), tally))
}

fn plot(
    groups: Groups<Points>,
    view: &PointsView,
    y_name: &str,
    mark: Mark,
    progress: &dyn Progress,
) -> Result<Plot> {
    let axis = |name: &str, column: fn(&Points) -> &Column| {
        let is_whole = groups.iter().all(|group| column(&group.1).is_whole());
        if is_whole { Axis::whole(spelled_out(name)) } else { Axis::real(spelled_out(name)) }
    };
    let mut chart = Chart::new(
        axis(&view.x, |points| &points.x).logarithmic(view.log_x),
        axis(y_name, |points| &points.y).logarithmic(view.log_y),
    );
    let (mut figure, mut unfitted) = (Figure::new(""), false);
    for ((value, points), ink) in groups.iter().zip(INKS.into_iter().cycle()) {
        let pairs = points.pairs()?;
        let mut curves = match view.trend {
            None => Curves::default(),
            Some(Trend::Power) => trend::of_later_half(&pairs, "power law", trend::power_law),
            Some(Trend::Exponential) => {
                trend::of_later_half(&pairs, "exponential", trend::exponential)
            }
            Some(Trend::Linear) => trend::line(&pairs),
            Some(Trend::Formula) => {
                trend::formula(&points.terms(view)?, (&view.y, &view.x), value.is_none(), progress)?
            }
        };
        unfitted |= view.trend.is_some() && curves.series.is_empty();
        let mut markers = vec![Series::new(mark, pairs).in_ink(ink)];
        if let Some(label) =
            view.series.as_ref().zip(value.as_ref()).map(|(name, value)| label(name, value))
        {
            curves.note = curves.note.map(|note| format!("{label}: {note}"));
            curves.series = curves
                .series
                .into_iter()
                .map(|(curve, label)| (curve.in_ink(ink), label))
                .collect();
            markers = markers.into_iter().map(|series| series.labelled(&label)).collect();
        } else if !curves.classes.is_empty() {
            markers = std::mem::take(&mut curves.classes);
        }
        curves.note.take().into_iter().for_each(|note| figure.note(note));
        chart = markers.into_iter().chain(curves.labelled()).fold(chart, Chart::with);
    }
    let header: Vec<_> =
        [view.x.clone(), y_name.into()].into_iter().chain(view.series.clone()).collect();
    let plot = Plot::new(figure.with(chart), move |table| {
        table.header(&header)?;
        groups.iter().try_for_each(|(value, Points { x, y })| {
            (0..x.values().len()).try_for_each(|index| {
                let row = [x.cell(index), y.cell(index), value.clone().into()];
                table.row(&row[..header.len()])
            })
        })
    });
    Ok(plot.undecided_if(unfitted))
}

/// The legend's name for the series in which `name` has this `value`.
fn label(name: &str, value: &Cell) -> String {
    match value {
        Cell::Empty => format!("no {name}"),
        Cell::Set(moves) => format!("{{{}}}", moves.replace(' ', ", ")),
        Cell::Text(text) if !["true", "false"].contains(&text.as_ref()) => text.to_string(),
        _ if name.contains(['=', '<', '>']) => format!("{name}: {value}"),
        _ => format!("{name} = {value}"),
    }
}

/// The names of a sweep's columns, as an axis spells them out.
pub(super) fn spelled_out(name: &str) -> &str {
    match name {
        "largest" => "largest move",
        "longest_period" => "longest period",
        "longest_preperiod" => "longest preperiod",
        "size" => "number of moves",
        other => other,
    }
}

#[derive(Default)]
struct Points {
    x: Column,
    y: Column,
}

impl Points {
    fn push(&mut self, x: Number, y: Number) -> Result<(), String> {
        self.x.push(x).and_then(|()| self.y.push(y))
    }

    fn pairs(&self) -> Result<Vec<(f64, f64)>, Refusal> {
        let (x, y) = (self.x.values(), self.y.values());
        Refusal::unless_memory_for(size_of::<(f64, f64)>() as u64 * x.len() as u64)?;
        Ok(x.iter().copied().zip(y.iter().copied()).collect())
    }

    /// The points as the terms of a sequence.
    fn terms(&self, view: &PointsView) -> Result<BTreeMap<i128, IBig>> {
        let mut terms = BTreeMap::new();
        for index in 0..self.x.values().len() {
            let n = self.x.whole(index).and_then(|n| i128::try_from(n).ok());
            let (n, term) = n.zip(self.y.whole(index)).ok_or_else(|| {
                Advice::new("a formula takes whole numbers; try ").setting("fit", "power")
            })?;
            if terms.insert(n, term.clone()).is_some_and(|other| other != term) {
                return Err(Advice::new(format!(
                    "no formula can fit, since {} has several values at {} = {n}; plot the \
                     records, or choose rows with ",
                    quote(&view.y),
                    view.x
                ))
                .argument("where")
                .into());
            }
            if terms.len() > Search::MOST_TERMS {
                return Err(FitError::TooManyTerms.into());
            }
        }
        Ok(terms)
    }
}
