//! Reading a sweep's `rows.csv` for an audit. It goes through the reader of all tables, so it may
//! have been saved again by a spreadsheet.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::path::Path;

use sprague_core::{Answer, Periodicity, SubtractionSet};
use sprague_text::{ReadError, Row, Source, Table, is_missing, parse_table_number};

use crate::sweep::{Plan, SweepError};

/// A preperiod or period this large must be wrong, since no search gets so far. Below it, the sum
/// of the two cannot overflow.
const IMPOSSIBLE: u128 = 1 << 126;

pub(super) struct SavedRow {
    pub(super) parameters: Vec<i128>,
    pub(super) set: SubtractionSet,
    pub(super) answer: Answer,
}

/// Rows that cannot be read are reported as a discrepancy with the summary, and not as bad input.
fn discrepancy(error: &ReadError) -> SweepError {
    SweepError::Invalid(error.to_string())
}

fn open(path: &Path) -> Result<Table, SweepError> {
    Source::open(path).and_then(Table::open).map_err(|error| discrepancy(&error))
}

pub(super) fn read<'a>(
    plan: &'a Plan,
    path: &Path,
) -> Result<impl Iterator<Item = Result<SavedRow, SweepError>> + Send + use<'a>, SweepError> {
    let (mut table, mut waiting) = (open(path)?, VecDeque::new());
    let columns = table.header().content();
    Ok(std::iter::from_fn(move || {
        while waiting.is_empty() {
            let add = |row: &Row| {
                waiting.push_back(parse(plan, row, &columns).ok_or("this is no row of the sweep")?);
                Ok(())
            };
            match table.next_rows(add) {
                Ok(true) => {}
                Ok(false) => break,
                Err(error) => return Some(Err(discrepancy(&error))),
            }
        }
        waiting.pop_front().map(Ok)
    }))
}

fn parse(plan: &Plan, row: &Row, columns: &[usize]) -> Option<SavedRow> {
    let mut cells = columns.iter().map(|&column| &row[column]);
    let parameters = cells.by_ref().take(plan.space.parameter_names().len());
    let parameters = parameters.map(|cell| cell.parse().ok()).collect::<Option<_>>()?;
    let moves = cells.by_ref().take(plan.size.unwrap_or(1)).flat_map(|cell| cell.split(' '));
    let moves = moves.map(|s| s.parse().ok()).collect::<Option<Vec<u64>>>()?;
    // The kind and the convention come first.
    let figures = [cells.nth(2)?, cells.next()?];
    let answer = if figures.into_iter().all(is_missing) {
        Answer::Undecided { searched: 0 }
    } else {
        let [preperiod, period] = figures.map(|cell| parse_table_number(cell).ok());
        let preperiod = preperiod.filter(|&preperiod| preperiod < IMPOSSIBLE)?;
        let period = period.filter(|period| (1..IMPOSSIBLE).contains(period))?;
        Answer::Proved(Periodicity { preperiod, period })
    };
    Some(SavedRow { parameters, set: SubtractionSet::new(moves).ok()?, answer })
}

/// The cells of a table as a sweep writes them, with commas between them and nothing else.
pub(super) struct PlainLines {
    table: Table,
    columns: Vec<usize>,
    bytes: VecDeque<u8>,
}

impl PlainLines {
    pub(super) fn open(path: &Path) -> Result<Self, SweepError> {
        let table = open(path)?;
        let (columns, mut bytes) = (table.header().content(), VecDeque::new());
        add_line(columns.iter().map(|&column| &table.header().names()[column][..]), &mut bytes);
        Ok(Self { table, columns, bytes })
    }
}

fn add_line<'a>(cells: impl Iterator<Item = &'a str>, bytes: &mut VecDeque<u8>) {
    for cell in cells {
        // pandas gives whole numbers a decimal point in a column that has an empty cell.
        bytes.extend(cell.strip_suffix(".0").unwrap_or(cell).as_bytes());
        bytes.push_back(b',');
    }
    bytes.pop_back();
    bytes.push_back(b'\n');
}

impl Read for PlainLines {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.bytes.is_empty() {
            let add = |row: &Row| {
                add_line(self.columns.iter().map(|&column| &row[column]), &mut self.bytes);
                Ok(())
            };
            match self.table.next_rows(add) {
                Ok(true) => {}
                Ok(false) => break,
                // A line that cannot be read differs from any that was expected.
                Err(_) => self.bytes.extend(b"?\n"),
            }
        }
        self.bytes.read(buffer)
    }
}
