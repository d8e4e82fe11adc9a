//! `sprague burn-off`.

use std::path::PathBuf;

use crate::Status;
use crate::games::{BurnOffCounts, BurnOffLaw, BurnOffPlay};
use anyhow::Result;

use super::graph_input::GraphInput;
use crate::cli::context::Context;

/// Burn-off chip-firing: the legal configurations, the law of a game's length, and single games
#[derive(clap::Args)]
#[command(after_help = "\
The law is computed up to 26 vertices, and --count works up to 300.

Examples:
  sprague burn-off graph.csv
  sprague burn-off graph.csv --verify
  sprague burn-off graph.csv --chips 2,2,3,1 --seed 0 --seed 3
  sprague burn-off roads.dot --chips Paris=2,Lyon=1 --seed Lyon")]
pub(crate) struct Args {
    /// A graph file: an edge list or any --input-format; `-` is standard input
    file: PathBuf,
    /// Only count the legal configurations
    #[arg(long, conflicts_with_all = ["verify", "chips", "seed"])]
    count: bool,
    /// Check the law by playing every game, which small graphs get anyway
    #[arg(long, conflicts_with_all = ["chips", "seed"])]
    verify: bool,
    /// Play from these chips: label=count pairs, or a count for each vertex, in ascending order of
    /// numbered vertices and else in the file's [default: each vertex's degree]
    #[arg(long, value_name = "CHIPS")]
    chips: Option<String>,
    /// Add a chip to the vertex with this label, and fire; may be repeated
    #[arg(long, value_name = "V", allow_negative_numbers = true)]
    seed: Vec<String>,
    #[command(flatten)]
    input: GraphInput,
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        let graph = self.input.read(&self.file, context)?;
        if self.chips.is_some() || !self.seed.is_empty() {
            context.print(&BurnOffPlay::new(&graph, self.chips.as_deref(), &self.seed)?)
        } else if self.count {
            context.print(&BurnOffCounts::new(graph.graph())?)
        } else {
            context
                .print(&context.watch(|meter| BurnOffLaw::new(graph.graph(), self.verify, meter))?)
        }
    }
}
