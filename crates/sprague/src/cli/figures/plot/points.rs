//! `sprague plot records` and `sprague plot scatter`.

use crate::Status;
use crate::plots::{self as plot, PointsView, Trend};
use anyhow::Result;

use super::output::FigureArgs;
use super::table::{LogArgs, TableArgs};
use crate::cli::context::Context;

/// The greatest value of one column for each value of another
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sprague plot records --max 128 --log --fit power --out records.svg
  sprague plot records run/ --y preperiod --out preperiods.pdf
  sprague plot records rows.csv --x a --where 'c != a + b' --out by-least-move.png")]
pub(super) struct Records {
    #[command(flatten)]
    args: Args,
}

/// A point for each row, or the density of many
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sprague plot scatter --max 128 --x period --y preperiod --log --out cloud.png
  sprague plot scatter --family 1,b,c --for 'b=2..6 step 2' --for c=7..60 --x c --series b --out b.svg
  sprague plot scatter family.csv --x n --fit formula --out family.pdf")]
pub(super) struct Scatter {
    #[command(flatten)]
    args: Args,
}

#[derive(clap::Args)]
struct Args {
    /// The horizontal axis: a column, or an expression in the columns
    #[arg(long, value_name = "COLUMN", default_value = "largest", allow_hyphen_values = true)]
    x: String,
    /// The vertical axis: a column, or an expression in the columns
    #[arg(long, value_name = "COLUMN", default_value = "period", allow_hyphen_values = true)]
    y: String,
    /// Give each value of this column or expression its own colour and mark
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    series: Option<String>,
    /// Fit a curve to the points
    #[arg(long, value_enum, value_name = "CURVE")]
    fit: Option<Trend>,
    #[command(flatten)]
    log: LogArgs,
    #[command(flatten)]
    table: TableArgs,
    #[command(flatten)]
    figure: FigureArgs,
}

impl Args {
    fn view(&self) -> PointsView {
        let mut view = PointsView::new(&self.x, &self.y);
        (view.log_x, view.log_y) = self.log.axes();
        (view.trend, view.series) = (self.fit, self.series.clone());
        view
    }
}

impl Records {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let (view, Args { table, figure, .. }) = (self.args.view(), self.args);
        let table = table.open(context)?;
        figure.draw(context, |meter| plot::records(table, &view, meter))
    }
}

impl Scatter {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let (view, Args { table, figure, .. }) = (self.args.view(), self.args);
        let table = table.open(context)?;
        figure.draw(context, |meter| plot::scatter(table, &view, meter))
    }
}
