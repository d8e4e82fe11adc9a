//! Tables with a header, as programs, spreadsheets and papers write them.

mod fields;
mod header;
mod markup;

pub use fields::split_fields;
use fields::{Splitter, split_plain};
pub use header::{Header, column_key};
use header::{is_rule, starts_with_number};
pub(crate) use markup::Markup;

use crate::cell::has_decimal_point;
use crate::{Line, Number, ReadError, Source, quote};

/// A quotation that goes on for longer has lost its closing mark.
const MOST_LINES_OF_A_ROW: u64 = 1000;

/// One row of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The line on which the row starts.
    pub line: u64,
    /// One trimmed field for each column of the header.
    pub fields: Vec<String>,
}

/// The rows of a table, streamed. Each line that is neither a row nor a plain comment is
/// [logged](Source::log).
pub struct Records {
    source: Source,
    splitter: Splitter,
    header: Header,
    /// R writes row names in a first column for which the header has no field.
    row_names: Option<bool>,
    /// With semicolons between the fields, until a cell shows a decimal point.
    decimal_commas: bool,
    /// The first comment that could as well be a row whose first cell starts with `#`.
    doubtful_comment: Option<u64>,
    /// Whether the rows start with a number and have no such cell, which settles that doubt.
    is_numeric: Option<bool>,
}

impl Records {
    /// The rows below a `header` that was found in `source`.
    pub fn new(mut source: Source, header: Header) -> Self {
        let above: Vec<_> =
            source.peeked.drain(..source.peeked.len().min(header.ahead + 1)).collect();
        let titles = above
            .iter()
            .take(header.ahead)
            .filter(|line| line.has_content() && !is_rule(&line.text));
        titles.for_each(|title| source.pass_over(title, "a title"));
        Self {
            source,
            splitter: Splitter::new(header.delimiter),
            decimal_commas: header.delimiter == b';',
            header,
            row_names: None,
            doubtful_comment: None,
            is_numeric: None,
        }
    }

    /// The table whose header has [keys](column_key) that satisfy `is_header`. If a row of data
    /// comes first, the inner `Err` hands the source back.
    pub fn with_header(
        source: Source,
        is_header: impl Fn(&[String]) -> bool,
    ) -> Result<Result<Self, Source>, ReadError> {
        Self::find(source, |header| !header.is_comment && is_header(&header.keys))
    }

    /// As [`with_header`](Self::with_header) for the line above the first row, whatever its names.
    pub fn with_any_header(source: Source) -> Result<Result<Self, Source>, ReadError> {
        Self::find(source, |header| !header.is_comment && header.fits_first_row)
    }

    /// As [`with_header`](Self::with_header) for a header in a comment above the first row.
    pub fn with_commented_header(
        source: Source,
        is_header: impl Fn(&[String]) -> bool,
    ) -> Result<Result<Self, Source>, ReadError> {
        Self::find(source, |header| header.is_comment && is_header(&header.keys))
    }

    /// The table below the header that [`Header::find`] finds, or else the source.
    pub fn find(
        mut source: Source,
        accepts: impl Fn(&Header) -> bool,
    ) -> Result<Result<Self, Source>, ReadError> {
        Ok(match Header::find(&mut source, accepts)? {
            Some(header) => Ok(Self::new(source, header)),
            None => Err(source),
        })
    }

    /// The byte between the fields. A space stands for any white space, and a table of one column
    /// has a tab.
    pub fn delimiter(&self) -> u8 {
        self.source.markup.map_or(self.splitter.delimiter, Markup::delimiter)
    }

    /// The names of the columns, as written.
    pub fn header(&self) -> &[String] {
        &self.header.names
    }

    /// The file that is being read, for error messages.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The column called `name`, if there is one. Two of them are an error.
    pub fn column(&self, name: &str) -> Result<Option<usize>, ReadError> {
        let (key, keys) = (column_key(name), &self.header.keys);
        // pandas calls a second column `period` `period.1`.
        let is_twin = |column: usize| {
            let stem = self.header()[column].strip_suffix(".1");
            stem.is_some_and(|stem| column_key(stem) == key) && self.header.has(&key)
        };
        let mut found = (0..keys.len()).filter(|&column| keys[column] == key || is_twin(column));
        match (found.next(), found.next()) {
            (_, Some(_)) => Err(self.source.error(format!("two columns are called `{name}`"))),
            (column, None) => Ok(column),
        }
    }

    /// The column that has the first of `names` that any has.
    pub fn column_among(&self, names: &[&str]) -> Result<Option<usize>, ReadError> {
        names.iter().find_map(|name| self.column(name).transpose()).transpose()
    }

    /// The [number](Number::parse) in a cell of the latest row.
    pub fn number(&self, record: &Record, column: usize) -> Result<Option<Number>, String> {
        Number::parse(&record.fields[column], self.decimal_commas)
            .map_err(|cause| format!("in the column {}, {cause}", quote(&self.header()[column])))
    }

    /// The next row. Empty rows, comments, rules and repeats of the header are passed over.
    pub fn next_record(&mut self) -> Result<Option<Record>, ReadError> {
        while let Some(mut line) = self.source.next_line()? {
            if !line.has_content() || is_rule(&line.text) {
                self.look_at_comment(&line);
                continue;
            }
            let fields = self.fields(&mut line)?;
            // A macro or a set may stand for a row, and is an error.
            let is_prose = match (self.source.markup, &fields[..]) {
                (Some(_), [text]) if text.starts_with("\\multicolumn") => !text.contains("\\{"),
                (Some(_), [text]) => !text.contains(|c: char| c == '\\' || c.is_ascii_digit()),
                _ => false,
            };
            if is_prose && self.header().len() > 1 {
                self.source.pass_over(&line, "text beside the table");
            } else if fields != self.header() {
                self.decimal_commas =
                    self.decimal_commas && !fields.iter().any(|f| has_decimal_point(f));
                *self.is_numeric.get_or_insert_with(|| starts_with_number(&fields[0])) &=
                    !fields.iter().any(|field| field.starts_with('#'));
                return self.align(line.number, fields).map(Some);
            }
        }
        let cause = "this may be a comment or a row; put a space after the `#` of a comment, or \
                     quotation marks around a cell that starts with `#`";
        let doubt = self.doubtful_comment.take().filter(|_| self.is_numeric != Some(true));
        doubt.map_or(Ok(None), |line| Err(self.source.error_at(line, cause)))
    }

    fn look_at_comment(&mut self, line: &Line) {
        let Some(rest) = line.text.strip_prefix('#').filter(|rest| !rest.starts_with(' ')) else {
            return;
        };
        let fields = split_plain(rest, self.splitter.delimiter);
        if fields.len() == self.header().len() && fields.len() > 1 && fields != self.header() {
            self.source.pass_over(line, "a comment");
            self.doubtful_comment.get_or_insert(line.number);
        }
    }

    /// The fields of the row that starts with `line`, which grows while a quotation is open.
    fn fields(&mut self, line: &mut Line) -> Result<Vec<String>, ReadError> {
        loop {
            if let Some(fields) = self.splitter.split(&line.text) {
                return Ok(fields);
            }
            match self.source.next_line()? {
                Some(more) if more.number - line.number < MOST_LINES_OF_A_ROW => {
                    line.text.extend(["\n", &more.text]);
                }
                _ => {
                    return Err(self
                        .source
                        .error_at(line.number, "a quotation mark is not closed"));
                }
            }
        }
    }

    fn align(&mut self, line: u64, mut fields: Vec<String>) -> Result<Record, ReadError> {
        let columns = self.header().len();
        // Only a first field of 1 as R numbers its rows, or of 0 as pandas prints them, marks row
        // names: an unquoted comma inside a field must not shift the columns silently.
        let numbered = fields.len() == columns + 1
            && (fields[0] == "1" || (fields[0] == "0" && self.delimiter() == b' '))
            && !b",|&".contains(&self.delimiter());
        if *self.row_names.get_or_insert(numbered && !fields[columns].is_empty()) {
            fields.remove(0);
        }
        let found = fields.len();
        let named = self.header().iter().rposition(|name| !name.is_empty()).map_or(0, |i| i + 1);
        // Markdown shows a short row with empty cells at its end.
        let is_short = found < named && self.source.markup != Some(Markup::Markdown);
        if is_short || fields.iter().skip(columns).any(|field| !field.is_empty()) {
            let fields = if found == 1 { "field" } else { "fields" };
            let cause = format!("the row has {found} {fields}, but the header has {named}");
            return Err(self.source.error_at(line, cause));
        }
        fields.resize(columns, String::new());
        Ok(Record { line, fields })
    }
}
