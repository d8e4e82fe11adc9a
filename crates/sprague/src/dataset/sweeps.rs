//! A sweep, saved or yet to be run, as a table.

use std::sync::mpsc;

use sprague_core::{Cancelled, Progress};
use sprague_grundy::Settings;
use sprague_grundy::sweep::{Rows, Space, Summary, Sweep, Totals, Witness};
use sprague_report::Cell;
use sprague_text::{Advice, Gap, Number, Ratio, ReadError, Table, Wanted};

use super::{Counts, DataError, Tally, Visit, tables};

/// The columns of a summary, which has a row for each largest move.
pub(super) const SUMMARY_COLUMNS: [&str; 10] = [
    "largest",
    "sets",
    "undecided",
    "purely_periodic",
    "sum_preperiod",
    "sum_period",
    "longest_period",
    "longest_period_set",
    "longest_preperiod",
    "longest_preperiod_set",
];

/// Whether some quantity names a column that only a summary has. The `own` names of a sweep's
/// parameters and columns hide those.
pub(super) fn needs_summary(quantities: &[&str], own: &[String]) -> bool {
    let mut words =
        quantities.iter().flat_map(|q| q.split(|c: char| !c.is_alphabetic() && c != '_'));
    words.any(|word| SUMMARY_COLUMNS[1..].contains(&word) && !own.iter().any(|name| name == word))
}

/// The names that the user gave to the parameters and columns of `sweep`.
pub(super) fn own_names(sweep: &Sweep) -> Vec<String> {
    let parameters =
        if let Space::Family { parameters, .. } = &sweep.space { &parameters[..] } else { &[] };
    let names = parameters.iter().chain(&sweep.columns).filter_map(|text| text.split_once('='));
    names.map(|(name, _)| name.trim().into()).collect()
}

/// The summary as a table. A figure that undecided sets could change is left empty, and so is a
/// largest move that stands for a range.
pub(super) fn summary_table(name: &str, summary: &Summary) -> Table {
    let row = |group: &Totals| {
        let decided = |cell: Option<String>| cell.filter(|_| group.undecided == 0);
        let record = |witness: &Option<Witness>, of: fn(&Witness) -> String| {
            decided(witness.as_ref().map(of))
        };
        let cells = [
            group.largest.filter(|_| group.largest_from.is_none()).map(|last| last.to_string()),
            Some(group.sets.to_string()),
            Some(group.undecided.to_string()),
            decided(Some(group.purely_periodic.to_string())),
            decided(Some(group.sum_preperiod.to_string())),
            decided(Some(group.sum_period.to_string())),
            record(&group.longest_period, |witness| witness.period.to_string()),
            record(&group.longest_period, |witness| witness.set.spaced()),
            record(&group.longest_preperiod, |witness| witness.preperiod.to_string()),
            record(&group.longest_preperiod, |witness| witness.set.spaced()),
        ];
        cells.map(Option::unwrap_or_default)
    };
    let rows = summary.by_largest.iter().map(row);
    tables::held(&format!("the summary of {name}"), &SUMMARY_COLUMNS, rows)
}

/// Runs `sweep` with an axis for each quantity, and reads their values as they come.
pub(super) fn read_rows(
    mut sweep: Sweep,
    settings: Settings,
    wanted: &[Wanted],
    progress: &dyn Progress,
    visit: &mut Visit,
) -> Result<Tally, DataError> {
    const NAME: &str = "the sweep";
    let own = own_names(&sweep);
    let mut unused =
        (1u64..).map(|index| format!("axis{index}")).filter(|name| !own.contains(name));
    let axis = |wanted: &Wanted| {
        let name = wanted.name.map(String::from).or_else(|| unused.next())?;
        Some(format!("{name}={}", wanted.text))
    };
    sweep.axes = wanted.iter().filter_map(axis).collect();
    let plan = sweep.plan()?;
    // The visitor need not be `Send`, so it stays on this thread.
    let (sender, receiver) = mpsc::sync_channel::<Vec<Option<Ratio>>>(2);
    let pool = crate::pool::like_current().map_err(|cause| {
        let advice = Advice::new("ask for fewer ").argument("threads");
        DataError::Unavailable(format!("cannot start the sweep: {cause}"), advice)
    })?;
    let (mut summary, mut counts, mut numbers) =
        (Err(Cancelled.into()), Counts::default(), Vec::new());
    let mut add = |row: &[Option<Ratio>]| {
        let (line, mut cells) = (counts.rows() + 1, Vec::new());
        numbers.clear();
        let visited = wanted.iter().zip(row).try_for_each(|(wanted, value)| {
            match value.map(Number::from) {
                value if wanted.as_cell => cells.push(Cell::from(value)),
                value => numbers.push(value.ok_or(Gap::Empty)?),
            }
            Ok(())
        });
        let visited = visited.and_then(|()| Ok(visit(line, &mut numbers, cells).map(|()| true)?));
        counts.add(visited).map(drop).map_err(|cause| ReadError::new(NAME, Some(line), cause))
    };
    // If the visitor fails, the receiver goes, and that ends the sweep.
    pool.in_place_scope(|scope| {
        let take = move |rows: Rows| sender.send(rows.axes).map_err(|_| Cancelled);
        scope.spawn(|_| summary = plan.run_rows(settings, take, progress));
        receiver.into_iter().try_for_each(|axes| axes.chunks(wanted.len()).try_for_each(&mut add))
    })?;
    Ok(Tally::about(&summary?).with(counts.require_rows(NAME)?))
}
