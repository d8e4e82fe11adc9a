//! What the commands that read or write a graph file share.

use std::path::Path;

use anyhow::{Result, anyhow};
use sprague::graphgame::{GraphError, GraphFile, GraphFormat, GraphOptions, LabelledGraph};

use crate::context::Context;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum FormatName {
    #[value(alias = "edgelist", alias = "csv")]
    Edges,
    Dot,
    Dimacs,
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
        let mut options = GraphOptions::default();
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
