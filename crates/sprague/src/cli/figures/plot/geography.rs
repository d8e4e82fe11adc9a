//! `sprague plot geography`.

use crate::{Status, plots as plot};
use anyhow::Result;

use super::output::FigureArgs;
use crate::cli::context::Context;
use crate::groups::{GraphArg, GraphArgs};

/// A graph of up to 1000 vertices, with a maximum matching and the winning starts
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sprague plot geography graph.dot --out geography.svg
  echo DQc | sprague plot geography - --out path.pdf --width 6cm")]
pub(super) struct Args {
    /// A file with one graph, or - for standard input
    file: GraphArg,
    #[command(flatten)]
    input: GraphArgs,
    #[command(flatten)]
    figure: FigureArgs,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let graph = context.host(|host| self.input.read(self.file, host))?;
        graph.reading().warnings().iter().for_each(|note| Context::warn(format!("note: {note}")));
        self.figure.draw(context, |meter| plot::geography(graph, meter))
    }
}
