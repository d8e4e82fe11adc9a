//! `sprague plot histogram`.

use crate::Status;
use crate::plots::{self as plot, HistogramView};
use crate::text::parse_number;
use anyhow::Result;

use super::output::FigureArgs;
use super::table::{LogArgs, TableArgs};
use crate::cli::context::Context;

/// How the values of a column are distributed
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sprague plot histogram --max 128 --log --out periods.svg
  sprague plot histogram rows.csv --x preperiod --bins 20 --log-y --out preperiods.pdf")]
pub(super) struct Args {
    /// What to count: a column, or an expression in the columns
    #[arg(
        long,
        alias = "column",
        value_name = "COLUMN",
        default_value = "period",
        allow_hyphen_values = true
    )]
    x: String,
    /// About how many bins, at most 2000 [default: up to 60; doubling bins on a log axis]
    #[arg(long, value_name = "N", value_parser = parse_number::<usize>)]
    bins: Option<usize>,
    #[command(flatten)]
    log: LogArgs,
    #[command(flatten)]
    table: TableArgs,
    #[command(flatten)]
    figure: FigureArgs,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let mut view = HistogramView::new(self.x);
        (view.log_x, view.log_y) = self.log.axes();
        view.bins = self.bins;
        let table = self.table.open(context)?;
        self.figure.draw(context, |meter| plot::histogram(table, &view, meter))
    }
}
