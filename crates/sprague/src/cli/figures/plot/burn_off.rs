//! `sprague plot burn-off`.

use crate::{Status, plots as plot};
use anyhow::Result;

use super::output::FigureArgs;
use crate::cli::context::Context;
use crate::groups::{GraphArg, MultigraphArgs};

/// The law of the length of a burn-off game on a graph
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sprague plot burn-off graph.csv --out lengths.svg
  echo 'IheA@GUAo' | sprague plot burn-off - --log-y --out petersen.pdf")]
pub(super) struct Args {
    /// A file with one graph, or - for standard input
    file: GraphArg,
    /// Make the axis of the chances logarithmic
    #[arg(long)]
    log_y: bool,
    #[command(flatten)]
    input: MultigraphArgs,
    #[command(flatten)]
    figure: FigureArgs,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let (graph, edges) = context.host(|host| self.input.read(self.file, host))?;
        graph.reading().warnings().iter().for_each(|note| Context::warn(format!("note: {note}")));
        self.figure.draw(context, |meter| plot::burn_off(&edges, self.log_y, meter))
    }
}
