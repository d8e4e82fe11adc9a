//! `sprague plot period-map`.

use std::path::PathBuf;

use crate::Status;
use crate::plots::{Framing, MapView, PeriodMap, atlas};
use crate::prover::Prover;
use crate::text::parse_number;
use crate::theorems::Theorem;
use anyhow::Result;

use super::output::FigureArgs;
use crate::cli::context::Context;
use crate::cli::solving::{ConventionArgs, SearchArgs};

/// The sets {a, b, c} with one largest move, coloured by which sums their period divides
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sprague plot period-map --largest 1024 --out map.png
  sprague plot period-map --largest 256 --outcome --view preperiod --out preperiods.pdf
  sprague plot period-map --exact --out cones.pdf
  sprague plot period-map rows.csv --largest 64 --out map.svg")]
pub(super) struct Args {
    /// Read the sets from a table or a run's folder, instead of solving them
    #[arg(conflicts_with_all = ["outcome", "convention", "limit"])]
    table: Option<PathBuf>,
    /// The largest move, from 3 to 8192
    #[arg(long, value_name = "C", required_unless_present_any = ["table", "exact"], value_parser = parse_number::<u64>)]
    largest: Option<u64>,
    /// What the colours show
    #[arg(long, value_enum, default_value_t)]
    view: MapView,
    /// Draw the proved cones of `sprague atlas` as polygons, for triples of any size
    #[arg(long, conflicts_with_all = ["table", "largest", "view", "limit"])]
    exact: bool,
    /// The share of all triples that the cones hold [default: 0.8]
    #[arg(long, value_name = "SHARE", requires = "exact")]
    cover: Option<f64>,
    #[command(flatten)]
    figure: FigureArgs,
    #[command(flatten)]
    convention: ConventionArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        if self.exact {
            let mut prover = Prover::default();
            (prover.measure, prover.convention) =
                (self.convention.measure(), self.convention.convention());
            let cover = self.cover.unwrap_or(0.8);
            return self
                .figure
                .draw(context, |meter| atlas(Theorem::of_atlas(&prover, cover, meter)?));
        }
        let open = |path: &PathBuf| {
            crate::dataset::Dataset::open(path.clone().into_os_string().into(), &context.files)
        };
        let table = self.table.as_ref().map(open).transpose()?;
        let asked = (self.convention.measure(), self.convention.convention());
        let (c, settings) = (self.largest.unwrap_or_default(), self.search.settings());
        self.figure.draw(context, |meter| {
            let map = match table {
                Some(table) => {
                    PeriodMap::read(table, self.largest, &Framing::default(), self.view, meter)
                }
                None => PeriodMap::solve(
                    Framing::default().window(c)?,
                    asked,
                    self.view,
                    settings,
                    meter,
                ),
            };
            map?.plot(&[])
        })
    }
}
