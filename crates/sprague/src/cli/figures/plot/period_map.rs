//! `sprague plot period-map`.

use std::path::PathBuf;

use anyhow::Result;
use sprague::Status;
use sprague::plot::{MapView, PeriodMap};
use sprague::text::parse_number;

use super::output::FigureArgs;
use crate::context::Context;
use crate::solving::{ConventionArgs, SearchArgs};

/// The sets {a, b, c} with one largest move, coloured by which sums their period divides
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sprague plot period-map --largest 1024 --out map.png
  sprague plot period-map --largest 256 --outcome --view preperiod --out preperiods.pdf
  sprague plot period-map rows.csv --largest 64 --out map.svg")]
pub(super) struct Args {
    /// Read the sets from a table or a run's folder, instead of solving them
    #[arg(conflicts_with_all = ["outcome", "convention", "limit"])]
    table: Option<PathBuf>,
    /// The largest move, from 3 to 8192
    #[arg(long, value_name = "C", required_unless_present = "table", value_parser = parse_number::<u64>)]
    largest: Option<u64>,
    /// What the colours show
    #[arg(long, value_enum, default_value_t)]
    view: MapView,
    #[command(flatten)]
    figure: FigureArgs,
    #[command(flatten)]
    convention: ConventionArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let table = self.table.as_ref().map(|path| context.files.dataset(path)).transpose()?;
        let asked = (self.convention.measure(), self.convention.convention());
        let (c, settings) = (self.largest.unwrap_or_default(), self.search.settings());
        self.figure.draw(context, |meter| {
            let map = match table {
                Some(table) => PeriodMap::read(table, self.largest, self.view, meter),
                None => PeriodMap::solve(c, asked, self.view, settings, meter),
            };
            map?.plot()
        })
    }
}
