//! How the values of one column are distributed.

use sprague_core::{Progress, Refusal};
use sprague_grundy::sweep::Summary;
use sprague_report::figure::{Axis, Chart, Figure, Series};
use sprague_report::{Cell, counted, grouped};
use sprague_text::Advice;

use super::Plot;
use super::drawn::Subject;
use super::points::{Column, spelled_out};
use super::{LogArgs, RowsArgs};
use crate::dataset::{Dataset, Tally};
use crate::plots::FigureArgs;
use crate::request::Reply;
use crate::request::{Error, Result};
use crate::{Host, Request};
use serde::Deserialize;

const DEFAULT_BINS: usize = 60;
const MOST_BINS: usize = 2000;
/// Up to here an `f64` has every whole number and the edges between them.
const EXACT: f64 = (1u64 << 51) as f64;

/// How the values of a column are distributed
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
Examples:
  sprague plot histogram --max 128 --log --out periods.svg
  sprague plot histogram rows.csv --x preperiod --bins 20 --log-y --out preperiods.pdf")
)]
pub struct PlotHistogram {
    /// What to count: a column, or an expression in the columns [default: period]
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "COLUMN", allow_hyphen_values = true, alias = "column")
    )]
    pub x: Option<String>,
    /// About how many bins, at most 2000 [default: up to 60; doubling bins on a log axis]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = sprague_text::parse_number::<usize>))]
    pub bins: Option<usize>,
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

impl Request for PlotHistogram {
    type Report = Reply;

    fn run(self, host: &dyn Host) -> Result<Reply> {
        let (table, (log_x, log_y)) = (self.rows.open(host)?, self.log.axes());
        let x = self.x.unwrap_or_else(|| "period".into());
        let view = HistogramView { x, bins: self.bins, log_x, log_y };
        self.figure.draw(host, || histogram(table, &view, host.progress()))
    }
}

/// What to count, and in which bins.
#[derive(Clone)]
struct HistogramView {
    x: String,
    bins: Option<usize>,
    log_x: bool,
    log_y: bool,
}

/// The values from `from` up to but not including `until`.
#[derive(Clone, Copy)]
struct Bin {
    from: f64,
    until: f64,
    count: u64,
}

/// The number of rows in each bin of a quantity.
fn histogram(table: Dataset, view: &HistogramView, progress: &dyn Progress) -> Result<Plot> {
    if let Some(bins) = view.bins.filter(|bins| !(1..=MOST_BINS).contains(bins)) {
        let asked = format!("{} are asked for", counted(bins, "bin"));
        return Err(Refusal::too_large(asked, format!("there can be 1 to {MOST_BINS}")).into());
    }
    let subject = Subject::of(&table);
    // A summary counts only whole numbers, so a ratio needs the rows.
    let may_be_ratio = view.x.replace("//", "").contains('/');
    let summary = if may_be_ratio { None } else { table.summary(Some(&view.x), progress)? };
    let (plot, tally) = if let Some(summary) = summary {
        (of_summary(&summary, view)?, Tally::about(&summary))
    } else {
        let mut column = Column::default();
        let tally = table.read([&view.x], progress, |_, [x]| column.push(x))?;
        let values = column.values().iter().map(|&value| (value, 1));
        (weighted(&values, column.is_whole(), view, "row")?, tally)
    };
    Ok(plot.of_rows(&tally, subject))
}

fn of_summary(summary: &Summary, view: &HistogramView) -> Result<Plot> {
    // A sweep that was run for this plot counted its quantity last, under the parsed spelling.
    let named = summary.histograms.iter().rfind(|histogram| histogram.of == view.x);
    let bins = named.or(summary.histograms.last()).map_or(&[][..], |histogram| &histogram.bins);
    if bins.iter().all(|bin| bin.from == bin.to) {
        return weighted(&bins.iter().map(|bin| (bin.from as f64, bin.sets)), true, view, "set");
    }
    if view.bins.is_some() {
        let cause = "a run folder without rows has its counts only by powers of two, so ";
        return Err(Advice::new(cause).argument("bins").words(" cannot be set").into());
    }
    let hidden = bins.iter().filter(|bin| bin.from <= 0).map(|bin| bin.sets).sum();
    let doubling = (bins.iter().filter(|bin| bin.from > 0)).map(|bin| Bin {
        from: bin.from as f64,
        until: bin.to as f64 + 1.0,
        count: bin.sets,
    });
    let view = HistogramView { log_x: true, ..view.clone() };
    Ok(of_bins(doubling.collect(), hidden, true, &view, "set"))
}

/// The histogram of `values`, each with how many `noun`s have it.
fn weighted(
    values: &(impl Iterator<Item = (f64, u64)> + Clone),
    whole: bool,
    view: &HistogramView,
    noun: &str,
) -> Result<Plot> {
    let shown = |value: &(f64, u64)| value.0 > 0.0 || !view.log_x;
    let (least, most) = (values.clone().filter(shown))
        .fold((f64::MAX, f64::MIN), |(least, most), (x, _)| (least.min(x), most.max(x)));
    if least > most {
        let cause = if view.log_x { ": a log axis shows only values above 0" } else { "" };
        return Err(Error::new(format!("there is nothing to draw{cause}")));
    }
    let whole = whole && least.abs().max(most.abs()) < EXACT;
    let edges = if view.log_x {
        geometric_edges(least, most, view.bins, whole)
    } else {
        even_edges(least, most, view.bins.unwrap_or(DEFAULT_BINS), whole)
    };
    let mut bins: Vec<_> =
        edges.windows(2).map(|pair| Bin { from: pair[0], until: pair[1], count: 0 }).collect();
    for (value, count) in values.clone().filter(shown) {
        let index = bins.partition_point(|bin| bin.until <= value);
        bins[index].count += count;
    }
    let hidden = values.clone().filter(|value| !shown(value)).map(|value| value.1).sum();
    Ok(of_bins(bins, hidden, whole, view, noun))
}

/// `hidden` counts the values at or below 0, which a log axis cannot show.
fn of_bins(bins: Vec<Bin>, hidden: u64, whole: bool, view: &HistogramView, noun: &str) -> Plot {
    // The bar of a whole number stands over its tick.
    let shift = if whole && !view.log_x { 0.5 } else { 0.0 };
    let bars = bins.iter().map(|bin| (bin.from - shift, bin.until - shift, bin.count as f64));
    let name = spelled_out(&view.x);
    let x = if whole { Axis::whole(name) } else { Axis::real(name) }.logarithmic(view.log_x);
    let counts = match bins.first().map(|bin| bin.until - bin.from) {
        Some(width) if whole && !view.log_x && width > 1.0 => {
            format!("{noun}s in a bin of {}", grouped(width))
        }
        _ if whole && !view.log_x => format!("{noun}s"),
        _ => format!("{noun}s in a bin"),
    };
    let chart = Chart::new(x, Axis::whole(counts).logarithmic(view.log_y));
    let mut figure = Figure::new("").with(chart.with(Series::bars(bars)));
    if hidden > 0 {
        let verb = if hidden == 1 { "is" } else { "are" };
        let rows = counted(hidden, noun);
        figure.note(format!("{rows} at or below 0 {verb} left out (log scale of {name})."));
    }
    let header = ["from", if whole { "to" } else { "below" }, "count"];
    Plot::new(figure, move |table| {
        table.header(&header)?;
        bins.iter().try_for_each(|bin| {
            let end =
                if whole { Cell::from(bin.until as i128 - 1) } else { Cell::number(bin.until) };
            let start = if whole { Cell::from(bin.from as i128) } else { Cell::number(bin.from) };
            table.row(&[start, end, bin.count.into()])
        })
    })
}

/// Round edges, of which the first is at most `least` and the last is above `most`.
fn even_edges(least: f64, most: f64, bins: usize, whole: bool) -> Vec<f64> {
    let size = least.abs().max(most.abs());
    let finest = match (most - least) / bins as f64 {
        _ if whole => (most - least + 1.0) / bins as f64,
        0.0 => size.max(1e-3) / 10.0,
        finest => finest.max(size * 1e-13),
    };
    let power = if whole { finest.max(1.0) } else { finest }.log10().floor() as i32;
    // Parsing rounds correctly, so that 0.3 is an edge and not 0.30000000000000004.
    let decimal = |digits: i64| format!("{digits}e{power}").parse().unwrap_or(f64::INFINITY);
    let step = [1, 2, 5].into_iter().find(|&step| decimal(step) >= finest).unwrap_or(10);
    let guess = (least / decimal(step)).floor() as i64;
    let first = (guess - 1..=guess + 1).rfind(|count| decimal(count * step) <= least);
    up_to((first.unwrap_or(guess - 2)..).map(|count| decimal(count * step)), most)
}

fn geometric_edges(least: f64, most: f64, bins: Option<usize>, whole: bool) -> Vec<f64> {
    let (low, doublings) = (least.log2(), most.log2() - least.log2());
    let (first, step) = match bins {
        None if doublings >= 4.0 => ((low - 1e-9).ceil() - 1.0, 1.0),
        _ => (low, (doublings * 1.000001 / bins.unwrap_or(12) as f64).max(1e-3)),
    };
    let edge = |index: u32| (first + step * f64::from(index)).exp2();
    let edges = (0..).map(edge).map(|edge| if whole { (edge - 1e-9).ceil() } else { edge });
    let mut edges = up_to(edges, most);
    edges[0] = edges[0].min(least);
    edges.dedup();
    // The first bin holds the least value.
    edges.split_off(edges.partition_point(|&edge| edge <= least) - 1)
}

/// The edges up to the first that is above `most`.
fn up_to(edges: impl Iterator<Item = f64>, most: f64) -> Vec<f64> {
    let mut taken = Vec::new();
    for edge in edges {
        taken.push(edge);
        if edge > most && taken.len() > 1 {
            break;
        }
    }
    taken
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edges_are_round_and_enclose_the_values() {
        assert_eq!(even_edges(3.0, 6.0, 60, true), [3.0, 4.0, 5.0, 6.0, 7.0]);
        assert_eq!(even_edges(-7.0, 20.0, 4, true), [-10.0, 0.0, 10.0, 20.0, 30.0]);
        assert_eq!(even_edges(0.3, 0.55, 3, false), [0.3, 0.4, 0.5, 0.6]);
        assert_eq!(
            geometric_edges(3.0, 64.0, None, true),
            [2.0, 4.0, 8.0, 16.0, 32.0, 64.0, 128.0]
        );
        assert_eq!(geometric_edges(1.0, 3.0, None, true), [1.0, 2.0, 3.0, 4.0]);
        for (least, most) in [(5.0, 5.0), (1e-9, 1e200), (1e20, 1e20), (0.1, 0.1 + 1e-16)] {
            for edges in
                [even_edges(least, most, 60, false), geometric_edges(least, most, None, false)]
            {
                assert!(edges[0] <= least && most < edges[edges.len() - 1], "{edges:?}");
                assert!(edges.is_sorted_by(|a, b| a < b), "{edges:?}");
            }
        }
    }
}
