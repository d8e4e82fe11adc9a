//! Reading the chosen columns of the chosen rows, on every core.

use std::io::Write;

use sprague_core::Progress;
use sprague_report::{Cell, CsvWriter};
use sprague_text::{Order, Quantity, Query, Row, Table, Value, Wanted};

use super::headings::{Heading, Layout, Naming};
use crate::dataset::{Counts, Dataset, Opened, Tally, query};
use crate::request::{Error, Result};

/// A table with the quantities that are chosen from it.
pub(super) struct Selection {
    pub(super) layout: Layout,
    table: Table,
    query: Query,
    quantities: Vec<Quantity>,
    tally: Tally,
    /// What became of the rows, once they have all been read.
    counts: Option<Counts>,
}

impl Selection {
    /// Chooses the `columns` of a table that also has what the `sort` keys need.
    pub(super) fn new(
        source: Dataset,
        columns: &str,
        sort: &[String],
        progress: &dyn Progress,
    ) -> Result<Self> {
        let listed = Wanted::list(columns).into_iter().map(|item| Wanted { as_cell: true, ..item });
        let listed: Vec<_> = listed.collect();
        let keys = sort.iter().flat_map(|list| Wanted::list(list));
        let keys = keys.map(|key| Wanted::cell(key.text.trim_start_matches('-')));
        let needed: Vec<_> =
            listed.iter().copied().filter(|item| item.text != "*").chain(keys).collect();
        let Opened { table, condition, tally } = source.into_table(&needed, progress)?;
        let (header, mut chosen) = (table.header(), Vec::new());
        let mut query = query(header);
        for item in &listed {
            if item.text != "*" {
                let quantity = query.quantity(item)?;
                let is_word = item.text.chars().all(|c| c.is_alphanumeric() || c == '_');
                let naming = match item.name {
                    Some(_) => Naming::Given,
                    None if is_word || quantity.column().is_some() => Naming::Copied,
                    None => Naming::Expression,
                };
                chosen.push((item.heading(), naming, quantity));
                continue;
            }
            if header.has_index() {
                table.source().note("the first column has no name, and is taken for row numbers");
            }
            let copy = |at: usize| (header.names()[at].as_str(), Naming::Copied, Quantity::at(at));
            chosen.extend(header.content().into_iter().map(copy));
        }
        condition.into_iter().try_for_each(|condition| query.keep_only(&condition))?;
        let heading = |(name, naming, quantity): &(&str, Naming, Quantity)| Heading {
            name: (*name).into(),
            naming: *naming,
            has_games: quantity.column().is_some_and(|column| {
                query.game_column() == Some(column)
                    || Heading::names_record_holders(&header.names()[column])
            }),
            has_fractions: quantity.divides(),
        };
        let layout = Layout { headings: chosen.iter().map(heading).collect(), is_numbered: false };
        let quantities = chosen.into_iter().map(|(.., quantity)| quantity).collect();
        Ok(Self { layout, table, query, quantities, tally, counts: None })
    }

    /// Sorts the rows that meet the condition, and keeps the first `head` of them.
    pub(super) fn order(
        &mut self,
        sort: &[String],
        head: Option<usize>,
        progress: &dyn Progress,
    ) -> Result<()> {
        progress.start(None, "rows");
        if sort.is_empty() && head.is_none() {
            return Ok(());
        }
        let keys: Vec<_> = sort.iter().flat_map(|list| Wanted::list(list)).collect();
        let (order, query) = (Order::new(&mut self.query, &keys, head)?, &self.query);
        let mut all = Counts::default();
        let admit = |counts: &mut Counts, row: &Row| counts.add(query.keeps(row));
        order.apply(&mut self.table, query, admit, |counts| {
            all += counts;
            Ok::<_, Error>(progress.advance(counts.rows())?)
        })?;
        self.counts = Some(all);
        Ok(())
    }

    /// What the result must say about the rows that it lacks.
    pub(super) fn notes(&self) -> Vec<String> {
        self.tally.clone().with(self.counts.unwrap_or_default()).notes()
    }

    /// The notes of the reader so far, and then [`notes`](Self::notes).
    pub(super) fn all_notes(&self) -> Vec<String> {
        [self.table.source().log().notes(), self.notes()].concat()
    }

    /// Hands `take` the cells of each row. Games are as typed, unless sets are `interpreted`.
    pub(super) fn for_each_row(
        &mut self,
        interpreted: bool,
        progress: &dyn Progress,
        mut take: impl FnMut(&[Cell]) -> std::io::Result<()>,
    ) -> Result<()> {
        let (layout, mut number) = (self.layout.clone(), 0u64);
        let counter = usize::from(layout.is_numbered);
        let add = |cells: &mut Vec<Cell>,
                   values: &mut dyn Iterator<Item = Result<Value, String>>| {
            let start = cells.len();
            cells.resize(start + counter, Cell::Empty);
            for (value, heading) in values.zip(&layout.headings[counter..]) {
                cells.push(match value? {
                    Value::Typed(game) if heading.has_games && !game.is_empty() => {
                        game.to_owned().into()
                    }
                    value => value.into(),
                });
            }
            if interpreted {
                layout.interpret(&mut cells[start..]);
            }
            Ok(())
        };
        self.fold(progress, Vec::new, add, |mut cells| {
            for row in cells.chunks_exact_mut(layout.headings.len().max(1)) {
                number += 1;
                row[..counter].fill(number.into());
                take(row)?;
            }
            Ok(())
        })
    }

    /// Writes the rows as CSV, which the threads make. `header` goes out with the first of them, so
    /// that a small table with a fault prints nothing.
    pub(super) fn write_csv(
        &mut self,
        header: Vec<u8>,
        out: &mut dyn Write,
        progress: &dyn Progress,
    ) -> Result<()> {
        let repeated = |heading: &Heading| self.layout.needs_decimals(&heading.name);
        let repeated: Vec<_> = self.layout.headings.iter().map(repeated).collect();
        let add = |csv: &mut CsvWriter<Vec<u8>>,
                   values: &mut dyn Iterator<Item = Result<Value, String>>| {
            let mut fractions = Vec::new();
            let mut write = |value, is_repeated| match value {
                Value::Typed(text) => csv.typed(text),
                value if is_repeated => {
                    fractions.push(Cell::from(value));
                    csv.cell(&fractions[fractions.len() - 1])
                }
                value => csv.cell(&value.into()),
            };
            for (value, &is_repeated) in values.zip(&repeated) {
                write(value?, is_repeated).map_err(|cause| cause.to_string())?;
            }
            let ended = fractions.iter().try_for_each(|cell| csv.decimal(cell));
            ended.and_then(|()| csv.end_row()).map_err(|cause| cause.to_string())
        };
        let (mut held, mut is_first) = (header, true);
        self.fold(
            progress,
            || CsvWriter::new(Vec::new()),
            add,
            |csv| {
                if std::mem::take(&mut is_first) {
                    held.extend(csv.into_inner()?);
                    return Ok(());
                }
                Ok(out.write_all(&std::mem::replace(&mut held, csv.into_inner()?))?)
            },
        )?;
        Ok(out.write_all(&held)?)
    }

    /// Has the values of each row that meets the condition added to its block.
    fn fold<T: Send>(
        &mut self,
        progress: &dyn Progress,
        start: impl Fn() -> T + Sync,
        add: impl Fn(&mut T, &mut dyn Iterator<Item = Result<Value, String>>) -> Result<(), String>
        + Sync,
        mut take: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let (query, quantities, mut all) = (&self.query, &self.quantities, Counts::default());
        let add = |(block, counts): &mut (T, Counts), row: &Row| {
            if !counts.add(query.keeps(row))? {
                return Ok(());
            }
            add(block, &mut quantities.iter().map(|quantity| query.value(quantity, row)))
        };
        self.table.fold_blocks(
            || (start(), Counts::default()),
            add,
            |(block, counts)| {
                all += counts;
                progress.advance(counts.rows())?;
                take(block)
            },
        )?;
        self.counts.get_or_insert(all);
        Ok(())
    }
}
