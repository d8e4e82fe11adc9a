//! `burn-off`: chip-firing on a graph, in which every firing destroys one chip.

mod lengths;
mod play;

use serde::Deserialize;

pub use lengths::{BurnOffCounts, BurnOffLengths};
pub use play::{BurnOffPlay, ChipsArg};

use crate::graphs::OnGraph;
use crate::groups::{GraphArg, MultigraphArgs};
use crate::request::{Reply, Result, given, one_of, refuse_beside};
use crate::{Host, Request};

/// Count the games of burn-off chip-firing on a graph by their length, or play one
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
The distribution is computed up to 26 vertices, and --count works up to 300.

Examples:
  sprague burn-off graph.csv
  sprague burn-off graph.csv --verify
  sprague burn-off graph.csv --chips 2,2,3,1 --seed 0 --seed 3
  sprague burn-off roads.dot --chips Paris=2,Lyon=1 --seed Lyon")
)]
pub struct BurnOff {
    /// The graph.
    #[cfg_attr(feature = "cli", arg(value_name = "FILE", help = crate::groups::GRAPH_HELP))]
    pub graph: GraphArg,
    /// Only count the legal configurations
    #[cfg_attr(feature = "cli", arg(long))]
    pub count: bool,
    /// Check the counts by playing every game. On a small graph this is always done
    #[cfg_attr(feature = "cli", arg(long))]
    pub verify: bool,
    /// Play from these chips: label=count pairs, or a count for each vertex. The counts go in
    /// ascending order if the labels are integers, and else in the file's order [default: each
    /// vertex's degree]
    #[cfg_attr(feature = "cli", arg(long, value_name = "CHIPS"))]
    pub chips: Option<ChipsArg>,
    /// Add a chip to the vertex with this label, and fire; may be repeated
    #[cfg_attr(
        feature = "cli",
        arg(long = "seed", value_name = "V", allow_negative_numbers = true)
    )]
    pub seeds: Vec<String>,
    /// How to read the graph.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub input: MultigraphArgs,
}

impl Request for BurnOff {
    type Report = Reply;

    fn run(self, host: &dyn Host) -> Result<Reply> {
        if let Some(task) = one_of(given!(self: count, verify))? {
            refuse_beside(task, given!(self: chips, seeds))?;
        }
        let (labelled, graph) = self.input.read(self.graph, host)?;
        let reading = labelled.reading().clone();
        Ok(if self.chips.is_some() || !self.seeds.is_empty() {
            OnGraph::reply(BurnOffPlay::new(&labelled, &graph, self.chips, &self.seeds)?, reading)
        } else if self.count {
            OnGraph::reply(BurnOffCounts::new(&graph)?, reading)
        } else {
            OnGraph::reply(BurnOffLengths::new(&graph, self.verify, host.progress())?, reading)
        })
    }
}
