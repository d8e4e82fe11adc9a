//! The rows of a sweep, gathered by columns as they come.

use std::slice::IterMut;

use anyhow::Result;
use sprague::core::{Cancelled, Convention};
use sprague::grundy::Settings;
use sprague::grundy::sweep::{Plan, Rows, Summary};
use sprague::report::Cell;

use crate::columns::{Column, Columns, admit};
use crate::work::Watch;

pub(crate) fn run_with_rows(
    plan: &Plan,
    settings: Settings,
    watch: &Watch,
) -> Result<(Summary, Option<Columns>)> {
    let (sweep, mut table) = (plan.sweep(), Columns::new(plan.column_names()));
    if sweep.filters.is_empty() && sweep.keep.is_empty() {
        admit(u128::from(plan.length()) * table.each.len() as u128)?;
    }
    let mut admitted = Ok(());
    let take = |rows: Rows| {
        admitted = table.count_rows(rows.answers.len());
        admitted.as_ref().map(|()| add_rows(&mut table, &rows, plan)).map_err(|_| Cancelled)
    };
    let summary = plan.run_rows(settings, take, watch);
    admitted?;
    Ok((summary?, Some(table)))
}

/// Fills the columns that the plan names, one after another.
fn add_rows(table: &mut Columns, rows: &Rows, plan: &Plan) {
    fn fill(table: &mut IterMut<Column>, cells: impl Iterator<Item: Into<Cell>>) {
        if let Some(column) = table.next() {
            cells.for_each(|cell| column.push(&cell.into()));
        }
    }
    /// Several columns, whose `entries` stand row after row.
    fn fill_each<T: Copy + Into<Cell>>(table: &mut IterMut<Column>, entries: &[T], rows: usize) {
        let width = entries.len().checked_div(rows).unwrap_or(0);
        (0..width).for_each(|place| fill(table, entries[place..].iter().step_by(width).copied()));
    }
    let (sweep, answers, table) = (plan.sweep(), &rows.answers, &mut table.each.iter_mut());
    fill_each(table, &rows.parameters, answers.len());
    if plan.size().is_some() {
        fill_each(table, &rows.moves, answers.len());
    } else if let Some(column) = table.next() {
        column.push_sets(&rows.moves, &rows.sizes);
    }
    fill(table, answers.iter().map(|_| sweep.measure.name()));
    if rows.seeds.is_empty() {
        let convention = Cell::text(&sweep.convention);
        table
            .next()
            .into_iter()
            .for_each(|column| answers.iter().for_each(|_| column.push(&convention)));
    } else {
        fill(table, rows.seeds.iter().map(|seed| Convention::Seed(seed.clone()).to_string()));
    }
    fill(table, answers.iter().map(|answer| answer.map(|cycle| cycle.preperiod)));
    fill(table, answers.iter().map(|answer| answer.map(|cycle| cycle.period)));
    fill(table, answers.iter().map(|answer| answer.map_or("undecided", |_| "proved")));
    fill_each(table, &rows.columns, answers.len());
}
