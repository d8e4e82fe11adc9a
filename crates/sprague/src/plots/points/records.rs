//! The greatest value of one quantity for each value of another.

use std::collections::BTreeMap;

use sprague_core::Progress;
use sprague_grundy::sweep::Summary;
use sprague_report::figure::Mark;
use sprague_text::Number;

use super::{Points, PointsView, plot, read};
use crate::dataset::{Dataset, Tally};
use crate::plots::Plot;
use crate::plots::drawn::Subject;
use crate::request::{Error, Result};

/// The most different values along the horizontal axis.
const MOST_RECORDS: usize = 5_000_000;

type Records = BTreeMap<Number, Number>;

/// The greatest `y` for each `x`. The longest period or preperiod of a sweep by its largest move
/// comes from the summary, and so needs no rows.
pub(super) fn records(table: Dataset, view: &PointsView, progress: &dyn Progress) -> Result<Plot> {
    let is_length = matches!(view.y.as_str(), "period" | "preperiod");
    let subject = Subject::of(&table);
    let is_summarised = is_length && view.x == "largest" && view.series.is_none();
    let summary = if is_summarised { table.summary(None, progress)? } else { None };
    let (records, tally) = match summary.map(|summary| of_summary(&summary, view.y == "period")) {
        Some((best, tally)) => (vec![(None, best)], tally),
        None => read(table, view, progress, add)?,
    };
    let mut groups = Vec::new();
    for (value, best) in records {
        let mut points = Points::default();
        best.into_iter().try_for_each(|(x, y)| points.push(x, y)).map_err(Error::new)?;
        groups.push((value, points));
    }
    let name = match &view.y {
        y if y.starts_with("longest_") => y.clone(),
        y if is_length => format!("longest_{y}"),
        y => format!("greatest {y}"),
    };
    Ok(plot(groups, view, &name, Mark::Points, progress)?.of_rows(&tally, subject))
}

fn of_summary(summary: &Summary, of_period: bool) -> (Records, Tally) {
    let whole = |number: u128| Number::Whole(number.into());
    let best = summary.by_largest.iter().filter_map(|group| {
        let witness = if of_period { &group.longest_period } else { &group.longest_preperiod };
        let witness = witness.as_ref()?;
        let length = if of_period { witness.period } else { witness.preperiod };
        Some((whole(witness.set.largest().into()), whole(length)))
    });
    let mut tally = Tally::about(summary);
    if summary.by_largest.iter().any(|group| group.largest_from.is_some()) {
        tally.remarks.push("Above 65,536 each point is the record of a range of moves.".into());
    }
    (best.collect(), tally)
}

fn add(best: &mut Records, x: Number, y: Number) -> Result<(), String> {
    let record = best.entry(x).or_insert_with(|| y.clone());
    if y > *record {
        *record = y;
    }
    if best.len() > MOST_RECORDS {
        return Err("records are drawn for at most 5,000,000 values of x".into());
    }
    Ok(())
}
