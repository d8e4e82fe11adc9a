//! Reading quantities from the rows of a table.

use sprague_core::lists::GameColumns;
use sprague_core::{Progress, Rules};
use sprague_report::{Cell, abridged};
use sprague_text::{
    Header, Number, ReadError, Record, Records, Source, SyntaxError, column_key, quote, read_bfile,
};

use super::names::{Names, Quantity};
use super::row::{Cells, Gap};
use super::{DataError, Tally, Wanted};

pub(super) const BFILE_COLUMNS: [&str; 2] = ["n", "value"];
const ROWS_A_REPORT: u64 = 1 << 14;

/// Takes the line of a row, and its wanted numbers and cells.
pub(super) type Visit<'a> = dyn FnMut(u64, &mut Vec<Number>, Vec<Cell>) -> Result<(), String> + 'a;

/// What is wanted of a table, and who gets it.
pub(super) struct Request<'a> {
    pub(super) wanted: &'a [Wanted<'a>],
    pub(super) condition: Option<&'a str>,
    pub(super) progress: &'a dyn Progress,
    pub(super) visit: &'a mut Visit<'a>,
}

/// A request, bound to the columns of one table.
struct Reading<'a> {
    request: Request<'a>,
    file: String,
    quantities: Vec<Quantity>,
    filter: Option<Quantity>,
    numbers: Vec<Number>,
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

    fn cell(&self, column: usize) -> Cell {
        let field = &self.record.fields[column];
        let consists_of =
            |others: &str| field.chars().all(|c| c.is_ascii_digit() || others.contains(c));
        let has_digit = field.contains(|c: char| c.is_ascii_digit());
        // `0012` is a label, and a number keeps every digit that it was given with.
        let is_label = field.len() > 1 && field.starts_with('0') && consists_of("");
        let is_set = || column_key(&self.records.header()[column]).ends_with("periodset");
        match self.number(column) {
            _ if field.is_empty() => Cell::Empty,
            _ if consists_of(" ") && is_set() => Cell::Set(field.clone()),
            Ok(Some(Number::Whole(whole))) if has_digit && !is_label && !field.contains('.') => {
                whole.into()
            }
            Ok(Some(Number::Whole(whole))) if field.matches('.').count() > 1 => whole.into(),
            Ok(Some(_)) if !is_label && consists_of("./eE+-") => Cell::number(field),
            Ok(Some(number)) if has_digit && !is_label => Cell::number(number),
            _ => Cell::text(field),
        }
    }

    fn rules(&mut self) -> Result<Rules, Gap> {
        let games = self.games.as_mut().map_err(|error| error.clone())?;
        Ok(games.game(self.records, self.record)?.rules)
    }
}

impl Request<'_> {
    /// The header is the first line that gives the quantities a meaning. Failing that, it is
    /// whatever stands above the numbers, so that the error can list the columns.
    pub(super) fn of_source(self, mut source: Source) -> Result<Tally, DataError> {
        let gives_meaning = |header: &Header| {
            let has_games = GameColumns::are_in(header);
            let mut names = Names::new(&header.keys, has_games);
            let reads = |quantity: Quantity| has_games || !quantity.columns().is_empty();
            (self.wanted.iter()).all(|wanted| {
                names.quantity(wanted).is_ok_and(reads) || header.has(&column_key(wanted.text))
            })
        };
        let meaningful = Header::find(&mut source, gives_meaning)?;
        let Some(header) = meaningful.or(Header::find(&mut source, is_any_header)?) else {
            return self.of_bfile(source);
        };
        let (has_games, names) = (GameColumns::are_in(&header), header.names.clone());
        let mut records = Records::new(source, header);
        let mut games = GameColumns::find(&records);
        let mut reading = Reading::new(self, records.source().name(), &names, has_games)?;
        for column in reading.quantities.iter().chain(&reading.filter).flat_map(Quantity::columns) {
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
        let rows = rows.map(|(n, term)| [n.into(), term].map(|x| Some(Number::Whole(x))).into());
        self.of_numbers(&name, &BFILE_COLUMNS.map(String::from), rows)
    }

    /// Reads a table of numbers, whose rows count as the lines from 1.
    pub(super) fn of_numbers(
        self,
        name: &str,
        header: &[String],
        rows: impl Iterator<Item = Vec<Option<Number>>>,
    ) -> Result<Tally, DataError> {
        let mut reading = Reading::new(self, name, header, false)?;
        rows.zip(1..).try_for_each(|(mut row, line)| reading.add(line, &mut row))?;
        reading.finish()
    }
}

impl<'a> Reading<'a> {
    fn new(
        request: Request<'a>,
        file: &str,
        header: &[String],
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
        let mut names = Names::new(header, has_games);
        let quantities =
            request.wanted.iter().map(|wanted| names.quantity(wanted).map_err(unknown));
        let quantities = quantities.collect::<Result<_, _>>()?;
        let filter =
            request.condition.map(|text| names.condition(text).map_err(unknown)).transpose()?;
        request.progress.start(None, "rows");
        let (numbers, tally) = (Vec::new(), Tally::default());
        Ok(Self { request, file: file.into(), quantities, filter, numbers, tally })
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
    fn visit(&mut self, line: u64, row: &mut dyn Cells) -> Result<bool, Gap> {
        if let Some(filter) = &self.filter
            && filter.number(row)? == Number::Whole(0.into())
        {
            return Ok(false);
        }
        let mut cells = Vec::new();
        self.numbers.clear();
        for (wanted, quantity) in self.request.wanted.iter().zip(&self.quantities) {
            if wanted.as_cell {
                cells.push(quantity.cell(row)?);
            } else {
                self.numbers.push(quantity.number(row)?);
            }
        }
        (self.request.visit)(line, &mut self.numbers, cells)?;
        Ok(true)
    }

    fn finish(self) -> Result<Tally, DataError> {
        let cause = match self.tally {
            Tally { used: 1.., .. } => return Ok(self.tally),
            // A table may well be empty, unlike a fit or a plot.
            _ if self.request.wanted.iter().all(|wanted| wanted.as_cell) => return Ok(self.tally),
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
