//! A sweep, saved or yet to be run, as a table.

use std::sync::mpsc;

use sprague_core::{Cancelled, Silent};
use sprague_grundy::Settings;
use sprague_grundy::sweep::{Rows, Space, Summary, Sweep, Totals, Witness};
use sprague_text::{Number, Ratio};

use super::reading::Request;
use super::{DataError, Tally, Wanted};

/// The columns of a summary, which has a row for each largest move.
pub(super) const SUMMARY_COLUMNS: [&str; 8] = [
    "largest",
    "sets",
    "undecided",
    "purely_periodic",
    "sum_preperiod",
    "sum_period",
    "longest_period",
    "longest_preperiod",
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

/// Reads the summary as a table. A figure that undecided sets could change is left empty, and so is
/// a largest move that stands for a range.
pub(super) fn read_summary(
    name: &str,
    summary: &Summary,
    request: Request,
) -> Result<Tally, DataError> {
    let row = |group: &Totals| {
        let decided = |figure: Option<u128>| figure.filter(|_| group.undecided == 0);
        let longest =
            |witness: &Option<Witness>, of: fn(&Witness) -> u128| witness.as_ref().map(of);
        let figures = [
            group.largest.filter(|_| group.largest_from.is_none()).map(u128::from),
            Some(group.sets.into()),
            Some(group.undecided.into()),
            decided(Some(group.purely_periodic.into())),
            decided(Some(group.sum_preperiod)),
            decided(Some(group.sum_period)),
            decided(longest(&group.longest_period, |witness| witness.period)),
            decided(longest(&group.longest_preperiod, |witness| witness.preperiod)),
        ];
        figures.map(|figure| figure.map(|whole| Number::Whole(whole.into()))).into()
    };
    let rows = summary.by_largest.iter().map(row);
    Ok(request
        .of_numbers(&format!("the summary of {name}"), &SUMMARY_COLUMNS.map(String::from), rows)?
        .about(summary))
}

/// Runs `sweep` with a further column for each quantity, and reads their values as they come.
pub(super) fn read_rows(
    mut sweep: Sweep,
    settings: Settings,
    Request { wanted, progress, visit, .. }: Request,
) -> Result<Tally, DataError> {
    let own = own_names(&sweep);
    let mut unused =
        (1u64..).map(|index| format!("axis{index}")).filter(|name| !own.contains(name));
    let name = |wanted: &Wanted| wanted.name.map(String::from).or_else(|| unused.next());
    let names: Vec<_> = wanted.iter().filter_map(name).collect();
    sweep
        .axes
        .extend(names.iter().zip(wanted).map(|(name, wanted)| format!("{name}={}", wanted.text)));
    let (width, plan) = (sweep.axes.len().max(1), sweep.plan()?);
    // The visitor need not be `Send`, so it stays on this thread.
    let (sender, receiver) = mpsc::sync_channel::<Vec<Option<Ratio>>>(2);
    let pool = crate::pool::like_current()
        .map_err(|cause| DataError::Other(format!("cannot start the sweep: {cause}")))?;
    let (mut summary, mut is_drained) = (Err(Cancelled.into()), false);
    let tally = pool.in_place_scope(|scope| {
        let take = move |rows: Rows| sender.send(rows.axes).map_err(|_| Cancelled);
        scope.spawn(|_| summary = plan.run_rows(settings, take, progress));
        let pieces = receiver.into_iter().chain(std::iter::from_fn(|| {
            is_drained = true;
            None
        }));
        let rows = pieces.flat_map(|columns| {
            let rows = columns.len() / width;
            let cell = move |place: usize| columns[place].map(super::row::number);
            let row =
                move |row: usize| (row * width - wanted.len()..row * width).map(&cell).collect();
            (1..=rows).map(row)
        });
        let by_name: Vec<_> =
            wanted.iter().zip(&names).map(|(wanted, text)| Wanted { text, ..*wanted }).collect();
        let visit = &mut |line, numbers: &mut _, cells| visit(line, numbers, cells);
        let request = Request { wanted: &by_name, condition: None, progress: &Silent, visit };
        request.of_numbers("the sweep", &names, rows)
    });
    match (summary, tally) {
        (Ok(summary), Ok(tally)) => Ok(tally.about(&summary)),
        // Whichever side fails first ends the other.
        (Err(cause), _) if is_drained => Err(cause.into()),
        (_, Err(cause)) => Err(cause),
        (Err(cause), _) => Err(cause.into()),
    }
}
