//! The greatest value of one quantity for each value of another.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use sprague_core::Progress;
use sprague_grundy::sweep::Summary;
use sprague_report::figure::Mark;

use super::{Points, PointsView, plot, read};
use crate::fit::{Dataset, Number, Tally};
use crate::plot::Plot;
use crate::plot::drawn::Subject;
use crate::request::{Error, Result};

/// The most different values along the horizontal axis.
const MOST_RECORDS: usize = 5_000_000;

type Records = BTreeMap<Ordered, Ordered>;

/// The greatest `y` for each `x`. The longest period or preperiod of a sweep by its largest move
/// comes from the summary, and so needs no rows.
pub fn records(table: Dataset, view: &PointsView, progress: &dyn Progress) -> Result<Plot> {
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
        best.into_iter().try_for_each(|(x, y)| points.push(x.0, y.0)).map_err(Error::new)?;
        groups.push((value, points));
    }
    let name = match &view.y {
        y if y.starts_with("longest_") => y.clone(),
        y if is_length => format!("longest_{y}"),
        y => format!("greatest {y}"),
    };
    Ok(plot(groups, view, &name, Mark::Points)?.of_rows(&tally, subject))
}

fn of_summary(summary: &Summary, of_period: bool) -> (Records, Tally) {
    let whole = |number: u128| Ordered(Number::Whole(number.into()));
    let best = summary.by_largest.iter().filter_map(|group| {
        let witness = if of_period { &group.longest_period } else { &group.longest_preperiod };
        let witness = witness.as_ref()?;
        let length = if of_period { witness.period } else { witness.preperiod };
        Some((whole(witness.set.largest().into()), whole(length)))
    });
    let mut tally = Tally::default().about(summary);
    if summary.by_largest.iter().any(|group| group.largest_from.is_some()) {
        tally.remarks.push("Above 65,536 each point is the record of a range of moves.".into());
    }
    (best.collect(), tally)
}

fn add(best: &mut Records, x: Number, y: Number) -> Result<(), String> {
    let y = Ordered(y);
    let record = best.entry(Ordered(x)).or_insert_with(|| Ordered(y.0.clone()));
    if y > *record {
        *record = y;
    }
    if best.len() > MOST_RECORDS {
        return Err("records are drawn for at most 5,000,000 values of x".into());
    }
    Ok(())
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
