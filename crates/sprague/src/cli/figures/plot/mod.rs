//! `sprague plot`.

mod burn_off;
mod chance;
mod geography;
mod growth;
mod heatmap;
mod histogram;
mod output;
mod period_map;
mod points;
mod putnam;
mod sequence;
mod table;
mod vector;

use crate::Status;
use crate::report::figure::FONT_NOTICE;
use crate::text::write_file;
use anyhow::Result;

use crate::cli::context::Context;

/// Draw a figure as SVG, PDF, PNG or LaTeX
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sprague plot sequence 2,5,7 --out sequence.svg
  sprague plot period-map --largest 1024 --out map.pdf --width 8.5cm
  sprague plot records --max 128 --log --fit power --out records.png
  sprague plot putnam 4 --out matching.svg --data edges.csv")]
pub(crate) struct Args {
    #[command(subcommand)]
    kind: Kind,
}

#[derive(clap::Subcommand)]
enum Kind {
    Sequence(sequence::Args),
    PeriodMap(period_map::Args),
    Records(points::Records),
    Histogram(histogram::Args),
    Scatter(points::Scatter),
    Heatmap(heatmap::Args),
    Growth(growth::Args),
    Putnam(putnam::Args),
    Geography(geography::Args),
    Vector(vector::Args),
    Chance(chance::Args),
    BurnOff(burn_off::Args),
    /// Print the copyright notice of DejaVu Sans, the font that is built in
    #[command(after_help = "Examples:\n  sprague plot font-notice > LICENSE-DEJAVU")]
    #[expect(clippy::doc_markdown, reason = "the font's name")]
    FontNotice,
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        match self.kind {
            Kind::Sequence(args) => args.run(context),
            Kind::PeriodMap(args) => args.run(context),
            Kind::Records(args) => args.run(context),
            Kind::Histogram(args) => args.run(context),
            Kind::Scatter(args) => args.run(context),
            Kind::Heatmap(args) => args.run(context),
            Kind::Growth(args) => args.run(context),
            Kind::Putnam(args) => args.run(context),
            Kind::Geography(args) => args.run(context),
            Kind::Vector(args) => args.run(context),
            Kind::Chance(args) => args.run(context),
            Kind::BurnOff(args) => args.run(context),
            Kind::FontNotice => {
                write_file("-", FONT_NOTICE.as_bytes())?;
                Ok(Status::Done)
            }
        }
    }
}
