//! `sprague plot geography`.

use std::path::PathBuf;

use crate::{Status, plot};
use anyhow::Result;

use super::output::FigureArgs;
use crate::cli::context::Context;
use crate::cli::games::graph_input::GraphInput;

/// A graph of up to 1000 vertices, with a maximum matching and the winning starts
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sprague plot geography graph.dot --out geography.svg
  echo DQc | sprague plot geography - --out path.pdf --width 6cm")]
pub(super) struct Args {
    /// A file with one graph, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    input: GraphInput,
    #[command(flatten)]
    figure: FigureArgs,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let graph = self.input.read(&self.file, context)?;
        self.figure.draw(context, |meter| plot::geography(graph, meter))
    }
}
