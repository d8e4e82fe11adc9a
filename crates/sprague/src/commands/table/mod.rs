//! `table`: chosen columns and rows of a table or a run, in any format.

mod headings;
mod report;
mod selection;

use serde::Deserialize;

pub use report::TableReport;
use selection::Selection;

use crate::dataset::{Data, Dataset};
use crate::request::{Printed, Reply, Result};
use crate::{Format, Host, Request, Status};

/// Choose, rename and compute the columns of a table or a run folder, and filter and sort its rows
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
Expressions are those of `sweep`, in the names of the columns; `/` is exact, and `//` rounds down.
Where the table has moves, `set`, a, b, c, ..., `largest` and `size` are names too.

Examples:
  sprague sweep --max 20 --rows rows.csv
  sprague table rows.csv --columns 'set,p=period,period/c' --sort -p --head 10 --format latex
  sprague table rows.csv --columns c,period --where 'a = 2 and b = 5' --format bfile")
)]
pub struct Table {
    /// A table with a header, a run folder, a b-file, or - for standard input
    pub source: Data,
    /// The columns or expressions to write, such as 'set,p=period,period/c'. * stands for all columns
    /// [default: *]
    #[cfg_attr(feature = "cli", arg(long, value_name = "LIST", allow_hyphen_values = true))]
    pub columns: Vec<String>,
    /// Keep only the rows for which this holds
    #[cfg_attr(feature = "cli", arg(long, value_name = "EXPR", allow_hyphen_values = true))]
    pub r#where: Option<String>,
    /// Sort by these columns or expressions. With a minus, as in -period, the greatest comes first
    #[cfg_attr(feature = "cli", arg(long, value_name = "LIST", allow_hyphen_values = true))]
    pub sort: Vec<String>,
    /// Keep only the first N rows
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "N", value_parser = sprague_text::parse_number::<usize>)
    )]
    pub head: Option<usize>,
    /// Number the rows from 1, in a first column with this name
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub number: Option<String>,
}

impl Request for Table {
    type Report = Reply;

    fn run(self, host: &dyn Host) -> Result<Reply> {
        let source = Dataset::open(self.source, host).map_err(|error| error.about("source"))?;
        let columns = if self.columns.is_empty() { "*".into() } else { self.columns.join(",") };
        let mut selection =
            Selection::new(source.filtered(self.r#where), &columns, &self.sort, host.progress())?;
        selection.layout.number_rows(self.number)?;
        selection.order(&self.sort, self.head, host.progress())?;
        let reply = match host.format().filter(|&format| format != Format::Bfile).zip(host.stream())
        {
            Some((format, mut out)) => {
                report::stream(&mut selection, format, &mut out, host)?;
                Reply::new(Printed(Status::Done))
            }
            None => Reply::new(TableReport::gather(&mut selection, host.progress())?),
        };
        Ok(reply.noting(selection.notes()))
    }
}
