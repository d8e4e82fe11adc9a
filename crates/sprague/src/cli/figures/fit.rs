//! `sprague fit`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use crate::Status;
use crate::algebra::fit::Search;
use crate::fit::{Fit, JointFit};
use crate::text::{parse_number, parse_range};
use anyhow::{Result, ensure};

use crate::cli::context::Context;

/// Conjecture an exact formula for a column: a polynomial, or one for each residue class
#[derive(clap::Args)]
#[command(after_help = "\
The formula may hold only from some threshold on; the exceptions below it are listed. If nothing
fits, the exit status is 3.

Examples:
  sprague sweep --family 'n,4n,12n+1,16n+1' --for n=1..12 --outcome --rows family.csv
  sprague fit family.csv --column period --by n
  sprague sweep --max 64 --rows rows.csv
  sprague fit rows.csv --column preperiod --by c --where 'a = 2 and b = 5'
  sprague fit rows.csv --by 'b,c' --where 'a = 1 and b mod 2 = 1 and c mod 2 = 0'
  sprague fit b000217.txt")]
pub(crate) struct Args {
    /// A table with a header, a run's folder, a b-file, or - for standard input
    file: PathBuf,
    /// What to find a formula for: a column, or an expression in the columns [default: period, or
    /// the value of a b-file]
    #[arg(long, value_name = "COLUMN", allow_hyphen_values = true)]
    column: Option<String>,
    /// The variable: a column, or an expression, which NAME= may name. Commas separate several
    #[arg(long, value_name = "COLUMN", default_value = "n", allow_hyphen_values = true)]
    by: String,
    /// Use only the rows for which this holds
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    condition: Option<String>,
    /// The modulus of the residue classes, or a range to try, up to 1000 [default: 1..120]
    #[arg(long, value_name = "A..B", value_parser = parse_range::<usize>)]
    modulus: Option<RangeInclusive<usize>>,
    /// The highest degree to try, up to 64
    #[arg(long, value_name = "D", default_value_t = Search::default().degree, value_parser = parse_number::<usize>)]
    degree: usize,
    /// How many terms of each class to keep back, all of which must confirm its formula
    #[arg(long, value_name = "K", default_value_t = Search::default().confirm, value_parser = parse_number::<usize>)]
    confirm: usize,
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        let mut search = Search::default();
        search.moduli = self.modulus.clone().unwrap_or(search.moduli);
        (search.degree, search.confirm) = (self.degree, self.confirm);
        let mut table = context.files.dataset(&self.file)?.filtered(self.condition);
        let column = self.column.as_deref().map_or_else(|| table.main_column(), Ok)?;
        if JointFit::is_asked_by(&self.by) {
            ensure!(
                self.modulus.is_none(),
                "in several variables, choose a residue class with --where"
            );
            return context.print(
                &context.watch(|meter| JointFit::find(table, column, &self.by, &search, meter))?,
            );
        }
        let fit = context.watch(|meter| Fit::find(table, column, &self.by, &search, meter));
        context.print(&fit?)
    }
}
