//! Reading quantities from the rows of a text table.

use std::fmt::Display;

use sprague_core::Progress;
use sprague_report::abridged;
use sprague_text::{ReadError, Records, Source, SyntaxError, column_key, quote, read_bfile};

use super::names::{Names, Quantity};
use super::number::has_decimal_point;
use super::row::{Gap, Row};
use super::{DataError, Number, Tally};

const ROWS_A_REPORT: u64 = 1 << 14;

pub(super) fn read_source<const N: usize>(
    source: Source,
    quantities: [&str; N],
    condition: Option<&str>,
    progress: &dyn Progress,
    mut visit: impl FnMut(u64, [Number; N]) -> Result<(), String>,
) -> Result<Tally, DataError> {
    let mut records = find_header(source, &quantities, condition)?;
    let header = records.header().to_vec();
    let (names, wanted, filter) =
        bind(&header, &quantities, condition).map_err(|cause| unknown(&records, &cause))?;
    for column in wanted.iter().chain(&filter).flat_map(|quantity| names.columns(quantity)) {
        records.column(&header[column])?;
    }

    let mut tally = Tally::default();
    let mut decimal_commas = records.delimiter() == b';';
    progress.start(None, "rows");
    while let Some(record) = records.next_record()? {
        if record.fields.first().is_some_and(|label| is_total(label)) {
            let cause = "this row sums up the others and would pass for one of them; delete it";
            return Err(records.source().error_at(record.line, cause).into());
        }
        decimal_commas = decimal_commas && !record.fields.iter().any(|f| has_decimal_point(f));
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

fn is_total(label: &str) -> bool {
    let label = label.trim_end_matches(':');
    let words = ["total", "totals", "grand total", "sum", "mean", "average"];
    words.iter().any(|word| label.eq_ignore_ascii_case(word))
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
    let mut found = Records::with_header(source, has_names)?;
    if let Err(source) = found {
        found = Records::with_commented_header(source, has_names)?;
    }
    if let Err(source) = found {
        found = Records::with_any_header(source)?;
    }
    found.or_else(from_bfile)
}

fn from_bfile(mut source: Source) -> Result<Records, ReadError> {
    let name = source.name().to_owned();
    if source.peek(0)?.is_none() {
        return Err(source.error("it is empty"));
    }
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
