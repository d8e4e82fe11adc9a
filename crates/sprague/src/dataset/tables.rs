//! Choosing the table in a file, and reading quantities from its rows.

use sprague_core::Progress;
use sprague_core::lists::GameColumns;
use sprague_report::Cell;
use sprague_text::{
    BFile, Document, Games, Gap, Header, HeldRow, Number, Quantity, Query, ReadError, Row, Source,
    Table, Wanted,
};

use super::{Counts, DataError, Visit};

pub(super) const BFILE_COLUMNS: [&str; 2] = ["n", "value"];

/// Columns that do not give a game. That is a fault only for a quantity that needs the moves.
struct NoGames(ReadError);

impl Games for NoGames {
    fn moves(&self, _row: &Row) -> Result<Result<Vec<u64>, String>, String> {
        Err(self.0.cause.clone())
    }

    fn column(&self) -> Option<usize> {
        None
    }
}

/// The names of the table under `header`, with its moves if it has games.
pub(crate) fn query(header: &Header) -> Query {
    let games = GameColumns::are_in(header).then(|| -> Box<dyn Games> {
        match GameColumns::find(header) {
            Ok(columns) => Box::new(columns),
            Err(fault) => Box::new(NoGames(fault)),
        }
    });
    Query::new(header, games)
}

/// Whether `header` is one by its shape alone. A title or a comment above two numbers belongs to a
/// b-file.
pub(super) fn is_header(header: &Header) -> bool {
    let columns = 0..header.names().len();
    let first_row: Vec<_> = columns.filter_map(|at| header.first_cells(at).next()).collect();
    let words = first_row
        .iter()
        .flat_map(|cell| cell.split([' ', ',', ';']))
        .filter(|word| !word.is_empty());
    let is_pair =
        words.clone().count() == 2 && words.clone().all(|word| word.parse::<f64>().is_ok());
    match (header.is_comment(), header.fits()) {
        (true, _) => header.names().len() > 2 || header.has_index(),
        (false, true) => true,
        (false, false) => !is_pair || GameColumns::are_in(header),
    }
}

/// The table in which all the `wanted` quantities have a meaning. Failing that it is the one that
/// the shape shows, so that an error can list its columns, or else a b-file.
pub(super) fn choose(document: Document, wanted: &[Wanted]) -> Result<Table, ReadError> {
    let gives_meaning = |header: &Header| {
        let mut query = query(header);
        !wanted.is_empty() && wanted.iter().all(|wanted| query.understands(wanted))
    };
    let found = if document.headers().into_iter().any(gives_meaning) {
        document.table(gives_meaning)?
    } else {
        document.table(is_header)?
    };
    found.or_else(of_bfile)
}

fn of_bfile(mut source: Source) -> Result<Table, ReadError> {
    if source.peek(0)?.is_none() {
        return Err(source.error("it is empty"));
    }
    let name = source.name().to_owned();
    let file = BFile::read(source, None).map_err(|error| {
        let cause = format!("there is no header, nor is this a b-file: {}", error.cause);
        ReadError { cause, ..error }
    })?;
    let terms = (i128::from(file.offset)..).zip(file.terms);
    Ok(held(&name, &BFILE_COLUMNS, terms.map(|(n, term)| [n.to_string(), term.to_string()])))
}

/// A table of these `rows`, which count as the lines from 1.
pub(super) fn held<const N: usize>(
    name: &str,
    columns: &[&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> Table {
    let rows = (1..).zip(rows).map(|(line, cells)| HeldRow::new(line, cells)).collect();
    Table::of_rows(Source::from_bytes(name, []), columns.map(String::from).into(), rows)
}

/// The quantities of the rows of one block, one row after another.
#[derive(Default)]
struct Values {
    lines: Vec<u64>,
    numbers: Vec<Number>,
    cells: Vec<Cell>,
    counts: Counts,
}

/// Evaluates the `wanted` quantities on every core, and shows them to `visit` in order.
pub(super) fn read_rows(
    mut table: Table,
    (wanted, condition): (&[Wanted], Option<&str>),
    progress: &dyn Progress,
    visit: &mut Visit,
) -> Result<Counts, DataError> {
    let header = table.header().clone();
    let mut query = query(&header);
    let quantities = wanted.iter().map(|wanted| query.quantity(wanted));
    let quantities = quantities.collect::<Result<Vec<_>, _>>()?;
    condition.into_iter().try_for_each(|condition| query.keep_only(condition))?;
    let cells_of_a_row = wanted.iter().filter(|wanted| wanted.as_cell).count();
    let numbers_of_a_row = wanted.len() - cells_of_a_row;

    let evaluate = |values: &mut Values, row: &Row| {
        for (wanted, quantity) in wanted.iter().zip(&quantities) {
            if wanted.as_cell {
                values.cells.push(label(&query, quantity, row)?);
            } else {
                values.numbers.push(query.number(quantity, row)?);
            }
        }
        Ok(())
    };
    let add = |values: &mut Values, row: &Row| {
        let kept = query
            .keeps(row)
            .and_then(|keeps| if keeps { evaluate(values, row).map(|()| true) } else { Ok(false) });
        if values.counts.add(kept)? {
            values.lines.push(row.line);
        }
        values.numbers.truncate(values.lines.len() * numbers_of_a_row);
        values.cells.truncate(values.lines.len() * cells_of_a_row);
        Ok(())
    };
    let (mut counts, mut row) = (Counts::default(), Vec::new());
    progress.start(None, "rows");
    table.fold_blocks(Values::default, add, |values| {
        let (mut numbers, mut cells) = (values.numbers.into_iter(), values.cells.into_iter());
        for line in values.lines {
            row.clear();
            row.extend(numbers.by_ref().take(numbers_of_a_row));
            visit(line, &mut row, cells.by_ref().take(cells_of_a_row).collect())
                .map_err(|cause| header.error_at(line, cause))?;
        }
        counts += values.counts;
        Ok::<_, DataError>(progress.advance(values.counts.rows())?)
    })?;
    counts.require_rows(table.source().name())
}

/// A value that names a series or a colour. `85\,564` is used as a number here, but a code is not.
fn label(query: &Query, quantity: &Quantity, row: &Row) -> Result<Cell, Gap> {
    let cell = Cell::from(query.value(quantity, row)?);
    let Some(column) = quantity.column() else { return Ok(cell) };
    let text = &row[column];
    let is_set_in_type = text.contains(|c: char| c.is_ascii_digit())
        && !text.contains(['^', ' '])
        && !text.bytes().all(|byte| byte.is_ascii_digit());
    Ok(match cell {
        _ if query.game_column() == Some(column) => Cell::text(text),
        Cell::Text(_) if is_set_in_type => {
            row.number(column).ok().flatten().map_or(cell, Cell::from)
        }
        cell => cell,
    })
}
