//! `sprague connected`.

use std::path::PathBuf;

use crate::Status;
use crate::core::SubtractionSet;
use crate::games::{ConnectedGraph, ConnectedGrowth, ConnectedStar};
use crate::text::parse_number;
use anyhow::{Context as _, Result, ensure};

use super::graph_input::GraphInput;
use crate::cli::context::Context;

/// Connected subtraction games: take a connected set of vertices, and leave the graph connected
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("board").args(["graph", "star"]).required(true),
    after_help = "\
Examples:
  sprague connected 1,2,3 --graph grid.csv
  sprague connected 1,2,4 --star 300,300,300
  sprague connected 1,2,3 --star 2,2 --grow          the stars S(2,2,k), and their period
  sprague connected 1,2 --graph petersen.g6 --grow --at 0"
)]
pub(crate) struct Args {
    /// How many vertices a move may take, such as 1,2,4
    #[arg(required = true, num_args = 1.., action = clap::ArgAction::Set)]
    set: Vec<String>,
    /// A graph file: an edge list or any --input-format; `-` is standard input
    #[arg(long, value_name = "FILE")]
    graph: Option<PathBuf>,
    /// A centre with branches of these lengths
    #[arg(long, value_name = "LENGTHS", num_args = 1.., allow_negative_numbers = true)]
    star: Option<Vec<String>>,
    /// Give the values as a path grows, at the star's centre or --at a vertex, and prove their period
    #[arg(long)]
    grow: bool,
    /// The label of the vertex at which the path grows
    #[arg(
        long,
        value_name = "V",
        requires = "grow",
        conflicts_with = "star",
        allow_negative_numbers = true
    )]
    at: Option<String>,
    /// How many of those values to write [default: the preperiod and two periods]
    #[arg(long, value_name = "N", requires = "grow", value_parser = parse_number::<u32>)]
    terms: Option<u32>,
    #[command(flatten)]
    input: GraphInput,
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        let set: SubtractionSet = self.set.join(" ").parse()?;
        let mut growth = if let Some(path) = &self.graph {
            let graph = self.input.read(path, context)?;
            if !self.grow {
                return context
                    .print(&context.watch(|meter| ConnectedGraph::new(set, &graph, meter))?);
            }
            let root =
                graph.vertex(&self.at.context("on a graph, --grow needs --at and a vertex")?)?;
            context.watch(|meter| ConnectedGrowth::at_vertex(set, &graph, root, meter))?
        } else {
            let branches = parse_branches(&self.star.unwrap_or_default().join(" "))?;
            if !self.grow {
                return context
                    .print(&context.watch(|meter| ConnectedStar::new(set, branches, meter))?);
            }
            context.watch(|meter| ConnectedGrowth::of_star(set, &branches, meter))?
        };
        growth.terms = self.terms;
        context.print(&growth)
    }
}

fn parse_branches(text: &str) -> Result<Vec<u64>> {
    let words = text
        .trim()
        .trim_start_matches('S')
        .split(|c: char| c.is_whitespace() || ",;()[]{}".contains(c));
    let branches =
        words.filter(|word| !word.is_empty()).map(parse_number).collect::<Result<Vec<_>, _>>()?;
    ensure!(!branches.is_empty(), "--star needs the lengths of the branches, such as 1,2,3");
    Ok(branches)
}
