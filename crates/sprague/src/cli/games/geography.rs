//! `sprague geography`.

use std::path::PathBuf;

use crate::Status;
use crate::games::{GeographyOptions, write_geography};
use anyhow::Result;

use super::graph_input::{GraphInput, print_each};
use crate::cli::context::Context;

/// Every winning start of undirected vertex geography, on any graph
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sprague geography roads.csv --start Paris
  sprague geography graph.dot --by-vertex
  nauty-geng 9 | sprague geography - --format csv")]
pub(crate) struct Args {
    /// A graph file, or any number of graphs in graph6 or sparse6; `-` is standard input
    file: PathBuf,
    /// Give the winner and a winning move from the vertex with this label
    #[arg(long, value_name = "V", allow_negative_numbers = true)]
    start: Option<String>,
    /// Give a row for each start, with its winner and a winning move
    #[arg(long)]
    by_vertex: bool,
    #[command(flatten)]
    input: GraphInput,
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        let Self { file, start, by_vertex, input } = self;
        let (file, mut options) = (input.open(&file, context)?, GeographyOptions::default());
        (options.start, options.by_vertex) = (start, by_vertex);
        print_each(context, |out, meter| {
            write_geography(file, &options, context.format, out, meter)
        })
    }
}
