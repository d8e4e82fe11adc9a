//! What the commands that read or write a graph file share.

use std::path::Path;

use anyhow::Result;
use sprague::graphgame::{GraphFile, GraphFormat, LabelledGraph};

use crate::context::Context;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum FormatName {
    #[value(alias = "edgelist", alias = "csv")]
    Edges,
    Dot,
    Dimacs,
    Graph6,
    Sparse6,
}

impl From<FormatName> for GraphFormat {
    fn from(name: FormatName) -> Self {
        match name {
            FormatName::Edges => Self::EdgeList,
            FormatName::Dot => Self::Dot,
            FormatName::Dimacs => Self::Dimacs,
            FormatName::Graph6 => Self::Graph6,
            FormatName::Sparse6 => Self::Sparse6,
        }
    }
}

#[derive(clap::Args)]
pub(crate) struct GraphInput {
    /// The format of the graph file [default: by its extension and content]
    #[arg(long, value_enum, value_name = "FORMAT")]
    input_format: Option<FormatName>,
}

impl GraphInput {
    pub(crate) fn open(&self, path: &Path) -> Result<GraphFile> {
        Ok(GraphFile::open(path, self.input_format.map(Into::into))?)
    }

    /// The one graph in the file. The reader's notes go to standard error.
    pub(crate) fn read(&self, path: &Path, context: &Context) -> Result<LabelledGraph> {
        let file = self.open(path)?;
        let name = file.name().to_owned();
        let graph = file.only_graph()?;
        graph.notes().iter().for_each(|note| context.note(format!("note: {name}: {note}")));
        Ok(graph)
    }
}
