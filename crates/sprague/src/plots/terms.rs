//! A b-file or a column of a table, wrapped into rows like the values of a game.

use std::collections::BTreeMap;

use sprague_core::{Measure, Progress};
use sprague_report::figure::{Figure, Key};
use sprague_text::column_key;
use sprague_text::{Advice, Number, Wanted};

use super::drawn::{Subject, admit_cells};
use super::sequence::{band, wrapped};
use super::{Plot, SequenceView, values, wrap};
use crate::dataset::Dataset;
use crate::request::{Error, Result};

/// Cells hold an `f32`, which has every whole number up to here.
const EXACT: u64 = 1 << 24;
const MOST_TERMS: usize = 1 << 24;

/// The terms of `column`, indexed by `by`. By default these are `value`, `outcome` or the last
/// column, and `n`, `heap` or the number of the row. No period is sought.
pub(super) fn terms(
    table: Dataset,
    (column, by): (Option<&str>, Option<&str>),
    view: &SequenceView,
    progress: &dyn Progress,
) -> Result<Plot> {
    let (subject, columns) = (Subject::of(&table), table.columns());
    let called = |names: [&str; 2]| {
        columns
            .iter()
            .map(String::as_str)
            .find(|column| names.contains(&column_key(column).as_str()))
    };
    let last = columns.last().filter(|_| columns.len() <= 2).map(String::as_str);
    let column = column.or(called(["value", "outcome"])).or(last).ok_or_else(|| {
        Advice::new(format!("choose one of the columns {} with ", columns.join(", ")))
            .argument("column")
    })?;
    let first =
        columns.first().filter(|first| columns.len() == 2 && *first != column).map(String::as_str);
    let by = by.or(called(["n", "heap"])).or(first);

    let wanted: Vec<_> = [column].into_iter().chain(by).map(Wanted::number).collect();
    let (mut terms, mut rows) = (BTreeMap::new(), 0);
    let tally = table.read_rows(&wanted, progress, |_, numbers, _| {
        let index: u64 = numbers.drain(1..).next().map_or(Ok(rows), Number::into_whole)?;
        let term: i64 = numbers
            .remove(0)
            .into_whole()
            .ok()
            .filter(|term: &i64| term.unsigned_abs() <= EXACT)
            .ok_or("colours show whole numbers up to 2^24; draw a scatter")?;
        rows += 1;
        let is_chosen = view.heaps.as_ref().is_none_or(|heaps| heaps.contains(&index.into()));
        if is_chosen && terms.insert(u128::from(index), term).is_some_and(|other| other != term) {
            return Err(format!("an earlier row has another term at {index}"));
        }
        if terms.len() > MOST_TERMS {
            return Err("at most 2^24 terms are drawn, so choose a range of heaps".into());
        }
        Ok(())
    })?;
    if by.is_none() && tally.counts.empty > 0 {
        let cause = "an empty cell would shift the later terms; name their indices with ";
        return Err(Advice::new(cause).argument("by").into());
    }
    let (Some(first), Some(last)) = (terms.keys().next(), terms.keys().next_back()) else {
        return Err(Error::new("the table has no term at those indices"));
    };
    let indices = *first..last + 1;
    admit_cells(
        indices.end - indices.start,
        Advice::new("choose a range with ").argument("heaps"),
    )?;
    let width =
        view.wrap.map_or_else(|| wrap::by_likeness(|n| terms.get(&n), &indices), u128::from);
    admit_cells(
        width + indices.end - indices.start,
        Advice::new("choose a smaller ").argument("wrap"),
    )?;

    let (lowest, most) =
        terms.values().fold((0, 0), |(least, most), &term| (term.min(least), term.max(most)));
    let key = match values::key(Measure::Nim, most as u64) {
        key if lowest == 0 => key,
        _ => Key::Ramp { name: column.into(), logarithmic: false, apart: Vec::new() },
    };
    let index = by.unwrap_or("n");
    let cells = band(|n| terms.get(&n).map_or(f32::NAN, |&term| term as f32), indices, width);
    let figure = Figure::new("").with(wrapped(key, index, width).with_numerals().with(cells));
    let header = [index.to_owned(), column.into()];
    let plot = Plot::new(figure, move |table| {
        table.header(&header)?;
        terms.iter().try_for_each(|(&index, &term)| table.row(&[index.into(), term.into()]))
    });
    Ok(plot.of_rows(&tally, subject))
}
