//! `sprague plot heatmap`.

use crate::Status;
use crate::plots::{self as plot, HeatmapView};
use anyhow::Result;

use super::output::FigureArgs;
use super::table::TableArgs;
use crate::cli::context::Context;

/// A cell for each row, coloured by one column over two others
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sprague plot heatmap --largest 64 --x a --y b --colour period --out periods.svg
  sprague plot heatmap rows.csv --where 'a = 1' --x c --y b --colour preperiod --out law.pdf")]
pub(super) struct Args {
    /// The horizontal axis: a column, or an expression in the columns
    #[arg(long, value_name = "COLUMN", default_value = "a", allow_hyphen_values = true)]
    x: String,
    /// The vertical axis
    #[arg(long, value_name = "COLUMN", default_value = "b", allow_hyphen_values = true)]
    y: String,
    /// What the colours show: numbers, or a column with a few different texts
    #[arg(
        long,
        alias = "color",
        value_name = "COLUMN",
        default_value = "period",
        allow_hyphen_values = true
    )]
    colour: String,
    /// Put the colours on a logarithmic scale
    #[arg(long)]
    log: bool,
    #[command(flatten)]
    table: TableArgs,
    #[command(flatten)]
    figure: FigureArgs,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let mut view = HeatmapView::new(self.x, self.y, self.colour);
        view.log_colour = self.log;
        let table = self.table.open(context)?;
        self.figure.draw(context, |meter| plot::heatmap(table, &view, meter))
    }
}
