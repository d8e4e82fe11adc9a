//! One column of a table against another: every row, or the records.

mod column;

use std::cmp::Ordering;
use std::collections::BTreeMap;

pub(super) use column::Column;
use sprague_algebra::fit::{FitError, Search};
use sprague_core::{Progress, Refusal};
use sprague_report::figure::{Chart, Figure, Mark, Series};
use sprague_text::quote;

use super::trend::{self, Curves};
use super::{Plot, PlotError, Trend};
use crate::fit::{Dataset, Number, Tally};

/// The most different values along the horizontal axis of a plot of records.
const MOST_RECORDS: usize = 5_000_000;

/// What to put on the two axes.
#[derive(Clone, Debug)]
#[non_exhaustive]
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
}

impl PointsView {
    /// `y` against `x` on linear axes.
    pub fn new(x: impl Into<String>, y: impl Into<String>) -> Self {
        Self { x: x.into(), y: y.into(), log_x: false, log_y: false, trend: None }
    }
}

/// A point for each row. Many points are drawn as their density.
pub fn scatter(
    table: Dataset,
    view: &PointsView,
    progress: &dyn Progress,
) -> Result<Plot, PlotError> {
    let mut points = Points::new(&view.y, table.condition());
    points.tally = table.read([&view.x, &view.y], progress, |_, [x, y]| points.push(x, y))?;
    points.plot(view, Mark::Cloud)
}

/// The greatest `y` for each `x`.
pub fn records(
    table: Dataset,
    view: &PointsView,
    progress: &dyn Progress,
) -> Result<Plot, PlotError> {
    let mut points = Points::new(&greatest(&view.y), table.condition());
    let mut best = BTreeMap::new();
    points.tally = table.read([&view.x, &view.y], progress, |_, [x, y]| {
        let y = Ordered(y);
        let record = best.entry(Ordered(x)).or_insert_with(|| Ordered(y.0.clone()));
        if y > *record {
            *record = y;
        }
        if best.len() > MOST_RECORDS {
            return Err("records are drawn for at most 5,000,000 values of x".into());
        }
        Ok(())
    })?;
    best.into_iter().try_for_each(|(x, y)| points.push(x.0, y.0)).map_err(PlotError::Unsuited)?;
    points.plot(view, Mark::Points)
}

pub(super) fn greatest(name: &str) -> String {
    match name {
        "period" | "preperiod" => format!("longest {name}"),
        _ => format!("greatest {name}"),
    }
}

/// The names of a sweep's columns, as an axis spells them out.
pub(super) fn spelled_out(name: &str) -> &str {
    match name {
        "largest" => "largest move",
        "size" => "number of moves",
        other => other,
    }
}

pub(super) struct Points {
    x: Column,
    y: Column,
    y_name: String,
    condition: Option<String>,
    pub(super) tally: Tally,
}

impl Points {
    pub(super) fn new(y_name: &str, condition: Option<&str>) -> Self {
        let (x, y, tally) = Default::default();
        Self { x, y, y_name: y_name.into(), condition: condition.map(String::from), tally }
    }

    pub(super) fn push(&mut self, x: Number, y: Number) -> Result<(), String> {
        self.x.push(x).and_then(|()| self.y.push(y))
    }

    pub(super) fn plot(self, view: &PointsView, mark: Mark) -> Result<Plot, PlotError> {
        let count = self.x.values().len();
        Refusal::unless_memory_for(size_of::<(f64, f64)>() as u64 * count as u64)?;
        let points: Vec<_> =
            self.x.values().iter().copied().zip(self.y.values().iter().copied()).collect();
        let curves = match view.trend {
            None => Curves::default(),
            Some(Trend::Power) => trend::power_law(&points),
            Some(Trend::Formula) => trend::formula(self.terms(view)?, &view.y, &view.x)?,
        };
        let unfitted = view.trend.is_some() && curves.series.is_empty();

        let (x_name, y_name) = (spelled_out(&view.x), spelled_out(&self.y_name));
        let chart = Chart::new(self.x.axis(x_name, view.log_x), self.y.axis(y_name, view.log_y));
        let chart =
            curves.series.into_iter().fold(chart.with(Series::new(mark, points)), Chart::with);
        let mut figure = Figure::new("").with(chart);
        let only = self.condition.iter().map(|condition| format!("Only rows where {condition}."));
        only.chain(self.tally.note()).chain(curves.note).for_each(|note| figure.note(note));

        let header = [view.x.clone(), self.y_name.replace("longest ", "longest_")];
        let plot = Plot::new(figure, move |table| {
            table.header(&header)?;
            (0..count).try_for_each(|index| table.row(&[self.x.cell(index), self.y.cell(index)]))
        });
        Ok(plot.undecided_if(unfitted))
    }

    /// The points as the terms of a sequence.
    fn terms(&self, view: &PointsView) -> Result<BTreeMap<i128, dashu::integer::IBig>, PlotError> {
        let mut terms = BTreeMap::new();
        for index in 0..self.x.values().len() {
            let n = self.x.whole(index).and_then(|n| i128::try_from(n).ok());
            let (n, term) = n.zip(self.y.whole(index)).ok_or_else(|| {
                PlotError::Unsuited("a formula takes whole numbers; try --fit power".into())
            })?;
            if terms.insert(n, term.clone()).is_some_and(|other| other != term) {
                return Err(PlotError::Unsuited(format!(
                    "no formula can fit, since {} has several values at {} = {n}; plot the \
                     records, or choose rows with --where",
                    quote(&view.y),
                    view.x
                )));
            }
            if terms.len() > Search::MOST_TERMS {
                return Err(FitError::TooManyTerms.into());
            }
        }
        Ok(terms)
    }
}

/// A number in its numerical order, exactly where two are whole.
struct Ordered(Number);

impl Ord for Ordered {
    fn cmp(&self, other: &Self) -> Ordering {
        match (&self.0, &other.0) {
            (Number::Whole(a), Number::Whole(b)) => a.cmp(b),
            (a, b) => a.to_f64().total_cmp(&b.to_f64()),
        }
    }
}

impl PartialOrd for Ordered {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Ordered {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Ordered {}
