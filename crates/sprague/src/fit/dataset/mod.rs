//! The numbers in a table that a sweep saved, or that a person typed.

mod names;
mod number;
mod row;

use std::fmt::Display;
use std::path::Path;

use names::{Names, Quantity};
pub use number::Number;
use row::{Gap, Row};
use sprague_algebra::fit::FitError;
use sprague_core::{Cancelled, Progress};
use sprague_report::{abridged, counted};
use sprague_text::{ReadError, Records, Source, SyntaxError, column_key, quote, read_bfile};

const ROWS_A_REPORT: u64 = 1 << 14;

/// Why a table gave no numbers, or no fit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DataError {
    /// A fault in the file, or a name that it does not have.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// A fit that is past its limits.
    #[error(transparent)]
    Fit(#[from] FitError),
    /// The user stopped the work.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// What became of the rows of a table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The rows that gave numbers.
    pub used: u64,
    /// The rows that fail the condition.
    pub excluded: u64,
    /// The rows in which a needed cell is empty, such as those of undecided games.
    pub empty: u64,
}

impl Tally {
    /// A sentence about the rows with an empty cell, if there are any.
    pub fn note(&self) -> Option<String> {
        let verb = if self.empty == 1 { "is" } else { "are" };
        let rows = counted(self.empty, "row");
        (self.empty > 0).then(|| format!("{rows} with an empty cell {verb} left out."))
    }
}

/// A table that is yet to be read: a CSV or the like, or a b-file, whose columns are `n` and
/// `value`.
///
/// A *quantity* is the name of a column or an expression in such names. Where the table has moves,
/// `a`, `b`, `c`, ..., `s1`, `s2`, ..., `largest` and `size` are names too.
pub struct Dataset {
    source: Source,
    condition: Option<String>,
}

impl Dataset {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, DataError> {
        Ok(Self::from_source(Source::open(path)?))
    }

    /// The table in `source`.
    pub fn from_source(source: Source) -> Self {
        Self { source, condition: None }
    }

    /// Only the rows for which `condition` holds.
    #[must_use]
    pub fn filtered(self, condition: Option<String>) -> Self {
        Self { condition, ..self }
    }

    /// The condition on the rows, if there is one.
    pub fn condition(&self) -> Option<&str> {
        self.condition.as_deref()
    }

    /// Shows `visit` the line and the `quantities` of each row. Its error is reported at that
    /// line. A table in which no row gives numbers is an error too.
    pub fn read<const N: usize>(
        self,
        quantities: [&str; N],
        progress: &dyn Progress,
        mut visit: impl FnMut(u64, [Number; N]) -> Result<(), String>,
    ) -> Result<Tally, DataError> {
        let condition = self.condition.as_deref();
        let mut records = find_header(self.source, &quantities, condition)?;
        let header = records.header().to_vec();
        let (names, wanted, filter) =
            bind(&header, &quantities, condition).map_err(|cause| unknown(&records, &cause))?;
        for column in wanted.iter().chain(&filter).flat_map(|quantity| names.columns(quantity)) {
            records.column(&header[column])?;
        }

        let mut tally = Tally::default();
        let decimal_commas = records.delimiter() == b';';
        progress.start(None, "rows");
        while let Some(record) = records.next_record()? {
            let mut row =
                Row { names: &names, header: &header, fields: &record.fields, decimal_commas };
            let visited = numbers(&mut row, &wanted, filter.as_ref()).and_then(|numbers| {
                Ok(numbers.map(|numbers| visit(record.line, numbers)).transpose()?)
            });
            match visited {
                Ok(Some(())) => tally.used += 1,
                Ok(None) => tally.excluded += 1,
                Err(Gap::Empty) => tally.empty += 1,
                Err(Gap::Fault(cause)) => {
                    return Err(records.source().error_at(record.line, cause).into());
                }
            }
            if (tally.used + tally.excluded + tally.empty) % ROWS_A_REPORT == 0 {
                progress.advance(ROWS_A_REPORT)?;
            }
        }
        let cause = match tally {
            Tally { used: 1.., .. } => return Ok(tally),
            Tally { empty: 1.., .. } => "every row that is asked for has an empty cell",
            Tally { excluded: 1.., .. } => "no row satisfies the condition",
            _ => "the table has no rows",
        };
        Err(records.source().error(cause).into())
    }
}

/// The quantities of a row, unless the filter excludes it.
fn numbers<const N: usize>(
    row: &mut Row,
    wanted: &[Quantity],
    filter: Option<&Quantity>,
) -> Result<Option<[Number; N]>, Gap> {
    if let Some(filter) = filter
        && row.value(filter)? == Number::Whole(0.into())
    {
        return Ok(None);
    }
    let mut numbers = [const { Number::Real(0.0) }; N];
    for (number, quantity) in numbers.iter_mut().zip(wanted) {
        *number = row.value(quantity)?;
    }
    Ok(Some(numbers))
}

fn bind<'a>(
    header: &'a [String],
    quantities: &[&str],
    condition: Option<&str>,
) -> Result<(Names<'a>, Vec<Quantity>, Option<Quantity>), SyntaxError> {
    let names = Names::new(header, &[quantities, condition.as_slice()].concat());
    let wanted = quantities.iter().map(|text| names.quantity(text)).collect::<Result<_, _>>()?;
    let filter = condition.map(|text| names.condition(text)).transpose()?;
    Ok((names, wanted, filter))
}

/// The header is the first line that gives the quantities a meaning. Failing that, it is whatever
/// stands above the numbers, so that the error can list the columns.
fn find_header(
    source: Source,
    quantities: &[&str],
    condition: Option<&str>,
) -> Result<Records, ReadError> {
    let has_names = |keys: &[String]| {
        let names = Names::new(keys, &[quantities, condition.as_slice()].concat());
        let reads = |q: Quantity| names.moves.is_some() || !names.columns(&q).is_empty();
        quantities
            .iter()
            .all(|text| keys.contains(&column_key(text)) || names.quantity(text).is_ok_and(reads))
    };
    let source = match Records::with_header(source, has_names)? {
        Ok(records) => return Ok(records),
        Err(source) => source,
    };
    match Records::with_any_header(source)? {
        Ok(records) => Ok(records),
        Err(source) => from_bfile(source),
    }
}

fn from_bfile(source: Source) -> Result<Records, ReadError> {
    let name = source.name().to_owned();
    let file = read_bfile(source).map_err(|error| {
        let cause = format!("there is no header, nor is this a b-file: {}", error.cause);
        ReadError::new(error.file, error.line, cause)
    })?;
    let rows =
        (i128::from(file.offset)..).zip(&file.terms).map(|(n, term)| format!("{n},{term}\n"));
    let table: String = std::iter::once("n,value\n".into()).chain(rows).collect();
    Records::with_any_header(Source::from_bytes(name, table))?
        .map_err(|source| source.error("there is no header"))
}

fn unknown(records: &Records, cause: &impl Display) -> ReadError {
    let names = records.header().iter().filter(|name| !name.is_empty()).map(|name| quote(name));
    records.source().error(format!("{cause}\nThe columns are {}.", abridged(names, ", ", 30)))
}
