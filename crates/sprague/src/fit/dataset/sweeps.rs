//! A sweep, saved or yet to be run, as a table.

use std::io::{self, BufWriter, Write};
use std::thread;

use sprague_core::{Convention, Progress, Silent};
use sprague_grundy::Settings;
use sprague_grundy::sweep::{Summary, Sweep, Totals, Witness};
use sprague_report::{counted, grouped};
use sprague_text::Source;

use super::{DataError, Number, Tally, read_source};

/// The columns of a summary, which has a row for each largest move.
const SUMMARY_COLUMNS: [&str; 8] = [
    "largest",
    "sets",
    "undecided",
    "purely_periodic",
    "sum_preperiod",
    "sum_period",
    "longest_period",
    "longest_preperiod",
];

/// Whether some quantity names a column that only a summary has.
pub(super) fn needs_summary(quantities: &[&str]) -> bool {
    let mut words =
        quantities.iter().flat_map(|q| q.split(|c: char| !c.is_alphabetic() && c != '_'));
    words.any(|word| SUMMARY_COLUMNS[1..].contains(&word))
}

/// The summary as a table. A figure that undecided sets could change is left empty, and so is a
/// largest move that stands for a range.
pub(super) fn summary_table(name: &str, summary: &Summary) -> Source {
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
        figures.map(|figure| figure.map_or_else(String::new, |f| f.to_string())).join(",")
    };
    let rows = summary.by_largest.iter().map(row);
    let lines: Vec<_> = std::iter::once(SUMMARY_COLUMNS.join(",")).chain(rows).collect();
    Source::from_bytes(format!("the summary of {name}"), lines.join("\n"))
}

/// Runs `sweep` with a further column for each quantity, and reads its rows as they come.
pub(super) fn read_rows<const N: usize>(
    (mut sweep, settings): (Sweep, Settings),
    quantities: [&str; N],
    progress: &dyn Progress,
    visit: impl FnMut(u64, [Number; N]) -> Result<(), String>,
) -> Result<Tally, DataError> {
    let names: [String; N] = std::array::from_fn(|index| format!("axis{}", index + 1));
    sweep.columns.extend(names.iter().zip(quantities).map(|(name, text)| format!("{name}={text}")));
    sweep.rows = true;
    let plan = sweep.plan()?;
    let failed = |cause: io::Error| DataError::Other(format!("cannot pass the rows on: {cause}"));
    let (reader, writer) = io::pipe().map_err(failed)?;
    thread::scope(|scope| {
        let running = thread::Builder::new().spawn_scoped(scope, || {
            let mut rows = BufWriter::with_capacity(1 << 16, writer);
            let summary = plan.run(settings, Some(&mut rows), progress)?;
            rows.flush().map_err(failed).map(|()| summary)
        });
        let running = running.map_err(failed)?;
        let mut refused = false;
        let mut visit = visit;
        let tally = Source::from_reader("the sweep", reader).map_err(Into::into).and_then(|rows| {
            read_source(rows, names.each_ref().map(String::as_str), None, &Silent, |line, row| {
                visit(line, row).inspect_err(|_| refused = true)
            })
        });
        let summary = running.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        match (summary, tally) {
            (Ok(summary), Ok(tally)) => Ok(tally.about(&summary)),
            // Whichever side fails first ends the other.
            (Err(cause), _) if !refused => Err(cause),
            (_, Err(cause)) | (Err(cause), _) => Err(cause),
        }
    })
}

impl Tally {
    /// The tally of rows that come from the sweep with this summary.
    pub(crate) fn about(mut self, summary: &Summary) -> Self {
        let Totals { sets, undecided, .. } = summary.totals;
        let values = match summary.convention.parse::<Convention>() {
            Ok(convention) => convention.describe(summary.kind),
            Err(_) => "outcomes under every seed".into(),
        };
        self.subject = format!("{}, {values}", counted(sets, "set"));
        self.undecided = undecided;
        self.remarks.extend(summary.shard.map(|shard| format!("Only shard {shard} of the sweep.")));
        self
    }

    /// As [`about`](Self::about), for the rows that a run kept.
    pub(super) fn kept_of(mut self, summary: &Summary) -> Self {
        let (rows, sets) = (self.used + self.excluded + self.empty, summary.totals.sets);
        if rows != sets {
            let (rows, sets) = (grouped(rows), counted(sets, "set"));
            self.remarks.push(format!("The run kept rows for {rows} of its {sets}."));
        }
        self.about(summary)
    }
}
