//! Graph files: graph6, sparse6, edge lists, DIMACS and DOT.

mod dimacs;
mod dot;
mod dot_tokens;
mod edge_list;
mod format;
mod nauty;
mod write;

use std::path::Path;

use rayon::prelude::*;
use sprague_text::{Line, ReadError, Source};

pub use format::GraphFormat;
pub use write::write_graph;

use crate::LabelledGraph;

/// A batch of a stream ends when its vertices and bytes add up to this.
const BATCH_WEIGHT: u64 = 1 << 17;

/// The graphs of one file, read batch by batch so that a stream may be endless.
pub struct GraphFile {
    name: String,
    content: Content,
}

enum Content {
    /// One graph a line.
    Stream(Source),
    Whole(Vec<LabelledGraph>),
}

impl GraphFile {
    /// Opens a file, or standard input for `-`. Without a `format` it goes by the extension, if
    /// that names one other than an edge list, and then by the content.
    pub fn open(path: impl AsRef<Path>, format: Option<GraphFormat>) -> Result<Self, ReadError> {
        let named = GraphFormat::of_path(path.as_ref()).filter(|&f| f != GraphFormat::EdgeList);
        Self::new(Source::open(path)?, format.or(named))
    }

    /// Reads from `source`. Without a `format` it goes by the content.
    pub fn new(mut source: Source, format: Option<GraphFormat>) -> Result<Self, ReadError> {
        let name = source.name().into();
        let format = format.map_or_else(|| GraphFormat::of_content(&mut source), Ok)?;
        let content = match format {
            GraphFormat::Graph6 | GraphFormat::Sparse6 => Content::Stream(source),
            GraphFormat::EdgeList => Content::Whole(vec![edge_list::read(source)?]),
            GraphFormat::Dimacs => Content::Whole(vec![dimacs::read(source)?]),
            GraphFormat::Dot => Content::Whole(dot::read(source)?),
        };
        Ok(Self { name, content })
    }

    /// The file's name, for messages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The next graphs in order, decoded in parallel; none at the end of the file.
    pub fn next_batch(&mut self) -> Result<Vec<LabelledGraph>, ReadError> {
        let source = match &mut self.content {
            Content::Whole(graphs) => return Ok(std::mem::take(graphs)),
            Content::Stream(source) => source,
        };
        let (mut lines, mut weight) = (Vec::new(), 0);
        while weight < BATCH_WEIGHT
            && let Some(line) = source.next_content()?
        {
            if let Some(code) = nauty::code(&line.text) {
                weight += code.len() as u64 + nauty::order(code).unwrap_or(0);
                lines.push(line);
            }
        }
        let decode = |line: Line| {
            let graph = nauty::decode(nauty::code(&line.text).unwrap_or_default());
            graph.map_err(|cause| ReadError::new(&self.name, Some(line.number), cause))
        };
        // Collected in two steps, so that the error is always that of the earliest line.
        let graphs: Vec<_> = lines.into_par_iter().map(decode).collect();
        graphs.into_iter().collect()
    }

    /// The graph of a file that must hold exactly one.
    pub fn only_graph(mut self) -> Result<LabelledGraph, ReadError> {
        let mut graphs = self.next_batch()?;
        let cause = match graphs.pop() {
            Some(graph) if graphs.is_empty() && self.next_batch()?.is_empty() => return Ok(graph),
            Some(_) => "there are several graphs, but this needs a file with one",
            None => "there is no graph",
        };
        Err(ReadError::new(self.name, None, cause))
    }
}

/// Why a line cannot be read. The reader adds the file and the line.
type Fault = Box<dyn std::error::Error + Send + Sync>;
