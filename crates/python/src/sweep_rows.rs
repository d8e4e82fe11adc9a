//! The rows of a sweep, by columns.

use std::slice::IterMut;

use sprague::core::Convention;
use sprague::grundy::sweep::{Plan, Rows};
use sprague::report::Cell;

use crate::columns::{Column, Columns};

pub(crate) fn by_columns(plan: &Plan, rows: &[Rows]) -> Columns {
    let mut table = Columns::new(plan.column_names());
    for rows in rows {
        add_rows(&mut table, rows, plan);
    }
    table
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
