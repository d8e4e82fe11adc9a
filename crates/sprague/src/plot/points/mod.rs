//! One column of a table against another: every row, or the records.

mod column;
mod records;

use std::collections::BTreeMap;

pub(super) use column::Column;
use dashu::integer::IBig;
pub use records::records;
use sprague_algebra::fit::{FitError, Search};
use sprague_core::{Progress, Refusal};
use sprague_report::figure::{Chart, Figure, Mark, Series};
use sprague_report::grouped;
use sprague_text::quote;

use super::trend::{self, Curves};
use super::{Plot, PlotError, Trend};
use crate::fit::{Dataset, Number};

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
    if let Some(rows) = table.known_length(&[&view.x, &view.y]).filter(|&rows| rows > Column::MOST)
    {
        let works = format!("a scatter takes {}; draw a --sample", grouped(Column::MOST));
        return Err(
            Refusal::too_large(format!("the sweep has {} sets", grouped(rows)), works).into()
        );
    }
    let (mut points, condition) = (Points::default(), table.condition().map(String::from));
    let tally = table.read([&view.x, &view.y], progress, |_, [x, y]| points.push(x, y))?;
    Ok(points.plot(view, &view.y, Mark::Cloud)?.of_rows(&tally, condition.as_deref()))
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

    fn plot(self, view: &PointsView, y_name: &str, mark: Mark) -> Result<Plot, PlotError> {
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

        let (x_name, y_name) = (spelled_out(&view.x), spelled_out(y_name));
        let chart = Chart::new(self.x.axis(x_name, view.log_x), self.y.axis(y_name, view.log_y));
        let chart =
            curves.series.into_iter().fold(chart.with(Series::new(mark, points)), Chart::with);
        let mut figure = Figure::new("").with(chart);
        curves.note.into_iter().for_each(|note| figure.note(note));

        let header = [view.x.clone(), y_name.into()];
        let plot = Plot::new(figure, move |table| {
            table.header(&header)?;
            (0..count).try_for_each(|index| table.row(&[self.x.cell(index), self.y.cell(index)]))
        });
        Ok(plot.undecided_if(unfitted))
    }

    /// The points as the terms of a sequence.
    fn terms(&self, view: &PointsView) -> Result<BTreeMap<i128, IBig>, PlotError> {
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
