//! The distribution of the length of a burn-off game.

use dashu_int::UBig;
use dashu_ratio::RBig;
use sprague_core::Progress;
use sprague_graphgame::{LengthCounts, Multigraph};
use sprague_report::Cell;

use super::distribution::Distribution;
use crate::groups::{GraphArg, MultigraphArgs};
use crate::plots::FigureArgs;
use crate::plots::Plot;
use crate::plots::graphs::counts;
use crate::request::Reply;
use crate::request::{Error, Result};
use crate::{Host, Request};
use serde::Deserialize;

/// The distribution of the length of a burn-off game on a graph
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
Examples:
  sprague plot burn-off graph.csv --out lengths.svg
  echo 'IheA@GUAo' | sprague plot burn-off - --log-y --out petersen.pdf")
)]
pub struct PlotBurnOff {
    /// A file with one graph, or - for standard input
    #[cfg_attr(feature = "cli", arg(value_name = "FILE"))]
    pub graph: GraphArg,
    /// Make the axis of the chances logarithmic
    #[cfg_attr(feature = "cli", arg(long))]
    pub log_y: bool,
    /// How to read it.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub input: MultigraphArgs,
    /// The figure's files and its looks.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub figure: FigureArgs,
}

impl Request for PlotBurnOff {
    type Report = Reply;

    fn run(self, host: &dyn Host) -> Result<Reply> {
        let (graph, edges) = self.input.read(self.graph, host)?;
        let notes = graph.reading().warnings();
        self.figure.draw(host, || Ok(burn_off(&edges, self.log_y, host.progress())?.noting(notes)))
    }
}

/// The chance, in the long run, that this many vertices of `graph` fire in one game.
fn burn_off(graph: &Multigraph, log_y: bool, progress: &dyn Progress) -> Result<Plot> {
    if graph.order() == 0 {
        return Err(Error::new("the graph has no vertex to put a chip on"));
    }
    let counted = LengthCounts::new(graph, progress)?;
    let share = |count: &UBig| RBig::from_parts(count.clone().into(), counted.games());
    let exact: Vec<_> = counted.lengths.iter().map(share).collect();
    let chances: Vec<_> = exact.iter().map(|chance| chance.to_f64().value()).collect();
    let mean = (0..).zip(&chances).map(|(length, chance)| f64::from(length) * chance).sum();
    let distribution =
        Distribution { names: ["vertices that fire in a game", "length"], first: 0, chances, mean };
    let figure = distribution
        .figure(format!("Burn-off chip-firing: {}", counts(graph.order(), graph.size())), log_y);
    Ok(Plot::new(figure, move |table| {
        table.header_with_fractions(&[distribution.names[1], "games", "probability"], |name| {
            name == "probability"
        })?;
        counted.lengths.iter().zip(&exact).enumerate().try_for_each(|(length, (games, chance))| {
            table.row(&[length.into(), games.clone().into(), Cell::number(chance)])
        })
    }))
}
