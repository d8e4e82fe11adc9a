//! Reading quantities from the rows of a table.

use sprague_core::lists::GameColumns;
use sprague_core::{Progress, SubtractionSet};
use sprague_report::abridged;
use sprague_text::{
    Header, Number, ReadError, Record, Records, Source, SyntaxError, column_key, quote, read_bfile,
};

use super::names::{Names, Quantity};
use super::row::{Cells, Gap, Row};
use super::{DataError, Tally};

const ROWS_A_REPORT: u64 = 1 << 14;

/// What is wanted of a table, and who gets it.
pub(super) struct Request<'a, const N: usize> {
    pub(super) quantities: [&'a str; N],
    pub(super) condition: Option<&'a str>,
    pub(super) progress: &'a dyn Progress,
    pub(super) visit: &'a mut dyn FnMut(u64, [Number; N]) -> Result<(), String>,
}

/// A request, bound to the columns of one table.
struct Reading<'r, 'h, const N: usize> {
    request: Request<'r, N>,
    file: String,
    names: Names<'h>,
    wanted: Vec<Quantity>,
    filter: Option<Quantity>,
    tally: Tally,
}

/// A row of a file.
struct Text<'a> {
    records: &'a Records,
    record: &'a Record,
    /// A fault in these columns matters only to a quantity that needs the moves.
    games: &'a mut Result<GameColumns, ReadError>,
}

impl Cells for Text<'_> {
    fn number(&self, column: usize) -> Result<Option<Number>, String> {
        self.records.number(self.record, column)
    }

    fn set(&mut self) -> Result<SubtractionSet, Gap> {
        let rules = self
            .games
            .as_mut()
            .map_err(|error| error.clone())?
            .game(self.records, self.record)?
            .rules;
        rules.as_set().cloned().ok_or_else(|| format!("{rules} is not a finite set").into())
    }
}

impl<const N: usize> Request<'_, N> {
    fn names<'h>(&self, header: &'h [String], has_games: bool) -> Names<'h> {
        Names::new(header, has_games, &[&self.quantities, self.condition.as_slice()].concat())
    }

    /// The header is the first line that gives the quantities a meaning. Failing that, it is
    /// whatever stands above the numbers, so that the error can list the columns.
    pub(super) fn of_source(self, mut source: Source) -> Result<Tally, DataError> {
        let gives_meaning = |header: &Header| {
            let has_games = GameColumns::are_in(header);
            let names = self.names(&header.keys, has_games);
            let reads = |quantity: Quantity| has_games || !names.columns(&quantity).is_empty();
            self.quantities
                .iter()
                .all(|text| header.has(&column_key(text)) || names.quantity(text).is_ok_and(reads))
        };
        let meaningful = Header::find(&mut source, gives_meaning)?;
        let Some(header) = meaningful.or(Header::find(&mut source, is_any_header)?) else {
            return self.of_bfile(source);
        };
        let (has_games, names) = (GameColumns::are_in(&header), header.names.clone());
        let mut records = Records::new(source, header);
        let mut games = GameColumns::find(&records);
        let mut reading = Reading::new(self, records.source().name(), &names, has_games)?;
        for column in
            reading.wanted.iter().chain(&reading.filter).flat_map(|q| reading.names.columns(q))
        {
            records.column(&names[column])?;
        }
        while let Some(record) = records.next_record()? {
            if is_total(&record.fields[0]) {
                let cause = "this row sums up the others and would pass for one of them; delete it";
                return Err(records.source().error_at(record.line, cause).into());
            }
            reading.add(
                record.line,
                &mut Text { records: &records, record: &record, games: &mut games },
            )?;
        }
        reading.finish()
    }

    fn of_bfile(self, mut source: Source) -> Result<Tally, DataError> {
        let name = source.name().to_owned();
        if source.peek(0)?.is_none() {
            return Err(source.error("it is empty").into());
        }
        let file = read_bfile(source).map_err(|error| {
            let cause = format!("there is no header, nor is this a b-file: {}", error.cause);
            ReadError::new(error.file, error.line, cause)
        })?;
        let rows = (i128::from(file.offset)..).zip(file.terms);
        self.of_numbers(
            &name,
            ["n", "value"],
            rows.map(|(n, term)| [n.into(), term].map(|x| Some(Number::Whole(x)))),
        )
    }

    /// Reads a table of numbers, whose rows count as the lines from 1.
    pub(super) fn of_numbers<const M: usize>(
        self,
        name: &str,
        header: [&str; M],
        rows: impl Iterator<Item = [Option<Number>; M]>,
    ) -> Result<Tally, DataError> {
        let header = header.map(String::from);
        let mut reading = Reading::new(self, name, &header, false)?;
        rows.zip(1..).try_for_each(|(mut row, line)| reading.add(line, &mut row))?;
        reading.finish()
    }
}

impl<'r, 'h, const N: usize> Reading<'r, 'h, N> {
    fn new(
        request: Request<'r, N>,
        file: &str,
        header: &'h [String],
        has_games: bool,
    ) -> Result<Self, ReadError> {
        let unknown = |cause: SyntaxError| {
            let names = header.iter().filter(|name| !name.is_empty()).map(|name| quote(name));
            ReadError::new(
                file,
                None,
                format!("{cause}\nThe columns are {}.", abridged(names, ", ", 30)),
            )
        };
        let names = request.names(header, has_games);
        let wanted = request
            .quantities
            .iter()
            .map(|text| names.quantity(text).map_err(unknown))
            .collect::<Result<_, _>>()?;
        let filter =
            request.condition.map(|text| names.condition(text).map_err(unknown)).transpose()?;
        request.progress.start(None, "rows");
        Ok(Self { request, file: file.into(), names, wanted, filter, tally: Tally::default() })
    }

    fn add(&mut self, line: u64, cells: &mut dyn Cells) -> Result<(), DataError> {
        match self.visit(line, cells) {
            Ok(true) => self.tally.used += 1,
            Ok(false) => self.tally.excluded += 1,
            Err(Gap::Empty) => self.tally.empty += 1,
            Err(Gap::Fault(cause)) => {
                return Err(ReadError::new(&self.file, Some(line), cause).into());
            }
        }
        if self.tally.rows().is_multiple_of(ROWS_A_REPORT) {
            self.request.progress.advance(ROWS_A_REPORT)?;
        }
        Ok(())
    }

    /// Hands on the quantities of a row, and says whether it met the condition.
    fn visit(&mut self, line: u64, cells: &mut dyn Cells) -> Result<bool, Gap> {
        let mut row = Row { variables: &self.names.variables, cells };
        if let Some(filter) = &self.filter
            && row.value(filter)? == Number::Whole(0.into())
        {
            return Ok(false);
        }
        let mut numbers = [const { Number::Real(0.0) }; N];
        for (number, quantity) in numbers.iter_mut().zip(&self.wanted) {
            *number = row.value(quantity)?;
        }
        (self.request.visit)(line, numbers)?;
        Ok(true)
    }

    fn finish(self) -> Result<Tally, DataError> {
        let cause = match self.tally {
            Tally { used: 1.., .. } => return Ok(self.tally),
            Tally { empty: 1.., .. } => "every row that is asked for has an empty cell",
            Tally { excluded: 1.., .. } => "no row satisfies the condition",
            _ => "the table has no rows",
        };
        Err(ReadError::new(self.file, None, cause).into())
    }
}

pub(super) fn is_any_header(header: &Header) -> bool {
    header.fits_first_row && !header.is_comment
}

fn is_total(label: &str) -> bool {
    let label = label.trim_end_matches(':');
    let words = ["total", "totals", "grand total", "sum", "mean", "average"];
    words.iter().any(|word| label.eq_ignore_ascii_case(word))
}
