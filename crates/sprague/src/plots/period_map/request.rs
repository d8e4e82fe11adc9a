//! `plot period-map`: which sets to solve or read, and which part of them to show.

use serde::Deserialize;

use super::cones::cones;
use super::{Framing, MapView, PeriodMap};
use crate::dataset::{Data, Dataset};
use crate::groups::{ConventionArgs, Numbers, SearchArgs};
use crate::plots::FigureArgs;
use crate::request::{Error, Reply, Result, Value, given, refuse_beside, refuse_without};
use crate::{Host, Request};

const USUAL_COVER: f64 = 0.8;

/// The sets {a, b, c} with one largest move, coloured by the sums of two moves that their period
/// divides
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
Examples:
  sprague plot period-map --largest 1024 --out map.png
  sprague plot period-map --largest 256 --outcome --view preperiod --out preperiods.pdf
  sprague plot period-map --largest 10^6 --x-range 300000..450000 --y-range 750000..900000 --out zoom.pdf
  sprague plot period-map --exact --x-range 0.25..0.3 --y-range 0.7..0.75 --mark 28,71,100 --out cones.pdf
  sprague plot period-map rows.csv --largest 64 --out map.svg")
)]
pub struct PlotPeriodMap {
    /// Read the sets from a table or a run folder, instead of solving them
    #[cfg_attr(feature = "cli", arg(value_name = "TABLE"))]
    pub source: Option<Data>,
    /// The largest move. Only the sets within --x-range and --y-range are solved
    #[cfg_attr(feature = "cli", arg(long, value_name = "C", value_parser = sprague_text::parse_number::<u64>))]
    pub largest: Option<u64>,
    /// What the colours show [default: sums]
    #[cfg_attr(feature = "cli", arg(long, value_enum))]
    pub view: Option<MapView>,
    /// The most cells along a side; a cell that covers several sets shows a random one [default: a
    /// cell for each set up to the largest move 8192, and above that 256]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = sprague_text::parse_number::<u64>))]
    pub resolution: Option<u64>,
    /// Mark this set. May be repeated
    #[cfg_attr(feature = "cli", arg(long, value_name = "A,B,C"))]
    #[serde(deserialize_with = "marks")]
    pub mark: Vec<Numbers<u64>>,
    /// Draw the proved cones of `sprague atlas` as polygons, for triples of any size
    #[cfg_attr(feature = "cli", arg(long))]
    pub exact: bool,
    /// With --exact, find cones until they hold this share of the sets that are shown [default: 0.8]
    #[cfg_attr(feature = "cli", arg(long, value_name = "SHARE"))]
    pub cover: Option<f64>,
    /// The figure's files and its looks.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub figure: FigureArgs,
    /// What is asked about the game.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub convention: ConventionArgs,
    /// The limit of the search.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub search: SearchArgs,
}

impl Request for PlotPeriodMap {
    type Report = Reply;

    fn run(mut self, host: &dyn Host) -> Result<Reply> {
        let marked = self.mark.iter().map(|Numbers(moves)| match moves[..] {
            [a, b, c] if 0 < a && a < b && b < c => Ok([a, b, c]),
            _ => Err(Error::new("a marked set has three moves a < b < c").about("mark")),
        });
        let marked = marked.collect::<Result<Vec<_>>>()?;
        // The ranges say what to solve, so the finished figure is not cut again.
        let [a, b] = [self.figure.x_range.take(), self.figure.y_range.take()]
            .map(|range| range.map(|range| range.0));
        let (framing, progress) = (Framing { a, b, resolution: self.resolution }, host.progress());
        let asked = (self.convention.measure(), self.convention.convention()?);
        if self.exact {
            refuse_beside("exact", given!(self: source, largest, view, resolution, search))?;
            let cover = self.cover.unwrap_or(USUAL_COVER);
            return self.figure.draw(host, || cones(asked, &framing, cover, &marked, progress));
        }
        refuse_without("exact", given!(self: cover))?;
        let view = self.view.unwrap_or_default();
        if let Some(source) = self.source {
            refuse_beside("source", given!(self: convention, search, resolution))?;
            let table = Dataset::open(source, host)?;
            return self.figure.draw(host, || {
                PeriodMap::read(table, self.largest, &framing, view, progress)?.plot(&marked)
            });
        }
        let rectangle =
            framing.rectangle(self.largest.ok_or_else(|| Error::missing("largest"))?)?;
        let settings = self.search.settings();
        self.figure.draw(host, || {
            // A mark that misses the map is refused before the sets are solved.
            marked.iter().try_for_each(|&set| rectangle.cell_of_mark(set).map(drop))?;
            PeriodMap::solve(rectangle, asked, view, settings, progress)?.plot(&marked)
        })
    }
}

/// The marks are a list of sets, or one set.
fn marks<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<Numbers<u64>>, D::Error> {
    let sets = match Value::deserialize(deserializer)? {
        Value::List(moves) if matches!(moves[..], [Value::Whole(_), ..]) => {
            Value::List(vec![Value::List(moves)])
        }
        sets => sets,
    };
    sets.read().map_err(serde::de::Error::custom)
}
