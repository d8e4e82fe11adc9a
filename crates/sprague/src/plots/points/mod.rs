//! One column of a table against another: every row, or the records.

mod column;
mod records;

use std::collections::BTreeMap;

pub(super) use column::Column;
use dashu_int::IBig;
use sprague_algebra::fit::{FitError, Search};
use sprague_core::{Progress, Refusal};
use sprague_report::figure::{Axis, Chart, Figure, Mark, Series};
use sprague_report::{Cell, grouped};
use sprague_text::{Advice, Number, Rank, Wanted, quote};

use super::drawn::Subject;
use super::trend::{self, Curves, INKS};
use super::{LogArgs, RowsArgs};
use super::{Plot, Trend};
use crate::dataset::{Dataset, Tally};
use crate::plots::FigureArgs;
use crate::request::Reply;
use crate::request::{Error, Result};
use crate::{Host, Request};
use serde::Deserialize;

/// No reader could tell more series apart.
const MOST_SERIES: usize = 20;

/// For each value of the series, or just once, what was gathered from its rows.
type Groups<T> = Vec<(Option<Cell>, T)>;

/// A point for each row, or the density of many
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
Examples:
  sprague plot scatter --max 128 --x period --y preperiod --log --out cloud.png
  sprague plot scatter --family 1,b,c --for 'b=2..6 step 2' --for c=7..60 --x c --series b --out b.svg
  sprague plot scatter family.csv --x n --fit formula --out family.pdf")
)]
pub struct PlotScatter {
    /// The axes, the rows and the figure.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub points: PointsArgs,
}

impl Request for PlotScatter {
    type Report = Reply;

    fn run(self, host: &dyn Host) -> Result<Reply> {
        self.points.draw(host, scatter)
    }
}

/// The greatest value of one column for each value of another, such as the longest period by
/// largest move
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
Examples:
  sprague plot records --max 128 --log --fit power --out records.svg
  sprague plot records run/ --y preperiod --out preperiods.pdf
  sprague plot records rows.csv --x a --where 'c != a + b' --out by-least-move.png")
)]
pub struct PlotRecords {
    /// The axes, the rows and the figure.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub points: PointsArgs,
}

impl Request for PlotRecords {
    type Report = Reply;

    fn run(self, host: &dyn Host) -> Result<Reply> {
        self.points.draw(host, records::records)
    }
}

/// The arguments of `plot records` and `plot scatter`.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
pub struct PointsArgs {
    /// The horizontal axis: a column, or an expression in the columns [default: largest]
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMN", allow_hyphen_values = true))]
    pub x: Option<String>,
    /// The vertical axis: a column, or an expression in the columns [default: period]
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMN", allow_hyphen_values = true))]
    pub y: Option<String>,
    /// Give each value of this column or expression its own colour and mark
    #[cfg_attr(feature = "cli", arg(long, value_name = "EXPR", allow_hyphen_values = true))]
    pub series: Option<String>,
    /// Fit a curve to the points
    #[cfg_attr(feature = "cli", arg(long, value_enum, value_name = "CURVE"))]
    pub fit: Option<Trend>,
    /// The logarithmic axes.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub log: LogArgs,
    /// The rows to draw.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub rows: RowsArgs,
    /// The figure's files and its looks.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub figure: FigureArgs,
}

impl PointsArgs {
    fn draw(
        self,
        host: &dyn Host,
        make: fn(Dataset, &PointsView, &dyn Progress) -> Result<Plot>,
    ) -> Result<Reply> {
        let (table, (log_x, log_y)) = (self.rows.open(host)?, self.log.axes());
        let (x, y) =
            (self.x.unwrap_or_else(|| "largest".into()), self.y.unwrap_or_else(|| "period".into()));
        let view = PointsView { x, y, log_x, log_y, trend: self.fit, series: self.series };
        self.figure.draw(host, || make(table, &view, host.progress()))
    }
}

/// What to put on the two axes.
struct PointsView {
    x: String,
    y: String,
    log_x: bool,
    log_y: bool,
    trend: Option<Trend>,
    series: Option<String>,
}

/// A point for each row. Many points are drawn as their density.
fn scatter(table: Dataset, view: &PointsView, progress: &dyn Progress) -> Result<Plot> {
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
