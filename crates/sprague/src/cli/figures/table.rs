//! `sprague table`.

use std::path::PathBuf;

use crate::Status;
use crate::table::{Selection, Table};
use crate::text::parse_number;
use anyhow::Result;

use crate::cli::context::Context;

/// Pick, rename, compute, filter and sort the columns of a table or a run
#[derive(clap::Args)]
#[command(after_help = "\
Expressions are those of `sweep`, in the names of the columns; `/` rounds down. Where the table has
moves, `set`, a, b, c, ..., `largest` and `size` are names too.

Examples:
  sprague sweep --max 20 --rows rows.csv
  sprague table rows.csv --columns 'set,p=period,period/c' --sort -p --head 10 --format latex
  sprague table rows.csv --columns c,period --where 'a = 2 and b = 5' --format bfile")]
pub(crate) struct Args {
    /// A table with a header, a run's folder, a b-file, or - for standard input
    source: PathBuf,
    /// Columns or expressions, with commas between them; NAME= names one, and * stands for all
    #[arg(long, value_name = "LIST", default_value = "*", allow_hyphen_values = true)]
    columns: String,
    /// Keep only the rows for which this holds
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    condition: Option<String>,
    /// Sort by these columns or expressions; a minus puts the greatest first
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    sort: Option<String>,
    /// Keep only the first N rows
    #[arg(long, value_name = "N", value_parser = parse_number::<usize>)]
    head: Option<usize>,
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        let mut selection = Selection::default();
        (selection.columns, selection.sort, selection.head) = (self.columns, self.sort, self.head);
        let source = context.files.dataset(&self.source)?.filtered(self.condition);
        let table = context.watch(|meter| Table::select(source, &selection, meter))?;
        table.tally().notes().iter().for_each(|note| Context::warn(format!("note: {note}")));
        context.print(&table)
    }
}
