//! What the commands that read or write a graph file share.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::Status;
use crate::core::Progress;
use crate::games::{GraphGameError, GraphRun};
use crate::graphgame::{GraphError, GraphFile, GraphFormat, GraphOptions, LabelledGraph};
use anyhow::{Result, anyhow, ensure};

use crate::cli::context::Context;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum FormatName {
    #[value(alias = "edgelist", alias = "csv")]
    Edges,
    Dot,
    Dimacs,
    #[value(alias = "digraph6")]
    Graph6,
    Sparse6,
    Counted,
    Pace,
    #[value(alias = "matrix-market")]
    Mtx,
    Adjlist,
    Gml,
    Graphml,
}

impl From<FormatName> for GraphFormat {
    fn from(name: FormatName) -> Self {
        match name {
            FormatName::Edges => Self::EdgeList,
            FormatName::Dot => Self::Dot,
            FormatName::Dimacs => Self::Dimacs,
            FormatName::Graph6 => Self::Graph6,
            FormatName::Sparse6 => Self::Sparse6,
            FormatName::Counted => Self::Counted,
            FormatName::Pace => Self::Pace,
            FormatName::Mtx => Self::MatrixMarket,
            FormatName::Adjlist => Self::AdjacencyList,
            FormatName::Gml => Self::Gml,
            FormatName::Graphml => Self::GraphMl,
        }
    }
}

#[derive(clap::Args)]
pub(crate) struct GraphInput {
    /// The format of the graph file [default: by its extension and content]
    #[arg(long, value_enum, value_name = "FORMAT")]
    input_format: Option<FormatName>,
    /// Read each arc of a directed graph as an edge
    #[arg(long, alias = "ignore-directions")]
    undirected: bool,
}

impl GraphInput {
    pub(crate) fn open(&self, path: &Path, context: &Context) -> Result<GraphFile> {
        self.open_with(GraphOptions::default(), path, context)
    }

    /// Opens a file of digraphs.
    pub(crate) fn open_directed(&self, path: &Path, context: &Context) -> Result<GraphFile> {
        ensure!(!self.undirected, "this game follows the arcs, so it has no use for --undirected");
        let mut options = GraphOptions::default();
        options.keep_directions = true;
        self.open_with(options, path, context)
    }

    fn open_with(
        &self,
        mut options: GraphOptions,
        path: &Path,
        context: &Context,
    ) -> Result<GraphFile> {
        (options.format, options.ignore_directions) =
            (self.input_format.map(Into::into), self.undirected);
        GraphFile::read(context.files.open(path)?, options).map_err(|error| match error {
            GraphError::Directed(_) => anyhow!("{error}; --undirected ignores the directions"),
            GraphError::Doubtful(_) if options.format.is_none() => {
                anyhow!("{error}\n--input-format edges, counted or adjlist says what the file is.")
            }
            _ => error.into(),
        })
    }

    /// The one graph in the file. The reader's notes go to standard error.
    pub(crate) fn read(&self, path: &Path, context: &Context) -> Result<LabelledGraph> {
        let file = self.open(path, context)?;
        let name = file.name().to_owned();
        let graph = file.only_graph()?;
        graph.notes().iter().for_each(|note| context.note(format!("note: {name}: {note}")));
        Ok(graph)
    }
}

/// Lets `write` solve a file of graphs onto standard output, and then shows the reader's notes.
pub(crate) fn print_each(
    context: &Context,
    write: impl FnOnce(&mut dyn Write, &dyn Progress) -> Result<GraphRun, GraphGameError>,
) -> Result<Status> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let run = match context.watch(|meter| write(&mut out, meter)) {
        // As itself, so that a closed pipe is recognised.
        Err(GraphGameError::Write(error)) => return Err(error.into()),
        run => run?,
    };
    out.flush()?;
    run.notes.iter().for_each(|note| context.note(format!("note: {note}")));
    Ok(run.status)
}
